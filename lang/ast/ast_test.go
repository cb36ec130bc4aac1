package ast_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
)

func parse(t *testing.T, text string) *ast.File {
	t.Helper()
	tree, err := lang.Parse(lang.Source{Name: "game.rule", Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func ExampleInspect() {
	tree, _ := lang.Parse(lang.Source{Name: "game.rule", Data: []byte(`
# Slow going.
terrain mud, bog = 2 { wet = true }
multiplier crawling on walk = 2
phase stride { budget = speed + 1 }`)})
	ast.Inspect(tree, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Terrain:
			fmt.Println(n.Names, "cost", n.Cost.Span().Text(), n.Doc)
		case *ast.Multiplier:
			fmt.Println(n.Name, "is on", n.On)
		case *ast.Budget:
			fmt.Println(n.Span().Place(), n.Value.Span().Text())
		}
		return true
	})
	// Output:
	// [mud bog] cost 2 Slow going.
	// crawling is on [walk]
	// game.rule:5:16 speed + 1
}

// sketch writes a node's type and, in brackets, its parts. A leaf is its text.
func sketch(node ast.Node) string {
	var parts []string
	ast.Inspect(node, func(part ast.Node) bool {
		if part != node {
			parts = append(parts, sketch(part))
		}
		return part == node
	})
	name := reflect.TypeOf(node).Elem().Name()
	if b, ok := node.(*ast.Binary); ok {
		name = b.Op
	}
	if parts == nil {
		return node.Span().Text()
	}
	return name + "(" + strings.Join(parts, " ") + ")"
}

func TestTrees(t *testing.T) {
	for text, want := range map[string]string{
		"let a = 1 - 2 - 3 * 4":                        "Let(a -(-(1 2) *(3 4)))",
		"let a = -2 ^ 3 ^ -b":                          "Let(a Unary(^(2 ^(3 Unary(b)))))",
		"let a = b or not c == 1 and d not in [e]":     "Let(a or(b and(Unary(==(c 1)) not in(d List(e)))))",
		"let f(x) = 1 + if x then t[x].y else g(2, 3)": "Let(f x +(1 If(x Field(Index(t x) y) Call(g 2 3))))",
		"state s: 0..4 = 2 step 2 clamped":             "State(s Domain(0 4 2) 2)",
		"rule when when when on on { round up to to }": "Rule(when when on Round(to))",
		"move m { choose c: a | b; any direction }":    "Move(m StepChoice(c Domain(a b)) any direction)",
		"table t { | a | b |\n|--|--|\n| 1 | -2 }":     "Table(t Row(a b) Row(1 Unary(2)))",
		"remove rule a, b # Gone.":                     "Remove(rule a b) # Gone.",
		`test "t" { for a, near.b: 0..1; reach as r }`: `Test("t" For(Binding(a) Binding(Field(near b) Domain(0 1))) Reach(r))`,
		`test "t" { path "a" "b"; expect c when d }`:   `Test("t" Path("a" "b") Expect(c d))`,
	} {
		if got := sketch(parse(t, text)); got != "File("+want+")" {
			t.Errorf("%s\n got %s\nwant File(%s)", text, got, want)
		}
	}
}

func TestEveryFormParsesItsExample(t *testing.T) {
	blocks := []ast.Decl{&ast.Move{}, &ast.Test{}}
	blocks[0].Header().Keyword.Name, blocks[1].Header().Keyword.Name = "move", "test"
	for _, form := range lang.Forms() {
		text := strings.Replace(form.Example, "…", "", 1)
		if form.StandsIn(blocks[0]) {
			text = "move m { " + text + " }"
		} else if form.StandsIn(blocks[1]) {
			text = `test "t" { ` + text + " }"
		}
		var s ast.Stmt = parse(t, text).Decls[0]
		if !form.StandsIn(nil) {
			s = ast.Body(s)[0]
		}
		if keyword := s.Header().Keyword; keyword.Name != form.Keyword || keyword.At.Text() != form.Keyword || s.Header().Broken {
			t.Errorf("%s gives %+v", text, s)
		}
		// Its zero value is harmless.
		zero := reflect.New(reflect.TypeOf(s).Elem()).Interface().(ast.Stmt)
		if sketch(zero) != "" || ast.Names(zero) != nil || ast.Body(zero) != nil {
			t.Errorf("the zero %T has parts", zero)
		}
	}
}

func TestNothingIsHarmless(t *testing.T) {
	for _, node := range []ast.Node{nil, (*ast.File)(nil), (*ast.Move)(nil)} {
		ast.Inspect(node, func(ast.Node) bool { t.Errorf("visited %#v", node); return true })
	}
	data, err := json.Marshal(&ast.File{Decls: []ast.Decl{nil, &ast.Move{}}})
	if err != nil || ast.Names(nil) != nil || ast.Body(nil) != nil || lang.Warnings(nil, &ast.File{}) != nil {
		t.Error(string(data), err)
	}
	if new(lang.Program).Warnings() != nil || (lang.Form{}).StandsIn(&ast.Remove{}) {
		t.Error("a zero value has something")
	}
}

func TestATreeOutlivesMistakes(t *testing.T) {
	tree, err := lang.Parse(lang.Source{Name: "game.rule", Data: []byte("terrain mud 2\noops\nmove m { cost = ; fee = 1 }")})
	if found, _ := errors.AsType[lang.Diagnostics](err); len(found) != 3 {
		t.Errorf("got %v", err)
	}
	if got := sketch(tree); got != "File(Terrain(mud) Move(m cost = Fee(1)))" || !tree.Decls[0].Header().Broken || tree.Decls[1].Header().Broken {
		t.Errorf("got %s", got)
	}
}

func TestJSON(t *testing.T) {
	span := func(start, end, line, column, endColumn int) string {
		return fmt.Sprintf(`{"start":%d,"end":%d,"line":%d,"column":%d,"end_line":%[3]d,"end_column":%[5]d}`, start, end, line, column, endColumn)
	}
	want := `{"type":"File","span":{"start":0,"end":12,"line":1,"column":1,"end_line":2,"end_column":7},"decls":[` +
		`{"type":"Pool","span":` + span(5, 12, 2, 1, 7) + `,"keyword":{"type":"Ident","span":` + span(5, 9, 2, 1, 5) + `,"name":"pool"},` +
		`"doc":"A","broken":false,"override":false,"block":null,` +
		`"name":{"type":"Ident","span":` + span(10, 12, 2, 6, 7) + `,"name":"é"},"allowance":null,"settings":[]}],` +
		`"comments":[{"type":"Comment","span":` + span(0, 3, 1, 1, 4) + `,"text":"# A"}]}`
	if got, err := json.Marshal(parse(t, "# A\r\npool é")); err != nil || string(got) != want {
		t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
	}
}
