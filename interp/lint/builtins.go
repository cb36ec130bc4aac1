package lint

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/parsed"
	"github.com/rulec/rulec/lang/ast"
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
	warned := map[string]bool{}
	warn := func(name *ast.Ident, what string) {
		if !warned[name.Name] {
			warned[name.Name] = true
			p.warn(hidesBuiltinCheck, name.At, "this hides the built-in %s %s, which these rules then cannot use; choose another name", what, name.Name)
		}
	}
	values := func(words ...ast.Expr) {
		for _, word := range words {
			if name, ok := word.(*ast.Ident); ok && ir.FindBuiltin(name.Name) != nil && !ir.FindBuiltin(name.Name).Newer {
				warn(name, "value")
			}
		}
	}
	ast.Inspect(parsed.Of((*ir.Sealed)(p.rules.Program())).Files[0], func(node ast.Node) bool {
		if s, ok := node.(ast.Stmt); ok && bringsValues(s) {
			let, _ := s.(*ast.Let)
			for _, name := range ast.Names(s) {
				if let == nil || len(let.Params) == 0 {
					values(name)
				} else if ir.Function(name.Name) != nil {
					warn(name, "function")
				}
			}
		}
		switch n := node.(type) {
		case *ast.Test:
			return false
		case *ast.Domain:
			if len(n.Members) > 1 {
				values(n.Members...)
			}
		case *ast.Table:
			for _, row := range n.Rows[1:] {
				values(row.Cells...)
			}
		}
		return true
	})
}

// bringsValues reports whether the names that a statement declares are new, and stand bare in expressions.
func bringsValues(s ast.Stmt) bool {
	switch s.(type) {
	case *ast.Input, *ast.State, *ast.TurnChoice, *ast.Let, *ast.Report, *ast.Table, *ast.Terrain, *ast.Stance, *ast.Move, *ast.Phase:
		return !s.(ast.Decl).Declaration().Override
	}
	_, chooses := s.(*ast.StepChoice)
	return chooses
}
