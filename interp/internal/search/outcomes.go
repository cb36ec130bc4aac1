package search

import (
	"github.com/rulec/rulec/internal/value"
)

// An outcome is a result applied to one mode, ready for the inner loop.
type outcome struct {
	// cost is the price in the pool that ranks first; the others are in Search.outcomeRest.
	cost int64
	wear uint64
	// word has the other prices and the mode's resources, packed.
	word      uint64
	mode, key int32
	action    int32
	// endsTurn also holds for the outcomes that stand for the start. more is whether the next
	// outcome belongs to the same arc and site.
	endsTurn, more bool
}

// The first outcomes stand for a site that is not yet tried, and for one at which nothing is legal.
// Those for the start follow.
const (
	untried = iota
	deadEnd
	firstStart
)

// restOf returns an outcome's prices in the pools after the first.
func (s *Search) restOf(via int32) []int64 { return s.outcomeRest[int(via)*s.others:][:s.others] }

// apply adds the outcomes of a result from a mode to those that start at first.
func (s *Search) apply(from, action, result int32, sh *shape, first int32) error {
	r, prices := s.results[result], s.pricesOf(result)
	o := outcome{action: action, endsTurn: r.endsTurn, more: true}
	if action != endOfPhase {
		o.wear = stepWear + uint64(min(s.actions[action].move.Index, lastMove))*moveWear + uint64(min(s.modes[from].layer, lastLayer))
	}
	if r.risky {
		o.wear += riskWear
	}
	s.after = append(s.after[:0], s.modes[from].numbers...)
	for _, c := range s.changes[r.from:r.to] {
		s.after[c.axis] = c.number
	}
	if o.endsTurn {
		return s.eachTurnChoice(func() error { return s.add(o, prices, first, 0) })
	}
	if sh.cells > 0 {
		from = 0
	}
	return s.add(o, prices, first, from)
}

// eachTurnChoice makes s.after each way of beginning a turn.
func (s *Search) eachTurnChoice(visit func() error) error {
	if len(s.turnChoices) == 0 {
		return visit()
	}
	picks := make([]pick, len(s.turnChoices))
	for i, v := range s.turnChoices {
		picks[i] = newPick(&v.Domain, v.Default)
	}
	return combine(picks, nil, func(values []value.Value) error {
		for i, x := range values {
			axis := s.axisOf[s.turnChoices[i].Index]
			s.after[axis] = s.dims[axis].values.number(x)
		}
		if err := visit(); err != nil {
			return err
		}
		return s.watch()
	})
}

// add completes an outcome with the mode s.after and its prices, and keeps it unless another from
// first on is as good. A step in place, from the mode stay, must also be better than doing nothing.
func (s *Search) add(o outcome, prices []int64, first, stay int32) (err error) {
	if o.mode, err = s.modeOf(s.after); err != nil {
		return err
	}
	if o.key = s.modes[o.mode].key; stay != 0 && s.modes[stay].key == o.key && s.thrifty(stay, o.mode) {
		return nil
	}
	o.cost, prices = prices[0], prices[1:]
	s.work += len(s.outcomes) - int(first)
	for i := first; int(i) < len(s.outcomes); i++ {
		other := &s.outcomes[i]
		if other.key == o.key && other.endsTurn == o.endsTurn && s.thrifty(other.mode, o.mode) &&
			rank(other.cost, o.cost, s.restOf(i), prices, other.wear, o.wear) <= 0 {
			return nil
		}
	}
	o.word = s.word(prices, o.wear, o.mode)
	if o.cost > 0 && (s.cheapest == 0 || o.cost < s.cheapest) {
		s.cheapest, s.requeue = o.cost, true
	}
	s.outcomes, s.outcomeRest = push(s.outcomes, o), push(s.outcomeRest, prices...)
	s.bytes += 2 * (40 + 8*s.others)
	return nil
}
