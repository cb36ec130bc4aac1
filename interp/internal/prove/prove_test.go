package prove_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

const declarations = `input a: -9..9
input b: 0..3 step 1/3
input c: 1 | 2 | 50
input d: 0..1000
state s: 0..12
terrain floor = 1
terrain mud = b + 1
terrain wall = impassable
table t { | key | x |; | 0 | 3 |; | 1 | -0.1 |; | 2 | 7 | }
pool mp
`

func machine(t *testing.T, text string) *step.Machine {
	t.Helper()
	program, err := lang.Check(lang.Source{Name: "t.rule", Data: []byte(declarations + text)}, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return step.New(ir.Open((*ir.Sealed)(program)))
}

func TestProofs(t *testing.T) {
	for condition, want := range map[string]bool{
		"a < 10": true, "a < 9": false, "a * a >= 0": true, "a - a == 0": true, "b != 0.5": true, "b != 2/3": false,
		"rise > 2 or rise < 3": true, "rise < 1000000000": false, "abs(rise) >= 0": true, "spent.mp >= 0": true,
		"spent.mp <= 1 or spent.mp >= 2": false, "terrain.cost >= 1": true, "terrain.cost < 99": false, "d % 7 < 7": true, "12 / a < 13": false,
	} {
		m := machine(t, "let claim = "+condition)
		p := prove.New(m)
		if got := p.Always(prove.Scene{}, 10_000, func() bool { return p.Eval(m.Formulas[0].Body).Holds() }); got != want {
			t.Errorf("%s: proved is %v", condition, got)
		}
	}
}

func number(r *rand.Rand, depth int) string {
	one := func(words ...string) string { return words[r.IntN(len(words))] }
	if depth == 0 {
		return one("a", "a", "b", "c", "d", "s", "rise", "terrain.cost", "1", "2", "0.1", "3")
	}
	return fmt.Sprintf(one("(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / %s)", "(%s %% %s)", "min(%s, %s)", "max(%s, %s)", "(abs(%s) + -%s)", "(floor(%s) - ceil(%s))",
		"(round(%s) * %s)", "(%s ^ 2 - %s ^ 3)", "(%s ^ %s)", "clamp(%s, %s, 5)", "(if %s < %s then 1 else a)", "(if %s == %s then d else b)", "(if %s >= 2 then %s else 0)",
		"(if a in [%s, %s] then 1 else 0)", "(t[%s + a].x + %s)", `(chance("2d6", %s) * %s)`), number(r, r.IntN(depth)), number(r, r.IntN(depth)))
}

// Whatever the step function gives must lie in the prover's sets, also where a variable is narrowed.
func TestSetsHoldWhatStepsGive(t *testing.T) {
	for seed := range 1500 {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		text := fmt.Sprintf("let x = %s\nmove go { cost = %s; cost = %s when a > 0; fee = %s when c == 2; round nearest to %s when a == 1; minimum = %s when a < 0; maximum = 40 when b > 1\n"+
			"set s = 2 when a > 3; set s = c when b > 2; add s = %s when a < 5 }\nmultiplier m = %s worst of g when b < 2\nmultiplier n = 2 worst of g",
			number(r, 3), number(r, 1), number(r, 0), number(r, 0), number(r, 0), number(r, 0), number(r, r.IntN(2)), number(r, 0))
		m := machine(t, text)
		p, f, clauses := prove.New(m), m.NewFrame(), m.OnMove[0]
		for range 20 {
			scene := prove.Scene{Move: m.Moves[0], Only: map[*ir.Var][]value.Value{}}
			f.Clear()
			f.Supply = func(v *ir.Var) (value.Value, error) {
				x := value.Int(int64(r.IntN(9) - 4))
				if n := v.Domain.Len(); n > 0 {
					x = v.Domain.At(r.IntN(n))
				} else if v == m.Builtin.Terrain {
					x = m.Terrains[r.IntN(3)].Symbol
				}
				if r.IntN(2) == 0 || v == m.Builtin.Rise { // overflow from a number without a range does not count
					scene.Only[v] = []value.Value{x}
				}
				return x, nil
			}
			holds := func(what string, x value.Value, err error, set func() prove.Set) {
				p.Always(scene, 1<<20, func() bool {
					if s := set(); err != nil && !s.Fails || err == nil && !s.May(x) {
						t.Fatalf("seed %d: %s is %v (%v) with %v, outside %+v\n%s", seed, what, x, err, scene.Only, s, text)
					}
					return true
				})
			}
			_, _ = f.Get(m.Builtin.Rise)
			x, err := f.Eval(m.Formulas[0].Body)
			holds("x", x, err, func() prove.Set { return p.Eval(m.Formulas[0].Body) })
			o := m.NewOutcome(false)
			if x, err = f.Price(clauses, m.Pools[0], o); !o.Refused() {
				holds("the price", x, err, func() prove.Set { return p.Price(clauses, m.Pools[0]) })
			}
			x, _ = f.Get(m.States[0])
			changes, err := f.Changes(clauses.Changes)
			if len(changes) > 0 {
				x = changes[0].Value
			}
			holds("s", x, err, func() prove.Set { return p.Changed(m.States[0], clauses.Changes) })
		}
	}
}
