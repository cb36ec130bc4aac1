package ir

import "github.com/rulec/rulec/internal/source"

// A ruleset has at most MaxRerolls rerolls, each with up to MaxUses in a turn.
const (
	MaxRerolls = 16
	MaxUses    = 100
)

// A Roll gives the chance of the checks that have its Name. Each of those has it in its [Odds].
type Roll struct {
	Decl
	// Text covers the expression.
	Text source.Span
}

// A Reroll lets so many failed checks in each turn be rolled once more.
type Reroll struct {
	Decl
	// Index is its place among the rerolls, of which the first that applies is taken.
	Index int
	// Count reads inputs only.
	Count *Expr
	// On names its checks, and is nil for all.
	On []Quote
	// Text covers its condition, if it has one.
	Text source.Span
}

// Odds are a roll and the rerolls, written out for one check.
type Odds struct {
	Roll *Roll
	// Chance is that of one roll. It has the check's own value in place of "target".
	Chance *Expr
	// Rerolls are those that are on the check, in their declared order.
	Rerolls []RerollWhen
}

// A RerollWhen is a reroll with its condition for one check, which is nil for always.
type RerollWhen struct {
	*Reroll
	When *Expr
}

// Exprs lists all that the odds work out. o may be nil.
func (o *Odds) Exprs() (all []*Expr) {
	if o == nil {
		return nil
	}
	for _, r := range o.Rerolls {
		if all = append(all, r.Count); r.When != nil {
			all = append(all, r.When)
		}
	}
	return append(all, o.Chance)
}
