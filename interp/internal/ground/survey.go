package ground

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
)

// A Survey is all that a map says of one step, apart from its length and direction. It holds sets of
// terrains, since which of them counts is for the rules to say. Steps with equal surveys are judged alike.
type Survey struct {
	entered, left, crossed int32
	// sides are the terrains on either side of a diagonal step, and grazed the ends of walls there.
	sides           [2]int32
	grazed, barrier int32
	counts          []int32
}

// The places of a survey's parts in the list that AppendParts gives. Its counts come last.
const (
	// BarrierPart is the one that bears on a step without being a fact of it.
	BarrierPart = iota
	enteredPart
	leftPart
	crossedPart
	cornerParts
	countParts = cornerParts + 3
)

// AppendParts appends numbers that are equal for equal surveys. [Field.Parts] tells which make a fact.
func (s *Survey) AppendParts(parts []int32) []int32 {
	return append(append(parts, s.barrier, s.entered, s.left, s.crossed, s.sides[0], s.sides[1], s.grazed), s.counts...)
}

// Clone returns a copy that later surveys do not change.
func (s *Survey) Clone() Survey {
	c := *s
	c.counts = slices.Clone(s.counts)
	return c
}

// Survey asks the map about a step, which is in place if the cells are equal. The mover must fit
// at from. It reports false if the mover does not fit at to. A linked step passes nothing on its way.
func (f *Field) Survey(from, to grid.Cell, linked bool, s *Survey) bool {
	c := &f.cells
	if c.to = f.under(to, c.to[:0]); !f.holds(c.to) {
		return false
	}
	c.from, c.crossed = f.under(from, c.from[:0]), c.crossed[:0]
	*s = Survey{counts: append(s.counts[:0], make([]int32, f.counts)...)}
	switch {
	case linked:
		f.surveyLanding(s)
	case f.areas != nil:
		f.surveyAreas(from, to, s)
	default:
		c.crossed = f.between(from, to, c.crossed)
		f.surveyLine(from, to, s)
	}

	entered, end := f.gather(c.to, f.tileSet, s, func(x *ir.Feature) *ir.Var { return x.Here })
	left, start := f.gather(c.from, f.tileSet, s, func(x *ir.Feature) *ir.Var { return x.From })
	crossed, top := f.gather(c.crossed, f.crossedSet, s, func(x *ir.Feature) *ir.Var { return x.Crossed })
	s.entered, s.crossed = entered, crossed
	if f.wants.left {
		s.left = left
	}
	if f.wants.heights {
		f.note(s, f.m.Builtin.Rise, end-start)
		f.note(s, f.m.Builtin.Peak, max(end, top, start)-start)
		f.note(s, f.m.Builtin.Elevation, end)
	}
	for _, v := range f.gaps {
		f.note(s, v, nobody)
	}
	if len(f.crowds) > 0 {
		f.surveyFigures(from, to, s)
	}
	f.effort.ticks += f.counts + (len(c.from)+len(c.to)+len(c.crossed))*(3+len(f.m.Features)/2)
	f.charge()
	return true
}

// surveyLine notes what lies beside and across a line on a grid.
func (f *Field) surveyLine(from, to grid.Cell, s *Survey) {
	if f.HasSides(from, to) {
		f.surveySides(from, to, s)
	}
	if f.barriers != nil && from != to {
		f.surveyEdges(from, to, s)
	}
}

// note gives a survey its number for a fact, if that is wanted.
func (f *Field) note(s *Survey, v *ir.Var, n int) {
	if slot := f.slots[v.Index]; slot > 0 {
		s.counts[slot-1] = int32(n)
	}
}

// Between returns the offsets of the cells between the ends of a step, if they are part of its survey.
func (f *Field) Between(from, to grid.Cell) []grid.Cell {
	if !f.wants.between || f.Geometry.Distance(from, to) < 2 {
		return nil
	}
	const mostLines = 1 << 10
	key := [3]int{to.X - from.X, to.Y - from.Y, f.Geometry.Parity(from)}
	line := f.lines[key]
	if line == nil {
		for _, c := range f.Geometry.Between(from, to) {
			line = append(line, grid.Cell{X: c.X - from.X, Y: c.Y - from.Y})
		}
		if f.effort.ticks += 16 * len(line); len(f.lines) < mostLines {
			f.lines[key], f.effort.bytes = line, f.effort.bytes+16*cap(line)
		}
	}
	return line
}

// between lists the cells on the map that the mover passes over, without those at either end.
func (f *Field) between(from, to grid.Cell, into []grid.Cell) []grid.Cell {
	line := f.Between(from, to)
	if line == nil {
		return into
	}
	for _, offset := range line {
		into = f.under(grid.Cell{X: from.X + offset.X, Y: from.Y + offset.Y}, into)
	}
	if f.Footprint == 1 {
		return slices.DeleteFunc(into, func(c grid.Cell) bool { return !f.Contains(c) || c == to })
	}
	f.effort.ticks += 2 * len(into)
	start, end := f.Geometry.Zone(from, f.Footprint, 0), f.Geometry.Zone(to, f.Footprint, 0)
	return slices.DeleteFunc(into, func(c grid.Cell) bool {
		at := f.Geometry.Axes(c)
		return !f.Contains(c) || start.Holds(at) || end.Holds(at)
	})
}

// gather returns the terrains and the highest elevation of some cells, and notes their highest features.
func (f *Field) gather(cells []grid.Cell, sets []int32, s *Survey, variable func(*ir.Feature) *ir.Var) (terrains int32, elevation int) {
	elevation = math.MinInt32
	for n, c := range cells {
		tile := f.TileAt(c)
		terrains = f.sets.union(terrains, sets[tile])
		elevation = max(elevation, f.Tiles[tile].Elevation)
		levels := f.Legend.Tiles[tile].Features
		for i, feature := range f.m.Features {
			if slot := f.slots[variable(feature).Index]; slot > 0 {
				level := int32(0)
				if levels != nil {
					level = int32(levels[i])
				}
				if n == 0 || level > s.counts[slot-1] {
					s.counts[slot-1] = level
				}
			}
		}
	}
	return terrains, elevation
}

// HasSides reports whether the cells beside a step are part of its survey.
func (f *Field) HasSides(from, to grid.Cell) bool { return f.wants.corners && diagonal(from, to) }

func diagonal(from, to grid.Cell) bool {
	dx, dy := to.X-from.X, to.Y-from.Y
	return dx != 0 && (dx == dy || dx == -dy)
}

// surveySides gathers the cells whose corners a diagonal step brushes, on either hand.
func (f *Field) surveySides(from, to grid.Cell, s *Survey) {
	n := grid.Squares.Distance(from, to)
	dx, dy, width := (to.X-from.X)/n, (to.Y-from.Y)/n, f.Footprint
	// lead is the offset of the line of cells that a step enters, and trail of the one it leaves.
	lead := func(d int) int { return max(d*width, d) }
	trail := func(d int) int { return max(-d*(width-1), 0) }
	for i := range n {
		x, y := from.X+i*dx, from.Y+i*dy
		for side, c := range [...]grid.Cell{{X: x + lead(dx), Y: y + trail(dy)}, {X: x + trail(dx), Y: y + lead(dy)}} {
			s.sides[side] = f.sets.union(s.sides[side], f.sideSet[f.TileAt(c)])
		}
	}
	slices.Sort(s.sides[:])
}

// surveyEdges notes the edges that any cell of the mover crosses, that lie under it at the end, or
// that leave it too little room.
func (f *Field) surveyEdges(from, to grid.Cell, s *Survey) {
	for i, start := range f.cells.from {
		grazed := f.cross(start, f.cells.to[i])
		if f.noteEdges(s, f.clearance.Decides); grazed > 0 && f.HasSides(from, to) {
			s.grazed = max(s.grazed, f.blockedSides(start, f.cells.to[i]))
		}
	}
	// A large mover lies across a one-way edge on its way over it.
	f.underneath(func() {
		f.noteEdges(s, func(edge int) bool { return f.Edges[edge].OneWay || f.clearance.Decides(edge) })
	})
	looked := 0
	f.edges = f.clearance.Stops(from, to, f.edges[:0], &looked)
	f.effort.ticks += 24*looked + len(f.cells.to)*len(f.cells.to)/2
	f.noteEdges(s, func(int) bool { return false })
}

// underneath calls visit with f.edges holding, in turn, those between each two of the cells entered.
func (f *Field) underneath(visit func()) {
	for i, a := range f.cells.to {
		for _, b := range f.cells.to[:i] {
			if f.Geometry.Distance(a, b) == 1 && (f.Geometry.IsHex() || !diagonal(a, b)) {
				f.cross(a, b)
				visit()
			}
		}
	}
}

// surveyLanding bars a link that would put a large mover across a wall.
func (f *Field) surveyLanding(s *Survey) {
	if f.barriers == nil {
		return
	}
	f.underneath(func() {
		if i := slices.IndexFunc(f.edges, func(edge int) bool { return !f.Edges[edge].Passable && !f.Edges[edge].OneWay }); i >= 0 {
			s.barrier = f.barrierNamed(f.Edges[f.edges[i]].Name)
		}
	})
}

// cross puts the edges between two cells in f.edges.
func (f *Field) cross(from, to grid.Cell) (grazed int) {
	looked := 0
	f.edges, grazed = f.barriers.Trace(from, to, f.edges[:0], &looked)
	f.effort.ticks += 8 + 3*looked + 8*len(f.edges)
	return grazed
}

// noteEdges notes that a step crosses those in f.edges, with some exceptions.
func (f *Field) noteEdges(s *Survey, except func(edge int) bool) {
	for _, i := range f.edges {
		switch meaning := f.Legend.Edges[i]; {
		case except(i):
		case meaning == legend.Barrier:
			s.barrier = f.barrierNamed(f.Edges[i].Name)
		default:
			f.note(s, f.m.Edges[meaning].Crossing, 1)
		}
	}
}

// blockedSides counts the ways round a diagonal step, by two straight ones, that an impassable edge
// closes. A step that brushes the end of a wall thus cuts a corner.
func (f *Field) blockedSides(from, to grid.Cell) (sides int32) {
	for _, side := range [...]grid.Cell{{X: to.X, Y: from.Y}, {X: from.X, Y: to.Y}} {
		if f.walled(from, side) || f.walled(side, to) {
			sides++
		}
	}
	return sides
}

func (f *Field) walled(from, to grid.Cell) bool {
	f.cross(from, to)
	return slices.ContainsFunc(f.edges, func(i int) bool { return !f.Edges[i].Passable })
}

func (f *Field) barrierNamed(name string) int32 {
	i := slices.Index(f.barrierNames, name)
	if i < 0 {
		i, f.barrierNames = len(f.barrierNames), append(f.barrierNames, name)
	}
	return int32(i)
}

// ByTiles reports whether the survey of a step, of a distance and from a cell, depends on
// nothing but the tiles along and beside it.
func (f *Field) ByTiles(from grid.Cell, distance int) bool {
	return f.Plain() || f.Footprint == 1 && len(f.crowds) == 0 && distance <= 1 && !f.barriers.Near(from)
}

// Plain reports whether ByTiles holds everywhere.
func (f *Field) Plain() bool { return f.Footprint == 1 && len(f.crowds) == 0 && f.barriers == nil }

// Uniform reports whether all steps of one shape have the same survey, as on open ground with nothing on it.
func (f *Field) Uniform() bool { return f.Index == nil && f.Plain() }

// Classes numbers the tiles from 0, giving one number to tiles that no rule tells apart: as cells
// that a step leaves, crosses or enters, and as cells beside it.
func (f *Field) Classes() (along, beside []int32) {
	classes := map[string]int32{}
	var key []byte
	for i, tile := range f.Legend.Tiles {
		key = binary.AppendVarint(key[:0], int64(f.tileSet[i]))
		if f.wants.heights {
			key = binary.AppendVarint(key, int64(f.Tiles[i].Elevation))
		}
		for _, level := range tile.Features {
			key = binary.AppendVarint(key, int64(level))
		}
		class, ok := classes[string(key)]
		if !ok {
			class = int32(len(classes))
			classes[string(key)] = class
		}
		along, beside = append(along, class), append(beside, f.sideSet[i])
	}
	return along, beside
}
