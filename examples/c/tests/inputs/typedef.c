typedef int T;
void f(int a) { T * b; a * a; }
