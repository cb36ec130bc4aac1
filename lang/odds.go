package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// targetName is what a roll and a reroll's condition call the value of the check.
const targetName = "target"

// A perCheck is an expression that is written out for each check, as a formula is for each use.
type perCheck struct {
	body ast.Expr
	kind value.Kind
	// trial checks it by itself.
	trial *task
}

type roll struct {
	*ir.Roll
	chance perCheck
}

type reroll struct {
	*ir.Reroll
	when perCheck
}

func (c *checker) newPerCheck(d declaration, body ast.Expr, kind value.Kind) perCheck {
	return perCheck{body, kind, c.later("", d.name.At, func() term {
		return c.wholeOf(kind, body, &scope{params: c.targetAs(term{}, body), trial: true}, inStep)
	})}
}

// targetAs gives the parameters of a perCheck. A name of its own file, or of a base, hides the target.
func (c *checker) targetAs(argument term, body ast.Expr) map[string]parameter {
	var own source.Span
	if n := c.values[targetName]; n != nil {
		own = n.span
	} else if s := c.symbols[targetName]; s != nil {
		own = s.span
	}
	if own.File != nil && c.rank[own.File] <= c.rank[spanOf(body).File] {
		return nil
	}
	return map[string]parameter{targetName: {argument: argument}}
}

func (c *checker) declareRoll(d declaration, s *ast.Roll) {
	r := &roll{&ir.Roll{Decl: d.decl(), Text: spanOf(s.Value)}, c.newPerCheck(d, s.Value, value.Number)}
	c.rolls[r.Name], c.rules.Rolls = r, append(c.rules.Rolls, r.Roll)
}

func (c *checker) declareReroll(d declaration, s *ast.Reroll) {
	if len(c.rerolls) == ir.MaxRerolls {
		c.errorf(d.name.At, codeLimit, "this makes more rerolls than the limit of %d", ir.MaxRerolls)
		return
	}
	r := &reroll{&ir.Reroll{Decl: d.decl(), Index: len(c.rerolls), Text: spanOf(s.When)}, c.newPerCheck(d, s.When, value.Boolean)}
	for _, word := range s.On {
		r.On = append(r.On, ir.Quote{Text: word.String(), Span: word.Span()})
	}
	c.bounded(&r.Count, s.Count, "the number of rerolls", 0, ir.MaxUses)
	c.rerolls, c.rules.Rerolls = append(c.rerolls, r), append(c.rules.Rerolls, r.Reroll)
}

func spanOf(e ast.Expr) source.Span {
	if e == nil {
		return source.Span{}
	}
	return e.Span()
}

// giveOdds writes out a check's roll, and the rerolls that are on it.
func (c *checker) giveOdds(check *ir.Clause, target term, hasTarget bool, at site) {
	r := c.rolls[check.Name]
	if r == nil {
		return
	}
	writeOut := func(p perCheck) *ir.Expr {
		if c.need(p.trial, check.Span); p.body == nil || p.trial.failed {
			return nil
		}
		reported, s := len(c.found), &scope{on: at.scope.on, called: true, params: c.targetAs(target, p.body)}
		if use := findName(p.body, targetName); use != nil && !hasTarget && s.params != nil {
			c.errorf(use.At, codeUnavailable, "the check %s has no target to read; give it one, as in %s", quote(check.Name), quote("check \""+check.Name+"\" = 10"))
		}
		t := c.wholeOf(p.kind, p.body, s, at.where)
		for _, d := range c.found[reported:] {
			relate((*complaint)(d), check.Span, "for this check")
		}
		return t.Expr
	}
	check.Odds = &ir.Odds{Roll: r.Roll, Chance: writeOut(r.chance)}
	for _, again := range c.rerolls {
		c.work += 1 + len(again.On)/symbolsPerWork
		if again.On == nil || slices.ContainsFunc(again.On, func(name ir.Quote) bool { return name.Text == check.Name }) {
			check.Odds.Rerolls = append(check.Odds.Rerolls, ir.RerollWhen{Reroll: again.Reroll, When: writeOut(again.when)})
		}
	}
}

// findName returns the first use of a bare name in e, or nil.
func findName(e ast.Expr, name string) (use *ast.Ident) {
	ast.Inspect(e, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			if use == nil {
				use = findName(node.X, name)
			}
			return false
		case *ast.Ident:
			if use == nil && node.Name == name {
				use = node
			}
		}
		return use == nil
	})
	return use
}

// declareRolled gives an input its dice, every total of which it must be able to take.
func (c *checker) declareRolled(v *ir.Var, text *ast.Text) {
	v.Rolled = quoteOf(text)
	c.later("", text.At, func() term {
		dice, err := value.ParseDice(text.Value)
		var outcomes []value.Outcome
		if err == nil {
			outcomes, err = dice.Outcomes()
		}
		if err != nil {
			c.errorf(text.At, codeDice, "%s cannot be rolled for an input: %v", quote(text.Value), err)
		} else if c.need(c.values[v.Name].variable, text.At).Expr != nil && c.spend(len(outcomes)*(1+len(v.Domain.Values)/symbolsPerWork), text.At) {
			if i := slices.IndexFunc(outcomes, func(o value.Outcome) bool { return v.Type.Kind != value.Number || !v.Domain.Contains(o.Total) }); i >= 0 {
				c.errorf(text.At, codeOutside, "these dice can show %s, but the values of %s are %s; write %s", outcomes[i].Total, quote(v.Name), &v.Domain,
					quote(v.Name+": "+outcomes[0].Total.String()+".."+outcomes[len(outcomes)-1].Total.String()))
			}
		}
		return term{}
	})
}
