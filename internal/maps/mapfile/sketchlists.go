package mapfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// A symbol is a line of a sketch's legend, such as "C = clear + road, place camp".
type symbol struct {
	tile    grid.Tile
	at      excerpt
	places  []string
	figures []grid.Figure
}

func (s *sketch) readSymbol(line excerpt) error {
	character, size := utf8.DecodeRuneInString(line.text())
	rest := line.from(size)
	if !strings.HasPrefix(rest.text(), "=") {
		return s.misplaced(line, "a line of the legend is one character, =, and what it stands for, as in: T = woods")
	}
	if first := s.legend[character]; first != nil {
		return s.fail(line, "line %d already says what %q stands for", first.at.number, string(character))
	}
	if len(rest.text()) > maxCellText {
		return s.tooLarge(line, "this line of the legend is longer than the limit of %d bytes", maxCellText)
	}
	var err error
	s.legend[character], err = s.readContents(rest.from(1))
	return err
}

// readContents reads what a character or an area holds.
func (s *sketch) readContents(rest excerpt) (*symbol, error) {
	sym := &symbol{at: rest}
	for first, more := true, true; more; first = false {
		var item excerpt
		var err error
		item, rest, more = rest.cut(",")
		switch word, name := item.word(); {
		case strings.EqualFold(word.text(), "place") && name.text() != "":
			sym.places = append(sym.places, name.text())
		case strings.EqualFold(word.text(), "figure") && name.text() != "":
			var f grid.Figure
			f, err = parseKind(name.text())
			sym.figures = append(sym.figures, f)
		case first:
			sym.at = item
			sym.tile, err = parseTile(item.text())
		default:
			return nil, s.fail(item, "after a comma comes place NAME or figure KIND; join terrains and features with +, as in woods + road")
		}
		if err != nil {
			return nil, s.fail(item, "%v", err)
		}
	}
	return sym, nil
}

// parseKind reads a figure's kind and the options after it.
func parseKind(text string) (grid.Figure, error) {
	f := grid.Figure{Size: -1, Reach: -1}
	for word := range strings.FieldsSeq(text) {
		if !strings.Contains(word, "=") {
			f.Kind = trim(f.Kind + " " + word)
		} else if err := FigureOption(&f, word); err != nil {
			return f, err
		}
	}
	return f, nil
}

// addOccupants puts on a cell the places and figures that its character stands for.
func (s *sketch) addOccupants(sym *symbol, at excerpt, c grid.Cell) error {
	for _, name := range sym.places {
		if err := s.addPlace(at, name, c); err != nil {
			return err
		}
	}
	for _, f := range sym.figures {
		f.At = c
		if err := s.addFigure(at, f); err != nil {
			return err
		}
	}
	return nil
}

// addPlace adds a cell to a place, which may have several.
func (s *sketch) addPlace(at excerpt, name string, c grid.Cell) error {
	if cells := s.m.Places[name]; cells != nil && strings.EqualFold(name, "start") {
		return s.fail(at, "the place %q is already at %v; a start is one cell", source.Clip(name), cells[0])
	}
	if _, taken := s.areas[source.Fold(name)]; taken {
		return s.fail(at, "%q is already the name of an area", source.Clip(name))
	}
	if _, err := ParseCell(name); err == nil {
		return s.fail(at, "a place's name comes first, as in: camp = 3,4")
	}
	if s.placed++; s.placed > maxPlaces {
		return s.tooLarge(at, "this map has more than the limit of %d places, with each of their cells counted", maxPlaces)
	}
	if s.m.Places == nil {
		s.m.Places = map[string][]grid.Cell{}
	}
	if !slices.Contains(s.m.Places[name], c) {
		s.m.Places[name] = append(s.m.Places[name], c)
	}
	return nil
}

func (s *sketch) addFigure(at excerpt, f grid.Figure) error {
	if len(s.m.Figures) == MaxFigures {
		return s.tooLarge(at, "this map has more than the limit of %d figures", MaxFigures)
	}
	f.Place = s.place(at)
	s.m.Figures = append(s.m.Figures, f)
	return nil
}

// entry splits a line of a list at its =.
func (s *sketch) entry(line excerpt, example string) (name, value excerpt, err error) {
	name, value, _ = line.cut("=")
	switch {
	case name.text() == "" || value.text() == "":
		err = s.misplaced(line, "write a name, =, and where it is, as in: %s", example)
	case len(name.text()) > maxCellText:
		err = s.tooLarge(name, "this name is longer than the limit of %d bytes", maxCellText)
	}
	return name, value, err
}

// item splits off the first word of a list. A cell is one word even with a space after its comma,
// and a comma or semicolon between words means nothing.
func item(list excerpt) (word, rest excerpt) {
	word, rest = list.word()
	if text := word.text(); strings.HasSuffix(text, ",") {
		if _, ok := whole(text[strings.LastIndexAny(text, "/(")+1 : len(text)-1]); ok && strings.Count(text, ",") > strings.Count(text, "/") {
			var row excerpt
			row, rest = rest.word()
			word.end = row.end
		}
	}
	return word.part(0, len(strings.TrimRight(word.text(), ",;"))), rest
}

func (s *sketch) cell(at excerpt) (grid.Cell, error) {
	if s.areas != nil {
		return s.area(at)
	}
	c, err := ParseCell(at.text())
	if err == nil {
		err = Within(s.m, c)
	}
	if err != nil {
		return c, s.fail(at, "%v", err)
	}
	return c, nil
}

// readPlace reads "camp = 3,4" or "end zone = 4,0 4,1".
func (s *sketch) readPlace(line excerpt) error {
	name, rest, err := s.entry(line, "camp = 3,4")
	if cells := s.m.Places[name.text()]; err == nil && cells != nil {
		return s.fail(name, "the place %q is already at %v; for a place of several cells, list them in one line, as in: %[1]s = 4,0 4,1", source.Clip(name.text()), cells[0])
	}
	for first := true; err == nil && rest.text() != ""; first = false {
		word := rest
		if s.areas != nil {
			word, rest, _ = rest.cut(",")
		} else if _, err := ParseCell(word.text()); err == nil || first && strings.Count(word.text(), ",") < 2 {
			rest = excerpt{} // a lone cell may have spaces anywhere
		} else {
			word, rest = item(rest)
		}
		var c grid.Cell
		if c, err = s.cell(word); err == nil {
			err = s.addPlace(name, name.text(), c)
		}
	}
	return err
}

// readFigures reads "enemy = 3,4 5,6 size=2". An option belongs to the cell before it.
func (s *sketch) readFigures(line excerpt) error {
	name, rest, err := s.entry(line, "enemy = 3,4")
	for first := true; err == nil && rest.text() != ""; first = false {
		var word excerpt
		if word, rest = s.figureItem(rest); !first && strings.Contains(word.text(), "=") {
			if err := FigureOption(&s.m.Figures[len(s.m.Figures)-1], word.text()); err != nil {
				return s.fail(word, "%v", err)
			}
			continue
		}
		f := grid.Figure{Kind: name.text(), Size: -1, Reach: -1}
		if f.At, err = s.cell(word); err == nil {
			err = s.addFigure(name, f)
		}
	}
	return err
}

// readEdges reads a name and any number of "3,1 NE SE", "3,1/4,1" and "2,0 to 2,5 to 6,5".
func (s *sketch) readEdges(line excerpt) error {
	name, rest, err := s.entry(line, "river = 3,1 E S")
	if err != nil {
		return err
	}
	var e grid.Edge
	if first, others := name.word(); strings.EqualFold(first.text(), "open") && others.text() != "" {
		name, e.Open = others, true
	}
	if e.Label, err = parseLabel(name.text()); err != nil {
		return s.fail(name, "%v", err)
	}
	for err == nil && rest.text() != "" {
		word, after := item(rest)
		if s.areas != nil {
			word, after, _ = rest.cut(",")
		}
		rest = after
		next, _ := item(rest)
		switch {
		case s.areas != nil:
			err = s.border(e, name, word)
		case strings.Contains(word.text(), "/"):
			err = s.pair(e, name, word)
		case strings.EqualFold(next.text(), "to"):
			rest, err = s.polyline(e, name, word, rest)
		default:
			rest, err = s.sides(e, name, word, rest)
		}
	}
	return err
}

func (s *sketch) pair(e grid.Edge, name, word excerpt) (err error) {
	left, right, _ := word.cut("/")
	for i, at := range []excerpt{left, right} {
		if e.Between[i], err = s.cell(at); err != nil {
			return err
		}
	}
	for g := grid.Squares; g <= grid.EvenR; g++ {
		if _, _, ok := g.Side(e.Between[0], e.Between[1]); ok && (g == s.m.Geometry || s.m.Geometry == grid.Unstated) {
			return s.edge(name, e)
		}
	}
	return s.fail(word, "%v and %v share no side, so nothing can lie between them", e.Between[0], e.Between[1])
}

// oneWay follows a line that is in the way only from its left.
const oneWay = "one-way"

func (s *sketch) polyline(e grid.Edge, name, word, rest excerpt) (_ excerpt, err error) {
	if e.To, err = s.point(word); err != nil {
		return rest, err
	}
	for first := len(s.m.Edges); ; {
		to, after := item(rest)
		if strings.EqualFold(to.text(), oneWay) {
			for i := first; i < len(s.m.Edges); i++ {
				s.m.Edges[i].OneWay = true
			}
			return after, nil
		}
		if !strings.EqualFold(to.text(), "to") {
			return rest, nil
		}
		word, rest = item(after)
		e.From = e.To
		if e.To, err = s.point(word); err != nil {
			return rest, err
		}
		if err := s.edge(name, e); err != nil {
			return rest, err
		}
	}
}

func (s *sketch) point(at excerpt) (grid.Point, error) {
	left, right, _ := at.cut(",")
	x, errX := strconv.ParseFloat(left.text(), 64)
	y, errY := strconv.ParseFloat(right.text(), 64)
	if errX != nil || errY != nil {
		return grid.Point{}, s.fail(at, "%q is not a point; write a line as in: 2,0 to 2,3.5", source.Clip(at.text()))
	}
	return grid.Point{X: x, Y: y}, nil
}

// sideNames has a name for each of a geometry's Directions, or "" where there is only a corner.
func sideNames(g grid.Geometry) []string {
	switch {
	case g.InRows():
		return []string{"NE", "E", "SE", "SW", "W", "NW"}
	case g.IsHex():
		return []string{"N", "NE", "SE", "S", "SW", "NW"}
	default:
		return []string{"N", "", "E", "", "S", "", "W", ""}
	}
}

// compass shortens north-east to NE.
func compass(word string) string {
	if len(word) <= 2 {
		return strings.ToUpper(word)
	}
	return strings.NewReplacer("NORTH", "N", "SOUTH", "S", "EAST", "E", "WEST", "W", "-", "").Replace(strings.ToUpper(word))
}

func (s *sketch) sides(e grid.Edge, name, word, rest excerpt) (excerpt, error) {
	c, err := s.cell(word)
	g := s.m.Geometry
	names := sideNames(g)
	for count := 0; err == nil; count++ {
		side, after := item(rest)
		ended := side.text() == "" || strings.Contains(side.text(), ",")
		if ended && count > 0 {
			break
		}
		i := slices.Index(names, compass(side.text()))
		if ended || i < 0 || names[i] == "" {
			if ended {
				side = word
			}
			hint := ""
			if g == grid.Unstated {
				hint = "; for hexes, give the layout at the top, as in: layout odd-q"
			}
			names = slices.DeleteFunc(names, func(n string) bool { return n == "" })
			return rest, s.fail(side, "say which sides of %v: %s%s", c, source.List(names, "or"), hint)
		}
		e.Between, rest = [2]grid.Cell{c, g.Step(c, g.Directions()[i], 1)}, after
		err = s.edge(name, e)
	}
	return rest, err
}
