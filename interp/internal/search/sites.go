package search

import (
	"slices"

	"github.com/rulec/rulec/internal/grid"
	"github.com/rulec/rulec/interp/internal/ground"
)

// The bounds of the tree of tiles: its entries, and the longest step that it serves.
const (
	maxTree      = 1 << 22
	longestProbe = 3
)

// offMap is the site of a step at whose end the mover does not fit on the map.
const offMap = -1

// sites numbers the distinct sites of steps, from 1, so that a step's result is remembered by what
// the rules read of the map and not by where it is.
//
// A short straight step on a map without edges and figures is looked up in a tree, one level for each
// cell that bears on it. Any other is surveyed once for each cell that it is tried from.
type sites struct {
	field *ground.Field
	all   []ground.Site
	ids   map[string]int32
	// tree holds nodes end to end, each with an entry for each class of tile. An entry is where the
	// next node starts, or at the last level a site. The node at 0 stays all zeros, for "not yet".
	tree          []int32
	roots         map[[2]int]int32
	along, beside classes
	byCell        pages

	scratch ground.Site
	key     []byte
}

type classes struct {
	of    []int32
	count int
}

// A probe is a cell that bears on a step: its offset in the map's index, by parity.
type probe struct {
	offset [2]int
	classes
}

func newSites(field *ground.Field) *sites {
	along, beside := field.Classes()
	s := &sites{
		field: field, all: make([]ground.Site, 1), ids: map[string]int32{}, roots: map[[2]int]int32{},
		along:  classes{along, int(slices.Max(along)) + 1},
		beside: classes{beside, int(slices.Max(beside)) + 1},
		byCell: newPages(field.Width, field.Height),
	}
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

// prepare gives a straight shape its probes, from a step of it for each parity. Shapes that probe
// as many cells in the same roles share a root, since direction is no part of a site.
func (s *sites) prepare(sh *shape, from, to [2]grid.Cell) {
	f := s.field
	sides := f.HasSides(from[0], to[0])
	if f.Index == nil || sh.cells > longestProbe || sides && sh.cells > 1 {
		return
	}
	for p := range from {
		cells := append(f.Geometry.Between(from[p], to[p]), to[p])
		roles := slices.Repeat([]classes{s.along}, len(cells))
		if sides {
			cells = append(cells, grid.Cell{X: to[p].X, Y: from[p].Y}, grid.Cell{X: from[p].X, Y: to[p].Y})
			roles = append(roles, s.beside, s.beside)
		}
		if p == 0 {
			sh.probes = make([]probe, len(cells))
		} else if !f.Geometry.IsHex() {
			break
		}
		for i, c := range cells {
			sh.probes[i].classes, sh.probes[i].offset[p] = roles[i], (c.Y-from[p].Y)*f.Width+c.X-from[p].X
		}
	}
	kind := [2]int{max(sh.cells, 1), len(sh.probes)}
	if s.roots[kind] == 0 {
		s.roots[kind] = s.node(s.along.count)
	}
	sh.root = s.roots[kind]
}

// find returns the site of a step that stays on the map. x and y count from the map's corner.
func (s *sites) find(sh *shape, x, y, parity int) int32 {
	f := s.field
	from := grid.Cell{X: f.Origin.X + x, Y: f.Origin.Y + y}
	if sh.root != 0 && f.ByTiles(from, sh.cells) {
		if entry := s.descend(sh, y*f.Width+x, parity); entry != nil {
			if *entry == 0 {
				*entry = s.survey(sh, from, parity)
			}
			return *entry
		}
	}
	entry := &sh.site
	if f.Index != nil || !f.Plain() {
		entry = s.byCell.at(sh.id, x, y)
	}
	if *entry == 0 {
		*entry = s.survey(sh, from, parity)
	}
	return *entry
}

// descend returns the tree's last entry for a step, and grows the tree to it if there is room.
func (s *sites) descend(sh *shape, cell, parity int) *int32 {
	index := s.field.Index
	at := sh.root + s.along.of[index[cell]]
	for _, p := range sh.probes {
		if s.tree[at] == 0 {
			node := s.node(p.count)
			if s.tree[at] = node; node == 0 {
				return nil
			}
		}
		at = s.tree[at] + p.of[index[cell+p.offset[parity]]]
	}
	return &s.tree[at]
}

func (s *sites) survey(sh *shape, from grid.Cell, parity int) int32 {
	if !s.field.Survey(from, grid.Cell{X: from.X + sh.dx[parity], Y: from.Y + sh.dy[parity]}, &s.scratch) {
		return offMap
	}
	s.key = s.scratch.AppendKey(s.key[:0])
	id := s.ids[string(s.key)]
	if id == 0 {
		id = int32(len(s.all))
		s.ids[string(s.key)], s.all = id, append(s.all, s.scratch.Clone())
	}
	return id
}
