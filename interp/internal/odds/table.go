package odds

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// An ID is the number of a run in a Table. Runs with one ID are equal.
type ID int32

// Certain is the run of no checks.
const Certain ID = 0

// A Table numbers the runs of a search. It keeps each in floats, which settle nearly every
// comparison, and works one out exactly only for a close call or an answer. It is for one goroutine.
type Table struct {
	// Work and Bytes are about how much it has done, and how much it holds.
	Work, Bytes int

	runs []entry
	// alike has the runs of about one chance.
	alike map[uint64][]ID
	// order and covers remember close calls.
	order   map[[2]ID]int
	covers  map[[2]ID]bool
	scratch []float64
}

// A link is a run with one more roll, or with nil, with the end of its turn.
type link struct {
	from ID
	roll *Roll
}

// A sequel is the run that a roll leads to.
type sequel struct {
	roll *Roll
	run  ID
}

type entry struct {
	chance float64
	shares []share[float64]
	link
	next []sequel
	// exact is zero, and reduced nil, until they are needed.
	exact   Run
	reduced *big.Rat
}

// Floats decide only by more than this margin, and not at all below the floor. Each roll adds a few
// roundings to sums of positive numbers, so it would take millions of rolls to be out by as much.
const margin, floor = 1e-9, 1e-200

// NewTable returns a table that holds just [Certain].
func NewTable() *Table {
	return &Table{
		runs:  []entry{{chance: 1, shares: []share[float64]{{amount: 1}}, exact: Run{}.begun()}},
		alike: map[uint64][]ID{}, order: map[[2]ID]int{}, covers: map[[2]ID]bool{},
	}
}

// Roll returns a run after one more check. The roll must stay where and as it is.
func (t *Table) Roll(from ID, r *Roll) (ID, error) {
	if id, known := t.follow(from, r); known {
		return id, nil
	} else if num, den := r.Chance.Fraction(); num == den || t.hopeless(from) {
		return from, nil
	} else if p := r.Chance.Float64(); num > 0 {
		again, before := p*(float64(den-num)/float64(den)), t.runs[from].shares
		return t.add(link{from, r}, advance(make([]share[float64], 0, 2*len(before)), before, r,
			func(x float64) float64 { return x * p }, func(x float64) float64 { return x * again }, func(a, b float64) float64 { return a + b }))
	}
	return t.add(link{from, r}, []share[float64]{{}})
}

func (t *Table) follow(from ID, r *Roll) (_ ID, known bool) {
	next := t.runs[from].next
	t.Work += len(next) / 16
	for _, s := range next {
		if s.roll == r {
			return s.run, true
		}
	}
	return 0, false
}

func (t *Table) hopeless(id ID) bool {
	last := t.runs[id].roll
	return last != nil && last.Hopeless()
}

// EndTurn returns a run with every reroll unused again.
func (t *Table) EndTurn(from ID) (ID, error) {
	if len(t.runs[from].shares) == 1 {
		return from, nil
	} else if id, known := t.follow(from, nil); known {
		return id, nil
	}
	return t.add(link{from, nil}, []share[float64]{{amount: t.runs[from].chance}})
}

// add numbers a run, with the ID of an equal one if it finds any.
func (t *Table) add(l link, shares []share[float64]) (ID, error) {
	if len(shares) > MaxShares {
		return 0, errTooManyShares()
	}
	e, id := entry{shares: shares, link: l}, ID(len(t.runs))
	for _, s := range shares {
		e.chance += s.amount
	}
	t.runs = append(t.runs, e)
	t.Work, t.Bytes = t.Work+20+4*len(shares), t.Bytes+200+24*cap(shares)
	const coarseBits, mostTried = 24, 8
	key := (math.Float64bits(e.chance) + 1<<(coarseBits-1)) >> coarseBits
	if i := slices.IndexFunc(t.alike[key], func(other ID) bool { return t.equal(id, other) }); i >= 0 {
		t.runs, id = t.runs[:id], t.alike[key][i]
	} else if len(t.alike[key]) < mostTried {
		t.alike[key] = append(t.alike[key], id)
	}
	t.runs[l.from].next = append(t.runs[l.from].next, sequel{l.roll, id})
	return id, nil
}

func (t *Table) equal(a, b ID) bool {
	if !slices.EqualFunc(t.runs[a].shares, t.runs[b].shares, func(x, y share[float64]) bool {
		return x.used == y.used && math.Abs(x.amount-y.amount) <= margin*x.amount
	}) {
		return false
	}
	x, y := t.overOneDenominator(a, b)
	return slices.EqualFunc(x, y, func(m, n *big.Int) bool { return m.Cmp(n) == 0 })
}

// exact works a run out from the nearest one before it that has been.
func (t *Table) exact(id ID) Run {
	var chain []ID
	for at := id; t.runs[at].exact.all == nil; at = t.runs[at].from {
		chain = append(chain, at)
	}
	for _, at := range slices.Backward(chain) {
		e := &t.runs[at]
		if before := t.runs[e.from].exact; e.roll == nil {
			e.exact = before.EndTurn()
		} else {
			e.exact, _ = before.Roll(e.roll) // the shares have been counted, and the search's limit bounds the digits
		}
		t.Work, t.Bytes = t.Work+e.exact.Size(), t.Bytes+8*e.exact.Size()
	}
	return t.runs[id].exact
}

// overOneDenominator returns the amounts of two runs' shares, so that they can be compared.
func (t *Table) overOneDenominator(a, b ID) (x, y []*big.Int) {
	scaled := func(run Run, by *big.Int) []*big.Int {
		amounts := make([]*big.Int, len(run.shares))
		for i, s := range run.shares {
			amounts[i] = new(big.Int).Mul(s.amount, by)
		}
		t.Work += run.Size() * (1 + len(by.Bits())/16)
		return amounts
	}
	first, second := t.exact(a), t.exact(b)
	return scaled(first, second.all), scaled(second, first.all)
}

// Chance returns that of a run, in lowest terms. The caller must not change it.
func (t *Table) Chance(id ID) *big.Rat {
	if t.runs[id].reduced == nil {
		t.runs[id].reduced = t.exact(id).Chance()
	}
	return t.runs[id].reduced
}

// Compare is above 0 if a has the greater chance, and 0 only if the two are exactly equal.
func (t *Table) Compare(a, b ID) int {
	x, y := t.runs[a].chance, t.runs[b].chance
	switch {
	case a == b:
		return 0
	case max(x, y) > floor && math.Abs(x-y) > margin*max(x, y):
		return cmp.Compare(x, y)
	}
	order, known := t.order[[2]ID{a, b}]
	if !known {
		first, second := t.exact(a), t.exact(b)
		m, n := first.passing(), second.passing()
		order = m.Mul(m, second.all).Cmp(n.Mul(n, first.all))
		t.order[[2]ID{a, b}], t.Bytes = order, t.Bytes+32
		t.Work += first.Size() * (1 + len(second.all.Bits())/16)
	}
	return order
}

// Covers reports whether a is at least as likely as b to pass whatever checks follow. Having used fewer
// rerolls is never worse, so that holds if each share of b can be met from shares of a that have used no
// more. It looks for one such way, and may miss it, which keeps a route too many but loses none.
func (t *Table) Covers(a, b ID) bool {
	x, y := &t.runs[a], &t.runs[b]
	switch {
	case len(y.shares) == 1 && len(x.shares) == 1, a == b:
		return t.Compare(a, b) >= 0
	case y.shares[0].amount > floor && x.shares[0].amount < y.shares[0].amount*(1-margin):
		return false // only the first share has used nothing
	}
	covers, known := t.covers[[2]ID{a, b}]
	if !known {
		covers = t.findCover(a, b)
		t.covers[[2]ID{a, b}], t.Bytes = covers, t.Bytes+32
	}
	return covers
}

func (t *Table) findCover(a, b ID) bool {
	have, need := t.runs[a].shares, t.runs[b].shares
	t.Work += len(have) * len(need) / 4
	inFloats := func(by float64) bool {
		left := t.scratch[:0]
		for _, s := range have {
			left = append(left, s.amount)
		}
		for _, s := range need {
			left = append(left, s.amount*by)
		}
		t.scratch = left
		return meet(have, need, func(i, j int) bool {
			taken := min(left[i], left[len(have)+j])
			left[i], left[len(have)+j] = left[i]-taken, left[len(have)+j]-taken
			return left[len(have)+j] == 0
		})
	}
	if !slices.ContainsFunc(need, func(s share[float64]) bool { return s.amount < floor }) {
		if inFloats(1 + margin) {
			return true
		} else if !inFloats(1 - margin) {
			return false
		}
	}
	x, y := t.overOneDenominator(a, b)
	return meet(have, need, func(i, j int) bool {
		if x[i].Cmp(y[j]) >= 0 {
			x[i].Sub(x[i], y[j])
			return true
		}
		y[j].Sub(y[j], x[i])
		x[i].SetInt64(0)
		return false
	})
}

// meet gives each needed share from those that may serve it, the most used first, until take says that it is met.
func meet(have, need []share[float64], take func(i, j int) (met bool)) bool {
	for j := range need {
		met := false
		for i := len(have) - 1; i >= 0 && !met; i-- {
			met = have[i].used.within(&need[j].used) && take(i, j)
		}
		if !met {
			return false
		}
	}
	return true
}
