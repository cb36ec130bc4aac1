// Package ground turns a line on a map into the facts of a step. Make a [Field], call
// [Field.Survey] for a pair of cells, and answer a frame's questions with [Field.Fact].
package ground

import (
	"fmt"
	"slices"
	"sync"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// The widest piece and the longest reach, in cells.
const (
	maxWidth = 8
	maxReach = 100
)

// A Board is a map with its meaning under one ruleset. It is immutable.
type Board struct {
	*grid.Map
	Legend   *legend.Legend
	Geometry grid.Geometry
	barriers *grid.Barriers
	links    map[grid.Cell][]Jump
	// areas is nil on a grid.
	areas *areas
	// clearances are by the mover's width. Each is measured once, when first needed.
	clearances [maxWidth + 1]func() (*grid.Clearance, error)
}

// NewBoard binds a map's names.
func NewBoard(r *ir.Ruleset, m *grid.Map, renames map[string]string) (*Board, error) {
	l, err := legend.Bind(r, m, renames)
	if err != nil {
		return nil, err
	}
	b := &Board{Map: l.Map, Legend: l, Geometry: l.Geometry, links: linksOf(r, l)}
	inTheWay := func(edge int) bool { return !l.Map.Edges[edge].Open && l.Edges[edge] != legend.Ignored }
	if l.Geometry == grid.Areas {
		b.areas = areasOf(l, inTheWay)
	} else {
		b.barriers = grid.BarriersOf(l.Map, l.Geometry, inTheWay)
	}
	if r.Grid.FourWay {
		b.Geometry = grid.FourWay
	}
	for width := range b.clearances {
		b.clearances[width] = sync.OnceValues(func() (*grid.Clearance, error) { return grid.NewClearance(b.barriers, width) })
	}
	return b, nil
}

// A Field is a board as one mover sees it, under fixed inputs. It is for one goroutine.
type Field struct {
	*Board
	// Footprint is the mover's width in cells, and Size a cell's in the grid's unit.
	Footprint int
	Size      value.Value

	m *step.Machine
	// slots gives the place in Survey.counts of each variable that is wanted, from 1.
	slots  []int
	counts int
	wants  wants
	sets   terrainSets
	// The terrains of each tile, as a step that ends there, crosses it or passes beside it sees them.
	tileSet, crossedSet, sideSet []int32
	// crowds has the kinds of figure that are on the map, and surveys counts those that looked at them.
	crowds  []*crowd
	surveys int
	// gaps are the distances to figures that are wanted.
	gaps []*ir.Var
	// body has the offsets of the mover's cells, by the parity of its own.
	body [2][]grid.Cell
	// work is the frame's, to which effort is charged.
	work   *int
	effort effort
	// barrierNames holds the names of undeclared walls and doors, from 1.
	barrierNames []string
	cells        struct{ from, to, crossed, way []grid.Cell }
	edges        []int
	clearance    *grid.Clearance
	// lines holds the cells between the ends of a step, by its offset and parity.
	lines map[[3]int][]grid.Cell
	// solid flags the tiles that are impassable whatever the mover does, if anything asks.
	solid []bool
	// onward and around spread over areas: along their links, and against them too.
	onward, around spread
}

// An effort is what a field has taken: ticks of a few nanoseconds that are yet to be charged, and
// bytes of what it remembers.
type effort struct{ ticks, bytes int }

// charge counts the effort so far as work of the frame, so that the limits of plans and searches cover it.
func (f *Field) charge() {
	const ticksPerWork = 8
	*f.work += f.effort.ticks / ticksPerWork
	f.effort.ticks %= ticksPerWork
}

// Bytes is about how much memory the field has taken for what it remembers.
func (f *Field) Bytes() int { return f.effort.bytes }

// ReadsBetween reports whether the cells between the ends of a step are part of its survey.
func (f *Field) ReadsBetween() bool { return f.wants.between }

// wants is which parts of a Survey are worked out. The rest stay zero, so that surveys which differ
// only in what no rule reads are equal. Between is whether any part comes from the cells crossed.
type wants struct{ left, corners, heights, between bool }

// Needs is what may be asked of a field.
type Needs struct {
	// Reads tells which variables the rules may read.
	Reads func(*ir.Var) bool
	// Crossing is whether some move must not cross impassable cells.
	Crossing bool
}

// NewField reads the sizes of things from a frame. With nil needs, anything may be asked. Otherwise
// the frame's inputs must stay as they are.
func NewField(b *Board, f *step.Frame, needs *Needs) (*Field, error) {
	wanted := func(v *ir.Var) bool { return v != nil && (needs == nil || needs.Reads(v)) }
	m := f.M
	field := &Field{Board: b, m: m, work: &f.Work, slots: make([]int, len(m.All)), barrierNames: []string{""}, lines: map[[3]int][]grid.Cell{}}
	var err error
	if field.Size, err = CellSize(f); err != nil {
		return nil, err
	}
	if field.Footprint, err = cellCount(f, m.Grid.Footprint, "footprint", 1, maxWidth); err != nil {
		return nil, err
	}
	if field.clearance, err = b.clearances[field.Footprint](); err != nil {
		return nil, err
	}
	for _, anchor := range [...]grid.Cell{{}, {X: 1, Y: 1}} {
		body := b.Geometry.Footprint(anchor, field.Footprint)
		for i, c := range body {
			body[i] = grid.Cell{X: c.X - anchor.X, Y: c.Y - anchor.Y}
		}
		field.body[b.Geometry.Parity(anchor)] = body
	}
	field.sets.effort = &field.effort
	if err = field.placeFigures(f, wanted); err != nil {
		return nil, err
	}
	field.wants = wants{
		left: wanted(m.Builtin.From), corners: wanted(m.Builtin.Corners) && !b.Geometry.IsHex(),
	}
	count := func(want bool, vars ...*ir.Var) {
		for _, v := range vars {
			if want || wanted(v) {
				field.counts++
				field.slots[v.Index] = field.counts
			}
		}
	}
	for _, v := range m.Vars {
		if measure := v.Measure(); measure == ir.Levels || measure == ir.Height {
			count(false, v)
		}
	}
	field.wants.heights = field.counts > 0
	for _, x := range m.Features {
		count(false, x.Here, x.From, x.Crossed)
		field.wants.between = field.wants.between || wanted(x.Crossed)
	}
	for _, x := range m.Edges {
		count(x.Impassable, x.Crossing)
	}
	for _, x := range m.Figures {
		count(false, x.Occupants, x.Crossed, x.Near, x.WasNear, x.Leaving, x.Distance, x.WasDistance)
		for _, v := range [...]*ir.Var{x.Distance, x.WasDistance} {
			if wanted(v) {
				field.gaps = append(field.gaps, v)
			}
		}
		field.wants.between = field.wants.between || wanted(x.Crossed) && len(field.crowds) > 0
	}
	field.sortTerrains(f, needs)
	field.findSolid(f)
	field.wants.between = field.wants.between || wanted(m.Builtin.Peak) || slices.Max(field.crossedSet) > 0
	field.charge()
	return field, nil
}

// CellSize returns the width of a cell in the grid's unit.
func CellSize(f *step.Frame) (value.Value, error) {
	size, err := f.Eval(f.M.Grid.Size)
	if err == nil && (value.Sign(size) <= 0 || value.IsImpassable(size)) {
		err = source.Errorf(f.M.Grid.Size.Span, "bad-size", "a cell's size would be %s; it must be a number above 0", size)
	}
	return size, err
}

func cellCount(f *step.Frame, e *ir.Expr, what string, least, most int64) (int, error) {
	x, err := f.Eval(e)
	n, whole := value.Whole(x)
	if err == nil && (!whole || n < least || n > most) {
		err = source.Errorf(e.Span, "bad-size", "the %s would be %s; it must be a whole number of cells from %d to %d", what, x, least, most)
	}
	return int(n), err
}

// Fits returns an error unless the whole mover is on the map at c.
func (f *Field) Fits(c grid.Cell) error {
	bounds := fmt.Sprintf("the map runs from %s to %s", f.Origin, grid.Cell{X: f.Origin.X + f.Width - 1, Y: f.Origin.Y + f.Height - 1})
	if !f.Contains(c) {
		return fmt.Errorf("%s is off the map: %s", c, bounds)
	}
	if !f.Holds(c) {
		return fmt.Errorf("a mover %d cells wide does not fit on the map at %s: %s", f.Footprint, c, bounds)
	}
	return nil
}

// Holds reports whether the whole mover is on the map at c.
func (f *Field) Holds(c grid.Cell) bool {
	return f.holds(f.under(c, make([]grid.Cell, 0, maxWidth*maxWidth)))
}

func (f *Field) under(c grid.Cell, into []grid.Cell) []grid.Cell {
	if f.Footprint == 1 {
		return append(into, c)
	}
	for _, by := range f.body[f.Geometry.Parity(c)] {
		into = append(into, grid.Cell{X: c.X + by.X, Y: c.Y + by.Y})
	}
	return into
}

func (f *Field) holds(cells []grid.Cell) bool {
	for _, c := range cells {
		if !f.Contains(c) {
			return false
		}
	}
	return true
}
