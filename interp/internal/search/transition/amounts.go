package transition

import (
	"math/bits"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/search/relevance"
)

// amounts says how amounts are written. Each is a whole multiple of one fraction for its rank, so
// that the search adds and compares integers. That fraction gets finer as prices are met.
//
// They are also packed side by side in one word, each below a guard bit, so that the inner loop can
// add or compare them all at once. From the top down they are the amounts after the first, the
// count of checks and effects, and what a mode has spent.
type amounts struct {
	// scale is the denominator of each rank.
	scale []int64
	// spentRanks has the rank whose unit each of a mode's spent is in, or -1.
	spentRanks []int
	fields     []field
	masks      Masks
	// cheapest is the least cost above 0 so far, and revision counts its changes and its unit's.
	cheapest int64
	revision int
	holder   Holder
}

type field struct {
	shift, width uint
	// seen has every bit that an amount has had.
	seen uint64
}

// Masks take a packed word apart.
type Masks struct {
	// Totals covers the fields that add up along a route, and Carries has their guard bits.
	Totals, Carries uint64
	guards          uint64
	// Overfull is set once the amounts do not fit in a word. Packed words then mean nothing.
	Overfull bool
}

// SpentMore returns a bit for each resource of which word a has spent more than b.
func (m *Masks) SpentMore(a, b uint64) uint64 { return m.guards &^ ((b | m.guards) - a) }

// A Holder keeps amounts outside the cache, and rewrites them when their form changes.
type Holder interface {
	// Rescale calls grow on each amount of a rank.
	Rescale(rank int, grow func(*int64))
	// Repack takes new masks, and makes each packed word afresh.
	Repack(m Masks, pack func(rest []int64, tie uint64, mode int32) uint64)
}

func newAmounts(pools []*ir.Pool, dims []relevance.Dimension) amounts {
	a := amounts{scale: slices.Repeat([]int64{1}, len(pools))}
	for _, d := range dims {
		switch d.Kind {
		case relevance.Resource:
			a.spentRanks = append(a.spentRanks, slices.Index(pools, d.Pool))
		case relevance.Ordered:
			a.spentRanks = append(a.spentRanks, -1)
		}
	}
	a.fields = make([]field, len(pools)+len(a.spentRanks))
	a.layOut()
	return a
}

// Attach names the one holder, and returns the masks for it to begin with.
func (c *Cache) Attach(h Holder) Masks {
	c.amounts.holder = h
	return c.amounts.masks
}

// Ranks counts the amounts of a step.
func (c *Cache) Ranks() int { return len(c.amounts.scale) }

// CompareWork is the work of comparing two routes, which is 1 unless they have very many amounts.
func (c *Cache) CompareWork() int { return 1 + len(c.amounts.fields)/32 }

// Scale returns how many units of a rank make 1.
func (c *Cache) Scale(rank int) int64 { return c.amounts.scale[rank] }

// Cheapest returns the least cost above 0 so far, and a count that goes up when that or its unit changes.
func (c *Cache) Cheapest() (cost int64, revision int) { return c.amounts.cheapest, c.amounts.revision }

// scaled returns an amount in its rank's unit, which it makes finer if it must.
func (c *Cache) scaled(rank int, x value.Value) (int64, error) {
	num, den := x.Fraction()
	if c.Scale(rank)%den == 0 || c.rescale(rank, den/value.GCD(c.Scale(rank), den)) {
		if amount, ok := value.Times(num, c.Scale(rank)/den); ok {
			return amount, nil
		}
	}
	return 0, c.meter.Overflow()
}

// rescale multiplies every amount of a rank, and reports whether they all fit. Their order stays as it was.
func (c *Cache) rescale(rank int, by int64) bool {
	a, fits := &c.amounts, true
	grow := func(amount *int64) {
		product, ok := value.Times(*amount, by)
		*amount, fits = product, fits && ok
	}
	grow(&a.scale[rank])
	for _, m := range c.modes.all[1:] {
		for i := range m.spent {
			if a.spentRanks[i] == rank {
				grow(&m.spent[i])
			}
		}
	}
	for i := rank; i < len(c.results.amounts); i += c.Ranks() {
		grow(&c.results.amounts[i])
	}
	for i := range c.transitions {
		if rank == 0 {
			grow(&c.transitions[i].Cost)
		} else {
			grow(&c.Rest(int32(i))[rank-1])
		}
	}
	if rank == 0 {
		grow(&a.cheapest)
		a.revision++
	}
	if a.holder != nil {
		a.holder.Rescale(rank, grow)
	}
	if fits {
		c.repack()
	}
	return fits
}

// Pack returns the word for some amounts and a mode, and lays all words out again if they do not fit.
func (c *Cache) Pack(rest []int64, tie uint64, mode int32) uint64 {
	for {
		if word, fits := c.amounts.pack(rest, tie, c.modes.all[mode].spent); fits {
			return word
		}
		c.repack()
	}
}

func (c *Cache) repack() {
	a := &c.amounts
	for fits := false; !fits; {
		a.layOut()
		fits = true
		pack := func(rest []int64, tie uint64, mode int32) uint64 {
			word, ok := a.pack(rest, tie, c.modes.all[mode].spent)
			fits = fits && ok
			return word
		}
		for via := int32(FirstStart); int(via) < len(c.transitions); via++ {
			t := c.At(via)
			t.Packed = pack(c.Rest(via), t.Tie, t.Mode)
		}
		if c.meter.Work += len(c.transitions) + 1; a.holder != nil {
			a.holder.Repack(a.masks, pack)
		}
	}
}

// pack returns the word for some amounts, and whether each fits its field.
func (a *amounts) pack(rest []int64, tie uint64, spent []int64) (word uint64, fits bool) {
	var over uint64
	fields := a.fields
	put := func(amount uint64) {
		f := &fields[0]
		f.seen, fields = f.seen|amount, fields[1:]
		word, over = word|amount<<(f.shift&63), over|amount>>(f.width&63)
	}
	for _, amount := range rest {
		put(uint64(amount))
	}
	put(tie / RiskTie)
	for _, amount := range spent {
		put(uint64(amount))
	}
	return word, over == 0 || a.masks.Overfull
}

// layOut makes each field wide enough for what it has seen, and shares out the bits left over.
func (a *amounts) layOut() {
	m, spare := &a.masks, 64
	for _, f := range a.fields {
		spare -= bits.Len64(f.seen) + 1
	}
	if m.Overfull = m.Overfull || spare < 0; m.Overfull {
		return
	}
	*m = Masks{Totals: ^uint64(0)}
	shift := uint(0)
	for i := len(a.fields) - 1; i >= 0; i-- {
		f := &a.fields[i]
		f.shift, f.width = shift, uint(bits.Len64(f.seen)+spare/len(a.fields))
		if shift += f.width + 1; i >= len(a.scale) {
			m.Totals, m.guards = ^uint64(0)<<shift, m.guards|1<<(shift-1)
		} else {
			m.Carries |= 1 << (shift - 1)
		}
	}
}
