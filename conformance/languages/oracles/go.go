// The oracle for Go: go/parser, behind the protocol of ../src/oracle.rs.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"log"
	"os"
	"reflect"
	"slices"
	"sort"
	"strings"
)

type request struct {
	Text  string
	Nodes []string
}

// The parser's words for a token that cannot come where it does.
var unexpected = []string{"expected ", "missing ','"}

// A token that has text.
type written struct {
	kind       token.Token
	start, end int
}

func scan(text string) (tokens []written) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var lexer scanner.Scanner
	lexer.Init(file, []byte(text), nil, 0)
	for {
		position, kind, spelling := lexer.Scan()
		start := file.Offset(position)
		switch {
		case kind == token.EOF:
			return tokens
		case spelling == "\n":
			continue
		case spelling == "":
			spelling = kind.String()
		case spelling[0] == '`':
			// The scanner has dropped its carriage returns.
			spelling = text[start : start+strings.IndexByte(text[start+1:], '`')+2]
		}
		tokens = append(tokens, written{kind, start, start + len(spelling)})
	}
}

// end is where a node's last token ends. A semicolon belongs to the list of statements that it is
// in, since our tree has no empty statements.
func end(node ast.Node, file *token.File, tokens []written) int {
	offset := file.Offset(node.End())
	next := sort.Search(len(tokens), func(index int) bool { return tokens[index].start >= offset })
	switch node.(type) {
	case *ast.CaseClause, *ast.CommClause:
		for tokens[next].kind == token.SEMICOLON {
			next++
		}
	case *ast.LabeledStmt:
		if tokens[next-1].kind == token.SEMICOLON {
			next--
		}
	}
	return tokens[next-1].end
}

func answer(asked request) map[string]any {
	files := token.NewFileSet()
	root, err := parser.ParseFile(files, "", asked.Text, parser.SkipObjectResolution)
	if err != nil {
		first := err.(scanner.ErrorList)[0]
		says := func(words string) bool { return strings.Contains(first.Msg, words) }
		// The position's own line follows `//line` comments.
		line := 1 + strings.Count(asked.Text[:first.Pos.Offset], "\n")
		isUnexpected := slices.ContainsFunc(unexpected, says)
		return map[string]any{"error": first.Error(), "line": line, "unexpected": isUnexpected}
	}
	file := files.File(root.Pos())
	tokens := scan(asked.Text)
	spans := [][]any{}
	for node := range ast.Preorder(root) {
		if name := reflect.TypeOf(node).Elem().Name(); slices.Contains(asked.Nodes, name) {
			spans = append(spans, []any{name, file.Offset(node.Pos()), end(node, file, tokens)})
		}
	}
	return map[string]any{"spans": spans}
}

func main() {
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var asked request
		if err := requests.Decode(&asked); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if err := answers.Encode(answer(asked)); err != nil {
			log.Fatal(err)
		}
	}
}
