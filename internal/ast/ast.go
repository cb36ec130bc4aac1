// Package ast is the syntax tree of a rule file, as it was written. Package lang builds it, and
// nothing changes it afterwards. Start at [File].
package ast

import "github.com/rulec/rulec/internal/source"

// A File is the declarations and comments of one rule file, each in the order written.
type File struct {
	Source       *source.File
	Declarations []*Statement
	// Comments run from the # to the end of the line.
	Comments []source.Span
}

// A Word is a keyword, a name, or a text that serves as a name. The zero Word is absent.
type Word struct {
	// Text is in canonical Unicode form, without quotes, and with one space inside "round up".
	Text   string
	Span   source.Span
	Quoted bool
}

// A Statement is a declaration, or one line of its block: a clause, a setting such as
// wet = true, a plan or an expect. Parts that it does not have are zero.
type Statement struct {
	// Span runs from the first word to the end of the block.
	Span source.Span
	// Doc is the comment directly above, without the # signs.
	Doc              string
	Override, Remove bool
	// Keyword is the name of a setting, and in a remove the kind of thing removed.
	Keyword Word
	// Names follow the keyword: what is declared, a clause's pool or state, a title or a reason.
	Names  []Word
	Params []Word
	Domain *Domain
	// Value follows = or expect, and UpTo is the far end of a range.
	Value, UpTo     *Expr
	When, Times, To *Expr
	On              []Word
	// Each of these is the word after its keywords, as in "worst of ground".
	Extends, Of, WorstOf, After, Each, ResetsEach Word
	Clamped                                       bool
	// Block covers the braces, which hold either Body or, for a table, Rows.
	Block source.Span
	Body  []*Statement
	Rows  []*Row
	// Broken says that a mistake in it has been reported, so that any part may be missing.
	Broken bool
}

// Name returns the first of Names, or the zero Word.
func (s *Statement) Name() Word {
	if len(s.Names) == 0 {
		return Word{}
	}
	return s.Names[0]
}

// Expressions returns those of the statement itself, without its block's, in the order written.
func (s *Statement) Expressions() []*Expr {
	var all, present []*Expr
	if d := s.Domain; d != nil {
		all = append(append(all, d.Members...), d.Low, d.High, d.Step)
	}
	for _, e := range append(all, s.Value, s.UpTo, s.Times, s.To, s.When) {
		if e != nil {
			present = append(present, e)
		}
	}
	return present
}

// A Domain is either Members, written with bars, or a range. The domains stance and terrain are
// one member of that name.
type Domain struct {
	Span            source.Span
	Members         []*Expr
	Low, High, Step *Expr
}

// A Row is a line of a table. The first is the header; a line of dashes is left out.
type Row struct {
	Span  source.Span
	Cells []*Expr
}

// Kind is the form of an expression.
type Kind uint8

// The forms, with what Text and Args hold in each.
const (
	Bad    Kind = iota // stands in for a reported mistake
	Number             // Text is the digits
	Text               // Text is what stands between the quotes
	Name               // Text is the name, or true, false or impassable
	Unary              // Text is -, + or not
	Binary             // Text is the operator, "not in" included
	If                 // Args are the condition and both results
	Call               // Text is the function, and Args its arguments
	Field              // Args[0].Text
	Index              // Args[0][Args[1]]
	List               // Args are the members
	Paren              // (Args[0])
)

// An Expr is an expression. The parser bounds its depth.
type Expr struct {
	Kind Kind
	Span source.Span
	Text string
	// TextSpan covers the name, literal or operator that Text came from.
	TextSpan source.Span
	Args     []*Expr
}

// Word returns a name, a text, a field or a called function as a word.
func (e *Expr) Word() Word { return Word{Text: e.Text, Span: e.TextSpan, Quoted: e.Kind == Text} }

// Walk calls visit on e and, where it returns true, on the arguments in turn. A nil e is skipped.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if e == nil || !visit(e) {
		return
	}
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}
