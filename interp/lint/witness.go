package lint

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// plan writes out the way to a position. Inputs go with the first step, and a turn's choices with
// the first of that turn. Each step starts in the cell where the one before ended, even if its case did
// not, so only a replay shows that the plan does what its cases did.
func (s *subject) plan(at *position) string {
	steps := at.steps()
	lasting, facts := s.lasting(steps), s.facts(steps)
	var written []notation.Step
	for i := 0; i < len(steps); {
		st, first := notation.Step{Name: steps[i].word, Times: steps[i].repeats, Settings: facts[i]}, lasting[i]
		for i++; i < len(steps) && steps[i].word == st.Name && lasting[i] == nil && slices.Equal(facts[i], st.Settings); i++ {
			st.Times += steps[i].repeats
		}
		st.Settings = append(st.Settings, first...)
		if move := steps[i-1].move; move != nil && move.Forced {
			written, st.Name = append(written, s.leading(steps[i-1])...), notation.Then
			st.Settings = without(st.Settings, s.courseFacts()) // only its cause says where it goes
		}
		written = append(written, st)
	}
	return notation.After(facts[len(steps)], notation.Write(written...))
}

// leading returns the steps that force a step. They end in the cell that it starts in, and send it its way.
// Where they cannot, the plan does not fail, and so shows nothing.
func (s *subject) leading(forced *position) []notation.Step {
	cause, b := cases.Leading(s.causes(), forced.move.Name), &s.m.Builtin
	steps := slices.Clone(cause.Steps)
	if len(steps) == 0 || !forced.moves() {
		return steps
	}
	last, cell := &steps[len(steps)-1], s.behind(forced.picks)
	words, replaced := s.space.Words(0, "", cell), []string{}
	for _, p := range cell {
		replaced = append(replaced, p.Name)
	}
	if way, other := s.otherWay(forced.picks, cause.Direction); other {
		if toward := cause.Then.Toward; toward == nil || toward.Var != b.Direction {
			return nil
		}
		words = append(words, notation.Setting(b.Direction.Name, way))
		replaced = append(append(replaced, b.Corners.Name), s.courseFacts()...)
	}
	last.Settings = append(without(last.Settings, replaced), words...)
	return steps
}

// courseFacts names the facts that say which way a step goes.
func (s *subject) courseFacts() []string {
	b := &s.m.Builtin
	return []string{b.Direction.Name, b.Diagonal.Name, b.Bearing.Name, b.DX.Name, b.DY.Name}
}

// without returns the settings that give none of some names.
func without(settings, names []string) []string {
	return slices.DeleteFunc(slices.Clone(settings), func(word string) bool {
		name, _, _ := strings.Cut(word, "=")
		return slices.Contains(names, name)
	})
}

// otherWay returns a direction that fits what a step on squares read, if the given one does not.
func (s *subject) otherWay(picks cases.Picks, direction int) (way value.Value, other bool) {
	if s.m.Grid.Kind != grid.Square {
		return way, false
	}
	b, slanted := &s.m.Builtin, direction%90 != 0
	for _, p := range picks {
		if p.Var() == b.Direction {
			return p.Value, p.Value != value.Int(int64(direction))
		}
		other = other || p.Var() == b.Diagonal && p.Value != value.Bool(slanted) || p.Var() == b.Corners && value.Sign(p.Value) > 0 && !slanted
	}
	return value.Int(int64(direction+45) % 360), other
}

// lasting returns the settings of inputs and of choices for a turn that go with each step.
func (s *subject) lasting(steps []*position) [][]string {
	words, given, turn := make([][]string, len(steps)), map[*cases.Variable]value.Value{}, 0
	for i, st := range steps {
		for _, p := range st.picks {
			switch old, again := given[p.Variable]; {
			case p.Var().Role == ir.Input && !again:
				words[0] = append(words[0], s.space.Words(0, "", cases.Picks{p})...)
			case p.Var().Role == ir.TurnChoice && !again:
				words[turn] = append(words[turn], s.space.Words(0, "", cases.Picks{p})...)
			case p.Var().Role == ir.TurnChoice && old != p.Value:
				words[turn] = append(words[turn], notation.Setting(p.Name, p.Value))
			}
			given[p.Variable] = p.Value
		}
		if st.endedTurn {
			turn = i + 1
		}
	}
	return words
}

// facts returns the settings that hold for each step alone, and last any that describe the starting cell
// and must stand before the plan. What a step reads of the cell that it starts in is given to the last
// step that went somewhere.
func (s *subject) facts(steps []*position) [][]string {
	words := make([][]string, len(steps)+1)
	var here cases.Picks // what the later steps read of the cell that this one ends in
	for i, st := range slices.Backward(steps) {
		own := slices.DeleteFunc(slices.Clone(st.picks), func(p cases.Pick) bool {
			return p.Var().Role == ir.Input || p.Var().Role == ir.TurnChoice || contradicts(p, st.picks, here)
		})
		own = append(own, here...)
		if x, known := st.before.value(s.m.Builtin.Facing); known { // it decides which direction is the usual one
			own = append(own, cases.Pick{Variable: s.space.Of(s.m.Builtin.Facing), Value: x})
		}
		moves := st.moves()
		if here = slices.DeleteFunc(slices.Clone(own), func(p cases.Pick) bool { return p.Var().Role != ir.Ground }); moves {
			here = s.behind(own)
		}
		// The first step may name the cell that it leaves, unless it is repeated from another kind of cell.
		names := i == 0 && (!moves || st.repeats == 1 && (len(steps) == 1 || steps[1].word != st.word) || !slices.ContainsFunc(here, func(p cases.Pick) bool {
			return valueIn(own, p.Var()) != p.Value
		}))
		if i == 0 && !names {
			words[len(steps)] = s.space.Words(0, "", here)
		}
		words[i] = slices.DeleteFunc(s.space.Words(0, st.word, own), func(word string) bool {
			return slices.ContainsFunc(own, func(p cases.Pick) bool {
				v := p.Var()
				return word == notation.Setting(p.Name, p.Value) && (v == s.m.Builtin.Facing || v.Role == ir.Ground && !names && (!moves || v.Follows != nil))
			})
		})
	}
	return words
}

// moves reports whether the step went to another cell.
func (at *position) moves() bool {
	i := slices.IndexFunc(at.picks, func(p cases.Pick) bool { return p.Var().Measure() == ir.Length })
	return at.move != nil && (i >= 0 && value.Sign(at.picks[i].Value) != 0 || i < 0 && !at.move.InPlace())
}

// behind returns what a step reads of the cell left, as facts of a cell entered.
func (s *subject) behind(picks cases.Picks) (cell cases.Picks) {
	for _, p := range picks {
		switch v := p.Var(); {
		case v.Role == ir.Ground && v.Follows != nil:
			cell = append(cell, cases.Pick{Variable: s.space.Of(v.Follows), Value: p.Value})
		case v == s.m.Builtin.Elevation:
			before, _ := value.Sub(p.Value, valueIn(picks, s.m.Builtin.Rise))
			cell = append(cell, cases.Pick{Variable: p.Variable, Value: before})
		case v.Figure != nil && v == v.Figure.Leaving && value.Sign(p.Value) > 0 && value.Sign(valueIn(picks, v.Figure.WasNear)) == 0:
			cell = append(cell, cases.Pick{Variable: s.space.Of(v.Figure.Near), Value: p.Value})
		}
	}
	return cell
}

// contradicts reports whether one of a step's picks must give way to what is wanted of the cell entered.
func contradicts(p cases.Pick, picks, wanted cases.Picks) bool {
	v := p.Var()
	return slices.ContainsFunc(wanted, func(w cases.Pick) bool {
		f := w.Var().Figure
		return w.Var() == v || f != nil && w.Var() == f.Near &&
			(v == f.Occupants && value.Compare(p.Value, w.Value) > 0 || v == f.Leaving && !keepsLeaving(picks, f, w.Value))
	})
}

// keepsLeaving reports whether those whom a step does not leave can be among so many near.
func keepsLeaving(picks cases.Picks, f *ir.Figure, near value.Value) bool {
	stay, _ := value.Sub(valueIn(picks, f.WasNear), valueIn(picks, f.Leaving))
	return value.Compare(stay, near) <= 0
}

// valueIn returns a variable's value among some picks, or 0.
func valueIn(picks cases.Picks, v *ir.Var) value.Value {
	if i := slices.IndexFunc(picks, func(p cases.Pick) bool { return p.Var() == v }); i >= 0 {
		return picks[i].Value
	}
	return value.Value{}
}
