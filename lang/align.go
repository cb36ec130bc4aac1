package lang

import (
	"bytes"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// widestAligned is the widest cell, or line with a comment, that others are padded to match.
const widestAligned = 100

// An outputLine is one line of a formatted file: code, a table's cells or its dashes, and a comment.
type outputLine struct {
	afterBlank bool
	indent     int
	code       []byte
	cells      [][]byte
	dashes     string
	comment    string
}

func (l *outputLine) isRow() bool     { return l.cells != nil || l.dashes != "" }
func (l *outputLine) isComment() bool { return l.code == nil && !l.isRow() }

// add appends to the code, or to the last cell.
func (l *outputLine) add(text string, spaced bool) {
	to := &l.code
	if l.cells != nil {
		to = &l.cells[len(l.cells)-1]
	}
	if spaced && len(*to) > 0 {
		*to = append(*to, ' ')
	}
	*to = append(*to, text...)
}

func columnsOf(text []byte) int { return source.Width(string(text)) }

// alignTable turns the rows among some lines into code, with their bars in line.
func alignTable(lines []*outputLine) {
	var widths []int
	for _, l := range lines {
		for i, cell := range l.cells {
			if cell == nil {
				continue // after the row's last bar
			}
			if i == len(widths) {
				widths = append(widths, 1)
			}
			if n := columnsOf(cell); n <= widestAligned {
				widths[i] = max(widths[i], n)
			}
		}
	}
	for _, l := range lines {
		if l.dashes != "" {
			l.code = dashesFor(l.dashes, widths)
		} else if l.cells != nil {
			l.code = []byte("|")
		}
		for i, cell := range l.cells {
			if cell != nil {
				l.code = append(append(l.code, ' '), cell...)
				l.code = append(l.code, strings.Repeat(" ", max(widths[i]-columnsOf(cell), 0))+" |"...)
			}
		}
	}
}

// dashesFor fits a line of dashes to the columns, and keeps Markdown's colons.
func dashesFor(old string, widths []int) []byte {
	parts := strings.Split(strings.Trim(old, "|"), "|")
	if len(parts) != len(widths) {
		return []byte(old)
	}
	line := []byte("|")
	for i, part := range parts {
		dashes := bytes.Repeat([]byte("-"), widths[i]+2)
		if part = strings.TrimFunc(part, isBlank); strings.HasPrefix(part, ":") {
			dashes[0] = ':'
		}
		if strings.HasSuffix(part, ":") {
			dashes[len(dashes)-1] = ':'
		}
		line = append(append(line, dashes...), '|')
	}
	return line
}

// runOf returns the lines from the first on that pass a test.
func runOf(lines []*outputLine, test func(i int, l *outputLine) bool) []*outputLine {
	for i, l := range lines {
		if !test(i, l) {
			return lines[:i]
		}
	}
	return lines
}

// writeLines aligns tables and neighbouring comments, and reports whether the result fits in limit bytes.
func writeLines(out *bytes.Buffer, lines []*outputLine, ending string, limit int) bool {
	// column is where comments start, in the lines before alignedTo.
	column, alignedTo := 0, 0
	for at, l := range lines {
		if l.isRow() && l.code == nil {
			alignTable(runOf(lines[at:], func(_ int, next *outputLine) bool { return next.indent > 0 }))
		}
		if at >= alignedTo {
			run := runOf(lines[at:], func(i int, next *outputLine) bool {
				return next.comment != "" && next.code != nil && next.indent == l.indent && (i == 0 || !next.afterBlank) && columnsOf(next.code) <= widestAligned
			})
			column, alignedTo = 0, at+len(run)
			for _, next := range run {
				column = max(column, columnsOf(next.code))
			}
		}
		if l.afterBlank {
			out.WriteString(ending)
		}
		out.WriteString(strings.Repeat("  ", l.indent))
		out.Write(l.code)
		if l.comment != "" && l.code != nil {
			out.WriteString(strings.Repeat(" ", max(column-columnsOf(l.code), 0)+1))
		}
		out.WriteString(l.comment + ending)
		if out.Len() > limit {
			return false
		}
	}
	return true
}
