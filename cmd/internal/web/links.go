package web

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
)

// joining returns the links between two cells, as the strokes so far have left them.
func (p *painter) joining(ends [2]grid.Cell) []grid.Link {
	if p.links == nil {
		p.links = map[[2]grid.Cell][]grid.Link{}
		for _, l := range p.Links {
			key := side([2]grid.Cell{l.From, l.To})
			p.links[key] = append(p.links[key], l)
		}
	}
	return p.links[ends]
}

// adjoin reports whether an edge can lie between two cells.
func (p *painter) adjoin(cells [2]grid.Cell) bool {
	if p.Areas != nil {
		return slices.ContainsFunc(p.joining(cells), func(l grid.Link) bool { return l.Name == "" })
	}
	_, _, ok := p.geometry.Side(cells[0], cells[1])
	return ok
}

// paintLinks puts a link in the place of any of its kind between the same cells, or takes away all that join them.
func (p *painter) paintLinks(s *stroke) error {
	if len(s.Cells)%2 == 1 || s.Level < 0 {
		return fmt.Errorf("a link has two ends and a length from 1 up, but this stroke has %d and %d", len(s.Cells), s.Level)
	}
	for pair := range slices.Chunk(s.Cells, 2) {
		if !p.Contains(pair[0]) || !p.Contains(pair[1]) || pair[0] == pair[1] {
			continue
		}
		ends := side([2]grid.Cell(pair))
		links := slices.DeleteFunc(p.joining(ends), func(l grid.Link) bool { return s.Paint == "unlink" || l.Name == s.Name })
		if s.Paint != "unlink" && (s.Name != "" || p.Areas != nil) {
			links = append(links, grid.Link{Label: grid.Label{Name: s.Name, Level: cmp.Or(s.Level, 1)}, From: pair[0], To: pair[1], OneWay: s.Paint == "one-way"})
		}
		p.links[ends] = links
	}
	return nil
}

// settleLinks keeps the map's own links in their order, and puts new ones after them.
func (p *painter) settleLinks() {
	if p.links == nil {
		return
	}
	own := map[grid.Link]bool{}
	p.Links = slices.DeleteFunc(slices.Clone(p.Links), func(l grid.Link) bool {
		own[l] = true
		return !slices.Contains(p.links[side([2]grid.Cell{l.From, l.To})], l)
	})
	for _, ends := range slices.SortedFunc(maps.Keys(p.links), compareSides) {
		for _, l := range p.links[ends] {
			if !own[l] {
				p.Links = append(p.Links, l)
			}
		}
	}
}
