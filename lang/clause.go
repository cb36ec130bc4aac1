package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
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
	if name := d.name.Text; name == "next" || name == "end" {
		c.errorf(d.name.Span, codeReserved, "a plan uses %s to finish a phase or turn, so no move can have that name; pick another", quote(name))
	}
	m := &ir.Move{Decl: d.decl(), Index: len(c.rules.Moves), Symbol: c.declareSymbol(d.name, "move", family)}
	c.moves[m.Name], c.rules.Moves = &move{Move: m}, append(c.rules.Moves, m)
}

func (c *checker) declarePhase(decl ir.Decl, family *[]value.Value) {
	p := &ir.Phase{Decl: decl, Index: len(c.rules.Phases)}
	p.Symbol = c.declareSymbol(ast.Word{Text: decl.Name, Span: decl.NameSpan}, "phase", family)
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

func (c *checker) fillPhase(d declaration) {
	p := c.phases[d.name.Text]
	c.bounded(&p.Times, d.Times, "the number of `times`", 1, 1000)
	at := site{owner: &p.Decl, scope: &scope{}, where: noStep("a phase's budget or fee")}
	for _, s := range d.Body {
		p.Clauses = append(p.Clauses, c.clause(s, at))
	}
}

func (c *checker) fillMove(d declaration) {
	m := c.moves[d.name.Text]
	at := site{owner: &m.Decl, where: inStep, scope: &scope{on: &moveSet{[]*ir.Move{m.Move}, []value.Value{m.Symbol}}}}
	for _, s := range d.Body {
		switch s.Keyword.Text {
		case "any direction":
			m.AnyDirection = true
		case "passes over":
			m.PassesOver = true
		case "range":
			c.declareRange(m.Move, s, at.scope)
		case "choose":
			if len(s.Names) > 0 {
				c.declareChoice(m, declaration{s, s.Name()}, at.scope)
			}
		default:
			m.Clauses = append(m.Clauses, c.clause(s, at))
		}
	}
}

func (c *checker) declareRange(m *ir.Move, s *ast.Statement, sc *scope) {
	if m.RangeSpan.File != nil {
		c.clash("range", m.RangeSpan, "clause", s.Span, "clause")
		return
	}
	m.RangeSpan = s.Span
	c.later("", s.Span, func() term {
		m.Nearest = c.wholeOf(value.Number, s.Value, sc, inRange).Expr
		if m.Farthest = m.Nearest; s.UpTo != nil {
			m.Farthest = c.wholeOf(value.Number, s.UpTo, sc, inRange).Expr
		}
		if v, err := ir.Fold(m.Nearest, nil); err == nil && value.Sign(v) < 0 {
			c.errorf(s.Value.Span, codeOutside, "a range cannot be less than 0, but this is %s; from one number to another is written 1..3", v)
		}
		return term{}
	})
}

func (c *checker) declareChoice(m *move, d declaration, s *scope) {
	name := d.name.Text
	if first := m.choices[name]; first != nil {
		c.clash(name, first.NameSpan, "choose", d.name.Span, "choose")
		c.doubtAll(d.Statement)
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
	members := c.declareMembers(d.Domain)
	ch.task = c.later(name, d.name.Span, func() term {
		set, start, ok := c.valuesOf(d, members, s, inChoiceDefault)
		if !ok {
			return term{}
		}
		ch.Domain, ch.Default = set.Domain, start
		ch.Var = c.choiceVar(n, ch, set)
		t := c.read(ch.Var, d.name.Span)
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

func (c *checker) declareRule(d declaration) {
	r := &ir.Rule{Decl: d.decl(), Timing: timing(d.After)}
	on := c.movesOn(d)
	at := site{owner: &r.Decl, rule: r, scope: &scope{on: on}, where: inStep}
	if r.Timing != ir.OnMoves {
		if len(d.On) > 0 {
			c.errorf(d.On[0].Span, codeMisplaced, "a rule is either `on` moves or `after` a phase or turn, not both")
		}
		on, at.scope, at.where = &moveSet{}, &scope{}, noStep("a rule after a "+d.After.Text)
	} else if len(d.On) > 0 && on != nil {
		r.On = on.moves
	}
	if d.When != nil {
		at.when = c.later("", d.When.Span, func() term {
			t := c.wholeOf(value.Boolean, d.When, at.scope, at.where)
			r.When = t.Expr
			return t
		})
	}
	if d.Keyword.Text == "multiplier" {
		c.rules.Multipliers = append(c.rules.Multipliers, r)
		r.Clauses = []*ir.Clause{c.clause(d.Statement, at)}
	} else {
		c.rules.Rules = append(c.rules.Rules, r)
	}
	for _, s := range d.Body {
		r.Clauses = append(r.Clauses, c.clause(s, at))
	}
	if on != nil && c.spend(len(on.moves)*len(r.Clauses), d.name.Span) {
		for _, m := range on.moves {
			m.Clauses = append(m.Clauses, r.Clauses...)
		}
	}
}

// movesOn returns the moves that a rule is on, or nil if a mistake leaves that unclear.
func (c *checker) movesOn(d declaration) *moveSet {
	if d.Broken {
		return nil
	}
	if len(d.On) == 0 {
		return c.allMoves
	}
	on, sound := &moveSet{}, true
	seen := map[*move]bool{}
	for _, name := range d.On {
		m := c.moves[name.Text]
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
func (c *checker) clause(s *ast.Statement, at site) *ir.Clause {
	cl := &ir.Clause{Span: s.Span, Owner: at.owner, Rule: at.rule}
	for cl.Kind.String() != s.Keyword.Text {
		cl.Kind++
	}
	amount, when, name := s.Value, s.When, s.Name()
	var p *pool
	switch cl.Kind {
	case ir.Spans:
		c.spans(cl, s.Names)
	case ir.Forbid:
		cl.Name = name.Text
	case ir.Check:
		cl.Name, c.checks[name.Text] = name.Text, name.Span
	case ir.Effect:
		if cl.Name = name.Text; c.effects[name.Text].File == nil {
			c.effects[name.Text] = name.Span
		}
		c.refer("effect", name, c.effects[name.Text])
	case ir.Set, ir.Add:
	case ir.Multiplier:
		cl.Name, when, p = s.WorstOf.Text, nil, c.poolOf(s, s.Of)
	default:
		p = c.poolOf(s, name)
	}
	if rounds := cl.Kind >= ir.RoundUp && cl.Kind <= ir.RoundNearest; rounds || cl.Kind == ir.Effect {
		if cl.Value = constant(value.Int(1), s.Keyword.Span).Expr; rounds {
			amount = s.To
		}
	}
	t := c.later("", s.Span, func() term {
		condition := c.wholeOf(value.Boolean, when, at.scope, at.where)
		var t term
		if cl.Kind == ir.Set || cl.Kind == ir.Add {
			t = c.assignment(cl, s, at)
		} else {
			t = c.wholeOf(value.Number, amount, at.scope, at.where)
		}
		if cl.When = condition.Expr; amount != nil {
			cl.Value = t.Expr
		}
		return term{weight: t.beside(condition.weight).beside(c.need(at.when, s.Span).weight)}
	})
	if p != nil {
		if cl.Pool = p.Pool; cl.Kind == ir.Budget {
			p.limits = append(p.limits, t)
		}
	}
	return cl
}

// poolOf returns the pool that a clause names, or else the first. It is nil after a mistake.
func (c *checker) poolOf(s *ast.Statement, name ast.Word) *pool {
	switch p := c.pools[name.Text]; {
	case p != nil:
		c.refer("pool", name, p.NameSpan)
		return p
	case name.Text != "":
		c.unknown(name, "pool", sortedKeys(c.pools))
	case len(c.rules.Pools) > 0:
		return c.pools[c.rules.Pools[0].Name]
	case !s.Broken && !c.doubtful["pool"]:
		c.errorf(s.Keyword.Span, codeUnknown, "there is no pool to pay from; declare one, as in `pool movement`")
		c.doubtful["pool"] = true
	}
	return nil
}

func (c *checker) spans(cl *ir.Clause, names []ast.Word) {
	seen := map[*ir.Phase]bool{}
	for _, name := range names {
		if p := c.phases[name.Text]; p == nil {
			c.unknown(name, "phase", sortedKeys(c.phases))
		} else if c.refer("phase", name, p.NameSpan); !seen[p] {
			seen[p], cl.Phases = true, append(cl.Phases, p)
		}
	}
}

// assignment checks the state and the value of a set or an add.
func (c *checker) assignment(cl *ir.Clause, s *ast.Statement, at site) term {
	if s.Broken {
		return term{}
	}
	state := c.state(s.Name())
	t := c.finish(c.like(s.Value, state, at.scope), at.scope, at.where)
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
func (c *checker) state(name ast.Word) term {
	n, b := c.values[name.Text], c.builtins[name.Text]
	switch {
	case c.clashing[name.Text]:
	case n != nil && n.kind == "state":
		c.refer("state", name, n.span)
		if t := c.need(n.variable, name.Span); t.Expr != nil {
			return c.read(t.Var, name.Span)
		}
	case n != nil:
		d := c.errorf(name.Span, codeNotState, "%s is %s, and a move can change only what is declared with `state`", quote(name.Text), describeKind(n.kind))
		relate(d, n.span, "it is declared here")
	case b != nil && b.Role == ir.State:
		c.refer("builtin", name, b.span)
		return c.read(b.Var, name.Span)
	case c.pools[name.Text] != nil:
		c.errorf(name.Span, codeNotState, "%s is a pool, not a state; to spend from it write `cost %s = …`", quote(name.Text), name.Text)
	case b != nil:
		c.errorf(name.Span, codeNotState, "%s cannot be changed; a move can change `stance`, `facing` and what is declared with `state`", quote(name.Text))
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

func (c *checker) unknownMove(name ast.Word) {
	if slices.Contains([]string{"all", "any", "every", "everything"}, name.Text) && !c.doubtful[name.Text] {
		c.errorf(name.Span, codeUnknown, "for every move, leave out %s", quote("on "+name.Text))
	} else {
		c.unknown(name, "move", sortedKeys(c.moves))
	}
}
