package ground

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

// crowded returns a field with some figures on it, for a mover of some width.
func crowded(t *testing.T, m *grid.Map, width int) (*Field, *step.Frame) {
	t.Helper()
	kind := map[bool]string{false: "square", true: "hex"}[m.Geometry.IsHex()]
	return fieldOf(t, m, fmt.Sprintf("grid %s\nfootprint = %d\nterrain plain = 1\nfigure foe\nfigure ally", kind, width))
}

func fieldOf(t *testing.T, m *grid.Map, text string) (*Field, *step.Frame) {
	t.Helper()
	program, err := lang.Check(lang.Source{Name: "crowd.rule", Data: []byte(text)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	rules := ir.Open((*ir.Sealed)(program))
	board, err := NewBoard(rules, m, nil)
	if err != nil {
		t.Fatal(err)
	}
	frame := step.New(rules).NewFrame()
	field, err := NewField(board, frame, nil)
	if err != nil {
		t.Fatal(err)
	}
	return field, frame
}

// countByHand measures from every cell of every figure of a kind to every cell of the mover.
func countByHand(m *grid.Map, g grid.Geometry, kind *ir.Figure, width int, from, to grid.Cell) map[*ir.Var]int64 {
	start, end := g.Footprint(from, width), g.Footprint(to, width)
	var crossed []grid.Cell
	for _, c := range g.Between(from, to) {
		crossed = append(crossed, g.Footprint(c, width)...)
	}
	crossed = slices.DeleteFunc(crossed, func(c grid.Cell) bool { return slices.Contains(start, c) || slices.Contains(end, c) })
	counts := map[*ir.Var]int64{kind.Near: 0, kind.WasNear: 0, kind.Leaving: 0, kind.Occupants: 0, kind.Crossed: 0}
	for _, f := range m.Figures {
		body := g.Footprint(f.At, f.Size)
		within := func(reach int, cells []grid.Cell) bool {
			return slices.ContainsFunc(cells, func(a grid.Cell) bool {
				return slices.ContainsFunc(body, func(b grid.Cell) bool { return g.Distance(a, b) <= reach })
			})
		}
		for v, cells := range map[*ir.Var][]grid.Cell{kind.Distance: end, kind.WasDistance: start} {
			for i := 0; i < len(cells)*len(body) && f.Kind == kind.Name && len(m.Figures) < 50; i++ {
				apart := int64(g.Distance(cells[i/len(body)], body[i%len(body)]))
				if least, known := counts[v]; !known || apart < least {
					counts[v] = apart
				}
			}
		}
		near, wasNear := within(f.Reach, end), within(f.Reach, start)
		for v, holds := range map[*ir.Var]bool{
			kind.Near: near, kind.WasNear: wasNear, kind.Leaving: wasNear && !near, kind.Occupants: within(0, end), kind.Crossed: within(0, crossed),
		} {
			if holds && f.Kind == kind.Name {
				counts[v]++
			}
		}
	}
	return counts
}

func TestFiguresAreCountedAsByHand(t *testing.T) {
	random, met := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for round := range 40 {
		m, width := grid.OpenGround(grid.Squares+grid.Geometry(round%5)), []int{1, 1, 2, 3, 4, maxWidth}[round%6]
		// Cells lie all around 0,0, where four blocks of the index meet.
		spread := []int{6, 20, 150}[random.IntN(3)]
		near := func(c grid.Cell, spread int) grid.Cell {
			return grid.Cell{X: c.X + random.IntN(2*spread+1) - spread, Y: c.Y + random.IntN(2*spread+1) - spread}
		}
		for range random.IntN([]int{10, 100, 100, 900}[round%4]) {
			m.Figures = append(m.Figures, grid.Figure{
				Kind: []string{"foe", "foe", "ally"}[random.IntN(3)], At: near(grid.Cell{}, spread),
				Size: 1 + random.IntN(1+random.IntN(maxWidth)), Reach: random.IntN(1 + min(spread, maxReach)),
			})
		}
		field, frame := crowded(t, m, width)
		var from, to grid.Cell
		for i := range 8 {
			var s Survey
			if from = to; i%2 == 0 {
				from = near(grid.Cell{}, spread)
			}
			to = near(from, []int{0, 1, 1, 4, 12}[random.IntN(5)])
			field.Survey(from, to, false, &s)
			for _, kind := range frame.M.Figures {
				for v, want := range countByHand(m, m.Geometry, kind, width, from, to) {
					if got, err := field.Fact(frame, &Stride{}, &s, v); err != nil || got != value.Int(want) {
						t.Fatalf("round %d, %v, width %d: %s from %v to %v is %v, %v; want %d", round, m.Geometry, width, v.Name, from, to, got, err, want)
					}
					met[v.Name] += int(want)
				}
			}
		}
	}
	for name, n := range met {
		if n == 0 {
			t.Errorf("%s was always 0", name)
		}
	}
}

func TestWorkOnACrowdIsCountedAndDoesNotGrowWithReach(t *testing.T) {
	const side, figures = 300, 10_000
	work := func(n, reach int) int {
		m := &grid.Map{Geometry: grid.OddQ, Width: side, Height: side, Tiles: []grid.Tile{{Count: 1}}}
		for i := range n {
			m.Figures = append(m.Figures, grid.Figure{Kind: "foe", At: grid.Cell{X: i % 100 * 3, Y: i / 100 * 3}, Size: 2, Reach: reach})
		}
		m.Index = make([]uint16, side*side)
		field, frame := crowded(t, m, 1)
		var s Survey
		for i := range side * (side - 1) {
			field.Survey(grid.Cell{X: i % side, Y: i / side}, grid.Cell{X: i % side, Y: i/side + 1}, false, &s)
		}
		return frame.Work
	}
	// Ten times the reach is a hundred times the cells reached.
	if few, short, long := work(10, 10), work(figures, 10), work(figures, 100); short < 2*few || long > 4*short {
		t.Errorf("the work is %d with few figures, %d with many, and %d with ten times their reach", few, short, long)
	}
}
