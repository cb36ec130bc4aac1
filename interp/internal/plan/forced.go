package plan

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// descriptions gives out what a plan says of forced steps, one step at a time.
type descriptions struct {
	orders []order
	used   int
}

// next returns the empty order once they are used up.
func (d *descriptions) next() *order {
	if len(d.orders) == 0 {
		return &order{}
	}
	o := &d.orders[0]
	if d.used++; d.used == o.Repeats {
		d.orders, d.used = d.orders[1:], 0
	}
	return o
}

// A checkpoint is all that a refused step must take back.
type checkpoint struct {
	mark, forced int
	at           grid.Cell
	here         []Setting
	then         descriptions
}

func (p *Player) checkpoint() checkpoint {
	c := checkpoint{mark: p.Mark(), forced: len(p.forced), at: p.at, then: p.then}
	if p.M.Due != nil {
		c.here = slices.Clone(p.here)
	}
	return c
}

func (p *Player) back(to checkpoint) {
	if p.Undo(to.mark); p.M.Due != nil {
		p.forced, p.at, p.here, p.then = p.forced[:to.forced], to.at, to.here, to.then
	}
}

// A drift is about how far a chain of forced steps has led.
type drift struct {
	east, north float64
	links       int
}

func (d *drift) add(force step.Force, length value.Value) {
	if force.Clause.Move.Along != nil {
		d.links++
	} else if value.Sign(length) > 0 {
		east, north := math.Sincos(float64(force.Direction) * math.Pi / 180)
		d.east, d.north = d.east+east, d.north+north
	}
}

// far reports whether the chain needs ground, or links, without end. Any map would stop it.
func (d *drift) far() bool { return d.links > 0 || math.Hypot(d.east, d.north) > step.MaxChain/100 }

// obey takes the forced steps that are due, and reports whether nothing else is. Their checks join
// those of their cause, whose outcome is o.
func (p *Player) obey(o *step.Outcome) (free bool, err error) {
	var drift drift
	for n := 0; p.M.Due != nil; n++ {
		due, err := p.Get(p.M.Due)
		force, free := p.Due(due)
		switch {
		case err != nil || force.Clause == nil:
			return free, err
		case n == step.MaxChain && (p.field == nil || p.field.IsOpenGround()) && drift.far():
			return false, source.Errorf(force.Clause.Span, "bad-plan",
				"nothing here ever stops %s: give a map, or without one say what it meets, as in \"; then terrain=…\"", force.Clause.Move.Name)
		case n == step.MaxChain:
			return false, force.Endless()
		case p.Work > maxWork:
			return false, errTooMuchWork()
		}
		record := Record{Name: force.Clause.Move.Name, Cause: force.Clause, Outcome: p.M.NewOutcome(p.Receipts)}
		record.Outcome.Checks = slices.Clone(o.Checks)
		if err := p.takeForced(force, &record); err != nil {
			return false, Blame(err, "in a forced "+record.Name)
		}
		if !record.Outcome.Refused() {
			o.Checks = record.Outcome.Checks
			drift.add(force, record.Length)
		}
		p.Work += recordWork(record.Outcome)
		record.Outcome.Checks, p.forced = nil, append(p.forced, record)
	}
	return true, nil
}

// takeForced leaves the mover where it is if the step is refused.
func (p *Player) takeForced(force step.Force, record *Record) error {
	move, said := force.Clause.Move, p.then.next()
	p.Assign(said.lasting)
	given, to, onMap, err := p.course(force, said.passing)
	if err != nil {
		return err
	}
	p.notePhase(record)
	if !onMap {
		record.Outcome.Refusal = step.Refusal{Reason: step.OffMap, Move: move}
		if move.Along != nil {
			record.Outcome.Refusal.Reason = step.Unlinked
		}
		return p.Resist()
	}
	p.nameHere(given, move.InPlace())
	mark := p.Mark()
	way, err := p.aim(move, given, to, move.Along)
	if err != nil {
		return err
	}
	if p.noteFacts(move, given, record); p.field != nil {
		record.Cell = &to
	}
	if err := p.Step(move, way, record.Outcome); err != nil {
		return err
	} else if record.Outcome.Refused() {
		p.Undo(mark)
		return p.Resist()
	}
	return p.land(given, record)
}

// course says where a forced step goes: on a map to which cell, and without one by which facts.
func (p *Player) course(force step.Force, said []Setting) (given []Setting, to grid.Cell, onMap bool, err error) {
	move, b := force.Clause.Move, &p.M.Builtin
	switch {
	case p.field == nil && force.Directed() && !gives(said, b.Bearing) && !gives(said, b.DX) && !gives(said, b.DY):
		return slices.Concat([]Setting{{Var: b.Direction, Value: value.Int(int64(force.Direction))}}, said), to, true, nil
	case p.field == nil, move.InPlace():
		return said, p.at, true, nil
	case move.Along != nil:
		jump, ok := p.field.Jump(p.at, nil, move.Along)
		return nil, jump.To, ok && p.field.Holds(jump.To), nil
	}
	defer p.Undo(p.Mark())
	p.rest()
	p.move = move
	cells, err := p.ForcedCells(move)
	to = p.field.Geometry.Step(p.at, p.field.Geometry.Nearest(force.Direction), cells)
	return nil, to, p.field.Holds(to), err
}
