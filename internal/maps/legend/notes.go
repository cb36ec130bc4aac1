package legend

import (
	"iter"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// Steps are the ways that an answer goes, each from one cell to another.
type Steps = iter.Seq2[grid.Cell, grid.Cell]

// Notes returns, as warnings, those of the map's notes that bear on an answer. With nil steps, it
// returns all that could bear on one.
func (l *Legend) Notes(steps Steps) (notes source.Diagnostics) {
	for _, note := range l.Map.Notes {
		if l.bears(&note, steps) {
			note.Place.File = l.Map.Name
			notes = append(notes, note.Text.At(note.Place, source.Warning, "map-reading"))
		}
	}
	return notes
}

func (l *Legend) bears(note *grid.Note, steps Steps) bool {
	switch note.When {
	case grid.Unnamed:
		return !l.names.mentions(note.Name, terrain, feature, figure)
	case grid.Entered:
		return !l.names.mentions(note.Name, terrain, feature) && l.enters(note.Name, steps)
	case grid.Crossed:
		return !l.names.mentions(note.Name) && l.crosses(note.Name, steps)
	default:
		return true
	}
}

func (l *Legend) enters(name string, steps Steps) bool {
	m := l.Map
	named := make([]bool, len(m.Tiles))
	for i, t := range m.Tiles {
		named[i] = name == "" && len(t.Labels) == 0 && t.Elevation == 0 ||
			slices.ContainsFunc(t.Labels, func(label grid.Label) bool { return label.Name == name })
	}
	if some := slices.Contains(named, true); !some || steps == nil {
		return some
	}
	isNamed := func(c grid.Cell) bool { return m.Contains(c) && named[m.TileAt(c)] }
	for from, to := range steps {
		if isNamed(to) || slices.ContainsFunc(l.Geometry.Between(from, to), isNamed) {
			return true
		}
	}
	return false
}

// crosses looks at the edges of a name that stop nothing.
func (l *Legend) crosses(name string, steps Steps) bool {
	m := l.Map
	edges := grid.BarriersOf(m, l.Geometry, func(i int) bool { return m.Edges[i].Name == name && (m.Edges[i].Open || l.Edges[i] == Ignored) })
	if edges == nil || steps == nil {
		return edges != nil
	}
	for from, to := range steps {
		if !m.Contains(from) || !m.Contains(to) || !edges.Near(from) && l.Geometry.Distance(from, to) == 1 {
			continue
		}
		if crossed, grazed := edges.Crossed(from, to, nil); len(crossed)+grazed > 0 {
			return true
		}
	}
	return false
}
