package ground

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/internal/value"
)

// A Jump is a link as seen from one of its ends.
type Jump struct {
	To     grid.Cell
	Kind   *ir.Link
	Length int
}

// Stride returns that of a step along the jump.
func (j *Jump) Stride() Stride { return Stride{Distance: value.Int(int64(j.Length)), Link: j.Kind} }

// linksOf lists the jumps from each cell, the shortest first. Of two of one kind to one cell it keeps the shorter.
func linksOf(r *ir.Ruleset, l *legend.Legend) (all map[grid.Cell][]Jump) {
	var named []int
	for i, kind := range l.Links {
		if kind >= 0 {
			named = append(named, i)
		}
	}
	if named == nil {
		return nil
	}
	slices.SortStableFunc(named, func(a, b int) int { return l.Map.Links[a].Level - l.Map.Links[b].Level })
	type way struct {
		from, to grid.Cell
		kind     int
	}
	all, seen := map[grid.Cell][]Jump{}, map[way]bool{}
	for _, i := range named {
		link := &l.Map.Links[i]
		for back, w := range [...]way{{link.From, link.To, l.Links[i]}, {link.To, link.From, l.Links[i]}} {
			if !seen[w] && (back == 0 || !link.OneWay) {
				seen[w], all[w.from] = true, append(all[w.from], Jump{w.to, r.Links[w.kind], link.Level})
			}
		}
	}
	return all
}

// Jumps returns those from a cell, the shortest first.
func (b *Board) Jumps(from grid.Cell) []Jump { return b.links[from] }

// Linked lists the cells that have jumps, row by row.
func (b *Board) Linked() []grid.Cell {
	return slices.SortedFunc(maps.Keys(b.links), func(a, b grid.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
}

// Jump returns the one that a step takes from a cell: the shortest of the first of some kinds that has
// one. If to is not nil, it must lead there.
func (b *Board) Jump(from grid.Cell, to *grid.Cell, kinds []*ir.Link) (Jump, bool) {
	for _, kind := range kinds {
		if i := slices.IndexFunc(b.links[from], func(j Jump) bool { return j.Kind == kind && (to == nil || j.To == *to) }); i >= 0 {
			return b.links[from][i], true
		}
	}
	return Jump{}, false
}
