package term

import (
	"slices"
	"strings"
)

// A Table is rows of text in aligned columns. A column that is empty in every row is left out.
type Table struct {
	Indent string
	// Header may be nil.
	Header []string
	// Styles gives the first columns a look.
	Styles []Style
	rows   []row
}

type row struct {
	cells []string
	// note marks a row of one cell that starts in the second column, and widens none.
	note bool
}

// widestColumn keeps one huge cell from pushing every row's next column away.
const widestColumn = 56

// Add appends a row.
func (t *Table) Add(cells ...string) { t.rows = append(t.rows, row{cells: cells}) }

// Note appends a faint line under the last row.
func (t *Table) Note(text string) { t.rows = append(t.rows, row{cells: []string{text}, note: true}) }

// Table prints a table. One without rows prints nothing.
func (p *Printer) Table(t *Table) {
	var widths []int
	measure := func(cells []string, onlyUsed bool) {
		for i, cell := range cells {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if !onlyUsed || widths[i] > 0 {
				widths[i] = max(widths[i], min(Width(Clean(cell)), widestColumn))
			}
		}
	}
	for _, r := range t.rows {
		if !r.note {
			measure(r.cells, false)
		}
	}
	if len(widths) > 0 && t.Header != nil {
		measure(t.Header, true)
		p.row(t.Indent, t.Header, widths, slices.Repeat([]Style{Faint}, len(widths)))
	}
	for _, r := range t.rows {
		if r.note {
			p.Printf("%s%s\n", t.Indent+strings.Repeat(" ", widths[0]+2), p.Paint(Faint, r.cells[0]))
		} else {
			p.row(t.Indent, r.cells, widths, t.Styles)
		}
	}
}

func (p *Printer) row(indent string, cells []string, widths []int, styles []Style) {
	line := indent
	for i, cell := range cells {
		if widths[i] == 0 {
			continue
		}
		style := Plain
		if i < len(styles) {
			style = styles[i]
		}
		line += string(p.Paint(style, cell)) + strings.Repeat(" ", max(widths[i]-Width(Clean(cell)), 0)+2)
	}
	p.Printf("%s\n", Styled(strings.TrimRight(line, " ")))
}
