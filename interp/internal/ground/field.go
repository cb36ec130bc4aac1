// Package ground turns a line on a map into the facts of a step. Make a [Field], call
// [Field.Survey] for a pair of cells, and answer a frame's questions with [Field.Fact].
package ground

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/grid"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/legend"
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
}

// NewBoard binds a map's names.
func NewBoard(r *ir.Ruleset, m *grid.Map, renames map[string]string) (*Board, error) {
	l, err := legend.Bind(r, m, renames)
	if err != nil {
		return nil, err
	}
	return &Board{Map: l.Map, Legend: l, Geometry: l.Geometry, barriers: grid.NewBarriers(l.Map, l.Geometry)}, nil
}

// A Field is a board as one mover sees it, under fixed inputs. It is for one goroutine.
type Field struct {
	*Board
	// Footprint is the mover's width in cells, and Size a cell's in the grid's unit.
	Footprint int
	Size      value.Value

	m *step.Machine
	// slots gives the place in Site.Counts of each variable that is wanted, from 1.
	slots   []int
	counts  int
	wants   wants
	sets    terrainSets
	tileSet []int32
	figures figures
	// barrierNames holds the names of undeclared walls and doors, from 1.
	barrierNames []string
	cells        struct{ from, to, crossed []grid.Cell }
	edges        []int
}

// wants is which parts of a Site are worked out. The rest stay zero, so that sites which differ
// only in what no rule reads are equal.
type wants struct{ left, crossed, corners, rise, peak bool }

// NewField reads the sizes of things from a frame. Wanted tells which variables may be asked for;
// nil is all.
func NewField(b *Board, f *step.Frame, wanted func(*ir.Var) bool) (*Field, error) {
	if wanted == nil {
		wanted = func(*ir.Var) bool { return true }
	}
	m := f.M
	field := &Field{Board: b, m: m, slots: make([]int, len(m.All)), barrierNames: []string{""}}
	var err error
	if field.Size, err = CellSize(f); err != nil {
		return nil, err
	}
	if field.Footprint, err = cellCount(f, m.Grid.Footprint, "footprint", 1, maxWidth); err != nil {
		return nil, err
	}
	if err = field.placeFigures(f); err != nil {
		return nil, err
	}
	field.wants = wants{
		left: wanted(m.Builtin.From), corners: wanted(m.Builtin.Corners) && !b.Geometry.IsHex(),
		rise: wanted(m.Builtin.Rise), peak: wanted(m.Builtin.Peak),
		crossed: m.MayBlock() || slices.ContainsFunc(m.TerrainProperties, func(p *ir.Property) bool {
			return p.Crossed != nil && wanted(p.Crossed)
		}),
	}
	count := func(want bool, vars ...*ir.Var) {
		for _, v := range vars {
			if want || wanted(v) {
				field.counts++
				field.slots[v.Index] = field.counts
			}
		}
	}
	for _, x := range m.Features {
		count(false, x.Here, x.From, x.Crossed)
	}
	for _, x := range m.Edges {
		count(x.Impassable, x.Crossing)
	}
	for _, x := range m.Figures {
		count(false, x.Occupants, x.Crossed, x.Near, x.WasNear, x.Leaving)
	}
	for _, tile := range b.Legend.Tiles {
		field.tileSet = append(field.tileSet, field.sets.of(tile.Terrains))
	}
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
	if !f.holds(f.under(c, nil)) {
		return fmt.Errorf("a mover %d cells wide does not fit on the map at %s: %s", f.Footprint, c, bounds)
	}
	return nil
}

func (f *Field) under(c grid.Cell, into []grid.Cell) []grid.Cell {
	if f.Footprint == 1 {
		return append(into, c)
	}
	return append(into, f.Geometry.Footprint(c, f.Footprint)...)
}

func (f *Field) holds(cells []grid.Cell) bool {
	for _, c := range cells {
		if !f.Contains(c) {
			return false
		}
	}
	return true
}

// terrainSets numbers sets of terrains. The empty set is 0.
type terrainSets struct {
	members [][]int
	ids     map[string]int32
	unions  map[[2]int32]int32
}

func (s *terrainSets) of(terrains []int) int32 {
	if s.ids == nil {
		s.members, s.ids, s.unions = [][]int{nil}, map[string]int32{}, map[[2]int32]int32{}
	}
	key := fmt.Sprint(terrains)
	if s.ids[key] == 0 {
		s.ids[key] = int32(len(s.members))
		s.members = append(s.members, terrains)
	}
	return s.ids[key]
}

func (s *terrainSets) union(a, b int32) int32 {
	if a == b || a == 0 || b == 0 {
		return max(a, b)
	}
	key := [2]int32{min(a, b), max(a, b)}
	if s.unions[key] == 0 {
		both := slices.Concat(s.members[a], s.members[b])
		slices.Sort(both)
		s.unions[key] = s.of(slices.Compact(both))
	}
	return s.unions[key]
}
