package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// findStuckStarts warns of a turn that cannot end however it is played from its start: the first turn
// under some inputs, or a later one that a plan comes to.
func findStuckStarts(p *pass) {
	ends := slices.Concat(p.m.AfterPhase.Forbids, p.m.AfterTurn.Forbids)
	if len(ends) == 0 || len(p.m.Moves) == 0 || p.m.Due != nil { // a forced step may be the way out
		return
	}
	found, enough := false, p.spent()+siteWork/2
	p.each(cases.Question{Focus: p.inPlay(), Keep: carried, Limit: siteWork / 2}, func(f *step.Frame, c *cases.Case) bool {
		start, before := &position{inputs: map[string][]value.Value{}}, p.spent()
		stuck := false
		// Only the inputs that the turn is seen to read are varied.
		for again := true; again; {
			var read []*ir.Var
			stuck, read = p.cannotEnd(start)
			again = false
			for _, v := range read {
				if x, err := f.Get(v); err == nil && start.inputs[v.Name] == nil {
					start.inputs[v.Name], again = []value.Value{x}, again || v.Default.Op != ir.OpConst || v.Default.Value != x
				}
			}
		}
		// The enumeration counts this work, so that it turns to a sample in time.
		inner := p.spent() - before
		f.Work, p.work = f.Work+inner, p.work-inner
		found = stuck && p.warnOfStuckStart(start, c.Picks(), ends)
		return !found && p.spent() < enough
	})
	if found || !p.carriesOver() {
		return
	}
	guards := slices.Clone(ends)
	for _, clauses := range p.m.OnMove {
		guards = append(guards, clauses.Forbids...)
	}
	p.newSearch(clausesFocus(guards)).run(&position{}, func(at *position) bool {
		if !at.endedTurn {
			return false
		}
		stuck, _ := p.cannotEnd(at)
		return stuck && p.warnOfStuckStart(at, nil, ends)
	})
}

// carriesOver reports whether one turn can start differently from the first.
func (p *pass) carriesOver() bool {
	return slices.ContainsFunc(p.m.Pools, func(pool *ir.Pool) bool { return pool.Recovers != nil }) ||
		slices.ContainsFunc(p.reads(p.inPlay()), func(v *ir.Var) bool { return v.Role == ir.State && v.Resets == 0 })
}

func (p *pass) warnOfStuckStart(at *position, inputs cases.Picks, ends []*ir.Clause) bool {
	plan, a := p.refusedEnd(at, inputs)
	if a == nil || a.Refusal.Step != len(a.Steps)+1 {
		return false
	}
	i := slices.IndexFunc(ends, func(c *ir.Clause) bool { return c.Span.Place() == *a.Refusal.Place })
	if i >= 0 {
		f := p.warn(stuckTurnCheck, ends[i].Span, "there is a turn that can never end, whatever moves are made in it; make an exception here for a mover who cannot comply")
		f.Witness, f.plays = costWitness(plan), true
	}
	return i >= 0
}

// cannotEnd plays every way through the rest of a turn, over any ground, and reports whether it is sure
// that none ends it. Inputs that are still open have their defaults, and read lists all that it needed.
func (p *pass) cannotEnd(from *position) (stuck bool, read []*ir.Var) {
	acts := []act{{word: notation.Next}}
	for _, move := range p.m.Moves {
		acts = append(acts, moveAct(move))
	}
	// A choice lasts for the turn, so two values of it are alike only if no rule tells them apart.
	focus := p.inPlay()
	o, seen, enough := p.m.NewOutcome(false), map[string]bool{}, p.spent()+searchWork/4
	for open := []*position{from}; len(open) > 0; {
		at := open[len(open)-1]
		open = open[:len(open)-1]
		for _, a := range acts {
			q := at.ask(a, focus, stepWork, nil)
			q.Keep = func(v *cases.Variable) bool { return carried(v) || v.Var().Role == ir.Input }
			cover := p.each(q, func(f *step.Frame, c *cases.Case) bool {
				at.restore(f)
				err := a.play(f, o)
				for _, v := range p.m.Inputs {
					if _, known := f.Peek(v); known && !slices.Contains(read, v) {
						read = append(read, v)
					}
				}
				if f.Work += len(p.m.Inputs); err != nil || o.Refused() || o.TurnEnded {
					return err == nil && o.Refused()
				}
				next := at.then(a, f, nil, c.Picks())
				if key := next.key(); !seen[key] {
					seen[key], open = true, append(open, next)
				}
				return true
			})
			if !cover.Proved() || p.spent() > enough {
				return false, read
			}
		}
	}
	return true, read
}

// key tells apart the positions of one turn.
func (at *position) key() string {
	var b strings.Builder
	for _, c := range at.held {
		b.WriteString(notation.Setting(c.Var.Name, c.Value) + " ")
	}
	for _, name := range slices.Sorted(maps.Keys(at.choices)) {
		b.WriteString(notation.Setting(name, at.choices[name][0]) + " ")
	}
	return b.String()
}
