package grid

import (
	"math"
	"math/rand/v2"
	"testing"
)

func withDoorways(t *testing.T, m *Map, g Geometry) *Map {
	t.Helper()
	cut, err := m.WithDoorways(g)
	if err != nil {
		t.Fatal(err)
	}
	return cut
}

// The wall parts the map, and its door is written to one decimal place. The model is where the line
// between two centres meets the whole wall.
func TestADoorInASlantedWall(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		random := rand.New(rand.NewPCG(3, 4))
		for range 60 {
			sin, cos := math.Sincos(0.1 + 1.3*random.Float64() + math.Pi/2*float64(random.IntN(4)))
			middle := Point{3 + random.Float64(), 3 + random.Float64()}
			along := func(n float64) Point { return Point{middle.X + n*cos, middle.Y + n*sin} }
			typed := func(p Point) Point { return Point{math.Round(p.X*10) / 10, math.Round(p.Y*10) / 10} }
			m := &Map{Width: 8, Height: 8, Edges: []Edge{
				{Label: Label{Name: Wall, Level: 1}, From: along(-20), To: along(20)},
				{Label: Label{Name: Door, Level: 1}, From: typed(along(-0.7)), To: typed(along(0.7))},
			}}
			cut := withDoorways(t, m, g)
			if withDoorways(t, cut, g) != cut {
				t.Fatalf("%v: a second cut changes the map", m.Edges)
			}
			shut, open := NewBarriers(cut, g), NewBarriers(cut.WithOpenDoors(), g)
			for i := range 64 * 64 {
				from, to := Cell{i & 7, i >> 3 & 7}, Cell{i >> 6 & 7, i >> 9}
				p, q := g.Centre(from).minus(middle), g.Centre(to).minus(middle)
				before, after := p.Y*cos-p.X*sin, q.Y*cos-q.X*sin
				if before > -0.1 || after < 0.1 {
					continue
				}
				if edges, _ := shut.Crossed(from, to, nil); len(edges) == 0 {
					t.Fatalf("%v: %v to %v slips past the shut door", m.Edges, from, to)
				}
				meets := (p.X*cos+p.Y*sin)*after/(after-before) - (q.X*cos+q.Y*sin)*before/(after-before)
				edges, _ := open.Crossed(from, to, nil)
				if math.Abs(meets) > 0.8 && len(edges) == 0 || math.Abs(meets) < 0.4 && g.Distance(from, to) == 1 && after-before > 0.5 && len(edges) > 0 {
					t.Fatalf("%v: %v to %v meets the wall %.2f from the open door's middle, and crosses %v", m.Edges, from, to, meets, edges)
				}
			}
		}
	})
}

func TestAOneWayEdgeStopsStepsFromItsLeft(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		// Someone who walks east along the edge has the top of the map on the left.
		b := NewBarriers(&Map{Width: 8, Height: 8, Edges: []Edge{{From: Point{-1, 3.2}, To: Point{9, 3.2}, OneWay: true}}}, g)
		down, _ := b.Crossed(Cell{3, 1}, Cell{3, 6}, nil)
		if up, _ := b.Crossed(Cell{3, 6}, Cell{3, 1}, nil); len(down) != 1 || len(up) != 0 {
			t.Errorf("down crosses %v, and up %v", down, up)
		}
	})
}

func TestADoorOpensOnlyItsOwnSide(t *testing.T) {
	wall, door := Label{Name: "wall", Level: 1}, Label{Name: "Door", Level: 1}
	eachGeometry(t, func(t *testing.T, g Geometry) {
		a := Cell{3, 3}
		var ring []Edge
		for _, d := range g.Directions() {
			if g.IsHex() || d%90 == 0 {
				ring = append(ring, Edge{Label: wall, Between: [2]Cell{a, g.Step(a, d, 1)}})
			}
		}
		for _, opened := range ring {
			m := &Map{Width: 8, Height: 8, Edges: append([]Edge{{Label: door, Between: opened.Between, Open: true}}, ring...)}
			cut := withDoorways(t, m, g)
			if withDoorways(t, cut, g) != cut || len(m.Edges) != len(ring)+1 {
				t.Errorf("cutting changed its map, or left something to cut")
			}
			for _, side := range ring {
				if edges, _ := NewBarriers(cut, g).Crossed(a, side.Between[1], nil); (len(edges) == 0) != (side == opened) {
					t.Errorf("door towards %v, step to %v: crosses %v", opened.Between[1], side.Between[1], edges)
				}
			}
		}
	})
}
