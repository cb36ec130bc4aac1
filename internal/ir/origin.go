package ir

import (
	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/source"
)

// MaxFileSize is the most bytes that a rule file and its bases may have together.
const MaxFileSize = 2 << 20

// Origins ties a ruleset to the text that it came from.
type Origins struct {
	// Syntax holds the tree of each of Files. A base's tests are not in it.
	Syntax []*ast.File
	// References are in the order of Files, and then of their uses.
	References []Reference
	// Changes are the overrides and removes of every file, a base's first.
	Changes []Change
}

// A Reference ties a name where it is written to where it is declared. A declaration's own name
// is not one, but an override refers to what it replaces, and so does each later mention of a
// symbol, property, choice or effect to the first. Names inside a plan's text are left out.
type Reference struct {
	// Kind is the declaration's keyword, or symbol, property, column, parameter, effect or builtin.
	Kind string
	Name string
	// Definition covers the declared name. It is zero for what is built in.
	Use, Definition source.Span
}

// A Change is what an override or a remove did to one name of a base.
type Change struct {
	// Kind is the declaration's keyword. Name is empty for the grid and the footprint.
	Kind, Name string
	// By is the override or remove, and Old the declaration that gave way to it.
	By, Old *ast.Statement
}

// OverriddenInputs gives, for each input that a variant overrides, the text of the domain that it
// last had in a base. That is empty if it never had one.
func (r *Ruleset) OverriddenInputs() map[string]string {
	domains := map[string]string{}
	for _, change := range r.Changes {
		if change.Kind != "input" {
			continue
		}
		text := domains[change.Name]
		if change.Old.Domain != nil {
			text = source.Clip(change.Old.Domain.Span.Text())
		}
		domains[change.Name] = text
	}
	return domains
}
