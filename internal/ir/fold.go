package ir

import (
	"errors"

	"github.com/rulec/rulec/internal/value"
)

// ErrNotConstant is what [Fold] returns for an expression that reads something unknown.
var ErrNotConstant = errors.New("not a constant")

// Known gives the values of some variables.
type Known func(*Var) (value.Value, bool)

// Fold works out an expression from the variables that are known, as the engine would. With nil
// it works out what may be the end of a domain, which reads no variable, table or dice.
func Fold(e *Expr, known Known) (value.Value, error) {
	switch {
	case e == nil, e.Op == OpAnswer, known == nil && (e.Op == OpVar || e.Op == OpLookup || e.Op.Rolls()):
		return value.Value{}, ErrNotConstant
	case e.Op == OpConst:
		return e.Value, nil
	case e.Op == OpVar:
		if x, ok := known(e.Var); ok {
			return x, nil
		}
		return value.Value{}, ErrNotConstant
	}
	first, err := Fold(e.Args[0], known)
	switch {
	case err != nil, e.Op == OpFormula, e.Op == OpOr && first.True(), e.Op == OpAnd && !first.True():
		return first, err
	case e.Op == OpOr, e.Op == OpAnd, e.Op == OpIf && first.True():
		return Fold(e.Args[1], known)
	case e.Op == OpIf:
		return Fold(e.Args[2], known)
	case e.Op == OpProperty && e.Property.Values[first] == nil:
		return value.Empty(e.Type.Kind), nil
	case e.Op == OpProperty:
		return Fold(e.Property.Values[first], known)
	}
	args := append(make([]value.Value, 0, len(e.Args)), first)
	for _, arg := range e.Args[1:] {
		x, err := Fold(arg, known)
		if err != nil {
			return x, err
		}
		args = append(args, x)
	}
	if e.Op == OpLookup {
		return e.Table.Cell(e.Span, args[0], args[1])
	}
	return e.Op.Operator().Apply(args)
}

// Constant returns an expression that is just x.
func Constant(x value.Value) *Expr {
	return &Expr{Op: OpConst, Value: x, Type: Type{Kind: value.KindOf(x), Impassable: value.IsImpassable(x)}}
}

// Is reports whether e is the constant x.
func (e *Expr) Is(x value.Value) bool { return e != nil && e.Op == OpConst && e.Value == x }

// A Simplifier takes out of expressions what the known variables decide.
type Simplifier struct {
	Known Known
	// Hindsight lets the second side of an "and" or "or" decide it while the first is open. The
	// result then hides any error in the first, which suits a reader but not a search.
	Hindsight bool
}

// Simplify returns an expression with the same value as e wherever the known variables have
// theirs. A part that fails stays as it is. A nil e, as a missing condition, gives true.
func (s Simplifier) Simplify(e *Expr) *Expr {
	switch {
	case e == nil:
		return Constant(value.Bool(true))
	case e.Op == OpVar:
		if x, ok := s.Known(e.Var); ok {
			return Constant(x)
		}
		return e
	case len(e.Args) == 0:
		return e
	}
	first := s.Simplify(e.Args[0])
	if first.Op == OpConst {
		switch holds := first.Value.True(); {
		case e.Op == OpOr && holds, e.Op == OpAnd && !holds:
			return first
		case e.Op == OpOr, e.Op == OpAnd, e.Op == OpIf && holds:
			return s.Simplify(e.Args[1])
		case e.Op == OpIf:
			return s.Simplify(e.Args[2])
		case e.Op == OpProperty && e.Property.Values[first.Value] != nil:
			return s.Simplify(e.Property.Values[first.Value])
		}
	}
	out, open := *e, first.Op != OpConst
	out.Args = append(make([]*Expr, 0, len(e.Args)), first)
	for _, arg := range e.Args[1:] {
		arg = s.Simplify(arg)
		out.Args, open = append(out.Args, arg), open || arg.Op != OpConst
	}
	if e.Op == OpAnd || e.Op == OpOr {
		switch second := out.Args[1]; {
		case second.Is(value.Bool(e.Op == OpAnd)):
			return first
		case second.Op == OpConst && s.Hindsight:
			return second
		}
	}
	if !open {
		if x, err := Fold(&out, s.Known); err == nil {
			return Constant(x)
		}
	}
	return &out
}
