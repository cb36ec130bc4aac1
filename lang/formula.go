package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// A formula is checked once by itself, which finds wrong names and cycles. It is checked again at
// each use where its parameters, or the moves in scope, may change its types.
type formula struct {
	*ir.Formula
	// params and body are as they were written, and broken says that they could not be read.
	params []*ast.Ident
	body   ast.Expr
	broken bool
	trial  *task
	// deferred says that only a use can tell its type.
	deferred bool
}

type parameter struct {
	span     source.Span
	argument term
}

func (c *checker) declareFormula(d declaration, s ast.Stmt) {
	f := &formula{Formula: &ir.Formula{Decl: d.decl()}, broken: d.Broken}
	switch s := s.(type) {
	case *ast.Let:
		f.params, f.body = s.Params, s.Value
	case *ast.Report:
		f.body = s.Value
	default:
		return
	}
	var params map[string]parameter
	if len(f.params) > 0 {
		params, c.functions[f.Name] = make(map[string]parameter, len(f.params)), f
	} else {
		c.declareValue(d.name, &named{kind: d.kind, formula: f})
	}
	for _, p := range f.params {
		if first, twice := params[p.Name]; twice {
			c.clash(p.Name, first.span, "parameter", p.At, "parameter")
		}
		params[p.Name], f.Params = parameter{span: p.At}, append(f.Params, p.Name)
	}
	isReport := is[*ast.Report](s)
	if isReport {
		c.rules.Reports = append(c.rules.Reports, f.Formula)
	} else {
		c.formulas = append(c.formulas, f)
	}
	f.trial = c.later(f.Name, d.name.At, func() (t term) {
		before := c.deferrals
		if isReport {
			t = c.whole(f.body, &scope{}, noStep("a report"))
		} else {
			t = c.whole(f.body, &scope{params: params, trial: true}, inStep)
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
func (c *checker) formula(f *formula, e ast.Expr, args []term, s *scope) term {
	body := c.need(f.trial, e.Span())
	if !f.trial.done || f.trial.failed || f.broken || !allSound(args) {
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
		for i, p := range f.params {
			inner.params[p.Name] = parameter{p.At, args[i]}
		}
		reported := len(c.found)
		body = c.expr(f.body, inner)
		for _, d := range c.found[reported:] {
			if !s.called && d.Code != codeLimit {
				relate((*complaint)(d), e.Span(), "in this use of "+quote(f.Name))
			}
		}
		if f.Body == nil && len(args) == 0 && !c.lone {
			f.Body = body.Expr
		}
	}
	return c.use(f.Formula, body, e.Span())
}

func (c *checker) use(f *ir.Formula, body term, at source.Span) term {
	if body.Expr == nil {
		return term{}
	}
	t := c.node(ir.OpFormula, at, body.Type, body)
	t.Formula = f
	return t
}

func (c *checker) call(e *ast.Call, s *scope) term {
	own, n := c.functions[e.Func.Name], c.values[e.Func.Name]
	b := ir.Function(e.Func.Name)
	if own == nil && n != nil && n.formula != nil && (b == nil || len(e.Args) == 0) {
		own = n.formula
	}
	if own == nil && b != nil && (len(e.Args) == b.Arity || b.Arity == 0) && len(e.Args) > 0 {
		c.mention(s, "builtin", e, source.Span{})
		if b.Op.Rolls() {
			return c.chance(b.Op, e, s)
		}
		return c.operation(b, e, s, e.Args...)
	}
	args := make([]term, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.expr(arg, s)
	}
	switch {
	case own != nil && (len(args) == len(own.Params) || own.broken):
		c.mention(s, "let", e, own.NameSpan)
		return c.formula(own, e, args, s)
	case own != nil && len(own.Params) == 0:
		c.errorf(e.Span(), codeArguments, "%s takes no values in brackets; to multiply, write *", quote(e.Func.Name))
	case own != nil:
		c.wrongArguments(e, e.Func.Name+"("+strings.Join(own.Params, ", ")+")")
	case b != nil:
		c.wrongArguments(e, b.Example)
	case n != nil && n.table != nil:
		c.errorf(e.Span(), codeType, "a table's row goes in square brackets, as in %s", quote(n.table.example()))
	default:
		c.unknown(e.Func, "function", func() []string {
			all := slices.Sorted(maps.Keys(c.functions))
			for _, b := range ir.Functions() {
				all = append(all, b.Name)
			}
			return all
		})
	}
	return term{}
}

func (c *checker) wrongArguments(e *ast.Call, example string) {
	if at, ok := decimalComma(e.Args); ok {
		reportDecimalComma(c.errorf, at)
		return
	}
	c.errorf(e.Span(), codeArguments, "this gives %s the wrong number of values (%d); write it like %s", quote(e.Func.Name), len(e.Args), quote(example))
}

func (c *checker) chance(op ir.Op, e *ast.Call, s *scope) term {
	dice := c.want(value.Text, c.expr(e.Args[0], s))
	if v, err := ir.Fold(dice.Expr, nil); err == nil && c.spend(dice.size, e.Span()) {
		if _, err := value.ParseDice(v.String()); err != nil {
			c.errorf(dice.Span, codeDice, "%s cannot be rolled: %v", quote(v.String()), err)
		}
	}
	target := c.want(value.Number, c.expr(e.Args[1], s))
	if dice.Expr == nil || target.Expr == nil {
		return term{}
	}
	return c.node(op, e.Span(), ir.Type{}, dice, target)
}
