package prove

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// apply applies an operator to one or two sets: exactly to a few values, and else to intervals.
func (p *Prover) apply(op ir.Op, operands ...Set) Set {
	const mostPairs = 32
	a, b := operands[0], operands[len(operands)-1]
	var s Set
	switch {
	case a.none() || b.none():
	case !a.wide && !b.wide && (len(a.list) == 1 || len(b.list) == 1 || len(operands) == 1 || len(a.list)*len(b.list) <= mostPairs):
		s = p.exactly(op, a.list, b.list, len(operands))
	case op == ir.OpEqual || op == ir.OpNotEqual:
		p.Work += len(a.list) * len(b.list) / 8
		meet := a.Low() <= b.High() && b.Low() <= a.High() &&
			(a.wide || slices.ContainsFunc(a.list, b.May)) && (b.wide || slices.ContainsFunc(b.list, a.May))
		s = truth(meet || op == ir.OpNotEqual, meet || op == ir.OpEqual)
	default:
		s = intervals(op, a.widen(), b.widen(), b)
	}
	s.Fails = s.Fails || a.Fails || b.Fails
	return s
}

func (p *Prover) exactly(op ir.Op, as, bs []value.Value, arity int) Set {
	if arity == 1 {
		bs = bs[:1]
	}
	p.Work += len(as) * len(bs)
	var s Set
	for _, a := range as {
		for _, b := range bs {
			pair := [...]value.Value{a, b}
			if x, err := op.Operator().Apply(pair[:arity]); err != nil {
				s.Fails = true
			} else if !slices.Contains(s.list, x) {
				s.list = append(s.list, x)
			}
		}
	}
	if len(s.list) > longest {
		return s.widen()
	}
	return s
}

// intervals applies an operator to wide sets. listed is b as it was before it was widened.
func intervals(op ir.Op, a, b, listed Set) Set {
	s := Set{wide: true, grain: common(a.grain, b.grain), fine: max(a.denominator(), b.denominator())}
	switch op {
	case ir.OpLess:
		return truth(a.Low() < b.High(), a.High() >= b.Low())
	case ir.OpLessEqual:
		return truth(a.Low() <= b.High(), a.High() > b.Low())
	case ir.OpGreater:
		return intervals(ir.OpLess, b, a, a)
	case ir.OpGreaterEqual:
		return intervals(ir.OpLessEqual, b, a, a)
	case ir.OpMin:
		s.low, s.high, s.wall = min(a.low, b.low), min(a.High(), b.High()), a.wall && b.wall
		return s
	case ir.OpMax:
		s.low, s.high, s.wall = max(a.low, b.low), max(a.high, b.high), a.wall || b.wall
		return s
	}
	if a.low > a.high || b.low > b.high { // impassable alone
		return anything()
	}
	s.wall = a.wall || b.wall
	s.Fails = s.wall
	if op != ir.OpNeg && op != ir.OpAbs {
		s.fine = a.denominator() * b.denominator()
	}
	switch op {
	case ir.OpAdd:
		s.low, _ = sum(a.low, b.low)
		_, s.high = sum(a.high, b.high)
		s.Fails = false
	case ir.OpSub:
		s.low, _ = sum(a.low, -b.high)
		_, s.high = sum(a.high, -b.low)
	case ir.OpMul:
		s.low, s.high = corners(times, a, b)
		s.grain, s.Fails = product(a.grain, b.grain), a.wall && b.low <= 0 || b.wall && a.low <= 0
	case ir.OpDiv:
		if b.low <= 0 && b.high >= 0 {
			return anything()
		}
		s.low, s.high = corners(over, a, b)
		s.grain, s.fine = quotientGrain(a, b, listed), s.fine*max(b.high, -b.low)
	case ir.OpMod:
		s.low, s.high = min(b.low, 0), max(b.high, 0)
		if s.grain == 1 {
			s.low, s.high = min(b.low+1, 0), max(b.high-1, 0)
		}
		s.Fails = s.Fails || intervals(ir.OpDiv, a, b, listed).Fails
	case ir.OpNeg:
		s.low, s.high = -a.high, -a.low
	case ir.OpAbs:
		s.low, s.high, s.Fails = max(a.low, -a.high, 0), max(a.high, -a.low), false
	case ir.OpFloor:
		s.low, s.high, s.grain = math.Floor(a.low), math.Floor(a.high), 1
	case ir.OpCeil:
		s.low, s.high, s.grain = math.Ceil(a.low), math.Ceil(a.high), 1
	case ir.OpRound:
		s.low, s.high, s.grain = math.Round(a.low), math.Round(a.high), 1
	case ir.OpPow:
		return power(a, listed)
	default:
		return anything()
	}
	const roomy = 1 << 61
	size := max(s.high, -s.low)
	open := math.IsInf(max(size, a.high, -a.low, b.high, -b.low), 0)
	s.Fails = s.Fails || !open && max(size, 1)*s.denominator() > roomy
	return s
}

func corners(op func(a, b float64) (float64, float64), a, b Set) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range [...]float64{a.low, a.high} {
		for _, y := range [...]float64{b.low, b.high} {
			l, h := op(x, y)
			low, high = min(low, l), max(high, h)
		}
	}
	return low, high
}

func quotientGrain(a, b, listed Set) int64 {
	if listed.wide {
		return min(a.grain, b.grain, unknownGrain)
	}
	grain := int64(1)
	for _, x := range listed.finite().list {
		num, _ := x.Fraction()
		grain = common(grain, max(num, -num))
	}
	return product(a.grain, grain)
}

// power handles a small, known exponent.
func power(base, exponent Set) Set {
	const highest = 8
	if !exponent.settled() || base.wall {
		return anything()
	}
	n, whole := value.Whole(exponent.list[0])
	if !whole || n < 1 || n > highest {
		return anything()
	}
	if n%2 == 0 {
		base = intervals(ir.OpAbs, base, base, base)
	}
	s, fails := base, false
	for range n - 1 {
		s = intervals(ir.OpMul, s, base, base)
		fails = fails || s.Fails
	}
	s.Fails = fails
	return s
}
