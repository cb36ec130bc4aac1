package search

import (
	"slices"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// Amounts are whole multiples of one fraction for each pool, so that the search adds and compares
// integers. That fraction gets finer as prices are met.

// tooFine gives the search up for an amount that overflows.
func (s *Search) tooFine() error {
	s.spoilt = true
	return source.Errorf(source.Span{}, "overflow", "the costs along a route are too large, or their fractions too fine, to add up exactly (the limit is 18 digits)")
}

// scaled returns an amount in its pool's unit, which it makes finer if it must.
func (s *Search) scaled(pool int, x value.Value) (int64, error) {
	num, den := x.Fraction()
	if s.scale[pool]%den != 0 {
		if err := s.rescale(pool, den/value.GCD(s.scale[pool], den)); err != nil {
			return 0, err
		}
	}
	amount, ok := value.Times(num, s.scale[pool]/den)
	if !ok {
		return 0, s.tooFine()
	}
	return amount, nil
}

// rescale multiplies every amount of a pool that the search holds. Their order stays as it was.
func (s *Search) rescale(pool int, by int64) error {
	fits := true
	grow := func(amount *int64) {
		product, ok := value.Times(*amount, by)
		*amount, fits = product, fits && ok
	}
	grow(&s.scale[pool])
	for _, m := range s.modes[1:] {
		n := 0
		for _, d := range s.dims {
			if d.part == resource && d.pool == pool && n < len(m.spent) {
				grow(&m.spent[n])
			}
			if d.part == resource || d.part == burdensome {
				n++
			}
		}
	}
	rank := slices.Index(s.order, pool)
	for i := rank; i < len(s.resultPrices); i += len(s.prices) {
		grow(&s.resultPrices[i])
	}
	if rank > 0 {
		for i := rank - 1; i < len(s.outcomeRest); i += s.others {
			grow(&s.outcomeRest[i])
		}
		for id := range s.labels.len {
			grow(&s.labels.rest(id)[rank-1])
		}
	} else {
		for i := range s.outcomes {
			grow(&s.outcomes[i].cost)
		}
		for id := range s.labels.len {
			grow(&s.labels.at(id).cost)
		}
		grow(&s.cheapest)
		s.requeue = true
	}
	if !fits {
		return s.tooFine()
	}
	s.repack()
	return nil
}

// Cost returns what a route has paid from a pool.
func (s *Search) Cost(e End, pool int) value.Value {
	var amount int64
	switch {
	case s.flat != nil:
		amount = s.flat.all[e-1].cost
	case pool == s.order[0]:
		amount = s.labels.at(int32(e)).cost
	default:
		amount = s.labels.rest(int32(e))[slices.Index(s.order, pool)-1]
	}
	if s.scale[pool] == 1 {
		return value.Int(amount)
	}
	return value.Frac(amount, s.scale[pool])
}
