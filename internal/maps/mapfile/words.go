package mapfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// whole reads a whole number as people and spreadsheets write it. One too large for an int
// comes back as the largest, for the caller's limit to refuse.
func whole(text string) (int, bool) {
	text = trim(text)
	if r, size := utf8.DecodeRuneInString(text); r == '−' || r == '–' {
		text = "-" + text[size:]
	}
	if i := strings.IndexAny(text, ".,"); i > 0 && len(text)-i <= 3 && strings.Trim(text[i+1:], "0") == "" {
		text = text[:i]
	}
	n, err := strconv.Atoi(text)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// bounded reads an elevation or a level.
func bounded(what, text string) (int, error) {
	n, ok := whole(text)
	switch {
	case !ok:
		return 0, fmt.Errorf("the %s must be a whole number, not %q", what, source.Clip(trim(text)))
	case n < -maxElevation || n > maxElevation:
		return 0, fmt.Errorf("the %s %s is past the limit of %d", what, source.Clip(trim(text)), maxElevation)
	}
	return n, nil
}

func longCell() error {
	return fmt.Errorf("its text is longer than the limit of %d bytes", maxCellText)
}

func manyLabels() error {
	return fmt.Errorf("it has more than the limit of %d terrains and features", maxLabels)
}

// parseTile reads what a cell of a CSV file or a line of a legend holds: names joined by +, then
// perhaps a colon and the elevation. A single character is always a name.
func parseTile(text string) (tile grid.Tile, err error) {
	if len(text) > maxCellText {
		return tile, longCell()
	}
	if utf8.RuneCountInString(text) == 1 {
		return grid.Tile{Labels: []grid.Label{{Name: source.Canonical(text), Level: 1}}}, nil
	}
	names, elevation, raised := strings.Cut(text, ":")
	if raised {
		if tile.Elevation, err = bounded("elevation after the colon", elevation); err != nil {
			return tile, err
		}
	}
	if trim(names) == "" {
		return tile, nil
	}
	for name := range strings.SplitSeq(names, "+") {
		label, err := parseLabel(name)
		if err != nil {
			return tile, err
		}
		tile.Labels = append(tile.Labels, label)
	}
	if len(tile.Labels) > maxLabels {
		return tile, manyLabels()
	}
	return tile, nil
}

// parseLabel reads name, name(level), or either with a ? to make it optional.
func parseLabel(text string) (label grid.Label, err error) {
	label.Level, text = 1, trim(text)
	if len(text) > 1 {
		text, label.Optional = strings.CutSuffix(text, "?")
	}
	if open := strings.LastIndexByte(text, '('); open > 0 && strings.HasSuffix(text, ")") {
		level := text[open+1 : len(text)-1]
		if _, ok := whole(level); ok {
			text = text[:open]
			label.Level, err = bounded("level", level)
		}
	}
	if label.Name = source.Canonical(trim(text)); label.Name == "" {
		return label, errors.New("a name is missing; write names with + between them, as in woods+road")
	}
	return label, err
}

// ParseCell reads X,Y, with or without spaces and brackets.
func ParseCell(text string) (grid.Cell, error) {
	const farthest = 1_000_000_000
	left, right, _ := strings.Cut(strings.Trim(trim(text), "@()[]"), ",")
	x, okX := whole(left)
	y, okY := whole(right)
	if !okX || !okY || strings.Contains(right, ",") || max(x, y) > farthest || min(x, y) < -farthest {
		return grid.Cell{}, fmt.Errorf("%q is not a cell; write its column and row, counted from 0, as in 3,4", source.Clip(text))
	}
	return grid.Cell{X: x, Y: y}, nil
}

// FigureOption applies size=N or reach=N to f.
func FigureOption(f *grid.Figure, option string) error {
	name, text, _ := strings.Cut(option, "=")
	n, ok := whole(text)
	switch name = strings.ToLower(trim(name)); {
	case name == "size" && ok && n >= 1:
		f.Size = n
	case name == "reach" && ok && n >= 0:
		f.Reach = n
	default:
		return fmt.Errorf("a figure takes size=N, from 1, and reach=N, from 0, not %q", source.Clip(option))
	}
	return CheckFigure(*f)
}

// CheckFigure holds a figure to the limits.
func CheckFigure(f grid.Figure) error {
	switch {
	case f.Kind == "":
		return errors.New("a figure needs a kind, such as enemy")
	case f.Size > maxFigureSize:
		return fmt.Errorf("a figure's size has a limit of %d cells", maxFigureSize)
	case f.Reach > maxReach:
		return fmt.Errorf("a figure's reach has a limit of %d cells", maxReach)
	}
	return nil
}
