package plan

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Check is one with the step that called for it, counted from 1.
type Check struct {
	step.Event
	Step int
}

// Checks lists every check, step by step.
func (t *Transcript) Checks() []Check {
	var rolls []Check
	for i, s := range t.Steps {
		for _, check := range s.Outcome.Checks {
			rolls = append(rolls, Check{check, i + 1})
		}
	}
	return rolls
}

// Effects sums the effects by name.
func (t *Transcript) Effects() (map[string]value.Value, error) {
	sums := map[string]value.Value{}
	for _, s := range t.Steps {
		for taken := range s.Taken() {
			for _, effect := range taken.Outcome.Effects {
				sum, err := value.Add(sums[effect.Clause.Name], effect.Value)
				if err != nil {
					return nil, eval.Fault(effect.Clause.Span, err)
				}
				sums[effect.Clause.Name] = sum
			}
		}
	}
	return sums, nil
}

// Field returns a field of the answer, for an expect.
func (t *Transcript) Field(f *step.Frame, e *ir.Expr, arg value.Value) (value.Value, error) {
	pool := slices.IndexFunc(f.M.Pools, func(p *ir.Pool) bool { return p.Name == e.Name })
	switch e.Field {
	case ir.FieldLegal:
		return value.Bool(t.Refused == nil), nil
	case ir.FieldCost:
		return t.Cost[pool], nil
	case ir.FieldLength:
		return t.Length, nil
	case ir.FieldTurns:
		return value.Int(int64(t.Turns)), nil
	case ir.FieldEffect:
		sums, err := t.Effects()
		return sums[e.Name], err
	case ir.FieldCheckCount:
		return value.Int(int64(len(t.Checks()))), nil
	case ir.FieldHasCheck:
		return value.Bool(slices.ContainsFunc(t.Checks(), func(r Check) bool { return r.Clause.Name == arg.String() })), nil
	case ir.FieldCheckName, ir.FieldCheckTarget, ir.FieldCheckStep, ir.FieldCheckChance:
		return t.checkField(e, arg)
	case ir.FieldChance:
		return t.chanceField(f)
	case ir.FieldStepCount:
		return value.Int(int64(len(t.Steps))), nil
	case ir.FieldStepTurn, ir.FieldStepPhase:
		i, err := position(e, arg, len(t.Steps), "steps")
		if err != nil {
			return arg, err
		}
		if e.Field == ir.FieldStepTurn {
			return value.Int(int64(t.Steps[i].Turn)), nil
		}
		return t.Steps[i].Phase.Symbol, nil
	default:
		return t.refusalField(e, pool), nil
	}
}

func (t *Transcript) chanceField(f *step.Frame) (value.Value, error) {
	o, err := t.Odds()
	if f.Work += o.Work; err == nil && o.Lacking != nil {
		err = NoRoll(o.Lacking, "this plan has no chance to expect")
	}
	if err != nil {
		return value.Value{}, err
	}
	return value.Near(o.Chance), nil
}

func (t *Transcript) checkField(e *ir.Expr, arg value.Value) (value.Value, error) {
	rolls := t.Checks()
	i, err := position(e, arg, len(rolls), "checks")
	switch {
	case err != nil:
		return arg, err
	case e.Field == ir.FieldCheckName:
		return value.Str(rolls[i].Clause.Name), nil
	case e.Field == ir.FieldCheckTarget:
		return rolls[i].Value, nil
	case e.Field == ir.FieldCheckChance && rolls[i].Clause.Odds == nil:
		return arg, NoRoll(rolls[i].Clause, "it has no chance to expect")
	case e.Field == ir.FieldCheckChance:
		return rolls[i].Roll.Chance, nil
	default:
		return value.Int(int64(rolls[i].Step)), nil
	}
}

func position(e *ir.Expr, arg value.Value, length int, list string) (int, error) {
	i, whole := value.Whole(arg)
	if !whole || i < 0 || i >= int64(length) {
		return 0, source.Errorf(e.Span, "missing-row", "there is no %s[%s]: the plan gave %d, and they are counted from 0", list, arg, length)
	}
	return int(i), nil
}

func (t *Transcript) refusalField(e *ir.Expr, pool int) value.Value {
	if t.Refused == nil {
		return value.Empty(e.Type.Kind)
	}
	switch o := t.Refused.Outcome; {
	case e.Field == ir.FieldRefusalStep:
		return value.Int(int64(len(t.Steps) + 1))
	case e.Field == ir.FieldRefusalKind:
		return value.Sym(o.Refusal.Kind())
	case e.Field == ir.FieldRefusalMessage:
		return value.Str(o.Refusal.Message())
	case o.Refusal.Reason == step.OverBudget:
		return o.Price[pool]
	default:
		return value.Int(0)
	}
}
