package interp

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/internal/odds"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

type madeRoll struct {
	turn int
	odds.Roll
}

func rollsOf(o *step.Outcome, turn int) (rolls []madeRoll) {
	for _, check := range slices.SortedFunc(slices.Values(o.Checks), func(a, b step.Event) int { return a.Order - b.Order }) {
		rolls = append(rolls, madeRoll{turn, check.Roll})
	}
	return rolls
}

// byTree follows every way that the dice can fall, one roll at a time.
func byTree(rolls []madeRoll, turn int, used odds.Uses) *big.Rat {
	if len(rolls) == 0 {
		return big.NewRat(1, 1)
	}
	roll := rolls[0]
	if roll.turn != turn {
		used = odds.Uses{}
	}
	pass := value.Rat(roll.Chance)
	chance := new(big.Rat).Mul(pass, byTree(rolls[1:], roll.turn, used))
	for i := range used {
		if used[i] < roll.Rerolls[i] {
			used[i]++
			again := new(big.Rat).Sub(big.NewRat(1, 1), pass)
			return chance.Add(chance, again.Mul(again.Mul(again, pass), byTree(rolls[1:], roll.turn, used)))
		}
	}
	return chance
}

// drawOdds adds checks, their rolls and rerolls to a drawn ruleset. Few chances are in play, so that routes tie.
func drawOdds(t *rapid.T) string {
	w := &writer{T: t}
	w.text.WriteString(drawRules(t, true))
	w.one(fmt.Sprintf(`rule dodging on walk when %s { check "Dodge" = %s }`, w.pick(w.condition(true), "true", "terrain != plain", "rise != 0"),
		w.pick("3", "3 + rise", "2 + heat", "2 + terrain.cost + elevation", "2 + near.foe + terrain.depth")))
	w.one(fmt.Sprintf(`rule slipping on walk when %s { check "Slip" = %s; effect bruise = %s }`, w.pick(w.condition(true), "diagonal", "spent.moves >= 1"),
		w.pick("2", "3", "4 - elevation", "5"), w.pick("1", "1/2", "heat", "elevation")))
	w.maybe(`rule gasping after phase when spent_in_phase.moves > 1 { check "Dodge" = 3 }`, `rule gasping after turn when terrain != plain { check "Slip" = 4 }`)
	w.one(`roll "Dodge", "Slip" = chance("d6", clamp(target, 2, 6))`, `roll "Dodge", "Slip" = chance("d4", target)`,
		`roll "Dodge" = chance_at_most("d6", target)`+"\n"+`roll "Slip" = if odd then 1/2 else 2/3`)
	w.one(`roll "Balance", "Nerve", "Rest" = 1/2`, `roll "Balance", "Nerve", "Rest" = (4 - heat) / 4`)
	for _, name := range rapid.Permutation([]string{"a", "b", "c"}).Draw(t, "rerolls") {
		w.maybe(fmt.Sprintf("reroll %s = %s %s %s", name, w.pick("1", "1", "2", "(if lucky then 1 else 0)"), w.pick("", `on "Dodge"`, `on "Slip"`, `on "Slip", "Balance"`),
			w.pick("", "", "when not odd", "when terrain == plain", "when pace == steady")))
	}
	return w.text.String()
}

// finest returns brute force's best way to end a turn in any of some cells, with its chance.
func (b *brute) finest(cells []grid.Cell, minimizing bool) (best *position, chance *big.Rat) {
	for _, c := range cells {
		for _, p := range b.finishes[c] {
			own := byTree(p.rolls, 0, odds.Uses{})
			if best == nil || cmp.Or(own.Cmp(chance), b.ahead(&p, best, minimizing)) > 0 {
				best, chance = &p, own
			}
		}
	}
	return best, chance
}

func (b *brute) ahead(p, other *position, minimizing bool) int {
	first := 0
	if minimizing {
		first = value.Compare(other.cost[b.order[0]], p.cost[b.order[0]])
	}
	if order := cmp.Or(first, other.turn-p.turn); order != 0 || !b.less(p.cost, other.cost) {
		return order
	}
	return 1
}

// agree holds a route to brute force and to its own replay. q.Where is a report of the rules too.
func agree(t *rapid.T, r *Ruleset, q Query, b *brute, cells []grid.Cell, route *Route) {
	best, chance := b.finest(cells, q.Minimize != "")
	if route.Found != (best != nil) {
		t.Fatalf("to %v the search gives %+v, and brute force %+v", cells, route, best)
	} else if best == nil {
		return
	}
	end := route.Waypoints[len(route.Waypoints)-1].Cell
	replay(t, r, q, end, route)
	a, _ := r.CostOn(q.Start, route.Plan)
	got := amounts(route.Cost)
	if b.effect != "" {
		got = append(got, a.Effects.Get(b.effect))
	}
	switch {
	case !slices.Contains(cells, end), q.Where != "" && !a.Reports.Get("wanted").True():
		t.Fatalf("%s ends at %v with %v", route.Plan, end, a.Reports)
	case route.ChanceExact.Cmp(a.ChanceExact) != 0:
		t.Fatalf("%s has the chance %v, and its replay %v", route.Plan, route.ChanceExact, a.ChanceExact)
	case route.Turns != best.turn, !slices.Equal(got, best.cost), q.Likeliest && route.ChanceExact.Cmp(chance) != 0:
		t.Fatalf("%s takes %d turns and %v at %v, and brute force %d and %v at %v", route.Plan, route.Turns, got, route.ChanceExact, best.turn, best.cost, chance)
	}
}

func drawGoalQuery(t *rapid.T) (*Ruleset, Query) {
	w := &writer{T: t}
	where := w.pick("", "", w.restful(true), w.restful(true), "left.moves >= 1", "spent.moves <= 2 and heat < 2")
	r := compileDrawn(t, drawOdds(t)+"report wanted = "+cmp.Or(where, "true"))
	q := drawQueryOn(t, r, 3)
	q.Safe, q.Likeliest, q.Where = false, rapid.IntRange(0, 3).Draw(t, "likeliest") > 0, where
	q.Turns = rapid.IntRange(1, 2).Draw(t, "turns")
	return r, q
}

func everyCell(b *brute) (cells []grid.Cell) {
	for i := range b.field.Width * b.field.Height {
		if c := (grid.Cell{X: i % b.field.Width, Y: i / b.field.Width}); b.field.Fits(c) == nil {
			cells = append(cells, c)
		}
	}
	return cells
}

func TestOddsAndGoalsOnDrawnRules(t *testing.T) {
	t.Parallel()
	t.Run("reach", rapid.MakeCheck(func(t *rapid.T) {
		r, q := drawGoalQuery(t)
		b := runBrute(t, r, q, q.Turns, 0)
		reach, err := r.Reach(t.Context(), q)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range everyCell(b) {
			route := reach.Route(c)
			if agree(t, r, q, b, []grid.Cell{c}, route); route.Found {
				if at, _ := reach.At(c); at.ChanceExact.Cmp(route.ChanceExact) != 0 {
					t.Fatalf("the cell %v has %v, and its route %v", c, at.ChanceExact, route.ChanceExact)
				}
			}
		}
	}))
	t.Run("path", rapid.MakeCheck(func(t *rapid.T) {
		r, q := drawGoalQuery(t)
		q.MaxTurns, q.Minimize = q.Turns, rapid.SampledFrom([]string{"", "", "moves", "grit", "bruise"}).Draw(t, "minimize")
		b := runBrute(t, r, q, q.Turns, 0)
		cells := everyCell(b)
		if q.Anywhere = q.Where != "" && rapid.Bool().Draw(t, "anywhere"); !q.Anywhere {
			cells = rapid.SliceOfN(rapid.SampledFrom(cells), 1, 3).Draw(t, "goals")
			q.Goals = cells
		}
		route, err := r.Path(t.Context(), q)
		if err != nil {
			t.Fatal(err)
		}
		agree(t, r, q, b, cells, route)
	}))
	// Brute force cannot go this far, so a path of any length is held to a reach of many turns.
	t.Run("far path", rapid.MakeCheck(func(t *rapid.T) {
		r, q := drawGoalQuery(t)
		q.Likeliest, q.Turns, q.To = true, 6, grid.Cell{X: 1, Y: 1}
		reach, err := r.Reach(t.Context(), q)
		at, reached := reach.At(q.To)
		if err != nil || !reached {
			t.Skip("it is out of reach: ", err)
		}
		route, err := r.Path(t.Context(), q)
		if err != nil || !route.Found {
			t.Fatal(route, err)
		}
		order := route.ChanceExact.Cmp(at.ChanceExact)
		if order < 0 || order > 0 && route.Turns <= q.Turns || order == 0 && (route.Turns != at.Turns || !slices.Equal(route.Cost, at.Cost)) {
			t.Fatalf("path gives %+v at %v, and reach %+v at %v", route, route.ChanceExact, at, at.ChanceExact)
		}
	}))
}

// A pitch has longer runs of rolls than a drawn ruleset, and so many routes that the best to a cell does
// not begin with the best to the cell before.
func TestLikeliestOnDrawnPitches(t *testing.T) {
	t.Parallel()
	r, err := Load("gridiron")
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		w := &writer{T: t}
		q := drawQueryOn(t, r, 5)
		m := *grid.Open((*grid.Sealed)(q.Map))
		for range 3 {
			at := grid.Cell{X: rapid.IntRange(1, m.Width-1).Draw(t, "x"), Y: rapid.IntRange(0, m.Height-1).Draw(t, "y")}
			m.Figures = append(slices.Clip(m.Figures), grid.Figure{Kind: "tackler", At: at, Size: -1, Reach: -1})
		}
		q.Map, q.Safe, q.Likeliest = (*board.Map)(grid.Seal(&m)), false, true
		q.Settings = []string{w.pick("speed=2", "speed=3"), w.pick("agility=2", "agility=3", "agility=5"), w.pick("slippery=true", "slippery=false"),
			w.pick("second_wind=true", "second_wind=false"), w.pick("coach_calls=0", "coach_calls=1", "coach_calls=2")}
		b := runBrute(t, r, q, 1, 0)
		reach, err := r.Reach(t.Context(), q)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range everyCell(b) {
			best, chance := b.finest([]grid.Cell{c}, false)
			if at, ok := reach.At(c); ok != (best != nil) || ok && (at.ChanceExact.Cmp(chance) != 0 || !slices.Equal(amounts(at.Cost), best.cost)) {
				t.Fatalf("at %v the search gives %v for %v, and brute force %v for %+v", c, at.ChanceExact, at.Cost, chance, best)
			}
		}
	})
}

func compileText(t *testing.T, text string) *Ruleset {
	t.Helper()
	r, err := Compile(lang.Source{Name: "odds.rule", Data: []byte(text)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Two chances that differ in their seventeenth digit are one float.
func TestACloseCallIsSettledExactly(t *testing.T) {
	for _, c := range []struct{ high, low, want string }{{"high", "low", "high"}, {"low", "high", "low"}} {
		r := compileText(t, fmt.Sprintf(`pool mp = 2
move high { cost = 1 + (if "%[1]s" == "high" then 1 else 0); check "high" }
move low { cost = 1 + (if "%[1]s" == "low" then 1 else 0); check "low" }
roll "%[1]s" = 1/2 + 1/400000000000000000
roll "%[2]s" = 1/2
reroll luck = 1`, c.high, c.low))
		route, err := r.Path(t.Context(), Query{To: grid.Cell{X: 1}, Likeliest: true, MaxTurns: 1})
		if err != nil || !strings.HasPrefix(route.Plan, c.want) {
			t.Errorf("got %+v, %v; want the dearer move %s", route, err, c.want)
		}
	}
}

func TestALongChance(t *testing.T) {
	r := compileText(t, `pool mp
move step { cost = 1; check "Balance" }
roll "Balance" = 5/6
test "forty" { plan "step x40"; expect chance > 0.000680377836796 and chance < 0.000680377836797 and chance != 0 }`)
	a, err := r.Cost("step x2000")
	power := func(n int64) *big.Int { return new(big.Int).Exp(big.NewInt(n), big.NewInt(2000), nil) }
	if err != nil || a.ChanceExact.Cmp(new(big.Rat).SetFrac(power(5), power(6))) != 0 {
		t.Errorf("got %v", err)
	}
	if run, err := r.Test(); err != nil || len(run.Tests[0].Failures) > 0 {
		t.Errorf("got %+v, %v", run, err)
	}
}

func TestTheChecksOfAReceiptMultiplyToItsChance(t *testing.T) {
	r, _ := Load("gridiron")
	a, err := r.Cost("slippery=true coach_calls=1; run x3 was_near.tackler=1; run x5")
	if err != nil {
		t.Fatal(err)
	}
	product, rerolls := 1.0, []string{}
	for _, c := range a.Checks {
		product, rerolls = product*c.Roll.WithRerolls, append(rerolls, strings.Join(c.Roll.Rerolls, " "))
	}
	if want := []string{"wriggle", "wriggle coach", "wriggle coach", "coach", "coach"}; math.Abs(product-*a.Chance) > 1e-12 || !slices.Equal(rerolls, want) {
		t.Errorf("the checks give %v with %q, and the plan %v", product, rerolls, *a.Chance)
	}
}

func TestRolledInputsAreWeighed(t *testing.T) {
	// The mover must go exactly as far as the die says, so each cell has one face, and a place has several.
	r := compileText(t, `input die: 1..4 rolled "d4"
input gust: 0..1 rolled "d2-1"
state gone = false resets each turn
pool mp
move go { range = die; cost = 1; forbid "once" when gone; set gone = true; check "Wind" when gust == 1 }
rule must after turn { forbid "go" when not gone }
roll "Wind" = 1/3`)
	lane, _ := board.Parse("lane.csv", []byte("open,open,open,open,open,open"), board.Options{})
	reach, err := r.Reach(t.Context(), Query{Start: Start{Map: lane}, Likeliest: true})
	if err != nil {
		t.Fatal(err)
	}
	three, _ := reach.At(grid.Cell{X: 3})
	either := reach.Best(grid.Cell{X: 3}, grid.Cell{X: 4}, grid.Cell{X: 5})
	if got := fmt.Sprint(reach.Len(), " ", three.ChanceExact, " ", either.ChanceExact, " ", reach.Route(grid.Cell{X: 3}).Plan); got != "4 1/6 1/3 die=3 gust=0; go @3,0; end" {
		t.Error(got)
	}
}
