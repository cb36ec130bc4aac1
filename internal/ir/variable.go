package ir

import (
	"slices"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// Role says who gives a variable its value, and for how long.
type Role uint8

// The roles.
const (
	// Input is given by the query.
	Input Role = iota
	// State is changed by moves: what the file declares, stance and facing.
	State
	// TurnChoice is picked for a whole turn.
	TurnChoice
	// StepChoice is picked for one step.
	StepChoice
	// Ground is a fact of a cell, known with or without a step: terrain, from, terrain.FEATURE,
	// from.FEATURE, occupants.FIGURE, near.FIGURE and was_near.FIGURE.
	Ground
	// Fact is known only in a step: move, distance, diagonal, rise, peak, direction, bearing,
	// corners, crossed.NAME, edge.NAME and leaving.FIGURE.
	Fact
	// Ledger is kept by the step function: phase, spent.POOL, spent_in_phase.POOL and left.POOL.
	Ledger
)

// A Var is one value that expressions read. Its Name is as a plan writes it, dots included.
// A file's own name may equal a built-in's, and then hides it.
type Var struct {
	Decl
	Index  int
	Role   Role
	Type   Type
	Domain Domain
	// Default is the default of an input or turn choice, or the start of a state, and never nil
	// for those. An input's reads inputs only; the others' read inputs and state. There is no cycle.
	Default *Expr
	Clamped bool
	// Resets is AfterPhase or AfterTurn for state that resets, else zero.
	Resets Timing
}

// Builtins are the variables that every ruleset has. Where there are no stances, Stance holds
// the empty symbol.
type Builtins struct {
	Move, Phase, Stance, Facing    *Var
	Terrain, From                  *Var
	Distance, Diagonal, Rise, Peak *Var
	Direction, Bearing, Corners    *Var
}

// A Type is what an expression may work out to.
type Type struct {
	Kind value.Kind
	// Symbols is the set that a symbol may hold.
	Symbols []value.Value
	// Impassable is whether a number may be impassable.
	Impassable bool
}

// A Domain is the values that a variable may take. One with neither Values nor a Step is open: it
// holds every value of the variable's kind.
type Domain struct {
	// Values lists symbols, false and true, or numbers written with bars.
	Values []value.Value
	// Low, High and a positive Step describe a range. High is a whole number of steps from Low.
	Low, High, Step value.Value
}

// IsRange reports whether the domain is a range of numbers.
func (d *Domain) IsRange() bool { return d.Step != value.Value{} }

// Len returns how many values there are, or 0 for an open domain.
func (d *Domain) Len() int {
	if !d.IsRange() {
		return len(d.Values)
	}
	n, _ := d.steps(d.High)
	return int(n) + 1
}

// At returns value number i, from 0 up to Len.
func (d *Domain) At(i int) value.Value {
	if !d.IsRange() {
		return d.Values[i]
	}
	// The checker refuses a range whose members could overflow.
	offset, _ := value.Mul(d.Step, value.Int(int64(i)))
	v, _ := value.Add(d.Low, offset)
	return v
}

// IndexOf returns the number of a value that the domain lists.
func (d *Domain) IndexOf(v value.Value) int {
	if !d.IsRange() {
		return slices.Index(d.Values, v)
	}
	n, _ := d.steps(v)
	return int(n)
}

// Contains reports whether the domain holds v, which must be of the variable's kind.
func (d *Domain) Contains(v value.Value) bool {
	if !d.IsRange() {
		return d.Values == nil || slices.Contains(d.Values, v)
	}
	n, isWhole := value.Whole(v)
	if low, lowIsWhole := value.Whole(d.Low); isWhole && lowIsWhole && d.Step == value.Int(1) {
		high, _ := value.Whole(d.High)
		return low <= n && n <= high
	}
	if value.Compare(v, d.Low) < 0 || value.Compare(v, d.High) > 0 {
		return false
	}
	_, whole := d.steps(v)
	return whole
}

// Skips reports whether v lies within a range's ends, but between two of its steps.
func (d *Domain) Skips(v value.Value) bool {
	return d.IsRange() && value.Compare(d.Low, v) < 0 && value.Compare(v, d.High) < 0 && !d.Contains(v)
}

func (d *Domain) steps(v value.Value) (int64, bool) {
	offset, err := value.Sub(v, d.Low)
	if err == nil && d.Step != value.Int(1) {
		offset, err = value.Div(offset, d.Step)
	}
	n, whole := value.Whole(offset)
	return n, whole && err == nil
}

// String describes the domain for a message: "1..20", or "fair, bad or terrible".
func (d *Domain) String() string {
	switch {
	case d.Step == value.Int(1):
		return d.Low.String() + ".." + d.High.String()
	case d.IsRange():
		return d.Low.String() + ".." + d.High.String() + " step " + d.Step.String()
	case d.Values == nil:
		return "any value"
	}
	names := make([]string, len(d.Values))
	for i, v := range d.Values {
		names[i] = v.String()
	}
	return source.List(names, "or")
}
