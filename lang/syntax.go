package lang

import "github.com/rulec/rulec/lang/ast"

// These are the questions that the parser, the checker and the formatter ask of the tree.

// wordOf returns a name, a text, digits, a field or a called function as a word. For any other
// expression the word is empty.
func wordOf(e ast.Expr) *ast.Ident {
	switch e := e.(type) {
	case *ast.Ident:
		return e
	case *ast.Text:
		return &ast.Ident{Extent: e.Extent, Name: e.Value}
	case *ast.Number:
		return &ast.Ident{Extent: e.Extent, Name: e.Digits}
	case *ast.Field:
		return e.Name
	case *ast.Call:
		return e.Func
	}
	return &ast.Ident{}
}

// is reports whether a node is of that type.
func is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}

// nameOf returns the name that e is, or "".
func nameOf(e ast.Expr) string {
	name, _ := e.(*ast.Ident)
	return name.String()
}

// asBinary returns e if it is an operation with that operator, or else nil.
func asBinary(e ast.Expr, op string) *ast.Binary {
	if b, ok := e.(*ast.Binary); ok && b.Op == op {
		return b
	}
	return nil
}

func unwrap(e ast.Expr) ast.Expr {
	for is[*ast.Paren](e) {
		e = e.(*ast.Paren).X
	}
	return e
}

// domainOf returns the domain of a variable or a feature, or nil.
func domainOf(s ast.Stmt) *ast.Domain {
	switch s := s.(type) {
	case *ast.Input:
		return s.Domain
	case *ast.State:
		return s.Domain
	case *ast.TurnChoice:
		return s.Domain
	case *ast.StepChoice:
		return s.Domain
	case *ast.Feature:
		return s.Domain
	}
	return nil
}

// headingOf returns the first ruleset line of a file, or nil.
func headingOf(tree *ast.File) *ast.Ruleset { return firstOf[*ast.Ruleset](tree) }

func firstOf[T ast.Decl](tree *ast.File) (none T) {
	for _, d := range tree.Decls {
		if found, ok := d.(T); ok {
			return found
		}
	}
	return none
}
