package cases

import (
	"context"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Cause is a plan after whose last step a then applies.
type Cause struct {
	Then  *ir.Clause
	Steps []notation.Step
	// Direction is that of the step which they force.
	Direction int
}

// Causes looks for a short plan from the declared start for each then of a machine, within a bound on its work.
func Causes(ctx context.Context, m *step.Machine) (causes []Cause) {
	const stepWork, mostWork = 300_000, 3_000_000
	if m.Due == nil {
		return nil
	}
	space, o, work := NewSpace(m), m.NewOutcome(false), 0
	w, found, followed := space.NewWalker(), map[*ir.Clause]bool{}, map[*ir.Move]bool{}
	try := func(before []notation.Step, word string, move *ir.Move, forces []*ir.Clause) {
		q := Question{Limit: stepWork, Keep: func(v *Variable) bool { return v.Var().Role == ir.Ledger || v.Var().Role == ir.State }}
		if move != nil {
			q.Move = move.Name
		}
		visit := func(c *Case) bool {
			if o.Clear(); !compels(w.Frames[0], move, o) || !c.Real() {
				return true
			}
			if first := o.Forces[0].Clause; !found[first] {
				found[first] = true
				causes = append(causes, Cause{first, append(slices.Clip(before), notation.Step{Name: word, Settings: space.Words(0, q.Move, c.Picks())}), o.Forces[0].Direction})
			}
			return slices.ContainsFunc(forces, func(c *ir.Clause) bool { return !found[c] })
		}
		// Only if the declared start will not do is state given.
		for again := true; again && len(forces) > 0 && work < mostWork; q.Keep = nil {
			cover := w.Each(ctx, q, visit)
			work, again = work+cover.Work, !cover.Stopped && q.Keep != nil
		}
	}
	for _, move := range m.Chosen() {
		try(nil, move.Name, move, m.OnMove[move.Index].Forces)
	}
	try(nil, notation.End, nil, slices.Concat(m.AfterPhase.Forces, m.AfterTurn.Forces))
	for done := 0; done != len(causes); done++ { // a forced step may force another
		if move := causes[done].Then.Move; !followed[move] {
			followed[move] = true
			try(causes[done].Steps, notation.Then, move, m.OnMove[move.Index].Forces)
		}
	}
	return causes
}

// compels takes a step, or with no move ends the turn, and reports whether that forces another.
func compels(f *step.Frame, move *ir.Move, o *step.Outcome) bool {
	if move != nil {
		return f.Step(move, step.Way{}, o) == nil && !o.Refused() && len(o.Forces) > 0
	}
	for !o.TurnEnded && len(o.Forces) == 0 && f.Work < DefaultLimit {
		if f.Next(o) != nil || o.Refused() {
			return false
		}
	}
	return len(o.Forces) > 0
}

// Leading returns the first cause that forces a move, or one without steps.
func Leading(causes []Cause, move string) Cause {
	if i := slices.IndexFunc(causes, func(c Cause) bool { return c.Then.Move.Name == move }); i >= 0 {
		return causes[i]
	}
	return Cause{}
}
