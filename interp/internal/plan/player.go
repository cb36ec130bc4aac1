package plan

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/step"
)

// maxWork bounds the effort of one plan, at a second or two. Steps alone do not, since one "end"
// may run the rules of a thousand phases.
const maxWork = 60_000_000

// A Player moves one mover by orders. It may be used again, but by one goroutine at a time.
type Player struct {
	*step.Frame
	// Receipts asks [Run] for each step's lines and changes.
	Receipts bool

	// passing lists the variables that last for one step.
	passing []*ir.Var

	// move is the move whose facts are in the frame, or nil while the mover is at rest.
	move *ir.Move
	// given are the facts and choices that the plan gives for it.
	given []Setting
	// here is what is known of the current cell, without a map.
	here []Setting

	// With a map, field gives the facts of the line from at.
	field  *ground.Field
	at     grid.Cell
	line   ground.Stride
	survey ground.Survey
	// offset is whether a plan without a map has given the line, by dx or dy.
	offset bool

	// forced has the steps that the one at hand has forced so far, and then what the plan says of those to come.
	forced []Record
	then   descriptions
}

// NewPlayer returns a player with nothing set.
func NewPlayer(m *step.Machine) *Player {
	p := &Player{Frame: m.NewFrame()}
	for _, v := range m.Vars {
		if !v.Lasts() {
			p.passing = append(p.passing, v)
		}
	}
	p.Reset()
	return p
}

// Reset forgets the mover, and keeps what the frame has learnt of the rules.
func (p *Player) Reset() {
	p.Clear()
	p.Leave()
	p.Supply, p.Applied, p.Answer, p.Receipts = p.supply, nil, nil, false
	p.move, p.given, p.here, p.field = nil, nil, p.here[:0], nil
	p.Obeys, p.offset, p.forced, p.then = true, false, nil, descriptions{}
	p.ForgetChains()
}

func (p *Player) supply(v *ir.Var) (value.Value, error) {
	switch {
	case v.Role == ir.StepChoice:
		return p.defaultChoice(v)
	case v.Lasts():
		return p.Initial(v)
	case p.field != nil:
		return p.field.Fact(p.Frame, &p.line, &p.survey, v)
	default:
		return p.usual(v)
	}
}

func (p *Player) defaultChoice(v *ir.Var) (value.Value, error) {
	c := p.move.Choice(v)
	for i := 0; c == nil && i < len(p.M.Moves); i++ {
		c = p.M.Moves[i].Choice(v)
	}
	return p.DefaultChoice(c)
}

// Assign sets what lasts: inputs, state, turn choices, and the phase and amounts spent.
func (p *Player) Assign(settings []Setting) {
	m := p.M
	for _, s := range settings {
		if old, known := p.Peek(s.Var); s.Var == m.Builtin.Phase && known && old != s.Value {
			p.Forget(m.Nth)
			p.Forget(m.Drawn)
			for _, pool := range m.Pools {
				if !gives(settings, pool.SpentInPhase) {
					p.Forget(pool.SpentInPhase)
				}
			}
		}
		p.Set(s.Var, s.Value)
	}
	for _, pool := range m.Pools {
		if !gives(settings, pool.SpentInPhase) {
			continue
		}
		inPhase, _ := p.Peek(pool.SpentInPhase)
		if value.Sign(inPhase) > 0 {
			p.Set(m.Drawn, value.Bool(true))
		}
		if spent, _ := p.Peek(pool.Spent); !gives(settings, pool.Spent) {
			p.Set(pool.Spent, value.Max(spent, inPhase))
		}
	}
}

// Settle works out every default and starting value, so that they no longer follow later settings.
func (p *Player) Settle() error {
	for _, v := range p.M.All {
		if v.Default != nil && v.Role != ir.StepChoice || v.Role == ir.Ledger && !slices.Contains(p.M.Times, v) {
			if _, err := p.Stored(v); err != nil {
				return err
			}
		}
	}
	return nil
}

// fixTimes settles how often each phase comes, as a turn's first step does.
func (p *Player) fixTimes() error {
	for _, times := range p.M.Times {
		if times != nil {
			p.Forget(times)
			if _, err := p.Get(times); err != nil {
				return err
			}
		}
	}
	return p.BeginTurn()
}

// Start sets up the position from which a search begins.
func (p *Player) Start(settings []Setting) error {
	for _, s := range settings {
		switch s.Var.Role {
		case ir.Ground, ir.Fact:
			return notation.Errorf(s.Span, "the map gives %s for each step, so it cannot be set here", s.Var.Name)
		case ir.StepChoice:
			return notation.Errorf(s.Span, "%s is chosen step by step, and a search tries every value; leave it out", s.Var.Name)
		}
	}
	p.Assign(settings)
	if err := p.Settle(); err != nil {
		return err
	}
	return p.fixTimes()
}

// rest makes the facts those of standing in the current cell.
func (p *Player) rest() {
	for _, v := range p.passing {
		p.Forget(v)
	}
	p.move, p.given, p.offset = nil, nil, false
	if p.field != nil {
		p.line = ground.Stride{}
		p.field.Survey(p.at, p.at, false, &p.survey)
	}
}

// aim makes the facts those of a step, along one of some links if there is one. Without a map, to is unused.
func (p *Player) aim(move *ir.Move, given []Setting, to grid.Cell, kinds []*ir.Link) (way step.Way, err error) {
	for _, v := range p.passing {
		p.Forget(v)
	}
	p.give(move, given)
	if p.field == nil {
		err = p.takeOffset()
		return step.Way{Crooked: p.offset && p.line.Crooked && move.Along == nil}, err
	}
	jump, linked := p.field.Jump(p.at, &to, kinds)
	if p.line = jump.Stride(); !linked {
		p.line, err = p.field.Stride(p.at, to)
	}
	p.field.Survey(p.at, to, linked, &p.survey)
	return p.field.Way(&p.line, &p.survey), err
}

func (p *Player) give(move *ir.Move, given []Setting) {
	p.move, p.given = move, given
	for _, s := range given {
		if s.Var != p.M.Builtin.Bearing {
			p.Set(s.Var, s.Value)
		}
	}
}

// take plays a move in the current phase or, if that refuses it, in the first later phase of the
// turn that takes it. Without a target it goes to where the mover then is. Before each try it calls trying. If no phase takes it, the frame is as it
// was, and o holds the current phase's refusal.
func (p *Player) take(order *order, target *grid.Cell, o *step.Outcome, trying func(to grid.Cell)) error {
	move, start := order.move, p.checkpoint()
	var first *step.Outcome
	for {
		mark := p.Mark()
		attempt := o
		if first != nil {
			attempt = clone(o)
		}
		to := *cmp.Or(target, &p.at)
		way, err := p.aim(move, order.passing, to, order.kinds)
		if err != nil {
			return err
		}
		trying(to)
		if err := p.Step(move, way, attempt); err != nil || !attempt.Refused() {
			if attempt != o {
				*o = *attempt
			}
			return err
		}
		p.Undo(mark)
		last, err := p.InLastPhase()
		if err != nil || last && first == nil {
			return err
		}
		if first == nil {
			first = clone(o)
			o.Clear()
		}
		if !last {
			if err := p.endPhase(o); err != nil {
				return err
			}
		}
		if last || o.Refused() {
			p.back(start)
			*o = *first
			return nil
		}
	}
}

// endPhase takes the steps that the end of the phase forces, too.
func (p *Player) endPhase(o *step.Outcome) error {
	for {
		if p.Work += len(p.passing) + len(o.Parts) + len(o.Changes); p.Work > maxWork {
			return errTooMuchWork()
		}
		p.rest()
		if err := p.Next(o); err != nil || o.Refused() {
			return err
		}
		if free, err := p.obey(o); err != nil || free {
			return err
		}
	}
}

func errTooMuchWork() error {
	return source.Errorf(source.Span{}, "limit", "this plan is past the limit of %d million operations; make it shorter", maxWork/1_000_000)
}
