// Package plan plays plans through the step function. Make a [Player], and call [Run] with what
// notation.Parse has read.
package plan

import (
	"errors"
	"fmt"
	"iter"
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
	// Forced are the steps that this one forced, of which so many Earlier ones come from the ends of phases
	// before its move. Their checks are in this one's Outcome. One that was refused left the mover in place.
	Forced  []Record
	Earlier int
	// Cause is the then of a forced step.
	Cause *ir.Clause
}

// Taken gives the record, and those of its forced steps that were not refused.
func (r *Record) Taken() iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		for i, more := 0, yield(r); more && i < len(r.Forced); i++ {
			more = r.Forced[i].Outcome.Refused() || yield(&r.Forced[i])
		}
	}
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
	orders, trailing := make([]order, 0, len(plan.Commands)), &order{}
	for i := range plan.Commands {
		switch o, err := names.order(&plan.Commands[i]); {
		case err != nil:
			return nil, err
		case !o.describes:
			orders = append(orders, o)
		case len(orders) == 0:
			return nil, notation.Errorf(o.Word, "then comes after the step that forces another")
		default:
			orders[len(orders)-1].then = append(orders[len(orders)-1].then, o)
		}
	}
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
		r.forced, r.then = nil, descriptions{orders: o.then}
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
	first := *record
	err = r.take(o, to, record.Outcome, func(to grid.Cell) {
		if r.notePhase(record); r.board != nil {
			record.Cell = new(to)
		}
		r.noteFacts(o.move, o.passing, record)
		if first.Facts == nil {
			first = *record
		}
	})
	if record.Outcome.Refused() {
		*record = first
	}
	if err != nil || record.Outcome.Refused() {
		return err
	}
	if err := r.land(o.passing, record); err != nil {
		return err
	}
	record.Earlier = len(r.forced)
	_, err = r.obey(record.Outcome)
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
	start := r.checkpoint()
	for {
		if err := r.endPhase(o); err != nil {
			return err
		}
		if o.Refused() {
			r.back(start)
		}
		if o.Refused() || o.TurnEnded || !wholeTurn {
			return nil
		}
	}
}

// destination is nil for a step in place, and without a map.
func (r *run) destination(o *order, repeat int) (*grid.Cell, error) {
	if o.cells != nil {
		if err := r.field.Fits(o.cells[repeat]); err != nil {
			return nil, notation.Errorf(o.Targets[repeat].Span, "%v", err)
		}
		return &o.cells[repeat], nil
	}
	if r.board == nil {
		return nil, nil
	}
	defer r.Undo(r.Mark())
	_, _ = r.aim(o.move, o.passing, r.at, nil)
	r.Enter(o.move)
	defer r.Leave()
	nearest, _, err := r.Range(o.move)
	if err == nil && (value.Sign(nearest) > 0 || o.move.Nearest == nil) {
		example := notation.Step{Name: o.move.Name, Cells: []grid.Cell{{X: r.at.X + 1, Y: r.at.Y}}, On: r.board.Map}
		if jump, ok := r.board.Jump(r.at, nil, o.kinds); ok {
			example.Cells[0] = jump.To
		} else if r.board.Areas != nil {
			example.Cells[0].X %= r.board.Width
		}
		err = notation.Errorf(o.Word, "on a map, say where %s goes, as in \"%s\"", o.move.Name, example)
	}
	return nil, err
}

// tally enters a legal step in the transcript.
func (r *run) tally(o *order, record *Record) (err error) {
	t, outcome := r.t, record.Outcome
	record.Forced = r.forced
	for i := range record.Forced {
		record.Forced[i].Turn = record.Turn
		if record.Forced[i].Outcome, err = r.outcomes.keep(record.Forced[i].Outcome); err != nil {
			return err
		}
	}
	for taken := range record.Taken() {
		if t.Length, err = value.Add(t.Length, taken.Length); err != nil {
			return eval.Fault(r.M.Grid.Size.Span, err)
		}
		for i, price := range taken.Outcome.Price {
			if t.Cost[i], err = value.Add(t.Cost[i], price); err != nil {
				return eval.Fault(r.M.Pools[i].NameSpan, err)
			}
		}
	}
	r.shown, outcome.BeforeResets = outcome.BeforeResets, nil
	if record.Outcome, err = r.outcomes.keep(outcome); err != nil {
		return err
	}
	t.Steps, t.Turns = append(t.Steps, *record), r.turn
	r.begun, r.moved = true, r.moved || o.move != nil
	r.Work += recordWork(outcome)
	if outcome.TurnEnded {
		r.turn++
		r.begun, r.moved = false, false
	}
	return nil
}
