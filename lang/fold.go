package lang

import (
	"errors"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

var errNotConstant = errors.New("not a constant")

// fold works out an expression that reads no variable, as a domain's ends must be. For any other,
// and for nil, it returns errNotConstant.
func fold(e *ir.Expr) (value.Value, error) {
	if e == nil {
		return value.Value{}, errNotConstant
	}
	switch e.Op {
	case ir.OpConst:
		return e.Value, nil
	case ir.OpVar, ir.OpAnswer, ir.OpChance:
		return value.Value{}, errNotConstant
	}
	first, err := fold(e.Args[0])
	switch {
	case err != nil, e.Op == ir.OpFormula, e.Op == ir.OpOr && first.True(), e.Op == ir.OpAnd && !first.True():
		return first, err
	case e.Op == ir.OpOr, e.Op == ir.OpAnd, e.Op == ir.OpIf && first.True():
		return fold(e.Args[1])
	case e.Op == ir.OpIf:
		return fold(e.Args[2])
	case e.Op == ir.OpProperty && e.Property.Values[first] == nil:
		return value.Empty(e.Type.Kind), nil
	case e.Op == ir.OpProperty:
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

func apply(e *ir.Expr, args []value.Value) (value.Value, error) {
	a, b := args[0], args[len(args)-1]
	switch order := value.Compare(a, b); e.Op {
	case ir.OpNot:
		return value.Bool(!a.True()), nil
	case ir.OpEqual, ir.OpNotEqual:
		return value.Bool((a == b) == (e.Op == ir.OpEqual)), nil
	case ir.OpLess, ir.OpGreaterEqual:
		return value.Bool((order < 0) == (e.Op == ir.OpLess)), nil
	case ir.OpGreater, ir.OpLessEqual:
		return value.Bool((order > 0) == (e.Op == ir.OpGreater)), nil
	case ir.OpIn:
		return value.Bool(slices.Contains(args[1:], a)), nil
	case ir.OpAdd:
		return value.Add(a, b)
	case ir.OpSub:
		return value.Sub(a, b)
	case ir.OpMul:
		return value.Mul(a, b)
	case ir.OpDiv:
		return value.Div(a, b)
	case ir.OpMod:
		return value.Mod(a, b)
	case ir.OpPow:
		return value.Pow(a, b)
	case ir.OpNeg:
		return value.Neg(a)
	case ir.OpAbs:
		return value.Abs(a), nil
	case ir.OpFloor:
		return value.Floor(a), nil
	case ir.OpCeil:
		return value.Ceil(a), nil
	case ir.OpRound:
		return value.Round(a), nil
	case ir.OpMin:
		return slices.MinFunc(args, value.Compare), nil
	case ir.OpMax:
		return slices.MaxFunc(args, value.Compare), nil
	case ir.OpClamp:
		if value.Compare(args[1], b) <= 0 {
			return value.Min(value.Max(a, args[1]), b), nil
		}
	}
	return value.Value{}, errNotConstant
}
