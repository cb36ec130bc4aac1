package grid

import (
	"fmt"
	"math"
	"sort"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// IsHex reports whether the cells are hexes. An Unstated geometry behaves as Squares throughout.
func (g Geometry) IsHex() bool { return g >= OddQ && g <= EvenR }

// InRows reports whether the cells are hexes with pointed tops, which lie in straight rows.
func (g Geometry) InRows() bool { return g == OddR || g == EvenR }

// String returns the name that --layout takes.
func (g Geometry) String() string {
	return [...]string{"unstated", "square", "odd-q", "even-q", "odd-r", "even-r", "square", "areas"}[g]
}

// ParseLayout is the inverse of String. It ignores letter case, and how the two words are joined.
func ParseLayout(name string) (Geometry, error) {
	plain := strings.NewReplacer("-", "", "_", "", " ", "", "–", "", "‑", "")
	want := plain.Replace(strings.ToLower(name))
	var names []string
	for g := Squares; g <= EvenR; g++ {
		if want == plain.Replace(g.String()) {
			return g, nil
		}
		names = append(names, g.String())
	}
	return Unstated, fmt.Errorf("there is no layout %q; write %s", source.Clip(name), source.List(names, "or"))
}

// Directions returns the ways to a cell's neighbours, in whole degrees clockwise from north.
func (g Geometry) Directions() []int {
	switch {
	case g.InRows():
		return []int{30, 90, 150, 210, 270, 330}
	case g.IsHex():
		return []int{0, 60, 120, 180, 240, 300}
	case g == FourWay:
		return []int{0, 90, 180, 270}
	case g == Areas:
		return nil
	default:
		return []int{0, 45, 90, 135, 180, 225, 270, 315}
	}
}

// Nearest returns the one of Directions that is nearest to some degrees, from 0 to 359. Of two, it is the clockwise one.
func (g Geometry) Nearest(degrees int) int {
	all := g.Directions()
	apart := 360 / len(all)
	return all[(degrees-all[0]+360+apart/2)/apart%len(all)]
}

// Offset returns how far east and south b lies from a. On hexes those are two of the grid's axes, one of them slanted.
func (g Geometry) Offset(a, b Cell) (dx, dy int) {
	p, q := g.Axes(a), g.Axes(b)
	switch {
	case g.InRows():
		return q[2] - p[2], q[0] - p[0]
	case g.IsHex():
		return q[0] - p[0], q[2] - p[2]
	default:
		return b.X - a.X, b.Y - a.Y
	}
}

// Shifted returns the cell at an [Geometry.Offset] from c.
func (g Geometry) Shifted(c Cell, dx, dy int) Cell {
	switch {
	case g.InRows():
		return g.Step(g.Step(c, 90, dx), 150, dy)
	case g.IsHex():
		return g.Step(g.Step(c, 120, dx), 180, dy)
	default:
		return Cell{c.X + dx, c.Y + dy}
	}
}

// Toward returns the cell at a distance from 0,0 whose heading is nearest to some degrees, from 0 to 359.
func (g Geometry) Toward(degrees, distance int) Cell {
	all := g.Directions()
	side := (degrees - all[0] + 360) % 360 / (360 / len(all))
	at := func(across int) Cell {
		return g.Step(g.Step(Cell{}, all[side], distance-across), all[(side+1)%len(all)], across)
	}
	past := func(across int) int {
		heading, _ := g.Heading(Cell{}, at(across))
		return (heading-degrees+540)%360 - 180
	}
	across := sort.Search(distance, func(n int) bool { return past(n) >= 0 })
	if across > 0 && -past(across-1) < past(across) {
		across--
	}
	return at(across)
}

// Step returns the cell that lies n cells from c along one of Directions.
func (g Geometry) Step(c Cell, direction, n int) Cell {
	direction = (direction%360 + 360) % 360
	if !g.IsHex() {
		d := [...]Cell{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}[direction/45]
		return Cell{c.X + n*d.X, c.Y + n*d.Y}
	}
	if g.InRows() {
		direction = (630 - direction) % 360 // mirrored, as the lattice is
	}
	d := [...]vector{{0, -2}, {3, -1}, {3, 1}, {0, 2}, {-3, 1}, {-3, -1}}[direction/60]
	return g.cell(g.lattice(c).plus(d.times(int64(n))))
}

// Parity is 0 or 1. Cells of equal parity have their neighbours at equal offsets in X and Y.
func (g Geometry) Parity(c Cell) int {
	switch {
	case g.InRows():
		return c.Y & 1
	case g.IsHex():
		return c.X & 1
	default:
		return 0
	}
}

// Distance returns the fewest steps between neighbours that lead from a to b.
func (g Geometry) Distance(a, b Cell) int {
	if g == FourWay {
		return abs(a.X-b.X) + abs(a.Y-b.Y)
	} else if !g.IsHex() {
		return max(abs(a.X-b.X), abs(a.Y-b.Y))
	}
	d := g.lattice(b).minus(g.lattice(a))
	columns := abs(d.x) / 3
	return int(max(columns, (columns+abs(d.y))/2))
}

// Heading returns the way from a to b in rounded degrees, 0 to 359, and whether it is exactly
// one of Directions. From a cell to itself it is 0 and false.
func (g Geometry) Heading(a, b Cell) (degrees int, straight bool) {
	if a == b {
		return 0, false
	}
	d := g.lattice(b).minus(g.lattice(a))
	p := g.point(d)
	degrees = (int(math.Round(math.Atan2(p.X, -p.Y)*180/math.Pi)) + 360) % 360
	if g.IsHex() {
		return degrees, d.x == 0 || abs(d.x) == 3*abs(d.y)
	}
	return degrees, d.x == 0 || d.y == 0 || g != FourWay && abs(d.x) == abs(d.y)
}

// Footprint returns the cells under a piece that is size cells wide, the anchor first. On squares
// the anchor is the top left. On hexes an odd size is rings around the anchor, and an even size
// is rings around a triangle of the anchor and its neighbours to the lower right.
func (g Geometry) Footprint(anchor Cell, size int) []Cell {
	cells, zone := []Cell{anchor}, g.Zone(anchor, size, 0)
	for y := anchor.Y - size; y <= anchor.Y+size; y++ {
		for x := anchor.X - size; x <= anchor.X+size; x++ {
			if c := (Cell{x, y}); c != anchor && zone.Holds(g.Axes(c)) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// Centre returns the middle of a cell. Cells that share a side have their centres 1 apart, and a
// map that starts at cell 0,0 has its top and left at 0.
func (g Geometry) Centre(c Cell) Point { return g.point(g.lattice(c)) }

// Corners returns the outline of a cell, clockwise.
func (g Geometry) Corners(c Cell) []Point {
	centre, outline := g.lattice(c), g.outline()
	corners := make([]Point, len(outline))
	for i, v := range outline {
		if g.InRows() {
			i = len(outline) - 1 - i
		}
		corners[i] = g.point(centre.plus(v))
	}
	return corners
}

// Side returns the ends of the side that two cells share, if they share one.
func (g Geometry) Side(a, b Cell) (from, to Point, ok bool) {
	p, q, ok := g.side(a, b)
	return g.point(p), g.point(q), ok
}

// Ends returns where an edge runs. It fails for an edge between cells that share no side.
func (g Geometry) Ends(e *Edge) (from, to Point, ok bool) {
	if e.Between[0] == e.Between[1] {
		return e.From, e.To, true
	}
	return g.Side(e.Between[0], e.Between[1])
}

// CellAt returns the cell that holds a point.
func (g Geometry) CellAt(p Point) Cell {
	if !g.IsHex() {
		return Cell{int(math.Floor(p.X)), int(math.Floor(p.Y))}
	}
	if g.InRows() {
		p.X, p.Y = p.Y, p.X
	}
	// The point lies between the centres of two columns, and the nearer of their hexes holds it.
	left := int64(math.Floor((p.X/hexUnit - 2) / 3))
	best, least := vector{}, math.Inf(1)
	for column := left; column <= left+1; column++ {
		drop := g.drop(column)
		v := vector{3*column + 2, 2*int64(math.Floor(p.Y-float64(drop)/2)) + 1 + drop}
		dx, dy := float64(v.x)*hexUnit-p.X, float64(v.y)/2-p.Y
		if d := dx*dx + dy*dy; d < least {
			best, least = v, d
		}
	}
	return g.cell(best)
}
