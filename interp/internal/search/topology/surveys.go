package topology

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/search/numbering"
)

// Surveys numbers the distinct things that a map says of steps, so that a step's result is
// remembered by what the rules read there and not by where it is. Each set of needs has its own: a
// teleport that reads only where it lands then has far fewer than a jump.
type Surveys struct {
	Field *ground.Field
	// ID tells these surveys from those of other needs. It counts from 0.
	ID      int32
	all     []ground.Survey
	parts   numbering.Lists
	scratch ground.Survey
	key     []int32
}

// OffMap is the survey of a step at whose end the mover does not fit on the map. The others follow it.
const OffMap = 1

func newSurveys(field *ground.Field, id int) *Surveys {
	s := &Surveys{Field: field, ID: int32(id), all: make([]ground.Survey, OffMap+1)}
	s.parts.Number(nil) // for OffMap
	return s
}

// Len is above the number of every survey so far.
func (s *Surveys) Len() int { return len(s.all) }

// At returns a survey, and the numbers of its parts.
func (s *Surveys) At(id int32) (*ground.Survey, []int32) { return &s.all[id], s.parts.All[id] }

// take surveys a step, which may be along a link.
func (s *Surveys) take(from, to grid.Cell, linked bool) int32 {
	if !s.Field.Survey(from, to, linked, &s.scratch) {
		return OffMap
	}
	s.key = s.scratch.AppendParts(s.key[:0])
	id, added := s.parts.Number(s.key)
	if added {
		s.all = append(s.all, s.scratch.Clone())
	}
	return id
}

// Needs has a bit for each fact of the map that some moves may read.
type Needs uint64

const (
	// crossing is the need to know whether a cell on the way is impassable.
	crossing Needs = 1
	// lastNeed is shared by all the facts for which there is no bit left.
	lastNeed Needs = 1 << 63
	allNeeds Needs = 1<<64 - 1
)

// factBits has the bit of each fact, by its Index.
type factBits []Needs

func newFactBits(vars []*ir.Var, reads []bool) factBits {
	bits, bit := make(factBits, len(reads)), crossing
	for _, v := range vars {
		if reads[v.Index] && (v.Role == ir.Ground || v.Role == ir.Fact) && !v.Builtin.OfLine {
			if bit != lastNeed {
				bit <<= 1
			}
			bits[v.Index] = bit
		}
	}
	return bits
}

// Needs is part of [Topology].
func (bits factBits) Needs(move *ir.Move, reads []bool) (n Needs) {
	for i, read := range reads {
		if read {
			n |= bits[i]
		}
	}
	if move != nil && !move.PassesOver {
		n |= crossing
	}
	return n
}

// The bounds of a tile tree: its entries, and the cells of one step after the first.
const maxTree, mostProbes = 1 << 21, 3

// A tileTree finds the survey of a short step without taking it again, where there are no edges or
// figures. It has one level for each cell that bears on the step.
type tileTree struct {
	*Surveys
	// tree holds nodes end to end, each with an entry for each class of tile. An entry is where the
	// next node starts, or at the last level a survey. The node at 0 stays all zeros, for "not yet".
	tree  []int32
	roots map[[2]int]int32
	// along has the classes of tiles that a step leaves, crosses or enters, and beside of those beside it.
	along, beside Classes
	stencils      map[*Shape]*Stencil
}

// Classes gives one number, below Count, to the tiles that no rule tells apart.
type Classes struct {
	Of    []int32
	Count int
}

// A Probe is a cell that bears on a step. At is where it is from the start, and offset the same in
// the map's index, by parity.
type Probe struct {
	At     [2]grid.Cell
	offset [2]int
	Classes
}

// A Stencil finds the surveys of one shape, for one set of needs.
type Stencil struct {
	*tileTree
	*Shape
	// id counts the stencils of a grid, once an arc has this one.
	id int32
	// Root and Probes find a survey by the tiles along the step. Root is 0 if they cannot.
	Root   int32
	Probes []Probe
	// only is the survey on ground that is the same everywhere.
	only int32
	// anywhere has every survey on the map, once listed is set.
	anywhere []int32
	listed   bool
}

func newTileTree(s *Surveys) *tileTree {
	along, beside := s.Field.Classes()
	t := &tileTree{
		Surveys: s, roots: map[[2]int]int32{}, stencils: map[*Shape]*Stencil{},
		along: Classes{along, int(slices.Max(along)) + 1}, beside: Classes{beside, int(slices.Max(beside)) + 1},
	}
	t.node(max(t.along.Count, t.beside.Count))
	return t
}

func (t *tileTree) bytes() int {
	return (200+8*len(t.key))*t.Len() + 8*len(t.tree) + 200*len(t.stencils) + t.Field.Bytes()
}

// node adds a node to the tree, or returns 0 if that is full.
func (t *tileTree) node(entries int) int32 {
	start := len(t.tree)
	if start+entries > maxTree {
		return 0
	}
	t.tree = append(t.tree, make([]int32, entries)...)
	return int32(start)
}

// stencil returns that of a shape. Shapes that probe as many cells in the same roles share a root,
// since neither length nor direction is part of a survey.
func (t *tileTree) stencil(sh *Shape) *Stencil {
	if s := t.stencils[sh]; s != nil {
		return s
	}
	f, o, s := t.Field, &sh.offset, &Stencil{tileTree: t, Shape: sh}
	t.stencils[sh] = s
	if f.Index == nil || sh.Cells > mostProbes && f.ReadsBetween() {
		return s
	}
	between, sides := len(f.Between(o.from[0], o.to[0])), f.HasSides(o.from[0], o.to[0])
	if between >= mostProbes || between > 0 && !o.straight || sides && sh.Cells > 1 {
		return s
	}
	s.Probes = slices.Repeat([]Probe{{Classes: t.along}}, between+1)
	if sides {
		s.Probes = append(s.Probes, Probe{Classes: t.beside}, Probe{Classes: t.beside})
	}
	for p, by := range o.By {
		if p == 0 || f.Geometry.IsHex() {
			at := slices.Concat(f.Between(o.from[p], o.to[p]), []grid.Cell{by, {X: by.X}, {Y: by.Y}})
			for i := range s.Probes {
				s.Probes[i].At[p], s.Probes[i].offset[p] = at[i], at[i].Y*f.Width+at[i].X
			}
		}
	}
	kind := [2]int{between, len(s.Probes)}
	if t.roots[kind] == 0 {
		t.roots[kind] = t.node(t.along.Count)
	}
	s.Root = t.roots[kind]
	return s
}

// known returns the survey of a step within a plain map if the tree has it, or else 0. There must be a root.
func (s *Stencil) known(tiles []uint16, cell, parity int) int32 {
	tree := s.tree
	at := tree[s.Root+s.along.Of[tiles[cell]]]
	for i := range s.Probes {
		p := &s.Probes[i]
		at = tree[at+p.Of[tiles[cell+p.offset[parity&1]]]]
	}
	return at
}

// find returns the survey of a step, and keeps it in the tree if it can.
func (s *Stencil) find(n Node, parity int) int32 {
	f, x, y, by := s.Field, int(n.X), int(n.Y), s.By[parity]
	if uint(x+by.X) >= uint(f.Width) || uint(y+by.Y) >= uint(f.Height) {
		return OffMap
	}
	from, entry := grid.Cell{X: f.Origin.X + x, Y: f.Origin.Y + y}, new(int32)
	if s.Root != 0 && f.ByTiles(from, s.Cells) {
		entry = s.descend(y*f.Width+x, parity, entry)
	} else if f.Uniform() {
		entry = &s.only
	}
	if *entry == 0 {
		*entry = s.take(from, grid.Cell{X: from.X + by.X, Y: from.Y + by.Y}, false)
	}
	return *entry
}

// descend returns the tree's last entry for a step, or spare if there is no room to grow the tree to it.
func (s *Stencil) descend(cell, parity int, spare *int32) *int32 {
	tiles := s.Field.Index
	at := s.Root + s.along.Of[tiles[cell]]
	for i := range s.Probes {
		p := &s.Probes[i]
		if s.tree[at] == 0 {
			node := s.node(p.Count)
			if s.tree[at] = node; node == 0 {
				return spare
			}
		}
		at = s.tree[at] + p.Of[tiles[cell+p.offset[parity]]]
	}
	return &s.tree[at]
}
