// Package step is the one function that decides a step: may it be taken, what does it cost, and
// what follows. Plans, searches, lint and diff all call it, so they cannot disagree.
//
// Make one [Machine] for a ruleset and a [Frame] for each goroutine, give the frame a Supply, and
// call [Frame.Step] and [Frame.Next]. The stages of a step are exported too, for callers that
// vary only what one stage reads.
package step

import (
	"cmp"
	"slices"
	"sync"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
)

// A Machine is a ruleset with its clauses sorted by the stage that uses them.
// It is safe for concurrent use.
type Machine struct {
	*ir.Ruleset
	// All is the ruleset's Vars, then the rest of the ledger, which no expression can name.
	All []*ir.Var
	// Nth counts a repeated phase from 1, and Drawn is whether this phase's fee has been paid.
	Nth, Drawn *ir.Var
	// Owed is what each pool that is a reserve has yet to recover from earlier turns; nil for others.
	Owed []*ir.Var
	// Times is how often each repeated phase comes in this turn; nil for others.
	Times []*ir.Var
	// Due numbers the forced steps that the mover has yet to take, and is nil if the rules have none.
	Due *ir.Var

	// OnMove and InPhase hold the clauses of each move and phase, by its Index.
	OnMove, InPhase []*Clauses
	// AfterPhase and AfterTurn hold those of the rules that run then.
	AfterPhase, AfterTurn *Clauses
	// Stepless holds the budgets that limit a pool even where there is no step.
	Stepless *Clauses

	compiler eval.Compiler
	phases   map[value.Value]*ir.Phase
	terrains map[value.Value]*ir.Entry
	resets   map[ir.Timing][]*ir.Var
	// mayBlock is whether any terrain can be impassable, and maySkip whether any phase can come 0 times.
	mayBlock, maySkip bool
	read              func() []*ir.Var
}

// Clauses are those that are in force together.
type Clauses struct {
	All []*ir.Clause
	// Forbids are in the order of their reasons, so that the first to hold is the refusal.
	Forbids []*ir.Clause
	// Pools holds the clauses of each pool, by its Index.
	Pools []PoolClauses
	// Changes are the sets, then the adds.
	Spans, Changes, Checks, Effects, Forces []*ir.Clause

	hasBudget, hasFee bool
}

// PoolClauses are those that bear on one pool. Shapes are roundings, minimums and maximums.
type PoolClauses struct {
	Costs, Multipliers, Fees, Shapes, Budgets []*ir.Clause
}

// New prepares a ruleset.
func New(r *ir.Ruleset) *Machine {
	m := &Machine{
		Ruleset: r, All: slices.Clone(r.Vars),
		Owed: make([]*ir.Var, len(r.Pools)), Times: make([]*ir.Var, len(r.Phases)),
		phases: map[value.Value]*ir.Phase{}, terrains: map[value.Value]*ir.Entry{}, resets: map[ir.Timing][]*ir.Var{},
	}
	m.Nth, m.Drawn = m.ledger("phase.nth", value.Number), m.ledger("phase.drawn", value.Boolean)
	for _, p := range r.Pools {
		if p.Recovers != nil {
			m.Owed[p.Index] = m.ledger("owed."+p.Name, value.Number)
		}
	}
	for _, p := range r.Phases {
		if p.Times != nil {
			m.Times[p.Index] = m.ledger("times."+p.Name, value.Number)
			m.maySkip = m.maySkip || p.Times.Op != ir.OpConst || p.Times.Is(value.Int(0))
		}
		m.phases[p.Symbol] = p
		m.InPhase = append(m.InPhase, m.sort(p.Clauses))
	}
	for _, move := range r.Moves {
		m.OnMove = append(m.OnMove, m.sort(move.Clauses))
	}
	for _, t := range r.Terrains {
		m.terrains[t.Symbol] = t
		if cost := r.TerrainProperties[0].Values[t.Symbol]; cost != nil && cost.Type.Impassable {
			m.mayBlock = true
		}
	}
	for _, v := range r.States {
		m.resets[v.Resets] = append(m.resets[v.Resets], v)
	}
	if len(r.Forcible()) > 0 {
		m.Due = m.ledger("forced.due", value.Number)
	}
	m.sortRules()
	m.read = sync.OnceValue(func() []*ir.Var { return ir.Reads(r.Exprs()...) })
	return m
}

func (m *Machine) ledger(name string, kind value.Kind) *ir.Var {
	v := &ir.Var{Decl: ir.Decl{Name: name}, Index: len(m.All), Role: ir.Ledger, Type: ir.Type{Kind: kind}}
	if kind == value.Boolean {
		v.Domain.Values = []value.Value{value.Bool(false), value.Bool(true)}
	}
	m.All = append(m.All, v)
	return v
}

func (m *Machine) sortRules() {
	var byTiming [ir.AfterTurn + 1][]*ir.Clause
	for _, rule := range m.Rules {
		for _, c := range rule.Clauses {
			if rule.Timing != ir.OnMoves || rule.On == nil && c.Kind == ir.Budget && !needsStep(c) {
				byTiming[rule.Timing] = append(byTiming[rule.Timing], c)
			}
		}
	}
	m.Stepless = m.sort(byTiming[ir.OnMoves])
	m.AfterPhase, m.AfterTurn = m.sort(byTiming[ir.AfterPhase]), m.sort(byTiming[ir.AfterTurn])
}

func needsStep(c *ir.Clause) bool {
	return slices.ContainsFunc(ir.Reads(ir.Exprs(c)...), func(v *ir.Var) bool {
		return v.Role == ir.Fact || v.Role == ir.StepChoice
	})
}

func (m *Machine) sort(all []*ir.Clause) *Clauses {
	s := &Clauses{All: all, Pools: make([]PoolClauses, len(m.Pools))}
	for _, c := range all {
		list := s.listFor(c)
		*list = append(*list, c)
		s.hasBudget = s.hasBudget || c.Kind == ir.Budget
		s.hasFee = s.hasFee || c.Kind == ir.Fee
	}
	slices.SortStableFunc(s.Forbids, func(a, b *ir.Clause) int { return alphabetical(a.Name, b.Name) })
	slices.SortStableFunc(s.Changes, func(a, b *ir.Clause) int { return cmp.Compare(a.Kind, b.Kind) })
	return s
}

func (s *Clauses) listFor(c *ir.Clause) *[]*ir.Clause {
	switch c.Kind {
	case ir.Spans:
		return &s.Spans
	case ir.Forbid:
		return &s.Forbids
	case ir.Set, ir.Add:
		return &s.Changes
	case ir.Check:
		return &s.Checks
	case ir.Effect:
		return &s.Effects
	case ir.Then:
		return &s.Forces
	case ir.Cost:
		return &s.Pools[c.Pool.Index].Costs
	case ir.Multiplier:
		return &s.Pools[c.Pool.Index].Multipliers
	case ir.Fee:
		return &s.Pools[c.Pool.Index].Fees
	case ir.Budget:
		return &s.Pools[c.Pool.Index].Budgets
	default:
		return &s.Pools[c.Pool.Index].Shapes
	}
}

// TerrainOf returns the terrain that a symbol names, or nil.
func (m *Machine) TerrainOf(symbol value.Value) *ir.Entry { return m.terrains[symbol] }

// PhaseOf returns the phase that a symbol names, or nil.
func (m *Machine) PhaseOf(symbol value.Value) *ir.Phase { return m.phases[symbol] }

// MayBlock reports whether any terrain can be impassable.
func (m *Machine) MayBlock() bool { return m.mayBlock }

// Reads reports whether play or an answer may read v.
func (m *Machine) Reads(v *ir.Var) bool { return slices.Contains(m.read(), v) }
