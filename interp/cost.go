package interp

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
)

// Cost judges a plan that has no map, such as "walk x2 terrain=rough; end".
func (r *Ruleset) Cost(plan string) (*Answer, error) { return r.judge(nil, plan, true) }

// CostOn judges a plan on a map, such as "walk @3,4 @4,4", for a mover at a start.
func (r *Ruleset) CostOn(start Start, plan string) (*Answer, error) {
	return r.judge(&start, plan, true)
}

// Totals is CostOn, or Cost for a nil start, without receipts: its steps have no Lines or Changes.
// It is quicker, and takes less memory.
func (r *Ruleset) Totals(start *Start, plan string) (*Answer, error) {
	return r.judge(start, plan, false)
}

func (r *Ruleset) judge(start *Start, text string, explain bool) (_ *Answer, err error) {
	if err := r.loaded(); err != nil {
		return nil, err
	}
	var b *ground.Board
	var from grid.Cell
	if start != nil {
		from = start.From
		if b, err = r.board(start); err != nil {
			return nil, err
		}
	}
	parsed, err := notation.Parse(notation.Text("plan", text))
	if err != nil {
		return nil, err
	}
	p := r.player()
	defer r.players.Put(p)
	p.Receipts = explain
	t, err := plan.Run(p, parsed, b, from)
	if err != nil {
		return nil, err
	}
	return answer(p.Frame, t, b)
}

func answer(f *step.Frame, t *plan.Transcript, b *ground.Board) (*Answer, error) {
	m := f.M
	at := &receipts{m, b, places{}, map[*step.Part][]Line{}, map[*step.Change][]Consequence{}, map[*step.Event][]Consequence{}}
	a := &Answer{
		Legal: t.Refused == nil, Cost: byPool(m.Pools, t.Cost), Length: t.Length, Unit: m.Grid.Unit, Turns: t.Turns,
		Checks: []Check{}, Steps: make([]Step, len(t.Steps)),
	}
	size := 0
	for i := range t.Steps {
		record := &t.Steps[i]
		a.Steps[i] = at.step(record)
		size += a.Steps[i].size()
		for _, roll := range record.Outcome.Checks {
			check := Check{Name: roll.Clause.Name, Step: i + 1, Place: *at.of(roll.Clause.Span)}
			if roll.Clause.Value != nil {
				check.Target = &roll.Value
			}
			if roll.Clause.Odds != nil {
				size += entrySize("", at.of(roll.Clause.Odds.Roll.Span))
			}
			a.Checks, size = append(a.Checks, check), size+entrySize(check.Name, &check.Place)
		}
		if len(a.Checks) > plan.MaxEntries {
			return nil, plan.TooManyEntries()
		} else if size > maxAnswer {
			return nil, source.Errorf(source.Span{}, "limit", "the answer to this plan is past the limit of %d MiB, written out; make the plan shorter", maxAnswer>>20)
		}
	}
	if err := a.addOdds(t, at); err != nil {
		return nil, err
	}
	effects, err := t.Effects()
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(effects)) {
		a.Effects = append(a.Effects, Named{name, effects[name]})
	}
	if t.Refused != nil {
		a.Refusal = at.refusal(t.Refused, len(t.Steps)+1)
	}
	return a, a.show(f)
}

// show fills in the position that the plan came to.
func (a *Answer) show(f *step.Frame) error {
	m := f.M
	vars := slices.Concat([]*ir.Var{m.Builtin.Stance, m.Builtin.Facing}, m.States, m.TurnChoices)
	for _, v := range vars {
		if m.Hides(v) {
			continue
		}
		x, err := f.Get(v)
		if err != nil {
			return err
		}
		a.State = append(a.State, Named{v.Name, x})
	}
	for _, report := range m.Reports {
		x, err := f.Eval(report.Body)
		if err != nil {
			return plan.Blame(err, "in the report "+report.Name)
		}
		a.Reports = append(a.Reports, Named{report.Name, x})
	}
	// A budget that cannot be worked out is the error of a step that pays from it, not of this plan.
	for _, pool := range m.Pools {
		if left, err := f.Left(pool); err == nil && left.Finite() {
			a.Left = append(a.Left, Named{pool.Name, left.Amount})
		}
		if left, err := f.TurnLeft(pool); err == nil && left.Finite() {
			a.LeftInTurn = append(a.LeftInTurn, Named{pool.Name, left.Amount})
		}
	}
	return nil
}
