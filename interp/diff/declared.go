package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

// askOfDeclarations compares what a plan can say and an answer has: moves, pools, reports and variables.
func (c *comparison) askOfDeclarations() {
	for _, move := range c.moves {
		if !both(move) {
			c.oneSidedMove(move)
		}
	}
	for _, pool := range c.pools {
		c.oneSided("the pool", decls(pool), "cost.", anyAnswer())
	}
	for _, report := range pairUp(c.m[0].Reports, c.m[1].Reports, formulaKey) {
		c.oneSided("the report", decls(report), "reports.", anyAnswer())
	}
	c.comparePoolOrder()
	own := onSides(func(side int) []*ir.Var {
		m := c.m[side]
		return slices.Concat(m.Inputs, m.TurnChoices, m.States)
	})
	for _, v := range byName(own[0], own[1]) {
		c.askOfVariable(v)
	}
	c.askOfGround()
}

// declare adds a change that takes no enumeration, with the best of some witnesses.
func (c *comparison) declare(f *finding, field string, queries ...query) {
	// Of very many changes, the later ones make do with their plainest witness.
	const mostThorough = 100
	if c.ctx.Err() != nil {
		return
	} else if len(c.found) > mostThorough && len(queries) > 1 {
		queries = queries[len(queries)-1:]
	}
	if f.proof = c.replayAll(aim{field: field}, queries); !f.proof.convinces() {
		if p := c.replayAll(aim{field: field, errors: true}, queries); f.proof == nil {
			f.proof = p
		}
	}
	f.NeedsMap = f.proof == nil && f.Aspect != "declaration" && f.Aspect != "phases" && f.Aspect != "profile"
	c.found = append(c.found, f)
}

// declarationChange starts a finding about a declaration, which makes play neither easier nor harder by itself.
func declarationChange(aspect, topic, effect string, sides [2]*ir.Decl) *finding {
	return &finding{topic: topic, declarative: true, reach: 1, Change: Change{
		Aspect: aspect, Effect: effect, Direction: Neither, Old: Side{Lines: declared(sides[0])}, New: Side{Lines: declared(sides[1])},
	}}
}

func decls[T any, P declaring[T]](pair [2]*T) [2]*ir.Decl {
	return onSides(func(side int) *ir.Decl {
		if pair[side] == nil {
			return nil
		}
		return P(pair[side]).Declared()
	})
}

func declared(all ...*ir.Decl) []Line {
	return linesAt(mapped(filtered(all, func(d *ir.Decl) bool { return d != nil }), func(d *ir.Decl) source.Span { return d.NameSpan }))
}

func comesOrGoes[T any](pair [2]*T) string {
	return []string{"added", "removed"}[count(pair[1] == nil)]
}

// oneSided adds a change for a declaration that only one side has.
func (c *comparison) oneSided(what string, pair [2]*ir.Decl, field string, queries ...query) {
	if !both(pair) {
		f := declarationChange("declaration", what+" "+either(pair).Name, comesOrGoes(pair), pair)
		// Nothing that a plan may name is lost with a pool or a report, and state is the rules' own affair.
		if pair[1] == nil && !slices.Contains([]string{"the pool", "the report", "the state"}, what) {
			f.loses()
		}
		c.declare(f, field, queries...)
	}
}

// loses notes that the new rules lack something that a legal plan may name.
func (f *finding) loses() {
	f.caveat, f.onlyIfEasier = f.topic+" ("+f.Effect+"): a plan that names what is gone is no longer legal", true
}

// unweighed notes that a change of a declaration may bear on play in either direction.
func (f *finding) unweighed() *finding {
	f.caveat, f.onlyIfEasier = f.topic+" ("+f.Effect+"): this may tell either way", false
	return f
}

// anyAnswer is a plan that does next to nothing, for what every answer shows.
func anyAnswer() query {
	return query{command: "cost", steps: [][]word{fixed("next")}, whole: true}
}

func (c *comparison) oneSidedMove(move [2]*ir.Move) {
	side, name := count(move[0] == nil), either(move).Name
	f := declarationChange("declaration", "the move "+name, comesOrGoes(move), decls(move))
	if f.Moves = []string{name}; !move[side].Forced {
		f.declarative, f.Direction = false, []string{Harder, Easier}[side]
	}
	c.declare(f, "", query{command: "cost", steps: [][]word{c.legalStep(side, move[side])}})
}

// legalStep returns a step of a move that one side allows, or else the move's name alone.
func (c *comparison) legalStep(side int, move *ir.Move) []word {
	if c.legal[move] == nil {
		c.legal[move] = c.findLegalStep(side, move)
	}
	return c.legal[move]
}

func (c *comparison) findLegalStep(side int, move *ir.Move) []word {
	const effort, mostSearched = 50_000, 100
	m, words := c.m[side], fixed(move.Name)
	if a, err := c.rules[side].Cost(move.Name); err == nil && a.Legal || len(c.legal) > mostSearched {
		return words
	}
	space := cases.NewSpace(m)
	w, o := space.NewWalker(), m.NewOutcome(false)
	w.Each(c.ctx, cases.Question{Move: move.Name, Only: c.pins, Limit: effort}, func(found *cases.Case) bool {
		if o.Clear(); w.Frames[0].Step(move, step.Way{}, o) != nil || o.Refused() || !found.Real() {
			return true
		}
		words = append(words, fixed(space.Words(0, move.Name, found.Picks())...)...)
		return false
	})
	return words
}

// comparePoolOrder reports a new order of the pools, by which a search ranks routes.
func (c *comparison) comparePoolOrder() {
	before, after := ir.Names(c.m[0].Pools), ir.Names(c.m[1].Pools)
	if a, b := shared(before, after), shared(after, before); !slices.Equal(a, b) {
		effect := "least " + strings.Join(a, ", then ") + " → least " + strings.Join(b, ", then ")
		c.declare(declarationChange("map", "the best route", effect, [2]*ir.Decl{&c.m[0].Pools[0].Decl, &c.m[1].Pools[0].Decl}), "")
	}
}

func roleOf(v *ir.Var) string {
	return map[ir.Role]string{ir.Input: "input", ir.State: "state", ir.TurnChoice: "turn's choice", ir.StepChoice: "choice"}[v.Role]
}

func (c *comparison) askOfVariable(v [2]*ir.Var) {
	name, sides := either(v).Name, decls(v)
	switch {
	case c.narrowed && !c.concerns(v):
	case !both(v) && either(v).Role == ir.Input:
		c.note("only the %s rules have the input %s, so each of its values is compared with the %s rules as they are",
			[]string{"old", "new"}[count(v[0] == nil)], name, []string{"new", "old"}[count(v[0] == nil)])
	case !both(v):
		c.oneSided("the "+roleOf(either(v)), sides, "state.", anyAnswer())
	case v[0].Type.Kind != v[1].Type.Kind:
		c.declare(declarationChange("declaration", "the values of "+name, domainText(v[0], &v[0].Domain)+" → "+domainText(v[1], &v[1].Domain), sides).unweighed(),
			"", query{command: "eval", expression: name})
	default:
		if v[0].Role != v[1].Role {
			c.declare(declarationChange("declaration", name, roleOf(v[0])+" → "+roleOf(v[1]), sides).unweighed(), "", anyAnswer(), c.lateChoice(v[0]))
		}
		c.compareDomains(name, v, [2]*ir.Domain{&v[0].Domain, &v[1].Domain}, sides, nil)
		c.askOfDefault(v)
		c.compareDice(v)
	}
}

// concerns reports whether a variable bears on the moves that the comparison is narrowed to.
func (c *comparison) concerns(v [2]*ir.Var) bool {
	for _, move := range filtered(c.moves, both) {
		s := c.stepScene(move)
		focus := join(s.focus, s.ranges())
		if c.reads(focus)[c.space.Of(either(v))] || slices.ContainsFunc(focus.Clauses, func(c *ir.Clause) bool { return c.State == either(v) }) {
			return true
		}
	}
	return false
}

// lateChoice gives a variable a new value after a move, which a choice for the turn does not allow.
func (c *comparison) lateChoice(v *ir.Var) query {
	q := query{command: "cost", steps: [][]word{fixed("next")}}
	if moves := filtered(c.moves, both); len(moves) > 0 && v.Domain.Len() > 1 {
		q.lead = fixed(notation.Setting(v.Name, v.Domain.At(0)))
		q.steps = [][]word{c.legalStep(0, moves[0][0]), fixed(notation.Setting(v.Name, v.Domain.At(1)))}
	}
	return q
}

func (c *comparison) askOfDefault(v [2]*ir.Var) {
	name := v[0].Name
	if c.pins[name] != nil {
		return
	}
	q := c.values([2]*ir.Expr{v[0].Default, v[1].Default}, &question{aspect: "default", topic: "the default of " + name, field: "value", queries: evaluating(name)})
	if v[1].Role == ir.State {
		q.topic = name + " at the start"
	}
	if v[0].Clamped != v[1].Clamped {
		q.delta = anyOf(q.delta, always(v[0].NameSpan, v[1].NameSpan))
	}
	if q.delta != nil && (v[0].Default.Op == ir.OpConst || v[1].Default.Op == ir.OpConst) {
		q.delta = always(cmp.Or(v[0].Default.Span, v[0].NameSpan), cmp.Or(v[1].Default.Span, v[1].NameSpan))
	}
	q.look = func(t *trial, side int) outcome { return amount(t.f[side].Initial(v[side])) }
	c.ask(q)
}

func domainText(v *ir.Var, d *ir.Domain) string {
	if d.Len() == 0 {
		return []string{"any number", "true or false", "any word", "any text"}[v.Type.Kind]
	}
	return d.String()
}

// compareDomains reports the values that only one side takes. The rest are compared in play.
func (c *comparison) compareDomains(what string, v [2]*ir.Var, domains [2]*ir.Domain, sides [2]*ir.Decl, order []word) {
	if c.pins[v[0].Name] != nil {
		return
	}
	gained, wider := valueOutside(v[1], domains[1], domains[0])
	lost, narrower := valueOutside(v[0], domains[0], domains[1])
	if !wider && !narrower {
		return
	}
	f := declarationChange("declaration", "the values of "+what, domainText(v[0], domains[0])+" → "+domainText(v[1], domains[1]), sides)
	if !wider {
		gained = lost
	}
	given := fixed(notation.Setting(v[0].Name, gained))
	switch role := v[0].Role; {
	case role == ir.State && v[0].Type.Kind == value.Number:
		f.unweighed() // it is clamped, or fails, at other values
	case role == ir.TurnChoice || role == ir.StepChoice:
		if f.declarative = false; wider != narrower {
			f.Direction = []string{Harder, Easier}[count(wider)]
		}
	case narrower:
		f.loses()
	}
	if order == nil {
		c.declare(f, "", query{command: "eval", expression: v[0].Name, lead: given})
		return
	}
	c.declare(f, "", query{command: "cost", steps: [][]word{append(order, given...)}})
}

// valueOutside returns a value of one domain that another lacks, if there is one.
func valueOutside(v *ir.Var, of, other *ir.Domain) (value.Value, bool) {
	switch {
	case other.Len() == 0:
		return value.Value{}, false
	case of.Len() == 0 && v.Type.Kind == value.Number:
		x := value.Int(0)
		for other.Contains(x) {
			x, _ = value.Sub(x, value.Int(1))
		}
		return x, true
	case of.Len() == 0:
		return value.Str("anything else"), true
	case of.IsRange() && of.Low == other.Low && of.High == other.High && of.Step == other.Step:
		return value.Value{}, false
	}
	for i := range of.Len() {
		if x := of.At(i); !other.Contains(x) {
			return x, true
		}
	}
	return value.Value{}, false
}

// overlap reports whether two domains share a value.
func overlap(a, b *ir.Domain) bool {
	for i := range a.Len() {
		if b.Contains(a.At(i)) {
			return true
		}
	}
	return a.Len() == 0
}

// askOfChoices compares what the mover may pick in a step of a move.
func (c *comparison) askOfChoices(s *scene) {
	for _, choice := range byName(s.move[0].Choices, s.move[1].Choices) {
		what, sides := s.name()+"'s "+either(choice).Name, decls(choice)
		if !both(choice) || choice[0].Var.Type.Kind != choice[1].Var.Type.Kind {
			effect, one := "another kind of value", either(choice)
			if !both(choice) {
				effect = comesOrGoes(choice)
			}
			given := fixed(s.name(), notation.Setting(one.Name, one.Domain.At(0)))
			f := declarationChange("declaration", "the choice of "+what, effect, sides)
			if both(choice) {
				f.unweighed()
			} else if choice[1] == nil {
				f.loses()
			}
			c.declare(f, "", query{command: "cost", steps: [][]word{given}})
			continue
		}
		c.compareDomains(what, [2]*ir.Var{choice[0].Var, choice[1].Var}, [2]*ir.Domain{&choice[0].Domain, &choice[1].Domain}, sides, fixed(s.name()))
		c.ask(c.values([2]*ir.Expr{choice[0].Default, choice[1].Default}, &question{
			aspect: "default", topic: "the default of " + what, scenes: []*scene{s},
			queries: func(t *trial, given []word) []query {
				given = filtered(given, func(w word) bool { return w.of.Name != choice[0].Name })
				return append(oneStep(t, given), evaluating(choice[0].Name)(t, append(fixed(notation.Setting("move", s.move[0].Symbol)), given...))...)
			},
		}))
	}
}
