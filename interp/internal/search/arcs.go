package search

import (
	"errors"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
)

// An action is a move with a value for each of its choices, or with no move, the end of a phase.
type action struct {
	move    *ir.Move
	choices []value.Value
	steers  bool
}

// An arc is all that a mode can do along one shape.
type arc struct {
	shape *shape
	*options
}

// options are actions with their remembered outcomes. Arcs that no rule tells apart share them.
type options struct {
	actions []int32
	// bySite holds where the outcomes at each site start: 0 if they are not known yet.
	bySite []int32
}

// An outcome is the remembered result of a legal step.
type outcome struct {
	// cost is the price in the pool that ranks first; the others are in Search.outcomeRest.
	cost      int64
	wear      uint64
	mode, key int32
	action    int32
	// endsTurn also holds for the outcomes that stand for the start. more is whether the next
	// outcome belongs to the same arc and site.
	endsTurn, more bool
}

// The first outcomes stand for a site that is not yet tried, and for one at which nothing is legal.
const (
	untried = iota
	deadEnd
)

// endOfPhase is the index of the action without a move.
const endOfPhase = 0

// errUnknown is what the frame is told of a fact that is left open.
var errUnknown = errors.New("not known yet")

// listActions lists every move with every combination of its choices. A move that cannot help is
// listed once, so that an error in it still comes to light.
func (s *Search) listActions(r *relevance) error {
	s.actions = make([]action, 1)
	for _, move := range r.moves {
		idle, steers := r.idle(move), r.steers(move)
		domains := make([]*ir.Domain, len(move.Choices))
		for i, c := range move.Choices {
			if domains[i] = &c.Domain; idle {
				domains[i] = &ir.Domain{Values: []value.Value{c.Domain.At(0)}}
			}
		}
		err := combine(domains, nil, func(values []value.Value) error {
			s.actions = append(s.actions, action{move, slices.Clone(values), steers})
			s.bytes += 100 + 48*len(values)
			return s.watch()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func combine(domains []*ir.Domain, chosen []value.Value, visit func([]value.Value) error) error {
	if len(chosen) == len(domains) {
		return visit(chosen)
	}
	d := domains[len(chosen)]
	for i := range d.Len() {
		if err := combine(domains, append(chosen, d.At(i)), visit); err != nil {
			return err
		}
	}
	return nil
}

// supply gives the frame the facts of s.line and s.site, as far as those are set.
func (s *Search) supply(v *ir.Var) (value.Value, error) {
	switch {
	case v.Role != ir.Ground && v.Role != ir.Fact:
		return s.defaults(v)
	case s.site != nil:
		return s.field.Fact(s.frame, s.line, s.site, v)
	case s.line != nil:
		if x, ok, err := s.line.Fact(s.frame, v); ok {
			return x, err
		}
	}
	return value.Value{}, errUnknown
}

func (s *Search) choose(a *action) {
	for i, x := range a.choices {
		s.frame.Set(a.move.Choices[i].Var, x)
	}
}

// forbidden reports whether a forbid holds whatever the open facts are. The step function would
// then refuse at every site, since a forbid that holds beats the errors of the others.
func (s *Search) forbidden(move *ir.Move, line *ground.Line) bool {
	defer s.frame.Undo(s.frame.Mark())
	s.line, s.site = line, nil
	s.out.Clear()
	_ = s.frame.Forbid(s.frame.M.OnMove[move.Index], s.out)
	return s.out.Refused()
}

// listArcs sorts the actions that a mode does not rule out by the shapes in their range.
func (s *Search) listArcs(id int32) error {
	s.load(id)
	inPlace, err := s.shape(bend{})
	if err != nil {
		return err
	}
	arcs := append(s.arcs[:0], arc{inPlace, &options{actions: []int32{endOfPhase}}})
	position := map[*shape]int{inPlace: 0}
	for i := 1; i < len(s.actions) && err == nil; i++ {
		a := &s.actions[i]
		s.choose(a)
		s.frame.Enter(a.move)
		if !s.forbidden(a.move, nil) {
			err = s.shapesOf(a.move, func(sh *shape) error {
				if s.forbidden(a.move, &sh.line) {
					return s.watch()
				}
				if _, ok := position[sh]; !ok {
					position[sh], arcs = len(arcs), append(arcs, arc{sh, &options{}})
				}
				arcs[position[sh]].actions = append(arcs[position[sh]].actions, int32(i))
				s.bytes += 80
				return s.watch()
			})
		}
		s.frame.Leave()
		s.frame.Undo(0)
		if err != nil {
			s.failed = a
		}
	}
	s.share(arcs)
	// Steps that go somewhere come first, so that of equal routes the one that moves early is found first.
	s.arcs, s.modes[id].arcs = arcs, append(slices.Clone(arcs[1:]), arcs[0])
	return err
}

// share gives one set of options to the arcs that differ only in a direction that no action reads.
func (s *Search) share(arcs []arc) {
	first := map[ground.Line]*options{}
	for i, a := range arcs {
		if slices.ContainsFunc(a.actions, func(i int32) bool { return s.actions[i].steers }) {
			continue
		}
		line := a.shape.line
		line.Direction, line.Diagonal = value.Value{}, line.Diagonal && s.diagonals
		if first[line] == nil {
			first[line] = a.options
		} else if slices.Equal(first[line].actions, a.actions) {
			arcs[i].options = first[line]
		}
	}
}

// try takes an action from the loaded mode, and leaves the frame in the position after it.
func (s *Search) try(a *action, sh *shape, site int32) error {
	s.line, s.site = &sh.line, &s.sites.all[site]
	s.out.Clear()
	s.work += stepWork
	if a.move == nil {
		return s.frame.Next(s.out)
	}
	s.choose(a)
	return s.frame.Step(a.move, s.field.Way(s.line, s.site), s.out)
}

// fill puts every action of an arc through the step function, and returns where their outcomes start.
func (s *Search) fill(from int32, a *arc, site int32) (int32, error) {
	s.load(from)
	first := len(s.outcomes)
	for _, i := range a.actions {
		err := s.try(&s.actions[i], a.shape, site)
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
	domains := make([]*ir.Domain, len(s.turnChoices))
	for i, v := range s.turnChoices {
		domains[i] = &v.Domain
	}
	return combine(domains, nil, func(values []value.Value) error {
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
	if o.cost > 0 && (s.cheapest == 0 || o.cost < s.cheapest) {
		s.cheapest, s.requeue = o.cost, true
	}
	s.outcomes, s.outcomeRest = append(s.outcomes, o), append(s.outcomeRest, prices...)
	s.bytes += 2 * (32 + 8*s.others)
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
