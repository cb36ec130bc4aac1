package ir

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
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
	// Ground is a fact of a cell, known with or without a step.
	Ground
	// Fact is known only in a step.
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
	// Rolled is the dice of an input that is rolled before moving. Every total is in its domain.
	Rolled Quote
	// Resets is AfterPhase or AfterTurn for state that resets, else zero.
	Resets Timing

	// Builtin is nil for what the file declares.
	Builtin *Builtin
	// Follows is the variable that Builtin.Follows names. For a fact of the cell left, that is the
	// same fact of the cell entered.
	Follows *Var
	// Figure is the kind that it is about, and Property the terrains' property of crossed.NAME; else nil.
	Figure   *Figure
	Property *Property
}

// Lasts reports whether v keeps its value from one step to the next.
func (v *Var) Lasts() bool { return v.Role != Ground && v.Role != Fact && v.Role != StepChoice }

// IsLink reports whether v is link.NAME.
func (v *Var) IsLink() bool { return v.Builtin != nil && v.Builtin.Name == "link." }

// Measure returns what a built-in number counts, or 0.
func (v *Var) Measure() Measure {
	switch {
	case v.Figure != nil && v.Builtin.Measure != Gap:
		return Figures
	case v.Builtin != nil:
		return v.Builtin.Measure
	}
	return 0
}

// NeverNegative reports whether a number's measure or range keeps it from going below 0.
func (v *Var) NeverNegative() bool {
	return v.Measure() > Levels || v.Domain.IsRange() && value.Sign(v.Domain.Low) >= 0
}

// Whole reports whether a map gives a built-in number only whole values.
func (r *Ruleset) Whole(v *Var) bool {
	m := v.Measure()
	return m != 0 && m != Amount && (m != Length || r.Grid.Kind != grid.Free)
}

// Hides reports whether v is a built-in that a plan cannot name, since the file gives the name to
// something of its own, since v is the stance and there are none, or since it needs a grid and there is none.
func (r *Ruleset) Hides(v *Var) bool {
	if v.Builtin != nil && v.Builtin.Geometric && r.Grid.Kind == grid.NoGrid && v != r.TerrainProperties[0].Crossed {
		return true
	}
	if v.Builtin == nil || v.Builtin.Dotted() {
		return false
	}
	// A plan forgives letter case, so a newer built-in must not take a name from one that is near it.
	same := func(name string) bool { return name == v.Name || v.Builtin.Newer && strings.EqualFold(name, v.Name) }
	return v == r.Builtin.Stance && len(r.Stances) == 0 ||
		slices.ContainsFunc(r.Vars, func(own *Var) bool {
			return own.Builtin == nil && same(own.Name) && (own.Role != StepChoice || v.Builtin.Newer)
		}) ||
		v.Builtin.Newer && slices.ContainsFunc(slices.Concat(r.Formulas, r.Reports), func(f *Formula) bool { return same(f.Name) })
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
