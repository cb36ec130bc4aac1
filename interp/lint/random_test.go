package lint_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

var games = flag.Int("games", 60, "how many random games to play")

type dice struct{ *rand.Rand }

func (d dice) one(words ...string) string { return words[d.IntN(len(words))] }

func (d dice) number(depth int) string {
	if depth == 0 {
		return d.one("0", "1", "2", "3", "0.5", "speed", "load", "heat", "heat", "rise", "distance", "terrain.cost", "spent.mp", "stance.level")
	}
	a, b := d.number(d.IntN(depth)), d.number(d.IntN(depth))
	return fmt.Sprintf(d.one("(%s + %s)", "(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / (%s + 1))", "(%s %% (%s + 2))", "min(%s, %s)", "max(%s, %s)",
		"abs(%s - %s)", "floor(%s / 2 + %s)", "(if wet then %s else %s)"), a, b)
}

func (d dice) condition(depth int) string {
	if depth > 0 {
		return "(" + d.condition(depth-1) + d.one(" and ", " or ", " and not ") + d.condition(0) + ")"
	}
	comparison := "(" + d.number(d.IntN(2)) + d.one(" < ", " <= ", " == ", " != ", " > ", " >= ") + d.number(0) + ")"
	return d.one(comparison, comparison, comparison, "wet", "(stance == prone)", "(terrain == mud)", "(phase == late)", "(speed in [1, 3])")
}

func (d dice) game() string {
	var b strings.Builder
	b.WriteString("input speed: 1..6 = 3\ninput load: 0..2\ninput wet = false\nstate heat: 0..5" + d.one("", " clamped", " clamped resets each turn") + "\n" +
		"terrain floor = 1\nterrain mud = 2\nstance standing = 1\nstance prone = 0\npool mp = 2 * speed\n" +
		"phase early { budget = speed }\nphase late { budget = 2 }\n")
	for _, move := range []string{"walk", "leap", "rest"} {
		fmt.Fprintf(&b, "move %s {\n%s\n", move, map[string]string{"leap": "range = 1..speed", "rest": "range = 0"}[move])
		for range 1 + d.IntN(4) {
			b.WriteString(d.one("cost = "+d.number(1), "cost = "+d.number(2), "fee = "+d.number(0), "forbid \"no\"", "add heat = "+d.one("1", "-1", "2", "load"),
				"set heat = "+d.one("0", "3", "speed"), "set stance = "+d.one("prone", "standing"), "check \"x\" = "+d.number(2), "minimum = 1", "round up", "budget = "+d.number(0)))
			b.WriteString(d.one("", " when "+d.condition(0), " when "+d.condition(1)) + "\n")
		}
		b.WriteString("}\n")
	}
	return b.String()
}

func (d dice) plan(anyState bool) string {
	words := fmt.Sprintf("speed=%d load=%d wet=%v", 1+d.IntN(6), d.IntN(3), d.IntN(2) == 0)
	if anyState {
		words += fmt.Sprintf(" heat=%d stance=%s", d.IntN(6), d.one("standing", "prone"))
	}
	for range 1 + d.IntN(5) {
		facts := fmt.Sprintf(" rise=%d terrain=%s", d.IntN(7)-3, d.one("floor", "mud"))
		words += "; " + d.one("walk"+facts, "rest"+facts, fmt.Sprintf("leap distance=%d%s", 1+d.IntN(3), facts), "next", "end")
	}
	return words
}

// Random plans must never do what lint says is never done, and never fail where it finds no fault.
func TestRandomGamesAgreeWithLint(t *testing.T) {
	met := map[string]int{}
	for seed := range *games {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 7))}
		text := d.game()
		rules, err := interp.Compile(lang.Source{Name: "t.rule", Data: []byte(text)}, nil)
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		report := check(t, text, "")
		for _, f := range report.Findings {
			met[f.Code]++
		}
		player := plan.NewPlayer(step.New(ir.Open((*ir.Sealed)(rules.Program()))))
		for i := range 400 {
			words := d.plan(i%2 == 1)
			if wrong := contradiction(player, words, i%2 == 0, report); wrong != "" {
				t.Errorf("seed %d: %s: %s\n%s%s", seed, words, wrong, text, describe(report))
				break
			}
		}
	}
	for _, code := range []string{"negative-price", "out-of-domain", "never-legal", "never-applies", "always-true"} {
		if met[code] == 0 {
			t.Errorf("no game drew %s", code)
		}
	}
}

func contradiction(p *plan.Player, words string, fromStart bool, report *lint.Report) (wrong string) {
	says := func(line int, codes ...string) bool {
		return slices.ContainsFunc(report.Findings, func(f lint.Finding) bool { return f.Line == line && slices.Contains(codes, f.Code) })
	}
	p.Reset()
	p.Applied = func(c *ir.Clause) {
		if says(c.Span.Place().Line, "never-applies") {
			wrong = "this applied: " + c.Span.Text()
		}
	}
	parsed, err := notation.Parse(notation.Text("plan", words))
	if err != nil {
		return err.Error()
	}
	transcript, err := plan.Run(p, parsed, nil, grid.Cell{})
	if d, failed := errors.AsType[*lang.Diagnostic](err); failed {
		if fromStart && !says(d.Line, d.Code) && len(report.Sampled) == 0 {
			return "lint missed " + d.Error()
		}
		return wrong
	}
	for _, s := range transcript.Steps {
		for _, move := range p.M.Moves {
			if move.Name == s.Name && says(move.Span.Place().Line, "never-legal", "never-affordable") {
				return move.Name + " was taken"
			}
		}
	}
	return wrong
}
