package eval

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// A tableIndex finds a table's rows by key. Lint warns of a key that has several.
type tableIndex map[value.Value][]*ir.Row

func (c *Compiler) index(t *ir.Table) tableIndex {
	if c.indexes[t] == nil {
		index := make(tableIndex, len(t.Rows))
		for i := range t.Rows {
			row := &t.Rows[i]
			index[row.Cells[0]] = append(index[row.Cells[0]], row)
		}
		c.indexes[t] = index
	}
	return c.indexes[t]
}

type lookup struct {
	expr *ir.Expr
	rows tableIndex
}

func (l *lookup) cell(key, column value.Value) (value.Value, error) {
	table, rows := l.expr.Table, l.rows[key]
	i := slices.Index(table.Columns, column.String())
	if i < 0 {
		return value.Value{}, source.Errorf(l.expr.Span, "missing-row", "the table %s has no column %q", table.Name, column)
	}
	if len(rows) == 0 {
		return value.Value{}, source.Errorf(l.expr.Span, "missing-row",
			"the table %s has no row for %s; add one", table.Name, source.Clip(key.String()))
	}
	for _, row := range rows[1:] {
		if row.Cells[i] != rows[0].Cells[i] {
			d := source.Errorf(l.expr.Span, "two-values",
				"the table %s has two rows for %s, and they disagree; remove one", table.Name, source.Clip(key.String()))
			d.Related = []source.Related{
				{Place: rows[0].Span.Place(), Message: "one row"},
				{Place: row.Span.Place(), Message: "the other"},
			}
			return value.Value{}, d
		}
	}
	return rows[0].Cells[i], nil
}
