package mapfile

import (
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// arrows are the ways to write a link, the longer before those that they hold.
var arrows = [...]struct {
	text        string
	forth, back bool
}{
	{"<-->", true, true}, {"<->", true, true}, {"↔", true, true}, {"⟷", true, true},
	{"-->", true, false}, {"->", true, false}, {"→", true, false}, {"<--", false, true}, {"<-", false, true}, {"←", false, true},
}

// hasArrow reports whether a text may hold a link.
func hasArrow(text string) bool {
	for _, a := range arrows {
		if strings.Contains(text, a.text) {
			return true
		}
	}
	return false
}

// cutArrow splits a line around its first arrow, and returns the index of that, or -1.
func cutArrow(line excerpt) (before, after excerpt, arrow int) {
	text := line.text()
	for at, r := range text {
		for i := 0; i < len(arrows) && (r == '<' || r == '-' || r > unicode.MaxASCII); i++ {
			if strings.HasPrefix(text[at:], arrows[i].text) {
				return line.part(0, at), line.from(at + len(arrows[i].text)), i
			}
		}
	}
	return line, excerpt{}, -1
}

// A linkWay is one direction of a link.
type linkWay struct {
	name     string
	from, to grid.Cell
}

// readLinks reads "stairs = 3,2 <-> 7,2", "rail(3) = Avon -> Dunn" or "Avon <-> Brill <-> Dunn".
func (s *sketch) readLinks(line excerpt) error {
	l, at := grid.Link{Label: grid.Label{Level: 1}}, line
	name, rest, named := line.cut("=")
	if !named {
		rest = line
	}
	first, rest, arrow := cutArrow(rest)
	var err error
	switch {
	case arrow < 0 && s.areas != nil:
		return s.misplaced(line, "join areas with <->, or with -> for one way, as in: Avon <-> Brill")
	case arrow < 0, !named && s.areas == nil:
		return s.misplaced(line, "write a link's name, =, and its ends with <-> between them, or -> for one way, as in: stairs = 3,2 <-> 7,2")
	case named && len(name.text()) > maxCellText:
		return s.tooLarge(name, "this name is longer than the limit of %d bytes", maxCellText)
	case named:
		at = name
		if l.Label, err = parseLabel(name.text()); err != nil {
			return s.fail(name, "%v", err)
		} else if l.Level < 1 || strings.HasSuffix(l.Name, ")") {
			return s.fail(name, "a link's length is a whole number from 1 up, as in: rail(3)")
		}
	}
	from, err := s.linkEnd(first, line)
	for err == nil && arrow >= 0 {
		way := arrows[arrow]
		var end excerpt
		end, rest, arrow = cutArrow(rest)
		if l.To, err = s.linkEnd(end, line); err != nil {
			break
		}
		if l.From, l.OneWay, from = from, way.forth != way.back, l.To; !way.forth {
			l.From, l.To = l.To, l.From
		}
		err = s.addLink(l, at, end)
	}
	return err
}

// linkEnd reads a cell, an area, or a place of one cell.
func (s *sketch) linkEnd(at, line excerpt) (grid.Cell, error) {
	if at.text() == "" {
		return grid.Cell{}, s.fail(line, "an arrow needs something at each end")
	}
	if cells := s.whole.Places[at.text()]; len(cells) == 1 {
		return cells[0], nil
	}
	return s.cell(at)
}

func (s *sketch) addLink(l grid.Link, at, end excerpt) error {
	if l.From == l.To {
		return s.fail(end, "a link leads from %s to itself", s.m.Call(l.To))
	}
	if len(s.m.Links) == MaxLinks {
		return s.tooLarge(end, "this map has more than the limit of %d links", MaxLinks)
	}
	ways := []linkWay{{l.Name, l.From, l.To}, {l.Name, l.To, l.From}}
	for i := 0; l.Name != "" && (i == 0 || i == 1 && !l.OneWay); i++ {
		if s.links == nil {
			s.links = map[linkWay]int{}
		}
		if length := s.links[ways[i]]; length != 0 && length != l.Level {
			return s.fail(end, "%s already leads from %s to %s, with a length of %d", source.Clip(l.Name), s.m.Call(ways[i].from), s.m.Call(ways[i].to), length)
		}
		s.links[ways[i]] = l.Level
	}
	if l.Name != "" {
		l.Place = s.place(at)
	}
	s.m.Links = append(s.m.Links, l)
	return nil
}

func linkLines(m *grid.Map) (entries []string) {
	for _, l := range m.Links {
		line := m.Call(l.From) + map[bool]string{false: " <-> ", true: " -> "}[l.OneWay] + m.Call(l.To)
		if l.Name != "" {
			line = labelText(l.Label) + " = " + line
		}
		entries = append(entries, line)
	}
	return entries
}
