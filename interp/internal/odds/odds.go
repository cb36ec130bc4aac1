// Package odds works out the chance of passing one check after another, with rerolls. [Run] is exact, for
// one plan. A [Table] keeps the runs of a search, and compares them.
package odds

import (
	"math/big"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// Uses has a count for each reroll, by its Index.
type Uses [ir.MaxRerolls]uint8

// A Roll is a check as the dice see it.
type Roll struct {
	// Chance is that of passing one roll.
	Chance value.Value
	// Rerolls has the uses in a turn of each that applies, and 0 for the others.
	Rerolls Uses
}

// Hopeless reports whether the check can never be passed.
func (r *Roll) Hopeless() bool { return value.Sign(r.Chance) == 0 }

// after returns what is used once the roll has failed and been made again: one more of the first
// reroll that has a use left. It also returns that one's Index, or -1 if there is none.
func (r *Roll) after(used Uses) (Uses, int) {
	for i, allowed := range r.Rerolls {
		if used[i] < allowed {
			used[i]++
			return used, i
		}
	}
	return used, -1
}

// within reports whether no more is used of any reroll than in other.
func (u *Uses) within(other *Uses) bool {
	for i, n := range u {
		if n > other[i] {
			return false
		}
	}
	return true
}

func compareUses(a, b Uses) int { return slices.Compare(a[:], b[:]) }

// A share is the part of a chance in which just so many rerolls were used.
type share[N any] struct {
	used   Uses
	amount N
}

// advance returns the shares after a roll, sorted by what is used as those before it are. Each goes on
// as first says if the roll passes, and as second says if it is rolled again.
func advance[N any](into, before []share[N], r *Roll, first, second func(N) N, add func(N, N) N) []share[N] {
	for _, s := range before {
		into = append(into, share[N]{s.used, first(s.amount)})
	}
	for _, s := range before {
		used, taken := r.after(s.used)
		if taken < 0 {
			continue
		}
		i, found := slices.BinarySearchFunc(into, used, func(s share[N], u Uses) int { return compareUses(s.used, u) })
		if found {
			into[i].amount = add(into[i].amount, second(s.amount))
		} else {
			into = slices.Insert(into, i, share[N]{used, second(s.amount)})
		}
	}
	return into
}

// A Run is the exact chance of having passed some checks, by the rerolls that this turn has used for that.
// The zero Run has had no check. Its methods return new runs.
type Run struct {
	// The amounts are over all, which is not reduced.
	shares []share[*big.Int]
	all    *big.Int
}

// The bounds on a run: the ways in which its rerolls can have been used, and the digits of its chance.
const (
	MaxShares = 4096
	MaxDigits = 300_000
)

func (run Run) begun() Run {
	if run.all == nil {
		return Run{[]share[*big.Int]{{amount: big.NewInt(1)}}, big.NewInt(1)}
	}
	return run
}

// Roll returns the run after one more check.
func (run Run) Roll(r *Roll) (Run, error) {
	run = run.begun()
	num, den := r.Chance.Fraction()
	switch num {
	case den:
		return run, nil
	case 0:
		return Run{[]share[*big.Int]{{amount: new(big.Int)}}, big.NewInt(1)}, nil
	}
	pass, again, all := big.NewInt(num), new(big.Int), big.NewInt(den)
	if slices.ContainsFunc(run.shares, func(s share[*big.Int]) bool { _, taken := r.after(s.used); return taken >= 0 }) {
		again.Mul(pass, big.NewInt(den-num))
		pass.Mul(pass, all)
		all.Mul(all, all)
	}
	times := func(by *big.Int) func(*big.Int) *big.Int {
		return func(n *big.Int) *big.Int { return new(big.Int).Mul(n, by) }
	}
	shares := advance(make([]share[*big.Int], 0, 2*len(run.shares)), run.shares, r, times(pass), times(again), func(a, b *big.Int) *big.Int { return a.Add(a, b) })
	if run = (Run{shares, all.Mul(all, run.all)}); len(shares) > MaxShares {
		return run, errTooManyShares()
	} else if run.all.BitLen() > MaxDigits*10/3 {
		return run, source.Errorf(source.Span{}, "limit", "the exact chance is past the limit of %d digits; make the plan shorter", MaxDigits)
	}
	return run, nil
}

func errTooManyShares() error {
	return source.Errorf(source.Span{}, "limit", "one turn's rerolls can be used in more ways than the limit of %d; give fewer of them", MaxShares)
}

// EndTurn returns the run with every reroll unused again.
func (run Run) EndTurn() Run {
	if len(run.shares) < 2 {
		return run
	}
	return Run{[]share[*big.Int]{{amount: run.passing()}}, run.all}
}

func (run Run) passing() *big.Int {
	sum := new(big.Int)
	for _, s := range run.shares {
		sum.Add(sum, s.amount)
	}
	return sum
}

// Chance returns that of having passed, in lowest terms.
func (run Run) Chance() *big.Rat {
	run = run.begun()
	return new(big.Rat).SetFrac(run.passing(), run.all)
}

// Size is about how many words the run holds, which is also the work of one more roll.
func (run Run) Size() int {
	if run.all == nil {
		return 1
	}
	return (len(run.shares) + 1) * (8 + len(run.all.Bits()))
}

// A Help is what rerolls do for one check of a run.
type Help struct {
	// Chance is that of passing it, once all before it are passed.
	Chance float64
	// Rerolls are those that may be taken on it, by their Index.
	Rerolls []int
}

// Help returns what rerolls do for the next check.
func (run Run) Help(r *Roll) Help {
	run = run.begun()
	h, passed := Help{Chance: r.Chance.Float64()}, run.passing()
	if h.Chance == 0 || h.Chance == 1 || passed.Sign() == 0 {
		return h
	}
	helped := new(big.Int)
	for _, s := range run.shares {
		if _, taken := r.after(s.used); taken >= 0 {
			helped.Add(helped, s.amount)
			h.Rerolls = append(h.Rerolls, taken)
		}
	}
	slices.Sort(h.Rerolls)
	h.Rerolls = slices.Compact(h.Rerolls)
	const precision = 64
	part, _ := new(big.Float).Quo(new(big.Float).SetPrec(precision).SetInt(helped), new(big.Float).SetPrec(precision).SetInt(passed)).Float64()
	h.Chance *= 1 + part*(1-h.Chance)
	return h
}
