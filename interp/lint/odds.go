package lint

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

func noRollCheck() check {
	return check{
		code: "no-roll", summary: "A file has rolls, but none for one of its checks.",
		reason: "A plan with that check then has no chance, and no route is the likeliest. The rolls of a\n" +
			"bundled base do not count towards this.",
		finders: []finder{{"checks and rolls that do not match", findUnmatchedRolls, 1}},
	}
}

func noSuchCheckCheck() check {
	return check{
		code: "no-such-check", summary: "A `roll` or a `reroll` names a check that no rule calls for.",
		reason:  "It then does nothing. The name must be spelt as the check's is, in the same letter case.",
		finders: noRollCheck().finders,
	}
}

func findUnmatchedRolls(p *pass) {
	first := map[string]*ir.Clause{}
	for _, c := range p.m.Clauses() {
		if c.Kind == ir.Check && (first[c.Name] == nil || first[c.Name].Span.File != p.own && c.Span.File == p.own) {
			first[c.Name] = c
		}
	}
	names, misspelt := slices.Sorted(maps.Keys(first)), map[string]bool{}
	unknown := func(name string, at source.Span) {
		if first[name] != nil || at.File != p.own || p.exhausted() {
			return
		}
		p.work += 20 * len(names)
		if meant := source.Nearest(name, names); meant != "" {
			misspelt[meant] = true
			p.warn(noSuchCheckCheck, at, "there is no check called %q; did you mean %q?", source.Clip(name), source.Clip(meant))
		} else {
			p.warn(noSuchCheckCheck, at, "there is no check called %q; call for it in a move, as in check %[1]q = 10, or take it out here", source.Clip(name))
		}
	}
	var own *ir.Roll
	hasRolls := false
	for _, roll := range p.m.Rolls {
		if unknown(roll.Name, roll.NameSpan); roll.Span.File == p.own && own == nil {
			own = roll
		}
		hasRolls = hasRolls || roll == own || !rulefile.IsBundled(roll.Span.File.Name)
	}
	for _, reroll := range p.m.Rerolls {
		for _, name := range reroll.On {
			unknown(name.Text, name.Span)
		}
		if reroll.On == nil && len(names) == 0 && reroll.Span.File == p.own {
			p.warn(noSuchCheckCheck, reroll.NameSpan, "no rule calls for a check, so there is nothing for %s to roll again; add a check, or remove this", reroll.Name)
		}
		hasRolls = hasRolls || reroll.Span.File == p.own
	}
	const message = "the check %q has no roll, so a plan with it has no chance; add a line such as roll %[1]q = chance(\"d20\", 10)"
	for _, name := range names {
		switch c := first[name]; {
		case !hasRolls || c.Odds != nil || misspelt[name]:
		case c.Span.File == p.own:
			p.warn(noRollCheck, c.Span, message, source.Clip(name))
		case own != nil:
			p.warn(noRollCheck, own.NameSpan, message, source.Clip(name)).relate(c.Span, "the check is here")
		}
	}
}

func rerollUses() *ir.Domain {
	return &ir.Domain{Low: value.Int(0), High: value.Int(ir.MaxUses), Step: value.Int(1)}
}

// oddsEnds shows the enumeration where a chance, or a count of rerolls, leaves what is allowed. o may be nil.
func oddsEnds(o *ir.Odds) (all []*ir.Expr) {
	if o == nil {
		return nil
	}
	for _, r := range o.Rerolls {
		all = append(all, ends(r.Count, rerollUses())...)
	}
	return append(all, below(o.Chance, value.Int(0)), below(o.Chance, value.Int(1)))
}

func (p *pass) oddsMayFail(c *ir.Clause) bool {
	if c.Odds == nil || !p.prover.Applies(c).MayHold() {
		return false
	}
	chance := p.prover.Eval(c.Odds.Chance)
	return chance.Fails || chance.Low() < 0 || chance.High() > 1 || slices.ContainsFunc(c.Odds.Rerolls, func(r ir.RerollWhen) bool {
		return r.When != nil && p.prover.Eval(r.When).Fails || p.mayLeave(&ir.Var{}, rerollUses(), r.Count)
	})
}
