package interp

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/board"
)

// A writer draws the text of a ruleset.
type writer struct {
	*rapid.T
	text strings.Builder
}

func (w *writer) pick(options ...string) string {
	// Shuffling first evens out rapid's liking for the first options.
	return rapid.Permutation(options).Draw(w.T, "options")[rapid.IntRange(0, len(options)-1).Draw(w.T, "option")]
}

func (w *writer) one(options ...string) { w.text.WriteString(w.pick(options...) + "\n") }

func (w *writer) maybe(options ...string) {
	if rapid.Bool().Draw(w.T, "wanted") {
		w.one(options...)
	}
}

// restful draws a condition that needs no step, and condition one that may.
func (w *writer) restful(limited bool) string {
	options := []string{
		"odd", "not odd", "heat > 0", "heat == 2", "stance == low", "terrain == mire", "terrain.road", "terrain.depth > 1",
		"occupants.ally > 0", "near.foe > 0", "pace == quick", "facing == 0", "lucky", "phase == first",
		"going[terrain].slick", "going[terrain][pace] > 1", "toll[heat].extra > 0", `chance("2d6", 7 + heat) < 1/2`,
	}
	if limited {
		options = append(options, "spent.moves >= 2", "spent.moves == 1", "spent_in_phase.moves > 0", "spent.grit > 0")
	}
	return w.pick(options...)
}

func (w *writer) condition(limited bool) string {
	if rapid.Bool().Draw(w.T, "restful") {
		return w.restful(limited)
	}
	return w.pick("diagonal", "rise > 0", "abs(rise) > 1", "peak > 0", "elevation > 0", "corners > 0", "from == mire", "from.road and terrain.road",
		"bearing > 60", "direction < 180", "crossed.hot", "crossed.road", "crossed.foe > 0", "edge.river", "leaving.foe > 0",
		"was_near.foe > 0 and near.foe > 0", "occupants.foe > 0", "distance > 1", "lucky and diagonal", "lucky or rise < 0",
		"going[from].slick and not going[terrain].slick", `chance("d6", 3 + rise) <= 1/2`)
}

// goingTable has a row for each drawn terrain, and a column for each pace.
const goingTable = `table going {
	| terrain | steady | quick      | slick |
	| plain   | 1      | 1          | false |
	| rock    | 1      | impassable | false |
	| mire    | 2      | 3          | true  |
	| ash     | 3/2    | 1/2        | true  |
}`

// drawRules writes a ruleset in which any construct that bears on a search may occur. If limited,
// a turn's moves are finite; if not, the first pool is only counted.
func drawRules(t *rapid.T, limited bool) string {
	w := &writer{T: t}
	w.one("grid square", "grid hex", "grid square", "grid hex", "grid free { size = 1 }")
	w.one("", "", "", "", "footprint = 2")
	w.one("input lucky = false", "input lucky = true")
	w.one("state odd = false", "state odd = false resets each turn", "state odd = false resets each phase")
	w.one("state heat: 0..2 clamped", "state heat: 0..2 = 1 clamped resets each turn")
	w.one("choose pace: steady | quick each turn")
	w.one("stance tall = 1\nstance low = 0\nterrain plain = 1\nterrain rock = impassable")
	w.one("terrain mire = 2 { hot = true }", "terrain mire = 3/2", "terrain mire = if odd then impassable else 1",
		"terrain mire = 1 + heat { hot = heat > 0 }")
	w.one("terrain ash = 1 { hot = true }\nfeature road\nfeature depth: 0..2\nfigure ally")
	w.one("figure foe", "figure foe { reach = 2 }", "figure foe { size = 2 }")
	w.one("edge river", "edge river = impassable")
	w.one(goingTable)
	// More heat is not always dearer, so a search must not take less of it to be better.
	w.one(fmt.Sprintf("table toll {\n| heat | extra |\n| 0 | %s |\n| 1 | %s |\n| 2 | %s |\n}", w.pick("0", "1"), w.pick("0", "1/2", "1"), w.pick("0", "2")))
	if limited {
		drawBudgets(w)
	} else {
		w.one("pool moves\npool grit = 2\nphase first { }")
	}
	w.one("move walk { cost = terrain.cost }", "move walk { cost = terrain.cost + max(rise, 0) }",
		"move walk { cost = if diagonal then 7/5 else from.cost }", "move walk { cost = terrain.cost + terrain.depth / 3 }",
		"move walk { cost = going[terrain][pace] }", "move walk { cost = terrain.cost + toll[heat].extra }", `move walk { cost = 1/2 + chance("d4", 2 + rise) }`)
	w.maybe("move leap { range = 1..2; cost = distance + 1/2 }", "move leap { range = 2; passes over; cost = 1; cost grit = 1 }",
		"move leap { range = 0..2 - heat; any direction; cost grit = 1; cost = 1/2 }", "move leap { range = 2..3; any direction; passes over; cost = 2 }",
		"move leap { range = 1..3; cost = distance; spans first, last }", "move leap { range = 1..2; any direction; cost = distance + toll[heat].extra }")
	w.maybe("move turn_about { range = 0; choose by: -90..90 step 180; add facing = 2 * by; cost = 1/2 }",
		"move shift { range = 0; choose to: stance; set stance = to; cost = abs(to.level - stance.level) }",
		"move rest { range = 0; add heat = -1 }", "move slide { cost grit = 1; cost = 0; minimum = 1/3 }")
	// Such fine prices leave no room to pack a route's amounts into one word. A reserve would carry
	// them from turn to turn, into more positions than any search may hold.
	if limited && !strings.Contains(w.text.String(), "recovers") {
		w.one("", "", "", "move hop { cost = 1 + 1/1000000007; cost grit = 1 + 1/999999937 }")
	}
	w.maybe(`state strain: 0..3 clamped
		rule straining on walk { set strain = min(strain + 1, 3) when terrain != plain; set strain = max(strain - 1, 0) when terrain == plain and rise <= 0 }
		rule spent_out on walk { forbid "worn out" when ` + w.pick("strain > 1", "strain + rise >= 2", "strain < 1 and rise > 0", "strain == 1", "not (2 - strain > 0)",
		`chance("d4", 1 + strain) < 3/4`, "toll[min(strain, 2)].extra > 0") + ` }`)
	for i := range rapid.IntRange(0, 5).Draw(t, "rules") {
		drawRule(w, i, limited)
	}
	text := w.text.String()
	if !strings.Contains(text, "phase last") {
		text = strings.ReplaceAll(text, "spans first, last", "spans first")
	}
	return text
}

// drawPlainRules writes a ruleset under which a position is only its cell.
func drawPlainRules(t *rapid.T) string {
	w := &writer{T: t}
	w.one("grid square", "grid hex", "grid free { size = 1/2 }")
	w.one("terrain plain = 1\nterrain rock = impassable\nterrain mire = 7/3 { hot = true }\nterrain ash = 1/2\nfeature road\npool moves")
	w.one(goingTable)
	w.one("move walk { cost = terrain.cost + abs(rise) }", "move walk { cost = terrain.cost + abs(elevation) }",
		"move walk { cost = if terrain.road then 0 else from.cost }",
		"move walk { cost = if diagonal then 1.41421356 else 1; forbid \"corner\" when corners > 0 }", "move walk { cost = 1 + direction / 360 }",
		"move walk { cost = going[terrain].quick }", `move walk { cost = 1 / chance("d6", 2 + abs(rise)) }`)
	w.maybe("move leap { range = 0..3; cost = 1 + peak; effect burn when crossed.hot }", "move leap { range = 2; any direction; passes over; cost = 3/2 }",
		"move leap { range = 1..6; any direction; passes over; cost = 1 + distance / 2 }",
		"move leap { range = 1..3; any direction; cost = 1 + crossed.cost / 2; forbid \"road\" when crossed.road }")
	w.maybe(`rule r on walk when rise > 0 { check "Climb" }`, `rule r when terrain == mire { forbid "no" }`)
	return w.text.String()
}

func drawBudgets(w *writer) {
	w.one("pool moves = 3", "pool moves = 4", "pool moves = 4 - heat", "pool moves = 3 { recovers = 3/2 }", "pool moves = if pace == quick then 4 else 2")
	w.one("pool grit", "pool grit = 2", "pool grit = 2 { recovers = 1 }")
	w.one("phase first { }", "phase first { budget = 2 }", "phase first times 2 { budget = 2 }",
		"phase first { budget = 2 }\nphase last { budget = 1; fee grit = 1 }", "phase first { budget = 3/2; fee = 1/2 }\nphase last { budget = 2 when not odd }",
		"phase first { budget = 1; fee grit = 1 when odd }\nphase last times 2 { budget = 1; budget grit = 1; fee grit = 1 }")
}

func drawRule(w *writer, n int, limited bool) {
	if rapid.IntRange(0, 3).Draw(w.T, "kind") == 3 {
		clause := w.pick(`forbid "not here"`, "cost grit = 1", "cost = 2", "add heat = -1", "add heat = 1", `check "Rest"`, "effect tired")
		w.one(fmt.Sprintf("rule r%d after %s when %s { %s }", n, w.pick("phase", "turn"), w.restful(limited), clause))
		return
	}
	on, when := w.pick("on walk", "on walk", ""), w.condition(limited)
	clauses := []string{
		`forbid "no"`, "cost = 1", "fee = 1/2", "fee grit = 1; minimum = 1/2", "add heat = 1", "set odd = not odd", "set odd = not odd; fee = 1 when odd",
		`check "Balance"`, "effect fall", "minimum = 2", "maximum = 1", "round up", "multiplier",
		"fee = toll[heat].extra", `cost = chance("d4", 3 + heat)`, `check "Nerve" when chance("2d6", 6 + heat) < 2/3`,
	}
	if on != "" {
		clauses = append(clauses, "set facing = direction", "cost = -1; minimum = 1/2")
	}
	if limited {
		clauses = append(clauses, "budget = 2", "budget grit = 1", "minimum = left.moves", "spans first, last")
	}
	switch clause := w.pick(clauses...); clause {
	case "multiplier":
		w.one(fmt.Sprintf("multiplier r%d = %s %s %s when %s", n, w.pick("2", "1/2", "4/3"), w.pick("", "worst of footing"), on, when))
	default:
		w.one(fmt.Sprintf("rule r%d %s when %s { %s }", n, on, when, clause))
	}
}

// drawMap makes a small map out of whatever a ruleset declares. Its first cell is the default terrain.
func drawMap(t *rapid.T, r *ir.Ruleset, width int) *board.Map {
	m := &grid.Map{Name: "drawn", Geometry: grid.Squares, Width: width, Height: rapid.IntRange(2, 4).Draw(t, "height")}
	switch r.Grid.Kind {
	case grid.NoGrid:
		m.Geometry, m.Width, m.Height = grid.Areas, 2*width, 1
	case grid.Hex:
		m.Geometry = rapid.SampledFrom([]grid.Geometry{grid.OddQ, grid.EvenQ, grid.OddR, grid.EvenR}).Draw(t, "layout")
	}
	rarely := func(what string) bool { return rapid.IntRange(0, 4).Draw(t, what) == 2 }
	cell := func() grid.Cell {
		return grid.Cell{X: rapid.IntRange(0, m.Width-1).Draw(t, "x"), Y: rapid.IntRange(0, m.Height-1).Draw(t, "y")}
	}
	m.Tiles = []grid.Tile{{Count: 1}}
	for range rapid.IntRange(1, 5).Draw(t, "tiles") {
		tile := grid.Tile{Count: 1, Elevation: rapid.IntRange(0, 2).Draw(t, "elevation")}
		for len(tile.Labels) == 0 || rarely("another terrain") {
			tile.Labels = append(tile.Labels, grid.Label{Name: rapid.SampledFrom(r.Terrains).Draw(t, "terrain").Name, Level: 1})
		}
		for _, f := range r.Features {
			if level := rapid.IntRange(1, 2).Draw(t, "level"); rarely("feature") && (f.Here.Type.Kind == value.Boolean || f.Here.Domain.Contains(value.Int(int64(level)))) {
				tile.Labels = append(tile.Labels, grid.Label{Name: f.Name, Level: level})
			}
		}
		m.Tiles = append(m.Tiles, tile)
	}
	m.Index = rapid.SliceOfN(rapid.Uint16Range(0, uint16(len(m.Tiles)-1)), m.Width*m.Height, m.Width*m.Height).Draw(t, "cells")
	for _, c := range m.Geometry.Footprint(startCell(m), 2) {
		if m.Contains(c) {
			m.Index[c.Y*m.Width+c.X] = 0
		}
	}
	names := []string{"wall"}
	for _, e := range r.Edges {
		names = append(names, e.Name)
	}
	drawLinks(t, r, m, cell)
	for range max(rapid.IntRange(-4, 3).Draw(t, "edges"), 0) {
		if m.Areas != nil {
			l := rapid.SampledFrom(m.Links).Draw(t, "border")
			m.Edges = append(m.Edges, grid.Edge{Label: grid.Label{Name: rapid.SampledFrom(names).Draw(t, "edge"), Level: 1}, Between: [2]grid.Cell{l.From, l.To}})
			continue
		}
		from := cell()
		to := m.Geometry.Step(from, rapid.SampledFrom(m.Geometry.Directions()).Draw(t, "side"), 1)
		if m.Geometry.IsHex() || from.X == to.X || from.Y == to.Y {
			e := grid.Edge{Label: grid.Label{Name: rapid.SampledFrom(names).Draw(t, "edge"), Level: 1}, Between: [2]grid.Cell{from, to}}
			if e.OneWay = rapid.IntRange(0, 2).Draw(t, "one way") == 1; e.OneWay {
				e.Between = [2]grid.Cell{}
				e.From, e.To, _ = m.Geometry.Side(from, to)
			}
			m.Edges = append(m.Edges, e)
		}
	}
	m.Edges = slices.DeleteFunc(m.Edges, func(e grid.Edge) bool { return !m.Contains(e.Between[1]) })
	for _, f := range r.Figures {
		if rarely("figure") {
			m.Figures = append(m.Figures, grid.Figure{Kind: f.Name, At: cell(), Size: -1, Reach: -1})
		}
	}
	return (*board.Map)(grid.Seal(m))
}

// startCell is one at which a mover two cells wide fits on most drawn maps.
func startCell(m *grid.Map) grid.Cell {
	if m.Geometry.IsHex() {
		return grid.Cell{X: 1, Y: 0}
	}
	return grid.Cell{}
}
