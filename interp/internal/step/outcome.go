package step

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/odds"
)

// An Outcome gathers what happened in a step, and in the ends of phases that go with it.
type Outcome struct {
	// Explain asks for Parts, Changes and BeforeResets, which a search does without. NoteResets asks
	// for the last alone.
	Explain, NoteResets bool

	Refusal Refusal
	// Price is what was paid, by pool; or, over budget, what would have been.
	Price           []value.Value
	Checks, Effects []Event
	TurnEnded       bool
	// Forces are what then clauses called for.
	Forces []Force

	Parts   []Part
	Changes []Change
	// BeforeResets holds what the last end of a phase reset, with the values from before.
	BeforeResets []Change
}

// NewOutcome returns an empty outcome.
func (m *Machine) NewOutcome(explain bool) *Outcome {
	return &Outcome{Explain: explain, Price: make([]value.Value, len(m.Pools))}
}

// Clear empties o for another step.
func (o *Outcome) Clear() {
	clear(o.Price)
	o.Refusal.Reason, o.TurnEnded, o.Forces = Legal, false, o.Forces[:0]
	o.Checks, o.Effects = o.Checks[:0], o.Effects[:0]
	o.Parts, o.Changes, o.BeforeResets = o.Parts[:0], o.Changes[:0], o.BeforeResets[:0]
}

// Refused reports whether the step may not be taken.
func (o *Outcome) Refused() bool { return o.Refusal.Reason != Legal }

// Risky reports whether there is a check or an effect.
func (o *Outcome) Risky() bool { return len(o.Checks)+len(o.Effects) > 0 }

// An Event is a check with its target, or an effect with its size.
type Event struct {
	Clause *ir.Clause
	Value  value.Value
	// Roll is set for a check that has one.
	Roll odds.Roll
	// Order is when a check is rolled among those of its outcome, which are sorted by name even
	// where several phases end in it.
	Order int
}

// Rolls appends the rolls of the checks, in the order in which they are made. It also returns a
// check that has no roll, if there is one.
func (o *Outcome) Rolls(rolls []odds.Roll) (_ []odds.Roll, lacking *ir.Clause) {
	start := len(rolls)
	rolls = append(rolls, make([]odds.Roll, len(o.Checks))...)
	for _, check := range o.Checks {
		if rolls[start+check.Order] = check.Roll; check.Clause.Odds == nil && lacking == nil {
			lacking = check.Clause
		}
	}
	return rolls, lacking
}

// A Change is a variable's new value, with the clause that gave it, if one did.
type Change struct {
	Var    *ir.Var
	Value  value.Value
	Clause *ir.Clause
}

// A Part is one number of a receipt.
type Part struct {
	Kind  ir.ClauseKind
	Pool  *ir.Pool
	Label string
	Value value.Value
	Span  source.Span
	// Origin is where a named number was declared, such as a terrain or formula, if there is one.
	Origin source.Span
	// Apart marks what is added after the move's own price: the fee of a phase, or the cost of a
	// rule that runs after one.
	Apart bool
}

func (o *Outcome) note(c *ir.Clause, x value.Value) {
	if o.Explain {
		o.Parts = append(o.Parts, Part{Kind: c.Kind, Pool: c.Pool, Label: c.Owner.Name, Value: x, Span: c.Span})
	}
}

// noteAllLeft notes that a rule after a phase took less than its cost, since no more was left.
func (o *Outcome) noteAllLeft(pool *ir.Pool, left Limit) {
	if !o.Explain {
		return
	}
	part := Part{Kind: ir.Maximum, Pool: pool, Label: "all that was left", Value: left.Amount, Span: pool.Span, Apart: true}
	if left.Clause != nil {
		part.Span = left.Clause.Span
	}
	o.Parts = append(o.Parts, part)
}

// itemise notes a cost or fee term by term, each under the name that a player would call it.
// The clause has been evaluated, so its terms evaluate too.
func (f *Frame) itemise(c *ir.Clause, total value.Value, o *Outcome) {
	apart := !f.stepping || c.Rule == nil && c.Owner != &f.move.Decl
	base := Part{Kind: c.Kind, Pool: c.Pool, Label: c.Owner.Name, Span: c.Span, Apart: apart}
	// x is nil inside a sum, where only the terms are evaluated: every partial sum would be quadratic.
	var terms func(e *ir.Expr, x *value.Value, part Part)
	terms = func(e *ir.Expr, x *value.Value, part Part) {
		switch e.Op {
		case ir.OpAdd:
			for _, arg := range e.Args {
				terms(arg, nil, part)
			}
			return
		case ir.OpIf:
			branch := e.Args[2]
			if ok, _ := f.Holds(e.Args[0]); ok {
				branch = e.Args[1]
			}
			terms(branch, x, part)
			return
		case ir.OpFormula:
			part.Label, part.Origin = e.Formula.Name, e.Formula.Span
			if e.Args[0].Op == ir.OpAdd || e.Args[0].Op == ir.OpProperty {
				terms(e.Args[0], x, part)
				return
			}
		case ir.OpVar:
			part.Label, part.Origin = e.Var.Name, e.Var.Span
		case ir.OpProperty:
			of, _ := f.Eval(e.Args[0])
			if part.Label = of.String(); e.Property != f.M.TerrainProperties[0] {
				part.Label += " " + e.Property.Name
			}
			if given := e.Property.Values[of]; given != nil {
				part.Origin = given.Span
			}
		}
		if x != nil {
			part.Value = *x
		} else {
			part.Value, _ = f.Eval(e)
		}
		if value.Sign(part.Value) != 0 {
			o.Parts = append(o.Parts, part)
		}
	}
	terms(c.Value, &total, base)
}
