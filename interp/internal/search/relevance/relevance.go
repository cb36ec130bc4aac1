// Package relevance works out from the rules, before a search starts, what a position must hold and
// when one position is at least as good as another. Call [Analyse]. It errs on the side of more,
// which costs time but never an answer, and so takes a kind of clause that it does not know to matter.
package relevance

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// An Analysis is what the rules can do, read and care about in one search. Its flags are by a
// variable's or pool's Index.
type Analysis struct {
	// Moves are the allowed ones that are not always forbidden under these inputs.
	Moves []*ir.Move
	// Forcible are those that a then may call for, and taken has both kinds.
	Forcible, taken []*ir.Move
	// Reads is what some clause may ask for.
	Reads []bool
	// Dimensions are the variables of a position, beside its node, and Open the turn's choices among them.
	Dimensions []Dimension
	Open       []*ir.Var
	// Where, if not nil, is what the last turn must end with.
	Where *ir.Expr

	f *step.Frame
	// varies is what can change in the search, and matters what can change a price or refusal.
	varies, matters []bool
	// live are the clauses that may apply.
	live []liveClause
	// The pools that have a limit for the turn, one for a phase, and in which less spent may be worse.
	turnLimited, phaseLimited, exact []bool
	// fees and spans are whether any phase may charge a fee, and any move span phases.
	fees, spans bool
}

// A liveClause is a clause on one move, or on none, with what it may read there.
type liveClause struct {
	*ir.Clause
	move  *ir.Move
	reads []*ir.Var
}

// Analyse looks at the rules from the starting position in f. Of the turn's choices only those in
// open may change. Checks and effects matter where minds says so.
func Analyse(f *step.Frame, moves []*ir.Move, open []*ir.Var, minds func(*ir.Clause) bool, where *ir.Expr) *Analysis {
	m := f.M
	a := &Analysis{Open: open, Where: where, f: f, varies: make([]bool, len(m.All)), matters: make([]bool, len(m.All))}
	for _, v := range m.All {
		fixed := v.Role == ir.Input || v.Role == ir.State && v.Resets == 0 || v.Role == ir.TurnChoice && !slices.Contains(open, v)
		a.varies[v.Index] = !fixed
	}
	// State is constant until a live clause sets it, which may in turn bring other clauses to life.
	const mostRounds = 8
	for round := 0; a.findLive(moves); round++ {
		for _, v := range m.All {
			a.varies[v.Index] = a.varies[v.Index] || round == mostRounds && v.Role == ir.State
		}
	}
	for i, c := range a.live {
		a.live[i].reads = a.reads(c.move, ir.Exprs(c.Clause)...)
	}
	a.Reads = make([]bool, len(m.All))
	a.mark(a.Reads, a.taken, true, func(liveClause) bool { return true })
	for before := []bool(nil); !slices.Equal(before, a.matters); {
		before = slices.Clone(a.matters)
		a.mark(a.matters, a.taken, false, func(c liveClause) bool {
			return (c.State == nil || a.matters[c.State.Index]) && (!c.isEvent() || minds(c.Clause))
		})
	}
	a.classifyPools()
	a.Dimensions = a.dimensions()
	return a
}

func (c liveClause) isEvent() bool { return c.Kind == ir.Check || c.Kind == ir.Effect }

// simplify takes out of an expression what is the same throughout the search, in a step of a move,
// or at rest for nil.
func (a *Analysis) simplify(move *ir.Move, e *ir.Expr) *ir.Expr {
	return ir.Simplifier{Known: func(v *ir.Var) (value.Value, bool) {
		if v == a.f.M.Builtin.Move && move != nil {
			return move.Symbol, true
		}
		x, set := a.f.Peek(v)
		return x, set && !a.varies[v.Index]
	}}.Simplify(e)
}

// always reports whether a clause's condition is the same throughout the search, and is as given.
func (a *Analysis) always(move *ir.Move, c *ir.Clause, holds bool) bool {
	return a.simplify(move, c.Condition()).Is(value.Bool(holds))
}

// reads lists what is left for some expressions to read. It overwrites them.
func (a *Analysis) reads(move *ir.Move, exprs ...*ir.Expr) []*ir.Var {
	for i, e := range exprs {
		exprs[i] = a.simplify(move, e)
	}
	return ir.Reads(exprs...)
}

// findLive lists the moves and clauses that may apply, and reports whether more state varies for it.
func (a *Analysis) findLive(moves []*ir.Move) (grew bool) {
	m := a.f.M
	a.Moves, a.Forcible, a.live = nil, nil, nil
	add := func(move *ir.Move, clauses []*ir.Clause) {
		for _, c := range clauses {
			if !a.always(move, c, false) {
				a.live = append(a.live, liveClause{Clause: c, move: move})
			}
		}
	}
	for _, move := range moves {
		if !slices.ContainsFunc(m.OnMove[move.Index].Forbids, func(c *ir.Clause) bool { return a.always(move, c, true) }) {
			a.Moves = append(a.Moves, move)
			add(move, move.Clauses)
		}
	}
	for _, clauses := range slices.Concat(m.InPhase, []*step.Clauses{m.AfterPhase, m.AfterTurn, m.Stepless}) {
		add(nil, clauses.All)
	}
	a.taken = slices.Clone(a.Moves)
	for done := 0; done != len(a.live); done++ { // a forced move brings its own clauses
		if move := a.live[done].Move; move != nil && !slices.Contains(a.Forcible, move) {
			if a.Forcible = append(a.Forcible, move); !slices.Contains(a.taken, move) {
				a.taken = append(a.taken, move)
				add(move, move.Clauses)
			}
		}
	}
	for _, c := range a.live {
		if c.State != nil && !a.varies[c.State.Index] {
			a.varies[c.State.Index], grew = true, true
		}
	}
	return grew
}

// ReadBy flags what may be read in a step of one of some moves, or when a phase ends.
func (a *Analysis) ReadBy(moves ...*ir.Move) []bool {
	flags := make([]bool, len(a.varies))
	a.mark(flags, moves, true, func(c liveClause) bool { return c.move == nil || slices.Contains(moves, c.move) })
	return flags
}

// mark flags what steps of some moves always work out, and what the chosen clauses read. It follows
// the resets of flagged state, or of all.
func (a *Analysis) mark(flags []bool, moves []*ir.Move, allResets bool, chosen func(liveClause) bool) {
	m := a.f.M
	flag := func(vars []*ir.Var) {
		for _, v := range vars {
			for ; v != nil; v = v.Follows {
				flags[v.Index] = true
			}
		}
	}
	flag(ir.Reads(&ir.Expr{Op: ir.OpProperty, Property: m.TerrainProperties[0]}))
	flag(a.reads(nil, a.Where))
	for _, pool := range m.Pools {
		flag(a.reads(nil, pool.Allowance, pool.Recovers))
	}
	for _, move := range moves {
		flag(a.reads(move, move.Nearest, move.Farthest))
		for i := 0; i < len(move.Choices) && slices.Contains(a.Forcible, move); i++ {
			flag(a.reads(move, move.Choices[i].Default))
		}
	}
	for _, c := range a.live {
		if chosen(c) {
			flag(c.reads)
		}
	}
	for _, v := range m.States {
		if v.Resets != 0 && (flags[v.Index] || allResets) {
			flag(a.reads(nil, v.Default))
		}
	}
}

// Clauses counts those that may apply, once for each move that they are on.
func (a *Analysis) Clauses() int { return len(a.live) }

// Checks lists those that may apply, once for each move that they are on.
func (a *Analysis) Checks() (checks []*ir.Clause) {
	for _, c := range a.live {
		if c.Kind == ir.Check {
			checks = append(checks, c.Clause)
		}
	}
	return checks
}

// HasRisks reports whether a check or an effect may apply.
func (a *Analysis) HasRisks() bool { return slices.ContainsFunc(a.live, liveClause.isEvent) }

// HasAfterRules reports whether a rule may apply between steps.
func (a *Analysis) HasAfterRules() bool {
	return slices.ContainsFunc(a.live, func(c liveClause) bool { return c.move == nil && c.Rule != nil })
}

// Useless reports whether a move can never help: it stays in place, sets nothing that matters, and
// could at most use up what is better kept.
func (a *Analysis) Useless(move *ir.Move) bool {
	return move.InPlace() && !slices.ContainsFunc(a.live, func(c liveClause) bool {
		switch {
		case c.move != move, c.isEvent(), c.Kind == ir.Forbid, c.Kind == ir.Budget, c.Kind == ir.Spans:
			return false
		case c.State != nil:
			return a.matters[c.State.Index]
		default:
			return c.Pool == nil || a.fees || a.spans || a.exact[c.Pool.Index]
		}
	})
}

// PriceFirst reports whether a move may be left out wherever its price is more than is left, before
// its arcs are listed. That makes the lists differ by what is left, so it must spare many arcs. And
// nothing that the step function would work out before refusing it may fail, since that would go unseen.
func PriceFirst(move *ir.Move) bool {
	return move.AnyDirection && !slices.ContainsFunc(move.Clauses, func(c *ir.Clause) bool {
		fails := ir.Failures(ir.Exprs(c)...)&ir.Undefined != 0
		switch c.Kind {
		case ir.Set, ir.Add, ir.Check, ir.Effect:
			return false
		case ir.Forbid, ir.Budget:
			return fails
		case ir.Cost, ir.Fee, ir.Multiplier:
			return fails || !c.Value.NeverNegative()
		default:
			return true
		}
	})
}
