// go/parser for the benchmark, with no comments and no resolution of names.
//
// Each request is a JSON object, and its answer is a number on a line. "count" asks for the return
// statements in one text, or null if it has an error. "parse" asks for the nanoseconds that parsing
// all the texts takes, and "walk" for those with a walk of each tree.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

type request struct {
	Question string
	Texts    []string
}

// Only this tool does not pay for freeing. The trees of this much text are collected with the clock
// stopped, so that the next ones reuse their memory.
const bytesBetweenCollections = 100_000

func parse(files *token.FileSet, text []byte) (*ast.File, error) {
	return parser.ParseFile(files, "", text, parser.SkipObjectResolution)
}

func count(text string) any {
	tree, err := parse(token.NewFileSet(), []byte(text))
	if err != nil {
		return nil
	}
	return countReturns(tree)
}

func countReturns(tree *ast.File) (returns int) {
	ast.Inspect(tree, func(node ast.Node) bool {
		if _, isReturn := node.(*ast.ReturnStmt); isReturn {
			returns++
		}
		return true
	})
	return returns
}

func timeAll(texts []string, walks bool) (spent time.Duration) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	uncollected := bytesBetweenCollections
	for _, text := range texts {
		if uncollected >= bytesBetweenCollections {
			runtime.GC()
			uncollected = 0
		}
		uncollected += len(text)
		// The parser would copy a string, on the clock.
		files, bytes := token.NewFileSet(), []byte(text)
		start := time.Now()
		tree, err := parse(files, bytes)
		if walks && err == nil {
			countReturns(tree)
		}
		spent += time.Since(start)
		if err != nil {
			log.Fatal(err)
		}
	}
	return spent
}

func main() {
	runtime.GOMAXPROCS(1)
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var next request
		err := requests.Decode(&next)
		switch {
		case err == io.EOF:
			return
		case err != nil:
		case next.Question == "count":
			err = answers.Encode(count(next.Texts[0]))
		default:
			err = answers.Encode(timeAll(next.Texts, next.Question == "walk"))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
