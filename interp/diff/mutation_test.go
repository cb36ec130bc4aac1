package diff_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/parsed"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
	"github.com/rulec/rulec/interp/internal/syntax"
	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
)

var (
	mutants = flag.Int("mutants", 6, "how many mutants of each game to compare; 0 is all")
	seed    = flag.Uint64("seed", 1, "picks the mutants and the random plans")
)

// A mutation puts other text in the place of a span.
type mutation struct {
	at   source.Span
	text string
}

func (m mutation) String() string {
	return fmt.Sprintf("line %d, %q for %q", m.at.Place().Line, m.text, source.Clip(m.at.Text()))
}

var otherOperators = map[string][]string{
	"+": {"-"}, "-": {"+"}, "*": {"+"}, "/": {"*"}, "and": {"or"}, "or": {"and"}, "in": {"not in"}, "not in": {"in"},
	"<": {"<=", ">"}, "<=": {"<"}, ">": {">=", "<"}, ">=": {">"}, "==": {"!=", ">="}, "!=": {"==", ">"},
	"min": {"max"}, "max": {"min"}, "floor": {"ceil"}, "ceil": {"floor"}, "abs": {"floor"}, "true": {"false"}, "false": {"true"},
	"not": {""}, "impassable": {"9"}, "terrain": {"from"}, "rise": {"peak"},
}

// mutations changes each constant, operator and condition of a file, and drops each statement.
func mutations(tree *ast.File) (all []mutation) {
	swap := func(at source.Span, word string) {
		for _, other := range otherOperators[word] {
			all = append(all, mutation{at, other})
		}
	}
	inExpression := func(node ast.Node) bool {
		switch e := node.(type) {
		case *ast.Number:
			x, _ := value.Parse(e.Digits)
			more, _ := value.Add(x, value.Int(1))
			less, _ := value.Sub(x, value.Int(1))
			all = append(all, mutation{e.At, more.String()}, mutation{e.At, less.String()})
		case *ast.Ident:
			swap(e.At, e.Name)
		case *ast.Binary:
			swap(e.OpAt, e.Op)
		case *ast.Unary:
			swap(e.At.File.Span(e.At.Start, e.At.Start+len(e.Op)), e.Op)
		}
		return true
	}
	period := regexp.MustCompile(`(?:resets each|after) (turn|phase)`)
	ast.Inspect(tree, func(node ast.Node) bool {
		s, ok := node.(ast.Stmt)
		if !ok || s.Header().Keyword.Name == "test" || s.Header().Keyword.Name == "ruleset" {
			return node == tree
		}
		at := s.Span()
		all = append(all, mutation{at, ""})
		line, _, _ := strings.Cut(at.Text(), "\n")
		if m := period.FindStringSubmatchIndex(line); m != nil {
			word := at.File.Span(at.Start+m[2], at.Start+m[3])
			all = append(all, mutation{word, map[string]string{"turn": "phase", "phase": "turn"}[word.Text()]})
		}
		for _, e := range syntax.Exprs(s) {
			if strings.HasSuffix(at.File.Text[:e.Span().Start], "when ") {
				all = append(all, mutation{e.Span(), "true"}, mutation{e.Span(), "not (" + e.Span().Text() + ")"})
			}
			ast.Inspect(e, inExpression)
		}
		return true
	})
	return all
}

// withoutTests returns a game's text without its tests, so that no mutant is refused for a test's sake.
func withoutTests(t *testing.T, src lang.Source) string {
	text := string(src.Data)
	for _, s := range slices.Backward(rulesOf(compile(t, text)).Tests) {
		text = text[:s.Span.Start] + text[s.Span.End:]
	}
	return text
}

// TestMutants holds diff to its word. A mutant is either different, with witnesses that differ when
// they are replayed, or the same, and then thousands of random plans agree.
func TestMutants(t *testing.T) {
	for i, game := range rulefile.Games() {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			text := withoutTests(t, game.Source())
			original, random := compile(t, text), rand.New(rand.NewPCG(*seed, uint64(i)))
			all, verdicts, tried := mutations(parsed.Of((*ir.Sealed)(original.Program())).Files[0]), map[string]int{}, 0
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			for _, m := range all {
				mutant, err := interp.Compile(lang.Source{Name: "mutant.rule", Data: []byte(text[:m.at.Start] + m.text + text[m.at.End:])}, nil)
				if err != nil {
					continue
				}
				report := compare(t, original, mutant, diff.Options{})
				if problem := judge(report, original, mutant, random); problem != "" {
					t.Errorf("%v: %s", m, problem)
				}
				if verdicts[report.Verdict]++; !report.Exhaustive {
					t.Logf("%v: %q", m, report.Unsettled)
				}
				if tried++; tried == *mutants {
					break
				}
			}
			if t.Log(verdicts); tried < min(max(*mutants, 1), len(all)/2+1) {
				t.Errorf("only %d of %d mutants compile", tried, len(all))
			}
		})
	}
}

func judge(report *diff.Report, before, after *interp.Ruleset, random *rand.Rand) string {
	switch report.Verdict {
	case diff.NoneFound:
		return fmt.Sprintf("nothing found: %q", report.Unsettled)
	case diff.Different:
		return judgeWitnesses(report, before, after)
	}
	const plans = 2000
	failed := 0
	for range plans {
		plan := randomPlan(rulesOf(before), rulesOf(after), random)
		w := &interp.Witness{Command: "cost", Args: []string{plan}}
		if a, b := replay(before, w), replay(after, w); a != b {
			return fmt.Sprintf("the same, but %q gives\n%s\n%s", plan, a, b)
		} else if a == anError {
			failed++
		}
	}
	if failed > plans/10 {
		return fmt.Sprintf("%d random plans are errors, and so prove nothing", failed)
	}
	return ""
}

// randomPlan returns a few steps, with values that both sides take and facts that a real step could have.
func randomPlan(r, other *ir.Ruleset, random *rand.Rand) string {
	known := func(v *ir.Var) bool {
		return slices.ContainsFunc(other.Vars, func(o *ir.Var) bool { return o.Name == v.Name })
	}
	var words []string
	maybe := func(odds int, v *ir.Var, d *ir.Domain) {
		if d.Len() > 0 && known(v) && random.IntN(odds) == 0 && d.At(0).String() != "" {
			words = append(words, v.Name+"="+d.At(random.IntN(d.Len())).String())
		}
	}
	for _, v := range r.Vars {
		switch v.Role {
		case ir.Input, ir.TurnChoice:
			maybe(2, v, &v.Domain)
		case ir.State:
			maybe(6, v, &v.Domain)
		}
	}
	few := &ir.Domain{Low: value.Int(0), High: value.Int(2), Step: value.Int(1)}
	moves := r.Chosen()
	for range 1 + random.IntN(5) {
		n := random.IntN(len(moves) + 2)
		if n >= len(moves) {
			words = append(words, ";", []string{"next", "end"}[n-len(moves)])
			continue
		}
		move := moves[n]
		words = append(words, ";", move.Name, fmt.Sprint("x", 1+random.IntN(2)*random.IntN(6)))
		for _, c := range move.Choices {
			maybe(2, c.Var, &c.Domain)
		}
		if move.Farthest != nil && move.Farthest.Op == ir.OpConst && move.Farthest.Value == value.Int(0) {
			continue
		}
		distance := 1
		if move.Farthest != nil && random.IntN(2) == 0 || r.Grid.Kind.String() == "free" {
			distance += random.IntN(1 + random.IntN(20))
		}
		rise := random.IntN(2) * (random.IntN(9) - 4)
		peak := max(rise, 0) + min(distance-1, 1)*random.IntN(2)*random.IntN(4)
		words = append(words, fmt.Sprintf("distance=%d rise=%d peak=%d", distance, rise, peak))
		maybe(2, r.Builtin.Terrain, &r.Builtin.Terrain.Domain)
		if r.Grid.Kind.String() == "hex" {
			words = append(words, fmt.Sprint("bearing=", 60*random.IntN(2)*random.IntN(6)))
		} else if !r.Grid.FourWay && r.Grid.Kind != grid.NoGrid && random.IntN(3) == 0 {
			words = append(words, "diagonal=true")
			maybe(4, r.Builtin.Corners, few)
		}
		for _, f := range r.Features {
			maybe(2, f.Here, &f.Here.Domain)
		}
		for _, e := range r.Edges {
			maybe(3, e.Crossing, &e.Crossing.Domain)
		}
		for _, f := range r.Figures {
			maybe(5, f.Occupants, few)
			maybe(4, f.Near, few)
		}
	}
	return strings.Join(words, " ")
}
