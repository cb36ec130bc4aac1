package transition

import (
	"github.com/rulec/rulec/interp/internal/odds"
	"github.com/rulec/rulec/interp/internal/search/numbering"
	"github.com/rulec/rulec/interp/internal/step"
)

// rolls numbers the lists of rolls that steps have, from 1. Equal rolls are one pointer.
type rolls struct {
	each    numbering.Values[odds.Roll]
	numbers numbering.Lists
	// pointers is by a roll's number, and lists by a list's number less 1.
	pointers []*odds.Roll
	lists    [][]*odds.Roll
}

// The numbers for a step without checks, and for one with a check that has no roll.
const noChecks, unknownOdds = 0, -1

func (r *rolls) number(o *step.Outcome) int32 {
	if len(o.Checks) == 0 {
		return noChecks
	}
	made, lacking := o.Rolls(nil)
	if lacking != nil {
		return unknownOdds
	}
	numbers, list := make([]int32, len(made)), make([]*odds.Roll, len(made))
	for i, roll := range made {
		if numbers[i] = r.each.Number(roll); int(numbers[i]) == len(r.pointers) {
			r.pointers = append(r.pointers, &made[i])
		}
		list[i] = r.pointers[numbers[i]]
	}
	id, added := r.numbers.Number(numbers)
	if added {
		r.lists = append(r.lists, list)
	}
	return id
}

// noRiskier reports whether the rolls of result a are no worse than those of b, as far as the scorer cares.
func (rs *results) noRiskier(a, b int32) bool {
	return rs.all[a].rolls == noChecks || rs.all[a].rolls == rs.all[b].rolls || !rs.scorer.WeighsOdds()
}

// Rolls returns those of a transition's checks, in order. It reports false if a check has no roll.
func (c *Cache) Rolls(via int32) (_ []*odds.Roll, known bool) {
	n := c.results.all[c.resultAt[via]].rolls
	if n <= noChecks {
		return nil, n == noChecks
	}
	return c.results.rolls.lists[n-1], true
}

// Run returns the run of a route's checks after one more transition, all of whose checks have rolls.
func (c *Cache) Run(t *odds.Table, run odds.ID, via int32) (_ odds.ID, err error) {
	made, _ := c.Rolls(via)
	for _, roll := range made {
		if run, err = t.Roll(run, roll); err != nil {
			return run, err
		}
	}
	if c.At(via).EndsTurn {
		return t.EndTurn(run)
	}
	return run, nil
}
