package p

var _ = a || b && c == d + e*-f - g<<1
var _ = !*& ^+x
var _, _, _ = a.b[c](d, e...).(T), f[int, T](), x.(type)
var _, _, _ = s[:], s[1:2], s[:2:3]
var _ = T[int]{a: {1, 2}, {3}: p.U{},}
var _ = [...]func(){func() {}}
var _, _ = []a.B(x), interface{ M() }.M
var _, _, _ = make(<-chan int), <-chan int(c), (<-chan int)(c)
var _, _ = (func() *T)(f), ~x
var _, _ = a / b % c >> d & e &^ f ^ g, a != b < c <= d > e >= f
