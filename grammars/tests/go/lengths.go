package p

// Arrays.
type A []T
type A [N]T
type A [...]T
type A [N * M]T
type A [P(C)]T
type A [P*C | Q]T
type A [len([...]int{1})]T

// Type parameters.
type G[P C] T
type G[P *C,] T
type G[P *C, Q any] T
type G[P []E] T
type G[P [N]*E] T
type G[P *[]E] T
type G[P *C | ~int] T
type G[P *C | chan int] T
