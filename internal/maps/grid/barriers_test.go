package grid

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func walled(lines ...[]Point) *Map {
	m := &Map{Width: 8, Height: 8}
	for _, line := range lines {
		for i := range line[1:] {
			m.Edges = append(m.Edges, Edge{From: line[i], To: line[i+1]})
		}
	}
	return m
}

func TestCrossedAtEnds(t *testing.T) {
	for name, c := range map[string]struct {
		m      *Map
		to     Cell
		edges  []int
		grazed int
	}{
		"a doorpost":   {walled([]Point{{1, 0}, {1, .5}}), Cell{1, 0}, nil, 1},
		"a joint":      {walled([]Point{{1, 0}, {1, .5}, {1, 2}}), Cell{1, 0}, []int{0, 1}, 0},
		"a corner":     {walled([]Point{{1, 0}, {1, 1}, {2, 1}}), Cell{1, 1}, nil, 1},
		"two corners":  {walled([]Point{{1, 0}, {1, 1}}, []Point{{2, 2}, {2, 3}}), Cell{2, 2}, nil, 2},
		"a dog-leg":    {walled([]Point{{1, 0}, {1, .5}, {2, .5}, {2, 1}}), Cell{3, 0}, []int{0, 1, 2}, 0},
		"a long wall":  {walled([]Point{{2, -9e4}, {2, 9e4}}), Cell{7, 7}, []int{0}, 0},
		"short of one": {walled([]Point{{2, 0}, {2, .5}, {2, 4}}), Cell{1, 0}, nil, 0},
	} {
		edges, grazed := NewBarriers(c.m, Squares).Crossed(Cell{}, c.to, nil)
		if !slices.Equal(edges, c.edges) || grazed != c.grazed {
			t.Errorf("%s: %v and %d grazed, want %v and %d", name, edges, grazed, c.edges, c.grazed)
		}
	}
	if NewBarriers(&Map{Edges: []Edge{{To: Point{1, 1}, Open: true}}}, Squares) != nil {
		t.Error("an open door is a barrier")
	}
}

func TestAnEdgeOnASideStopsOnlyThatStep(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		a := Cell{3, 3}
		for _, side := range g.Directions() {
			m := &Map{Width: 8, Height: 8, Edges: []Edge{{Between: [2]Cell{a, g.Step(a, side, 1)}}}}
			if diagonal := !g.IsHex() && side%90 != 0; diagonal != (m.Fits(g) != nil) {
				t.Fatalf("at %d°: Fits says %v", side, m.Fits(g))
			} else if diagonal {
				continue
			}
			for _, d := range g.Directions() {
				if edges, _ := NewBarriers(m, g).Crossed(a, g.Step(a, d, 1), nil); (len(edges) == 1) != (d == side) {
					t.Errorf("edge at %d°, step at %d°: %v", side, d, edges)
				}
			}
		}
	})
}

// Rings of wall through centres and corners are as awkward as walls get.
func TestNothingLeaksOutOfARing(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 100 {
			var ring []Point
			for range 3 + random.IntN(5) {
				c := Cell{random.IntN(8), random.IntN(8)}
				ring = append(ring, append(g.Corners(c)[:3], g.Centre(c), g.Centre(c))[random.IntN(5)])
			}
			ring = append(ring, ring[0])
			b := NewBarriers(walled(ring), g)
			for i := range 64 * 64 {
				from, to := Cell{i & 7, i >> 3 & 7}, Cell{i >> 6 & 7, i >> 9}
				edges, grazed := b.Crossed(from, to, nil)
				if back, _ := b.Crossed(to, from, nil); !slices.Equal(edges, back) {
					t.Fatalf("%v: %v to %v crosses %v, but back %v", ring, from, to, edges, back)
				}
				if len(edges) == 0 && inside(g, ring, from) != inside(g, ring, to) {
					t.Fatalf("%v leaks from %v to %v", ring, from, to)
				}
				if g.Distance(from, to) == 1 && len(edges)+grazed > 0 && !b.Near(from) {
					t.Fatalf("%v is near %v", ring, from)
				}
			}
		}
	})
}

// inside casts a ray from just beside the centre.
func inside(g Geometry, ring []Point, c Cell) (in bool) {
	p, nudge := g.Centre(c), Point{1e-8, 1e-5}
	if g.InRows() {
		nudge = Point{nudge.Y, nudge.X}
	}
	p = Point{p.X + nudge.X, p.Y + nudge.Y}
	for i, b := range ring[1:] {
		if a := ring[i]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
			in = !in
		}
	}
	return in
}
