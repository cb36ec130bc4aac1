package lang

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// A table's task fills in its rows and types.
type table struct {
	*ir.Table
	task    *task
	header  []ast.Expr
	columns map[string]int
	keys    map[value.Value]bool
	// broken says that a row, perhaps the header, could not be read.
	broken bool
}

func (t *table) example() string {
	if len(t.Columns) < 2 {
		return t.Name + "[key].column"
	}
	return t.Name + "[" + t.Columns[0] + "]." + t.Columns[1]
}

func (c *checker) declareTable(d declaration, syntax *ast.Table) {
	t := &table{Table: &ir.Table{Decl: d.decl()}, columns: map[string]int{}, keys: map[value.Value]bool{}, broken: d.Broken}
	c.rules.Tables = append(c.rules.Tables, t.Table)
	c.declareValue(d.name, &named{kind: "table", table: t})
	if d.Broken {
		c.doubtAll(syntax)
		return
	}
	if len(syntax.Rows) < 2 || len(syntax.Rows[0].Cells) == 0 {
		c.errorf(d.name.At, codeTable, "a table needs a line that names its columns, such as | weather | drag |, and at least one row below it")
		t.broken = true
		return
	}
	c.declareColumns(t, syntax.Rows[0].Cells)
	var rows []*ast.Row
	for _, row := range syntax.Rows[1:] {
		if len(row.Cells) == len(t.Columns) {
			rows = append(rows, row)
			continue
		}
		relate(c.errorf(row.At, codeTable, "this row needs a cell for each column: it has %d, and the table has %d", len(row.Cells), len(t.Columns)), syntax.Rows[0].At, "the columns are named here")
		t.broken = true
	}
	if t.broken {
		c.doubtAll(syntax)
	}
	families := make([][]value.Value, len(t.Columns))
	for i := range families {
		for _, row := range rows {
			if isSymbol(row.Cells[i]) {
				c.declareSymbol(wordOf(row.Cells[i]), "symbol", &families[i])
			}
		}
	}
	t.task = c.later(t.Name, d.name.At, func() term {
		c.fillTable(t, rows, families)
		return term{}
	})
}

func (c *checker) declareColumns(t *table, header []ast.Expr) {
	t.header = header
	for i, cell := range header {
		name := wordOf(cell).Name
		if first, twice := t.columns[name]; !is[ast.Word](cell) {
			c.errorf(cell.Span(), codeTable, "the first line of a table names its columns, and %s is not a name", quote(cell.Span().Text()))
			t.broken = true
		} else if twice {
			c.clash(name, header[first].Span(), "column", cell.Span(), "column")
		}
		t.columns[name], t.Columns = i, append(t.Columns, name)
	}
}

func (c *checker) fillTable(t *table, rows []*ast.Row, families [][]value.Value) {
	t.Types = make([]ir.Type, len(t.Columns))
	firsts := make([]term, len(t.Columns))
	for _, row := range rows {
		cells := make([]value.Value, len(row.Cells))
		for i, cell := range row.Cells {
			v, ok := c.literal(cell)
			switch {
			case !ok:
				t.broken = true
			case firsts[i].Expr == nil:
				firsts[i], t.Types[i] = constant(v, cell.Span()), ir.Type{Kind: value.KindOf(v), Symbols: families[i]}
			case value.KindOf(v) != t.Types[i].Kind && !t.broken:
				t.broken = !c.sameKind([]term{firsts[i], constant(v, cell.Span())}, "every cell of the column "+quote(t.Columns[i]))
			}
			cells[i], t.Types[i].Impassable = v, t.Types[i].Impassable || value.IsImpassable(v)
		}
		t.Rows, t.keys[cells[0]] = append(t.Rows, ir.Row{Span: row.At, Cells: cells}), true
	}
}

// tableOf returns the table that e names, or nil.
func (c *checker) tableOf(e ast.Expr, s *scope) *table {
	n := c.values[nameOf(e)]
	if _, isParam := s.params[nameOf(e)]; isParam || n == nil || n.table == nil {
		return nil
	}
	c.mention(s, "table", e, n.span)
	return n.table
}

// index checks OWNER[KEY].
func (c *checker) index(e *ast.Index, s *scope) term {
	owner := unwrap(e.X)
	if row, ok := owner.(*ast.Index); ok {
		if t := c.tableOf(row.X, s); t != nil {
			return c.lookup(t, e, row.Key, s)
		}
	}
	if t := c.tableOf(owner, s); t != nil && !t.broken {
		d := c.errorf(e.Span(), codeType, "this is a whole row; add the column that you want, as in %s", quote(t.example()))
		if len(t.Columns) == 2 {
			d.Fix = e.Span().Text() + "." + t.Columns[1]
		}
	} else if _, isParam := s.params[nameOf(owner)]; t == nil && (isParam || c.expr(owner, s).Expr != nil) {
		c.errorf(owner.Span(), codeType, "%s is not a table, so it cannot be followed by [ ]", quote(owner.Span().Text()))
	}
	return term{}
}

// lookup checks TABLE[KEY].COLUMN or TABLE[KEY][COLUMN], which is e.
func (c *checker) lookup(t *table, e, keySyntax ast.Expr, s *scope) term {
	if c.need(t.task, e.Span()); t.broken || !t.task.done {
		c.mistakes++
		return term{}
	}
	keys := t.Types[0]
	key := c.want(keys.Kind, c.like(keySyntax, term{Expr: &ir.Expr{Type: keys}}, s))
	if key.Expr != nil && (key.Op == ir.OpConst || keys.Kind == value.Symbol) {
		found := t.keys[key.Value]
		if key.Op != ir.OpConst {
			found = c.overlap(keys.Symbols, key.Type.Symbols)
		}
		c.mayBeEqual(keySyntax.Span(), found, s, func() {
			missing := quote(key.Span.Text())
			if key.Op != ir.OpConst {
				missing = "anything that " + missing + " can be here"
			}
			d := c.errorf(key.Span, codeMissingKey, "the table %s has no row for %s", quote(t.Name), missing)
			relate(d, t.NameSpan, "the table is here")
			t.hintCase(d, key, is[ast.Word](keySyntax) && key.Span == keySyntax.Span())
		})
	}
	column := c.column(t, e, s)
	if key.Expr == nil || column.Expr == nil {
		return term{}
	}
	var cells []term
	for _, name := range column.Type.Symbols {
		i, ok := t.columns[name.String()]
		if !ok && s.trial && column.reads&(readsMove|readsStepChoice) != 0 {
			c.deferrals++
			return term{}
		}
		if !ok {
			d := c.errorf(column.Span, codeMissingKey, "%s may be %s, but the table %s has no such column", quote(column.Span.Text()), quote(name.String()), quote(t.Name))
			relate(d, t.NameSpan, "the table is here")
			if i := slices.IndexFunc(t.Columns, func(other string) bool { return strings.EqualFold(other, name.String()) }); i >= 0 {
				d.Message += wrongCase(t.Columns[i], name.String())
			}
			return term{}
		}
		if symbol := c.symbols[name.String()]; symbol != nil && column.Op != ir.OpConst {
			c.refer(symbol.kind, wordOf(t.header[i]), symbol.span)
		}
		cells = append(cells, term{Expr: &ir.Expr{Span: t.header[i].Span(), Type: t.Types[i]}})
	}
	if !c.spend(len(cells), e.Span()) || !c.sameKind(cells, "the columns that "+quote(column.Span.Text())+" picks from") {
		return term{}
	}
	result := c.node(ir.OpLookup, e.Span(), c.union(cells), key, column)
	result.Table = t.Table
	return result
}

// hintCase adds to a complaint about a key that the table has only in another letter case. bare
// says that the key is written out where it is used.
func (t *table) hintCase(d *complaint, key term, bare bool) {
	if key.Op != ir.OpConst {
		for _, symbol := range key.Type.Symbols {
			if other, ok := t.OtherCase(symbol); ok {
				d.Message += wrongCase(other.String(), symbol.String())
				return
			}
		}
	} else if other, ok := t.OtherCase(key.Value); ok {
		meant := other.String()
		if key.Type.Kind == value.Text {
			meant = `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(meant) + `"`
		}
		if d.Message += "; did you mean " + quote(meant) + "?"; bare {
			d.Fix = meant
		}
	}
}

func wrongCase(inTable, wanted string) string {
	return "; where the table has " + quote(inTable) + ", did you mean " + quote(wanted) + "? Letter case counts"
}

// column returns the column of a lookup as a symbol.
func (c *checker) column(t *table, e ast.Expr, s *scope) term {
	if index, ok := e.(*ast.Index); ok {
		e = index.Key
		name := nameOf(e)
		_, isParam := s.params[name]
		_, isColumn := t.columns[name]
		isPlain := name != "" && isColumn && !isParam && c.values[name] == nil && c.builtins[name] == nil
		if !is[*ast.Text](e) && !isPlain {
			return c.want(value.Symbol, c.expr(e, s))
		}
	}
	name := wordOf(e)
	i, ok := t.columns[name.Name]
	if !ok {
		c.unknown(name, "column of "+quote(t.Name), func() []string { return t.Columns })
		return term{}
	}
	c.mention(s, "column", name, t.header[i].Span())
	return constant(value.Sym(name.Name), name.At)
}
