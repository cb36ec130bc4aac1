package interp

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Pricer prices one step of a move in many situations, without text to parse or a receipt to
// write. It remembers up to 8,192 of them. It is for one goroutine at a time.
type Pricer struct {
	quoter *plan.Quoter
	pools  []*ir.Pool
	width  int

	// slots is a hash table with open addressing, of indexes into quotes plus 1.
	slots  []uint16
	quotes []*Quote
	// situations holds the values of each quote, end to end.
	situations []Value
	// answers are recent quotes, by the hash of their costs, so that situations share them.
	answers [1 << 9]*Quote
}

const (
	mostSituations = 1 << 13
	pricerSlots    = 4 * mostSituations
)

// A Quote is the judgement of one step. It is shared, so do not change it.
type Quote struct {
	Legal bool
	// Cost has every pool: what the step pays or, if it is over budget, would have.
	Cost Values
	// Risky is whether the step has a check or an effect.
	Risky bool
	// Refusal is why the step is not legal, in the words of a Refusal's Message.
	Refusal string

	why step.Refusal
}

// Pricer prepares to price a move as the first step of a plan. Names are the inputs, state, choices
// and facts that vary from call to call, and settings are name=value words for those that do not.
func (r *Ruleset) Pricer(move string, names []string, settings ...string) (*Pricer, error) {
	if err := r.loaded(); err != nil {
		return nil, err
	}
	quoter, err := plan.NewQuoter(r.machine, move, names, settings)
	if err != nil {
		return nil, err
	}
	return &Pricer{quoter: quoter, pools: r.machine.Pools, width: len(names), slots: make([]uint16, pricerSlots)}, nil
}

// Price judges the step, given a value for each of the pricer's names.
func (p *Pricer) Price(values ...Value) (*Quote, error) {
	if p.quoter == nil {
		return nil, errors.New("this pricer has no move; get one from Ruleset.Pricer")
	}
	if len(values) != p.width {
		return nil, fmt.Errorf("the pricer has %d names, but was given %d values", p.width, len(values))
	}
	slot := value.Hash(values) % pricerSlots
	for ; p.slots[slot] != 0; slot = (slot + 1) % pricerSlots {
		if i := int(p.slots[slot] - 1); slices.Equal(p.situations[i*p.width:][:p.width], values) {
			return p.quotes[i], nil
		}
	}
	outcome, err := p.quoter.Quote(values)
	if err != nil {
		return nil, err
	}
	quote := p.quote(outcome)
	if len(p.quotes) == cap(p.quotes) {
		// Growing eightfold copies far less than append would.
		room := min(7*len(p.quotes)+16, mostSituations-len(p.quotes))
		p.quotes, p.situations = slices.Grow(p.quotes, room), slices.Grow(p.situations, room*p.width)
	}
	p.quotes, p.situations = append(p.quotes, quote), append(p.situations, values...)
	if p.slots[slot] = uint16(len(p.quotes)); len(p.quotes) == mostSituations {
		clear(p.slots)
		p.quotes, p.situations = p.quotes[:0], p.situations[:0]
	}
	return quote, nil
}

func (p *Pricer) quote(o *step.Outcome) *Quote {
	why, risky := o.Refusal, !o.Refused() && o.Risky()
	if !o.Refused() {
		why = step.Refusal{}
	} else if why.Reason != step.OverBudget {
		clear(o.Price)
	}
	hash := value.Hash(o.Price)
	if o.Refused() || risky {
		hash += value.Hash([]Value{why.Have, value.Int(int64(why.Reason) + 1)})
	}
	if why.Clause != nil {
		hash += uint64(why.Clause.Span.Start)
	}
	hash %= uint64(len(p.answers))
	q := p.answers[hash]
	if q == nil || q.why != why || q.Risky != risky || !slices.EqualFunc(q.Cost, o.Price, func(a Named, b Value) bool { return a.Value == b }) {
		q = &Quote{!o.Refused(), byPool(p.pools, o.Price), risky, why.Message(), why}
		p.answers[hash] = q
	}
	return q
}
