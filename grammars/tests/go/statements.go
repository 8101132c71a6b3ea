package p

func f() {
	const n = 1; var v int; type T int
	a, b := 1, 2
	a += b; a -= b; a *= b; a /= b; a %= b; a &= b
	a |= b; a ^= b; a <<= b; a >>= b; a &^= b;;
	a++
	c <- a
	go f()
	defer (f)()
outer:
	for {
		if x := f(); x {
			break outer
		} else if y {
			continue
		} else {
			goto end
		}
	}
	for a < b {}
	for i := 0; i < n; i-- {}
	for ;; {}
	for range 10 {}
	for k, v := range m {}
	for a[0] = range m {}
	{ return a, b }
end:
}
