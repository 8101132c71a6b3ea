package p

func f() {
	switch {}
	switch x := f(); x {
	case 1, 2:
		fallthrough
	default: g() }
	switch x.(type) {
	case nil, []int, *T, func():
	}
	switch f(); v := x.y.(type) {}
	select {
	case c <- 1:
	case <-c:
	case v = <-c:
	case v, ok := <-c: g(); default:
	}
}
