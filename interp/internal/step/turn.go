package step

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
)

// A slot is one of the phases of a turn: a declared phase, and which of its repeats.
type slot struct {
	phase  *ir.Phase
	nth    int64
	feeDue bool
}

// Phase returns the current phase.
func (f *Frame) Phase() (*ir.Phase, error) {
	if len(f.M.Phases) == 1 {
		return f.M.Phases[0], nil
	}
	symbol, err := f.Get(f.M.Builtin.Phase)
	return f.M.phases[symbol], err
}

func (f *Frame) slot() (slot, error) {
	phase, err := f.Phase()
	if err != nil || phase.Times == nil {
		return slot{phase: phase, nth: 1}, err
	}
	x, err := f.Get(f.M.Nth)
	nth, _ := value.Whole(x)
	return slot{phase: phase, nth: nth}, err
}

// after returns the slot that follows, or false at the end of the turn.
func (f *Frame) after(at slot) (slot, bool, error) {
	if times := f.M.Times[at.phase.Index]; times != nil {
		x, err := f.Get(times)
		if n, _ := value.Whole(x); err != nil || at.nth < n {
			return slot{phase: at.phase, nth: at.nth + 1}, err == nil, err
		}
	}
	for _, next := range f.M.Phases[at.phase.Index+1:] {
		if skipped, err := f.skipped(next); !skipped {
			return slot{phase: next, nth: 1}, err == nil, err
		}
	}
	return slot{}, false, nil
}

// skipped reports whether a phase comes 0 times in this turn.
func (f *Frame) skipped(phase *ir.Phase) (bool, error) {
	if !f.M.maySkip || phase.Times == nil {
		return false, nil
	}
	x, err := f.Get(f.M.Times[phase.Index])
	return err == nil && value.Sign(x) == 0, err
}

// absent returns the current phase if that comes 0 times, and otherwise nil.
func (f *Frame) absent() (*ir.Phase, error) {
	if !f.M.maySkip {
		return nil, nil
	}
	phase, err := f.Phase()
	if err != nil {
		return nil, err
	}
	if skipped, err := f.skipped(phase); !skipped {
		return nil, err
	}
	return phase, nil
}

// comes refuses a step in a phase that comes 0 times. A forced step needs no phase.
func (f *Frame) comes(o *Outcome) error {
	phase, err := f.absent()
	if phase != nil && !f.move.Forced {
		o.Refusal = Refusal{Reason: Skipped, Thing: &phase.Decl}
	}
	return err
}

// BeginTurn goes on to the first phase that comes at all, if any does.
func (f *Frame) BeginTurn() error {
	phase, err := f.absent()
	if phase == nil {
		return err
	}
	next, ok, err := f.after(slot{phase: phase, nth: 1})
	if ok {
		f.begin(next)
	}
	return err
}

// nextAmong returns the next slot of this turn that is one of the phases.
func (f *Frame) nextAmong(at slot, phases []*ir.Phase) (next slot, ok bool, err error) {
	for next, ok = at, phases != nil; ok; {
		f.Work++
		if next, ok, err = f.after(next); ok && slices.Contains(phases, next.phase) {
			return next, true, nil
		}
	}
	return next, false, err
}

// InLastPhase reports whether Next would end the turn.
func (f *Frame) InLastPhase() (bool, error) {
	at, err := f.slot()
	if err != nil {
		return false, err
	}
	_, more, err := f.after(at)
	return !more, err
}

// begin enters a phase with nothing spent in it.
func (f *Frame) begin(at slot) {
	f.Set(f.M.Builtin.Phase, at.phase.Symbol)
	f.Set(f.M.Nth, value.Int(at.nth))
	f.Set(f.M.Drawn, value.Bool(false))
	for _, pool := range f.M.Pools {
		f.Set(pool.SpentInPhase, value.Int(0))
	}
}

// Next ends the current phase and, after the last, the turn. It adds what happened to o. If that
// is refused or fails, the caller undoes the frame. It stops short where a rule forces a step: see [Frame.Due].
func (f *Frame) Next(o *Outcome) error {
	m := f.M
	f.Work += 4 + len(m.Pools)
	o.BeforeResets = o.BeforeResets[:0]
	ran, err := f.resume()
	if err != nil {
		return err
	}
	if absent, err := f.absent(); err != nil {
		return err
	} else if absent == nil && ran < ir.AfterTurn {
		if done, err := f.close(m.AfterPhase, ir.AfterPhase, ran, o); !done {
			return err
		}
	}
	at, err := f.slot()
	if err != nil {
		return err
	}
	next, more, err := f.after(at)
	if err != nil {
		return err
	}
	if !more {
		if done, err := f.close(m.AfterTurn, ir.AfterTurn, ran, o); !done {
			return err
		}
		if err := f.refill(o); err != nil {
			return err
		}
		next, o.TurnEnded = slot{phase: m.Phases[0], nth: 1}, true
	}
	f.keep(o, m.Builtin.Phase, m.Nth)
	for _, pool := range m.Pools {
		f.keep(o, pool.SpentInPhase)
	}
	f.begin(next)
	return nil
}

// close runs the rules at the end of a phase or turn, unless they ran already, and then its resets.
func (f *Frame) close(clauses *Clauses, timing, ran ir.Timing, o *Outcome) (done bool, err error) {
	if len(clauses.All) > 0 && ran < timing {
		if err := f.runAfter(clauses, o); err != nil || o.Refused() {
			return false, err
		}
		if paused, err := f.pause(clauses, timing); err != nil || paused {
			return false, err
		}
	}
	starts := f.scratch.changes[:0]
	for _, v := range f.M.resets[timing] {
		x, err := f.Initial(v)
		if err != nil {
			return false, err
		}
		starts = append(starts, Change{Var: v, Value: x})
	}
	f.scratch.changes = starts
	for _, start := range starts {
		f.keep(o, start.Var)
		f.Set(start.Var, start.Value)
	}
	return true, nil
}

func (f *Frame) runAfter(clauses *Clauses, o *Outcome) error {
	if err := f.Forbid(clauses, o); err != nil || o.Refused() {
		return err
	}
	dues := make([]value.Value, 0, 4)
	for _, pool := range f.M.Pools {
		due, err := f.Price(clauses, pool, o)
		if err != nil || o.Refused() {
			return err
		}
		if positive(due) {
			left, err := f.Left(pool)
			if err != nil {
				return err
			}
			if value.Compare(left.Amount, due) < 0 {
				due = left.Amount
				o.noteAllLeft(pool, left)
			}
		}
		dues = append(dues, due)
	}
	if err := f.follow(clauses, o); err != nil {
		return err
	}
	for _, pool := range f.M.Pools {
		if err := f.spend(pool, dues[pool.Index], o); err != nil {
			return err
		}
	}
	return nil
}

// refill starts the pools' new turn: an allowance is whole again, and a reserve recovers some.
func (f *Frame) refill(o *Outcome) error {
	m := f.M
	debts := f.scratch.changes[:0]
	for _, pool := range m.Pools {
		if account := m.Owed[pool.Index]; account != nil {
			owed, err := f.unrecovered(pool, account)
			if err != nil {
				return err
			}
			debts = append(debts, Change{Var: account, Value: owed})
		}
		debts = append(debts, Change{Var: pool.Spent})
	}
	f.scratch.changes = debts
	for _, debt := range debts {
		f.keep(o, debt.Var)
		f.Set(debt.Var, debt.Value)
	}
	return nil
}

// Recovery returns what a reserve regains at the end of a turn.
func (f *Frame) Recovery(pool *ir.Pool) (value.Value, error) {
	recovers, err := f.Eval(pool.Recovers)
	if err == nil && value.Sign(recovers) < 0 {
		err = source.Errorf(pool.Recovers.Span, "negative-price", "%s would recover %s, and that cannot be below 0", pool.Name, recovers)
	}
	return recovers, err
}

func (f *Frame) unrecovered(pool *ir.Pool, account *ir.Var) (value.Value, error) {
	recovers, err := f.Recovery(pool)
	if err != nil {
		return recovers, err
	}
	owed, err := f.Get(account)
	if err != nil {
		return owed, err
	}
	spent, err := f.Get(pool.Spent)
	if err != nil {
		return spent, err
	}
	if owed, err = value.Add(owed, spent); err == nil {
		owed, err = value.Sub(owed, value.Min(owed, recovers))
	}
	if err != nil {
		return owed, eval.Fault(pool.Recovers.Span, err)
	}
	return owed, nil
}

// Restore puts back what an outcome's BeforeResets holds, so that the frame is as an answer shows it.
func (f *Frame) Restore(beforeResets []Change) {
	for _, old := range slices.Backward(beforeResets) {
		f.Set(old.Var, old.Value)
	}
}

// keep notes values that are about to be reset, for an answer to show.
func (f *Frame) keep(o *Outcome, vars ...*ir.Var) {
	if !o.Explain && !o.NoteResets {
		return
	}
	for _, v := range vars {
		if x, err := f.Get(v); err == nil {
			o.BeforeResets = append(o.BeforeResets, Change{Var: v, Value: x})
		}
	}
}
