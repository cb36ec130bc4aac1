package handout

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// An attempt is a check in one situation.
type attempt struct{ target, chance value.Value }

// chances gives each roll's chance against the targets that its checks can have.
func (s *sheet) chances() Section {
	out := Section{Title: "Chances", Header: []string{"Roll", "Against", "Passes", "With a reroll"}, figures: true}
	checks := map[*ir.Roll][]*ir.Clause{}
	for _, c := range s.Clauses() {
		if c.Odds != nil && !is(s.condition(c, nil), false) {
			checks[c.Odds.Roll] = append(checks[c.Odds.Roll], c)
		}
	}
	for _, roll := range s.Rolls {
		first, attempts := heading(roll.Name, roll.Doc), s.attempts(checks[roll])
		rerolled := slices.ContainsFunc(checks[roll], func(c *ir.Clause) bool { return slices.ContainsFunc(c.Odds.Rerolls, s.mayReroll) })
		for explained := false; len(attempts) > 0; {
			n := 1
			for n < len(attempts) && attempts[n].target == attempts[0].target {
				n++
			}
			low, high := value.Rat(attempts[0].chance), value.Rat(attempts[n-1].chance)
			row := []Cell{first, {}, text(between(low, high)), {}}
			if slices.ContainsFunc(checks[roll], func(c *ir.Clause) bool { return c.Value != nil }) {
				row[1] = text(word(attempts[0].target))
			}
			if rerolled {
				row[3] = text(between(twice(low), twice(high)))
			}
			if n > 1 && !explained {
				out.Caption, explained = oneLine(out.Caption+" "+capital(name(roll.Name))+" passes with "+s.say(checks[roll][0].Odds.Chance)+"."), true
			}
			out.add(row...)
			first, attempts = Cell{}, attempts[n:]
		}
	}
	return out
}

// attempts tries some checks as this mover starts, and with each thing that they read at each of its
// values in turn. It returns those nearest the first, in the order of their targets and chances.
func (s *sheet) attempts(checks []*ir.Clause) (all []attempt) {
	const mostTries, mostRows = 2000, 20
	tries := 0
	for _, c := range checks {
		try := func(changed *ir.Var, x value.Value) {
			if tries++; tries > mostTries {
				return
			}
			if a, ok := s.attempt(c, changed, x); ok && !slices.Contains(all, a) {
				all = append(all, a)
			}
		}
		try(nil, value.Value{})
		for _, v := range ir.Reads(c.Value, c.Odds.Chance) {
			for _, x := range s.possible(v) {
				try(v, x)
			}
		}
	}
	if len(all) > mostRows {
		usual := all[0].target.Float64()
		slices.SortStableFunc(all, func(a, b attempt) int {
			return cmp.Compare(math.Abs(a.target.Float64()-usual), math.Abs(b.target.Float64()-usual))
		})
		all = all[:mostRows]
	}
	slices.SortFunc(all, func(a, b attempt) int {
		return cmp.Or(value.Compare(a.target, b.target), value.Compare(a.chance, b.chance))
	})
	return all
}

// possible lists the values that are worth trying for a variable.
func (s *sheet) possible(v *ir.Var) (values []value.Value) {
	const most, fewWhole = 40, 4
	for i := 0; i < min(v.Domain.Len(), most) && !s.fixed(v); i++ {
		values = append(values, v.Domain.At(i))
	}
	for i := int64(0); v.Domain.Len() == 0 && v.Type.Kind == value.Number && v.Role != ir.Input && i < fewWhole; i++ {
		values = append(values, value.Int(i))
	}
	return values
}

func (s *sheet) attempt(c *ir.Clause, changed *ir.Var, x value.Value) (a attempt, ok bool) {
	known := func(v *ir.Var) (value.Value, bool) {
		if v == changed {
			return x, true
		} else if given, ok := s.known(v); ok {
			return given, true
		} else if v.Domain.Len() > 0 && !v.Domain.Contains(value.Empty(v.Type.Kind)) {
			return v.Domain.At(0), true
		}
		return value.Empty(v.Type.Kind), true
	}
	var err error
	if c.Value != nil {
		a.target, err = ir.Fold(c.Value, known)
	}
	if err == nil {
		a.chance, err = ir.Fold(c.Odds.Chance, known)
	}
	return a, err == nil && value.Sign(a.chance) >= 0 && value.Compare(a.chance, value.Int(1)) <= 0
}

func (s *sheet) mayReroll(r ir.RerollWhen) bool {
	return !is(s.settle(r.When, nil), false) && !s.settle(r.Count, nil).Is(value.Int(0))
}

// twice is the chance of passing at the first or the second try.
func twice(once *big.Rat) *big.Rat {
	chance := new(big.Rat).Sub(big.NewRat(2, 1), once)
	return chance.Mul(chance, once)
}

func between(low, high *big.Rat) string {
	if low.Cmp(high) == 0 {
		return value.Percent(low)
	}
	return value.Percent(low) + " to " + value.Percent(high)
}

// rerolls lists those that this mover may take.
func (s *sheet) rerolls() Section {
	out := Section{Title: "Rerolls", Header: []string{"Reroll", "Each turn", "May be used on"}}
	for _, reroll := range s.Rerolls {
		var uses []string
		for _, c := range s.Clauses() {
			if c.Odds == nil {
				continue
			}
			for _, r := range c.Odds.Rerolls {
				if r.Reroll != reroll || !s.mayReroll(r) {
					continue
				}
				if use := c.Name + prefixed(", ", s.wording().when(s.settle(r.When, nil), "when")); !slices.Contains(uses, use) {
					uses = append(uses, use)
				}
			}
		}
		if uses != nil {
			out.add(heading(reroll.Name, reroll.Doc), cellOf(s.wording().measure(s.settle(reroll.Count, nil), "")), text(uses...))
		}
	}
	out.Caption = "A failed roll is made once more with the first of these that has a use left, and never a third time."
	return out
}
