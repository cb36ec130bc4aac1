package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/parsed"
	"github.com/rulec/rulec/interp/internal/syntax"
	"github.com/rulec/rulec/lang/ast"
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
	p.findUnforced()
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
	var note func(ast.Node) bool
	note = func(node ast.Node) bool {
		switch e := node.(type) {
		case *ast.Ident:
			names[e.Name] = true
		case *ast.Field:
			if owner, _ := e.X.(*ast.Ident); owner.String() == "state" || owner.String() == "reports" {
				names[e.Name.Name] = true
			}
			ast.Inspect(e.X, note)
			return false
		}
		return true
	}
	var visit func(ast.Stmt)
	visit = func(st ast.Stmt) {
		for _, e := range syntax.Exprs(st) {
			ast.Inspect(e, note)
		}
		for i, inner := range ast.Body(st) {
			if _, isRow := inner.(*ast.Row); !isRow || i > 0 { // a header often repeats an input's name
				visit(inner)
			}
		}
	}
	for _, tree := range parsed.Of((*ir.Sealed)(s.rules.Program())).Files {
		for _, d := range tree.Decls {
			if _, isTest := d.(*ast.Test); inTests || !isTest {
				visit(d)
			}
		}
	}
	return names
}
