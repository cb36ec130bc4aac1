package step

import (
	"fmt"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// Reason is why a step is refused.
type Reason uint8

// The reasons, with the fields of Refusal that each uses.
const (
	Legal             Reason = iota
	OutOfRange               // Move; Need is the distance, and the range is Nearest to Have
	Crooked                  // Move
	TooFar                   // Move
	Impassable               // Thing is the terrain
	CrossesImpassable        // Move
	Barred                   // Thing is the edge
	Forbidden                // Clause
	Priceless                // Clause is the cost that is impassable
	OverBudget               // Pool, Need, Have; Clause is the budget, or nil for the allowance
	Unlinked                 // Move
	OffMap                   // Move
	Skipped                  // Thing is the phase
)

// A Refusal holds what is needed to explain a "no". The words are made only when asked for.
type Refusal struct {
	Reason              Reason
	Clause              *ir.Clause
	Move                *ir.Move
	Pool                *ir.Pool
	Thing               *ir.Decl
	Need, Have, Nearest value.Value
}

// Kind returns "budget" for a step that costs too much, and "rule" for any other.
func (r *Refusal) Kind() string {
	if r.Reason == OverBudget {
		return "budget"
	}
	return "rule"
}

// Message says why.
func (r *Refusal) Message() string {
	switch r.Reason {
	case OutOfRange:
		switch value.Compare(r.Nearest, r.Have) {
		case 0:
			return fmt.Sprintf("%s covers a distance of %s, not %s", r.Move.Name, r.Have, r.Need)
		case 1:
			return fmt.Sprintf("%s has no range here: at least %s, but at most %s", r.Move.Name, r.Nearest, r.Have)
		}
		return fmt.Sprintf("%s covers a distance of %s to %s, not %s", r.Move.Name, r.Nearest, r.Have, r.Need)
	case Crooked:
		return r.Move.Name + " goes in a straight line along the grid"
	case TooFar:
		return "on a map, " + r.Move.Name + " goes one cell at a time"
	case Unlinked:
		if r.Move.Along == nil {
			return "no neighbouring areas lead there"
		}
		return r.Move.Name + " goes only along " + source.List(ir.Names(r.Move.Along), "or") + ", and none leads there"
	case OffMap:
		return "the map ends there"
	case Skipped:
		return "the phase " + r.Thing.Name + " does not come in this turn"
	case Impassable:
		return r.Thing.Name + " is impassable"
	case CrossesImpassable:
		return r.Move.Name + " cannot cross an impassable cell"
	case Barred:
		return "the " + r.Thing.Name + " is in the way"
	case Forbidden:
		return r.Clause.Name
	case Priceless:
		return "that is impassable for " + r.Clause.Owner.Name
	case OverBudget:
		under := ""
		if r.Clause != nil {
			under = " under the budget of " + r.Clause.Owner.Name
		}
		return fmt.Sprintf("needs %s, with %s left%s", value.Amount(r.Need, r.Pool.Name), r.Have, under)
	default:
		return ""
	}
}

// Span returns the line that said no. It is zero for a wall that only the map knows.
func (r *Refusal) Span() source.Span {
	switch {
	case r.Clause != nil:
		return r.Clause.Span
	case r.Thing != nil:
		return r.Thing.Span
	case r.Pool != nil:
		return r.Pool.Span
	case r.Move != nil && r.Reason == OutOfRange && r.Move.Nearest != nil:
		return r.Move.RangeSpan
	case r.Move != nil:
		return r.Move.NameSpan
	default:
		return source.Span{}
	}
}
