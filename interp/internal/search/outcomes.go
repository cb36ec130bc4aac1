package search

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// An outcome is the remembered result of a legal step.
type outcome struct {
	// cost is the price in the pool that ranks first; the others are in Search.outcomeRest.
	cost int64
	wear uint64
	// spent is the mode's resources, packed.
	spent     uint64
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

// try takes an action from the loaded mode, and leaves the frame in the position after it.
func (s *Search) try(a *action, sh *shape, among *sites, site int32) error {
	s.line, s.seen, s.site = &sh.line, among.field, &among.all[site]
	s.out.Clear()
	s.work += stepWork
	if a.move == nil {
		return s.frame.Next(s.out)
	}
	s.choose(a)
	return s.frame.Step(a.move, s.seen.Way(s.line, s.site), s.out)
}

// fill puts every action of an arc through the step function, and returns where their outcomes start.
func (s *Search) fill(from int32, a *arc, site int32) (int32, error) {
	s.load(from)
	first := len(s.outcomes)
	for _, i := range a.actions {
		err := s.try(&s.actions[i], a.shape, a.view.sites, site)
		if err == nil && !s.out.Refused() && (!s.query.Safe || !s.out.Risky()) {
			err = s.record(from, i, a.shape, first)
		}
		if s.frame.Undo(0); err != nil {
			s.failed = &s.actions[i]
			return 0, err
		}
	}
	if len(s.outcomes) == first {
		first = deadEnd
	} else {
		s.outcomes[len(s.outcomes)-1].more = false
	}
	if missing := int(site) + 1 - len(a.bySite); missing > 0 {
		a.bySite = append(a.bySite, make([]int32, missing)...)
		s.bytes += 8 * missing
	}
	a.bySite[site] = int32(first)
	return int32(first), s.watch()
}

// record adds the outcome that the frame and s.out hold, to those that start at first.
func (s *Search) record(from, action int32, sh *shape, first int) error {
	o := outcome{action: action, endsTurn: s.out.TurnEnded, more: true}
	if action != endOfPhase {
		o.wear = stepWear + s.lateness(from)
	}
	if s.out.Risky() {
		o.wear += riskWear
	}
	if o.endsTurn {
		return s.eachTurnChoice(func() error { return s.add(o, first, 0) })
	}
	if sh.cells > 0 {
		from = 0
	}
	return s.add(o, first, from)
}

// eachTurnChoice puts the frame in each way of beginning a turn.
func (s *Search) eachTurnChoice(visit func() error) error {
	picks := make([]pick, len(s.turnChoices))
	for i, v := range s.turnChoices {
		picks[i] = newPick(&v.Domain, v.Default)
	}
	return combine(picks, nil, func(values []value.Value) error {
		for i, x := range values {
			s.frame.Set(s.turnChoices[i], x)
		}
		if err := visit(); err != nil {
			return err
		}
		return s.watch()
	})
}

// add completes an outcome with the frame's mode and s.out's price, and keeps it unless another from
// first on is as good. A step in place, from the mode stay, must also be better than doing nothing.
func (s *Search) add(o outcome, first int, stay int32) (err error) {
	if o.mode, err = s.capture(); err != nil {
		return err
	}
	if o.key = s.modes[o.mode].key; stay != 0 && s.modes[stay].key == o.key && s.thrifty(stay, o.mode) {
		return nil
	}
	prices := s.prices[:0]
	for _, pool := range s.order {
		price, err := s.scaled(pool, s.out.Price[pool])
		if err != nil {
			return err
		}
		prices = append(prices, price)
	}
	if s.prices = prices; len(prices) > 0 {
		o.cost, prices = prices[0], prices[1:]
	}
	s.work += len(s.outcomes) - first
	for i := first; i < len(s.outcomes); i++ {
		other := &s.outcomes[i]
		if other.key == o.key && other.endsTurn == o.endsTurn && s.thrifty(other.mode, o.mode) &&
			rank(other.cost, o.cost, s.outcomeRest[i*s.others:][:s.others], prices, other.wear, o.wear) <= 0 {
			return nil
		}
	}
	o.spent = s.pack(o.mode)
	if o.cost > 0 && (s.cheapest == 0 || o.cost < s.cheapest) {
		s.cheapest, s.requeue = o.cost, true
	}
	s.outcomes, s.outcomeRest = append(s.outcomes, o), append(s.outcomeRest, prices...)
	s.bytes += 2 * (40 + 8*s.others)
	return nil
}

// slot returns the phase that a mode is in, and which of its repeats.
func (s *Search) slot(id int32) (phase *ir.Phase, nth int) {
	m := s.frame.M
	phase, nth = m.Phases[0], 1
	for i, d := range s.dims {
		switch x := s.modes[id].values[i]; d.v {
		case m.Builtin.Phase:
			phase = m.PhaseOf(x)
		case m.Nth:
			n, _ := value.Whole(x)
			nth = int(n)
		}
	}
	return phase, nth
}

// lateness is the wear of moving in a later phase than the first.
func (s *Search) lateness(id int32) uint64 {
	phase, nth := s.slot(id)
	return uint64(min(phase.Index+nth-1, latestWear))
}
