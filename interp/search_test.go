package interp

import (
	"cmp"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang"
)

// TestMain draws the same cases in every run, unless RAPID_SEED or -rapid.seed gives a seed. A seed
// of 0 draws fresh ones, and a failure prints the seed that repeats it:
//
//	RAPID_SEED=0 RAPID_CHECKS=5000 go test ./interp -run Search
func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", cmp.Or(os.Getenv("RAPID_SEED"), "1")) != nil || flag.Set("rapid.nofailfile", "true") != nil {
		os.Exit(2)
	}
	os.Exit(m.Run())
}

func drawQuery(t *rapid.T, r *Ruleset) Query {
	return drawQueryOn(t, r, rapid.IntRange(3, 4).Draw(t, "width"))
}

func drawQueryOn(t *rapid.T, r *Ruleset, width int) Query {
	m := drawMap(t, r.machine.Ruleset, width)
	q := Query{Start: Start{Map: m, From: startCell(grid.Open((*grid.Sealed)(m)))}, Safe: rapid.IntRange(0, 3).Draw(t, "safe") == 2}
	if _, err := r.CostOn(q.Start, "next"); err != nil && strings.Contains(err.Error(), "does not fit") {
		t.Skip("the mover does not fit")
	}
	return q
}

func compileDrawn(t *rapid.T, text string) *Ruleset {
	t.Log(text)
	r, err := Compile(lang.Source{Name: "drawn.rule", Data: []byte(text)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	r.eager = rapid.Bool().Draw(t, "every shortcut")
	return r
}

func amounts(vs Values) []Value {
	list := make([]Value, len(vs))
	for i, v := range vs {
		list[i] = v.Value
	}
	return list
}

// replay checks that a route's plan is legal, ends where it should, and costs what the route says.
func replay(t *rapid.T, r *Ruleset, q Query, to grid.Cell, route *Route) {
	a, err := r.CostOn(q.Start, strings.Join(q.Settings, " ")+" "+route.Plan)
	if err != nil {
		t.Fatalf("%s: %v", route.Plan, err)
	}
	at := q.From
	for _, c := range a.steps(q.From, grid.Squares) {
		at = c
	}
	risky := len(a.Checks)+len(a.Effects) > 0
	if !a.Legal || at != to || a.Turns != route.Turns || !slices.Equal(a.Cost, route.Cost) || risky != route.Risky || risky && q.Safe {
		t.Fatalf("%+v replays as %+v, ending at %v", route, a, at)
	}
}

// compareReach checks every cell against brute force. With a ceiling, only routes below it compare.
func compareReach(t *rapid.T, r *Ruleset, q Query, ceiling int64) {
	b := runBrute(t, r, q, q.Turns, ceiling)
	reach, err := r.Reach(t.Context(), q)
	if isEndless(err) && b.endless {
		return
	} else if err != nil {
		t.Fatal(err)
	}
	listed := 0
	for a := range reach.All() {
		listed++
		replay(t, r, q, a.Cell, reach.Route(a.Cell))
	}
	if listed != reach.Len() {
		t.Fatalf("All gave %d cells, and Len says %d", listed, reach.Len())
	}
	for i := range b.field.Width * b.field.Height {
		c := grid.Cell{X: i % b.field.Width, Y: i / b.field.Width}
		got, _ := reach.At(c)
		turns, cost := b.best(c, false)
		// Brute force can pass its ceiling in ending a turn, and so come to a cell without seeing its best route.
		unseen := ceiling > 0 && got.Turns > 0 && value.Compare(got.Cost[0].Value, value.Int(ceiling)) > 0
		if unseen && (turns == 0 || slices.CompareFunc(cost, amounts(got.Cost), value.Compare) > 0) {
			continue
		}
		if got.Turns != turns || !slices.Equal(amounts(got.Cost), cost) {
			t.Fatalf("at %v reach gives %d turns for %v (%s), and brute force %d for %v", c, got.Turns, got.Cost, reach.Route(c).Plan, turns, cost)
		}
	}
}

// comparePath checks one goal against brute force, which sees only routes of up to three turns.
func comparePath(t *rapid.T, r *Ruleset, q Query) {
	const horizon = 3
	width, height := q.Map.Size()
	q.To = grid.Cell{X: rapid.IntRange(0, width-1).Draw(t, "to x"), Y: rapid.IntRange(0, height-1).Draw(t, "to y")}
	if rapid.Bool().Draw(t, "minimize") {
		q.Minimize = rapid.SampledFrom(r.machine.Pools).Draw(t, "pool").Name
	}
	b := runBrute(t, r, q, horizon, 0)
	if b.field.Fits(q.To) != nil {
		t.Skip("the mover does not fit at the goal")
	}
	route, err := r.Path(t.Context(), q)
	if isEndless(err) {
		t.Skip("forced steps never end, perhaps beyond the horizon")
	} else if err != nil {
		t.Fatal(err)
	}
	if route.Found {
		replay(t, r, q, q.To, route)
	}
	turns, cost := b.best(q.To, q.Minimize != "")
	if route.Turns > horizon {
		if turns > 0 && (q.Minimize == "" || value.Compare(route.Cost.Get(q.Minimize), cost[b.order[0]]) >= 0) {
			t.Fatalf("path gives %+v, and brute force does as well in %d turns, for %v", route, turns, cost)
		}
	} else if route.Turns != turns || !slices.Equal(amounts(route.Cost), cost) {
		t.Fatalf("path gives %+v, and brute force %d turns for %v", route, turns, cost)
	}
}

func compareFarPath(t *rapid.T, r *Ruleset, q Query) {
	q.Turns, r.eager = 12, false
	reach, err := r.Reach(t.Context(), q)
	if isEndless(err) {
		t.Skip("forced steps never end")
	} else if err != nil {
		t.Fatal(err)
	}
	var farthest Arrival
	for a := range reach.All() {
		if a.Turns > farthest.Turns {
			farthest = a
		}
	}
	if q.To = farthest.Cell; farthest.Turns == 0 {
		t.Skip("no turn can end")
	}
	if r.eager = rapid.Bool().Draw(t, "every shortcut"); r.eager {
		sifted, err := r.Reach(t.Context(), q)
		if err != nil || sifted.Len() != reach.Len() {
			t.Fatalf("with every shortcut there are %d cells (%v), and without %d", sifted.Len(), err, reach.Len())
		}
		for want := range reach.All() {
			if got, _ := sifted.At(want.Cell); got.Turns != want.Turns || !slices.Equal(got.Cost, want.Cost) {
				t.Fatalf("with every shortcut %+v, and without %+v", got, want)
			}
		}
	}
	route, err := r.Path(t.Context(), q)
	if err != nil || route.Turns != farthest.Turns || !slices.Equal(route.Cost, farthest.Cost) {
		t.Fatalf("path gives %+v, %v, and reach %+v", route, err, farthest)
	}
	replay(t, r, q, q.To, route)
}

func TestSearchOnDrawnRules(t *testing.T) {
	t.Parallel()
	t.Run("reach", rapid.MakeCheck(func(t *rapid.T) {
		r := compileDrawn(t, drawRules(t, true))
		q := drawQuery(t, r)
		q.Turns = rapid.IntRange(1, 2).Draw(t, "turns")
		q.Settings = rapid.SampledFrom([][]string{nil, {"pace=quick"}, {"stance=low", "heat=2"}, {"odd=true", "facing=90"}}).Draw(t, "settings")
		compareReach(t, r, q, 0)
	}))
	t.Run("path", rapid.MakeCheck(func(t *rapid.T) {
		r := compileDrawn(t, drawRules(t, true))
		comparePath(t, r, drawQuery(t, r))
	}))
	// Brute force cannot go this far, so path, with its bound on the turns left, is held to reach, which has none.
	t.Run("far path", rapid.MakeCheck(func(t *rapid.T) {
		r := compileDrawn(t, drawRules(t, true))
		compareFarPath(t, r, drawQueryOn(t, r, 16))
	}))
	t.Run("no budget", rapid.MakeCheck(func(t *rapid.T) {
		r := compileDrawn(t, drawRules(t, false))
		q := drawQuery(t, r)
		q.Turns = 1
		compareReach(t, r, q, 4)
	}))
	t.Run("only a cell", rapid.MakeCheck(func(t *rapid.T) {
		r := compileDrawn(t, drawPlainRules(t))
		q := drawQuery(t, r)
		q.Turns = 1
		compareReach(t, r, q, 4)
		reach, _ := r.Reach(t.Context(), q)
		q.To = grid.Cell{X: 2, Y: 1}
		if route, err := r.Path(t.Context(), q); err != nil || !slices.Equal(route.Cost, reach.Route(q.To).Cost) {
			t.Fatalf("path gives %+v, %v, and reach %+v", route, err, reach.Route(q.To))
		}
	}))
}

func TestSearchOnBundledGames(t *testing.T) {
	t.Parallel()
	// Small allowances keep brute force within reach, and switch on the moves that are off by default.
	settings := map[string][][]string{
		"powersuit":    {{"MA=4", "jets=1"}, {"MA=2", "gravitics=true", "kind=mecha"}, {"MA=4", "stance=down"}},
		"category":     {{"phases=2", "BMA=1"}, {"phases=3", "BMA=1", "SPD_GRP=9"}, {"phases=2", "BMA=1", "category=2"}},
		"sweat":        {nil, {"current=1", "current_direction=90"}, {"other_action=true"}},
		"maso":         {{"overloaded=true"}},
		"action":       {{"Move=1"}},
		"fifth":        {{"speed=10"}},
		"three_action": {{"speed=5"}},
		"gridiron":     {{"speed=2"}},
	}
	games := map[string]*Ruleset{}
	for _, game := range rulefile.Games() {
		r, err := Load(game.Name)
		if err != nil {
			t.Fatal(err)
		}
		games[game.Name] = r
	}
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.Permutation(slices.Sorted(maps.Keys(games))).Draw(t, "games")[rapid.IntRange(0, len(games)-1).Draw(t, "game")]
		t.Log(name)
		q := drawQuery(t, games[name])
		for base, options := range settings {
			if strings.HasPrefix(name, base) {
				q.Settings = rapid.SampledFrom(options).Draw(t, "settings")
			}
		}
		q.Turns, games[name].eager = 1, rapid.Bool().Draw(t, "every shortcut")
		compareReach(t, games[name], q, 0)
	})
	t.Run("with momentum, far", rapid.MakeCheck(func(t *rapid.T) {
		q := drawQueryOn(t, games["category"], 9)
		q.Settings = rapid.SampledFrom(settings["category"]).Draw(t, "settings")
		compareFarPath(t, games["category"], q)
	}))
}

func TestOfEqualRoutesTheEarliestWins(t *testing.T) {
	const base = "grid square\nterrain open = 1\npool movement\nphase action times 4 { budget movement = 2 }\nmove walk { cost = 1 }\n"
	// Moving in any phase but the last calls for a check as the next one ends.
	const hasty = "state hurry: 0..2\nrule start on walk { set hurry = 2 }\nrule slow after phase when hurry > 0 { check \"Stop\" when hurry == 1; add hurry = -1 }\n"
	for _, c := range []struct {
		rules     string
		safe      bool
		to, phase int
		risky     bool
	}{
		{base, false, 3, 2, false},
		{base + hasty, false, 1, 1, true},
		{base + hasty, false, 3, 2, true},
		{base + hasty, true, 1, 4, false},
		// A check that no standing about would spare is still avoided, though that takes a phase longer.
		{base + "move leap { range = 3; cost = 2; check \"Fall\" }\nmove creep { cost = 2/3; forbid \"tired\" when spent_in_phase.movement > 1 }\n", false, 3, 2, false},
	} {
		r, err := Compile(lang.Source{Name: "a.rule", Data: []byte(c.rules)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, r.eager = range []bool{false, true} {
			reach, err := r.Reach(t.Context(), Query{Start: Start{From: grid.Cell{X: 20, Y: 20}}, Safe: c.safe})
			if err != nil {
				t.Fatal(err)
			}
			if got, _ := reach.At(grid.Cell{X: 20 + c.to, Y: 20}); got.PhaseNumber != c.phase || got.Risky != c.risky {
				t.Errorf("%+v, eager %v: got %+v", c, r.eager, got)
			}
		}
	}
}
