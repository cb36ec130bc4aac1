package step

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/odds"
)

// follow calls for checks, records effects, forces steps and changes state.
func (f *Frame) follow(clauses *Clauses, o *Outcome) error {
	changes, err := f.Changes(clauses.Changes)
	if err != nil {
		return err
	}
	if o.Checks, err = f.Events(clauses.Checks, o.Checks); err != nil {
		return err
	}
	if o.Effects, err = f.Events(clauses.Effects, o.Effects); err != nil {
		return err
	}
	if err = f.force(clauses.Forces, o); err != nil {
		return err
	}
	for _, c := range changes {
		f.Set(c.Var, c.Value)
		if o.Explain {
			o.Changes = append(o.Changes, c)
		}
		if len(o.BeforeResets) > 0 {
			o.BeforeResets = slices.DeleteFunc(o.BeforeResets, func(old Change) bool { return old.Var == c.Var })
		}
	}
	return nil
}

// Events appends the checks or effects that apply, and sorts the list by name.
func (f *Frame) Events(clauses []*ir.Clause, list []Event) ([]Event, error) {
	before := len(list)
	for _, c := range clauses {
		x, applies, err := f.amount(c)
		if err != nil {
			return list, err
		}
		if !applies {
			continue
		}
		e := Event{Clause: c, Value: x}
		if c.Odds != nil {
			if e.Roll, err = f.roll(c.Odds); err != nil {
				return list, err
			}
		}
		list = append(list, e)
	}
	if len(list) > max(before, 1) {
		f.Work += len(list)
		slices.SortStableFunc(list[before:], byName)
		for i := before; i < len(list); i++ {
			list[i].Order = i
		}
		slices.SortStableFunc(list, byName)
	}
	return list, nil
}

func byName(a, b Event) int {
	return cmp.Or(alphabetical(a.Clause.Name, b.Clause.Name), value.Compare(a.Value, b.Value), cmp.Compare(targets(a), targets(b)))
}

// roll works out a check's chance, and the rerolls that apply to it.
func (f *Frame) roll(o *ir.Odds) (r odds.Roll, err error) {
	if r.Chance, err = f.Eval(o.Chance); err != nil {
		return r, err
	}
	if value.Sign(r.Chance) < 0 || value.Compare(r.Chance, value.Int(1)) > 0 {
		return r, source.Errorf(o.Roll.Text, "bad-chance",
			"the chance of %s comes to %s, and a chance is from 0 to 1; clamp(…, 0, 1) would keep it there", source.Clip(o.Roll.Name), r.Chance)
	}
	for _, again := range o.Rerolls {
		applies, err := f.Holds(again.When)
		if applies {
			r.Rerolls[again.Index], err = f.Uses(again.Reroll)
		}
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

// Uses returns how often a reroll may be taken in a turn.
func (f *Frame) Uses(r *ir.Reroll) (uint8, error) {
	x, err := f.Eval(r.Count)
	n, whole := value.Whole(x)
	if err == nil && (!whole || n < 0 || n > ir.MaxUses) {
		err = source.Errorf(r.Count.Span, "bad-times", "the reroll %s could be taken %s times; that must be a whole number from 0 to %d", r.Name, x, ir.MaxUses)
	}
	return uint8(n), err
}

func targets(e Event) int {
	if e.Clause.Value == nil {
		return 0
	}
	return 1
}

// alphabetical orders as a dictionary does: letter case counts only between otherwise equal words.
func alphabetical(a, b string) int {
	return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
}

// Changes works out the new state from sets, then adds, without changing the frame. The result is
// good until the next call.
func (f *Frame) Changes(clauses []*ir.Clause) ([]Change, error) {
	changes := f.scratch.changes[:0]
	for _, c := range clauses {
		x, applies, err := f.amount(c)
		if err != nil {
			return nil, err
		}
		if !applies {
			continue
		}
		if c.Kind == ir.Set && c.State == f.M.Builtin.Facing {
			if degrees, whole := Wrap(x); whole {
				x = degrees
			}
		}
		i := slices.IndexFunc(changes, func(other Change) bool { return other.Var == c.State })
		if i < 0 {
			i, changes = len(changes), append(changes, Change{c.State, x, c})
			if c.Kind == ir.Add {
				if changes[i].Value, err = f.Get(c.State); err != nil {
					return nil, err
				}
			}
		}
		if c.Kind == ir.Set && changes[i].Value != x {
			return nil, clash(c, changes[i].Clause,
				"%s is set to %s here and to %s by another line at once; give one of them a when, or use add", c.State.Name, x, changes[i].Value)
		}
		if c.Kind == ir.Add {
			changes[i].Clause = c
			if changes[i].Value, err = value.Add(changes[i].Value, x); err != nil {
				return nil, eval.Fault(c.Span, err)
			}
		}
	}
	f.scratch.changes = changes
	for i, c := range changes {
		var err error
		if changes[i].Value, err = f.fit(c.Var, c.Value, c.Clause.Span); err != nil {
			return nil, err
		}
	}
	return changes, nil
}
