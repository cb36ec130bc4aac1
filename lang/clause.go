package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// A move knows its choices by name.
type move struct {
	*ir.Move
	choices map[string]*choice
}

// A choice's task gives a term that reads it, with the type that it has in its own move.
type choice struct {
	*ir.Choice
	task *task
}

// A moveSet is the moves that a clause applies to.
type moveSet struct {
	moves   []*ir.Move
	symbols []value.Value
}

func (c *checker) declareMove(d declaration, family *[]value.Value) {
	if name := d.name.Name; name == "next" || name == "end" {
		c.errorf(d.name.At, codeReserved, "a plan uses %s to finish a phase or turn, so no move can have that name; pick another", quote(name))
	}
	m := &ir.Move{Decl: d.decl(), Index: len(c.rules.Moves), Symbol: c.declareSymbol(d.name, "move", family)}
	c.moves[m.Name], c.rules.Moves = &move{Move: m}, append(c.rules.Moves, m)
}

func (c *checker) declarePhase(decl ir.Decl, family *[]value.Value) {
	p := &ir.Phase{Decl: decl, Index: len(c.rules.Phases)}
	p.Symbol = c.declareSymbol(&ast.Ident{Extent: ast.Extent{At: decl.NameSpan}, Name: decl.Name}, "phase", family)
	c.phases[p.Name], c.rules.Phases = p, append(c.rules.Phases, p)
}

// A site is where clauses stand.
type site struct {
	owner *ir.Decl
	rule  *ir.Rule
	// when is the rule's condition, or nil.
	when  *task
	scope *scope
	where context
}

func (c *checker) fillPhase(d declaration, phase *ast.Phase) {
	p := c.phases[d.name.Name]
	c.bounded(&p.Times, phase.Times, "the number of `times`", 0, 1000)
	at := site{owner: &p.Decl, scope: &scope{}, where: noStep("a phase's budget or fee")}
	for _, s := range phase.Body {
		p.Clauses = append(p.Clauses, c.clause(s, at))
	}
}

func (c *checker) fillMove(d declaration, syntax *ast.Move) {
	m := c.moves[d.name.Name]
	at := site{owner: &m.Decl, where: inStep, scope: &scope{on: &moveSet{[]*ir.Move{m.Move}, []value.Value{m.Symbol}}}}
	for _, s := range syntax.Body {
		switch s := s.(type) {
		case *ast.Trait:
			m.AnyDirection = m.AnyDirection || s.Keyword.Name == "any direction"
			m.PassesOver = m.PassesOver || s.Keyword.Name == "passes over"
			m.Forced = m.Forced || s.Keyword.Name == "forced"
		case *ast.Along:
			c.declareAlong(m.Move, s)
		case *ast.Range:
			c.declareRange(m.Move, s, at.scope)
		case *ast.StepChoice:
			if s.Name != nil {
				c.declareChoice(m, variable{declarationOf(s, s.Name), s.Domain, s.Value}, at.scope)
			}
		default:
			m.Clauses = append(m.Clauses, c.clause(s, at))
		}
	}
	if m.Forced && len(m.Choices) > 0 {
		c.errorf(m.Choices[0].Span, codeMisplaced, "%s is forced, so nobody is there to choose; make this a `state` that another move sets", quote(m.Name))
	}
}

func (c *checker) declareRange(m *ir.Move, s *ast.Range, sc *scope) {
	if m.RangeSpan.File != nil {
		c.clash("range", m.RangeSpan, "clause", s.Span(), "clause")
		return
	}
	m.RangeSpan = s.Span()
	c.later("", s.Span(), func() term {
		m.Nearest = c.wholeOf(value.Number, s.Low, sc, inRange).Expr
		if m.Farthest = m.Nearest; s.High != nil {
			m.Farthest = c.wholeOf(value.Number, s.High, sc, inRange).Expr
		}
		if v, err := ir.Fold(m.Nearest, nil); err == nil && value.Sign(v) < 0 {
			c.errorf(s.Low.Span(), codeOutside, "a range cannot be less than 0, but this is %s; from one number to another is written 1..3", v)
		}
		return term{}
	})
}

func (c *checker) declareChoice(m *move, d variable, s *scope) {
	name := d.name.Name
	if first := m.choices[name]; first != nil {
		c.clash(name, first.NameSpan, "choose", d.name.At, "choose")
		c.doubtAll(d.node)
		return
	}
	n := c.values[name]
	if n == nil || n.choices == nil {
		n = &named{kind: "choose"}
		c.declareValue(d.name, n)
	}
	c.refer("choose", d.name, n.span)
	ch := &choice{Choice: &ir.Choice{Decl: d.decl()}}
	if m.choices == nil {
		m.choices = map[string]*choice{}
	}
	n.choices, m.choices[name], m.Choices = append(n.choices, ch), ch, append(m.Choices, ch.Choice)
	members := c.declareMembers(d.domain)
	ch.task = c.later(name, d.name.At, func() term {
		set, start, ok := c.valuesOf(d, members, s, inChoiceDefault)
		if !ok {
			return term{}
		}
		ch.Domain, ch.Default = set.Domain, start
		ch.Var = c.choiceVar(n, ch, set)
		t := c.read(ch.Var, d.name.At)
		t.Type = set.Type
		return t
	})
}

// choiceVar returns the variable that choices of one name and kind share, widened to hold set.
func (c *checker) choiceVar(n *named, ch *choice, set valueSet) *ir.Var {
	v := n.choiceVars[set.Kind]
	switch {
	case v == nil:
		v = c.newVar(ch.Decl, ir.StepChoice)
		v.Type, v.Domain = set.Type, set.Domain
		n.choiceVars[set.Kind] = v
	case set.Kind == value.Symbol:
		v.Type = c.union([]term{{Expr: &ir.Expr{Type: v.Type}}, {Expr: &ir.Expr{Type: set.Type}}})
		v.Domain.Values = v.Type.Symbols
	case set.Low != v.Domain.Low || set.High != v.Domain.High || set.Step != v.Domain.Step || !slices.Equal(set.Values, v.Domain.Values):
		v.Domain = ir.Domain{}
		v.Type.Impassable = v.Type.Impassable || set.Impassable
	}
	return v
}

func (c *checker) declareRule(d declaration, s ast.Stmt) {
	switch s := s.(type) {
	case *ast.Rule:
		c.rules.Rules = append(c.rules.Rules, c.rule(d, s.On, s.After, s.When, s.Body))
	case *ast.Multiplier:
		c.rules.Multipliers = append(c.rules.Multipliers, c.rule(d, s.On, "", s.When, []ast.Stmt{s}))
	}
}

func (c *checker) rule(d declaration, moves []*ast.Ident, after string, when ast.Expr, body []ast.Stmt) *ir.Rule {
	r := &ir.Rule{Decl: d.decl(), Timing: timing(after)}
	var on *moveSet
	if !d.Broken {
		on = c.movesOn(moves)
	}
	at := site{owner: &r.Decl, rule: r, scope: &scope{on: on}, where: inStep}
	if r.Timing != ir.OnMoves {
		if len(moves) > 0 {
			c.errorf(moves[0].At, codeMisplaced, "a rule is either `on` moves or `after` a phase or turn, not both")
		}
		on, at.scope, at.where = &moveSet{}, &scope{}, noStep("a rule after a "+after)
	} else if len(moves) > 0 && on != nil {
		r.On = on.moves
	}
	if when != nil {
		at.when = c.later("", when.Span(), func() term {
			t := c.wholeOf(value.Boolean, when, at.scope, at.where)
			r.When = t.Expr
			return t
		})
	}
	for _, s := range body {
		r.Clauses = append(r.Clauses, c.clause(s, at))
	}
	if on != nil && c.spend(len(on.moves)*len(r.Clauses), d.name.At) {
		for _, m := range on.moves {
			m.Clauses = append(m.Clauses, r.Clauses...)
		}
	}
	return r
}

// movesOn returns the moves that a rule is on, or nil if a mistake leaves that unclear.
func (c *checker) movesOn(names []*ast.Ident) *moveSet {
	if len(names) == 0 {
		return c.allMoves
	}
	on, sound := &moveSet{}, true
	seen := map[*move]bool{}
	for _, name := range names {
		m := c.moves[name.Name]
		if m == nil {
			c.unknownMove(name)
			sound = false
			continue
		}
		if c.refer("move", name, m.NameSpan); !seen[m] {
			seen[m], on.moves, on.symbols = true, append(on.moves, m.Move), append(on.symbols, m.Symbol)
		}
	}
	if !sound {
		return nil
	}
	return on
}

// clause declares a clause, or the one that a multiplier stands for, and queues its expressions.
func (c *checker) clause(s ast.Stmt, at site) *ir.Clause {
	head := s.Header()
	cl := &ir.Clause{Span: head.At, Owner: at.owner, Rule: at.rule}
	for cl.Kind.String() != head.Keyword.Name {
		cl.Kind++
	}
	one := constant(value.Int(1), head.Keyword.At).Expr
	var amount, when ast.Expr
	var state *ast.Ident
	var p *pool
	var toward *task
	switch s := s.(type) {
	case *ast.Cost:
		p, amount, when = c.poolOf(head, s.Pool), s.Value, s.When
	case *ast.Fee:
		p, amount, when = c.poolOf(head, s.Pool), s.Value, s.When
	case *ast.Budget:
		p, amount, when = c.poolOf(head, s.Pool), s.Value, s.When
	case *ast.Minimum:
		p, amount, when = c.poolOf(head, s.Pool), s.Value, s.When
	case *ast.Maximum:
		p, amount, when = c.poolOf(head, s.Pool), s.Value, s.When
	case *ast.Round:
		p, amount, when, cl.Value = c.poolOf(head, s.Pool), s.To, s.When, one
	case *ast.Multiplier:
		p, amount, cl.Name = c.poolOf(head, s.Pool), s.Value, s.Group.String()
		c.explainFactor(s.Value)
	case *ast.Spans:
		cl.Phases, when = c.phasesOf(s.Phases), s.When
	case *ast.Forbid:
		cl.Name, when = s.Reason.String(), s.When
	case *ast.Set:
		state, amount, when = s.State, s.Value, s.When
	case *ast.Add:
		state, amount, when = s.State, s.Value, s.When
	case *ast.Check:
		title := wordOf(s.Title)
		cl.Name, c.checks[title.Name], amount, when = title.Name, title.At, s.Target, s.When
	case *ast.Effect:
		cl.Name, amount, when, cl.Value = s.Name.String(), s.Value, s.When, one
		c.declareEffect(s.Name)
	case *ast.Then:
		toward, amount, when, cl.Value = c.declareThen(cl, s, at), s.Times, s.When, one
	}
	t := c.later("", s.Span(), func() term {
		condition := c.wholeOf(value.Boolean, when, at.scope, at.where)
		var t term
		if state != nil && !head.Broken {
			t = c.assignment(cl, state, amount, at)
		} else {
			t = c.wholeOf(value.Number, amount, at.scope, at.where)
		}
		if cl.When = condition.Expr; amount != nil {
			cl.Value = t.Expr
		}
		if cl.Kind == ir.Check && !head.Broken {
			c.giveOdds(cl, t, amount != nil, at)
		}
		return term{weight: t.beside(condition.weight).beside(c.need(at.when, s.Span()).weight).beside(c.need(toward, s.Span()).weight)}
	})
	if p != nil {
		if cl.Pool = p.Pool; cl.Kind == ir.Budget {
			p.limits = append(p.limits, t)
		}
	}
	return cl
}

// poolOf returns the pool that a clause names, or else the first. It is nil after a mistake.
func (c *checker) poolOf(s *ast.Head, name *ast.Ident) *pool {
	switch p := c.pools[name.String()]; {
	case p != nil:
		c.refer("pool", name, p.NameSpan)
		return p
	case name != nil:
		c.unknown(name, "pool", sortedKeys(c.pools))
	case len(c.rules.Pools) > 0:
		return c.pools[c.rules.Pools[0].Name]
	case !s.Broken && !c.doubtful["pool"]:
		c.errorf(s.Keyword.At, codeUnknown, "there is no pool to pay from; declare one, as in `pool movement`")
		c.doubtful["pool"] = true
	}
	return nil
}

func (c *checker) phasesOf(names []*ast.Ident) (phases []*ir.Phase) {
	seen := map[*ir.Phase]bool{}
	for _, name := range names {
		if p := c.phases[name.Name]; p == nil {
			c.unknown(name, "phase", sortedKeys(c.phases))
		} else if c.refer("phase", name, p.NameSpan); !seen[p] {
			seen[p], phases = true, append(phases, p)
		}
	}
	return phases
}

// declareEffect notes an effect's name, which is nil in a broken line.
func (c *checker) declareEffect(name *ast.Ident) {
	if name == nil {
		return
	}
	if c.effects[name.Name].File == nil {
		c.effects[name.Name] = name.At
	}
	c.refer("effect", name, c.effects[name.Name])
}

// assignment checks the state and the value of a set or an add.
func (c *checker) assignment(cl *ir.Clause, name *ast.Ident, amount ast.Expr, at site) term {
	state := c.state(name)
	t := c.finish(c.like(amount, state, at.scope), at.scope, at.where)
	if state.Expr == nil {
		return term{}
	}
	if cl.State = state.Var; cl.Kind == ir.Add && state.Type.Kind != value.Number {
		c.errorf(state.Span, codeType, "`add` is for numbers, but %s is %s; use `set`", quote(state.Var.Name), describe(state.Type))
		return term{}
	}
	if t = c.want(state.Type.Kind, t); t.Expr != nil && t.Type.Kind == value.Symbol && !c.overlap(state.Type.Symbols, t.Type.Symbols) {
		c.errorf(t.Span, codeNeverEqual, "%s can never be set to %s: it is %s", quote(state.Var.Name), quote(t.Span.Text()), describe(state.Type))
	}
	return t
}

// state returns a term that reads the state of that name.
func (c *checker) state(name *ast.Ident) term {
	n, b := c.values[name.Name], c.builtins[name.Name]
	switch {
	case c.clashing[name.Name]:
	case n != nil && n.kind == "state":
		c.refer("state", name, n.span)
		if t := c.need(n.variable, name.At); t.Expr != nil {
			return c.read(t.Var, name.At)
		}
	case n != nil:
		d := c.errorf(name.At, codeNotState, "%s is %s, and a move can change only what is declared with `state`", quote(name.Name), describeKind(n.kind))
		relate(d, n.span, "it is declared here")
	case b != nil && b.Builtin.Geometric && c.needsGrid(name.At, quote(name.Name)):
	case b != nil && b.Role == ir.State:
		c.refer("builtin", name, b.span)
		return c.read(b.Var, name.At)
	case c.pools[name.Name] != nil:
		c.errorf(name.At, codeNotState, "%s is a pool, not a state; to spend from it write `cost %s = …`", quote(name.Name), name.Name)
	case b != nil:
		c.errorf(name.At, codeNotState, "%s cannot be changed; a move can change `stance`, `facing` and what is declared with `state`", quote(name.Name))
	default:
		c.unknown(name, "state", c.stateNames)
	}
	return term{}
}

func (c *checker) stateNames() []string {
	var all []string
	for _, v := range c.rules.States {
		all = append(all, v.Name)
	}
	return append(all, "stance", "facing")
}

func (c *checker) unknownMove(name *ast.Ident) {
	if slices.Contains([]string{"all", "any", "every", "everything"}, name.Name) && !c.doubtful[name.Name] {
		c.errorf(name.At, codeUnknown, "for every move, leave out %s", quote("on "+name.Name))
	} else {
		c.unknown(name, "move", sortedKeys(c.moves))
	}
}
