package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/step"
)

// An order is a command of a plan with its names resolved.
type order struct {
	*notation.Command
	// move is nil for next and end.
	move     *ir.Move
	endsTurn bool
	cells    []grid.Cell
	// lasting are the inputs, state, turn choices and ledger entries to set; passing hold for the step.
	lasting, passing []Setting
	// then has what the plan says of the steps that this one forces. describes is set for those.
	then      []order
	describes bool
	// kinds are the links that the step may take on a map.
	kinds []*ir.Link
}

func (o *order) name() string {
	switch {
	case o.move != nil:
		return o.move.Name
	case o.endsTurn:
		return notation.End
	default:
		return notation.Next
	}
}

// A resolver checks a whole plan before any of it is played, so that a mistake after a refused
// step is still reported.
type resolver struct {
	m        *step.Machine
	board    *ground.Board
	words    []string
	settable map[*ir.Move][]*ir.Var
}

func newResolver(m *step.Machine, board *ground.Board) *resolver {
	words := append(ir.Names(m.Moves), notation.Next, notation.End)
	return &resolver{m: m, board: board, words: words, settable: map[*ir.Move][]*ir.Var{}}
}

func (r *resolver) order(command *notation.Command) (order, error) {
	o := order{Command: command}
	if o.describes = strings.EqualFold(command.Word.Text(), notation.Then) && !slices.Contains(r.words, command.Word.Text()); o.describes {
		return o, r.description(&o)
	}
	if command.Stray.File != nil {
		return o, r.stray(command)
	}
	i, err := Pick("move", command.Word.Text(), r.words)
	if err != nil {
		return o, source.Errorf(command.Word, "unknown-name", "%v", err)
	}
	if o.endsTurn = i == len(r.words)-1; i < len(r.m.Moves) {
		o.move, o.kinds = r.m.Moves[i], r.m.Moves[i].Along
	}
	if o.move != nil && o.move.Forced {
		return o, notation.Errorf(command.Word, "%v", ErrForced(o.move))
	}
	for _, t := range command.Targets {
		c, err := r.cell(t, &o)
		if err != nil {
			return o, err
		}
		o.cells = append(o.cells, c)
	}
	return o, r.assign(command.Assignments, &o)
}

// ErrForced is the error for choosing a forced move.
func ErrForced(move *ir.Move) error {
	return fmt.Errorf("%s is forced, so it cannot be chosen: it happens by itself where a then calls for it", move.Name)
}

func (r *resolver) description(o *order) error {
	switch {
	case r.m.Due == nil:
		return notation.Errorf(o.Word, "then says what a forced step meets, and these rules force none; put ; between steps")
	case r.board != nil, o.Targets != nil:
		return notation.Errorf(o.Word, "on a map, forced steps happen by themselves; leave this out")
	case o.Stray.File != nil:
		return notation.Errorf(o.Stray, "the rules say which step is forced, so then takes only its facts, as in \"then rise=1\"")
	}
	return r.assign(o.Assignments, o)
}

func (r *resolver) cell(t notation.Target, o *order) (grid.Cell, error) {
	switch {
	case o.move == nil:
		return t.Cell, notation.Errorf(t.Span, "%s goes nowhere, so it takes no cell", o.name())
	case r.board == nil:
		return t.Cell, notation.Errorf(t.Span, "a cell needs a start: give %v, and %v unless the ground is open", source.Flag("from").With("X,Y"), source.Flag("map"))
	case t.Name == "":
		return t.Cell, nil
	}
	name, _ := mapfile.Named(r.board.Map, t.Name)
	if cells := r.board.Places[name]; len(cells) == 1 {
		return cells[0], nil
	}
	names := slices.Sorted(maps.Keys(r.board.Places))
	i, err := Pick("place", t.Name, names)
	if err != nil && len(names) == 0 {
		return t.Cell, notation.Errorf(t.Span, "this map names no places; write a cell as @X,Y")
	}
	if err != nil {
		return t.Cell, source.Errorf(t.Span, "unknown-name", "%v", err)
	}
	cells := r.board.Places[names[i]]
	if len(cells) > 1 {
		return t.Cell, notation.Errorf(t.Span, "the place %s has %d cells; say which, as in @%s", source.Clip(names[i]), len(cells), r.board.Call(cells[0]))
	}
	return cells[0], nil
}

func (r *resolver) assign(assignments []notation.Assignment, o *order) error {
	settings, err := r.settings(assignments, o.move)
	if err != nil {
		return err
	}
	return r.sort(settings, o)
}

// sort parts settings into those that last and those that pass, and refuses what has no place in the order.
func (r *resolver) sort(settings []Setting, o *order) error {
	for _, s := range settings {
		v, b := s.Var, &r.m.Builtin
		switch {
		case v.Lasts():
			o.lasting = append(o.lasting, s)
			continue
		case v == b.Move:
			return notation.Errorf(s.Span, "a step starts with the move's name alone, without move=")
		case v.IsLink() && o.move != nil && s.Value.True() && !o.move.MayTake(v):
			return notation.Errorf(s.Span, "%s does not go along %s", o.move.Name, strings.TrimPrefix(v.Name, "link."))
		case v.IsLink() && o.move != nil && r.board != nil:
			o.kinds = slices.DeleteFunc(slices.Clone(o.kinds), func(l *ir.Link) bool { return (l.Taken == v) != s.Value.True() })
			continue
		case v.Role != ir.StepChoice && r.board != nil:
			return notation.Errorf(s.Span, "the map gives %s, so a plan on a map cannot; say where to go with @X,Y", v.Name)
		case v.Role == ir.StepChoice && o.describes:
			return notation.Errorf(s.Span, "a forced step takes the default of %s", v.Name)
		case v.Role != ir.Ground && o.move == nil && !o.describes:
			return notation.Errorf(s.Span, "%s belongs to a move, and no move goes with it here", v.Name)
		case v == b.Bearing && gives(o.passing, b.Direction), v == b.Direction && gives(o.passing, b.Bearing):
			return notation.Errorf(s.Span, "give direction or bearing, not both: each follows from the other")
		}
		o.passing = append(o.passing, s)
	}
	return nil
}

func gives(settings []Setting, v *ir.Var) bool {
	return slices.ContainsFunc(settings, func(s Setting) bool { return s.Var == v })
}

// settings resolves assignments. A later one replaces one that stood alone, but one step may not
// give a name two values.
func (r *resolver) settings(assignments []notation.Assignment, move *ir.Move) ([]Setting, error) {
	if len(assignments) > 0 && r.settable[move] == nil {
		r.settable[move] = Settable(r.m, move)
	}
	var settings []Setting
	for _, a := range assignments {
		v, err := findVar(r.m, move, r.settable[move], a.Name.Text())
		if err != nil && move != nil && strings.EqualFold(a.Name.Text(), "x") {
			return nil, notation.Errorf(a.Name, "a count has no =; to repeat %s, write x%s", move.Name, source.Clip(a.Value.Text()))
		}
		if err != nil {
			return nil, source.Errorf(a.Name, "unknown-name", "%v", err)
		}
		x, err := ParseValue(r.m, move, v, a.Value.Text())
		if err != nil {
			return nil, source.Errorf(a.Value, "bad-value", "%v", err)
		}
		s := Setting{v, x, a.Name.File.Span(a.Name.Start, a.Value.End), a.Alone}
		for i, old := range settings {
			if old.Var != v {
				continue
			}
			if !old.Alone && old.Value != x {
				return nil, notation.Errorf(s.Span, "%s is given twice in one step, as %s and as %s", v.Name, old.Value, x)
			}
			if !old.Alone || s.Alone {
				settings = slices.Delete(settings, i, i+1)
				break
			}
		}
		settings = append(settings, s)
	}
	return settings, nil
}

// Settings reads name=value words that stand outside any plan.
func Settings(m *step.Machine, words []string) ([]Setting, error) {
	assignments, err := parseSettings(words)
	if err != nil {
		return nil, err
	}
	return newResolver(m, nil).settings(assignments, nil)
}

func parseSettings(words []string) (assignments []notation.Assignment, err error) {
	for _, word := range words {
		p, err := notation.Parse(notation.Text("query", word))
		if err != nil {
			return nil, err
		}
		if len(p.Commands) > 0 {
			return nil, notation.Errorf(p.Commands[0].Word, "write name=value here, as in rise=1; %q has no =", source.Clip(p.Commands[0].Word.Text()))
		}
		assignments = append(assignments, p.Trailing...)
	}
	return assignments, nil
}
