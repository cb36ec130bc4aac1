package grid

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// A Heading is a first row of a spreadsheet that is shaped like a title. Nothing that it holds
// stands anywhere else on the map.
type Heading struct {
	Text string
	// Names are the labels that the row holds if it is terrain.
	Names []string
	// Rows is how many rows of the map to drop if it is a title, with all those above it.
	Rows int
	// Note is for a row that is also shaped like the map's own, and is given if the row is dropped.
	Note *Note
}

// Untitled returns m without the Headings that are titles, given every name that a ruleset has for
// terrains and features. A heading with one of those names, or a misspelling of one, is terrain.
func (m *Map) Untitled(known []string) *Map {
	isTerrain := func(name string) bool {
		if name == "" {
			return false
		}
		// Slips of the hand spare the first letter: Ridge is a title, not a bridge.
		near := source.Nearest(name, known)
		return near != "" && strings.EqualFold(near[:1], name[:1]) || slices.ContainsFunc(known, func(k string) bool {
			k, _, _ = strings.Cut(k, ":")
			return strings.EqualFold(k, name)
		})
	}
	rows, notes := 0, slices.Clone(m.Notes)
	for _, h := range m.Headings {
		if slices.ContainsFunc(h.Names, isTerrain) {
			break
		}
		if rows = h.Rows; h.Note != nil {
			notes = append(notes, *h.Note)
		}
	}
	if rows == 0 {
		return m
	}
	out := *m
	out.Title, out.Headings, out.Tiles, out.Notes = m.Headings[0].Text, nil, nil, notes
	out.Height -= rows
	out.Index = make([]uint16, out.Width*out.Height)
	renumbered := make([]int, len(m.Tiles)) // from 1
	for i, old := range m.Index[rows*m.Width:] {
		if renumbered[old] == 0 {
			tile := m.Tiles[old]
			tile.Count, tile.FirstAt = 0, Cell{i % m.Width, i / m.Width}
			out.Tiles = append(out.Tiles, tile)
			renumbered[old] = len(out.Tiles)
		}
		out.Index[i] = uint16(renumbered[old] - 1)
		out.Tiles[out.Index[i]].Count++
	}
	return &out
}
