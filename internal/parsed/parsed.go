// Package parsed gives the project's own tools the trees behind a checked ruleset. Call [Of].
package parsed

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/lang/ast"
)

// Trees are what a ruleset was made from. Nobody may change them.
type Trees struct {
	// Files are the ruleset's own, its base, that one's base and so on, and then those that any of them uses.
	// A base's tests are not in them, and in rules that were checked without their tests, none are.
	Files []*ast.File
	// Changes are the overrides and removes of every file, a base's first.
	Changes []Change
}

// A Change is what an override or a remove did to one name of a base.
type Change struct {
	Kind, Name string
	// By is the override or remove, and Old the declaration that gave way to it.
	By, Old ast.Decl
}

// Of takes a lang.Program or a lang.Draft.
func Of(sealed *ir.Sealed) (t Trees) {
	if sealed == nil {
		return t
	}
	if kept, ok := ir.Private(sealed).(interface{ Trees() Trees }); ok {
		return kept.Trees()
	}
	return t
}
