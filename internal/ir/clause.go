package ir

import (
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// ClauseKind is a clause's keyword.
type ClauseKind uint8

// The kinds of clause, with the fields of Clause that each uses.
const (
	Spans        ClauseKind = iota // Phases
	Forbid                         // Name is the reason
	Cost                           // Pool, Value
	Multiplier                     // Pool, Value; Name is its "worst of" group, or empty
	Fee                            // Pool, Value
	RoundUp                        // Pool; Value is the multiple to round to
	RoundDown                      // as RoundUp
	RoundNearest                   // as RoundUp
	Minimum                        // Pool, Value
	Maximum                        // Pool, Value
	Budget                         // Pool, Value
	Set                            // State, Value
	Add                            // State, Value
	Check                          // Name; Value is the target, or nil
	Effect                         // Name, Value
	Then                           // Move, Toward; Value is how many times
)

// String returns the keyword.
func (k ClauseKind) String() string {
	return [...]string{
		"spans", "forbid", "cost", "multiplier", "fee", "round up", "round down", "round nearest",
		"minimum", "maximum", "budget", "set", "add", "check", "effect", "then",
	}[k]
}

// A Clause is one line of a move, rule or phase. One Clause serves every move that its rule is on.
type Clause struct {
	Kind ClauseKind
	Span source.Span
	// Owner is the move, rule, multiplier or phase in which it stands.
	Owner *Decl
	// Rule is the rule or multiplier in which it stands, or nil.
	Rule *Rule
	// When is its own condition, or nil. [Clause.Conditions] has all of them.
	When *Expr

	Pool   *Pool
	State  *Var
	Name   string
	Phases []*Phase
	Move   *Move
	// Toward is nil on areas. Where the file gives none, it reads direction or facing, and has no span.
	Toward *Expr
	// Value is filled in where the file leaves a 1 unsaid.
	Value *Expr
	// Odds are nil, except for a check that has a roll.
	Odds *Odds
}

// Conditions returns what must hold for the clause to apply, in the order in which it is tried: its
// rule's condition, then its own. It is empty for a clause that always applies.
func (c *Clause) Conditions() []*Expr {
	all := make([]*Expr, 0, 2)
	if c.Rule != nil && c.Rule.When != nil {
		all = append(all, c.Rule.When)
	}
	if c.When != nil {
		all = append(all, c.When)
	}
	return all
}

// Condition joins the clause's conditions with "and". It is nil for a clause that always applies.
func (c *Clause) Condition() *Expr {
	switch all := c.Conditions(); len(all) {
	case 0:
		return nil
	case 1:
		return all[0]
	default:
		return &Expr{Op: OpAnd, Span: c.When.Span, Type: Type{Kind: value.Boolean}, Args: all}
	}
}
