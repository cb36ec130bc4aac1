package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
)

func hidesBuiltinCheck() check {
	return check{
		code: "hides-builtin", summary: "A name takes the place of a built-in one.",
		reason: "That is allowed, so that a new built-in never breaks an old file. But the rules can no longer read\n" +
			"the built-in, and a reader will take one for the other.",
		finders: []finder{{"hidden built-ins", findHiddenBuiltins, 1}},
	}
}

// findHiddenBuiltins warns of a name that takes the place of a built-in value or function.
func findHiddenBuiltins(p *pass) {
	values := map[string]bool{}
	for _, b := range ir.AllBuiltins() {
		values[b.Name] = !b.Newer
	}
	warned := map[string]bool{}
	hides := func(name ast.Word, builtin bool, what string) {
		if builtin && !warned[name.Text] {
			warned[name.Text] = true
			p.warn(hidesBuiltinCheck, name.Span, "this hides the built-in %s %s, which these rules then cannot use; choose another name", what, name.Text)
		}
	}
	var visit func(*ast.Statement)
	visit = func(s *ast.Statement) {
		switch kind := s.Keyword.Text; {
		case s.Remove || s.Override:
		case kind == "let" && len(s.Params) > 0:
			hides(s.Name(), ir.Function(s.Name().Text) != nil, "function")
		case slices.Contains([]string{"input", "state", "choose", "let", "report", "table", "terrain", "stance", "move", "phase"}, kind):
			for _, name := range s.Names {
				hides(name, values[name.Text], "value")
			}
		}
		if s.Domain != nil && len(s.Domain.Members) > 1 {
			for _, member := range s.Domain.Members {
				hides(member.Word(), member.Kind == ast.Name && values[member.Text], "value")
			}
		}
		for _, row := range s.Rows[min(1, len(s.Rows)):] {
			for _, cell := range row.Cells {
				hides(cell.Word(), cell.Kind == ast.Name && values[cell.Text], "value")
			}
		}
		for _, inner := range s.Body {
			if s.Keyword.Text == "move" {
				visit(inner)
			}
		}
	}
	for _, d := range p.m.Syntax[0].Declarations {
		visit(d)
	}
}
