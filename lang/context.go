package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// roles is a set of the kinds of variable.
type roles uint8

const (
	readsInput      roles = 1 << ir.Input
	readsState      roles = 1 << ir.State
	readsStepChoice roles = 1 << ir.StepChoice
	readsGround     roles = 1 << ir.Ground
	readsFact       roles = 1 << ir.Fact
	// readsMove is apart from the other facts, since it is known before a step's direction is.
	readsMove roles = 1 << (ir.Ledger + 1)
)

func (c *checker) roleOf(v *ir.Var) roles {
	if v == c.rules.Builtin.Move {
		return readsMove
	}
	return 1 << v.Role
}

// A context is what an expression may not read, with the words for saying so.
type context struct {
	bars      roles
	what, why string
}

var (
	inStep          = context{}
	inRange         = context{readsFact | readsGround, "a range", "it is worked out before the step has anywhere to go; use `forbid` with `when`"}
	inChoiceDefault = context{readsFact | readsGround | readsMove | readsStepChoice, "a choice's default", "it is worked out before the step is taken"}
	inProfile       = context{^roles(0), "a profile's value", "it must be a fixed value"}
	inConstant      = context{^roles(0), "this", "it must be a fixed value; for a limit that varies, give the widest range and add a `forbid`"}
)

func noStep(what string) context {
	return context{readsFact | readsMove | readsStepChoice, what, "that is known only during a step"}
}

func fromInputs(what string) context {
	return context{^readsInput, what, "it may depend on inputs only"}
}

func atStart(what string) context {
	return context{^(readsInput | readsState), what, "it may depend on inputs and state only"}
}

// A scope is what names mean in one expression.
type scope struct {
	// on is the moves that it applies to, or nil if it is not tied to any.
	on *moveSet
	// params are those of the formula being checked or called.
	params map[string]parameter
	// trial is set while a formula is checked by itself, and called while it is written out for a use.
	trial, called bool
	// inEntry is set in the value of a terrain's or stance's property.
	inEntry bool
	// answer is set in an expect, to the trial whose answer is read. So is test, except after the
	// name of an answer.
	answer *ir.Trial
	test   *testScope
	// wholeProperty is the value of the property being checked, unless that must be a number.
	wholeProperty ast.Expr
}

// whole checks an expression that is no part of another. e may be nil.
func (c *checker) whole(e ast.Expr, s *scope, where context) term {
	if e == nil {
		return term{}
	}
	return c.finish(c.expr(e, s), s, where)
}

func (c *checker) wholeOf(kind value.Kind, e ast.Expr, s *scope, where context) term {
	return c.want(kind, c.whole(e, s, where))
}

// finish counts a whole expression's work, and makes sure that all it reads is known where it stands.
func (c *checker) finish(t term, s *scope, where context) term {
	if t.Expr == nil || s.trial {
		return t
	}
	if c.expanded += t.size - 1; c.expanded > maxExpansion {
		c.stop(t.Span, "with their formulas written out, the expressions up to here have more parts than the limit of %d", maxExpansion)
		return term{}
	}
	if t.reads&where.bars == 0 && (t.reads&readsStepChoice == 0 || s.on == nil) {
		return t
	}
	before := c.mistakes
	c.eachRead(t.Expr, t.Span, t.Span, func(read *ir.Expr, use source.Span) {
		var d *complaint
		if c.roleOf(read.Var)&where.bars != 0 && s.test.varied(read.Var) == nil {
			d = c.errorf(use, codeUnavailable, "%s cannot read %s: %s", where.what, quote(read.Var.Name), where.why)
		} else if m := c.lacking(read.Var, s.on); m != nil {
			d = c.errorf(use, codeUnavailable, "%s is a choice that the move %s does not have; give it one, or put this in a rule `on` the moves that do", quote(read.Var.Name), quote(m.Name))
		}
		if d != nil && read.Span != use {
			relate(d, read.Span, "it is read here")
		}
	})
	if c.mistakes > before {
		return term{}
	}
	return t
}

// lacking returns one of the moves that does not have v as a choice, if v is a step's choice.
func (c *checker) lacking(v *ir.Var, on *moveSet) *ir.Move {
	if v.Role != ir.StepChoice || on == nil || !c.spend(len(on.moves)/symbolsPerWork, v.NameSpan) {
		return nil
	}
	for _, m := range on.moves {
		if ch := c.moves[m.Name].choices[v.Name]; ch == nil || ch.Var != v && ch.Var != nil {
			return m
		}
	}
	return nil
}

// eachRead visits the variables that e reads, also through properties. With each it gives the
// innermost part of root that leads there.
func (c *checker) eachRead(e *ir.Expr, root, use source.Span, visit func(*ir.Expr, source.Span)) {
	if e.Span.File == root.File && e.Span.Start >= root.Start && e.Span.End <= root.End {
		use = e.Span
	}
	if e.Op == ir.OpVar {
		visit(e, use)
	}
	for _, arg := range e.Args {
		c.eachRead(arg, root, use, visit)
	}
	if e.Op != ir.OpProperty {
		return
	}
	for _, f := range [...]*family{&c.terrains, &c.stances} {
		if p := f.properties[e.Property.Name]; p != nil && p.Property == e.Property && p.task.result.reads != 0 && c.spend(len(p.givers)/symbolsPerWork, use) {
			for _, giver := range p.givers {
				c.eachRead(p.Values[giver], root, use, visit)
			}
		}
	}
}

// choice checks the name of a step's choice, whose type depends on the moves in scope.
func (c *checker) choice(n *named, e ast.Expr, s *scope) term {
	choices := n.choices
	if s.on != nil {
		var theirs []*choice
		for _, m := range s.on.moves {
			if ch := c.moves[m.Name].choices[wordOf(e).Name]; ch != nil {
				theirs = append(theirs, ch)
			}
		}
		if c.work += len(s.on.moves) / symbolsPerWork; theirs != nil {
			choices = theirs
		}
	}
	c.work += len(choices) / symbolsPerWork
	terms := make([]term, len(choices))
	for i, ch := range choices {
		terms[i] = c.need(ch.task, e.Span())
	}
	if !allSound(terms) {
		return term{}
	}
	first := terms[0].Var
	if other := slices.IndexFunc(terms, func(t term) bool { return t.Var != first }); other >= 0 {
		if s.trial {
			c.deferrals++
			return term{}
		}
		d := c.errorf(e.Span(), codeType, "%s is %s in one move and %s in another, so it is unclear which is meant here", quote(wordOf(e).Name), describe(first.Type), describe(terms[other].Type))
		relate(d, terms[0].Span, "one is here")
		relate(d, terms[other].Span, "the other is here")
		return term{}
	}
	t := c.read(first, e.Span())
	t.Type = c.union(terms)
	return t
}
