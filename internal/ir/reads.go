package ir

import "slices"

// Reads lists the variables that working out the expressions may read, once each and by Index. It
// looks through formulas and into the values of properties. Nil expressions are skipped.
func Reads(exprs ...*Expr) []*Var {
	var vars []*Var
	seen := map[any]bool{}
	var visit func(e *Expr) bool
	visit = func(e *Expr) bool {
		property := e.Property
		if e.Op == OpVar && !seen[e.Var] {
			seen[e.Var] = true
			vars, property = append(vars, e.Var), e.Var.Property
		}
		if property != nil && !seen[property] {
			seen[property] = true
			for _, given := range property.Values {
				given.Walk(visit)
			}
		}
		return true
	}
	for _, e := range exprs {
		e.Walk(visit)
	}
	slices.SortFunc(vars, func(a, b *Var) int { return a.Index - b.Index })
	return vars
}

// Exprs lists the conditions, values, odds and directions of some clauses.
func Exprs(clauses ...*Clause) []*Expr {
	var all []*Expr
	for _, c := range clauses {
		if all = append(all, c.Conditions()...); c.Value != nil {
			all = append(all, c.Value)
		}
		if all = append(all, c.Odds.Exprs()...); c.Toward != nil {
			all = append(all, c.Toward)
		}
	}
	return all
}

// Clauses lists every clause once: the moves' own, the phases', and those of rules and multipliers.
func (r *Ruleset) Clauses() []*Clause {
	var all []*Clause
	for _, move := range r.Moves {
		all = append(all, move.OwnClauses()...)
	}
	for _, phase := range r.Phases {
		all = append(all, phase.Clauses...)
	}
	for _, rule := range slices.Concat(r.Rules, r.Multipliers) {
		all = append(all, rule.Clauses...)
	}
	return all
}

// Forcible lists the moves that some then names, in their declared order.
func (r *Ruleset) Forcible() []*Move {
	named := make([]bool, len(r.Moves))
	for _, c := range r.Clauses() {
		if c.Kind == Then {
			named[c.Move.Index] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Moves), func(m *Move) bool { return !named[m.Index] })
}

// Chosen lists the moves that a mover may choose.
func (r *Ruleset) Chosen() []*Move {
	return slices.DeleteFunc(slices.Clone(r.Moves), func(m *Move) bool { return m.Forced })
}

// Effects lists the names of the effects, once each.
func (r *Ruleset) Effects() (names []string) {
	seen := map[string]bool{}
	for _, c := range r.Clauses() {
		if c.Kind == Effect && !seen[c.Name] {
			names, seen[c.Name] = append(names, c.Name), true
		}
	}
	return names
}

// Exprs lists every expression that play or an answer may work out. Tests are left out, and so
// are formulas that nothing uses.
func (r *Ruleset) Exprs() []*Expr {
	all := append(Exprs(r.Clauses()...), r.Grid.Size, r.Grid.Footprint)
	for _, v := range r.Vars {
		all = append(all, v.Default)
	}
	for _, p := range slices.Concat(r.TerrainProperties, r.StanceProperties) {
		all = append(all, &Expr{Op: OpProperty, Property: p})
	}
	for _, f := range r.Figures {
		all = append(all, f.Size, f.Reach)
	}
	for _, p := range r.Pools {
		all = append(all, p.Allowance, p.Recovers)
	}
	for _, p := range r.Phases {
		all = append(all, p.Times)
	}
	for _, m := range r.Moves {
		all = append(all, m.Nearest, m.Farthest)
		for _, c := range m.Choices {
			all = append(all, c.Default)
		}
	}
	for _, reroll := range r.Rerolls {
		all = append(all, reroll.Count)
	}
	for _, report := range r.Reports {
		all = append(all, report.Body)
	}
	return slices.DeleteFunc(all, func(e *Expr) bool { return e == nil })
}

// A Failure is a set of the ways in which working something out can fail.
type Failure uint8

// The ways.
const (
	// Overflows is a number with too many digits.
	Overflows Failure = 1 << iota
	// Undefined is any other: a division by zero, a sum with impassable, a missing row.
	Undefined
)

// Failures returns how the expressions may fail, as far as their form shows. With 0 they cannot.
func Failures(exprs ...*Expr) (ways Failure) {
	for _, root := range exprs {
		root.Walk(func(e *Expr) bool {
			switch o := e.Op.Operator(); {
			case e.Op == OpLookup, e.Op == OpProperty, e.Op == OpAnswer, e.Op == OpVar && e.Var.Role == Ledger:
				ways = Overflows | Undefined
			case e.Op == OpSub, e.Op == OpMul, e.Op == OpNeg:
				if ways |= o.Fails; slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Type.Impassable }) {
					ways |= Undefined
				}
			case o != nil:
				ways |= o.Fails
			}
			return ways != Overflows|Undefined
		})
	}
	return ways
}

// NeverNegative reports whether the form of a number shows that it is at least 0.
func (e *Expr) NeverNegative() bool {
	switch e.Op {
	case OpConst:
		return e.Value.Float64() >= 0
	case OpVar:
		return e.Var.NeverNegative()
	case OpAbs, OpChance, OpChanceAtMost:
		return true
	case OpMax:
		return slices.ContainsFunc(e.Args, (*Expr).NeverNegative)
	case OpFormula, OpAdd, OpMul, OpDiv, OpMin, OpFloor, OpCeil, OpRound:
		return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.NeverNegative() })
	case OpIf:
		return e.Args[1].NeverNegative() && e.Args[2].NeverNegative()
	}
	return false
}

// A Trend is which ways something may go as a variable grows, with false below true.
type Trend uint8

// The trends.
const (
	Steady Trend = 0
	Rises  Trend = 1
	Falls  Trend = 2
	Either       = Rises | Falls
)

// Through returns the trend of a result that goes as outer says with a part that goes as t says.
func (t Trend) Through(outer Trend) (result Trend) {
	if outer&Rises != 0 {
		result = t
	}
	if outer&Falls != 0 {
		result |= t&Rises<<1 | t&Falls>>1
	}
	return result
}

// TrendOf returns which ways any of the expressions may go as v grows. Nil expressions are skipped.
func TrendOf(v *Var, exprs ...*Expr) (t Trend) {
	for _, e := range exprs {
		switch {
		case e == nil:
		case e.Var == v:
			t |= Rises
		case e.Op == OpProperty, e.Op == OpVar && e.Var.Property != nil:
			if slices.Contains(Reads(e), v) {
				return Either
			}
		case e.Op == OpFormula:
			t |= TrendOf(v, e.Args[0])
		case e.Op == OpIf:
			t |= TrendOf(v, e.Args[0]).Through(Either) | TrendOf(v, e.Args[1:]...)
		default:
			trends := anyTrend
			if o := e.Op.Operator(); o != nil {
				trends = o.Trends
			}
			for i, arg := range e.Args {
				t |= TrendOf(v, arg).Through(trends[min(i, len(trends)-1)])
			}
		}
	}
	return t
}
