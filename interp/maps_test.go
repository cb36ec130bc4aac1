package interp_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

// csv reads a map whose rows are separated by slashes, with figures on it.
func csv(t *testing.T, rows string, figures ...string) *board.Map {
	t.Helper()
	m, err := board.Parse("t.csv", []byte(strings.ReplaceAll(rows, "/", "\n")+"\n"), board.Options{})
	for _, text := range figures {
		figure, _ := board.ParseFigure(text)
		if err == nil {
			m, err = m.With(figure)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// TestRoutesThatSimplerSearchesMiss has a case for each reason why a position is more than its
// cell, or why the cheapest way to a cell is not the one to go on from.
func TestRoutesThatSimplerSearchesMiss(t *testing.T) {
	const ground = "terrain a = 1; terrain b = 2; terrain x = impassable\n"
	for _, c := range []struct {
		name, rules, rows string
		to                board.Cell
		want              string
	}{
		{
			// The cheap diagonal is better kept for the corner, where the only way on is another.
			"state that sets a later price",
			`state odd = false; pool p; move w { cost = if diagonal then (if odd then 9 else 1) else 1; set odd = true when diagonal }`,
			"a,a,x/a,a,x/x,x,a", board.Cell{X: 2, Y: 2}, "1 turns [{p 3}]",
		},
		{
			// The cheap way leaves the mover too tired for the last step.
			"state that forbids a later step",
			`state tired: 0..3 clamped; pool p; move rush { cost = 1; set tired = tired + 1 }; move stroll { cost = 3 }
			rule r when terrain == b { forbid "too tired" when tired > 0 }`,
			"a,a,b", board.Cell{X: 2}, "1 turns [{p 4}]",
		},
		{
			"state that allows a later step",
			`state ready = false; pool p; move rush { cost = 1 }; move stroll { cost = 3; set ready = true }
			rule r when terrain == b { forbid "not ready" when not ready }`,
			"a,a,b", board.Cell{X: 2}, "1 turns [{p 4}]",
		},
		{
			"a price that reads what was spent",
			`pool p = 20; move w { cost = if terrain == b and spent.p < 3 then 15 else 1 }`,
			"a,a,b", board.Cell{X: 2}, "1 turns [{p 4}]",
		},
		{
			// The slow move draws on the first phase's fee while that is still free.
			"a fee that is already paid",
			`state far = false; pool p; pool q; phase only { budget p = 9; fee p = 5 when far }
			move slide { set far = true; forbid "once" when far }; move slow { cost p = 1; set far = true }`,
			"a,a,a", board.Cell{X: 2}, "1 turns [{p 2} {q 0}]",
		},
		{
			// The toll takes the point that the cheap move saved.
			"a rule that takes what is left",
			`pool p = 2; pool q; move dear { cost p = 2 }; move cheap { cost p = 1; cost q = 1 }
			rule toll after turn { cost p = 2 }`,
			"a,a", board.Cell{X: 1}, "1 turns [{p 2} {q 0}]",
		},
		{
			// After a wasted point the bound spills into the second phase, whose fee is then still free.
			"a move that spans phases",
			`state far = false; pool p; phase one { budget = 2 }; phase two { budget = 7 when far; budget = 2 when not far; fee = 5 when far }
			move fidget { range = 0; cost = 1 }
			move bound { spans one, two; cost = 2; set far = true; forbid "once, at first" when far or phase == two }
			move walk { cost = 1; forbid "bound first" when not far }`,
			"a,a,a", board.Cell{X: 2}, "1 turns [{p 4}]",
		},
		{
			"fractions that turn up late",
			`pool p; pool q; move w { cost = if terrain == b then 1/7 else 1/3; cost q = if from == b then 1/11 else 1 }`,
			"a,a,a,b,a", board.Cell{X: 4}, "1 turns [{p 8/7} {q 34/11}]",
		},
		{
			"prices far apart",
			`pool p; move w { cost = if terrain == b then 1000000 else 0.001 }`,
			"a,b,a,b/a,b,b,a", board.Cell{X: 3, Y: 1}, "1 turns [{p 1000000.002}]",
		},
		{
			// One step out and one back wind the spring, which beats six steps towards the goal.
			"a quicker way that goes backwards",
			`pool p = 1; state wound = false; move w { cost = 1; set wound = direction == 270 }
			move spring { range = 6; cost = 1; forbid "wind up first" when not wound }`,
			"a,a,a,a,a,a,a", board.Cell{X: 6}, "3 turns [{p 3}]",
		},
		{
			"an error on ground that no route comes to",
			`pool p = 1; move w { cost = 1 / (2 - terrain.cost) }`,
			"a,a,a,x,a,b", board.Cell{X: 2}, "2 turns [{p 2}]",
		},
		{
			"waiting for a reserve",
			`pool p = 3 { recovers = 1 }; move w { cost = 3 }`,
			"a,a,a", board.Cell{X: 2}, "4 turns [{p 6}]",
		},
	} {
		route, err := compile(t, ground+c.rules).Path(t.Context(), interp.Query{Start: interp.Start{Map: csv(t, c.rows)}, To: c.to})
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := fmt.Sprint(route.Turns, " turns ", route.Cost); got != c.want {
			t.Errorf("%s: got %s by %s, want %s", c.name, got, route.Plan, c.want)
		}
	}
}

func TestTiesPreferSafeThenStraight(t *testing.T) {
	r := compile(t, `terrain a, ice = 1; pool p; move w { cost = 1; check "Slip" when terrain == ice }`)
	for rows, want := range map[string]string{
		"a,a,a,a/a,a,a,a/a,a,a,a":         "w @1,1 @2,1 @3,1; end",
		"a,ice,ice,a/a,ice,a,a/a,a,ice,a": "w @1,2 @2,1 @3,1; end",
	} {
		route, err := r.Path(t.Context(), interp.Query{Start: interp.Start{Map: csv(t, rows), From: board.Cell{Y: 1}}, To: board.Cell{X: 3, Y: 1}})
		if err != nil || route.Plan != want {
			t.Errorf("%s: got %+v, %v; want %s", rows, route, err, want)
		}
	}
}

// A jump of one square costs what a walk does, and leaves the mover in another position.
func TestTiesPreferTheMoveDeclaredFirst(t *testing.T) {
	r, err := interp.Load("fifth")
	if err != nil {
		t.Fatal(err)
	}
	route, err := r.Path(t.Context(), interp.Query{To: board.Cell{X: 4}})
	if want := "walk @1,0 @2,0 @3,0 @4,0; end"; err != nil || route.Plan != want {
		t.Errorf("got %+v, %v; want %s", route, err, want)
	}
}

func TestTheMapGivesTheFacts(t *testing.T) {
	r := compile(t, `input width: 1..2 = 1; footprint = width; terrain a = 1; terrain b = 2 { hot = true }; terrain x = impassable
		feature road; figure foe; move go { range = 1..3; any direction; passes over }`)
	m := csv(t, "a,b:3,a+road:1,a/x,a,a,a/a,a,a+b,a:2/a,a,a,a", "foe@0,3")
	for _, c := range []struct{ from, plan, want string }{
		{"0,0", "go @2,0", "distance=2 rise=1 peak=3 crossed.hot=true terrain.road=true"},
		{"0,0", "go @1,1", "diagonal=true corners=1"},
		{"1,2", "go @2,2", "terrain=b leaving.foe=1"},
		{"1,3", "go @0,3", "occupants.foe=1 near.foe=1"},
		{"0,2", "width=2 go @2,2", "terrain=b distance=2 rise=2 leaving.foe=1"},
	} {
		from, _ := board.ParseCell(c.from)
		a, err := r.CostOn(interp.Start{Map: m, From: from}, c.plan)
		if err != nil || !a.Legal {
			t.Fatalf("%s: %+v, %v", c.plan, a, err)
		}
		want := strings.Fields(c.want)
		for _, fact := range a.Steps[0].Facts {
			if !strings.Contains(" "+c.want+" ", fmt.Sprintf(" %s=%s ", fact.Name, fact.Value)) || len(a.Steps[0].Facts) != len(want) {
				t.Errorf("%s from %s: got %v, want %s", c.plan, c.from, a.Steps[0].Facts, c.want)
			}
		}
	}
}

// crossing plays one step on a sketch of 4 by 3 cells, and gives its facts or its refusal.
func crossing(t *testing.T, rules, edges, from, to string) string {
	t.Helper()
	m, err := board.Parse("t.sketch", []byte("map\n....\n....\n....\nedges\n"+strings.ReplaceAll(edges, "; ", "\n")), board.Options{})
	if err != nil {
		t.Fatal(err)
	}
	start, _ := board.ParseCell(from)
	a, err := compile(t, rules+"; move go { range = 1..3 }").CostOn(interp.Start{Map: m, From: start}, "go @"+to)
	if err != nil {
		t.Fatal(err)
	}
	if !a.Legal {
		return a.Refusal.Message
	}
	var facts []string
	for _, fact := range a.Steps[0].Facts {
		facts = append(facts, fact.Name+"="+fact.Value.String())
	}
	return strings.Join(facts, " ")
}

func TestAStepThroughAJointKeepsToThePassableSide(t *testing.T) {
	const doorway = "wall = 1,0 E 1,2 E; door = 1,1 E"
	for _, c := range []struct{ rules, edges, from, to, want string }{
		{"edge door", doorway, "1,1", "2,1", "edge.door=true"},
		{"edge door", doorway, "1,0", "2,1", "diagonal=true corners=1 edge.door=true"},
		{"edge door", doorway, "2,2", "1,1", "diagonal=true corners=1 edge.door=true"},
		{"edge door", doorway, "1,0", "2,0", "the wall is in the way"},
		{"edge door", "wall = 2,0 to 2,1.5; door = 2,1.5 to 2,3", "1,1", "2,1", "edge.door=true"},
		{"edge door; edge wall = impassable", doorway, "1,0", "2,1", "diagonal=true corners=1 edge.door=true"},
		{"edge door = impassable; edge wall", doorway, "1,0", "2,1", "diagonal=true corners=1 edge.wall=true"},
		{"edge door", "wall = 1,0 E 1,1 E; door = 2,0 S", "1,0", "2,1", "the wall is in the way"},
		{"edge river, ford", "river = 1,0 E; ford = 1,1 E", "1,0", "2,1", "diagonal=true edge.river=true edge.ford=true"},
		{"edge river", "wall = 1,0 E; vines? = 1,1 E", "1,0", "2,1", "diagonal=true corners=1"},
	} {
		if got := crossing(t, c.rules, c.edges, c.from, c.to); got != c.want {
			t.Errorf("%s, with %s, from %s to %s: got %q, want %q", c.rules, c.edges, c.from, c.to, got, c.want)
		}
	}
}

func TestADoorAlongAWallMakesADoorway(t *testing.T) {
	const wall, stopped = "wall = 2,0 to 2,3; ", "the wall is in the way"
	for _, c := range []struct{ rules, edges, from, to, want string }{
		{"edge door", wall + "door = 1,1 E", "1,1", "2,1", "edge.door=true"},
		{"edge door", wall + "door = 1,1 E", "1,0", "2,0", stopped},
		{"edge door", wall + "door = 1,1 E", "1,2", "2,2", stopped},
		{"edge door", wall + "door = 1,1 E", "1,0", "2,1", "diagonal=true corners=1 edge.door=true"},
		{"edge door", wall + "door = 1,1 S", "1,1", "2,1", stopped},
		{"edge door", wall + "wall = 2,2 to 2,1; door = 2,1.8 to 2,1.2", "2,1", "1,1", "edge.door=true"},
		{"edge door", "wall = 0,3 to 4,1; door = 1,2.5 to 2,2", "1,1", "1,2", "edge.door=true"},
		{"edge door", "wall = 0,3 to 4,1; door = 1,2.5 to 2,2", "2,1", "2,2", stopped},
		{"edge river", wall + "open door = 1,1 E", "1,1", "2,1", ""},
		{"edge river", wall + "door = 1,1 E", "1,1", "2,1", "the door is in the way"},
		{"edge river", wall + "river = 1,1 E", "1,1", "2,1", stopped},
	} {
		if got := crossing(t, c.rules, c.edges, c.from, c.to); got != c.want {
			t.Errorf("%s, with %s, from %s to %s: got %q, want %q", c.rules, c.edges, c.from, c.to, got, c.want)
		}
	}
}

func TestWallsStopAShortStepOverSmallCells(t *testing.T) {
	r := compile(t, `grid free { size = 0.5 }; terrain a = 1; terrain x = impassable; move go { range = 0..1; any direction }`)
	for rows, want := range map[string]bool{"a,a,a": true, "a,x,a": false} {
		m := csv(t, rows)
		if a, err := r.CostOn(interp.Start{Map: m}, "go @2,0"); err != nil || a.Legal != want {
			t.Errorf("cost on %s: %+v, %v", rows, a, err)
		}
		reach, err := r.Reach(t.Context(), interp.Query{Start: interp.Start{Map: m}})
		if err != nil {
			t.Fatal(err)
		}
		if _, got := reach.At(board.Cell{X: 2}); got != want {
			t.Errorf("reach on %s: got %v at the far cell", rows, got)
		}
	}
}

func TestSearchStops(t *testing.T) {
	endless := compile(t, `pool p; move w { cost = 1 + spent.p % 2 }`)
	q := interp.Query{Start: interp.Start{Map: csv(t, ",,/,,")}, Limit: 1000}
	_, err := endless.Reach(t.Context(), q)
	if d, ok := errors.AsType[*lang.Diagnostic](err); !ok || d.Code != "limit" {
		t.Errorf("past the limit: got %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	q.Limit, q.Progress = 0, func(int) { cancel() }
	if _, err := endless.Reach(ctx, q); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}

	_, err = compile(t, `pool p; move w { cost = 1 / (2 - rise) }`).Reach(t.Context(), interp.Query{Start: interp.Start{Map: csv(t, "open,open:2")}})
	if err == nil || !strings.Contains(err.Error(), `divides by zero (on the step "w @1,0" from 0,0`) {
		t.Errorf("an error of evaluation: got %v", err)
	}

	// A step is priced before it is found too dear.
	for _, price := range []string{"1 / rise", "rise - 1"} {
		rules := compile(t, `pool p = 2; pool q; move blink { range = 1..2; any direction; cost p = 5; cost q = `+price+` }`)
		if _, err = rules.Reach(t.Context(), interp.Query{Start: interp.Start{Map: csv(t, ",,")}}); err == nil {
			t.Errorf("cost q = %s, in a step that cannot be paid for: no error", price)
		}
	}
}

// grown makes the rows of a map from the text of each cell.
func grown(width, height int, cell func(x, y int) string) string {
	rows := make([]string, height)
	for y := range rows {
		cells := make([]string, width)
		for x := range cells {
			cells[x] = cell(x, y)
		}
		rows[y] = strings.Join(cells, ",")
	}
	return strings.Join(rows, "/")
}

// A hundred heights are few enough for a table of steps by their two ends, but not by three cells.
func TestLongStepsOverManyHeights(t *testing.T) {
	r := compile(t, `terrain a = 1; pool p; move w { range = 1..2; cost = 1 + peak }`)
	m := csv(t, grown(10, 10, func(x, y int) string { return fmt.Sprint("a:", 10*y+x) }))
	reach, err := r.Reach(t.Context(), interp.Query{Start: interp.Start{Map: m}})
	if err != nil {
		t.Fatal(err)
	}
	// Five steps cover the nine cells, and climb 99.
	if got := reach.Route(board.Cell{X: 9, Y: 9}); fmt.Sprint(got.Cost) != "[{p 104}]" {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyARouteThatOverflowsIsAnError(t *testing.T) {
	r := compile(t, `terrain a = 1; terrain b = 5 * 10^18; pool p; move w { cost = terrain.cost }`)
	reach, err := r.Reach(t.Context(), interp.Query{Start: interp.Start{Map: csv(t, "a,b,a")}})
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := reach.Cost(board.Cell{X: 2}, "p"); got.String() != "5000000000000000001" {
		t.Errorf("one dear step: got %v", got)
	}
	_, err = r.Reach(t.Context(), interp.Query{Start: interp.Start{Map: csv(t, "a,b,b")}})
	if d, ok := errors.AsType[*lang.Diagnostic](err); !ok || d.Code != "overflow" {
		t.Errorf("two dear steps: got %v", err)
	}
}

// A path looks over the whole map for a bound on the turns left. What it meets there must not cost the answer.
func TestGroundOffTheRouteDoesNotStopAPath(t *testing.T) {
	const ground = "terrain a = 1; terrain x = impassable\n"
	hills := grown(128, 60, func(x, y int) string {
		if y < 20 {
			return "a"
		}
		return fmt.Sprint("a:", (x*x*31+y*y*x*17)%3001)
	})
	for _, c := range []struct {
		name, rules, rows string
		limit             int
		want              string
	}{
		{
			"fractions with no common unit",
			`terrain b = 1/1000000007; terrain c = 1/999999937; terrain d = 1/998244353
			pool p; pool q = 3; move w { cost p = terrain.cost; cost q = 1 }`,
			"a,a,a,a,a,a,a,x,b,c,d", 0, "2 turns [{p 6} {q 6}]",
		},
		{
			"a unit too fine for the route",
			`terrain b = 1/1000000007; terrain c = 1/999999937; pool p; pool q = 3; move w { cost p = 2 * terrain.cost; cost q = 1 }`,
			"a,a,a,a,a,a,a,x,b,c", 0, "2 turns [{p 12} {q 6}]",
		},
		{
			"thousands of slopes, for each of many modes",
			`state n: 0..999; pool p = 8
			move w { cost = 1 + max(rise, 0); set n = (7 * n + direction / 45) % 1000; forbid "no" when n == 500 }`,
			hills, 500_000, "1 turns [{p 6}]",
		},
	} {
		q := interp.Query{Start: interp.Start{Map: csv(t, c.rows)}, To: board.Cell{X: 6}, Limit: c.limit}
		route, err := compile(t, ground+c.rules).Path(t.Context(), q)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := fmt.Sprint(route.Turns, " turns ", route.Cost); got != c.want {
			t.Errorf("%s: got %s by %s, want %s", c.name, got, route.Plan, c.want)
		}
	}
}

// Progress is reported by the work done, so it counts that without a clock.
func TestAMoveOutOfReachDoesNotSlowAPath(t *testing.T) {
	r := compile(t, `terrain a, b = 1; terrain x = impassable; state winged = false; pool p = 1
		move w { cost = 1; set winged = true when terrain == b }
		move fly { range = 1..1000; any direction; cost = 1; forbid "no wings" when not winged }`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reports := 0
	q := interp.Query{Start: interp.Start{Map: csv(t, "a,a,a,x,b"+strings.Repeat(",a", 1000))}, To: board.Cell{X: 2}}
	q.Progress = func(int) {
		if reports++; reports > 20 {
			cancel()
		}
	}
	if route, err := r.Path(ctx, q); err != nil || route.Turns != 2 || ctx.Err() != nil {
		t.Errorf("got %+v, %v, after %d reports of progress", route, err, reports)
	}
}

// The outcomes of one step are compared in pairs. That is past the limit long before the last choice, which would fail.
func TestTheLimitHoldsWithinOneStep(t *testing.T) {
	r := compile(t, `state n: 0..10000; pool p = 1
		move w { range = 0; choose k: 0..10000; set n = k; cost = 1 + 0 / (10000 - k); forbid "no" when n == 7 }`)
	_, err := r.Reach(t.Context(), interp.Query{Start: interp.Start{Map: csv(t, "open")}, Limit: 200_000})
	if d, ok := errors.AsType[*lang.Diagnostic](err); !ok || d.Code != "limit" {
		t.Errorf("got %v", err)
	}
}

func TestOpenGroundIsLargeEnough(t *testing.T) {
	for rules, want := range map[string]int{
		"grid hex; pool p = 70; move w { cost = 1 }":     1 + 3*70*71,
		"pool p = 1; move w { range = 200; cost = 1 }":   9,
		"footprint = 3; pool p = 2; move w { cost = 1 }": 25,
	} {
		reach, err := compile(t, rules).Reach(t.Context(), interp.Query{})
		if err != nil || reach.Len() != want {
			t.Fatalf("%s: got %v, want %d cells", rules, err, want)
		}
		for a := range reach.All() {
			if a.X < 0 || a.Y < 0 {
				t.Fatalf("%s: %v is not counted from 0", rules, a.Cell)
			}
		}
	}
}

func TestTheZeroMapIsOpenGround(t *testing.T) {
	r := compile(t, `pool p = 2; move w { cost = 1 }`)
	for _, m := range []*board.Map{nil, {}} {
		start := interp.Start{Map: m, From: board.Cell{X: -1}}
		if a, err := r.CostOn(start, "w @0,0 @1,0"); err != nil || !a.Legal {
			t.Errorf("cost: %+v, %v", a, err)
		}
		if reach, err := r.Reach(t.Context(), interp.Query{Start: start}); err != nil || reach.Len() != 25 {
			t.Errorf("reach: %v", err)
		}
		if route, err := r.Path(t.Context(), interp.Query{Start: start, To: board.Cell{X: 3}}); err != nil || route.Turns != 2 {
			t.Errorf("path: %+v, %v", route, err)
		}
		if width, height := m.Size(); width < 1000 || height < 1000 {
			t.Errorf("size: %d by %d", width, height)
		}
		if c, err := m.Find("-3,4"); err != nil || c != (board.Cell{X: -3, Y: 4}) {
			t.Errorf("find: %v, %v", c, err)
		}
		if _, err := m.With(board.Figure{}); err == nil {
			t.Error("a figure of no kind was taken")
		}
		if _, err := m.With(board.Figure{Kind: "foe"}); err != nil {
			t.Error(err)
		}
	}
}
