package cases

import (
	"iter"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

// A line is one way for a step to lie on a grid. On squares and hexes it joins two cells, along a
// direction of the grid unless the move goes in any. On a free grid it has any angle. In place it
// points where the mover faces, as it does along a link and among areas.
//
// A mover starts facing along a direction of its grid, and turns only as the rules turn it.
type line struct {
	direction, dx, dy int64
	diagonal, between bool
	// loose marks one whose dx and dy are not known.
	loose bool
	// inRows marks hexes with pointed tops, whose directions lie 30 degrees round from the others'.
	inRows bool
}

// A known is a number, if it has been given.
type known struct {
	value.Value
	given bool
}

func exactly(x value.Value) known { return known{x, true} }

func (k known) admits(n int64) bool { return !k.given || k.Value == value.Int(n) }

// demands are what some facts ask of a line.
type demands struct {
	distance, direction, bearing, facing, dx, dy known
	// facings are those to choose from, if the question gives some.
	facings               *options
	diagonal, notDiagonal bool
	// between asks for cells between start and end, and adjacent for none.
	moves, between, adjacent bool
	// linked asks for a link, and edged for an edge on the way.
	linked, edged bool
}

// lines are those that the move at hand can take, on any side.
type lines struct {
	w *Walker
	// nearest and farthest bound the range, under all inputs, and rangeReads is what it reads.
	nearest, farthest float64
	rangeReads        map[*Variable]bool
	grids             [grid.NoGrid + 1]bool
	// fourWay and eightWay are whether some side's squares are so, linked and gridded whether its move goes
	// along links or not, and offsets whether its rules read dx or dy.
	fourWay, eightWay, linked, gridded, offsets bool
	// crooked is whether the move goes in any direction, and vertical whether it may rise in place.
	crooked, vertical bool
	// width is the mover's, or 1 if that varies. cellSize is the least of a free grid.
	width    int
	cellSize float64

	rings  map[int][]line
	exists map[demands]bool
}

// From farthestRing cells on, a ring has a line at every whole degree.
const farthestRing = 128

func (w *Walker) newLines() *lines {
	l := &lines{w: w, nearest: math.Inf(1), cellSize: math.Inf(1), rangeReads: map[*Variable]bool{}, rings: map[int][]line{}, exists: map[demands]bool{}}
	for side, m := range w.Machines {
		l.grids[m.Grid.Kind] = true
		l.fourWay, l.eightWay = l.fourWay || m.Grid.FourWay, l.eightWay || m.Grid.Kind == grid.Square && !m.Grid.FourWay
		l.offsets = l.offsets || m.Reads(m.Builtin.DX) || m.Reads(m.Builtin.DY)
		width, err := ir.Fold(m.Grid.Footprint, nil)
		if n := int(min(max(degrees(width), 1), maxWidth)); err == nil && (side == 0 || n == l.width) {
			l.width = n
		} else {
			l.width = 1
		}
		p := prove.New(m)
		l.cellSize = min(l.cellSize, p.Bounds(prove.Scene{}, m.Grid.Size).Low())
		for _, move := range m.Moves {
			if w.q.Lone || move == w.moves[side] {
				l.take(m, move, p)
			}
		}
		w.work += p.Work
	}
	switch {
	case w.q.Lone:
		l.nearest, l.farthest = 0, math.Inf(1)
	case w.q.Beyond:
		l.nearest, l.farthest = min(l.nearest, l.farthest)-1, max(l.nearest, l.farthest)+1
	}
	l.nearest, l.gridded = max(min(l.nearest, l.farthest), 0), l.gridded || !l.linked || w.q.Lone
	return l
}

// maxWidth is the widest mover that a map takes.
const maxWidth = 8

func (l *lines) take(m *step.Machine, move *ir.Move, p *prove.Prover) {
	nearest, farthest := 1.0, 1.0
	if scene := (prove.Scene{Move: move}); move.Nearest != nil {
		nearest, farthest = p.Bounds(scene, move.Nearest).Low(), p.Bounds(scene, move.Farthest).High()
	} else if move.Along != nil {
		farthest = math.Inf(1)
	} else if m.Grid.Kind == grid.Free {
		nearest, farthest = 0, math.Inf(1)
	}
	l.linked, l.gridded = l.linked || move.Along != nil, l.gridded || move.Along == nil
	l.nearest, l.farthest, l.crooked = min(l.nearest, nearest), max(l.farthest, farthest), l.crooked || move.AnyDirection
	for _, v := range ir.Reads(move.Nearest, move.Farthest) {
		l.rangeReads[l.w.of[v]] = true
	}
	l.w.work += len(move.Clauses)
	own := slices.DeleteFunc(slices.Clone(move.Clauses), func(c *ir.Clause) bool { return c.Rule != nil && len(c.Rule.On) != 1 })
	l.vertical = l.vertical || slices.ContainsFunc(ir.Reads(ir.Exprs(own...)...), func(v *ir.Var) bool { return familyOf(v) == "height" })
}

// exist reports whether some line meets the demands.
func (l *lines) exist(d demands) bool {
	exists, asked := l.exists[d]
	if !asked {
		for range l.meeting(d) {
			exists = true
			break
		}
		l.exists[d] = exists
	}
	return exists
}

// meeting yields the line and the facing of each step that meets the demands.
func (l *lines) meeting(d demands) iter.Seq2[line, int64] {
	return func(yield func(line, int64) bool) {
		// turned tries a line with each facing, or with the two that the bearing leaves.
		turned := func(way line, facings []int64) bool {
			if by, direction := degrees(d.bearing.Value), way.direction; d.bearing.given {
				facings = slices.DeleteFunc([]int64{(direction + by) % 360, (direction + 360 - by) % 360}, func(x int64) bool { return by > 180 || !slices.Contains(facings, x) })
			}
			l.w.work += len(facings)
			return !slices.ContainsFunc(facings, func(facing int64) bool { return !yield(way, facing) })
		}
		inColumns, inRows := l.facings(d, false), l.facings(d, l.grids[grid.Hex])
		for cells := range l.lengths(d) {
			ahead := cells == 0 && l.gridded && !d.moves || cells > 0 && l.linked && !d.edged
			if ahead && !d.between && !d.diagonal && d.dx.admits(0) && d.dy.admits(0) && slices.ContainsFunc(slices.Concat(inColumns, inRows), func(facing int64) bool {
				return d.direction.admits(facing) && !turned(line{direction: facing}, []int64{facing})
			}) {
				return
			}
			if !l.gridded || d.linked {
				continue
			}
			for i, line := range l.ring(cells) {
				facings := inColumns
				if l.w.work += i & 1; line.inRows {
					facings = inRows
				}
				if line.meets(&d) && !turned(line, facings) {
					return
				}
			}
		}
	}
}

func (l line) meets(d *demands) bool {
	return d.direction.admits(l.direction) && (l.loose || d.dx.admits(l.dx) && d.dy.admits(l.dy)) && (l.diagonal && !d.notDiagonal || !l.diagonal && !d.diagonal) && (l.between && !d.adjacent || !l.between && !d.between)
}

// angles lists, in rising order, each direction, bearing or facing that meets the demands.
func (l *lines) angles(d demands, name string) []value.Value {
	most := 360
	if name == "bearing" {
		most = 181
	} else if name == "direction" && !d.facing.given && !d.bearing.given && d.facings == nil && l.nearest > 0 {
		d.facings = listed(value.Int(0), value.Int(30)) // one for each layout will do
	}
	var seen [360]bool
	var all []value.Value
	for way, facing := range l.meeting(d) {
		angle := angleBetween(way.direction, facing)
		switch name {
		case "direction":
			angle = way.direction
		case "facing":
			angle = facing
		}
		if !seen[angle] {
			seen[angle], all = true, append(all, value.Int(angle))
		}
		if len(all) == most {
			break
		}
	}
	return sorted(all)
}

// shifts lists each dx, or else each dy, that meets the demands.
func (l *lines) shifts(d demands, east bool) (all []value.Value) {
	seen := map[int64]bool{}
	for way := range l.meeting(d) {
		if x := map[bool]int64{true: way.dx, false: way.dy}[east]; !seen[x] {
			seen[x], all = true, append(all, value.Int(x))
		}
	}
	return sorted(all)
}

// lengths yields the cells that a step may cover: those of its distance, or else enough of its range
// to have lines with and without cells between. A free grid's lines are alike at every length.
func (l *lines) lengths(d demands) iter.Seq[int] {
	low, high := l.nearest, l.farthest
	if d.distance.given {
		low, high = d.distance.Float64(), d.distance.Float64()
	}
	if l.grids[grid.Free] {
		high = math.Ceil(high)
	}
	first, aside := int(min(math.Ceil(low), farthestRing)), 0
	if l.offsets && !l.grids[grid.Free] {
		first, aside = int(min(math.Ceil(low), longestList)), int(min(math.Abs(d.dx.Float64())+math.Abs(d.dy.Float64()), longestList))
	}
	return func(yield func(int) bool) {
		for cells := first; cells <= first+aside+2*l.width+1 && float64(cells) <= high; cells++ {
			if !yield(cells) {
				return
			}
		}
	}
}

// facings lists those that the demands leave, on one layout of hexes or on any other grid.
func (l *lines) facings(d demands, inRows bool) (all []int64) {
	unit := l.w.facingUnit()
	fits := func(facing int64, inRows bool) bool {
		return inRows && (facing+330)%unit == 0 || !inRows && facing%unit == 0
	}
	given := d.facings
	if d.facing.given {
		given = listed(d.facing.Value)
	}
	if given == nil {
		for facing := map[bool]int64{true: 30 % unit}[inRows]; facing < 360; facing += unit {
			all = append(all, facing)
		}
		return all
	}
	for _, x := range given.values {
		if facing := degrees(x); fits(facing, inRows) || !l.grids[grid.Hex] || !fits(facing, !inRows) {
			all = append(all, facing)
		}
	}
	return all
}

func angleBetween(a, b int64) int64 {
	angle := max(a-b, b-a)
	return min(angle, 360-angle)
}

// ring lists the lines that cover some cells.
func (l *lines) ring(cells int) []line {
	if ring, ok := l.rings[cells]; ok || cells == 0 {
		return ring
	}
	var ring []line
	if l.eightWay {
		ring = l.around(grid.Squares, cells)
	}
	if l.fourWay {
		ring = append(ring, l.around(grid.FourWay, cells)...)
	}
	if l.grids[grid.NoGrid] {
		ring = append(ring, line{between: cells > 1})
	}
	if l.grids[grid.Hex] {
		ring = slices.Concat(ring, l.around(grid.OddQ, cells), l.around(grid.OddR, cells))
	}
	// From some 80 cells on, a line beside a diagonal has the same rounded direction.
	far := l.crooked && l.farthest > 80*l.cellSize
	for direction := int64(0); direction < 360 && l.grids[grid.Free]; direction++ {
		for _, diagonal := range slices.Compact([]bool{direction%90 == 45, direction%90 == 45 && !far}) {
			ring = append(ring, line{direction: direction, diagonal: diagonal, loose: true}, line{direction: direction, diagonal: diagonal, between: true, loose: true})
		}
	}
	l.w.work += 4 * len(ring)
	l.rings[cells] = ring
	return ring
}

// around walks the cells at some distance from 0,0, corner by corner.
func (l *lines) around(g grid.Geometry, cells int) (ring []line) {
	directions := g.Directions()
	for i, direction := range directions {
		onward := directions[(i+2)%len(directions)]
		if g == grid.FourWay || !g.IsHex() && i%2 == 1 {
			onward = direction + 135
		}
		for n := range map[bool]int{false: 1, true: cells}[l.crooked] {
			to := g.Step(g.Step(grid.Cell{}, direction, cells), onward, n)
			heading, _ := g.Heading(grid.Cell{}, to)
			dx, dy := g.Offset(grid.Cell{}, to)
			ring = append(ring, line{
				direction: int64(heading), dx: int64(dx), dy: int64(dy), diagonal: !g.IsHex() && dx*dx == dy*dy, between: l.passesCells(g, to), inRows: g.InRows(),
			})
		}
	}
	return ring
}

// passesCells reports whether a step from 0,0 takes the mover over a cell that is under it at neither end.
func (l *lines) passesCells(g grid.Geometry, to grid.Cell) bool {
	if g == grid.FourWay {
		g = grid.Squares
	}
	cells := g.Distance(grid.Cell{}, to)
	if l.width == 1 || cells > 2*l.width {
		return cells > 1
	}
	ends := slices.Concat(g.Footprint(grid.Cell{}, l.width), g.Footprint(to, l.width))
	l.w.work += len(ends) * cells
	return slices.ContainsFunc(g.Between(grid.Cell{}, to), func(c grid.Cell) bool {
		return slices.ContainsFunc(g.Footprint(c, l.width), func(under grid.Cell) bool { return !slices.Contains(ends, under) })
	})
}
