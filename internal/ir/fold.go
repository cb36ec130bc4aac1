package ir

import (
	"errors"
	"slices"

	"github.com/rulec/rulec/internal/value"
)

// ErrNotConstant is what [Fold] returns for an expression that it cannot work out.
var ErrNotConstant = errors.New("not a constant")

// Fold works out an expression without a mover, as a domain's ends must be. It asks outside, unless
// that is nil, for each variable, table cell, chance and field of an answer that it needs.
func Fold(e *Expr, outside func(*Expr) (value.Value, error)) (value.Value, error) {
	fold := func(part *Expr) (value.Value, error) { return Fold(part, outside) }
	if e == nil {
		return value.Value{}, ErrNotConstant
	}
	switch e.Op {
	case OpConst:
		return e.Value, nil
	case OpVar, OpLookup, OpChance, OpAnswer:
		if outside != nil {
			return outside(e)
		}
		return value.Value{}, ErrNotConstant
	}
	first, err := fold(e.Args[0])
	switch {
	case err != nil, e.Op == OpFormula, e.Op == OpOr && first.True(), e.Op == OpAnd && !first.True():
		return first, err
	case e.Op == OpOr, e.Op == OpAnd, e.Op == OpIf && first.True():
		return fold(e.Args[1])
	case e.Op == OpIf:
		return fold(e.Args[2])
	case e.Op == OpProperty && e.Property.Values[first] == nil:
		return value.Empty(e.Type.Kind), nil
	case e.Op == OpProperty:
		return fold(e.Property.Values[first])
	}
	args := []value.Value{first}
	for _, arg := range e.Args[1:] {
		v, err := fold(arg)
		if err != nil {
			return v, err
		}
		args = append(args, v)
	}
	return apply(e, args)
}

func apply(e *Expr, args []value.Value) (value.Value, error) {
	a, b := args[0], args[len(args)-1]
	switch order := value.Compare(a, b); e.Op {
	case OpNot:
		return value.Bool(!a.True()), nil
	case OpEqual, OpNotEqual:
		return value.Bool((a == b) == (e.Op == OpEqual)), nil
	case OpLess, OpGreaterEqual:
		return value.Bool((order < 0) == (e.Op == OpLess)), nil
	case OpGreater, OpLessEqual:
		return value.Bool((order > 0) == (e.Op == OpGreater)), nil
	case OpIn:
		return value.Bool(slices.Contains(args[1:], a)), nil
	case OpAdd:
		return value.Add(a, b)
	case OpSub:
		return value.Sub(a, b)
	case OpMul:
		return value.Mul(a, b)
	case OpDiv:
		return value.Div(a, b)
	case OpMod:
		return value.Mod(a, b)
	case OpPow:
		return value.Pow(a, b)
	case OpNeg:
		return value.Neg(a)
	case OpAbs:
		return value.Abs(a), nil
	case OpFloor:
		return value.Floor(a), nil
	case OpCeil:
		return value.Ceil(a), nil
	case OpRound:
		return value.Round(a), nil
	case OpMin:
		return slices.MinFunc(args, value.Compare), nil
	case OpMax:
		return slices.MaxFunc(args, value.Compare), nil
	case OpClamp:
		if value.Compare(args[1], b) <= 0 {
			return value.Min(value.Max(a, args[1]), b), nil
		}
	}
	return value.Value{}, ErrNotConstant
}
