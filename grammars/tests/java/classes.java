@A public abstract sealed class B<T, @C U extends D & E<T>> extends F implements G, H permits I {
    private static final int a = 1, b[] = {1, 2,}, c[][] = {{}, {,}};
    protected transient volatile T d;
    ;
    {}
    static {}
    B() { this(1); }
    <V> B(V v) throws J, K { <V>super(v); }
    B(Outer Outer.this, int a) { outer.<T>super(); }
    native void e(@A B<T, U> this);
    synchronized strictfp <V> @A int f(final int a[], String @A... b)[] throws J {}
    non-sealed class I extends B {}
}

interface L<T> extends M, N {
    int A = 1;
    void b();
    default void c() {}
}

sealed interface O permits P {}

@interface Q {
    int A = 1;
    int b();
    String[] c() default {"d"};
    public @interface R {}
}

enum S implements M { @A T, U(1) { void a() {} }, ; S() {} }
enum V {}

record W<T>(@A T a, int... b) implements M {
    W {}
    static record X() {}
}
