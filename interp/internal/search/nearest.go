package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// An Obstacle is a step towards the goal, and why it is not open.
type Obstacle struct {
	// Move is a move's name, or "end".
	Move    string
	To      grid.Cell
	Message string
	Span    source.Span
}

// Nearest returns the route that came closest to a goal that was not reached, and what stood in the
// way from there. It must be called before the player that was given to Run is used again.
func (s *Search) Nearest() (End, []Obstacle) {
	g, goal := s.field.Geometry, *s.query.Goal
	target := g.Centre(goal)
	var best, fresh int32
	var least float64
	for id := int32(1); id < s.labels.len; id++ {
		l := s.labels.at(id)
		at := g.Centre(s.cell(l))
		// Of cells equally many steps away, the nearer is the one that looks it.
		far := float64(g.Distance(s.cell(l), goal))*1e5 + math.Hypot(at.X-target.X, at.Y-target.Y)
		if best == 0 || cmp.Or(cmp.Compare(least, far), s.compare(best, l, s.labels.rest(id))) > 0 {
			best, least = id, far
		}
	}
	// A mover who has just begun a turn there shows what is in the way, not that the turn is used up.
	for id := s.labels.len - 1; id > 0; id-- {
		if l := s.labels.at(id); s.outcomes[l.via].endsTurn && s.cell(l) == s.cell(s.labels.at(best)) {
			fresh = id
		}
	}
	from := s.labels.at(cmp.Or(fresh, best))
	s.load(s.outcomes[from.via].mode)
	if s.cell(from) == goal {
		return End(best), s.whyNoEnd(from)
	}
	return End(best), s.whyNoWay(from)
}

func (s *Search) siteFrom(l *label, sh *shape) int32 {
	return s.sites[allNeeds].view(sh).find(sh, int(l.x), int(l.y), s.field.Geometry.Parity(s.cell(l)))
}

// obstacle describes what s.out holds, if the search could not go on by it.
func (s *Search) obstacle(move string, to grid.Cell) (Obstacle, bool) {
	o := s.out
	switch {
	case o.Refused():
		return Obstacle{move, to, o.Refusal.Message(), o.Refusal.Span()}, o.Refusal.Reason != step.OutOfRange
	case s.query.Safe && len(o.Checks) > 0:
		return Obstacle{move, to, "it is not safe: it calls for the check " + o.Checks[0].Clause.Name, o.Checks[0].Clause.Span}, true
	case s.query.Safe && len(o.Effects) > 0:
		return Obstacle{move, to, "it is not safe: it has the effect " + o.Effects[0].Clause.Name, o.Effects[0].Clause.Span}, true
	}
	return Obstacle{}, false
}

func (s *Search) whyNoEnd(from *label) []Obstacle {
	defer s.frame.Undo(0)
	inPlace := s.shapes[bend{}]
	s.place(inPlace, s.sites[allNeeds], s.siteFrom(from, inPlace))
	for s.try(&s.actions[endOfPhase]) == nil {
		if o, ok := s.obstacle("end", s.cell(from)); ok {
			return []Obstacle{o}
		}
		if s.out.TurnEnded {
			break
		}
	}
	return nil
}

// whyNoWay tries each allowed move, with its usual choices, to each neighbour that is nearer the goal.
func (s *Search) whyNoWay(from *label) (obstacles []Obstacle) {
	const most = 8
	g, at, goal := s.field.Geometry, s.cell(from), *s.query.Goal
	for _, move := range s.query.Moves {
		a := action{move: move, choices: make([]value.Value, len(move.Choices))}
		for i, c := range move.Choices {
			if a.choices[i], _ = s.frame.Eval(c.Default); !c.Domain.Contains(a.choices[i]) {
				a.choices[i] = c.Domain.At(0)
			}
		}
		for i, direction := range g.Directions() {
			to := g.Step(at, direction, 1)
			sh, err := s.shape(bend{i, 1, 0})
			if err != nil || g.Distance(to, goal) >= g.Distance(at, goal) || s.siteFrom(from, sh) == offMap {
				continue
			}
			s.place(sh, s.sites[allNeeds], s.siteFrom(from, sh))
			err = s.try(&a)
			s.frame.Undo(0)
			o, ok := s.obstacle(move.Name, to)
			if err == nil && ok && !slices.ContainsFunc(obstacles, func(old Obstacle) bool { return old.Message == o.Message }) {
				obstacles = append(obstacles, o)
			}
		}
	}
	return obstacles[:min(len(obstacles), most)]
}
