package search

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// An action is a move with a value for each of its choices, or with no move, the end of a phase.
type action struct {
	move    *ir.Move
	choices []value.Value
	// steers is whether it may turn out differently in another direction.
	steers bool
	// skippable is whether to ask if it is too dear before listing its arcs.
	skippable bool
	needs     needs
}

// endOfPhase is the index of the action without a move.
const endOfPhase = 0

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

func (s *Search) choose(a *action) {
	for i, x := range a.choices {
		s.frame.Set(a.move.Choices[i].Var, x)
	}
}
