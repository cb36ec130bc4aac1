package eval

import (
	"errors"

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
			e := args[0].(*ir.Expr)
			return boxed(e.Table.Cell(e.Span, unbox(args[1]), unbox(args[2])))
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
			x, err := e.Op.Operator().Apply(operands)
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
