class A {
    void b() {
        try {}
    }
}
