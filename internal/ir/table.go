package ir

import (
	"slices"
	"strings"
	"sync"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// A Table is rows of constants, keyed by the first column.
type Table struct {
	Decl
	Columns []string
	Types   []Type
	Rows    []Row

	indexed sync.Once
	index   map[value.Value][]*Row
	// folded gives a key as it is written, by its lower case.
	folded map[string]value.Value
}

// A Row is one line of a table, with a cell for each column.
type Row struct {
	Span  source.Span
	Cells []value.Value
}

// RowsOf returns the rows with a key. Lint warns of a key that has several.
func (t *Table) RowsOf(key value.Value) []*Row {
	t.indexed.Do(func() {
		t.index = make(map[value.Value][]*Row, len(t.Rows))
		t.folded = make(map[string]value.Value, len(t.Rows))
		for i := range t.Rows {
			row := &t.Rows[i]
			t.index[row.Cells[0]] = append(t.index[row.Cells[0]], row)
			t.folded[strings.ToLower(row.Cells[0].String())] = row.Cells[0]
		}
	})
	return t.index[key]
}

// OtherCase returns the key that differs only in letter case from one that the table lacks.
func (t *Table) OtherCase(key value.Value) (other value.Value, ok bool) {
	if t.RowsOf(key) == nil {
		other, ok = t.folded[strings.ToLower(key.String())]
	}
	return other, ok
}

// Cell returns the value under a key and a column's name, for a lookup that is written at a span.
func (t *Table) Cell(at source.Span, key, column value.Value) (value.Value, error) {
	rows, i := t.RowsOf(key), slices.Index(t.Columns, column.String())
	if i < 0 {
		return value.Value{}, source.Errorf(at, "missing-row", "the table %s has no column %q", t.Name, column)
	}
	if len(rows) == 0 {
		if other, ok := t.OtherCase(key); ok {
			d := source.Errorf(at, "missing-row", "the table %s has no row for %s, but one for %s; did you mean %[2]s there? Letter case counts", t.Name, source.Clip(key.String()), source.Clip(other.String()))
			d.Related = []source.Related{{Place: t.RowsOf(other)[0].Span.Place(), Message: "the row is here"}}
			return value.Value{}, d
		}
		return value.Value{}, source.Errorf(at, "missing-row", "the table %s has no row for %s; add one", t.Name, source.Clip(key.String()))
	}
	for _, row := range rows[1:] {
		if row.Cells[i] != rows[0].Cells[i] {
			d := source.Errorf(at, "two-values", "the table %s has two rows for %s, and they disagree; remove one", t.Name, source.Clip(key.String()))
			d.Related = []source.Related{{Place: rows[0].Span.Place(), Message: "one row"}, {Place: row.Span.Place(), Message: "the other"}}
			return value.Value{}, d
		}
	}
	return rows[0].Cells[i], nil
}
