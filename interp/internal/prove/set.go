package prove

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/value"
)

// A Set holds every value that an expression may have, and perhaps more.
type Set struct {
	// Fails is whether working it out may be an error instead.
	Fails bool

	// list has the values, unless wide is set.
	list []value.Value
	// A wide set is the numbers from low to high, and impassable too if wall is set. A wide set of
	// symbols or texts is all of them.
	wide, wall bool
	low, high  float64
	// grain is a denominator that serves every number, or else unknownGrain or anyGrain.
	grain int64
	// fine, with unknownGrain, is a number that no denominator is above.
	fine float64
}

const (
	// unknownGrain is for fractions whose denominators have no common multiple small enough to keep.
	unknownGrain = 0
	// anyGrain is for what follows from a number that has no range. Some value of that overflows any
	// sum, which says nothing of the rules, so it does not count.
	anyGrain = -1
	// longest is the most numbers that a set lists.
	longest = 16
)

// One returns the set of one value.
func One(x value.Value) Set { return Set{list: []value.Value{x}} }

func anything() Set {
	return Set{wide: true, wall: true, low: math.Inf(-1), high: math.Inf(1), fine: math.Inf(1), Fails: true}
}

func truth(may, mayNot bool) Set {
	both := []value.Value{value.Bool(false), value.Bool(true)}
	if !mayNot {
		both = both[1:]
	}
	if !may {
		both = both[:len(both)-1]
	}
	return Set{list: both}
}

// May reports whether the set may hold x.
func (s Set) May(x value.Value) bool {
	switch {
	case !s.wide:
		return slices.Contains(s.list, x)
	case value.KindOf(x) != value.Number:
		return true
	case value.IsImpassable(x):
		return s.wall
	}
	low, high := around(x)
	_, den := x.Fraction()
	return high >= s.low && low <= s.high && (s.grain <= 0 || s.grain%den == 0)
}

// MayHold reports whether a condition may be true.
func (s Set) MayHold() bool { return s.May(value.Bool(true)) }

// Holds reports whether a condition is surely true.
func (s Set) Holds() bool { return s.Is(value.Bool(true)) }

// Is reports whether the result is surely x.
func (s Set) Is(x value.Value) bool { return s.settled() && s.list[0] == x }

func (s Set) settled() bool { return !s.Fails && !s.wide && len(s.list) == 1 }

// Low returns a number that no member is below. Impassable counts as infinite.
func (s Set) Low() float64 {
	if s = s.widen(); s.low > s.high {
		return math.Inf(1)
	}
	return s.low
}

// High returns a number that no member is above. Impassable counts as infinite.
func (s Set) High() float64 {
	if s = s.widen(); s.wall {
		return math.Inf(1)
	}
	return s.high
}

// finite returns the set without impassable.
func (s Set) finite() Set {
	if s.wall = false; slices.ContainsFunc(s.list, value.IsImpassable) {
		s.list = slices.DeleteFunc(slices.Clone(s.list), value.IsImpassable)
	}
	return s
}

// none reports whether the set has no member.
func (s Set) none() bool { return !s.wide && len(s.list) == 0 || s.wide && s.low > s.high && !s.wall }

func (s Set) widen() Set {
	if s.wide {
		return s
	}
	w := Set{Fails: s.Fails, wide: true, low: math.Inf(1), high: math.Inf(-1), grain: 1}
	for _, x := range s.list {
		switch {
		case value.KindOf(x) != value.Number:
			w.low, w.high = math.Inf(-1), math.Inf(1)
		case value.IsImpassable(x):
			w.wall = true
		default:
			low, high := around(x)
			_, den := x.Fraction()
			w.low, w.high, w.grain, w.fine = min(w.low, low), max(w.high, high), common(w.grain, den), max(w.fine, float64(den))
		}
	}
	return w
}

func union(a, b Set) Set {
	if !a.wide && !b.wide {
		list := slices.Clip(a.list)
		for _, x := range b.list {
			if !slices.Contains(a.list, x) {
				list = append(list, x)
			}
		}
		const mostSymbols = 256
		s := Set{list: list, Fails: a.Fails || b.Fails}
		if len(list) > mostSymbols || len(list) > longest && value.KindOf(list[0]) == value.Number {
			return s.widen()
		}
		return s
	}
	a, b = a.widen(), b.widen()
	return Set{
		Fails: a.Fails || b.Fails, wide: true, wall: a.wall || b.wall,
		low: min(a.low, b.low), high: max(a.high, b.high), grain: common(a.grain, b.grain), fine: max(a.denominator(), b.denominator()),
	}
}

// denominator returns a number that no denominator in a wide set is above.
func (s Set) denominator() float64 {
	if s.grain == unknownGrain {
		return s.fine
	}
	return float64(max(s.grain, 1))
}

// common returns a grain that serves the numbers of both.
func common(a, b int64) int64 {
	if a > 0 && b > 0 {
		b /= value.GCD(a, b)
	}
	return product(a, b)
}

func product(a, b int64) int64 {
	if a <= 0 || b <= 0 {
		return min(a, b)
	}
	if n, ok := value.Times(a, b); ok {
		return n
	}
	return unknownGrain
}

// around returns the floats on either side of a finite number, which are equal if it is one.
func around(x value.Value) (low, high float64) {
	const exact = 1 << 53
	num, den := x.Fraction()
	f := x.Float64()
	if den&(den-1) == 0 && max(num, -num) < exact {
		return f, f
	}
	margin := math.Abs(f) / (exact / 8)
	return f - margin, f + margin
}

// outward returns the floats on either side of a result, given what rounding took from it.
func outward(result, lost float64) (low, high float64) {
	if lost == 0 || math.IsInf(result, 0) {
		return result, result
	}
	return math.Nextafter(result, math.Inf(-1)), math.Nextafter(result, math.Inf(1))
}

func sum(a, b float64) (low, high float64) {
	r := a + b
	if math.IsNaN(r) {
		return math.Inf(-1), math.Inf(1)
	}
	part := r - a
	return outward(r, (a-(r-part))+(b-part))
}

func times(a, b float64) (low, high float64) {
	if a == 0 || b == 0 {
		return 0, 0
	}
	r := float64(a * b)
	if r == 0 {
		return outward(r, 1)
	}
	return outward(r, math.FMA(a, b, -r))
}

func over(a, b float64) (low, high float64) {
	if math.IsInf(b, 0) {
		return 0, 0
	}
	r := a / b
	return outward(r, math.FMA(r, b, -a))
}
