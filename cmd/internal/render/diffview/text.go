package diffview

import (
	"strconv"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/interp/diff"
)

// Text prints the comparison for a terminal, with the verdict last. draw prints the map's picture.
func (v *View) Text(p *term.Printer, draw func(*picture.Scene)) {
	p.Printf("%s → %s\n", p.Paint(term.Bold, v.Old), p.Paint(term.Bold, v.New))
	v.printEdits(p)
	v.printChanges(p)
	v.printFates(p)
	if v.Tests.Run > 0 && len(v.Edits) > 0 {
		heading(p, v.testsHeading())
		broken, rest := some(v, v.Tests.Broken, mostItems)
		for _, test := range broken {
			p.Printf("  %s  %s\n      %s\n", test.Title, p.Paint(term.Faint, v.where(test.Place)), test.Reason)
		}
		more(p, "  ", rest)
	}
	for _, l := range v.editedTests() {
		heading(p, l.title)
		tests, rest := some(v, l.tests, mostItems)
		for _, test := range tests {
			p.Printf("  %s  %s\n", test.Title, p.Paint(term.Faint, v.where(test.Place)))
			v.printLines(p, "      ", signed(test.Old, test.New), false)
		}
		more(p, "  ", rest)
	}
	if v.Map != nil {
		heading(p, "On the map")
		p.Printf("%s\n\n", v.Map.Scene.Subtitle)
		draw(v.Map.Scene)
		for i, line := range v.Map.routes() {
			if i == 0 {
				p.Printf("\n")
			}
			p.Printf("%s\n", line)
		}
	}
	for _, l := range v.lists() {
		v.printList(p, l.title, l.items)
	}

	headline, backing := v.Headline()
	p.Printf("\n%s %s\n", p.Paint(v.verdictStyle(), headline+"."), backing)
	if bounds := v.bounds(); bounds != "" {
		p.Printf("%s\n", p.Paint(term.Faint, bounds))
	}
}

func (v *View) verdictStyle() term.Style {
	switch {
	case v.Verdict == diff.Same && len(v.Tests.Broken) == 0:
		return term.Good
	case v.Verdict != diff.Different:
		return term.Warn
	default:
		return term.Bold
	}
}

func heading(p *term.Printer, text string) { p.Printf("\n%s\n", p.Paint(term.Bold, text)) }

func more(p *term.Printer, indent, rest string) {
	if rest != "" {
		p.Printf("%s%s\n", indent, p.Paint(term.Faint, rest))
	}
}

func (v *View) printList(p *term.Printer, title string, items []string) {
	if len(items) == 0 {
		return
	}
	heading(p, title)
	items, rest := some(v, items, mostItems)
	for _, item := range items {
		p.Printf("  %s\n", item)
	}
	more(p, "  ", rest)
}

func (v *View) printEdits(p *term.Printer) {
	if len(v.Edits) == 0 {
		p.Printf("\nNo declaration was edited.\n")
		return
	}
	heading(p, "Edited")
	edits, rest := some(v, v.Edits, mostItems)
	for _, e := range edits {
		p.Printf("  %s\n", strings.TrimSpace(e.Action+" "+e.Kind+" "+e.Name))
		if e.Action == "changed" || e.Action == "reordered" {
			v.printLines(p, "      ", signed(e.Old, e.New), false)
		}
	}
	more(p, "  ", rest)
}

func (v *View) printLines(p *term.Printer, indent string, lines []signedLine, placed bool) {
	lines, rest := some(v, lines, mostLines)
	for _, line := range lines {
		style := map[string]term.Style{"-": term.Bad, "+": term.Good}[line.sign]
		if p.Printf("%s%s %s", indent, p.Paint(style, line.sign), line.Text); placed {
			p.Printf("  %s", p.Paint(term.Faint, v.where(line.Place)))
		}
		p.Printf("\n")
	}
	more(p, indent, rest)
}

func (v *View) printChanges(p *term.Printer) {
	if len(v.Changes) == 0 {
		return
	}
	changes, rest := some(v, v.Changes, mostItems)
	heading(p, "Plays differently")
	t := &term.Table{Indent: "  ", Styles: []term.Style{term.Faint, term.Accent}}
	for i, c := range changes {
		lines := wrap(c.Subject, widestSubject)
		t.Add(strconv.Itoa(i+1), lines[0], c.Effect)
		for _, line := range lines[1:] {
			t.Add("", line)
		}
	}
	p.Table(t)
	more(p, "  ", rest)

	heading(p, "Witnesses, and the lines responsible")
	indent := strings.Repeat(" ", len(strconv.Itoa(len(changes)))+4)
	for i, c := range changes {
		number := strconv.Itoa(i + 1)
		p.Printf("  %s%s", p.Paint(term.Faint, number), indent[2+len(number):])
		if c.Witness == nil {
			p.Printf("%s\n", excuse(&c))
		} else {
			for _, line := range commands(&c) {
				p.Printf("%s\n%s", p.Paint(term.Accent, line), indent)
			}
			p.Printf("%s → %s\n", c.Old.Answer, c.New.Answer)
		}
		v.printLines(p, indent, signed(c.Old.Lines, c.New.Lines), true)
	}
}

// Widths in columns of text: a subject that leaves room for its effect, the cells of a row together, and the
// least that a cell is given.
const widestSubject, tableWidth, narrowest = 52, 132, 24

// addWrapped adds a row whose cells may each take several lines.
func addWrapped(t *term.Table, widest int, cells ...string) {
	var lines [][]string
	for column, cell := range cells {
		for i, line := range wrap(cell, widest) {
			if i == len(lines) {
				lines = append(lines, make([]string, len(cells)))
			}
			lines[i][column] = line
		}
	}
	for _, line := range lines {
		t.Add(line...)
	}
}

// wrap breaks a text into lines, and indents all but the first.
func wrap(text string, widest int) (lines []string) {
	line := ""
	for word := range strings.SplitSeq(text, " ") {
		switch {
		case line == "":
			line = word
		case term.Width(line+" "+word) > widest:
			lines, line = append(lines, line), "  "+word
		default:
			line += " " + word
		}
	}
	return append(lines, line)
}
