// Package board reads the maps that reach, path and cost work on: sketches, CSV and TSV, Universal
// VTT, Foundry VTT scenes, MegaMek boards and Moving AI maps. A map knows no ruleset, so one map serves many.
// Start at [Read].
package board

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/source"
)

// A Map is immutable, and safe for concurrent use. The zero Map and a nil *Map are [OpenGround].
type Map grid.Sealed

// A Cell is a column X and a row Y, counted from 0 at the top left.
type Cell = grid.Cell

// Options say how to read a map. The zero value takes it as the file has it.
type Options struct {
	// Layout is odd-q, even-q, odd-r, even-r or square. It is an error if the file has another.
	// Where neither says, the map fits any ruleset's grid, and hexes are odd-q.
	Layout string
	// OpenDoors opens every door, also those that are locked or secret unless the rules declare such edges.
	OpenDoors bool
}

// Read reads a map file, as [Parse] does.
func Read(path string, o Options) (*Map, error) {
	data, err := source.ReadFile(path, mapfile.MaxBytes)
	if err != nil {
		return nil, mapfile.Problem(source.Place{File: path}, "bad-map", "cannot read the map: %v", err)
	}
	return Parse(path, data, o)
}

// Parse reads a map in the format that its name's extension, or else its content, shows.
// An error is a diagnostic that names the file, the place in it and the cause.
func Parse(name string, data []byte, o Options) (*Map, error) {
	layout := grid.Unstated
	if o.Layout != "" {
		var err error
		if layout, err = grid.ParseLayout(o.Layout); err != nil {
			return nil, mapfile.Problem(source.Place{File: name}, "bad-map", "%v", err)
		}
	}
	m, err := mapfile.Parse(name, data, layout)
	if err != nil {
		return nil, err
	}
	if o.OpenDoors {
		m = m.WithOpenDoors()
	}
	return (*Map)(grid.Seal(m)), nil
}

func (m *Map) open() *grid.Map { return grid.Open((*grid.Sealed)(m)) }

// Size returns the number of columns and rows. A spreadsheet's title counts among the rows here,
// because only a ruleset's names can tell it from a short row of terrain.
func (m *Map) Size() (width, height int) { return m.open().Width, m.open().Height }

// Name returns what people call a cell: the name of its area, or else "3,4".
func (m *Map) Name(c Cell) string { return m.open().Call(c) }

// ParseCell reads a cell written as "3,4".
func ParseCell(text string) (Cell, error) { return mapfile.ParseCell(text) }

// Find returns the cell that place means: either "3,4", or a name that the map gives, in any letter case.
// A place of several cells is an error.
func (m *Map) Find(place string) (Cell, error) {
	cells, err := m.FindAll(place)
	if err != nil {
		return Cell{}, err
	} else if len(cells) > 1 {
		return Cell{}, m.fail("the place %q has %d cells, and one is needed here; say which, such as %s", source.Clip(place), len(cells), m.Name(cells[0]))
	}
	return cells[0], nil
}

// FindAll is [Map.Find] for a place that may have several cells.
func (m *Map) FindAll(place string) ([]Cell, error) {
	g := m.open()
	c, err := ParseCell(place)
	if err == nil {
		if err = mapfile.Within(g, c); err != nil {
			return nil, m.fail("%v", err)
		}
		return []Cell{c}, nil
	}
	if name, ok := mapfile.Named(g, place); ok {
		return slices.Clone(g.Places[name]), nil
	}
	place = source.Canonical(strings.TrimSpace(place))
	names := slices.Sorted(maps.Keys(g.Places))
	if len(names) == 0 {
		return nil, m.fail("%v", err)
	}
	if meant := source.Nearest(place, names); meant != "" {
		return nil, m.fail("there is no place %q; did you mean %s?", source.Clip(place), source.Clip(meant))
	}
	if g.Areas != nil {
		return nil, m.fail("there is no area %q; write %s", source.Clip(place), source.List(names, "or"))
	}
	return nil, m.fail("there is no place %q; write a cell such as 3,4, or %s", source.Clip(place), source.List(names, "or"))
}

func (m *Map) fail(format string, args ...any) error {
	return mapfile.Problem(source.Place{File: m.open().Name}, "bad-place", format, args...)
}
