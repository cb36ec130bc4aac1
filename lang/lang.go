// Package lang turns the text of a rule file into a checked program, or into diagnostics written
// for someone who has never programmed. Call [Check], and hand the result to package interp.
//
// Text passes through the lexer (lex.go), is split into statements (split.go), is parsed by the
// grammar (grammar.go), is merged with its bases (variant.go), and is checked (check.go).
package lang

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
)

type (
	// A Diagnostic is one mistake: its place, a stable code and a message.
	Diagnostic = source.Diagnostic
	// Diagnostics is every mistake that one run found, in the order of their places.
	Diagnostics = source.Diagnostics
	// A Place is a file, with the lines and columns of a span in it.
	Place = source.Place
)

// A Source is a rule file. Its fields are:
//
//	Name string // what messages call it
//	Data []byte // UTF-8, UTF-16 or Windows-1252
type Source = source.Input

// A Resolver finds a variant's base. from is the Name of the file that says extends; path is true
// for a quoted path, and false for a bundled name.
type Resolver func(from, base string, path bool) (Source, error)

// A Program is a checked ruleset. It is safe for concurrent use.
type Program ir.Sealed

// An Expression is a lone expression that was checked against a Program.
type Expression ir.SealedExpr

// Check reads a rule file and its bases. Its error is a [Diagnostics], with every independent
// mistake. A nil resolver refuses every extends.
func Check(src Source, resolve Resolver) (*Program, error) {
	return checkSource(src, resolve, true).program()
}

// CheckRules is [Check] without parsing or checking test blocks, for files known to be sound.
func CheckRules(src Source, resolve Resolver) (*Program, error) {
	return checkSource(src, resolve, false).program()
}

// A Draft is as much of a ruleset as can be made out in spite of its mistakes. It cannot be run.
type Draft ir.Sealed

// Inspect is [Check] for an editor, which must go on helping while a file is half written.
func Inspect(src Source, resolve Resolver) (*Draft, Diagnostics) {
	c := checkSource(src, resolve, true)
	return (*Draft)(ir.Seal(c.rules, nil)), c.diagnostics()
}

func (c *checker) program() (*Program, error) {
	if err := c.err(); err != nil {
		return nil, err
	}
	return (*Program)(ir.Seal(c.rules, c.names)), nil
}

// Expression checks an expression that may read whatever a move may, a step's facts included.
// Its error is a [Diagnostics].
func (p *Program) Expression(text string) (*Expression, error) {
	sealed := (*ir.Sealed)(p)
	c := &checker{reporter: &reporter{}, rules: ir.Open(sealed), names: ir.Private(sealed).(*names), lone: true}
	var checked term
	if e := parseExpression(source.NewFile("expression", text), c.reporter); e != nil {
		checked = c.whole(e, &scope{}, inStep)
	}
	if err := c.err(); err != nil {
		return nil, err
	}
	return (*Expression)(ir.SealExpr(checked.Expr)), nil
}
