package transition

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/search/numbering"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/step"
)

// A stepper runs the step function in a situation, which is all that a step can depend on in one
// search. The frame is given a part of it only on asking, so that a result holds wherever the parts
// that were read are the same.
type stepper struct {
	frame    *step.Frame
	defaults func(*ir.Var) (value.Value, error)
	out      *step.Outcome
	dims     *dimensions
	lines    numbering.Values[ground.Stride]
	inPlace  *topology.Shape
	// diagonals is whether any rule reads diagonal.
	diagonals bool
	// where, if not nil, is what the last turn must end with, and unfit whether the last try ended one otherwise.
	where *ir.Expr
	unfit bool
	// forcing is the move of a forced step, whose choices have their defaults.
	forcing *ir.Move

	// numbers is the situation. It has an axis for each dimension of the mode, then those of the
	// line, then one for each part of the survey. Facts are unknown while the fields of step are nil.
	numbers []int32
	step    topology.Step
	// read lists the axes that have been asked for, and isRead flags them.
	read   []int32
	isRead []bool
}

// The axes of a line.
const (
	lengthAxis = iota
	diagonalAxis
	wholeLineAxis
	lineAxes
)

// lineAxis returns the axis that decides a fact of a step's line, or lineAxes for any other variable.
func lineAxis(r *ir.Ruleset, v *ir.Var) int {
	switch {
	case v.Builtin == nil || !v.Builtin.OfLine || v == r.Builtin.Move:
		return lineAxes
	case v == r.Builtin.Distance, v.IsLink():
		return lengthAxis
	case v == r.Builtin.Diagonal:
		return diagonalAxis
	default:
		return wholeLineAxis
	}
}

func (s *stepper) numberLine(sh *topology.Shape) [lineAxes]int32 {
	return [...]int32{
		lengthAxis:    s.lines.Number(ground.Stride{Distance: sh.Stride.Distance, Crooked: sh.Stride.Crooked, Far: sh.Stride.Far, Link: sh.Stride.Link}),
		diagonalAxis:  s.lines.Number(ground.Stride{Diagonal: sh.Stride.Diagonal && s.diagonals}),
		wholeLineAxis: s.lines.Number(sh.Stride),
	}
}

// load makes the situation a mode at rest, with no facts known. The frame must be at its mark 0.
func (s *stepper) load(mode []int32) {
	s.numbers, s.step = append(s.numbers[:0], mode...), topology.Step{}
}

// place adds a step, with the numbers of its line, to the loaded mode.
func (s *stepper) place(st topology.Step, line [lineAxes]int32) {
	_, parts := st.Surveys.At(st.Survey)
	s.numbers, s.step = append(append(s.numbers[:len(s.dims.all)], line[:]...), parts...), st
}

func (s *stepper) note(axis int) {
	for axis >= len(s.isRead) {
		s.isRead = append(s.isRead, false)
	}
	if !s.isRead[axis] {
		s.isRead[axis], s.read = true, append(s.read, int32(axis))
	}
}

func (s *stepper) forgetReads() {
	clear(s.isRead)
	s.read = s.read[:0]
}

// errUnknown is what the frame is told of a fact that is left open.
var errUnknown = errors.New("not known yet")

// supply answers the frame from the situation.
func (s *stepper) supply(v *ir.Var) (value.Value, error) {
	if axis := s.dims.axisOf[v.Index]; axis >= 0 {
		s.note(axis)
		return s.dims.values[axis].All[s.numbers[axis]], nil
	}
	if c := s.forcing.Choice(v); c != nil {
		return s.frame.DefaultChoice(c)
	}
	if v.Role != ir.Ground && v.Role != ir.Fact {
		return s.defaults(v)
	}
	if s.step.Surveys == nil {
		if s.step.Shape != nil {
			if x, ok, err := s.step.Shape.Stride.Fact(s.frame, v); ok {
				return x, err
			}
		}
		return value.Value{}, errUnknown
	}
	field := s.step.Surveys.Field
	if axis := lineAxis(s.frame.M.Ruleset, v); axis < lineAxes {
		s.note(len(s.dims.all) + axis)
	} else {
		for part, end := field.Parts(v); part < end; part++ {
			s.note(len(s.dims.all) + lineAxes + part)
		}
	}
	survey, _ := s.step.Surveys.At(s.step.Survey)
	return field.Fact(s.frame, &s.step.Shape.Stride, survey, v)
}

func (s *stepper) choose(a *Action) {
	for i, x := range a.Choices {
		s.frame.Set(a.Move.Choices[i].Var, x)
	}
}

// try takes an action in the situation, and leaves the frame in the position after it.
func (s *stepper) try(a *Action) error {
	s.out.Clear()
	s.forgetReads()
	s.note(len(s.dims.all) + lengthAxis)
	s.note(len(s.dims.all) + lineAxes + ground.BarrierPart)
	switch s.unfit = false; {
	case a.Move == nil && a.Forced:
		return s.frame.Resist()
	case a.Move == nil:
		return s.endPhase()
	case a.Forced:
		s.forcing = a.Move
		defer func() { s.forcing = nil }()
	}
	s.choose(a)
	survey, _ := s.step.Surveys.At(s.step.Survey)
	return s.frame.Step(a.Move, s.step.Surveys.Field.Way(&s.step.Shape.Stride, survey), s.out)
}

func (s *stepper) endPhase() error {
	if err := s.frame.Next(s.out); err != nil || !s.out.TurnEnded {
		return err
	}
	if err := s.frame.BeginTurn(); err != nil || s.where == nil {
		return err
	}
	defer s.frame.Undo(s.frame.Mark())
	s.frame.Restore(s.out.BeforeResets)
	fits, err := s.frame.Holds(s.where)
	s.unfit = !fits
	return err
}

// appendChanges lists what the last try did to the mode.
func (s *stepper) appendChanges(changes []change) []change {
	for axis, d := range s.dims.all {
		// A value that was read is the same wherever this result holds.
		x, known := s.frame.Peek(d.Var)
		if values := &s.dims.values[axis]; known && (x != values.All[s.numbers[axis]] || !s.isRead[axis]) {
			changes = push(changes, change{int32(axis), values.Number(x)})
		}
	}
	return changes
}

// eachShape calls visit with the shapes in an action's range, unless the loaded mode rules it out.
func (s *stepper) eachShape(a *Action, t topology.Topology, visit func(sh *topology.Shape, forbidden bool) error) error {
	defer s.frame.Undo(0)
	s.choose(a)
	s.frame.Enter(a.Move)
	defer s.frame.Leave()
	if s.forbidden(a.Move, nil) {
		return nil
	}
	mark := s.frame.Mark()
	nearest, farthest, err := s.frame.Range(a.Move)
	if err != nil || a.priceFirst && s.unaffordable(a.Move) {
		return err
	}
	s.frame.Undo(mark)
	return t.Shapes(a.Move, a.Link, nearest, farthest, func(sh *topology.Shape) error { return visit(sh, s.forbidden(a.Move, sh)) })
}

// forbidden reports whether a forbid holds whatever the open facts are. The step function would
// then refuse on any ground, since a forbid that holds beats the errors of the others.
func (s *stepper) forbidden(move *ir.Move, sh *topology.Shape) bool {
	defer s.frame.Undo(s.frame.Mark())
	s.step.Shape = sh
	s.out.Clear()
	_ = s.frame.Forbid(s.frame.M.OnMove[move.Index], s.out)
	return s.out.Refused()
}

// unaffordable reports whether a move takes more than is left of some pool, whatever the facts are.
func (s *stepper) unaffordable(move *ir.Move) bool {
	return slices.ContainsFunc(s.frame.M.Pools, func(pool *ir.Pool) bool {
		s.out.Clear()
		price, err := s.frame.Price(s.frame.M.OnMove[move.Index], pool, s.out)
		if err != nil || value.Sign(price) == 0 {
			return false
		}
		left, err := s.frame.Left(pool)
		return err == nil && value.Compare(price, left.Amount) > 0
	})
}

// checkStart refuses a start inside something that is impassable whatever the mover does.
func (s *stepper) checkStart(mode []int32, stay topology.Step, at string) error {
	defer s.frame.Undo(0)
	s.inPlace = stay.Shape
	s.load(mode)
	s.place(stay, s.numberLine(stay.Shape))
	terrain, err := s.frame.Get(s.frame.M.Builtin.Terrain)
	cost := s.frame.M.TerrainProperties[0].Values[terrain]
	if err != nil || cost == nil || slices.ContainsFunc(ir.Reads(cost), func(v *ir.Var) bool { return v.Role != ir.Input }) {
		return err
	}
	if x, _ := s.frame.Eval(cost); value.IsImpassable(x) {
		return fmt.Errorf("the mover cannot start at %s: that is %s, which is impassable", at, terrain)
	}
	return nil
}

// Explain takes a move with its usual choices from a mode, or with nil ends phases until the turn
// is over or one cannot end. The outcome is good until the cache is used again.
func (c *Cache) Explain(mode int32, move *ir.Move, st topology.Step) (*step.Outcome, error) {
	s, a := &c.stepper, &Action{Move: move}
	defer s.frame.Undo(0)
	s.load(c.modes.all[mode].numbers)
	s.place(st, s.numberLine(st.Shape))
	for i := 0; move != nil && i < len(move.Choices); i++ {
		choice := move.Choices[i]
		x, _ := s.frame.Eval(choice.Default)
		if !choice.Domain.Contains(x) {
			x = choice.Domain.At(0)
		}
		a.Choices = append(a.Choices, x)
	}
	for {
		err := s.try(a)
		if reason, _ := c.results.scorer.Objects(s.out); err != nil || move != nil || s.out.Refused() || s.out.TurnEnded || reason != "" || len(s.out.Forces) > 0 {
			return s.out, err
		}
	}
}
