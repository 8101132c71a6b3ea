// Prints the commonest words of its input.
package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"slices"
)

type Count[K comparable] struct {
	Key   K
	Times int
}

func commonest[K comparable](keys <-chan K) (counts []Count[K]) {
	times := map[K]int{}
	for key := range keys {
		times[key]++
	}
	for key, n := range times {
		counts = append(counts, Count[K]{key, n})
	}
	slices.SortFunc(counts, func(a, b Count[K]) int { return cmp.Compare(b.Times, a.Times) })
	return counts
}

func main() {
	words := make(chan string)
	go func() {
		defer close(words)
		input := bufio.NewScanner(os.Stdin)
		for input.Split(bufio.ScanWords); input.Scan(); {
			words <- input.Text()
		}
	}()
	if counts := commonest(words); len(counts) > 0 {
		for _, count := range counts[:min(10, len(counts))] {
			fmt.Printf("%6d %s\n", count.Times, count.Key)
		}
	}
}
