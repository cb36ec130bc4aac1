// Package objective says which routes a search wants. An [Objective] says what makes one route
// better than another, and a [frontier.Goal] where routes may stop.
package objective

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/relevance"
	"github.com/rulec/rulec/interp/internal/search/topology"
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

// cheapest wants the fewest turns, and then the least from each pool.
type cheapest struct {
	pools           []*ir.Pool
	safe, costFirst bool
}

// Cheapest ranks turns first, and then the pools in order. A pool that is given as first ranks before
// all of those. With safe, no step may have a check or an effect.
func Cheapest(pools []*ir.Pool, first *ir.Pool, safe bool) Objective {
	if first != nil || len(pools) == 0 {
		pools = slices.Insert(slices.DeleteFunc(slices.Clone(pools), func(p *ir.Pool) bool { return p == first }), 0, first)
	}
	return &cheapest{pools, safe, first != nil}
}

func (c *cheapest) Pools() []*ir.Pool { return c.pools }

func (c *cheapest) Minds(*ir.Clause) bool { return c.safe }

func (c *cheapest) Amount(o *step.Outcome, rank int) value.Value {
	if c.pools[rank] == nil {
		return value.Int(0)
	}
	return o.Price[c.pools[rank].Index]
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
	if plain && len(rules.Dimensions) == 0 && !rules.HasAfterRules() && len(c.pools) == 1 && c.pools[0] != nil {
		if routes, err := frontier.Flat(p, goal.node); routes != nil || err != nil {
			return routes, err
		}
	}
	if !mayBound || c.costFirst || p.Goal.Every() {
		return frontier.Labels(p, c.costFirst, nil)
	}
	b, stop := newPace(p)
	defer stop()
	return frontier.Labels(p, false, b)
}

// nodeGoal is the goal of ending a turn at a node, or with nil at each node.
type nodeGoal struct {
	on   topology.Topology
	node *topology.Node
}

// EndAt returns the goal of ending a turn in a cell, or for nil, in each cell where one can end.
func EndAt(t topology.Topology, c *grid.Cell) (frontier.Goal, error) {
	if c == nil {
		return &nodeGoal{}, nil
	}
	n, err := t.Locate(*c)
	return &nodeGoal{t, &n}, err
}

func (g *nodeGoal) Every() bool { return g.node == nil }

func (g *nodeGoal) Accepts(at topology.Node, _ *transition.Transition) bool {
	return g.Every() || at == *g.node
}

func (g *nodeGoal) Distance(from topology.Node) int { return g.on.Distance(from, *g.node) }
