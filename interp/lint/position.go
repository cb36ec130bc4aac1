package lint

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// An act is one step of a plan: a move, or else the word "next" or "end". The zero act is no step.
type act struct {
	move *ir.Move
	word string
}

func moveAct(move *ir.Move) act { return act{move, move.Name} }

// play takes the step.
func (a act) play(f *step.Frame, o *step.Outcome) error {
	o.Clear()
	if err := f.BeginTurn(); err != nil {
		return err
	}
	if a.move != nil {
		return f.Step(a.move, step.Way{}, o)
	}
	for a.word != "" {
		if err := f.Next(o); err != nil || o.Refused() || o.TurnEnded || a.word == notation.Next || f.Work > siteWork {
			return err
		}
	}
	return nil
}

// allowed reports whether the stages before the price let a move through.
func (a act) allowed(f *step.Frame, o *step.Outcome) bool {
	o.Clear()
	return a.move == nil ||
		f.InRange(a.move, step.Way{}, o) == nil && !o.Refused() &&
			f.Passable(a.move, step.Way{}, o) == nil && !o.Refused() &&
			f.Forbid(f.M.OnMove[a.move.Index], o) == nil && !o.Refused()
}

// A position is where a plan from a declared start has come to. Its inputs are fixed one by one, as
// its steps read them. The position without a step is the start.
type position struct {
	before *position
	act
	picks     cases.Picks
	repeats   int
	endedTurn bool

	// inputs and choices are the values that are open to inputs, and to this turn's choices.
	inputs, choices map[string][]value.Value
	// held is the state and the ledger, as far as they have been read or set.
	held []step.Change
}

func carried(v *cases.Variable) bool { return v.Var().Role == ir.State || v.Var().Role == ir.Ledger }

// ask returns the question of what may happen in one more step. Its function must call restore.
func (at *position) ask(a act, focus *cases.Focus, limit int, pins map[string][]value.Value) cases.Question {
	q := cases.Question{Focus: focus, Keep: carried, Limit: limit, Only: map[string][]value.Value{}}
	if a.move != nil {
		q.Move = a.move.Name
	}
	for _, only := range []map[string][]value.Value{at.inputs, at.choices, pins} {
		maps.Copy(q.Only, only)
	}
	return q
}

func (at *position) restore(f *step.Frame) {
	f.Work += len(at.held) / 2
	for _, c := range at.held {
		f.Set(c.Var, c.Value)
	}
}

// value returns a state's value, if the plan has read or set it.
func (at *position) value(v *ir.Var) (value.Value, bool) {
	if i := slices.IndexFunc(at.held, func(c step.Change) bool { return c.Var == v }); i >= 0 {
		return at.held[i].Value, true
	}
	return value.Value{}, false
}

// then returns the position after a step with these picks. The frame, if not nil, has played it.
// earlier are picks that led to these, and count unless they were picked again.
func (at *position) then(a act, f *step.Frame, earlier, picks cases.Picks) *position {
	next := &position{before: at, act: a, picks: slices.Clone(picks), repeats: 1, inputs: map[string][]value.Value{}, choices: map[string][]value.Value{}}
	for _, old := range earlier {
		if !slices.ContainsFunc(picks, func(p cases.Pick) bool { return p.Variable == old.Variable }) {
			next.picks = append(next.picks, old)
		}
	}
	maps.Copy(next.inputs, at.inputs)
	maps.Copy(next.choices, at.choices)
	for _, p := range next.picks {
		switch p.Var().Role {
		case ir.Input:
			next.inputs[p.Name] = []value.Value{p.Value}
		case ir.TurnChoice:
			next.choices[p.Name] = []value.Value{p.Value}
		}
	}
	if f == nil {
		return next
	}
	f.Work += 20 + len(f.M.All) + 4*len(next.inputs)
	for _, v := range f.M.All {
		if x, known := f.Peek(v); known && (v.Role == ir.State || v.Role == ir.Ledger) {
			next.held = append(next.held, step.Change{Var: v, Value: x})
		}
	}
	return next
}

// steps lists the positions after each step, from the first on.
func (at *position) steps() []*position {
	var steps []*position
	for ; at.before != nil; at = at.before {
		steps = append(steps, at)
	}
	slices.Reverse(steps)
	return steps
}
