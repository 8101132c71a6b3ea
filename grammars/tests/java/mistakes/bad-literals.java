class A {
    void b() {
        c(09, '', "\q", """d""");
    }
}
