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

// An act is one step of a plan: a move, or else the word "next" or "end". The zero act is no step.
type act struct {
	move *ir.Move
	word string
}

func moveAct(move *ir.Move) act { return act{move, move.Name} }

// play takes the step.
func (a act) play(f *step.Frame, o *step.Outcome) error {
	o.Clear()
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

// plan writes out the way to a position. Inputs go with the first step, and a turn's choices with
// the first of that turn.
func (s *subject) plan(at *position) string {
	steps := at.steps()
	written, lasting := make([]notation.Step, len(steps)), make([][]string, len(steps))
	given := map[*cases.Variable]value.Value{}
	turn, wandered := 0, false
	for i, st := range steps {
		var facts cases.Picks
		for _, p := range st.picks {
			old, again := given[p.Variable]
			switch role := p.Var().Role; {
			case role != ir.Input && role != ir.TurnChoice:
				facts = append(facts, p)
			case !again:
				first := turn
				if given[p.Variable] = p.Value; role == ir.Input {
					first = 0
				}
				lasting[first] = append(lasting[first], s.space.Words(0, "", cases.Picks{p})...)
			case old != p.Value:
				given[p.Variable], lasting[turn] = p.Value, append(lasting[turn], notation.Setting(p.Name, p.Value))
			}
		}
		written[i].Name, written[i].Times = st.word, st.repeats
		if written[i].Settings, wandered = s.facts(st, facts, wandered); st.endedTurn {
			turn = i + 1
		}
	}
	var joined []notation.Step
	for i := 0; i < len(written); {
		st, first := written[i], lasting[i]
		for i++; i < len(written) && written[i].Name == st.Name && lasting[i] == nil && slices.Equal(written[i].Settings, st.Settings); i++ {
			st.Times += written[i].Times
		}
		st.Settings = append(st.Settings, first...)
		joined = append(joined, st)
	}
	return notation.Write(joined...)
}

// facts returns the words for what holds in one step only. Once a plan has wandered off the default
// ground, the cell that it is in no longer goes without saying.
func (s *subject) facts(st *position, picks cases.Picks, wandered bool) (words []string, off bool) {
	facing := s.m.Builtin.Facing
	all := picks
	if x, known := st.before.value(facing); known { // it decides which direction is the usual one
		all = append(slices.Clone(picks), cases.Pick{Variable: s.space.Of(facing), Value: x})
	}
	words = slices.DeleteFunc(s.space.Words(0, st.word, all), func(word string) bool { return strings.HasPrefix(word, facing.Name+"=") })
	for _, p := range picks {
		if word := notation.Setting(p.Name, p.Value); p.Var().Role == ir.Ground && slices.Contains(words, word) {
			off = true
		} else if p.Var().Role == ir.Ground && wandered {
			words = append(words, word)
		}
	}
	return words, off || wandered
}
