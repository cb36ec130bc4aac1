package eval

import (
	"errors"
	"slices"

	"github.com/expr-lang/expr/vm"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// functions are what lowered expressions call. The lowering fixes the types of their arguments.
func functions() map[string]vm.Function {
	return map[string]vm.Function{
		"read": func(args ...any) (any, error) {
			return boxed(args[0].(*Frame).Get(args[1].(*ir.Expr).Var))
		},
		"property": func(args ...any) (any, error) {
			return boxed(args[0].(*Frame).Property(args[1].(*ir.Expr).Property, unbox(args[2])))
		},
		"lookup": func(args ...any) (any, error) {
			return boxed(args[0].(*lookup).cell(unbox(args[1]), unbox(args[2])))
		},
		"answer": func(args ...any) (any, error) {
			var arg value.Value
			if len(args) > 2 {
				arg = unbox(args[2])
			}
			return boxed(args[0].(*Frame).Answer(args[1].(*ir.Expr), arg))
		},
		"operate": func(args ...any) (any, error) {
			e := args[0].(*ir.Expr)
			operands := make([]value.Value, 0, 4)
			for _, arg := range args[1:] {
				operands = append(operands, unbox(arg))
			}
			x, err := Operate(e.Op, operands)
			if err != nil {
				return nil, Fault(e.Span, err)
			}
			return box(x), nil
		},
	}
}

func box(x value.Value) any {
	if value.KindOf(x) == value.Boolean {
		return x.True()
	}
	return x
}

func boxed(x value.Value, err error) (any, error) { return box(x), err }

func unbox(x any) value.Value {
	if b, ok := x.(bool); ok {
		return value.Bool(b)
	}
	return x.(value.Value)
}

// Fault places an error of arithmetic.
func Fault(at source.Span, err error) error {
	code := "bad-arithmetic"
	switch {
	case errors.Is(err, value.ErrZero):
		code = "division-by-zero"
	case errors.Is(err, value.ErrOverflow):
		code = "overflow"
	}
	return source.Errorf(at, code, "%v", err)
}

// Operate applies an operator that needs all of its operands and nothing else.
func Operate(op ir.Op, x []value.Value) (value.Value, error) {
	switch op {
	case ir.OpEqual:
		return value.Bool(x[0] == x[1]), nil
	case ir.OpNotEqual:
		return value.Bool(x[0] != x[1]), nil
	case ir.OpLess:
		return value.Bool(value.Compare(x[0], x[1]) < 0), nil
	case ir.OpLessEqual:
		return value.Bool(value.Compare(x[0], x[1]) <= 0), nil
	case ir.OpGreater:
		return value.Bool(value.Compare(x[0], x[1]) > 0), nil
	case ir.OpGreaterEqual:
		return value.Bool(value.Compare(x[0], x[1]) >= 0), nil
	case ir.OpIn:
		return value.Bool(slices.Contains(x[1:], x[0])), nil
	case ir.OpAdd:
		return value.Add(x[0], x[1])
	case ir.OpSub:
		return value.Sub(x[0], x[1])
	case ir.OpMul:
		return value.Mul(x[0], x[1])
	case ir.OpDiv:
		return value.Div(x[0], x[1])
	case ir.OpMod:
		return value.Mod(x[0], x[1])
	case ir.OpNeg:
		return value.Neg(x[0])
	case ir.OpPow:
		return value.Pow(x[0], x[1])
	case ir.OpAbs:
		return value.Abs(x[0]), nil
	case ir.OpMin:
		return slices.MinFunc(x, value.Compare), nil
	case ir.OpMax:
		return slices.MaxFunc(x, value.Compare), nil
	case ir.OpFloor:
		return value.Floor(x[0]), nil
	case ir.OpCeil:
		return value.Ceil(x[0]), nil
	case ir.OpRound:
		return value.Round(x[0]), nil
	case ir.OpClamp:
		return value.Min(value.Max(x[0], x[1]), x[2]), nil
	case ir.OpChance:
		dice, err := value.ParseDice(x[0].String())
		if err != nil {
			return value.Value{}, err
		}
		return dice.Chance(x[1]), nil
	default:
		return value.Value{}, errors.New("rulec does not know this operation")
	}
}
