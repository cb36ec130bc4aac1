package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
)

func unusedCheck() check {
	return check{
		code: "unused", summary: "Nothing uses an input, state, choice, formula, table or pool.",
		reason: "It is left over, or a rule that should use it was forgotten. A use in a test counts. A formula with\n" +
			"parameters and a comment above it is taken to be there for `rulec eval`, and a file without moves to\n" +
			"be a library.",
		finders: []finder{{"unused names", findUnused, 1}},
	}
}

// findUnused warns of what is declared and then never named. A file without moves is a library for
// variants or for eval, so nothing in it is unused.
func findUnused(p *pass) {
	m := p.m
	if len(m.Moves) == 0 {
		return
	}
	used := p.mentions(true)
	paid := map[*ir.Pool]bool{}
	for _, c := range p.m.Clauses() {
		if c.State != nil {
			used[c.State.Name] = true
		}
		paid[c.Pool] = paid[c.Pool] || c.Kind == ir.Cost || c.Kind == ir.Fee || c.Kind == ir.Minimum
	}
	unused := func(d *ir.Decl, format string) {
		if !used[d.Name] && d.Span.File == p.own {
			p.warn(unusedCheck, d.NameSpan, format, d.Name)
		}
	}
	for _, v := range m.Inputs {
		unused(&v.Decl, "nothing reads the input %s; use it in a rule, or remove it")
	}
	for _, v := range m.States {
		unused(&v.Decl, "nothing reads or changes the state %s; use it in a rule, or remove it")
	}
	for _, v := range m.TurnChoices {
		unused(&v.Decl, "nothing reads the choice %s; use it in a rule, or remove it")
	}
	for _, move := range m.Moves {
		for _, c := range move.Choices {
			unused(&c.Decl, "nothing reads the choice %s; use it in a clause, or remove it")
		}
	}
	for _, f := range m.Formulas {
		if len(f.Params) == 0 || f.Doc == "" { // with parameters and a comment, it is offered to eval
			unused(&f.Decl, "nothing uses the formula %s; use it in a rule or a test, make it a `report`, or remove it")
		}
	}
	for _, t := range m.Tables {
		unused(&t.Decl, "nothing looks in the table %s; use it in a rule or a test, or remove it")
	}
	read := p.reads(p.inPlay())
	for _, pool := range m.Pools {
		if !paid[pool] && pool.Span.File == p.own && !slices.Contains(read, pool.Left) {
			p.warn(unusedCheck, pool.NameSpan, "nothing is paid from the pool %s; give a move a `cost %[1]s`, or remove the pool", pool.Name)
		}
	}
}

// mentions returns every name that an expression in the file or its bases holds, with or without
// those in tests.
func (s *subject) mentions(inTests bool) map[string]bool {
	names := map[string]bool{}
	note := func(e *ast.Expr) bool {
		if e.Kind == ast.Name || e.Kind == ast.Call || e.Kind == ast.Field && (e.Args[0].Text == "state" || e.Args[0].Text == "reports") {
			names[e.Text] = true
		}
		return true
	}
	var visit func(*ast.Statement)
	visit = func(st *ast.Statement) {
		for _, e := range st.Expressions() {
			e.Walk(note)
		}
		for _, row := range st.Rows[min(1, len(st.Rows)):] { // a header often repeats an input's name
			for _, cell := range row.Cells {
				cell.Walk(note)
			}
		}
		for _, inner := range st.Body {
			visit(inner)
		}
	}
	for _, tree := range s.m.Syntax {
		for _, d := range tree.Declarations {
			if inTests || d.Keyword.Text != "test" {
				visit(d)
			}
		}
	}
	return names
}
