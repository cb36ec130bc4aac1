// Package lang turns the text of a rule file into a checked program, or into diagnostics written
// for someone who has never programmed. Call [Check], and hand the result to package interp.
//
// [Parse] gives only the syntax tree, and [Format] lays a file out.
//
// Text passes through the lexer (lex.go), is split into lines (split.go), is parsed by the grammar
// (grammar.go), is merged with the files that it names (load.go, variant.go), and is checked (check.go). Where the grammar
// refuses a line, explain.go finds the words for it, with the advice in slips.go.
package lang

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/parsed"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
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

// A Resolver finds a variant's base, or a file that is used. from is the Name of the file that names it; path is true
// for a quoted path, and false for a bundled name.
type Resolver func(from, base string, path bool) (Source, error)

// A Program is a checked ruleset. It is safe for concurrent use.
type Program ir.Sealed

// An Expression is a lone expression that was checked against a Program.
type Expression ir.SealedExpr

// Parse returns the syntax tree of one file, and looks at no names, types or bases. Its error is a
// [Diagnostics]. After mistakes it still returns what it could make out, unless the file is not
// text or is too large.
func Parse(src Source) (*ast.File, error) {
	tree, _, err := parse(src)
	return tree, err
}

func parse(src Source) (*ast.File, *parser, error) {
	r := &reporter{}
	file := decode(src, ir.MaxFileSize, r)
	if file == nil {
		return nil, nil, r.err()
	}
	p := newParser(file, r)
	p.withTests = true
	return p.parseFile(), p, r.err()
}

// Check reads a rule file and its bases. Its error is a [Diagnostics], with every independent
// mistake. A nil resolver refuses every extends and use. A module runs only in a game, so a sound one gives
// a single diagnostic, with the code module-alone.
func Check(src Source, resolve Resolver) (*Program, error) {
	return checkWithEditions(src, resolve, true).program()
}

// CheckRules is [Check] without parsing or checking test blocks, for files known to be sound.
func CheckRules(src Source, resolve Resolver) (*Program, error) {
	return checkWithEditions(src, resolve, false).program()
}

// A Draft is as much of a ruleset as can be made out in spite of its mistakes. It cannot be run.
type Draft ir.Sealed

// Inspect is [Check] for an editor, which must go on helping while a file is half written.
func Inspect(src Source, resolve Resolver) (*Draft, Diagnostics) {
	c := checkWithEditions(src, resolve, true)
	return (*Draft)(ir.Seal(c.rules, c.names)), c.diagnostics()
}

func (c *checker) program() (*Program, error) {
	if err := c.err(); err != nil {
		return nil, err
	} else if c.rules.Module {
		return nil, c.alone()
	}
	return (*Program)(ir.Seal(c.rules, c.names)), nil
}

// Trees serves [parsed.Of].
func (n *names) Trees() parsed.Trees { return parsed.Trees{Files: n.trees, Changes: n.changes} }

func namesOf(sealed *ir.Sealed) *names {
	if sealed == nil || ir.Private(sealed) == nil {
		return &names{}
	}
	return ir.Private(sealed).(*names)
}

// Expression checks an expression that may read whatever a move may, a step's facts included.
// Its error is a [Diagnostics].
func (p *Program) Expression(text string) (*Expression, error) {
	return p.lone(text, func(c *checker, e ast.Expr) term { return c.whole(e, &scope{}, inStep) })
}

// Condition is [Program.Expression] for what is true or false, and reads only what a report may.
func (p *Program) Condition(text string) (*Expression, error) {
	return p.lone(text, func(c *checker, e ast.Expr) term {
		return c.wholeOf(value.Boolean, e, &scope{}, noStep("a condition on how a turn ends"))
	})
}

func (p *Program) lone(text string, check func(*checker, ast.Expr) term) (*Expression, error) {
	sealed := (*ir.Sealed)(p)
	c := &checker{reporter: &reporter{}, rules: ir.Open(sealed), names: ir.Private(sealed).(*names), lone: true}
	var checked term
	if e := parseExpression(source.NewFile("expression", text), c.reporter); e != nil {
		checked = check(c, e)
	}
	if err := c.err(); err != nil {
		return nil, err
	}
	return (*Expression)(ir.SealExpr(checked.Expr)), nil
}
