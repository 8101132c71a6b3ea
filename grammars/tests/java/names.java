class Names {
    int var, yield, record, sealed, permits, when, module, to, non, transitive;
    record.A record(record.B record) {}

    void all() {
        var var = non-sealed;
        var = record = sealed;
        var.a(); record.a(); yield.a();
        record: record(var);
        yield = 1;
        yield[0]++;
        yield++;
    }
}
