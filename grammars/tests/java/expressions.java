class Expressions {
    Object[] operators = {
        a = b += c ? d : e ? f : g,
        a || b && c | d ^ e & f == g < h << i + j * -k++,
        a != b >= c >> d >>> e - f / g % ~h,
        +a-- <= ++b - --c,
        a -= b *= c /= d %= e &= f |= g ^= h <<= i,
        a >>= b >>>= !c,
        a + b instanceof C == d,
    };
    Object[] casts = {(a) - b, (int) -b, (A) b + c, (A[]) (b), (a & b), (A & B) () -> c, (a) ++};
    Object[] angles = {a < b, c > d, (A<B<C<D>>>) e, A<B>::c, a < b >> c, a instanceof B<?> == c};
    Object[] lambdas = {a -> b -> c, (a) -> {}, (a, b) -> c = d, (int a, B... c) -> d};
    Object typed = (final var a) -> a;
    Object[] references = {a.b::c, A::new, int[]::new, super::a, A.super::<B>c, a()::b};
    Object[] members = {a.b.c, a.b().c, this.a, A.this, super.a, A.super.b(), a.<B>c(d, e)};
    Object element = a[b][c];
    Object[] classes = {a.B.class, A[].class, int.class, void.class};
    Object[] created = {
        new a.B<>(), new <B>a.C<D>(e) {}, a.new B<>(), new A<B>.C<>(),
        new int[1][2][], new A<?>[1].length, new int[] {1}[0],
    };
}
