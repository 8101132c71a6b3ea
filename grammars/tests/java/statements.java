class Statements {
    void all() {
        ;
        int a = 1, b;
        final a.B<C>[] c;
        @A var d = 1;
        boolean e; byte f; char g; short h; long i; float j; double k;
        abstract strictfp class E implements F<G>, @A H<I> {}
        enum F {}
        record G() {}
        interface H {}
        a++; --a; ++a; a[0] += 1; new E();
        int[].class.getName();
        outer: while (a) continue outer;
        do break; while (a);
        if (a) if (b) return; else return a;
        for (;;) continue;
        for (int i = 0, j; i < n; i++, j--) break outer;
        for (a = 0, b(); ; ) {}
        for (final var e : f) throw e;
        assert a;
        assert a : b;
        synchronized (a) {}
        try {} finally {}
        try {} catch (final A | b.C e) {} catch (D<E> e) {} finally {}
        try (A a = b; var c = d; e; f.g; this.h; this;) {}
    }
}
