package step

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// A Way is what a map says of a step that no expression reads. Without a map it is the zero Way.
type Way struct {
	// Crooked is whether the line follows no direction of the grid.
	Crooked bool
	// Far is whether a step on a free grid goes past the neighbouring cells.
	Far bool
	// Unjoined is whether no neighbours lead from one area to the other.
	Unjoined bool
	// Barrier names a wall or door on the line that the ruleset does not declare.
	Barrier string
}

// Step takes one step of a move in the current phase, and adds what happened to o. If the step is
// legal the frame holds the position after it. If it is refused or fails, the caller undoes the
// frame to a mark of its own. While a forced step is due, this is taken to be that.
func (f *Frame) Step(move *ir.Move, way Way, o *Outcome) (err error) {
	f.Enter(move)
	defer f.Leave()
	clauses := f.M.OnMove[move.Index]

	// May it be taken?
	if err = f.comes(o); err != nil || o.Refused() {
		return err
	}
	if err = f.InRange(move, way, o); err != nil || o.Refused() {
		return err
	}
	if err = f.Passable(move, way, o); err != nil || o.Refused() {
		return err
	}
	if err = f.Forbid(clauses, o); err != nil || o.Refused() {
		return err
	}

	// What does it cost, and is that much left?
	price := f.scratch.owed[:0]
	for _, pool := range f.M.Pools {
		amount, err := f.Price(clauses, pool, o)
		if err != nil || o.Refused() {
			return err
		}
		price = append(price, amount)
	}
	f.scratch.owed = price
	bill, err := f.afford(clauses, price, o)
	if err != nil || o.Refused() {
		return err
	}

	// What follows? All of it reads the position before the step.
	if err = f.discharge(1); err != nil {
		return err
	}
	if err = f.follow(clauses, o); err != nil {
		return err
	}
	f.Leave()
	return f.pay(bill, o)
}

// Range returns the distances that a move may cover.
func (f *Frame) Range(move *ir.Move) (nearest, farthest value.Value, err error) {
	return ir.Step{Ruleset: f.M.Ruleset, Move: move, Reader: f.Frame}.Range()
}

// InRange refuses a step that is too short, too long, or off the grid's lines or its links.
func (f *Frame) InRange(move *ir.Move, way Way, o *Outcome) error {
	nearest, farthest, err := f.Range(move)
	if err != nil {
		return err
	}
	distance, err := f.Get(f.M.Builtin.Distance)
	if err != nil {
		return err
	}
	linked, err := f.linked(move)
	if err != nil {
		return err
	}
	switch {
	case !linked, way.Unjoined:
		o.Refusal = Refusal{Reason: Unlinked, Move: move}
	case value.Compare(distance, nearest) < 0 || value.Compare(distance, farthest) > 0:
		o.Refusal = Refusal{Reason: OutOfRange, Move: move, Need: distance, Nearest: nearest, Have: farthest}
	case way.Far && (!move.AnyDirection || move.Nearest == nil):
		o.Refusal = Refusal{Reason: TooFar, Move: move}
	case way.Crooked && !move.AnyDirection:
		o.Refusal = Refusal{Reason: Crooked, Move: move}
	}
	return nil
}

// linked reports whether the step is along one of the move's links, if it has any.
func (f *Frame) linked(move *ir.Move) (bool, error) {
	for _, l := range move.Along {
		if taken, err := f.Get(l.Taken); err != nil || taken.True() {
			return true, err
		}
	}
	return move.Along == nil, nil
}

// Passable refuses a step that ends in an impassable cell, crosses one without passing over, or
// crosses an impassable edge.
func (f *Frame) Passable(move *ir.Move, way Way, o *Outcome) error {
	m := f.M
	if m.mayBlock {
		cost := m.TerrainProperties[0]
		terrain, err := f.Get(m.Builtin.Terrain)
		if err != nil {
			return err
		}
		if x, err := f.Property(cost, terrain); err != nil || value.IsImpassable(x) {
			o.Refusal = Refusal{Reason: Impassable, Thing: &m.terrains[terrain].Decl}
			return err
		}
		distance, err := f.Get(m.Builtin.Distance)
		if err != nil {
			return err
		}
		// On a free grid the distance is a length, and says nothing of how many cells lie between.
		if !move.PassesOver && move.Along == nil && (way.Far || value.Compare(distance, value.Int(1)) > 0) {
			if x, err := f.Get(cost.Crossed); err != nil || value.IsImpassable(x) {
				o.Refusal = Refusal{Reason: CrossesImpassable, Move: move}
				return err
			}
		}
	}
	if way.Barrier != "" {
		o.Refusal = Refusal{Reason: Barred, Thing: &ir.Decl{Name: way.Barrier}}
		return nil
	}
	for _, edge := range m.Edges {
		if !edge.Impassable || move.Along != nil {
			continue
		}
		crossing, err := f.Get(edge.Crossing)
		if err != nil {
			return err
		}
		// Of several, the first by name is the reason, so that their order does not matter.
		if crossing.True() && (!o.Refused() || edge.Name < o.Refusal.Thing.Name) {
			o.Refusal = Refusal{Reason: Barred, Thing: &edge.Decl}
		}
	}
	return nil
}

// Forbid refuses with the first forbid that holds. One that holds beats another's error.
func (f *Frame) Forbid(clauses *Clauses, o *Outcome) error {
	var first error
	for _, c := range clauses.Forbids {
		applies, err := f.Applies(c)
		if applies {
			o.Refusal = Refusal{Reason: Forbidden, Clause: c}
			return nil
		}
		if first == nil {
			first = err
		}
	}
	return first
}
