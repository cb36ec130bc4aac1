package search

import "iter"

// A horizon bounds how many cells the mover can cover in a turn, and so how soon a label can be at
// the goal. It comes from every outcome of every mode that can occur, at every site that is on the
// map. A route is made of just those outcomes, so the bound is never too high.
//
// Charting that may be more work than the search. So it is done alongside, with a share of the
// work, and the search goes without until it is finished.
type horizon struct {
	wanted bool
	// rest is by mode: the most cells in what is left of the turn. Stride is the most in a whole
	// turn, or 0 while there is no bound.
	rest   []int
	stride int

	// resume does a little more of the charting. It is nil once that is over.
	resume func() (error, bool)
	// work is what the charting has had. While it runs, deadline is the search's work at which it is
	// given up, because one menu or arc, in which it cannot pause, takes a whole share more.
	work, deadline int
}

// The charting may take so much work at the start, and then one part in so many of the whole.
const chartStart, chartShare = 50_000, 6

// openHorizon begins the charting, and returns the function that ends it.
func (s *Search) openHorizon() (stop func()) {
	if !s.horizon.wanted {
		return func() {}
	}
	s.horizon.resume, stop = iter.Pull(func(yield func(error) bool) {
		c := chart{Search: s, pause: func() bool { return yield(nil) }, sitesOf: map[*view][]int32{}}
		// An error may be of a step that no route takes. If one does, the search meets it too. So only
		// an error that spoils the search is passed on.
		if err := c.draw(); s.spoilt {
			yield(err)
		}
		s.failed = nil
	})
	return stop
}

// chartOn gives the charting its share of the work so far. The frame's work is left out, since that
// depends on what earlier queries taught it, and which of equal routes is found must not.
func (s *Search) chartOn() (err error) {
	for h := &s.horizon; h.resume != nil && err == nil && h.work < chartStart+s.work/chartShare; {
		before := s.work
		h.deadline = before + chartStart + before/chartShare
		failure, more := h.resume()
		if err = failure; !more {
			h.resume = nil
		}
		h.work, h.deadline = h.work+s.work-before+1, 0
	}
	return err
}

// soonest returns the first turn that a label might end at the goal.
func (s *Search) soonest(l *label) int32 {
	h := &s.horizon
	short := s.field.Geometry.Distance(s.cell(l), *s.query.Goal) - h.rest[s.outcomes[l.via].mode]
	return l.turn + int32((max(short, 0)+h.stride-1)/h.stride)
}
