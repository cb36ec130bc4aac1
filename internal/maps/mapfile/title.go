package mapfile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// filled returns how many cells from a row on are filled in, and of how many. It skips empty rows at the start.
func (s *sheet) filled(from int) (filled, cells int) {
	for _, row := range s.rows[from:] {
		for _, tile := range row {
			if !s.isEmpty(tile) {
				filled++
			}
		}
		if filled > 0 {
			cells += s.width
		}
	}
	return filled, cells
}

// spelledOut reports whether most cells from a row on are filled in, as they are where the author
// writes the default terrain out.
func (s *sheet) spelledOut(from int) bool {
	filled, cells := s.filled(from)
	return filled*4 > cells*3
}

// findHeadings notes the first rows that are shaped like a title, and returns how many they take up.
func (s *sheet) findHeadings() (rows int) {
	for y, fields := range s.top[:min(len(s.top), len(s.rows)-1)] {
		h, texts := grid.Heading{Rows: y + 1}, []string(nil)
		for x, f := range fields {
			if f.text == "" {
				continue
			}
			tile := s.m.Tiles[s.rows[y][x]]
			if tile.Count > 1 || len(tile.Labels) == 0 {
				return rows
			}
			texts = append(texts, f.text)
			for _, label := range tile.Labels {
				name, _, _ := strings.Cut(label.Name, ":")
				h.Names = append(h.Names, trim(name))
			}
		}
		if len(texts) == 0 {
			// An empty row under a title only sets it off, unless empty cells are this map's ground.
			if rows > 0 && s.spelledOut(y) {
				rows, s.m.Headings[len(s.m.Headings)-1].Rows = y+1, y+1
			}
			continue
		}
		title, certain := s.isTitle(y, texts)
		if !title {
			return rows
		}
		if h.Text = strings.Join(texts, ", "); !certain {
			first := fields[slices.IndexFunc(fields, func(f field) bool { return f.text != "" })]
			h.Note = &grid.Note{Place: s.place(first.at), Text: source.Phrasef(
				"this row is taken for a title, and rows count from the one below; if it is part of the map, say what %q means with %v",
				source.Clip(first.text), source.Flag("terrain"))}
		}
		rows, s.m.Headings = y+1, append(s.m.Headings, h)
	}
	return rows
}

// isTitle judges a first row whose texts stand nowhere else. It is not certain of a row that has the
// shape of the map's own, and is a title only by how it is written.
func (s *sheet) isTitle(y int, texts []string) (title, certain bool) {
	fields, words := s.top[y], len(strings.Fields(texts[0]))
	_, setOff := s.gaps[y+1]
	// A word or two in small letters is more likely a terrain that the rules lack.
	small := unicode.IsLower(initial(texts[0])) && words < 3
	switch inCorner := fields[0].text != ""; {
	case len(texts) > max(s.width/2, 2):
		return false, false
	case setOff:
		return true, inCorner
	case words == 1 && (small || len(texts) > 1 || s.width == 1):
		return false, false
	case len(fields) == 1 && s.width > 1:
		return true, !small
	case small:
		return false, false
	case s.spelledOut(y + 1):
		return true, inCorner
	default:
		return inCorner && words > 1 && (words > 2 || !s.sparseAndCapitalised(y)), false
	}
}

// sparseAndCapitalised reports whether the rows below y are mostly empty and begin every name with a
// capital, so that a row with one such name is just like them.
func (s *sheet) sparseAndCapitalised(y int) bool {
	filled, cells := s.filled(y + 1)
	return filled*2 < cells && !slices.ContainsFunc(s.m.Tiles, func(t grid.Tile) bool {
		return t.FirstAt.Y > y && len(t.Labels) > 0 && !unicode.IsUpper(initial(t.Labels[0].Name))
	})
}

func initial(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}
