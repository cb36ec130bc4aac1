// Package plan plays plans through the step function. Make a [Player], and call [Run] with what
// notation.Parse has read.
package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Transcript is what happened when a plan was played. Its totals stop before a refused step.
type Transcript struct {
	Steps []Record
	// Refused is the step after the last of Steps, if the plan stopped there.
	Refused *Record
	Cost    []value.Value
	Length  value.Value
	Turns   int
}

// A Record is one step.
type Record struct {
	// Name is the move's, or "next" or "end".
	Name  string
	Turn  int
	Phase *ir.Phase
	// Nth counts a repeated phase from 1.
	Nth int
	// Cell is where the step ends, on a map.
	Cell           *grid.Cell
	Length         value.Value
	Choices, Facts []step.Change
	// Outcome shares its lists with the steps that have equal ones.
	Outcome *step.Outcome
}

type run struct {
	*Player
	board *ground.Board
	t     *Transcript
	turn  int
	// begun and moved are whether this turn has had a step, and a move.
	begun, moved bool
	// shown is what the last step reset, as it was before.
	shown    []step.Change
	outcomes outcomes
}

// Run plays a plan, on a board from a cell if board is not nil. It leaves the frame as an answer
// shows it: at rest, and before the resets of a last step that ended a phase.
func Run(p *Player, plan *notation.Plan, board *ground.Board, from grid.Cell) (*Transcript, error) {
	names := newResolver(p.M, board)
	orders := make([]order, len(plan.Commands)+1)
	var err error
	for i := range plan.Commands {
		if orders[i], err = names.order(&plan.Commands[i]); err != nil {
			return nil, err
		}
	}
	orders, trailing := orders[:len(plan.Commands)], &orders[len(plan.Commands)]
	if err := names.assign(plan.Trailing, trailing); err != nil {
		return nil, err
	}
	p.at = from
	r := run{Player: p, board: board, turn: 1, t: &Transcript{Cost: make([]value.Value, len(p.M.Pools)), Turns: 1}}
	for i := 0; i < len(orders) && r.t.Refused == nil; i++ {
		if err := r.play(&orders[i]); err != nil {
			return nil, err
		}
	}
	if r.t.Refused == nil {
		if err := r.prepare(trailing); err != nil {
			return nil, err
		}
		r.nameHere(trailing.passing, true)
	}
	r.rest()
	r.Restore(r.shown)
	return r.t, nil
}

// prepare applies an order's lasting settings.
func (r *run) prepare(o *order) error {
	inputs := false
	for _, s := range o.lasting {
		if now, _ := r.Peek(s.Var); s.Var.Role == ir.TurnChoice && r.moved && now != s.Value {
			return notation.Errorf(s.Span, "%s is chosen for a whole turn, and this turn began with %[1]s=%s; set it before the turn's first move, or after an end", s.Var.Name, now)
		}
		inputs = inputs || s.Var.Role == ir.Input
		r.shown = slices.DeleteFunc(r.shown, func(old step.Change) bool { return old.Var == s.Var })
	}
	r.Assign(o.lasting)
	o.passing = r.startAt(o.passing)
	if len(r.t.Steps) == 0 {
		if err := r.Settle(); err != nil {
			return err
		}
	}
	if r.board == nil || r.field != nil && !inputs {
		return nil
	}
	field, err := ground.NewField(r.board, r.Frame, nil)
	if err != nil {
		return err
	}
	r.field = field
	r.Work += len(r.board.Tiles) + len(r.board.Figures)
	return field.Fits(r.at)
}

func (r *run) play(o *order) error {
	if err := r.prepare(o); err != nil {
		return err
	}
	for i := 0; i < o.Repeats && r.t.Refused == nil; i++ {
		if r.Commit(); r.Work > maxWork {
			return errTooMuchWork()
		}
		record := Record{Name: o.name(), Turn: r.turn, Outcome: r.outcomes.blank(r.Player)}
		if err := r.step(o, i, &record); err != nil {
			return Blame(err, fmt.Sprintf("step %d, %s", len(r.t.Steps)+1, record.Name))
		}
		if record.Outcome.Refused() {
			r.t.Refused = &record
		} else if err := r.tally(o, &record); err != nil {
			return err
		}
	}
	return nil
}

// Blame adds the step at which it happened to an error of evaluation.
func Blame(err error, step string) error {
	d, ok := errors.AsType[*source.Diagnostic](err)
	if !ok || d.Code == "bad-plan" || d.Code == "limit" {
		return err
	}
	blamed := *d
	blamed.Message += " (" + step + ")"
	return &blamed
}

func (r *run) step(o *order, repeat int, record *Record) error {
	if !r.begun {
		if err := r.fixTimes(); err != nil {
			return err
		}
	}
	r.nameHere(o.passing, o.move == nil || staysPut(o, r.M))
	r.notePhase(record)
	if o.move == nil {
		return r.end(o.endsTurn, record.Outcome)
	}
	to, err := r.destination(o, repeat)
	if err != nil {
		return err
	}
	if r.board != nil {
		record.Cell = &to
	}
	first := *record
	err = r.take(o.move, o.passing, to, record.Outcome, func() {
		r.notePhase(record)
		r.noteFacts(o, record)
		if first.Facts == nil {
			first = *record
		}
	})
	if record.Outcome.Refused() {
		*record = first
	}
	return err
}

// staysPut reports whether an order is plainly in place, before anything is evaluated.
func staysPut(o *order, m *step.Machine) bool {
	if distance, given := lookUp(o.passing, m.Builtin.Distance); given {
		return value.Sign(distance) == 0
	}
	return o.move.InPlace()
}

func (r *run) end(wholeTurn bool, o *step.Outcome) error {
	mark := r.Mark()
	for {
		if err := r.endPhase(o); err != nil {
			return err
		}
		if o.Refused() {
			r.Undo(mark)
		}
		if o.Refused() || o.TurnEnded || !wholeTurn {
			return nil
		}
	}
}

func (r *run) destination(o *order, repeat int) (grid.Cell, error) {
	if o.cells != nil {
		if err := r.field.Fits(o.cells[repeat]); err != nil {
			return r.at, notation.Errorf(o.Targets[repeat].Span, "%v", err)
		}
		return o.cells[repeat], nil
	}
	if r.board == nil {
		return r.at, nil
	}
	defer r.Undo(r.Mark())
	_, _ = r.aim(o.move, o.passing, r.at)
	r.Enter(o.move)
	defer r.Leave()
	nearest, _, err := r.Range(o.move)
	if err == nil && (value.Sign(nearest) > 0 || o.move.Nearest == nil) {
		err = notation.Errorf(o.Word, "on a map, say where %s goes, as in \"%[1]s @%s\"", o.move.Name, grid.Cell{X: r.at.X + 1, Y: r.at.Y})
	}
	return r.at, err
}

func (r *run) notePhase(record *Record) {
	record.Phase, _ = r.Phase()
	nth, _ := r.Get(r.M.Nth)
	n, _ := value.Whole(nth)
	record.Nth = int(n)
}

// tally enters a legal step in the transcript.
func (r *run) tally(o *order, record *Record) (err error) {
	t, outcome := r.t, record.Outcome
	if o.move != nil {
		if err := r.measure(record); err != nil {
			return err
		}
		if record.Cell != nil {
			r.at = *record.Cell
		} else if err := r.arrive(o.passing, value.Sign(record.Length) != 0); err != nil {
			return err
		}
	}
	for i, price := range outcome.Price {
		if t.Cost[i], err = value.Add(t.Cost[i], price); err != nil {
			return eval.Fault(r.M.Pools[i].NameSpan, err)
		}
	}
	r.shown, outcome.BeforeResets = outcome.BeforeResets, nil
	if record.Outcome, err = r.outcomes.keep(outcome); err != nil {
		return err
	}
	t.Steps, t.Turns = append(t.Steps, *record), r.turn
	r.begun, r.moved = true, r.moved || o.move != nil
	// A record is kept for every step, with a price in every pool.
	r.Work += 200 + 20*(len(outcome.Price)+len(outcome.Parts)+len(outcome.Changes)+len(outcome.Checks)+len(outcome.Effects))
	if outcome.TurnEnded {
		r.turn++
		r.begun, r.moved = false, false
	}
	return nil
}

func (r *run) measure(record *Record) (err error) {
	record.Length, _ = r.Peek(r.M.Builtin.Distance)
	if r.M.Grid.Kind != grid.Free {
		size, err := ground.CellSize(r.Frame)
		if err != nil {
			return err
		}
		if record.Length, err = value.Mul(record.Length, size); err != nil {
			return eval.Fault(r.M.Grid.Size.Span, err)
		}
	}
	if r.t.Length, err = value.Add(r.t.Length, record.Length); err != nil {
		return eval.Fault(r.M.Grid.Size.Span, err)
	}
	return nil
}

// noteFacts records a step's choices, and the facts that set it apart from a plain step: those
// that the plan gives, or that the map makes other than empty. Their errors are the step's to report.
func (r *run) noteFacts(o *order, record *Record) {
	defer r.Undo(r.Mark())
	r.Enter(o.move)
	defer r.Leave()
	record.Choices, record.Facts = nil, []step.Change{}
	for _, c := range o.move.Choices {
		x, _ := r.Get(c.Var)
		record.Choices = append(record.Choices, step.Change{Var: c.Var, Value: x})
	}
	for _, v := range r.passing {
		x, noted := lookUp(o.passing, v)
		if !noted && r.board != nil {
			x, noted = r.notable(v)
		}
		if noted && v.Role != ir.StepChoice {
			record.Facts = append(record.Facts, step.Change{Var: v, Value: x})
		}
	}
}

// notable returns a fact, and whether it differs from that of a plain step with the same rise.
func (r *run) notable(v *ir.Var) (value.Value, bool) {
	b := &r.M.Builtin
	if v.Follows != nil || v.Role == ir.StepChoice || v == b.Move || v == r.M.TerrainProperties[0].Crossed || v.Builtin.Newer && !r.M.Reads(v) {
		return value.Value{}, false
	}
	x, err := r.Get(v)
	if v == b.Distance {
		return x, err == nil && value.Compare(x, value.Int(1)) > 0
	}
	plain, _ := ir.Step{Ruleset: r.M.Ruleset, Reader: ir.Known(func(other *ir.Var) (value.Value, bool) {
		if other != b.Rise {
			return value.Empty(other.Type.Kind), true
		}
		rise, _ := r.Get(other)
		return rise, true
	})}.Usual(v)
	return x, err == nil && x != plain
}
