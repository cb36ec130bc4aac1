package interp

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/lang"
)

// drawLinks gives a map some links of each kind and, if it is made of areas, names and neighbours.
func drawLinks(t *rapid.T, r *ir.Ruleset, m *grid.Map, cell func() grid.Cell) {
	names := slices.Repeat(ir.Names(r.Links), 3)
	if m.Geometry == grid.Areas {
		m.Places, m.Links = map[string][]grid.Cell{}, []grid.Link{{Label: grid.Label{Level: 1}, To: grid.Cell{X: 1}}}
		for x := range m.Width {
			m.Areas, names = append(m.Areas, grid.Area{Name: fmt.Sprint("Area ", x)}), append(names, "")
			m.Places[m.Areas[x].Name] = []grid.Cell{{X: x}}
		}
	}
	for _, name := range names {
		l := grid.Link{Label: grid.Label{Name: name, Level: 1}, From: cell(), To: cell(), OneWay: rapid.IntRange(0, 2).Draw(t, "one way") > 0}
		if name != "" {
			l.Level = rapid.IntRange(1, 3).Draw(t, "length")
		}
		if l.From != l.To && !slices.ContainsFunc(m.Links, func(o grid.Link) bool {
			return o.Name == name && (o.From == l.From && o.To == l.To || o.From == l.To && o.To == l.From)
		}) {
			m.Links = append(m.Links, l)
		}
	}
}

// drawBoardRules writes a ruleset with links and forced steps, on any kind of board.
func drawBoardRules(t *rapid.T) string {
	w := &writer{T: t}
	kind := w.pick("square", "square { diagonals = false }", "hex", "areas", "areas")
	w.one("grid " + kind + "\nterrain plain, ice = 1\nterrain mire = 2\nterrain rock = impassable\nlink stairs, chute\nedge river")
	w.one("figure foe", "figure foe { reach = 2; through_walls = false }", "figure foe { reach = 2 }")
	w.one("input slowed = false", "input slowed = true")
	w.one("state heat: 0..2 clamped", "state heat: 0..2 clamped resets each turn", "state heat: 0..2 clamped resets each phase")
	w.one("pool moves = 2", "pool moves = 3", "pool moves = 3 { recovers = 2 }")
	w.one("pool grit", "pool grit = 1", "pool grit = 2")
	w.one("", "phase first times if slowed then 0 else 1 { budget = 1 }\nphase last { budget = 2 }", "phase first { budget = 1; fee grit = 1 }\nphase last times if slowed then 0 else 2 { budget = 1 }",
		"phase first times if slowed then 0 else 2 { budget = 2 }")
	w.one("move walk { cost = terrain.cost }", "move walk { range = 1..2; cost = distance }", "move walk { range = 1..2; any direction; passes over; cost = 1 + near.foe }")
	w.one("move climb { along stairs; cost = distance }", "move climb { along stairs, chute; cost = if link.chute then 1 else 2; cost grit = 1 when distance > 1 }",
		"move climb { along chute, stairs; range = 2..3; cost = 1 / 2 + abs(rise) }", "move climb { along stairs }")
	extra := func() string {
		return w.pick("", "", "cost = 1", "cost grit = 1", "add heat = 1", `forbid "hot" when heat > 0`, `forbid "cold" when heat < 1`, "effect bruise",
			`forbid "taken" when occupants.foe > 0`, `check "Grip"`, `forbid "wet" when edge.river`)
	}
	w.one("move fall { forced; along chute; " + extra() + " }\nmove reel { forced; range = 0; " + extra() + " }")
	restful := []string{"terrain == ice", "terrain == mire", "terrain != plain", "near.foe > 0", "heat == 1", "distance_to.foe == 2", "spent.moves == 1", "elevation == 2"}
	stepping := append(slices.Clone(restful), "link.stairs", "distance_to.foe < was_distance_to.foe", "leaving.foe > 0", "rise < 0", "edge.river")
	forces := []string{"fall", "fall times 2", "reel"}
	if kind != "areas" {
		w.one("", "", "", "footprint = 2")
		w.one("move slide { forced; "+extra()+" }", "move slide { forced; range = 2; "+extra()+" }", "move slide { cost = 1 }")
		stepping = append(stepping, "dx > 0", "dx * dy != 0", "dy == -1")
		forces = append(forces, "slide", "slide", "slide times 2", "slide toward 90", "slide toward 180 + 45 * heat times 1 + heat")
	}
	// No two rules are on one move, since they might force different steps at once.
	for _, on := range []string{"on walk", "on climb", "on fall", "on slide", "after phase", "after turn"} {
		conditions := map[bool][]string{false: restful, true: stepping}[strings.HasPrefix(on, "on")]
		if on != "on slide" || kind != "areas" {
			w.maybe(fmt.Sprintf("rule r%d %s when %s { then %s }", w.text.Len(), on, w.pick(conditions...), w.pick(forces...)))
		}
	}
	w.maybe("rule hot on walk when " + w.pick(stepping...) + " { " + w.pick("add heat = 1", "fee = 1", `forbid "no"`, `check "Grip"`) + " }")
	w.maybe("rule stay after turn when " + w.pick(restful...) + " { " + w.pick(`forbid "not here"`, "add heat = -1", `check "Grip"`) + " }")
	w.one(`roll "Grip" = 1 / (2 + heat)` + "\nreroll luck = 1")
	return w.text.String()
}

func isEndless(err error) bool {
	d, ok := errors.AsType[*lang.Diagnostic](err)
	return ok && d.Code == "endless-chain"
}

func TestSearchOnDrawnBoards(t *testing.T) {
	t.Parallel()
	t.Run("reach", rapid.MakeCheck(func(t *rapid.T) {
		r := compileDrawn(t, drawBoardRules(t))
		q := drawQuery(t, r)
		q.Turns = rapid.IntRange(1, 2).Draw(t, "turns")
		compareReach(t, r, q, 0)
	}))
	t.Run("path", rapid.MakeCheck(func(t *rapid.T) {
		r := compileDrawn(t, drawBoardRules(t))
		comparePath(t, r, drawQuery(t, r))
	}))
	t.Run("odds", rapid.MakeCheck(func(t *rapid.T) {
		where := rapid.SampledFrom([]string{"true", "heat == 0", "left.moves > 0 and terrain != mire"}).Draw(t, "where")
		r := compileDrawn(t, drawBoardRules(t)+"report wanted = "+where)
		q := drawQueryOn(t, r, 3)
		q.Safe, q.Likeliest, q.Where, q.Turns = false, true, where, rapid.IntRange(1, 2).Draw(t, "turns")
		b := runBrute(t, r, q, q.Turns, 0)
		reach, err := r.Reach(t.Context(), q)
		if isEndless(err) && b.endless {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, c := range everyCell(b) {
			agree(t, r, q, b, []grid.Cell{c}, reach.Route(c))
		}
	}))
	// The bound on the turns left must allow for links and slides, so path is held to reach, which has none.
	t.Run("far path", rapid.MakeCheck(func(t *rapid.T) {
		r := compileDrawn(t, drawBoardRules(t))
		compareFarPath(t, r, drawQueryOn(t, r, 24))
	}))
	t.Run("only a cell", rapid.MakeCheck(func(t *rapid.T) {
		w := &writer{T: t}
		w.one("grid square", "grid hex", "grid areas", "grid square { diagonals = false }")
		w.one("terrain plain = 1\nterrain mire = 7/3\nterrain rock = impassable\nlink stairs, chute\npool moves\nmove walk { cost = terrain.cost }")
		w.one("move climb { along stairs, chute; cost = distance / 2 }", "move climb { along chute; effect bruise }", "move climb { along chute, stairs; cost = if link.stairs then 1/7 else 1 }")
		r := compileDrawn(t, w.text.String())
		q := drawQuery(t, r)
		q.Turns = 1
		compareReach(t, r, q, 3)
	}))
}
