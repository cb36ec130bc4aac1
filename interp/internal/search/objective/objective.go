// Package objective says which routes a search wants. An [Objective] says what makes one route
// better than another, and a [frontier.Goal] where routes may stop.
package objective

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/odds"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/relevance"
	"github.com/rulec/rulec/interp/internal/search/transition"
	"github.com/rulec/rulec/interp/internal/step"
)

// An Objective scores each step, and picks a frontier whose dominance suits those scores.
type Objective interface {
	transition.Scorer
	// Find solves a problem whose cache scores by this objective. Only if mayBound may it fill the
	// cache with steps that no route takes.
	Find(p frontier.Problem, rules *relevance.Analysis, mayBound bool) (frontier.Routes, error)
}

// A Least is a pool, or else the effect with a name, that ranks before turns. The zero Least is neither.
type Least struct {
	Pool   *ir.Pool
	Effect string
}

// cheapest wants the fewest turns, and then the least from each pool.
type cheapest struct {
	pools []*ir.Pool
	first Least
	safe  bool
}

// Cheapest ranks what is given as first, then turns, and then the pools in order. With safe, no step
// may have a check or an effect.
func Cheapest(pools []*ir.Pool, first Least, safe bool) Objective {
	return newCheapest(pools, first, safe)
}

func newCheapest(pools []*ir.Pool, first Least, safe bool) *cheapest {
	if first != (Least{}) || len(pools) == 0 {
		pools = slices.Insert(slices.DeleteFunc(slices.Clone(pools), func(p *ir.Pool) bool { return p == first.Pool }), 0, first.Pool)
	}
	return &cheapest{pools, first, safe}
}

func (c *cheapest) costFirst() bool { return c.first != Least{} }

func (c *cheapest) Pools() []*ir.Pool { return c.pools }

func (c *cheapest) Minds(event *ir.Clause) bool {
	return c.safe || event.Kind == ir.Effect && event.Name == c.first.Effect
}

func (c *cheapest) WeighsOdds() bool { return false }

func (c *cheapest) Amount(o *step.Outcome, rank int) (sum value.Value, err error) {
	if c.pools[rank] != nil {
		return o.Price[c.pools[rank].Index], nil
	}
	var at source.Span
	for _, e := range o.Effects {
		if e.Clause.Name != c.first.Effect {
			continue
		}
		at = e.Clause.Span
		if sum, err = value.Add(sum, e.Value); err != nil {
			return sum, eval.Fault(at, err)
		}
	}
	if value.Sign(sum) < 0 || value.IsImpassable(sum) {
		err = source.Errorf(at, "negative-price", "the effect %s comes to %s in one step, and what a route is to have least of must be a number from 0 up", c.first.Effect, sum)
	}
	return sum, err
}

func (c *cheapest) Objects(o *step.Outcome) (reason string, at source.Span) {
	switch {
	case c.safe && len(o.Checks) > 0:
		return "it is not safe: it calls for the check " + o.Checks[0].Clause.Name, o.Checks[0].Clause.Span
	case c.safe && len(o.Effects) > 0:
		return "it is not safe: it has the effect " + o.Effects[0].Clause.Name, o.Effects[0].Clause.Span
	}
	return "", at
}

func (c *cheapest) Find(p frontier.Problem, rules *relevance.Analysis, mayBound bool) (frontier.Routes, error) {
	// A flat search never ends a turn, so it can serve only goals that do not mind how one ends.
	goal, plain := p.Goal.(*nodeGoal)
	if plain && rules.Where == nil && len(rules.Dimensions) == 0 && !rules.HasAfterRules() && len(c.pools) == 1 && c.pools[0] != nil {
		if routes, err := frontier.Flat(p, goal.node); routes != nil || err != nil {
			return routes, err
		}
	}
	if c.costFirst() && p.Turns > 0 {
		return frontier.Pareto(p, true, nil)
	}
	s := &rounds{Problem: p, labels: frontier.NewLabelling(p, c.costFirst()), mayIdle: p.Cache.Layers() > 1 && !c.safe && rules.HasRisks()}
	if mayBound && !c.costFirst() && p.Goal != Anywhere() {
		var stop func()
		s.pace, stop = newPace(p)
		defer stop()
	}
	if err := s.run(); err != nil {
		return nil, err
	}
	return s.labels.Answers(), nil
}

// likeliest wants the greatest chance, and then what cheapest does.
type likeliest struct {
	*cheapest
	table *odds.Table
}

// Likeliest ranks by the chance of passing every check, and then as [Cheapest] does. It keeps its runs in table.
func Likeliest(pools []*ir.Pool, first Least, table *odds.Table) Objective {
	return &likeliest{newCheapest(pools, first, false), table}
}

func (l *likeliest) Minds(event *ir.Clause) bool {
	return event.Kind == ir.Check || l.cheapest.Minds(event)
}

func (l *likeliest) WeighsOdds() bool { return true }

func (l *likeliest) Find(p frontier.Problem, rules *relevance.Analysis, mayBound bool) (frontier.Routes, error) {
	checks := rules.Checks()
	if i := slices.IndexFunc(checks, func(c *ir.Clause) bool { return c.Odds == nil }); i >= 0 {
		return nil, plan.NoRoll(checks[i], "no route can be called the likeliest")
	} else if len(checks) == 0 {
		return l.cheapest.Find(p, rules, mayBound)
	}
	return frontier.Pareto(p, l.costFirst(), l.table)
}
