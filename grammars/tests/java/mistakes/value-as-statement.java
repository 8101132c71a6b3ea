class A {
    void b() {
        c + d;
    }
}
