class A {
    void b() {
        int c = 1
        d();
    }
}
