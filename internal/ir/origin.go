package ir

import (
	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/source"
)

// MaxFileSize is the most bytes that a rule file and its bases may have together.
const MaxFileSize = 2 << 20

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
