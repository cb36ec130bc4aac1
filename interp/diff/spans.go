package diff

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// askOfSpans compares the later phases from which a move may take what it lacks.
func (c *comparison) askOfSpans(s *scene) {
	q := c.about([2][]*ir.Clause{s.clauses[0].Spans, s.clauses[1].Spans}, &question{
		aspect: "spans", lead: "may run on into", none: "no other phase", scale: moreIsEasier, field: "cost", scenes: []*scene{s},
		look: (*trial).spanned,
		shows: func(t *trial) bool {
			return t.permitted("") && slices.ContainsFunc(t.pools, func(pool [2]*ir.Pool) bool {
				return both(pool) && t.phaseBudget(pool[0]).Finite() && t.pays(pool)
			})
		},
		queries: func(t *trial, given []word) []query {
			queries := repeatedStep(t, given)
			for _, pool := range filtered(t.pools, both) {
				if budget := t.phaseBudget(pool[0]); budget.Finite() {
					half, _ := value.Div(t.paid(pool), value.Int(2))
					queries = append(queries, withSpent(t, given, pool[0].SpentInPhase, minus(budget.Amount, value.Floor(half)), minus(budget.Amount, half))...)
				}
			}
			return queries
		},
	})
	c.ask(q)
}

func (t *trial) phaseBudget(pool *ir.Pool) step.Limit {
	phase, err := t.f[0].Phase()
	if err != nil {
		return step.Limit{Amount: value.Impassable()}
	}
	limit, _ := t.f[0].Budget(t.m[0].InPhase[phase.Index], pool)
	return limit
}

func (t *trial) spanned(side int) outcome {
	begun, err := t.f[side].Phase()
	if err != nil {
		return failed(err)
	}
	phases, err := t.f[side].Spanned(t.clauses[side], begun)
	later := filtered(t.m[side].Phases, func(p *ir.Phase) bool {
		return slices.Contains(phases, p) && (p.Index > begun.Index || p == begun && p.Times != nil)
	})
	switch {
	case err != nil:
		return failed(err)
	case later == nil:
		return outcome{kind: absent}
	default:
		return described(strings.Join(mapped(later, func(p *ir.Phase) string { return p.Name }), " and "))
	}
}
