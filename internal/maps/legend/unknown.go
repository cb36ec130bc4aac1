package legend

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// mostReported bounds the error for a map that has nothing to do with the ruleset.
const mostReported = 30

// An unknownName is a name on the map that the ruleset does not know.
type unknownName struct {
	family family
	name   string
	count  int
	first  source.Place
	cell   *grid.Cell
}

func unknownKey(f family, name string) string { return f.String() + " " + fold(name) }

func (b *binder) miss(f family, name string, count int, at source.Place, cell *grid.Cell) {
	key := unknownKey(f, name)
	if b.unknown[key] == nil {
		b.unknown[key] = &unknownName{family: f, name: name, first: at, cell: cell}
		b.order = append(b.order, b.unknown[key])
	}
	b.unknown[key].count += count
}

// report returns an error for each unknown name, and after them whatever else went wrong.
func (b *binder) report(m *grid.Map) source.Diagnostics {
	var list source.Diagnostics
	if m.Foreign != "" && len(b.order) > 0 {
		return append(list, source.Phrasef("%s", m.Foreign).At(source.Place{File: m.Name}, source.Error, "bad-map"))
	}
	if d := b.headers(m); d != nil {
		list = append(list, d)
	}
	for i, s := range b.order[:min(len(b.order), mostReported)] {
		message := source.Phrasef("the rules have no %s %q (%s).%v", s.family, source.Clip(s.name), s.where(m), b.hint(s, m))
		if i+1 == mostReported && len(b.order) > mostReported {
			message = source.Phrasef("%v %d more names are unknown too.", message, len(b.order)-mostReported)
		}
		if i+1 == min(len(b.order), mostReported) || b.order[i+1].family != s.family {
			message = source.Phrasef("%v %v", message, b.advice(s))
		}
		list = append(list, message.At(s.first, source.Error, "unknown-"+s.family.String()))
	}
	list = append(list, b.problems...)
	for _, d := range list {
		if d.File == "" {
			d.File = m.Name
		}
	}
	return list
}

func (s *unknownName) where(m *grid.Map) string {
	unit := [...]string{terrain: "cell", edge: "edge", figure: "figure", link: "link"}[s.family]
	if s.family == terrain && m.Areas != nil {
		unit = "area"
	}
	switch {
	case s.count == 1 && s.cell != nil:
		return fmt.Sprintf("1 %s, at %s", unit, m.Call(*s.cell))
	case s.count == 1:
		return "1 " + unit
	case s.cell != nil:
		return fmt.Sprintf("%d %ss, the first at %s", s.count, unit, m.Call(*s.cell))
	default:
		return fmt.Sprintf("%d %ss", s.count, unit)
	}
}

// hint explains a name in a cell that is meant as something other than terrain, or else guesses the name.
func (b *binder) hint(s *unknownName, m *grid.Map) source.Phrase {
	guess := source.Phrasef("%s", didYouMean(s.name, b.candidates(s.family)))
	if s.family != terrain || s.cell == nil || m.Areas != nil {
		return guess
	}
	name, sketch := fold(s.name), strings.EqualFold(filepath.Ext(m.Name), ".sketch")
	declares := func(f family) bool {
		return b.names.index[spelling{f, byFoldedName, name}] != nil || b.names.index[spelling{f, byFoldedAlias, name}] != nil
	}
	switch shown := source.Clip(name); {
	case sketch && utf8.RuneCountInString(s.name) == 1:
		return source.Phrasef(" Give it a line under the heading legend, as in \"%s = %s\".", s.name, b.names.declared[terrain][0])
	case declares(edge):
		return source.Phrasef(" It is an edge, which lies between two cells: a sketch lists it under the heading edges, as in \"%s = %s E\".", shown, s.cell)
	case declares(figure) && sketch:
		return source.Phrasef(" It is a figure: in the legend, write \"figure %s\".", shown)
	case declares(figure):
		return source.Phrasef(" It is a figure: leave the cell empty, and give %v.", source.Flag("figure").With("%s@%s", shown, s.cell))
	case b.runsTogether(s.name) && sketch:
		return source.Phrasef(" Join the names of one cell with +.")
	case b.runsTogether(s.name):
		return source.Phrasef(" Put commas between cells, and join the names of one cell with +.")
	case name != "start" && name != "goal":
		return guess
	case sketch:
		return source.Phrasef(" For a place, write \"place %s\" in the legend.", name)
	case name == "start":
		return source.Phrasef(" To start there, leave the cell empty and give %v.", source.Flag("from").With("%s", s.cell))
	default:
		return source.Phrasef(" To go there, leave the cell empty and give %v.", source.Flag("to").With("%s", s.cell))
	}
}

// runsTogether reports whether a name is several known ones, with spaces or other signs between.
func (b *binder) runsTogether(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" |/&;", r) })
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool {
		return b.names.spelled(terrain, part) == nil && b.names.spelled(feature, part) == nil
	})
}

func (b *binder) candidates(f family) []string {
	if f == terrain {
		return slices.Concat(b.names.declared[terrain], b.names.declared[feature])
	}
	return b.names.declared[f]
}

// advice says what to do about the unknown names of the family that s is the last of.
func (b *binder) advice(s *unknownName) source.Phrase {
	var pairs []string
	for _, other := range b.order[:min(len(b.order), mostReported)] {
		if other.family == s.family {
			pairs = append(pairs, source.Clip(other.name)+"=")
		}
	}
	drop := source.Phrasef("leave it out with %v", source.Flag("terrain").With("%s", pairs[0]))
	if len(pairs) > 1 {
		drop = source.Phrasef("leave these out with %v", source.Flag("terrain").With("%s", strings.Join(pairs, ",")))
	}
	known := b.candidates(s.family)
	if len(known) == 0 {
		return source.Phrasef("Declare it in the rules, as in \"%s %s\", or %v", s.family, fold(source.Clip(s.name)), drop)
	}
	return source.Phrasef("They have %s. Say what a name means with %v, add it to the aliases in the rules, or %v",
		source.List(known, "and"), source.Flag("terrain").With("%s=%s", source.Clip(s.name), known[0]), drop)
}
