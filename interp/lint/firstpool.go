package lint

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

func firstPoolCheck() check {
	return check{
		code: "first-pool", summary: "A move seems to pay from the first pool by accident.",
		reason: "A cost that names no pool is paid from the first. Lint takes that for a slip where the move then\n" +
			"escapes the pool that limits a turn, while another move pays a like cost from there or the same\n" +
			"move names the first pool on another line. Naming the pool settles it either way.",
		finders: []finder{{"costs in the wrong pool", findFirstPoolSlips, 1}},
	}
}

func findFirstPoolSlips(p *pass) {
	if len(p.m.Pools) < 2 {
		return
	}
	first := p.m.Pools[0]
	namesFirst := slices.ContainsFunc(p.m.Clauses(), func(c *ir.Clause) bool { return isPayment(c) && c.Pool == first && namesPool(c) })
	for _, move := range p.m.Moves {
		own := payments(move, first)
		i := slices.IndexFunc(own, func(c *ir.Clause) bool { return !namesPool(c) && c.Span.File == p.own })
		for _, pool := range p.m.Pools[1:] {
			if p.work += len(move.Clauses); i < 0 || p.exhausted() {
				break
			}
			if len(poolPrice(p.m.OnMove[move.Index].Pools[pool.Index])) > 0 || !p.limitsATurn(pool) {
				continue
			}
			twice := !p.limitsATurn(first) && slices.ContainsFunc(own, namesPool)
			if like := p.likePayment(own[i], pool, namesFirst); twice || like != nil {
				f := p.warn(firstPoolCheck, own[i].Span, "this names no pool, so %s pays from the first, %s, and takes nothing from %s; write `%s %[3]s = …`, or `%[4]s %[2]s = …` if that is meant",
					move.Name, first.Name, pool.Name, own[i].Kind)
				if like != nil {
					f.relate(like.Span, "another move pays from "+pool.Name+" here")
				}
				break
			}
		}
	}
}

// likePayment finds a move's payment from a pool that suggests that one from the first belongs there too.
func (p *pass) likePayment(c *ir.Clause, pool *ir.Pool, namesFirst bool) *ir.Clause {
	// A price by the terrain marks the pool for moving. One by another fact does so only beside its like.
	first, byFacts := c.Pool, p.valueReads(c, ir.Ground, ir.Fact)
	forMoving := func(other *ir.Clause) bool {
		return p.valueReads(other, ir.Ground) || byFacts && p.valueReads(other, ir.Fact)
	}
	for _, move := range p.m.Moves {
		fromFirst, fromPool := payments(move, first), payments(move, pool)
		if p.work += len(move.Clauses); len(fromPool) == 0 || slices.ContainsFunc(fromFirst, func(c *ir.Clause) bool { return !namesPool(c) }) {
			continue
		}
		if slices.ContainsFunc(fromPool, forMoving) && !slices.ContainsFunc(fromFirst, forMoving) && (namesFirst && byFacts || !p.limitsATurn(first)) ||
			!byFacts && namesFirst && !p.limitsATurn(first) {
			return fromPool[0]
		}
	}
	return nil
}

func (p *pass) valueReads(c *ir.Clause, roles ...ir.Role) bool {
	return slices.ContainsFunc(p.reads(&cases.Focus{Exprs: []*ir.Expr{c.Value}}), func(v *ir.Var) bool { return slices.Contains(roles, v.Role) })
}

// limitsATurn reports whether a pool has a limit that is whole again in every turn.
func (p *pass) limitsATurn(pool *ir.Pool) bool {
	p.work += len(p.m.Moves) + len(p.m.Phases)
	return pool.Allowance != nil && pool.Recovers == nil ||
		slices.ContainsFunc(slices.Concat(p.m.OnMove, p.m.InPhase), func(c *step.Clauses) bool { return len(c.Pools[pool.Index].Budgets) > 0 })
}

func isPayment(c *ir.Clause) bool { return c.Kind == ir.Cost || c.Kind == ir.Fee }

// payments returns a move's own costs and fees in a pool.
func payments(move *ir.Move, pool *ir.Pool) []*ir.Clause {
	return slices.DeleteFunc(move.OwnClauses(), func(c *ir.Clause) bool { return !isPayment(c) || c.Pool != pool })
}

func namesPool(c *ir.Clause) bool {
	words, _, _ := strings.Cut(c.Span.Text(), "=")
	return len(strings.Fields(words)) > 1
}
