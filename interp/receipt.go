package interp

import (
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

// places remembers where spans are, since a long plan names the same few lines again and again.
type places map[source.Span]*lang.Place

func (at places) of(s source.Span) *lang.Place {
	if s.File != nil && at[s] == nil {
		at[s] = new(s.Place())
	}
	return at[s]
}

// receipts turns the records of a plan into steps. Lists that records share, steps share too.
type receipts struct {
	m *step.Machine
	// board is nil without a map.
	board *ground.Board
	places
	lines   map[*step.Part][]Line
	changes map[*step.Change][]Consequence
	effects map[*step.Event][]Consequence
}

// once converts a list, unless that very list has been converted before.
func once[A, B any](done map[*A][]B, list []A, convert func(A) B) []B {
	if len(list) == 0 {
		return []B{}
	}
	if done[&list[0]] == nil {
		done[&list[0]] = each(list, convert)
	}
	return done[&list[0]]
}

func (at *receipts) step(record *plan.Record) Step {
	o := record.Outcome
	s := Step{
		Move: record.Name, Turn: record.Turn, Phase: record.Phase.Name, Cell: record.Cell,
		Choices: named(record.Choices), Facts: named(record.Facts), Price: byPool(at.m.Pools, o.Price),
		Lines: once(at.lines, o.Parts, func(part step.Part) Line {
			return Line{
				Kind: part.Kind.String(), Pool: part.Pool.Name, Label: part.Label, Value: part.Value, Extra: part.Apart,
				Place: *at.of(part.Span), Origin: at.of(part.Origin),
			}
		}),
		Changes: once(at.changes, o.Changes, func(c step.Change) Consequence { return Consequence{c.Var.Name, c.Value, *at.of(c.Clause.Span)} }),
		Effects: once(at.effects, o.Effects, func(e step.Event) Consequence { return Consequence{e.Clause.Name, e.Value, *at.of(e.Clause.Span)} }),
	}
	if record.Phase.Times != nil {
		s.PhaseNumber = record.Nth
	}
	if s.Cell != nil {
		s.CellName = at.board.AreaName(*s.Cell)
	}
	for i := range record.Forced {
		s.Forced = append(s.Forced, at.forced(&record.Forced[i], i < record.Earlier))
	}
	return s
}

func (at *receipts) forced(record *plan.Record, earlier bool) ForcedStep {
	s := ForcedStep{Step: at.step(record), Cause: *at.of(record.Cause.Span), Earlier: earlier}
	if record.Outcome.Refused() {
		s.Stopped, s.Lines = record.Outcome.Refusal.Message(), []Line{}
		s.Price = byPool(at.m.Pools, make([]Value, len(at.m.Pools)))
	}
	return s
}

func (at *receipts) refusal(record *plan.Record, number int) *Refusal {
	why := &record.Outcome.Refusal
	refusal := &Refusal{Step: number, Kind: why.Kind(), Message: why.Message(), Place: at.of(why.Span()), Attempt: at.step(record)}
	if why.Reason == step.OverBudget {
		refusal.Price = refusal.Attempt.Price
	}
	return refusal
}
