package lint

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
)

func cannotFailCheck() check {
	return check{
		code: "cannot-fail", summary: "An `expect` is true whatever the rules say.",
		reason: "It reads nothing from the rules, compares a thing with itself, or asks what holds of every answer,\n" +
			"such as that a cost is not below 0.",
		finders: []finder{{"expects that cannot fail", findEmptyExpects, 1}},
	}
}

// findEmptyExpects warns of an expect that is true whatever the rules say.
func findEmptyExpects(p *pass) {
	for _, test := range p.m.Tests {
		for _, trial := range test.Trials {
			for _, expect := range trial.Expects {
				if p.exhausted() {
					return
				}
				o := opaque{pass: p, unknowns: map[string]*ir.Expr{}, planless: trial.Span.File == nil}
				if e := o.hide(expect.Claim); p.always(prove.Scene{}, func() bool { return p.prover.Eval(e).Holds() }) {
					p.warn(cannotFailCheck, expect.Claim.Span, "this is true whatever the rules say, so it tests nothing; compare a plan's answer with the number that the rulebook gives")
				}
			}
		}
	}
}

// opaque puts an unknown in the place of all that an expect takes from the rules, which are what it
// is there to test: a formula that is constant today may be changed tomorrow.
type opaque struct {
	*pass
	unknowns map[string]*ir.Expr
	planless bool
}

func (o *opaque) hide(e *ir.Expr) *ir.Expr {
	o.work += 1 + (e.Span.End-e.Span.Start)/64
	switch e.Op {
	case ir.OpConst:
		return e
	case ir.OpAnswer:
		if o.planless && (e.Field == ir.FieldLegal || e.Field == ir.FieldCost || e.Field == ir.FieldLength) {
			return &ir.Expr{Value: map[bool]value.Value{true: value.Bool(true)}[e.Field == ir.FieldLegal], Type: e.Type}
		}
		return o.unknown(e)
	case ir.OpVar, ir.OpFormula, ir.OpLookup, ir.OpProperty:
		return o.unknown(e)
	}
	hidden := *e
	hidden.Args = make([]*ir.Expr, len(e.Args))
	for i, arg := range e.Args {
		hidden.Args[i] = o.hide(arg)
	}
	if len(e.Args) == 2 && e.Args[0].Span != e.Args[1].Span && e.Args[0].Span.Text() == e.Args[1].Span.Text() {
		switch e.Op {
		case ir.OpEqual, ir.OpLessEqual, ir.OpGreaterEqual:
			return &ir.Expr{Value: value.Bool(true), Type: e.Type}
		}
	}
	return &hidden
}

func (o *opaque) unknown(e *ir.Expr) *ir.Expr {
	text := e.Span.Text() + " " + e.Name
	if e.Op == ir.OpAnswer {
		text += value.Int(int64(e.Field)).String()
	}
	if o.unknowns[text] == nil {
		v := &ir.Var{Type: ir.Type{Kind: e.Type.Kind, Impassable: e.Type.Impassable}}
		if e.Op == ir.OpAnswer && e.Field != ir.FieldEffect && e.Field != ir.FieldCheckTarget && e.Field < ir.FieldVaried {
			v.Role = ir.Ledger // never below 0
		}
		o.unknowns[text] = variable(v)
	}
	return o.unknowns[text]
}
