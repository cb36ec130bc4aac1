package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/step"
)

// rolled asks about the checks of one name, for which a side has a roll. It is then their chance and
// their rerolls that make them easier or harder, and not their target, which may count either way.
func (c *comparison) rolled(name string, checks [2][]*ir.Clause) []*question {
	lead := fmt.Sprintf("check %q", source.Clip(name))
	// These stand for one part of each check, so that the parts are compared as any clause's value is.
	parts := func(of func(side int, check *ir.Clause) []*ir.Clause) [2][]*ir.Clause {
		return onSides(func(side int) (all []*ir.Clause) {
			for _, check := range checks[side] {
				all = append(all, of(side, check)...)
			}
			return all
		})
	}
	targets := parts(func(_ int, check *ir.Clause) []*ir.Clause { return []*ir.Clause{withValue(check, check.Value)} })
	chances := parts(func(_ int, check *ir.Clause) []*ir.Clause {
		if check.Odds == nil {
			return []*ir.Clause{withValue(check, nil)}
		}
		return []*ir.Clause{withValue(check, check.Odds.Chance)}
	})

	target := &question{aspect: "check", lead: lead + " against", field: "checks", declarative: true, secondary: true}
	c.about(targets, target.ofEvents(name, targets, func(_ int, events []step.Event) outcome { return ifAny(events, eventsOutcome) }))

	chance := &question{aspect: "chance", lead: lead, none: "none", field: "chance", percent: true, scale: moreIsHarder, direction: moreIsEasier.direction}
	c.about(chances, chance.ofEvents(name, checks, func(_ int, events []step.Event) outcome { return chanceOutcome(events) }))

	reroll := &question{aspect: "reroll", lead: "rerolls of " + lead + ":", field: "chance", direction: c.rerollDirection}
	c.about(parts(c.rerollParts), reroll.ofEvents(name, checks, c.rerollOutcome))
	if order := onSides(c.rerollNames); !slices.Equal(shared(order[0], order[1]), shared(order[1], order[0])) {
		reroll.delta = anyOf(reroll.delta, always(c.m[0].Rerolls[0].NameSpan, c.m[1].Rerolls[0].NameSpan))
	}
	for _, q := range []*question{chance, reroll} {
		q.focus = join(q.focus, focusOn(checks[0], checks[1]))
	}
	return []*question{target, chance, reroll}
}

func withValue(check *ir.Clause, x *ir.Expr) *ir.Clause {
	part := *check
	part.Value, part.Odds = x, nil
	return &part
}

func (c *comparison) rerollParts(side int, check *ir.Clause) (parts []*ir.Clause) {
	for i := 0; check.Odds != nil && i < len(check.Odds.Rerolls); i++ {
		r := check.Odds.Rerolls[i]
		part := withValue(check, r.Count)
		part.Name, part.Span = c.rerollNames(side)[r.Index], r.Span
		if part.When = r.When; check.When != nil && r.When != nil {
			part.When = &ir.Expr{Op: ir.OpAnd, Span: r.When.Span, Type: r.When.Type, Args: []*ir.Expr{check.When, r.When}}
		} else if r.When == nil {
			part.When = check.When
		}
		parts = append(parts, part)
	}
	return parts
}

// ifAny leaves a check that a side does not call for to the question of its chance.
func ifAny(events []step.Event, read func([]step.Event) outcome) outcome {
	if len(events) == 0 {
		return outcome{kind: foreign}
	}
	return read(events)
}

func chanceOutcome(events []step.Event) outcome {
	switch {
	case len(events) == 0:
		return outcome{kind: absent}
	case events[0].Clause.Odds == nil:
		return described("with no roll")
	case len(events) == 1:
		return amount(events[0].Roll.Chance, nil)
	}
	return described(strings.Join(mapped(events, func(e step.Event) string { return e.Roll.Chance.String() }), " and "))
}

// rerollNames lists a side's rerolls. One that is gone takes the name of a new one in its place.
func (c *comparison) rerollNames(side int) []string {
	names, others := ir.Names(c.m[side].Rerolls), ir.Names(c.m[1-side].Rerolls)
	for i := 0; side == 0 && i < min(len(names), len(others)); i++ {
		if !slices.Contains(others, names[i]) && !slices.Contains(ir.Names(c.m[0].Rerolls), others[i]) {
			names[i] = others[i]
		}
	}
	return names
}

const noRerolls = "none"

// rerollOutcome lists the rerolls that may be taken, in their order and with their uses: "luck 1, team 2".
func (c *comparison) rerollOutcome(side int, events []step.Event) outcome {
	names := c.rerollNames(side)
	return ifAny(events, func(events []step.Event) outcome {
		return described(strings.Join(distinct(mapped(events, func(e step.Event) string {
			var uses []string
			for i, name := range names {
				if n := e.Roll.Rerolls[i]; n > 0 {
					uses = append(uses, fmt.Sprint(name, " ", n))
				}
			}
			return cmp.Or(strings.Join(uses, ", "), noRerolls)
		})), "; "))
	})
}

// rerollDirection weighs two lists of rerolls. More uses never hurt. Nor does a further reroll, unless it
// is taken ahead of the others and may then be missed by another check.
func (c *comparison) rerollDirection(o [2]outcome) string {
	if strings.Contains(o[0].x.String()+o[1].x.String(), ";") {
		return Neither
	}
	lists := onSides(func(side int) []string { return without(strings.Split(o[side].x.String(), ", "), []string{noRerolls}) })
	parse := func(use string) (name string, n int) {
		name, count, _ := strings.Cut(use, " ")
		n, _ = strconv.Atoi(count)
		return name, n
	}
	covers := func(more, less int) bool {
		rest := lists[less]
		for _, use := range lists[more] {
			if len(rest) == 0 {
				break
			}
			name, n := parse(use)
			if first, least := parse(rest[0]); name == first && n >= least {
				rest = rest[1:]
			} else if slices.Contains(c.rerollNames(less), name) {
				return false
			}
		}
		return len(rest) == 0
	}
	switch {
	case covers(1, 0):
		return Easier
	case covers(0, 1):
		return Harder
	}
	return Neither
}

// oddsGo reports whether some checks of one name have the same odds on both sides, or go in a direction.
func (c *comparison) oddsGo(events [2][]step.Event, direction string) bool {
	chances := onSides(func(side int) outcome { return chanceOutcome(events[side]) })
	rerolls := onSides(func(side int) outcome { return c.rerollOutcome(side, events[side]) })
	way := moreIsHarder.direction(chances)
	if chances[0].kind == valued && chances[1].kind == valued {
		way = moreIsEasier.direction(chances)
	}
	return (!chances[0].differs(chances[1]) || way == direction) && (!rerolls[0].differs(rerolls[1]) || c.rerollDirection(rerolls) == direction)
}

// compareDice reports an input that is rolled with other dice.
func (c *comparison) compareDice(v [2]*ir.Var) {
	outcomes := onSides(func(side int) []value.Outcome {
		dice, err := value.ParseDice(v[side].Rolled.Text)
		if err != nil {
			return nil // it is not rolled
		}
		all, _ := dice.Outcomes()
		return all
	})
	if c.pins[v[0].Name] != nil || slices.Equal(outcomes[0], outcomes[1]) {
		return
	}
	dice := onSides(func(side int) string { return cmp.Or(v[side].Rolled.Text, "not rolled") })
	c.declare(declarationChange("dice", "the dice of "+v[1].Name, dice[0]+" → "+dice[1], decls(v)).unweighed(), "")
}

func (c *comparison) hasRolls() bool { return len(c.m[0].Rolls)+len(c.m[1].Rolls) > 0 }

func chanceFact(o interp.Odds) *fact {
	if o.ChanceExact == nil {
		return &fact{field: "chance", said: "an unknown chance"}
	}
	f := &fact{field: "chance", value: o.ChanceExact.String(), said: "a chance of " + value.Percent(o.ChanceExact)}
	if x, err := value.FromRat(o.ChanceExact); err == nil {
		f.expect = equation("chance", x)
	}
	return f
}

// number writes one of a question's values.
func (q *question) number(x value.Value) string {
	if q.percent && value.KindOf(x) == value.Number {
		return value.Percent(value.Rat(x))
	}
	return show(x)
}

// gap writes a difference of two of its values.
func (q *question) gap(x value.Value) string {
	text := x.String()
	if q.percent {
		text = map[bool]string{true: "-"}[value.Sign(x) < 0] + strings.TrimSuffix(q.number(value.Abs(x)), "%") + " points"
	}
	if value.Sign(x) > 0 {
		return "+" + text
	}
	return text
}
