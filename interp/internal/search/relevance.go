package search

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// relevance is what the rules can do, read and care about in one search. It errs on the side of
// more, which costs time but never an answer. Its lists are by a variable's or pool's Index.
type relevance struct {
	f *step.Frame
	// moves are the allowed ones that are not always forbidden under these inputs.
	moves []*ir.Move
	// varies is what can change in the search; read is what some live clause may ask for; and
	// matters is what can change a price or refusal.
	varies, read, matters []bool
	// The pools that have a limit for the turn, one for a phase, and in which less spent may be worse.
	turnLimited, phaseLimited, exact []bool

	// fees and spans are whether any phase may charge a fee, and any move span phases.
	fees, spans bool
	// live are the clauses that may apply, each with the move that it is on, or nil.
	live      []liveClause
	elsewhere []*ir.Var
}

type liveClause struct {
	*ir.Clause
	move *ir.Move
}

// analyse looks at the rules from the starting position in f.
func analyse(f *step.Frame, moves []*ir.Move, pinned func(*ir.Var) bool, safe bool) *relevance {
	m := f.M
	r := &relevance{f: f, varies: make([]bool, len(m.All)), read: make([]bool, len(m.All)), matters: make([]bool, len(m.All))}
	for _, v := range m.All {
		fixed := v.Role == ir.Input || v.Role == ir.State && v.Resets == 0 || v.Role == ir.TurnChoice && pinned(v) || v == m.Builtin.Move
		r.varies[v.Index] = !fixed
	}
	// State is constant until a live clause sets it, which may in turn bring other clauses to life.
	const mostRounds = 8
	for round := 0; r.findLive(moves); round++ {
		for _, v := range m.All {
			r.varies[v.Index] = r.varies[v.Index] || round == mostRounds && v.Role == ir.State
		}
	}
	r.markAll(r.read, true, func(liveClause) bool { return true })
	for before := -1; ; {
		r.markAll(r.matters, false, func(c liveClause) bool {
			switch c.Kind {
			case ir.Set, ir.Add:
				return r.matters[c.State.Index]
			case ir.Check, ir.Effect:
				return safe
			default:
				return true
			}
		})
		if before == count(r.matters) {
			break
		}
		before = count(r.matters)
	}
	r.classifyPools()
	return r
}

func count(flags []bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}

// within runs do with the frame in a step of a move, or at rest for nil.
func (r *relevance) within(move *ir.Move, do func()) {
	defer r.f.Undo(r.f.Mark())
	if move != nil {
		r.f.Enter(move)
		defer r.f.Leave()
	}
	do()
}

// findLive lists the moves and clauses that may apply, and reports whether more state varies for it.
func (r *relevance) findLive(moves []*ir.Move) (grew bool) {
	m := r.f.M
	r.moves, r.live = nil, nil
	add := func(move *ir.Move, clauses []*ir.Clause) {
		for _, c := range clauses {
			if applies, known := r.decide(guards(c)...); applies || !known {
				r.live = append(r.live, liveClause{c, move})
			}
		}
	}
	for _, move := range moves {
		r.within(move, func() {
			if !slices.ContainsFunc(m.OnMove[move.Index].Forbids, r.always) {
				r.moves = append(r.moves, move)
				add(move, move.Clauses)
			}
		})
	}
	for _, clauses := range slices.Concat(m.InPhase, []*step.Clauses{m.AfterPhase, m.AfterTurn, m.Stepless}) {
		add(nil, clauses.All)
	}
	for _, c := range r.live {
		if c.State != nil && !r.varies[c.State.Index] {
			r.varies[c.State.Index], grew = true, true
		}
	}
	return grew
}

func guards(c *ir.Clause) []*ir.Expr {
	if c.Rule != nil {
		return []*ir.Expr{c.Rule.When, c.When}
	}
	return []*ir.Expr{c.When}
}

func (r *relevance) always(c *ir.Clause) bool {
	applies, known := r.decide(guards(c)...)
	return applies && known
}

// decide tells whether conditions all hold, if that is the same throughout the search. It goes left
// to right as evaluation does, so that what it rules out is never evaluated either.
func (r *relevance) decide(conditions ...*ir.Expr) (holds, known bool) {
	for _, e := range conditions {
		if holds, known = r.truth(e); !holds || !known {
			return false, known
		}
	}
	return true, true
}

func (r *relevance) truth(e *ir.Expr) (holds, known bool) {
	switch {
	case e == nil:
		return true, true
	case e.Op == ir.OpFormula, e.Op == ir.OpAnd:
		return r.decide(e.Args...)
	case e.Op == ir.OpNot:
		holds, known = r.truth(e.Args[0])
		return !holds, known
	case e.Op == ir.OpOr:
		for _, arg := range e.Args {
			if holds, known = r.truth(arg); holds || !known {
				return holds, known
			}
		}
		return false, true
	}
	x, known := r.constant(e)
	return x.True(), known
}

// constant returns the value of an expression, if that is the same throughout the search.
func (r *relevance) constant(e *ir.Expr) (value.Value, bool) {
	for _, v := range step.MayRead(e) {
		if _, set := r.f.Peek(v); r.varies[v.Index] || !set {
			return value.Value{}, false
		}
	}
	x, err := r.f.Eval(e)
	return x, err == nil
}

// markAll flags what the search always evaluates, and what the chosen live clauses read. It follows
// the resets of flagged state, or of all.
func (r *relevance) markAll(flags []bool, allResets bool, chosen func(liveClause) bool) {
	m := r.f.M
	w := walker{r, flags, map[*ir.Property]bool{}}
	w.property(m.TerrainProperties[0])
	for _, pool := range m.Pools {
		w.walk(pool.Allowance, pool.Recovers)
	}
	for _, move := range r.moves {
		r.within(move, func() { w.walk(move.Nearest, move.Farthest) })
	}
	for _, c := range r.live {
		if chosen(c) {
			r.within(c.move, func() { w.walk(append(guards(c.Clause), c.Value)...) })
		}
	}
	for _, v := range m.States {
		if v.Resets != 0 && (flags[v.Index] || allResets) {
			w.walk(v.Default)
		}
	}
}

type walker struct {
	*relevance
	flags []bool
	seen  map[*ir.Property]bool
}

func (w walker) walk(exprs ...*ir.Expr) {
	for _, e := range exprs {
		e.Walk(w.visit)
	}
}

func (w walker) visit(e *ir.Expr) bool {
	switch e.Op {
	case ir.OpVar:
		w.variable(e.Var)
	case ir.OpProperty:
		w.property(e.Property)
	case ir.OpIf:
		if holds, known := w.truth(e.Args[0]); known && holds {
			w.walk(e.Args[1])
			return false
		} else if known {
			w.walk(e.Args[2])
			return false
		}
	case ir.OpAnd, ir.OpOr:
		if holds, known := w.truth(e.Args[0]); known && holds == (e.Op == ir.OpOr) {
			return false
		}
	}
	return true
}

// property flags all that a property's values name. It prunes nothing, since it is seen once for all moves.
func (w walker) property(p *ir.Property) {
	if w.seen[p] {
		return
	}
	w.seen[p] = true
	for _, e := range p.Values {
		for _, v := range step.MayRead(e) {
			w.variable(v)
		}
	}
}

// variable flags v, and what it is derived from.
func (w walker) variable(v *ir.Var) {
	if w.flags[v.Index] {
		return
	}
	w.flags[v.Index] = true
	m := w.f.M
	if v == m.Builtin.Bearing || v == m.Builtin.Direction {
		w.variable(m.Builtin.Facing)
	}
	if v.Role == ir.Ground {
		for _, twin := range m.Twins() {
			if twin.Left == v {
				w.variable(twin.Entered)
			}
		}
	}
	for _, p := range m.TerrainProperties {
		if p.Crossed == v {
			w.property(p)
		}
	}
}
