package cases

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

func thin(values []value.Value) []value.Value {
	return spread(sorted(slices.Clone(values)), mostLikely)
}

// spread keeps at most n of sorted values: the lowest half of n, and the rest at even distances.
func spread(values []value.Value, n int) []value.Value {
	if len(values) <= n {
		return values
	}
	kept, rest := slices.Clone(values[:n/2]), values[n/2:]
	for i := range n / 2 {
		kept = append(kept, rest[i*(len(rest)-1)/(n/2-1)])
	}
	return kept
}

// combine applies an operator to every pair, and keeps some of the results.
func combine(op ir.Op, as, bs []value.Value) []value.Value {
	var results []value.Value
	for _, b := range bs {
		results = append(results, combineAll(op, as, b)...)
	}
	return spread(sorted(results), mostLikely)
}

// combineAll applies an operator to each number, with any further operands, and drops what fails.
func combineAll(op ir.Op, as []value.Value, rest ...value.Value) []value.Value {
	results := make([]value.Value, 0, len(as))
	operands := append([]value.Value{{}}, rest...)
	for _, operands[0] = range as {
		if x, err := op.Operator().Apply(operands); err == nil && value.KindOf(operands[0]) == value.Number {
			results = append(results, x)
		}
	}
	return results
}

// sorted sorts values in place and drops repeats.
func sorted(values []value.Value) []value.Value {
	slices.SortFunc(values, func(a, b value.Value) int {
		if value.KindOf(a) == value.Number && value.KindOf(b) == value.Number {
			// Floats settle most pairs, and spare large fractions their slow comparison.
			if x, y := a.Float64(), b.Float64(); math.Abs(x-y) > 1e-9*math.Abs(x) {
				return cmp.Compare(x, y)
			}
			return value.Compare(a, b)
		}
		return cmp.Or(cmp.Compare(value.KindOf(a), value.KindOf(b)), cmp.Compare(a.String(), b.String()))
	})
	return slices.Compact(values)
}

// near returns the finite numbers, each with the whole numbers on either side of it.
func near(values []value.Value) []value.Value {
	var around []value.Value
	for _, x := range values {
		if !value.IsImpassable(x) {
			around = append(around, plus(value.Ceil(x), -1), x, plus(value.Floor(x), 1))
		}
	}
	return around
}

// gaps returns a number between each two neighbours that have no whole number between them.
func gaps(values []value.Value) []value.Value {
	values = sorted(slices.Clone(values))
	var middles []value.Value
	for i := 1; i < len(values); i++ {
		if value.Compare(plus(value.Floor(values[i-1]), 1), values[i]) >= 0 {
			middles = append(middles, combineAll(ir.OpDiv, combineAll(ir.OpAdd, values[i:i+1], values[i-1]), value.Int(2))...)
		}
	}
	return middles
}

// plus returns x + n, or x where that overflows.
func plus(x value.Value, n int64) value.Value {
	if sum, err := value.Add(x, value.Int(n)); err == nil {
		return sum
	}
	return x
}

// usualFirst puts the usual value before the others, and negative numbers after them, so that
// the first case to show something is a plain one.
func usualFirst(values []value.Value, usual value.Value) []value.Value {
	values = slices.DeleteFunc(values, func(x value.Value) bool { return x == usual })
	negative := 0
	for negative < len(values) && value.KindOf(values[negative]) == value.Number && value.Sign(values[negative]) < 0 {
		negative++
	}
	slices.Reverse(values[:negative])
	return slices.Concat([]value.Value{usual}, values[negative:], values[:negative])
}
