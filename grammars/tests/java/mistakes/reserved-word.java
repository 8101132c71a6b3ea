class A {
    void b() {
        const int c = 1;
        goto d;
    }
}
