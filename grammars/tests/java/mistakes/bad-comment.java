class A {
    void b() {
        // C:\users
    }
}
