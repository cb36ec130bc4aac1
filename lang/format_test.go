package lang_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
)

func TestFormat(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"nothing", " \n\n", ""},
		{"spaces", "input  a :-1 .. 3 step 1 / 2=- 1;let f (x,y)=max (x,-y)-t [x] .b×2", "input a: -1..3 step 1/2 = -1\nlet f(x, y) = max(x, -y) - t[x].b * 2\n"},
		{"a point after a range", "input a: 0 .. .5 step .5", "input a: 0.. .5 step .5\n"},
		{"keywords before brackets", "rule r when(a)and not(b in[1]){cost=1;;fee=2;}", "rule r when (a) and not (b in [1]) { cost = 1; fee = 2 }\n"},
		{"blocks", "\n\nmove a\n{\n\n\tcost=1;fee=2\n\n\n  effect e }move b {\n}", "move a {\n  cost = 1\n  fee = 2\n\n  effect e\n}\nmove b {}\n"},
		{"comments", "  # Doc.  \nmove a {  # Head.\n      # Inner.\ncost=1 # One.\nfee=100 # Two.\n # Last.\n\n}# Tail.\n\n\n#End",
			"# Doc.\nmove a { # Head.\n  # Inner.\n  cost = 1  # One.\n  fee = 100 # Two.\n  # Last.\n} # Tail.\n\n#End\n"},
		{"brackets", "let a = (\n1 + max(2, # Two.\n\n3)\n)", "let a = (\n  1 + max(2, # Two.\n    3)\n)\n"},
		{"tables", "table t { |key|name_|\n|:-|-:|\n# Note.\n|森林|-1 # Low.\n|e\u0301|1 / 3|}",
			"table t {\n  | key  | name_ |\n  |:-----|------:|\n  # Note.\n  | 森林 | -1    | # Low.\n  | e\u0301    | 1/3   |\n}\n"},
		{"line endings", "\uFEFFpool a\r\n\r\npool  b\npool c", "\uFEFFpool a\r\n\r\npool b\r\npool c\r\n"},
		{"Windows-1252", "pool  \xe9", "pool é\n"},
	} {
		if got, err := lang.Format(text(c.in)); err != nil || string(got) != c.want {
			t.Errorf("%s: got %v\n%s\nwant\n%s", c.name, err, got, c.want)
		}
	}
	if out, err := lang.Format(text("pool a\nlet b = 1 && 2")); err == nil || out != nil {
		t.Errorf("a file with a syntax error gives %q and %v", out, err)
	}
}

// meaning writes out a tree as JSON without its places, and then its comments, each with the number
// of statements that begin before it.
func meaning(tree *ast.File) string {
	var starts []int
	ast.Inspect(tree, func(node ast.Node) bool {
		if _, ok := node.(ast.Stmt); ok {
			starts = append(starts, node.Span().Start)
		}
		return true
	})
	data, _ := (&ast.File{Decls: tree.Decls}).MarshalJSON()
	var b strings.Builder
	b.Write(places.ReplaceAll(data, nil))
	for _, comment := range tree.Comments {
		before, _ := slices.BinarySearch(starts, comment.At.Start)
		fmt.Fprintf(&b, "\n%d %s", before, strings.Trim(strings.TrimSpace(comment.Text), " \u200B\u2060\uFEFF"))
	}
	return b.String()
}

var places = regexp.MustCompile(`\{"start":\d+,"end":\d+\}`)

func treeOf(src lang.Source) *ast.File {
	tree, _ := lang.Parse(src)
	return tree
}

// checkFormat holds the formatter to its promises on a file with sound syntax.
func checkFormat(t interface{ Fatalf(string, ...any) }, src lang.Source) []byte {
	once, err := lang.Format(src)
	if err != nil {
		t.Fatalf("%v\n%s", err, src.Data)
	}
	formatted := lang.Source{Name: src.Name, Data: once}
	if twice, err := lang.Format(formatted); err != nil || string(twice) != string(once) {
		t.Fatalf("not idempotent (%v):\n%q\n%q", err, once, twice)
	}
	if before, after := meaning(treeOf(src)), meaning(treeOf(formatted)); before != after {
		t.Fatalf("the meaning or a comment changed:\n%s\n%s\n%q", before, after, once)
	}
	return once
}

// scramble adds blanks where they mean nothing: at the ends of lines, and beside expressions.
// With comments, it also adds those, and line breaks inside round brackets.
func scramble(t *rapid.T, tree *ast.File, comments bool) string {
	blanks := []string{"", "", " ", "\t", "   ", "\u00A0"}
	inserts := map[int][]string{}
	ast.Inspect(tree, func(node ast.Node) bool {
		at := node.Span()
		switch node.(type) {
		case *ast.Row:
			return false
		case *ast.Paren, *ast.Call:
			if comments {
				inserts[at.End-1] = []string{"", "\n", " # inside\n", "\n\n# alone\n"}
			}
		case ast.Stmt:
			if inserts[at.Start], inserts[at.End] = blanks, blanks; comments {
				inserts[at.Start] = []string{"", "\n", "# above\n", "\n# apart\n\n", ";"}
				inserts[at.End] = []string{"", ";", " # after\n", "\n\n\n"}
			}
		}
		if _, ok := node.(ast.Expr); ok && inserts[at.Start] == nil && at.File.Text[at.Start-1] != '.' {
			inserts[at.Start] = blanks
		}
		return true
	})
	var b strings.Builder
	for i := range len(tree.At.File.Text) {
		if choices := inserts[i]; choices != nil {
			b.WriteString(rapid.SampledFrom(choices).Draw(t, "insert"))
		}
		b.WriteByte(tree.At.File.Text[i])
	}
	return b.String()
}

func TestFormatProperties(t *testing.T) {
	var trees []*ast.File
	for _, path := range soundFiles(t) {
		trees = append(trees, treeOf(read(t, path)))
	}
	rapid.Check(t, func(t *rapid.T) {
		tree := trees[rapid.IntRange(0, len(trees)-1).Draw(t, "file")]
		comments := rapid.Bool().Draw(t, "comments")
		out := checkFormat(t, text(scramble(t, tree, comments)))
		if p, err := lang.Check(text(string(out)), nil); err != nil || len(ir.Open((*ir.Sealed)(p)).Moves) == 0 {
			t.Fatalf("the formatted file no longer checks: %v", err)
		}
		if canonical, _ := lang.Format(text(tree.At.File.Text)); !comments && string(out) != string(canonical) {
			t.Fatalf("blanks changed the layout:\n%s", out)
		}
	})
}
