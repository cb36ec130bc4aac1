package ir

import (
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// Op is what an expression does with its arguments.
type Op uint8

// The operations, with the fields of Expr that each uses beside Args.
const (
	OpConst Op = iota // Value
	OpVar             // Var
	// OpFormula is a use of Formula. Its one argument is the body, in which each parameter is
	// replaced by the expression that the call gave.
	OpFormula
	OpProperty // Property, of the terrain or stance in Args[0]
	// OpLookup is a cell of Table: Args[0] is the key, and Args[1] the column's name as a symbol.
	OpLookup
	// OpAnswer is a field of an answer, in an expect only: Field and Trial, and whatever else the
	// Field says.
	OpAnswer

	OpIf

	// The rest have a row in the table of operators, in this order.
	OpOr
	OpAnd
	OpNot
	OpEqual
	OpNotEqual
	OpLess
	OpLessEqual
	OpGreater
	OpGreaterEqual
	OpIn // whether Args[0] is one of Args[1:]; "not in" is OpNot of this

	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMod
	OpNeg
	OpPow
	OpAbs
	OpMin // of one or more
	OpMax // of one or more
	OpFloor
	OpCeil
	OpRound
	OpClamp
	OpChance // Args[0] is the dice as a text, and Args[1] the target
	OpChanceAtMost
)

// An Expr is a checked expression. Trees share nodes, but the checker bounds their size and
// depth as if they did not.
type Expr struct {
	Op   Op
	Span source.Span
	Type Type
	Args []*Expr

	Value    value.Value
	Var      *Var
	Formula  *Formula
	Property *Property
	Table    *Table
	Field    Field
	Name     string
	Trial    *Trial
	There    *Expr
}

// Walk calls visit on e and, where it returns true, on the arguments in turn. It does not enter
// the values of a property. A nil e is skipped.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if e == nil || !visit(e) {
		return
	}
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// Bare looks through the uses of formulas. e may be nil.
func (e *Expr) Bare() *Expr {
	for e != nil && e.Op == OpFormula {
		e = e.Args[0]
	}
	return e
}

// Text returns an expression as the file writes it, on one line. A nil one is empty.
func (e *Expr) Text() string {
	switch {
	case e == nil:
		return ""
	case e.Op == OpConst:
		return e.Value.String()
	default:
		return e.Span.OneLine()
	}
}
