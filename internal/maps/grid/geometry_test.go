package grid

import (
	"math"
	"slices"
	"testing"
)

func eachGeometry(t *testing.T, test func(*testing.T, Geometry)) {
	for g := Squares; g <= EvenR; g++ {
		t.Run(g.String(), func(t *testing.T) { test(t, g) })
	}
}

func around(c Cell, radius int) (cells []Cell) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			cells = append(cells, Cell{c.X + x, c.Y + y})
		}
	}
	return cells
}

func apart(p, q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

func TestNeighboursOfTheOrigin(t *testing.T) {
	for g, want := range map[Geometry][]Cell{
		Squares: {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}},
		OddQ:    {{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {-1, -1}},
		EvenQ:   {{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}},
		OddR:    {{0, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}},
		EvenR:   {{1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}},
	} {
		for i, d := range g.Directions() {
			if got := g.Step(Cell{}, d, 1); got != want[i] {
				t.Errorf("%v at %d°: %v, want %v", g, d, got, want[i])
			}
		}
		if got, err := ParseLayout(g.String()); got != g || err != nil {
			t.Errorf("ParseLayout(%v) = %v, %v", g, got, err)
		}
	}
}

func TestStepsAgreeWithHeadingsAndParity(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		for _, a := range around(Cell{}, 3) {
			line := map[Cell]bool{}
			for _, d := range g.Directions() {
				b, twin := a, Cell{g.Parity(a), g.Parity(a)}
				for n := 1; n < 9; n++ {
					b = g.Step(b, d, 1)
					line[b] = true
					other := g.Step(twin, d, n)
					if got, _ := g.Heading(a, b); got != d || g.Step(a, d, n) != b || other.X-twin.X != b.X-a.X || other.Y-twin.Y != b.Y-a.Y {
						t.Fatalf("%d steps at %d° from %v", n, d, a)
					}
				}
			}
			for _, b := range around(a, 4) {
				if _, straight := g.Heading(a, b); straight != line[b] {
					t.Fatalf("%v to %v: straight is %v", a, b, straight)
				}
			}
		}
	})
}

func TestDistanceIsTheFewestSteps(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		for _, a := range around(Cell{}, 1) {
			steps := map[Cell]int{a: 0}
			for queue := []Cell{a}; steps[queue[0]] < 7; queue = queue[1:] {
				c := queue[0]
				if got := g.Distance(a, c); got != steps[c] {
					t.Fatalf("%v to %v: %d, want %d", a, c, got, steps[c])
				}
				for _, d := range g.Directions() {
					if next := g.Step(c, d, 1); next != a && steps[next] == 0 {
						steps[next] = steps[c] + 1
						queue = append(queue, next)
					}
				}
			}
		}
	})
}

// sampled walks the line in small paces, and takes the cells whose centres are nearest.
func sampled(g Geometry, a, b Cell) (cells []Cell) {
	const paces = 1009
	p, q, current := g.Centre(a), g.Centre(b), a
	for i := range paces {
		f := float64(i) / paces
		at := Point{p.X + f*(q.X-p.X), p.Y + f*(q.Y-p.Y)}
		near := around(current, 1)
		for _, c := range near {
			if apart(g.Centre(c), at) < apart(g.Centre(current), at) {
				current = c
			}
		}
		for _, c := range near {
			if apart(g.Centre(c), at) < apart(g.Centre(current), at)+1e-9 && c != a && c != b && !slices.Contains(cells, c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

func TestBetweenMatchesSampling(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		for _, a := range []Cell{{0, 0}, {-3, 1}} {
			for _, b := range around(a, 6) {
				got, want, back := g.Between(a, b), sampled(g, a, b), g.Between(b, a)
				slices.Reverse(back)
				if len(got) != len(want) || !slices.Equal(got, back) {
					t.Fatalf("%v to %v: %v and back %v, want %v", a, b, got, back, want)
				}
				for i, c := range got {
					// The two hexes beside a hexside may come in either order.
					if j := slices.Index(want, c); j < 0 || math.Abs(apart(g.Centre(a), g.Centre(c))-apart(g.Centre(a), g.Centre(want[i]))) > 1e-9 {
						t.Fatalf("%v to %v: %v, want %v", a, b, got, want)
					}
				}
			}
		}
	})
}

func TestFootprint(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		for i, want := range []int{1, 3, 7, 12, 19, 27, 37, 48} {
			if !g.IsHex() {
				want = (i + 1) * (i + 1)
			}
			cells, width := g.Footprint(Cell{-1, 3}, i+1), 0
			for _, a := range cells {
				for _, b := range cells {
					width = max(width, g.Distance(a, b))
				}
			}
			if len(cells) != want || width != i || cells[0] != (Cell{-1, 3}) {
				t.Errorf("size %d: %v", i+1, cells)
			}
		}
	})
}

func TestCellAtFindsPointsNearCorners(t *testing.T) {
	eachGeometry(t, func(t *testing.T, g Geometry) {
		for _, c := range around(Cell{}, 2) {
			for _, corner := range g.Corners(c) {
				p := Point{0.99*corner.X + 0.01*g.Centre(c).X, 0.99*corner.Y + 0.01*g.Centre(c).Y}
				if got := g.CellAt(p); got != c {
					t.Errorf("%v is in %v, not %v", p, c, got)
				}
			}
		}
	})
}
