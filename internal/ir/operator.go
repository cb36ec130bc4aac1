package ir

import (
	"slices"

	"github.com/rulec/rulec/internal/value"
)

// An Operator is all that is known of an operator or a built-in function. The checker, [Fold], the
// lowering to expr, lint, diff, the editor and the handout read it.
type Operator struct {
	Op Op
	// Name is as a rule file writes it.
	Name string
	// Arity is how many operands it takes, or 0 for one or more.
	Arity int
	// Takes is the kind of its operands, unless Alike lets them be of any one kind.
	Takes, Gives value.Kind
	Alike        bool
	// Apply works it out from all of its operands. It is nil for those that may leave some unread.
	Apply func(x []value.Value) (value.Value, error)
	// Trends says how the result goes as each operand grows. The last holds for any further ones.
	Trends []Trend
	// Fails is how it may fail on finite numbers.
	Fails Failure

	// Example, Meaning and Words are set for functions: a call for an error to show, a sentence for
	// an editor, and a phrase for a handout with a %s for each operand.
	Example, Meaning, Words string

	// impassable is how the result comes to be impassable.
	impassable spread
}

// A spread says which operands pass on being impassable to a result.
type spread uint8

const (
	fromNone spread = iota
	fromAny
	fromAll
	fromFirst
	fromLast
)

var (
	rising   = []Trend{Rises}
	falling  = []Trend{Falls}
	upDown   = []Trend{Rises, Falls}
	downUp   = []Trend{Falls, Rises}
	anyTrend = []Trend{Either}
)

const number, boolean = value.Number, value.Boolean

var operators = [...]Operator{
	{Op: OpOr, Name: "or", Arity: 2, Takes: boolean, Gives: boolean, Trends: rising},
	{Op: OpAnd, Name: "and", Arity: 2, Takes: boolean, Gives: boolean, Trends: rising},
	{Op: OpNot, Name: "not", Arity: 1, Takes: boolean, Gives: boolean, Trends: falling,
		Apply: func(x []value.Value) (value.Value, error) { return value.Bool(!x[0].True()), nil }},
	{Op: OpEqual, Name: "==", Arity: 2, Alike: true, Gives: boolean, Trends: anyTrend,
		Apply: func(x []value.Value) (value.Value, error) { return value.Bool(x[0] == x[1]), nil }},
	{Op: OpNotEqual, Name: "!=", Arity: 2, Alike: true, Gives: boolean, Trends: anyTrend,
		Apply: func(x []value.Value) (value.Value, error) { return value.Bool(x[0] != x[1]), nil }},
	{Op: OpLess, Name: "<", Arity: 2, Gives: boolean, Trends: downUp,
		Apply: func(x []value.Value) (value.Value, error) { return value.Bool(value.Compare(x[0], x[1]) < 0), nil }},
	{Op: OpLessEqual, Name: "<=", Arity: 2, Gives: boolean, Trends: downUp,
		Apply: func(x []value.Value) (value.Value, error) { return value.Bool(value.Compare(x[0], x[1]) <= 0), nil }},
	{Op: OpGreater, Name: ">", Arity: 2, Gives: boolean, Trends: upDown,
		Apply: func(x []value.Value) (value.Value, error) { return value.Bool(value.Compare(x[0], x[1]) > 0), nil }},
	{Op: OpGreaterEqual, Name: ">=", Arity: 2, Gives: boolean, Trends: upDown,
		Apply: func(x []value.Value) (value.Value, error) { return value.Bool(value.Compare(x[0], x[1]) >= 0), nil }},
	{Op: OpIn, Name: "in", Alike: true, Gives: boolean, Trends: anyTrend,
		Apply: func(x []value.Value) (value.Value, error) { return value.Bool(slices.Contains(x[1:], x[0])), nil }},

	{Op: OpAdd, Name: "+", Arity: 2, Trends: rising, Fails: Overflows, impassable: fromAny,
		Apply: func(x []value.Value) (value.Value, error) { return value.Add(x[0], x[1]) }},
	{Op: OpSub, Name: "-", Arity: 2, Trends: upDown, Fails: Overflows, impassable: fromFirst,
		Apply: func(x []value.Value) (value.Value, error) { return value.Sub(x[0], x[1]) }},
	{Op: OpMul, Name: "*", Arity: 2, Trends: anyTrend, Fails: Overflows, impassable: fromAny,
		Apply: func(x []value.Value) (value.Value, error) { return value.Mul(x[0], x[1]) }},
	{Op: OpDiv, Name: "/", Arity: 2, Trends: anyTrend, Fails: Overflows | Undefined, impassable: fromFirst,
		Apply: func(x []value.Value) (value.Value, error) { return value.Div(x[0], x[1]) }},
	{Op: OpMod, Name: "%", Arity: 2, Trends: anyTrend, Fails: Overflows | Undefined,
		Apply: func(x []value.Value) (value.Value, error) { return value.Mod(x[0], x[1]) }},
	{Op: OpNeg, Name: "-", Arity: 1, Trends: falling,
		Apply: func(x []value.Value) (value.Value, error) { return value.Neg(x[0]) }},
	{Op: OpPow, Name: "^", Arity: 2, Trends: anyTrend, Fails: Overflows | Undefined,
		Apply: func(x []value.Value) (value.Value, error) { return value.Pow(x[0], x[1]) }},

	{Op: OpAbs, Name: "abs", Arity: 1, Trends: anyTrend, impassable: fromAny,
		Example: "abs(rise)", Meaning: "abs(x) is x without its sign.", Words: "%s, ignoring any minus",
		Apply: func(x []value.Value) (value.Value, error) { return value.Abs(x[0]), nil }},
	{Op: OpMin, Name: "min", Trends: rising, impassable: fromAll,
		Example: "min(speed, 6)", Meaning: "min(a, b, …) is the least of them.", Words: "the least of %s",
		Apply: func(x []value.Value) (value.Value, error) { return slices.MinFunc(x, value.Compare), nil }},
	{Op: OpMax, Name: "max", Trends: rising, impassable: fromAny,
		Example: "max(rise, 0)", Meaning: "max(a, b, …) is the greatest of them.", Words: "the greatest of %s",
		Apply: func(x []value.Value) (value.Value, error) { return slices.MaxFunc(x, value.Compare), nil }},
	{Op: OpFloor, Name: "floor", Arity: 1, Trends: rising, impassable: fromAny,
		Example: "floor(speed / 2)", Meaning: "floor(x) rounds down.", Words: "%s, rounded down",
		Apply: func(x []value.Value) (value.Value, error) { return value.Floor(x[0]), nil }},
	{Op: OpCeil, Name: "ceil", Arity: 1, Trends: rising, impassable: fromAny,
		Example: "ceil(speed / 2)", Meaning: "ceil(x) rounds up.", Words: "%s, rounded up",
		Apply: func(x []value.Value) (value.Value, error) { return value.Ceil(x[0]), nil }},
	{Op: OpRound, Name: "round", Arity: 1, Trends: rising, impassable: fromAny,
		Example: "round(speed / 2)", Meaning: "round(x) rounds to the nearest whole number, halves away from zero.", Words: "%s, rounded",
		Apply: func(x []value.Value) (value.Value, error) { return value.Round(x[0]), nil }},
	{Op: OpClamp, Name: "clamp", Arity: 3, Trends: rising, impassable: fromLast,
		Example: "clamp(speed, 1, 6)", Meaning: "clamp(x, low, high) keeps x between the two.", Words: "%s, kept between %s and %s",
		Apply: func(x []value.Value) (value.Value, error) { return value.Min(value.Max(x[0], x[1]), x[2]), nil }},
	{Op: OpChance, Name: "chance", Arity: 2, Trends: anyTrend, Fails: Overflows | Undefined,
		Example: `chance("3d6", 10)`, Meaning: `chance("3d6", n) is the probability of rolling n or more.`,
		Words: "the chance of rolling %[2]s or more on %[1]s", Apply: rolling(value.Dice.AtLeast)},
	{Op: OpChanceAtMost, Name: "chance_at_most", Arity: 2, Trends: anyTrend, Fails: Overflows | Undefined,
		Example: `chance_at_most("3d6", 10)`, Meaning: `chance_at_most("3d6", n) is the probability of rolling n or less.`,
		Words: "the chance of rolling %[2]s or less on %[1]s", Apply: rolling(value.Dice.AtMost)},
}

func rolling(chance func(value.Dice, value.Value) (value.Value, error)) func([]value.Value) (value.Value, error) {
	return func(x []value.Value) (value.Value, error) {
		dice, err := value.ParseDice(x[0].String())
		if err != nil {
			return value.Value{}, err
		}
		return chance(dice, x[1])
	}
}

// Operator returns the row for op, or nil for a constant, a reading or an if.
func (op Op) Operator() *Operator {
	if op < OpOr {
		return nil
	}
	return &operators[op-OpOr]
}

// Functions returns the built-in functions. The caller must not change them.
func Functions() []Operator { return operators[OpAbs-OpOr:] }

// Function returns the built-in function with a name, or nil.
func Function(name string) *Operator {
	return findOperator(Functions(), func(o *Operator) bool { return o.Name == name })
}

// Sign returns the operator that is written before one operand or between two, or nil.
func Sign(name string, operands int) *Operator {
	return findOperator(operators[:OpAbs-OpOr], func(o *Operator) bool { return o.Name == name && (o.Arity == 1) == (operands == 1) })
}

func findOperator(among []Operator, is func(*Operator) bool) *Operator {
	for i := range among {
		if is(&among[i]) {
			return &among[i]
		}
	}
	return nil
}

// Type returns the type of the result, given whether operand i of n may be impassable.
func (o *Operator) Type(n int, impassable func(i int) bool) Type {
	count := 0
	for i := range n {
		if impassable(i) && (o.impassable != fromFirst || i == 0) && (o.impassable != fromLast || i == n-1) {
			count++
		}
	}
	return Type{Kind: o.Gives, Impassable: o.impassable != fromNone && count > 0 && (o.impassable != fromAll || count == n)}
}

// Opposite returns the comparison that holds just where op does not.
func (op Op) Opposite() Op {
	return [...]Op{
		OpEqual: OpNotEqual, OpNotEqual: OpEqual, OpLess: OpGreaterEqual,
		OpGreaterEqual: OpLess, OpGreater: OpLessEqual, OpLessEqual: OpGreater,
	}[op]
}

// Compares reports whether op is a comparison, "in" included.
func (op Op) Compares() bool { return op >= OpEqual && op <= OpIn }

// Rolls reports whether op gives a chance on dice, which are its first operand.
func (op Op) Rolls() bool { return op == OpChance || op == OpChanceAtMost }
