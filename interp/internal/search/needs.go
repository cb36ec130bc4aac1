package search

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp/internal/ground"
)

// needs is what some actions ask of a map: a bit for each fact that they may read, and crossing.
// A teleport that reads only where it lands then has far fewer sites than a jump.
type needs uint64

const (
	// crossing is the need to know whether a cell on the way is impassable.
	crossing needs = 1
	// lastNeed is shared by all the facts for which there is no bit left.
	lastNeed needs = 1 << 63
	allNeeds needs = 1<<64 - 1
	// mostSites bounds the sets of needs that get sites of their own; any more share those of allNeeds.
	mostSites = 12
)

// assignNeeds gives a bit to each fact of the map that some rule reads.
func (s *Search) assignNeeds(r *relevance) {
	m, bit := s.frame.M, crossing
	s.needOf = make([]needs, len(m.All))
	for _, v := range m.Vars {
		b := &m.Builtin
		ofLine := v == b.Move || v == b.Distance || v == b.Diagonal || v == b.Direction || v == b.Bearing
		if r.read[v.Index] && (v.Role == ir.Ground || v.Role == ir.Fact) && !ofLine {
			if bit != lastNeed {
				bit <<= 1
			}
			s.needOf[v.Index] = bit
		}
	}
}

// newAction returns a move, or with nil the end of a phase, with what it reads.
func (s *Search) newAction(r *relevance, move *ir.Move) action {
	read, b := r.readBy(move), &s.frame.M.Builtin
	a := action{move: move, steers: read[b.Direction.Index] || read[b.Bearing.Index]}
	for i, isRead := range read {
		if isRead {
			a.needs |= s.needOf[i]
		}
	}
	if move != nil && !move.PassesOver {
		a.needs |= crossing
	}
	a.skippable = move != nil && s.skippable(move)
	s.work += len(read) + len(r.live)
	return a
}

func (s *Search) sitesFor(n needs) (*sites, error) {
	if s.sites[n] == nil && len(s.sites) >= mostSites {
		n = allNeeds
	}
	if s.sites[n] == nil {
		field, err := ground.NewField(s.query.Board, s.frame, &ground.Needs{
			Reads:    func(v *ir.Var) bool { return n&s.needOf[v.Index] != 0 },
			Crossing: n&crossing != 0,
		})
		if err != nil {
			return nil, err
		}
		s.sites[n] = newSites(field, len(s.sites))
	}
	return s.sites[n], nil
}
