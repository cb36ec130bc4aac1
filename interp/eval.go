package interp

import (
	"errors"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/lang"
)

// Eval works out an expression, which may use the ruleset's formulas and tables. Each setting is
// name=value, as in a plan. What is not set has its default, and facts are those of a plain step.
func (r *Ruleset) Eval(expression string, settings ...string) (Value, error) {
	if err := r.loaded(); err != nil {
		return Value{}, err
	}
	e, err := forgivingCase(expression, r.program.Expression)
	if err != nil {
		return Value{}, err
	}
	m, err := r.Mover(settings...)
	if err != nil {
		return Value{}, err
	}
	return m.ask(func(p *plan.Player) (Value, error) { return p.EvalOnce(e) })
}

// forgivingCase checks a query's expression, and forgives names that are wrong only in letter case.
func forgivingCase(text string, check func(string) (*lang.Expression, error)) (*ir.Expr, error) {
	e, first := check(text)
	for err, tries := first, 0; err != nil; tries++ {
		const mostNames = 20
		d, ok := errors.AsType[*lang.Diagnostic](err)
		runes := []rune(text)
		if !ok || tries == mostNames || d.Source != text || d.Column < 1 || d.EndColumn < d.Column || d.EndColumn-1 > len(runes) ||
			!strings.EqualFold(d.Fix, string(runes[d.Column-1:d.EndColumn-1])) {
			return nil, err
		}
		text = string(runes[:d.Column-1]) + d.Fix + string(runes[d.EndColumn-1:])
		e, err = check(text)
	}
	return ir.OpenExpr((*ir.SealedExpr)(e)), nil
}
