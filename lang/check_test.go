package lang_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rulec/rulec/internal/parsed"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang"
)

func ExampleCheck() {
	_, err := lang.Check(lang.Source{Name: "game.rule", Data: []byte("input speed = 6\nlet dash = sped * 2\n")}, nil)
	fmt.Println(err)
	// Output: game.rule:2:12: there is no value called `sped`; did you mean `speed`?
}

// bracketed writes a checked expression with every operation in brackets.
func bracketed(e *ir.Expr) string {
	switch e.Op {
	case ir.OpConst:
		return e.Value.String()
	case ir.OpVar:
		return e.Var.Name
	case ir.OpFormula:
		return bracketed(e.Args[0])
	}
	parts := []string{map[ir.Op]string{
		ir.OpIf: "if", ir.OpOr: "or", ir.OpAnd: "and", ir.OpNot: "not", ir.OpEqual: "==", ir.OpNotEqual: "!=",
		ir.OpLess: "<", ir.OpLessEqual: "<=", ir.OpGreater: ">", ir.OpGreaterEqual: ">=", ir.OpIn: "in", ir.OpAdd: "+",
		ir.OpSub: "-", ir.OpMul: "*", ir.OpDiv: "/", ir.OpMod: "%", ir.OpNeg: "neg", ir.OpPow: "^", ir.OpMax: "max",
	}[e.Op]}
	for _, arg := range e.Args {
		parts = append(parts, bracketed(arg))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestPrecedence(t *testing.T) {
	p, _ := check(t, text("input a = 1; input b = 2; input p = true; input q = true; let less(x, y) = x - y"))
	var all sync.WaitGroup // at once, as Expression promises
	for written, want := range map[string]string{
		"a + b * 3 % 2":         "(+ a (% (* b 3) 2))",
		"a - b - 1":             "(- (- a b) 1)",
		"a / b / 2":             "(/ (/ a b) 2)",
		"-2 ^ 2":                "(neg (^ 2 2))",
		"2 ^ -a * b":            "(* (^ 2 (neg a)) b)",
		"a ^ b ^ 2":             "(^ a (^ b 2))",
		"not a == b and p or q": "(or (and (not (== a b)) p) q)",
		"p or q and a <= b":     "(or p (and q (<= a b)))",
		"a + 1 not in [2, b,]":  "(not (in (+ a 1) 2 b))",
		"if p then 1 else if q then 2 else a + 3": "(if p 1 (if q 2 (+ a 3)))",
		"if if p then q else p then a else b":     "(if (if p q p) a b)",
		"2 * less(a + 1, less(b, 1))":             "(* 2 (- (+ a 1) (- b 1)))",
		"a × 2 − b ÷ 4 ≥ max(rise,0)":             "(>= (- (* a 2) (/ b 4)) (max rise 0))",
	} {
		all.Go(func() {
			if e, err := p.Expression(written); err != nil {
				t.Errorf("%s: %v", written, err)
			} else if got := bracketed(ir.OpenExpr((*ir.SealedExpr)(e))); got != want {
				t.Errorf("%s is %s, want %s", written, got, want)
			}
		})
	}
	all.Wait()
	for _, wrong := range []string{"", "a +", "a; b", "c", "a b", "{", "legal"} {
		if _, err := p.Expression(wrong); err == nil {
			t.Errorf("%q is accepted", wrong)
		}
	}
}

func TestVariant(t *testing.T) {
	p, r := check(t, text(`ruleset "Wet" extends "base.rule"
terrain mud = 3
override terrain scrub = 4
override move hop { cost = 3 }
remove rule tiring
override grid square
test "the dust is gone" { plan "hop"; expect effects.dust == 0 }`))
	var got []string
	for _, terrain := range r.Terrains {
		got = append(got, terrain.Name+"="+bracketed(r.TerrainProperties[0].Values[terrain.Symbol]))
	}
	for _, change := range parsed.Of((*ir.Sealed)(p)).Changes {
		got = append(got, change.Kind+":"+change.Old.Span().Text())
	}
	want := []string{
		"grass=1", "scrub=4", "rocks=2", "mud=3", "rule:rule tiring on hop { fee = 1 }", "terrain:terrain scrub, rocks = 2",
		"move:move hop { cost = 2; effect dust }", "grid:grid hex",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if len(r.Tests) != 1 || len(r.Moves[1].Clauses) != 1 || r.Grid.Kind.String() != "square" {
		t.Errorf("%d tests, %d clauses in hop, a %s grid", len(r.Tests), len(r.Moves[1].Clauses), r.Grid.Kind)
	}
	if _, err := lang.Check(text(`ruleset "Wet" extends "base.rule"`), nil); err == nil {
		t.Error("a base is read without a resolver")
	}
}

func TestDomainsAndDefaults(t *testing.T) {
	_, r := check(t, text(`let most = 2 * 3
terrain open, rough = 1
input a: 0..most step 1/2
input b: true | false
input c = rough
input d: 5 | 2 | 1
input e = a + 1
input f: terrain`))
	want := []string{"0..6 step 0.5 = 0", "false or true = true", "open or rough = rough", "5, 2 or 1 = 5", "any value = (+ a 1)", "open or rough = open"}
	for i, v := range r.Inputs {
		if got := v.Domain.String() + " = " + bracketed(v.Default); got != want[i] {
			t.Errorf("%s: %s, want %s", v.Name, got, want[i])
		}
	}
}

func TestDocsAndReferences(t *testing.T) {
	_, r := check(t, text(`# Not this.

# How fast.
#
# In cells.
input speed = 6 # Nor this.
pool mp = speed
let half(n) = n / 2
move walk { cost mp = half(speed) + left.mp }`))
	if got := r.Inputs[0].Doc + "|" + r.Pools[0].Doc; got != "How fast.\n\nIn cells.|" {
		t.Errorf("the docs are %q", got)
	}
	var got []string
	for _, ref := range r.References {
		if ref.Definition.File != nil {
			got = append(got, fmt.Sprintf("%s %s %d>%d", ref.Kind, ref.Use.Text(), ref.Use.Place().Line, ref.Definition.Place().Line))
		}
	}
	want := []string{"input speed 7>6", "parameter n 8>8", "pool mp 9>7", "let half 9>8", "input speed 9>6", "pool mp 9>7"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// However a file was saved, it declares the same things, and a mistake is at the same place.
func TestOrdinaryFiles(t *testing.T) {
	const clean = "# Les bois.\nterrain forêt = 2\npool mp\nmove walk {\n  cost = 1 when terrain == forêt and rise > 0\n}\n"
	encode := func(with interface{ String(string) (string, error) }) func(string) string {
		return func(s string) string {
			out, err := with.String(s)
			if err != nil {
				t.Fatal(err)
			}
			return out
		}
	}
	for name, save := range map[string]func(string) string{
		"BOM":             func(s string) string { return "\uFEFF" + s },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"tabs":            strings.NewReplacer("  ", "\t\t", " = ", "\t=\t").Replace,
		"no-break spaces": strings.NewReplacer("  ", "\u00A0\u00A0", " = ", "\u202F=\u00A0").Replace,
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"both forms":      func(s string) string { return strings.Replace(s, "forêt", norm.NFD.String("forêt"), 1) },
		"UTF-16":          encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()),
		"UTF-16BE":        encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder()),
		"Windows-1252":    encode(charmap.Windows1252.NewEncoder()),
	} {
		if _, r := check(t, text(save(clean))); r.Terrains[0].Name != "forêt" || r.Terrains[0].Doc != "Les bois." {
			t.Errorf("%s: the terrain is %+v", name, r.Terrains[0].Decl)
		}
		if found := diagnose(text(save(strings.Replace(clean, "rise", "rize", 1)))); len(found) != 1 || found[0].Line != 5 || found[0].Column != 38 {
			t.Errorf("%s: got %v, want one mistake at 5:38", name, found)
		}
	}
}

func TestALookupNamesAKeyInAnotherLetterCase(t *testing.T) {
	_, r := check(t, text("table t { | ground | drag |; | field | 1 |; | Forest | 2 | }"))
	for key, hinted := range map[string]bool{"forest": true, "forests": false} {
		_, err := r.Tables[0].Cell(r.Tables[0].Span, value.Sym(key), value.Sym("drag"))
		if err == nil || strings.Contains(err.Error(), "but one for Forest") != hinted {
			t.Errorf("%s gives %v", key, err)
		}
	}
}
