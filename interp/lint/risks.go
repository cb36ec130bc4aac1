package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

// moveRisks lists all that a step of a move works out.
func (p *pass) moveRisks(move *ir.Move) []risk {
	m, a := p.m, moveAct(move)
	clauses := m.OnMove[move.Index]
	var risks []risk
	for _, e := range slices.Compact([]*ir.Expr{move.Nearest, move.Farthest}) {
		if e != nil {
			risks = append(risks, p.exprRisk(a, e))
		}
	}
	for _, c := range move.Choices {
		risks = append(risks, p.choiceRisk(a, c))
	}
	if m.MayBlock() && move.Index == 0 {
		cost := &ir.Expr{Op: ir.OpProperty, Span: move.NameSpan, Property: m.TerrainProperties[0], Args: []*ir.Expr{variable(m.Builtin.Terrain)}}
		risks = append(risks, p.exprRisk(a, cost))
	}
	for i := range risks {
		risks[i].early = true
	}
	risks = append(risks, p.clauseRisks(a, clauses)...)
	pays := false
	for _, pool := range m.Pools {
		if len(poolPrice(clauses.Pools[pool.Index])) > 0 {
			pays = true
			if pool.Allowance != nil {
				risks = append(risks, p.exprRisk(a, pool.Allowance))
			}
		}
	}
	for _, phase := range m.Phases {
		if pays && !p.exhausted() {
			risks = append(risks, p.phaseRisks(a, phase)...)
		}
	}
	return risks
}

// phaseRisks lists a phase's budgets and fees, which can fail only once a plan is in that phase.
func (p *pass) phaseRisks(a act, phase *ir.Phase) []risk {
	risks := p.clauseRisks(a, p.m.InPhase[phase.Index])
	for i, r := range risks {
		risks[i].run = func(f *step.Frame) error {
			if now, err := f.Phase(); now != phase {
				return err
			}
			return r.run(f)
		}
	}
	return risks
}

// restRisks lists what is worked out at the end of a phase or turn, and for an answer.
func (p *pass) restRisks() []risk {
	m, end := p.m, act{word: notation.End}
	risks := slices.Concat(p.clauseRisks(act{word: notation.Next}, m.AfterPhase), p.clauseRisks(end, m.AfterTurn))
	for _, pool := range m.Pools {
		if pool.Recovers != nil {
			r := p.exprRisk(end, pool.Recovers)
			r.focus.Exprs = append(r.focus.Exprs, below(pool.Recovers, value.Int(0)))
			r.fails = func() bool { s := p.prover.Eval(pool.Recovers); return s.Fails || s.Low() < 0 }
			r.run = func(f *step.Frame) error { _, err := f.Recovery(pool); return err }
			risks = append(risks, r)
		}
	}
	for _, phase := range m.Phases {
		if phase.Times != nil {
			r, allowed := p.exprRisk(act{word: notation.Next}, phase.Times), repeats()
			r.focus.Exprs = append(r.focus.Exprs, ends(phase.Times, allowed)...)
			r.fails = func() bool { return p.mayLeave(m.Times[phase.Index], allowed, phase.Times) }
			r.run = func(f *step.Frame) error { _, err := f.Initial(m.Times[phase.Index]); return err }
			risks = append(risks, r)
		}
	}
	for _, report := range m.Reports {
		risks = append(risks, p.exprRisk(act{}, report.Body))
	}
	return risks
}

// startRisks lists defaults, starting values, sizes, and the formulas that only eval can ask for.
func (p *pass) startRisks() []risk {
	m := p.m
	var risks []risk
	alone := func(e *ir.Expr, ask string) *risk {
		risks = append(risks, p.exprRisk(act{}, e))
		risks[len(risks)-1].ask = ask
		return &risks[len(risks)-1]
	}
	for _, v := range slices.Concat(m.Inputs, m.States, m.TurnChoices) {
		if v.Default.Op != ir.OpConst {
			r := alone(v.Default, v.Name)
			r.focus.Exprs = append(r.focus.Exprs, ends(v.Default, &v.Domain)...)
			r.fails = func() bool { return p.mayLeave(v, &v.Domain, v.Default) }
			r.run = func(f *step.Frame) error { _, err := f.Initial(v); return err }
		}
	}
	sizes := []*ir.Expr{m.Grid.Size, m.Grid.Footprint}
	for _, figure := range m.Figures {
		sizes = append(sizes, figure.Size, figure.Reach)
	}
	for _, e := range sizes {
		if e.Op != ir.OpConst {
			alone(e, e.Span.Text())
		}
	}
	// Where a formula is used, its conditions may keep it from the cases in which it would fail.
	used := p.mentions(false)
	for _, formula := range m.Formulas {
		if formula.Body != nil && !used[formula.Name] {
			alone(formula.Body, formula.Name)
		}
	}
	return risks
}

func (p *pass) mayLeave(v *ir.Var, d *ir.Domain, e *ir.Expr) bool {
	s := p.prover.Eval(e)
	return s.Fails || !p.prover.Fits(v, d, s)
}

func (p *pass) exprRisk(a act, e *ir.Expr) risk {
	return risk{
		act: a, at: e.Span, focus: cases.Focus{Exprs: []*ir.Expr{e}},
		fails: func() bool { return p.prover.Eval(e).Fails },
		run:   func(f *step.Frame) error { _, err := f.Eval(e); return err },
	}
}

func (p *pass) choiceRisk(a act, c *ir.Choice) risk {
	r := p.exprRisk(a, c.Default)
	r.focus.Exprs = append(r.focus.Exprs, ends(c.Default, &c.Domain)...)
	r.fails = func() bool { return p.mayLeave(c.Var, &c.Domain, c.Default) }
	r.run = func(f *step.Frame) error { _, err := f.DefaultChoice(c); return err }
	return r
}

// clauseRisks lists each price, each state's changes, and each other clause.
func (p *pass) clauseRisks(a act, clauses *step.Clauses) []risk {
	p.work += len(p.m.Pools) + 8*len(clauses.All)
	var risks []risk
	add := func(at source.Span, focus cases.Focus, fails func() bool, run func(*step.Frame) error) {
		risks = append(risks, risk{act: a, at: at, focus: focus, fails: fails, run: run, among: clauses})
	}
	for _, pool := range p.m.Pools {
		c := clauses.Pools[pool.Index]
		if all := poolPrice(c); len(all) > 0 {
			o := p.m.NewOutcome(false)
			p.work += len(p.m.Pools)
			add(all[0].Span, cases.Focus{Clauses: all, Exprs: []*ir.Expr{below(total(nil, slices.Concat(c.Costs, c.Fees)), value.Int(0))}},
				func() bool { return p.prover.Price(clauses, pool).Fails },
				func(f *step.Frame) error { o.Clear(); _, err := f.Price(clauses, pool, o); return err })
			for _, m := range c.Multipliers {
				risks[len(risks)-1].focus.Exprs = append(risks[len(risks)-1].focus.Exprs, below(m.Value, value.Int(0)))
			}
		}
	}
	for _, changes := range prove.ByState(clauses.Changes) {
		v := changes[0].State
		focus := cases.Focus{Clauses: changes, Exprs: ends(total(variable(v), changes), &v.Domain)}
		add(changes[0].Span, focus,
			func() bool { return p.prover.Changed(v, changes).Fails },
			func(f *step.Frame) error { _, err := f.Changes(changes); return err })
	}
	if forces := clauses.Forces; len(forces) > 0 {
		add(forces[0].Span, cases.Focus{Clauses: forces, Exprs: ends(total(nil, forces), repeats())},
			func() bool { return p.forcesMayFail(forces) },
			func(f *step.Frame) error { _, err := f.Forced(forces); return err })
	}
	for _, c := range clauses.All {
		if !slices.Contains([]ir.ClauseKind{ir.Forbid, ir.Spans, ir.Budget, ir.Check, ir.Effect}, c.Kind) {
			continue
		}
		add(c.Span, cases.Focus{Clauses: []*ir.Clause{c}, Exprs: oddsEnds(c.Odds)},
			func() bool { return p.prover.Amount(c, prove.One(value.Int(0))).Fails || p.oddsMayFail(c) },
			func(f *step.Frame) error { _, err := f.Events([]*ir.Clause{c}, nil); return err })
	}
	return risks
}

// What follows makes expressions that are never run. They show the enumeration where a sum passes
// a limit, so that its windows reach that far.

func variable(v *ir.Var) *ir.Expr { return &ir.Expr{Op: ir.OpVar, Var: v, Type: v.Type} }

func below(e *ir.Expr, x value.Value) *ir.Expr {
	return &ir.Expr{Op: ir.OpLess, Type: ir.Type{Kind: value.Boolean}, Args: []*ir.Expr{e, {Value: x}}}
}

func ends(e *ir.Expr, d *ir.Domain) []*ir.Expr {
	switch {
	case d.IsRange():
		return []*ir.Expr{below(e, d.Low), below(e, d.High)}
	case len(d.Values) > 0 && value.KindOf(d.Values[0]) == value.Number:
		return []*ir.Expr{below(e, slices.MinFunc(d.Values, value.Compare)), below(e, slices.MaxFunc(d.Values, value.Compare))}
	default:
		return nil
	}
}

// total adds clauses to a start, or to 0. Each may or may not apply, and a set replaces the sum.
func total(start *ir.Expr, clauses []*ir.Clause) *ir.Expr {
	const most = 32
	if start == nil {
		start = &ir.Expr{}
	}
	either := func(a, b *ir.Expr) *ir.Expr {
		return &ir.Expr{Op: ir.OpIf, Args: []*ir.Expr{{Value: value.Bool(true), Type: ir.Type{Kind: value.Boolean}}, a, b}}
	}
	for _, c := range clauses[:min(len(clauses), most)] {
		if c.Kind == ir.Set {
			start = either(c.Value, start)
		} else {
			start = &ir.Expr{Op: ir.OpAdd, Args: []*ir.Expr{start, either(c.Value, &ir.Expr{})}}
		}
	}
	return start
}
