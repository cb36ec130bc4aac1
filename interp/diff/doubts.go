package diff

import (
	"fmt"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
)

// doubts says why a plan may fare worse on the easier side, though no step does in any one case.
//
// With none, the direction holds by induction. Let both sides take the same steps in the same phases.
// The easier side has then spent no more, has no less left, and has the same state. So its next step is
// no worse than it would be in the harder side's position, where it was compared.
func (c *comparison) doubts(found []*finding, easier int) []string {
	m := c.m[easier]
	s := &slack{Machine: m, prover: prove.New(m), trends: map[*ir.Var]ir.Trend{}, known: map[*ir.Expr]ir.Trend{}}
	clauses := slices.Concat(m.InPhase, []*step.Clauses{m.AfterPhase, m.AfterTurn})
	moves := without(mapped(filtered(c.moves, both), func(pair [2]*ir.Move) *ir.Move { return pair[easier] }), []*ir.Move{nil})
	for _, move := range moves {
		clauses = append(clauses, m.OnMove[move.Index])
	}
	for _, f := range found {
		s.note(f)
	}
	s.spread(clauses)
	for _, list := range clauses {
		for _, clause := range list.All {
			s.judge(clause, list)
		}
	}
	s.judgeForced(filtered(moves, func(move *ir.Move) bool { return c.forcible[move.Name] }))
	if c.severalPhases() && len(s.trends) > 0 {
		s.judgePhases(clauses)
	}
	for _, move := range moves {
		s.require(ir.Steady, move.Nearest, move.Farthest)
		s.require(ir.Steady, mapped(move.Choices, func(c *ir.Choice) *ir.Expr { return c.Default })...)
	}
	s.require(ir.Steady, &ir.Expr{Op: ir.OpProperty, Property: m.TerrainProperties[0], Args: []*ir.Expr{reading(m.Builtin.Terrain)}})
	for _, pool := range m.Pools {
		s.require(ir.Rises, pool.Allowance, pool.Recovers)
		s.judgeEnds(pool, clauses)
	}
	if s.longer && len(m.AfterPhase.All) > 0 {
		s.doubt(m.AfterPhase.All[0].Span, "this runs once more for each further phase")
	}
	for _, list := range clauses {
		for _, change := range list.Changes {
			if v := change.State; c.space.Of(v).Sides[1-easier] == nil && v.Type.Kind == value.Number && !v.Clamped {
				s.doubt(change.Span, "only one side has "+v.Name+", and this may take it out of its range")
			}
		}
	}
	return s.doubts
}

// A slack is how the easier side may be better off than the harder, at one point of one plan.
type slack struct {
	*step.Machine
	prover *prove.Prover
	// trends holds the variables that may then differ, and known remembers the trends of expressions.
	trends map[*ir.Var]ir.Trend
	known  map[*ir.Expr]ir.Trend
	// roomier holds the pools whose limits are higher.
	roomier []*ir.Pool
	// free is whether some step has lost its price, and longer whether a turn has more phases.
	free, longer bool
	doubts       []string
}

func (s *slack) doubt(at source.Span, why string) {
	if line := linesAt([]source.Span{at}); len(line) > 0 {
		why = fmt.Sprintf("%s (%s:%d): %s", line[0].Text, line[0].File, line[0].Line, why)
	}
	s.doubts = append(s.doubts, why)
}

// note takes in what a finding does to the easier side's ledger.
func (s *slack) note(f *finding) {
	s.free, s.longer = s.free || f.frees, s.longer || f.Aspect == "phases"
	if f.Aspect == "map" && f.Direction != Neither {
		s.trends[s.Builtin.Corners] = ir.Falls
	}
	for _, pool := range s.Pools {
		if f.Aspect == "price" && f.pool == pool.Name || f.Aspect == "phases" {
			s.cheapen(pool)
		}
		if f.Aspect == "budget" && f.pool == pool.Name || f.Aspect == "phases" {
			s.widen(pool)
		}
	}
}

func (s *slack) cheapen(pool *ir.Pool) {
	s.trends[pool.Spent], s.trends[pool.Left] = ir.Falls, s.trends[pool.Left]|ir.Rises
	s.trends[pool.SpentInPhase] |= ir.Falls
}

func (s *slack) widen(pool *ir.Pool) {
	s.trends[pool.Left] |= ir.Rises
	s.roomier = distinct(s.roomier, []*ir.Pool{pool})
	// A step that runs on into the next phase takes more from a roomier first one.
	if slices.ContainsFunc(s.OnMove, func(c *step.Clauses) bool { return len(c.Spans) > 0 }) {
		s.trends[pool.SpentInPhase] = ir.Either
	}
}

// spread follows the slack into the pools whose prices or limits read it.
func (s *slack) spread(clauses []*step.Clauses) {
	for size := -1; size != len(s.trends)+len(s.roomier); {
		size = len(s.trends) + len(s.roomier)
		clear(s.known)
		for _, list := range clauses {
			for _, c := range list.All {
				switch {
				case c.Pool == nil || s.trendOf(ir.Exprs(c)...) == ir.Steady:
				case c.Kind == ir.Budget:
					s.widen(c.Pool)
				default:
					s.cheapen(c.Pool)
					s.free = true
				}
			}
		}
		for _, pool := range s.Pools {
			if s.trendOf(pool.Allowance, pool.Recovers) != ir.Steady {
				s.widen(pool)
			}
		}
	}
}

const readsSlack = "this reads what is spent or left, and may go against a mover who has more to spare"

// require doubts the expressions that may do other than hold still or follow one trend.
func (s *slack) require(good ir.Trend, exprs ...*ir.Expr) {
	for _, e := range exprs {
		if s.trendOf(e)&^good != ir.Steady {
			s.doubt(e.Span, readsSlack)
		}
	}
}

// judge doubts a clause that may work against the mover who is better off.
func (s *slack) judge(c *ir.Clause, among *step.Clauses) {
	when, amount := s.guarded(c.Conditions()), s.trendOf(c.Value, c.Toward)
	if c.Odds != nil && s.trendOf(c.Odds.Exprs()...) != ir.Steady {
		s.doubt(c.Span, readsSlack)
		return
	} else if c.Odds != nil {
		amount = ir.Steady // its target does not bear on its chance
	}
	if when|amount == ir.Steady {
		return
	}
	// A clause that does not apply is as good as one with this value. With good, less is better.
	without, good := math.Inf(-1), ir.Falls
	positive := func(list []*ir.Clause) bool {
		return !slices.ContainsFunc(list, func(c *ir.Clause) bool { return s.bounds(c.Value).Low() < 0 })
	}
	switch c.Kind {
	case ir.Forbid, ir.Check, ir.Minimum:
	case ir.Cost, ir.Fee, ir.Multiplier:
		p := &among.Pools[c.Pool.Index]
		floored := slices.ContainsFunc(p.Shapes, func(c *ir.Clause) bool { return c.Kind == ir.Minimum && len(c.Conditions()) == 0 }) && positive(p.Shapes)
		if !positive(p.Multipliers) || !positive(slices.Concat(p.Costs, p.Fees)) && (!floored || c.Kind == ir.Multiplier) || c.Name != "" && s.bounds(c.Value).Low() < 1 {
			good = ir.Steady
		}
		without = float64(count(c.Kind == ir.Multiplier))
	case ir.Maximum:
		without = math.Inf(1)
	case ir.Budget:
		without, good = math.Inf(1), ir.Rises
	default:
		good = ir.Steady
	}
	switch x := s.bounds(c.Value); {
	case when == ir.Steady:
	case x.Fails:
		when = ir.Either
	case c.Value == nil || x.Low() >= without:
	case x.High() <= without:
		when = when.Through(ir.Falls)
	default:
		when = ir.Either
	}
	// A phase's budget and fee also decide which step pays that fee.
	if (when|amount)&^good != ir.Steady || slices.Contains(s.InPhase, among) && slices.ContainsFunc(among.All, isFee) {
		s.doubt(c.Span, readsSlack)
	}
}

// judgePhases doubts the rolls that depend on the phase, since a step with more to spare fits an earlier one. So it
// does the prices that moves pay from a pool with slack.
func (s *slack) judgePhases(clauses []*step.Clauses) {
	ofPhase := func(v *ir.Var) bool {
		return v == s.Builtin.Phase || v.Resets == ir.AfterPhase || v.Role == ir.Ledger && !slices.ContainsFunc(s.Pools, func(p *ir.Pool) bool { return p.Spent == v })
	}
	for _, list := range clauses {
		felt := filtered(list.Checks, func(c *ir.Clause) bool { return c.Odds != nil })
		for _, pool := range s.Pools {
			if slices.Contains(s.OnMove, list) && s.trends[pool.Left] != ir.Steady {
				felt = append(felt, pricing(list, pool)...)
			}
		}
		for _, c := range felt {
			if slices.ContainsFunc(ir.Reads(ir.Exprs(c)...), ofPhase) {
				s.doubt(c.Span, "a step that fits an earlier phase is made there, and this may go worse for it")
			}
		}
	}
}

func isFee(c *ir.Clause) bool { return c.Kind == ir.Fee }

// judgeEnds doubts what phases and their ends charge a pool, where the slack can make that more.
func (s *slack) judgeEnds(pool *ir.Pool, clauses []*step.Clauses) {
	var budgets []*ir.Clause
	for _, list := range clauses {
		budgets = append(budgets, list.Pools[pool.Index].Budgets...)
	}
	// A reserve of which less was spent in earlier turns has more for this one.
	saves := pool.Recovers != nil && s.trends[pool.Spent] != ir.Steady && (len(budgets) > 0 || s.isRead(pool.Spent, pool.SpentInPhase))
	// An allowance that the end of a phase changes leaves another amount for the end of the turn.
	shifts := s.trends[pool.Spent] != ir.Steady && slices.ContainsFunc(ir.Reads(pool.Allowance), func(v *ir.Var) bool {
		return v.Resets == ir.AfterPhase || slices.ContainsFunc(s.AfterPhase.Changes, func(c *ir.Clause) bool { return c.State == v })
	})
	if charges := slices.Concat(pricing(s.AfterPhase, pool), pricing(s.AfterTurn, pool)); len(charges) > 0 && (saves || shifts || slices.Contains(s.roomier, pool)) {
		s.doubt(charges[0].Span, "this takes no more than is left, so it may take more where more is left")
	}
	varies := func(exprs ...*ir.Expr) bool {
		return slices.ContainsFunc(ir.Reads(exprs...), func(v *ir.Var) bool { return v.Role != ir.Input })
	}
	for _, phase := range s.InPhase {
		for _, fee := range pricing(phase, pool) {
			ownLimits := slices.ContainsFunc(s.OnMove, func(c *step.Clauses) bool { return len(c.Pools[pool.Index].Budgets) > 0 })
			if s.free && (ownLimits || varies(append(ir.Exprs(fee), pool.Allowance)...)) {
				s.doubt(fee.Span, "a free step leaves this to a later one, which may pay more or be unable to")
			}
		}
	}
}

// isRead reports whether any expression that was looked at names one of some variables.
func (s *slack) isRead(vars ...*ir.Var) bool {
	for e := range s.known {
		if slices.Contains(vars, e.Var) {
			return true
		}
	}
	return false
}
