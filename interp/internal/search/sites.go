package search

import (
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/internal/ground"
)

// The bounds of a tree of tiles: its entries, and the cells of one step after the first.
const (
	maxTree    = 1 << 21
	mostProbes = 3
)

// offMap is the site of a step at whose end the mover does not fit on the map. The others follow it.
const offMap = 1

// sites numbers the distinct sites of steps, so that a step's result is remembered by what
// the rules read of the map and not by where it is.
//
// Each set of needs has its own. A short step on a map without edges and figures is looked up in a
// tree, one level for each cell that bears on it. Any other is surveyed.
type sites struct {
	field *ground.Field
	// id tells these sites from those of other needs.
	id    int32
	all   []ground.Site
	parts interner
	// tree holds nodes end to end, each with an entry for each class of tile. An entry is where the
	// next node starts, or at the last level a site. The node at 0 stays all zeros, for "not yet".
	tree          []int32
	roots         map[[2]int]int32
	along, beside classes
	views         map[*shape]*view

	scratch ground.Site
	key     []int32
}

type classes struct {
	of    []int32
	count int
}

// A probe is a cell that bears on a step: where it is from the start, and its offset in the map's
// index, by parity.
type probe struct {
	cell   [2]grid.Cell
	offset [2]int
	classes
}

// A view finds the sites of one shape.
type view struct {
	*sites
	// id counts the views of all sets of sites, once an arc has this one.
	id int32
	// root and probes find a site by the tiles along the step. Root is 0 if they cannot.
	root   int32
	probes []probe
	// site is the only one on ground that is the same everywhere.
	site int32
}

// bytes is about how much memory the sites hold.
func (s *sites) bytes() int {
	return (200+8*len(s.key))*len(s.all) + 8*len(s.tree) + 200*len(s.views)
}

func newSites(field *ground.Field, id int) *sites {
	along, beside := field.Classes()
	s := &sites{
		field: field, id: int32(id), all: make([]ground.Site, offMap+1), roots: map[[2]int]int32{}, views: map[*shape]*view{},
		along:  classes{along, int(slices.Max(along)) + 1},
		beside: classes{beside, int(slices.Max(beside)) + 1},
	}
	s.parts.number(nil) // for offMap
	s.node(max(s.along.count, s.beside.count))
	return s
}

// node adds a node to the tree, or returns 0 if that is full.
func (s *sites) node(entries int) int32 {
	start := len(s.tree)
	if start+entries > maxTree {
		return 0
	}
	s.tree = append(s.tree, make([]int32, entries)...)
	return int32(start)
}

// view returns the way to a shape's sites. Shapes that probe as many cells in the same roles share
// a root, since neither length nor direction is part of a site.
func (s *sites) view(sh *shape) *view {
	if v := s.views[sh]; v != nil {
		return v
	}
	f, v := s.field, &view{sites: s}
	s.views[sh] = v
	between, sides := len(f.Between(sh.from[0], sh.to[0])), f.HasSides(sh.from[0], sh.to[0])
	if f.Index == nil || between >= mostProbes || between > 0 && !sh.straight || sides && sh.cells > 1 {
		return v
	}
	v.probes = slices.Repeat([]probe{{classes: s.along}}, between+1)
	if sides {
		v.probes = append(v.probes, probe{classes: s.beside}, probe{classes: s.beside})
	}
	for p := range 2 {
		dx, dy := sh.dx[p], sh.dy[p]
		offsets := slices.Concat(f.Between(sh.from[p], sh.to[p]), []grid.Cell{{X: dx, Y: dy}, {X: dx}, {Y: dy}})
		for i := range v.probes {
			v.probes[i].cell[p], v.probes[i].offset[p] = offsets[i], offsets[i].Y*f.Width+offsets[i].X
		}
		if !f.Geometry.IsHex() {
			break
		}
	}
	kind := [2]int{between, len(v.probes)}
	if s.roots[kind] == 0 {
		s.roots[kind] = s.node(s.along.count)
	}
	v.root = s.roots[kind]
	return v
}

// known returns the site of a step within a plain map if the tree has it, or else 0. The view must have a root.
func (v *view) known(index []uint16, cell, parity int) int32 {
	tree := v.tree
	site := tree[v.root+v.along.of[index[cell]]]
	for i := range v.probes {
		p := &v.probes[i]
		site = tree[site+p.of[index[cell+p.offset[parity&1]]]]
	}
	return site
}

// find returns the site of a step. x and y count from the map's corner.
func (v *view) find(sh *shape, x, y, parity int) int32 {
	f := v.field
	if uint(x+sh.dx[parity]) >= uint(f.Width) || uint(y+sh.dy[parity]) >= uint(f.Height) {
		return offMap
	}
	from := grid.Cell{X: f.Origin.X + x, Y: f.Origin.Y + y}
	var entry *int32
	if v.root != 0 && f.ByTiles(from, sh.cells) {
		entry = v.descend(y*f.Width+x, parity)
	} else if f.Uniform() {
		entry = &v.site
	}
	if entry == nil {
		return v.survey(sh, from, parity)
	}
	if *entry == 0 {
		*entry = v.survey(sh, from, parity)
	}
	return *entry
}

// descend returns the tree's last entry for a step, and grows the tree to it if there is room.
func (v *view) descend(cell, parity int) *int32 {
	index := v.field.Index
	at := v.root + v.along.of[index[cell]]
	for i := range v.probes {
		p := &v.probes[i]
		if v.tree[at] == 0 {
			node := v.node(p.count)
			if v.tree[at] = node; node == 0 {
				return nil
			}
		}
		at = v.tree[at] + p.of[index[cell+p.offset[parity]]]
	}
	return &v.tree[at]
}

func (s *sites) survey(sh *shape, from grid.Cell, parity int) int32 {
	if !s.field.Survey(from, grid.Cell{X: from.X + sh.dx[parity], Y: from.Y + sh.dy[parity]}, &s.scratch) {
		return offMap
	}
	s.key = s.scratch.AppendParts(s.key[:0])
	id, added := s.parts.number(s.key)
	if added {
		s.all = append(s.all, s.scratch.Clone())
	}
	return id
}
