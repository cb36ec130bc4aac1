package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// A formula is checked once by itself, which finds wrong names and cycles. It is checked again at
// each use where its parameters, or the moves in scope, may change its types.
type formula struct {
	*ir.Formula
	syntax *ast.Statement
	trial  *task
	// deferred says that only a use can tell its type.
	deferred bool
}

type parameter struct {
	span     source.Span
	argument term
}

func (c *checker) declareFormula(d declaration) {
	f := &formula{Formula: &ir.Formula{Decl: d.decl()}, syntax: d.Statement}
	var params map[string]parameter
	if len(d.Params) > 0 {
		params, c.functions[f.Name] = make(map[string]parameter, len(d.Params)), f
	} else {
		c.declareValue(d.name, &named{kind: d.Keyword.Text, formula: f})
	}
	for _, p := range d.Params {
		if first, twice := params[p.Text]; twice {
			c.clash(p.Text, first.span, "parameter", p.Span, "parameter")
		}
		params[p.Text], f.Params = parameter{span: p.Span}, append(f.Params, p.Text)
	}
	isReport := d.Keyword.Text == "report"
	if isReport {
		c.rules.Reports = append(c.rules.Reports, f.Formula)
	} else {
		c.formulas = append(c.formulas, f)
	}
	f.trial = c.later(f.Name, d.name.Span, func() (t term) {
		before := c.deferrals
		if isReport {
			t = c.whole(d.Value, &scope{}, noStep("a report"))
		} else {
			t = c.whole(d.Value, &scope{params: params, trial: true}, inStep)
		}
		if f.deferred = c.deferrals > before; params == nil {
			f.Body = t.Expr
		}
		return t
	})
}

// settleFormulas lists the formulas. One that has no type by itself and is never used is left out.
func (c *checker) settleFormulas() {
	for _, f := range c.formulas {
		if f.Body != nil || f.Params != nil || !f.deferred {
			c.rules.Formulas = append(c.rules.Formulas, f.Formula)
		}
	}
}

// formula checks a use of one, with sound arguments for its parameters.
func (c *checker) formula(f *formula, e *ast.Expr, args []term, s *scope) term {
	body := c.need(f.trial, e.Span)
	if !f.trial.done || f.trial.failed || f.syntax.Broken || !allSound(args) {
		c.lostCall = c.lostCall || !s.trial && !allSound(args)
		return term{}
	}
	if f.deferred && s.trial {
		c.deferrals++
		return term{}
	}
	if len(args) > 0 || f.deferred || s.on != nil && body.reads&(readsMove|readsStepChoice) != 0 {
		inner := &scope{on: s.on, trial: s.trial, called: true, inEntry: s.inEntry}
		if len(args) > 0 {
			inner.params = make(map[string]parameter, len(args))
		}
		for i, p := range f.syntax.Params {
			inner.params[p.Text] = parameter{p.Span, args[i]}
		}
		reported := len(c.found)
		body = c.expr(f.syntax.Value, inner)
		for _, d := range c.found[reported:] {
			if !s.called && d.Code != codeLimit {
				relate((*complaint)(d), e.Span, "in this use of "+quote(f.Name))
			}
		}
		if f.Body == nil && len(args) == 0 && !c.lone {
			f.Body = body.Expr
		}
	}
	return c.use(f.Formula, body, e.Span)
}

func (c *checker) use(f *ir.Formula, body term, at source.Span) term {
	if body.Expr == nil {
		return term{}
	}
	t := c.node(ir.OpFormula, at, body.Type, body)
	t.Formula = f
	return t
}

func (c *checker) call(e *ast.Expr, s *scope) term {
	own, n := c.functions[e.Text], c.values[e.Text]
	b := ir.Function(e.Text)
	if own == nil && n != nil && n.formula != nil && (b == nil || len(e.Args) == 0) {
		own = n.formula
	}
	if own == nil && b != nil && (len(e.Args) == b.Arity || b.Arity == 0) && len(e.Args) > 0 {
		c.mention(s, "builtin", e, source.Span{})
		if b.Op == ir.OpChance {
			return c.chance(e, s)
		}
		return c.operation(b, e, s)
	}
	args := make([]term, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.expr(arg, s)
	}
	switch {
	case own != nil && (len(args) == len(own.Params) || own.syntax.Broken):
		c.mention(s, "let", e, own.NameSpan)
		return c.formula(own, e, args, s)
	case own != nil && len(own.Params) == 0:
		c.errorf(e.Span, codeArguments, "%s takes no values in brackets; to multiply, write *", quote(e.Text))
	case own != nil:
		c.wrongArguments(e, e.Text+"("+strings.Join(own.Params, ", ")+")")
	case b != nil:
		c.wrongArguments(e, b.Example)
	case n != nil && n.table != nil:
		c.errorf(e.Span, codeType, "a table's row goes in square brackets, as in %s", quote(n.table.example()))
	default:
		c.unknown(e.Word(), "function", func() []string {
			all := slices.Sorted(maps.Keys(c.functions))
			for _, b := range ir.Functions() {
				all = append(all, b.Name)
			}
			return all
		})
	}
	return term{}
}

func (c *checker) wrongArguments(e *ast.Expr, example string) {
	if at, ok := decimalComma(e.Args); ok {
		reportDecimalComma(c.errorf, at)
		return
	}
	c.errorf(e.Span, codeArguments, "this gives %s the wrong number of values (%d); write it like %s", quote(e.Text), len(e.Args), quote(example))
}

func (c *checker) chance(e *ast.Expr, s *scope) term {
	dice := c.want(value.Text, c.expr(e.Args[0], s))
	if v, err := ir.Fold(dice.Expr, nil); err == nil && c.spend(dice.size, e.Span) {
		if _, err := value.ParseDice(v.String()); err != nil {
			c.errorf(dice.Span, codeDice, "%s cannot be rolled: %v", quote(v.String()), err)
		}
	}
	target := c.want(value.Number, c.expr(e.Args[1], s))
	if dice.Expr == nil || target.Expr == nil {
		return term{}
	}
	return c.node(ir.OpChance, e.Span, ir.Type{}, dice, target)
}
