package search

import (
	"math/big"
	"slices"
	"sync"

	"github.com/rulec/rulec/interp/internal/odds"
)

// chances works out the odds of a result's routes when they are asked for, each from its parent's.
type chances struct {
	sync.Mutex
	table *odds.Table
	runs  map[Route]odds.ID
}

// unknownRun is that of a route with a check that has no roll.
const unknownRun odds.ID = -1

// Chance returns that of passing all of a route's checks, which the caller must not change. It is nil
// if one of them has no roll, or if their rerolls are past the limit of [odds.MaxShares].
func (r *Result) Chance(route Route) *big.Rat {
	c := &r.chances
	c.Lock()
	defer c.Unlock()
	if c.runs == nil {
		c.runs = map[Route]odds.ID{}
	}
	run, trail := odds.Certain, []Route(nil)
	for ; r.Last(route).Risky; route = r.Last(route).Parent {
		if known, ok := c.runs[route]; ok {
			run = known
			break
		}
		trail = append(trail, route)
	}
	for _, route := range slices.Backward(trail) {
		via := r.Last(route).Via
		if _, known := r.cache.Rolls(via); !known {
			run = unknownRun
		} else if run != unknownRun {
			var err error
			if run, err = r.cache.Run(c.table, run, via); err != nil {
				run = unknownRun
			}
		}
		c.runs[route] = run
	}
	if run == unknownRun {
		return nil
	}
	return c.table.Chance(run)
}
