package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
	"github.com/rulec/rulec/interp/internal/step"
)

func noRangeCheck() check {
	return check{
		code: "no-range", summary: "A number that the rules work with has no range.",
		reason: "Lint and diff can then try only a few values around its default and the constants that it meets. A\n" +
			"number that is only compared with constants needs no range.",
		finders: []finder{{"numbers without a range", findOpenNumbers, 1}},
	}
}

// findOpenNumbers warns of a number without a range that the rules work with. One that is only
// compared with constants needs none, since a few values stand for all.
func findOpenNumbers(p *pass) {
	open := slices.DeleteFunc(slices.Clone(p.m.Inputs), func(v *ir.Var) bool {
		return v.Type.Kind != value.Number || v.Domain.Len() > 0 || v.Span.File != p.own
	})
	if len(open) == 0 {
		return
	}
	focus := p.inPlay()
	for _, v := range p.m.Vars {
		if v.Role == ir.State {
			focus.Exprs = append(focus.Exprs, v.Default)
		}
	}
	cover := p.each(cases.Question{Focus: focus}, func(f *step.Frame, _ *cases.Case) bool {
		for _, v := range open {
			_, _ = f.Get(v) // only the window is wanted
		}
		return false
	})
	complete := map[string]bool{}
	for _, b := range cover.Bounds {
		complete[b.Name] = b.Complete
	}
	overridden := p.m.OverriddenInputs
	for _, v := range open {
		if done, tried := complete[v.Name]; !tried || done {
			continue
		}
		advice := "give it a range, as in `input " + v.Name + ": " + someRange(v.Default) + "`"
		if old := overridden[v.Name]; old != "" {
			advice = "an override does not keep the base's range, so write `override input " + v.Name + ": " + old + "` before the ="
		}
		p.warn(noRangeCheck, v.NameSpan, "%s can be any number, so lint and diff can try only a few; %s", v.Name, advice)
	}
}

// someRange makes up a range that holds a default.
func someRange(usual *ir.Expr) string {
	const least = 10
	if n, whole := value.Whole(usual.Value); usual.Op == ir.OpConst && whole && n >= 0 && n < 1e5 {
		return value.Int(min(n, 1)).String() + ".." + value.Int(max(2*n, least)).String() + " = " + usual.Value.String()
	}
	return "0..10"
}
