package p

var _ a.B[int, []c.D,]
var _ [2 * n](*map[string]T[int])
var _ a.B[T[int, int]]
var _ T[int, int]
var _ chan<- chan int
var _ <-chan <-chan int
var _ func(a) func() (b, c)

type S struct {
	a, b int `tag`
	c [n]T
	E[n]
	*p.F "tag"
	G }

type I interface {
	M(int) string
	fmt.Stringer
	~int | float64; comparable }
