package p

import "fmt"
import (. "math"; _ "embed"
	str `strings`
)
import ()

const a, b = 1, 2
const (
	c uint8 = iota
	d
)

var e int
var (f, g = 1, 2; h []int = nil)

type (
	A = B
	Set[T comparable] = map[T]bool
	Pair[K, V any, S ~[]V | ~string,] struct{}
)

func external(int, ...string)
func (r *T[_, V]) method(a, b int, c [4]byte, d T[int]) (n int, err error) {}
func generic[T any](a, b, c.D) T { return }
