package term

import (
	"errors"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// Error prints an error: each diagnostic in it with its line, and any other on one line.
func (p *Printer) Error(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range joined.Unwrap() {
			p.Error(one)
		}
		return
	}
	if list, ok := errors.AsType[source.Diagnostics](err); ok {
		p.Error(list)
		return
	}
	if d, ok := errors.AsType[*source.Diagnostic](err); ok {
		p.Diagnostic(d)
		return
	}
	p.Printf("%s %s\n", p.Paint(Bad, "error:"), Styled(CleanLines(err.Error())))
}

// Diagnostic prints a place, the message with its code, and the line with the span underlined.
func (p *Printer) Diagnostic(d *source.Diagnostic) {
	style := Bad
	if d.Severity != source.Error {
		style = Warn
	}
	if d.File != "" {
		p.Printf("%s ", p.Paint(Bold, d.String()+":"))
	}
	p.Printf("%s %s %s\n", p.Paint(style, string(d.Severity)+":"), d.Message, p.Paint(Faint, "["+d.Code+"]"))
	p.Excerpt(d.Place, style)
	for _, related := range d.Related {
		if related.File != "" {
			p.Printf("%s ", p.Paint(Bold, related.String()+":"))
		}
		p.Printf("%s %s\n", p.Paint(Accent, "note:"), related.Message)
		p.Excerpt(related.Place, Accent)
	}
}

// Excerpt prints the line of a place and underlines it. Of a long line it shows only a window.
func (p *Printer) Excerpt(at source.Place, style Style) {
	if at.Line == 0 || at.Column == 0 || strings.TrimSpace(at.Source) == "" {
		return
	}
	end := at.EndColumn
	if at.EndLine > at.Line {
		end = len(at.Source) + 1
	}
	before, marked, after := window(at.Source, at.Column-1, max(end, at.Column)-1)
	number := strconv.Itoa(at.Line)
	gutter := strings.Repeat(" ", len(number))
	p.Printf("  %s %s\n", p.Paint(Faint, number+" |"), Styled(strings.TrimRight(before+marked+after, " ")))
	p.Printf("  %s %s%s\n", p.Paint(Faint, gutter+" |"), strings.Repeat(" ", Width(before)), p.Paint(style, strings.Repeat("^", max(Width(marked), 1))))
}

// window cuts a line into the clean text before, within and after two columns, counted from 0.
func window(line string, start, end int) (before, marked, after string) {
	const widest, lead = 160, 60
	first := 0
	if start > widest-lead && len(line) > widest {
		first = start - lead
	}
	var parts [3]strings.Builder
	if first > 0 {
		parts[0].WriteString("…")
	}
	column := -1
	for _, r := range line {
		if column++; column < first {
			continue
		}
		if column == first+widest {
			parts[2].WriteString("…")
			break
		}
		part := &parts[1]
		if column < start {
			part = &parts[0]
		} else if column >= end {
			part = &parts[2]
		}
		if r == '\t' {
			part.WriteString("    ")
		} else {
			part.WriteString(Clean(string(r)))
		}
	}
	return parts[0].String(), parts[1].String(), parts[2].String()
}
