package mapfile

import (
	"fmt"
	"math"
	"regexp"
	"sort"
	"strings"
	"sync"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// Named returns the name among a map's places that a text means: as written, or else in another
// letter case or with underscores for spaces.
func Named(m *grid.Map, text string) (name string, ok bool) {
	if text = source.Canonical(trim(text)); m.Places[text] != nil {
		return text, true
	}
	for other := range m.Places {
		if source.Fold(other) == source.Fold(text) && (!ok || other < name) {
			name, ok = other, true
		}
	}
	return name, ok
}

// readAreas reads lines such as "Cold Gap = pass + fort:2, at 3,4, figure army".
func (s *sketch) readAreas() error {
	head := s.heads["areas"]
	for _, part := range []string{"map", "legend", "elevation"} {
		if at, ok := s.heads[part]; ok {
			return s.fail(at, "a sketch has either a picture or areas, and line %d began the areas; leave out the %s", head.number, part)
		}
	}
	if s.m.Geometry != grid.Unstated && s.m.Geometry != grid.Areas {
		return s.fail(head, "areas have no layout, so they cannot be read as %v; leave the layout out", s.m.Geometry)
	}
	count := len(s.parts["areas"])
	s.m.Geometry, s.m.Height, s.m.Places, s.areas = grid.Areas, 1, make(map[string][]grid.Cell, count), make(map[string]grid.Cell, count)
	if err := s.each("areas", s.readArea); err != nil {
		return err
	} else if s.m.Width == 0 {
		return s.fail(head, "the areas are missing; list them here, one on each line, as in: Avon = city")
	}
	return nil
}

func (s *sketch) readArea(line excerpt) error {
	name, rest, filled := line.cut("=")
	if comma, at := strings.IndexByte(line.text(), ','), position().FindStringIndex(line.text()); !filled && comma >= 0 && at != nil {
		end := min(comma, at[0])
		name, rest = line.part(0, end), line.from(end)
	}
	if err := s.checkAreaName(name, line); err != nil {
		return err
	}
	c, area := grid.Cell{X: s.m.Width}, grid.Area{Name: name.text()}
	rest, at, err := s.cutPosition(rest)
	if err != nil {
		return err
	}
	if area.At = at; c.X > 0 && (at == nil) != (s.m.Areas[0].At == nil) {
		return s.fail(line, "say where to draw every area, as in \", at 3,4\", or none; this one and %s differ in that", source.Clip(s.m.Areas[0].Name))
	}
	sym, err := s.readContents(rest)
	if err != nil {
		return err
	}
	tile, err := s.tile(sym.at.text(), sym.at, c, func() (grid.Tile, error) { return sym.tile, nil })
	if err != nil {
		return err
	}
	s.m.Areas, s.m.Index, s.m.Width = append(s.m.Areas, area), append(s.m.Index, 0), c.X+1
	s.set(c, tile)
	s.m.Places[area.Name], s.areas[source.Fold(area.Name)] = []grid.Cell{c}, c
	return s.addOccupants(sym, name, c)
}

func (s *sketch) checkAreaName(name, line excerpt) error {
	text := name.text()
	other, taken := s.areas[source.Fold(text)]
	switch {
	case len(line.text()) > 2*maxCellText || len(text) > maxCellText:
		return s.tooLarge(line, "an area's name, and what it holds, each have a limit of %d bytes", maxCellText)
	case s.m.Width == maxAreas:
		return s.tooLarge(line, "this map has more than the limit of %d areas", maxAreas)
	case text == line.text() && source.Nearest(headingName(text), headings()) != "" && len(s.m.Areas) > 0 && hasArrow(s.lineAfter(line)):
		return s.misplaced(line, "")
	case hasArrow(text):
		return s.fail(line, "links go under a heading of their own; put a line that says links above this")
	case text == "" || strings.ContainsAny(text, `,/"@`):
		return s.fail(line, "an area's name comes first, and has no , / @ or \" in it, as in: Cold Gap = pass")
	case taken:
		return s.fail(name, "there is already an area called %s", source.Clip(s.m.AreaName(other)))
	case s.m.Places[text] != nil:
		return s.fail(name, "%q is already the name of a place", source.Clip(text))
	}
	return nil
}

// lineAfter returns the text that follows a line among the areas.
func (s *sketch) lineAfter(line excerpt) string {
	all := s.parts["areas"]
	if i := sort.Search(len(all), func(i int) bool { return all[i].number > line.number }); i < len(all) {
		return all[i].text()
	}
	return ""
}

// position matches where to draw an area, which comes last in its line.
var position = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(?:(?:^|,|\s)\s*at\s|,?\s*@)\s*([^a-z]*)$`) })

func (s *sketch) cutPosition(line excerpt) (rest excerpt, _ *grid.Point, _ error) {
	if !strings.Contains(line.text(), ",") {
		return line, nil, nil
	}
	found := position().FindStringSubmatchIndex(line.text())
	if found == nil {
		return line, nil, nil
	}
	at := line.part(found[2], found[3])
	p, err := s.point(at)
	if err != nil || !(math.Abs(p.X) <= grid.MaxCoordinate && math.Abs(p.Y) <= grid.MaxCoordinate) {
		return line, nil, s.fail(at, "say where to draw it with two numbers of up to %d, east and south, as in: at 3,4", grid.MaxCoordinate)
	}
	return line.part(0, found[0]), &p, nil
}

func (s *sketch) area(at excerpt) (grid.Cell, error) {
	c, ok := s.areas[source.Fold(at.text())]
	if ok {
		return c, nil
	}
	names := make([]string, len(s.m.Areas))
	for i, a := range s.m.Areas {
		names[i] = a.Name
	}
	if meant := source.Nearest(at.text(), names); meant != "" {
		return c, s.fail(at, "there is no area %q; did you mean %s?", source.Clip(at.text()), meant)
	}
	return c, s.fail(at, "there is no area %q; list it under the heading areas, and put commas between the names in a list", source.Clip(at.text()))
}

// figureItem splits off a figure's cell or option. The name of an area runs to a comma or an option.
func (s *sketch) figureItem(list excerpt) (word, rest excerpt) {
	if word, rest = item(list); s.areas == nil || strings.Contains(word.text(), "=") {
		return word, rest
	}
	word, rest, _ = list.cut(",")
	if option := strings.IndexByte(word.text(), '='); option > 0 {
		start := strings.LastIndexFunc(word.text()[:option], isSpace) + 1
		return list.part(0, start), list.from(start)
	}
	return word, rest
}

// border reads an edge between two areas, as "Avon/Brill".
func (s *sketch) border(e grid.Edge, name, word excerpt) (err error) {
	left, right, ok := word.cut("/")
	if !ok {
		return s.fail(word, "an edge lies between two areas, as in: river = Avon/Brill")
	}
	for i, at := range []excerpt{left, right} {
		if e.Between[i], err = s.area(at); err != nil {
			return err
		}
	}
	if s.neighbours == nil {
		s.neighbours = map[[2]grid.Cell]bool{}
		for _, l := range s.m.Links {
			if l.Name == "" {
				s.neighbours[[2]grid.Cell{l.From, l.To}], s.neighbours[[2]grid.Cell{l.To, l.From}] = true, true
			}
		}
	}
	if !s.neighbours[e.Between] {
		return s.fail(word, "%s and %s are not neighbours, so nothing can lie between them", s.m.Call(e.Between[0]), s.m.Call(e.Between[1]))
	}
	return s.edge(name, e)
}

func areaLines(m *grid.Map) (entries []string) {
	for i, a := range m.Areas {
		line := strings.TrimSuffix(a.Name+" = "+tileText(m.Tiles[m.Index[i]]), " = ")
		if a.At != nil {
			line += fmt.Sprintf(", at %v,%v", a.At.X, a.At.Y)
		}
		entries = append(entries, trim(line))
	}
	return entries
}
