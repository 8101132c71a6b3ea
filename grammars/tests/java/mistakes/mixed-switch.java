class A {
    void b() {
        switch (c) { case 1 -> d(); case 2: }
    }
}
