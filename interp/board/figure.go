package board

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/source"
)

// A Figure is another piece on the map, of a kind that the ruleset declares.
type Figure struct {
	Kind string
	// At is its cell: for a large figure, the top left on squares and the middle on hexes.
	At Cell
	// Place, if not empty, names an area or a place of the map, and stands for At.
	Place string
	// Size and Reach are in cells, and 0 takes the ruleset's. A negative Reach is no reach at all.
	Size, Reach int
}

// ParseFigure reads "enemy@3,4", "army@Dunn" or "enemy@3,4,size=2,reach=2".
func ParseFigure(text string) (Figure, error) {
	kind, rest, _ := strings.Cut(text, "@")
	parts := strings.Split(rest, ",")
	_, number := strconv.ParseFloat(strings.Trim(parts[0], " ([)]"), 64)
	named := number != nil && strings.TrimSpace(parts[0]) != "" && (len(parts) == 1 || strings.Contains(parts[1], "="))
	if kind = source.Canonical(strings.TrimSpace(kind)); kind == "" || len(parts) < 2 && !named {
		return Figure{}, fmt.Errorf("%q is not a figure; write its kind and cell, as in enemy@3,4 or enemy@3,4,size=2,reach=2", source.Clip(text))
	}
	out, options := Figure{Kind: kind}, parts[1:]
	var err error
	if named {
		out.Place = strings.Trim(parts[0], ` "`)
	} else {
		out.At, err = ParseCell(parts[0] + "," + parts[1])
		options = parts[2:]
	}
	f := grid.Figure{Kind: kind, Reach: -1}
	for _, option := range options {
		err = cmp.Or(err, mapfile.FigureOption(&f, option))
	}
	if err != nil {
		return Figure{}, fmt.Errorf("figure %q: %w", source.Clip(text), err)
	}
	out.Size, out.Reach = f.Size, swapReach(f.Reach)
	return out, nil
}

// swapReach converts either way between a Figure, whose zero value must take the ruleset's reach,
// and a grid.Figure, in which 0 is none.
func swapReach(reach int) int {
	if reach < 0 {
		return 0
	}
	return cmp.Or(reach, -1)
}

// With returns a map that has these figures as well as its own.
func (m *Map) With(figures ...Figure) (*Map, error) {
	out := *m.open()
	if len(out.Figures)+len(figures) > mapfile.MaxFigures {
		return nil, m.fail("a map has a limit of %d figures", mapfile.MaxFigures)
	}
	out.Figures = slices.Clone(out.Figures)
	for _, f := range figures {
		if f.Place != "" {
			var err error
			if f.At, err = m.Find(f.Place); err != nil {
				return nil, err
			}
		}
		placed := grid.Figure{Kind: f.Kind, At: f.At, Size: cmp.Or(f.Size, -1), Reach: swapReach(f.Reach), Place: source.Place{File: out.Name}}
		if err := cmp.Or(mapfile.CheckFigure(placed), mapfile.Within(&out, f.At)); err != nil {
			return nil, m.fail("figure %s@%v: %v", source.Clip(f.Kind), f.At, err)
		}
		out.Figures = append(out.Figures, placed)
	}
	return (*Map)(grid.Seal(&out)), nil
}
