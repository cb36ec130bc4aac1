package interp

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

// Cost judges a plan that has no map, such as "walk x2 terrain=rough; end".
func (r *Ruleset) Cost(plan string) (*Answer, error) { return r.cost(plan, nil, grid.Cell{}) }

// CostOn judges a plan on a map, such as "walk @3,4 @4,4", for a mover at a start.
func (r *Ruleset) CostOn(start Start, plan string) (*Answer, error) {
	if err := r.loaded(); err != nil {
		return nil, err
	}
	b, err := start.board(r.machine.Ruleset)
	if err != nil {
		return nil, err
	}
	return r.cost(plan, b, start.From)
}

func (r *Ruleset) cost(text string, b *ground.Board, from grid.Cell) (*Answer, error) {
	if err := r.loaded(); err != nil {
		return nil, err
	}
	parsed, err := plan.Parse(plan.Text("plan", text))
	if err != nil {
		return nil, err
	}
	p := r.player()
	defer r.players.Put(p)
	t, err := plan.Run(p, parsed, b, from)
	if err != nil {
		return nil, err
	}
	return answer(p.Frame, t)
}

func answer(f *step.Frame, t *plan.Transcript) (*Answer, error) {
	m, at := f.M, places{}
	a := &Answer{
		Legal: t.Refused == nil, Cost: byPool(m.Pools, t.Cost), Length: t.Length, Unit: m.Grid.Unit, Turns: t.Turns,
		Checks: []Check{}, Steps: make([]Step, len(t.Steps)),
	}
	for i := range t.Steps {
		a.Steps[i] = at.step(m, &t.Steps[i])
	}
	for _, roll := range t.Checks() {
		check := Check{Name: roll.Clause.Name, Step: roll.Step, Place: *at.of(roll.Clause.Span)}
		if roll.Clause.Value != nil {
			check.Target = &roll.Value
		}
		a.Checks = append(a.Checks, check)
	}
	effects, err := t.Effects()
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(effects)) {
		a.Effects = append(a.Effects, Named{name, effects[name]})
	}
	if t.Refused != nil {
		a.Refusal = at.refusal(m, t.Refused, len(t.Steps)+1)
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

// places remembers where spans are, since a long plan names the same few lines again and again.
type places map[source.Span]*lang.Place

func (at places) of(s source.Span) *lang.Place {
	if s.File != nil && at[s] == nil {
		at[s] = new(s.Place())
	}
	return at[s]
}

func (at places) step(m *step.Machine, record *plan.Record) Step {
	o := record.Outcome
	s := Step{
		Move: record.Name, Turn: record.Turn, Phase: record.Phase.Name, Cell: record.Cell,
		Choices: named(record.Choices), Facts: named(record.Facts), Price: byPool(m.Pools, o.Price),
		Lines: make([]Line, len(o.Parts)), Changes: []Consequence{}, Effects: []Consequence{},
	}
	if record.Phase.Times != nil {
		s.PhaseNumber = record.Nth
	}
	for i, part := range o.Parts {
		s.Lines[i] = Line{
			Kind: part.Kind.String(), Pool: part.Pool.Name, Label: part.Label, Value: part.Value, Extra: part.Apart,
			Place: *at.of(part.Span), Origin: at.of(part.Origin),
		}
	}
	for _, c := range o.Changes {
		s.Changes = append(s.Changes, Consequence{c.Var.Name, c.Value, *at.of(c.Clause.Span)})
	}
	for _, e := range o.Effects {
		s.Effects = append(s.Effects, Consequence{e.Clause.Name, e.Value, *at.of(e.Clause.Span)})
	}
	return s
}

func (at places) refusal(m *step.Machine, record *plan.Record, number int) *Refusal {
	why := &record.Outcome.Refusal
	refusal := &Refusal{Step: number, Kind: why.Kind(), Message: why.Message(), Place: at.of(why.Span()), Attempt: at.step(m, record)}
	if why.Reason == step.OverBudget {
		refusal.Price = refusal.Attempt.Price
	}
	return refusal
}
