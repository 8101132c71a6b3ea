class A {
    void b() {
        if (c) int d = 1;
    }
}
