// Package handout turns a ruleset into a sheet for players, in words and tables. Call [New], and
// then [Handout.Markdown] or [Handout.HTML].
//
// A sheet (sheet.go) knows one mover's numbers, and folds them into the rules. A wording (words.go,
// conditions.go, clauses.go) says what is left in English. The other files each make some sections.
package handout

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/interp"
)

// A Handout is a page of tables. All of its text is plain, and each writer escapes it.
type Handout struct {
	Title string `json:"title"`
	// Intro is the paragraphs above the sections, and Notes the small print below them.
	Intro    []string  `json:"intro"`
	Sections []Section `json:"sections"`
	Notes    []string  `json:"notes"`
}

// Sheets are the handouts of several players.
type Sheets []*Handout

// A Section is one table under a heading. A section without a title goes on from the one before.
type Section struct {
	Title  string   `json:"title"`
	Header []string `json:"header"`
	Rows   [][]Cell `json:"rows"`
	// Caption stands below the table.
	Caption string `json:"caption"`

	// figures marks a table whose cells, after the first column, are short.
	figures bool
	// appendix marks what may start a printed page of its own.
	appendix bool
}

// A Cell is lines of text, with a remark in small print.
type Cell struct {
	Lines  []Phrase `json:"lines,omitempty"`
	Remark string   `json:"remark,omitempty"`

	// color is a terrain's, as the rule file wrote it.
	color string
}

// A Phrase is a text after a lead, which is stressed. Any part may be empty.
type Phrase struct {
	Lead string `json:"lead,omitempty"`
	// Working says how the lead's number comes from the mover's own.
	Working string `json:"working,omitempty"`
	Text    string `json:"text,omitempty"`
}

// Options say whose sheet it is.
type Options struct {
	// Character is the name of the sheet's owner, or empty.
	Character string
	// Settings are name=value. The inputs among them are taken as fixed, so that the rules which
	// cannot apply to this mover are left out.
	Settings []string
	// NoExamples leaves out the tests.
	NoExamples bool
}

// New makes the handout of a ruleset, which must have been compiled with its tests.
func New(ruleset *interp.Ruleset, o Options) (*Handout, error) {
	s, err := newSheet(ruleset, o.Settings)
	if err != nil {
		return nil, err
	}
	s.character = o.Character
	chart, err := s.chart()
	if err != nil {
		return nil, err
	}
	sections := slices.Concat(
		chart, []Section{s.pools(), s.phases(), s.moves(), s.modifiers(), s.restrictions(), s.consequences(), s.chances(), s.rerolls()},
		[]Section{s.inputs(), s.profiles(), s.board(), s.terrain(), s.stances()}, s.tables(),
		[]Section{s.reports(), s.states(), s.changes(), s.terms()})
	if !o.NoExamples {
		examples, err := s.examples()
		if err != nil {
			return nil, err
		}
		sections = append(sections, examples)
	}
	h := &Handout{Title: s.Title, Sections: []Section{}, Notes: []string{}}
	if o.Character != "" {
		h.Title = oneLine(o.Character) + ": " + s.Title
	}
	for paragraph := range strings.SplitSeq(s.Doc, "\n\n") {
		if paragraph = oneLine(paragraph); paragraph != "" && h.Intro == nil {
			h.Intro = append(h.Intro, paragraph)
		} else if paragraph != "" {
			h.Notes = append(h.Notes, paragraph)
		}
	}
	h.Intro = append(h.Intro, s.summary()...)
	for _, section := range sections {
		if len(section.Rows) > 0 {
			h.Sections = append(h.Sections, section.withoutEmptyColumns())
		}
	}
	return h, nil
}

func (s *Section) add(cells ...Cell) { s.Rows = append(s.Rows, cells) }

func (s Section) withoutEmptyColumns() Section {
	for i := len(s.Header) - 1; i > 0; i-- {
		if slices.ContainsFunc(s.Rows, func(row []Cell) bool { return row[i].Lines != nil || row[i].Remark != "" }) {
			continue
		}
		s.Header = slices.Delete(s.Header, i, i+1)
		for j, row := range s.Rows {
			s.Rows[j] = slices.Delete(row, i, i+1)
		}
	}
	return s
}

// text makes a cell with a line for each text that is not empty.
func text(lines ...string) (c Cell) {
	for _, line := range lines {
		if line != "" {
			c.Lines = append(c.Lines, Phrase{Text: line})
		}
	}
	return c
}

// heading makes the cell that starts a row, from a declared name and its description.
func heading(declared, doc string) Cell {
	return Cell{Lines: []Phrase{{Lead: capital(name(declared))}}, Remark: oneLine(doc)}
}

// cellOf makes a cell of the lines that are not empty.
func cellOf(lines ...Phrase) (c Cell) {
	for _, line := range lines {
		if line != (Phrase{}) {
			c.Lines = append(c.Lines, line)
		}
	}
	return c
}

// oneLine joins the lines of a description. It cuts one that is longer than a page, since a
// description may be shown once for each of many names.
func oneLine(text string) string {
	const longest = 4000
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}
