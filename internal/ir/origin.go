package ir

import "github.com/rulec/rulec/internal/source"

// MaxFileSize is the most bytes that a rule file and its bases may have together.
const MaxFileSize = 2 << 20

// Origins ties a ruleset to the text that it came from.
type Origins struct {
	// Extends covers the name of the base in Files[0]. It is zero if there is none.
	Extends source.Span
	// References are in the order of Files, and then of their uses.
	References []Reference
	// OverriddenInputs gives, for each input that a variant overrides, the text of the domain that
	// it last had in a base. That is empty if it never had one.
	OverriddenInputs map[string]string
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
