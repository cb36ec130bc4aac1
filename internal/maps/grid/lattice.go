package grid

import (
	"cmp"
	"math"
	"slices"
)

// A vector is a place on the lattice, a stretched plane in which every centre and corner has
// whole coordinates, so that questions about lines have exact answers. A square is 2 by 2 there,
// and a flat-topped hex 4 by 2. Hexes with pointed tops are flat-topped ones with X and Y swapped.
type vector struct{ x, y int64 }

func (v vector) plus(w vector) vector  { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }
func (v vector) times(n int64) vector  { return vector{v.x * n, v.y * n} }
func (v vector) cross(w vector) int64  { return v.x*w.y - v.y*w.x }
func (v vector) dot(w vector) int64    { return v.x*w.x + v.y*w.y }

func abs[T int | int64](n T) T { return max(n, -n) }

// hexUnit is the lattice's unit across the columns of hexes, in cell widths: 1 / (2√3).
const hexUnit = 0.28867513459481288225

// pitch is how far apart the lattice has its columns of cells. Rows are always 2 apart.
func (g Geometry) pitch() int64 {
	if g.IsHex() {
		return 3
	}
	return 2
}

// drop is 1 for a column of hexes that lies half a hex lower.
func (g Geometry) drop(column int64) int64 {
	switch g {
	case OddQ, OddR:
		return column & 1
	case EvenQ, EvenR:
		return ^column & 1
	default:
		return 0
	}
}

// lattice returns the centre of a cell.
func (g Geometry) lattice(c Cell) vector {
	column, row := int64(c.X), int64(c.Y)
	if g.InRows() {
		column, row = row, column
	}
	return vector{g.pitch()*(column+1) - 1, 2*row + 1 + g.drop(column)}
}

// cell returns the cell that has its centre at v.
func (g Geometry) cell(v vector) Cell {
	column := (v.x+1)/g.pitch() - 1
	row := (v.y - 1 - g.drop(column)) / 2
	if g.InRows() {
		column, row = row, column
	}
	return Cell{int(column), int(row)}
}

func (g Geometry) point(v vector) Point {
	switch {
	case g.InRows():
		return Point{float64(v.y) / 2, float64(v.x) * hexUnit}
	case g.IsHex():
		return Point{float64(v.x) * hexUnit, float64(v.y) / 2}
	default:
		return Point{float64(v.x) / 2, float64(v.y) / 2}
	}
}

// outline returns a cell's corners, measured from its centre.
func (g Geometry) outline() []vector {
	if g.IsHex() {
		return []vector{{-1, -1}, {1, -1}, {2, 0}, {1, 1}, {-1, 1}, {-2, 0}}
	}
	return []vector{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
}

func (g Geometry) side(a, b Cell) (p, q vector, ok bool) {
	centre, outline := g.lattice(a), g.outline()
	d := g.lattice(b).minus(centre)
	for i, v := range outline {
		if w := outline[(i+1)%len(outline)]; v.plus(w) == d {
			return centre.plus(v), centre.plus(w), true
		}
	}
	return p, q, false
}

// Between returns the cells that the line between the centres of a and b passes through, in order
// and without a and b. To touch a corner is not to pass through, but a line that runs along a
// hexside passes through both hexes. Between(b, a) is the same list backwards.
func (g Geometry) Between(a, b Cell) []Cell {
	if g.Distance(a, b) < 2 {
		return nil
	}
	start := g.lattice(a)
	d := g.lattice(b).minus(start)
	// Cells come in the order of their centres along the line, by true lengths, not stretched ones.
	along := d
	if g.IsHex() {
		along.y *= 3
	}
	var found []vector
	outline, pitch := g.outline(), g.pitch()
	for x := min(d.x, 0); x <= max(d.x, 0); x += pitch {
		low, high := heights(vector{}, d, x-2, x+2)
		low--
		low -= (low + g.drop(x/pitch) + g.drop(0)) & 1
		for y := low; y <= high+1; y += 2 {
			v := vector{x, y}
			if t := along.dot(v); t > 0 && t < along.dot(d) && pierces(d, v, outline) {
				found = append(found, v)
			}
		}
	}
	slices.SortFunc(found, func(v, w vector) int {
		return cmp.Or(cmp.Compare(along.dot(v), along.dot(w)), cmp.Compare(d.cross(v), d.cross(w)))
	})
	cells := make([]Cell, len(found))
	for i, v := range found {
		cells[i] = g.cell(start.plus(v))
	}
	return cells
}

// pierces reports whether the line through the origin and d enters a cell or runs along its side.
func pierces(d, centre vector, outline []vector) bool {
	var sides [3]int
	for _, v := range outline {
		sides[1+cmp.Compare(d.cross(centre.plus(v)), 0)]++
	}
	return sides[0] > 0 && sides[2] > 0 || sides[1] == 2
}

// heights returns bounds on y for the part of the segment pq whose x is from left to right.
func heights(p, q vector, left, right int64) (low, high int64) {
	if p.x == q.x {
		return min(p.y, q.y), max(p.y, q.y)
	}
	at := func(x int64) float64 {
		x = min(max(x, min(p.x, q.x)), max(p.x, q.x))
		return float64(p.y) + float64(x-p.x)*float64(q.y-p.y)/float64(q.x-p.x)
	}
	a, b := at(left), at(right)
	return int64(math.Floor(min(a, b))) - 1, int64(math.Ceil(max(a, b))) + 1
}
