package p

func f() {
	if x == T {}
	if x == (T{}) {}
	if f(T{}) && m[p.T{}] {}
	if v := a[i]; v.ok {}
	if func() bool { return T{}.ok }() {}
	for _, x := range []T{{}} {}
	for range map[K]V{} {}
	switch struct{}{} {}
}
