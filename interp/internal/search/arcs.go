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
	// steers is whether it may turn out differently in another direction.
	steers bool
	needs  needs
}

// An arc is all that a mode can do along one shape.
type arc struct {
	shape *shape
	view  *view
	*options
}

// options are actions with their remembered outcomes. Arcs that no rule tells apart share them.
type options struct {
	actions []int32
	// bySite holds where the outcomes at each site start: 0 if they are not known yet.
	bySite []int32
}

// endOfPhase is the index of the action without a move.
const endOfPhase = 0

// errUnknown is what the frame is told of a fact that is left open.
var errUnknown = errors.New("not known yet")

// listActions lists every move with every combination of its choices. A move that cannot help is
// listed once, so that an error in it still comes to light.
func (s *Search) listActions(r *relevance) error {
	s.actions = []action{endOfPhase: s.newAction(r, nil)}
	for _, move := range r.moves {
		a, idle := s.newAction(r, move), r.idle(move)
		picks := make([]pick, len(move.Choices))
		for i, c := range move.Choices {
			if picks[i] = newPick(&c.Domain, c.Default); idle {
				picks[i].domain = &ir.Domain{}
			}
		}
		err := combine(picks, nil, func(values []value.Value) error {
			a.choices = slices.Clone(values)
			s.actions = append(s.actions, a)
			s.bytes += 100 + 48*len(values)
			return s.watch()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// A pick is a choice to be made. Its usual value is tried first, and so wins a tie.
type pick struct {
	usual  value.Value
	domain *ir.Domain
}

func newPick(domain *ir.Domain, usual *ir.Expr) pick {
	if usual.Op == ir.OpConst && domain.Contains(usual.Value) {
		return pick{usual.Value, domain}
	}
	return pick{domain.At(0), domain}
}

func combine(picks []pick, chosen []value.Value, visit func([]value.Value) error) error {
	if len(chosen) == len(picks) {
		return visit(chosen)
	}
	p := picks[len(chosen)]
	err := combine(picks, append(chosen, p.usual), visit)
	for i, n := 0, p.domain.Len(); i < n && err == nil; i++ {
		if x := p.domain.At(i); x != p.usual {
			err = combine(picks, append(chosen, x), visit)
		}
	}
	return err
}

// supply gives the frame the facts of s.line and s.site, as far as those are set.
func (s *Search) supply(v *ir.Var) (value.Value, error) {
	switch {
	case v.Role != ir.Ground && v.Role != ir.Fact:
		return s.defaults(v)
	case s.site != nil:
		return s.seen.Fact(s.frame, s.line, s.site, v)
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
	arcs := s.arcs[:0]
	arcs = append(arcs, arc{shape: inPlace, options: &options{actions: []int32{endOfPhase}}})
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
					position[sh], arcs = len(arcs), append(arcs, arc{shape: sh, options: &options{}})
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
	if err == nil {
		err = s.attachViews(arcs)
	}
	s.share(arcs)
	// Steps that go somewhere come first, so that of equal routes the one that moves early is found first.
	s.arcs, s.modes[id].arcs = arcs, append(slices.Clone(arcs[1:]), arcs[0])
	return err
}

func (s *Search) attachViews(arcs []arc) error {
	for i, a := range arcs {
		var n needs
		for _, action := range a.actions {
			n |= s.actions[action].needs
		}
		sites, err := s.sitesFor(n)
		if err != nil {
			return err
		}
		arcs[i].view = sites.view(a.shape)
	}
	return nil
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
