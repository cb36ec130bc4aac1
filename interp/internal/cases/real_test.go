package cases_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/step"
)

// Each group is some things that a rule might read of one step, in terms that small maps can all show.
var groups = [][]string{
	{"distance", "direction", "diagonal", "corners"},
	{"distance", "direction", "bearing", "facing"},
	{"bearing", "diagonal"},
	{"bearing > 20 and bearing < 40", "distance"},
	{"direction > 10 and direction < 40", "corners > 0", "distance > 1"},
	{"direction % 90 == 0", "diagonal", "bearing > 100", "facing == 90"},
	{"distance", "clamp(rise, -1, 2)", "min(peak, 2)"},
	{"peak > 1", "rise > 0", "crossed.road", "edge.stream", "diagonal"},
	{"peak > max(rise, 0)", "crossed.cost", "distance"},
	{"crossed.cost", "crossed.hot", "crossed.height", "distance > 1"},
	{"crossed.road", "direction", "distance"},
	{"occupants.foe > 0", "near.foe > 0", "was_near.foe > 0", "leaving.foe > 0", "distance > 0"},
	{"min(near.foe, 2)", "min(was_near.foe, 2)", "min(leaving.foe, 2)"},
	{"occupants.foe == 1", "near.foe == 2"},
	{"crossed.foe > 0", "leaving.foe > 0", "near.foe > 0", "distance"},
	{"from", "terrain", "distance > 0"},
	{"from.road", "terrain.road", "edge.stream", "distance > 0"},
	{"elevation > 0", "rise > 0", "distance > 0"},
	{"dx", "dy", "distance"},
	{"dx > 0", "direction > 100", "diagonal", "crossed.road"},
	{"distance_to.foe < was_distance_to.foe", "distance > 0", "occupants.foe > 0"},
	{"distance_to.foe == impassable", "was_distance_to.foe == impassable", "near.foe > 0"},
	{"distance_to.foe == 0", "was_distance_to.foe == 2", "distance > 1"},
}

const world = `terrain grass = 1
terrain ash = 2 { hot = true }
terrain hedge = 3 { height = 1 }
terrain rock = impassable { height = 2 }
feature road
edge stream
figure foe
`

// The cases must show just what steps on maps do: no less, or diff would miss a change, and no more, or
// lint would report a step that nobody can take.
func TestCasesAreTheStepsOfMaps(t *testing.T) {
	for _, kind := range []string{"square", "square { diagonals = false }", "hex", "free"} {
		for _, way := range []string{"", "any direction"} {
			for _, width := range []int{1, 2} {
				t.Run(fmt.Sprint(kind, " ", way, " ", width), func(t *testing.T) {
					text := fmt.Sprintf("grid %s\nfootprint = %d\n%smove go { range = 0..3; passes over; %s }\nrule look {\n", kind, width, world, way)
					for _, group := range groups {
						for _, e := range group {
							text += fmt.Sprintf("check \"\" when (%s) == (%[1]s)\n", e)
						}
					}
					s := space(t, text+"}")
					var exprs [][]*ir.Expr
					clauses := s.Machines[0].Rules[0].Clauses
					for _, group := range groups {
						exprs = append(exprs, nil)
						for range group {
							exprs[len(exprs)-1], clauses = append(exprs[len(exprs)-1], clauses[0].When.Args[0]), clauses[1:]
						}
					}
					for i, onMaps := range seenOnMaps(t, s.Machines[0], exprs) {
						compareWithCases(t, s, exprs[i], onMaps, fmt.Sprint(groups[i]))
					}
				})
			}
		}
	}
}

func compareWithCases(t *testing.T, s *cases.Space, exprs []*ir.Expr, onMaps map[string]bool, title string) {
	t.Helper()
	m, random := s.Machines[0], rand.New(rand.NewPCG(1, 1))
	free := m.Grid.Kind == grid.Free
	// A free grid has more steps than its maps have, and more lengths and angles than can be tried.
	if free && slices.ContainsFunc(exprs, func(e *ir.Expr) bool {
		return e.Op == ir.OpVar && (e.Var.Measure() == ir.Length || e.Var.Measure() == ir.Offset || e.Var.Measure() == ir.Degrees)
	}) {
		return
	}
	for range 4 {
		w, order, inCases := s.NewWalker(), random.Perm(len(exprs)), map[string]bool{}
		cover := w.Each(t.Context(), cases.Question{Move: "go", Focus: &cases.Focus{Exprs: exprs}}, func(c *cases.Case) bool {
			if seen := look(t, w.Frames[0], exprs, order); c.Real() {
				inCases[seen] = true
			}
			return true
		})
		thinned := slices.ContainsFunc(cover.Bounds, func(b cases.Bound) bool { return b.Name == "direction" || b.Name == "bearing" })
		endless := free && strings.Contains(title, "dx")
		if missing := without(onMaps, inCases); len(missing) > 0 && !thinned || cover.Sampled && !endless {
			t.Errorf("%s read in the order %v: no case has %v (sampled: %v)", title, order, missing, cover.Sampled)
			return
		}
		if extra := without(inCases, onMaps); len(extra) > 0 && !free {
			t.Errorf("%s read in the order %v: no map has %v", title, order, extra)
			return
		}
	}
}

func without(a, b map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a)), func(key string) bool { return b[key] })
}

func look(t *testing.T, f *step.Frame, exprs []*ir.Expr, order []int) string {
	t.Helper()
	seen := make([]string, len(exprs))
	for _, i := range order {
		x, err := f.Eval(exprs[i])
		if err != nil {
			t.Fatal(err)
		}
		seen[i] = x.String()
	}
	return strings.Join(seen, ",")
}

// seenOnMaps takes steps on drawn maps, and returns what each group of expressions came to.
func seenOnMaps(t *testing.T, m *step.Machine, exprs [][]*ir.Expr) []map[string]bool {
	t.Helper()
	seen := make([]map[string]bool, len(exprs))
	for i := range seen {
		seen[i] = map[string]bool{}
	}
	random, f, start := rand.New(rand.NewPCG(3, 4)), m.NewFrame(), grid.Cell{X: 4, Y: 4}
	for range 500 {
		geometry := grid.Squares
		if m.Grid.Kind == grid.Hex {
			geometry = grid.OddQ + grid.Geometry(random.IntN(4))
		}
		board, err := ground.NewBoard(m.Ruleset, drawMap(random, geometry), nil)
		if err != nil {
			t.Fatal(err)
		}
		field, err := ground.NewField(board, f, nil)
		if err != nil {
			t.Fatal(err)
		}
		for cell := range 49 {
			to, site, o := grid.Cell{X: 1 + cell%7, Y: 1 + cell/7}, &ground.Survey{}, m.NewOutcome(false)
			line, _ := field.Stride(start, to)
			field.Survey(start, to, false, site)
			f.Clear()
			f.Supply = func(v *ir.Var) (value.Value, error) { return field.Fact(f, &line, site, v) }
			f.Set(m.Builtin.Facing, value.Int(int64(geometry.Directions()[random.IntN(len(geometry.Directions()))])))
			f.Enter(m.Moves[0])
			// No query may start in rock. A step in place there is refused, like any that ends there.
			from, _ := f.Get(m.Builtin.From)
			if err := f.InRange(m.Moves[0], field.Way(&line, site), o); err != nil || o.Refused() || from == value.Sym("rock") && to != start {
				continue
			}
			for i, group := range exprs {
				seen[i][look(t, f, group, []int{0, 1, 2, 3, 4}[:len(group)])] = true
			}
		}
	}
	return seen
}

func drawMap(random *rand.Rand, g grid.Geometry) *grid.Map {
	const side = 9
	m := &grid.Map{Name: "drawn", Geometry: g, Width: side, Height: side}
	names := []string{"grass", "ash", "hedge", "rock", "road"}
	usual, oneIn, tilt := names[random.IntN(3)], 2+random.IntN(8), random.IntN(3)/2
	for i := range side * side {
		tile, at := grid.Tile{Count: 1, Labels: []grid.Label{{Name: usual, Level: 1}}}, grid.Cell{X: i % side, Y: i / side}
		if random.IntN(oneIn) == 0 {
			tile.Labels[0].Name = names[random.IntN(4)]
		}
		if other := names[random.IntN(5)]; random.IntN(oneIn) == 0 && other != tile.Labels[0].Name {
			tile.Labels = append(tile.Labels, grid.Label{Name: other, Level: 1})
		}
		if tile.Elevation = oneIn%3 - 1 + tilt*(at.X-4); random.IntN(oneIn) == 0 {
			tile.Elevation += random.IntN(7) - 2
		}
		m.Tiles, m.Index = append(m.Tiles, tile), append(m.Index, uint16(i))
		if next := g.Step(at, g.Directions()[2], 1); m.Contains(next) && random.IntN(oneIn) == 0 {
			m.Edges = append(m.Edges, grid.Edge{Label: grid.Label{Name: "stream", Level: 1}, Between: [2]grid.Cell{at, next}})
		}
	}
	for range random.IntN(7) {
		m.Figures = append(m.Figures, grid.Figure{Kind: "foe", At: grid.Cell{X: 2 + random.IntN(5), Y: 2 + random.IntN(5)}, Size: 1, Reach: random.IntN(3)})
	}
	return m
}

func TestWhatPlayCanSpend(t *testing.T) {
	for _, tc := range []struct{ name, rules, want string }{
		{"every step of a staircase", "move go { cost = 1; budget = 12; check \"\" = floor(spent.mp / 4) }", "0 4 8 12"},
		{"only what prices add up to", "move go { cost = if diagonal then 10 else 5; budget = 20; check \"\" = spent.mp }", "0 5 10 15 20"},
		{"halves", "move go { cost = 1.5; fee = 1 when diagonal; budget = 2; check \"\" = spent.mp }", "0 0.5 1 1.5 2"},
		{"what is left to a rule after the turn", "move go { cost = 2; check \"\" = spent.mp }\nrule cap { budget = 3 }\nrule r after turn { cost = 2 }", "0 1 2 3"},
		{"phases together", "phase a times 2 { budget = 1 }\nphase b { budget = 1 }\nmove go { cost = 1; check \"\" = spent.mp }", "0 1 2 3"},
		{"the budget of each gait", "input run = false\nmove go { cost = 1; budget = 1 when not run; budget = 2 when run; check \"\" = spent.mp }", "0 1 2"},
		{"a long range", "move go { range = 1..300; check \"\" = floor(distance / 70) }", "0 1 2 3 4"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := space(t, tc.rules)
			w, e, seen := s.NewWalker(), s.Machines[0].OnMove[0].Checks[0].Value, []string{}
			cover := w.Each(t.Context(), cases.Question{Move: "go", Focus: &cases.Focus{Exprs: []*ir.Expr{e}}}, func(c *cases.Case) bool {
				x, _ := w.Frames[0].Eval(e)
				if strings.Contains(e.Text(), "spent") {
					x = c.Picks()[0].Value
				}
				seen = append(seen, x.String())
				return true
			})
			if got := strings.Join(slices.Compact(seen), " "); got != tc.want || !cover.Proved() {
				t.Errorf("got %s (%+v), want %s", got, cover, tc.want)
			}
		})
	}
}

func TestGivenFactsBindTheOthers(t *testing.T) {
	s := space(t, "move go { cost = direction + corners }")
	got, _ := plans(t, s, cases.Question{Only: map[string][]value.Value{"corners": {value.Int(1)}, "facing": {value.Int(0)}}})
	if want := []string{"go direction=45 corners=1", "go direction=135 corners=1", "go direction=225 corners=1", "go direction=315 corners=1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	w := s.NewWalker()
	w.Each(t.Context(), cases.Question{Move: "go", Only: map[string][]value.Value{"corners": {value.Int(1)}, "direction": {value.Int(90)}}}, func(c *cases.Case) bool {
		if _, err := w.Frames[0].Eval(s.Machines[0].Moves[0].Clauses[0].Value); err != nil || c.Real() {
			t.Errorf("a step due east has a corner, or fails: %v", err)
		}
		return true
	})
}
