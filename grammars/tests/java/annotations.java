@A() @b.C(1) @D(e = f ? 1 : 2, g = {@H, @I({}),})
class Annotations<@A T> extends @A B implements c.@A D {
    java.util.@A Map<@A ? extends @A K, ? super V @A [] @B []>.@A Entry<?> a @A [];

    void b() throws @A E {
        c = (@A B & @A C) d;
        c = (@A int) -1;
        c = new @A B<>();
        c = new @A int @B [1] @C [];
        c = d instanceof @A B;
        c = d instanceof @A final B e;
        c = @A B::d;
        c = (@A B d) -> d;
        try {} catch (@A B | @A C e) {}
    }
}
