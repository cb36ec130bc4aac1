package step

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
)

// A bill is what a step pays in each phase that it draws on, fees included. That is one phase,
// unless the move spans several.
type bill struct {
	stops []slot
	// shares holds an amount for each pool, stop after stop.
	shares []value.Value
}

// afford divides a price among phases, and refuses it if more is owed than is left. It uses up
// owed, and leaves the frame's position as it was.
func (f *Frame) afford(clauses *Clauses, owed []value.Value, o *Outcome) (bill, error) {
	b := bill{f.scratch.stops[:0], f.scratch.shares[:0]}
	if !slices.ContainsFunc(owed, positive) {
		return b, nil
	}
	short, err := f.divide(clauses, owed, &b, o)
	f.scratch.stops, f.scratch.shares = b.stops, b.shares
	if err != nil {
		return b, err
	}
	total := owed
	for _, pool := range f.M.Pools {
		for i := pool.Index; i < len(b.shares); i += len(total) {
			if total[pool.Index], err = value.Add(total[pool.Index], b.shares[i]); err != nil {
				return b, eval.Fault(pool.NameSpan, err)
			}
		}
	}
	for _, pool := range f.M.Pools {
		need := total[pool.Index]
		if !positive(need) {
			continue
		}
		room, err := f.turnRoom(clauses, pool)
		if err != nil {
			return b, err
		}
		if short.Pool == pool {
			room = tighter(room, Limit{short.Have, short.Clause})
		}
		if value.Compare(need, room.Amount) > 0 {
			o.Refusal = Refusal{Reason: OverBudget, Pool: pool, Need: need, Have: room.Amount, Clause: room.Clause}
			copy(o.Price, total)
			break
		}
	}
	return b, nil
}

func positive(x value.Value) bool { return value.Sign(x) > 0 }

// divide takes what is owed from the current phase and, if the move spans, from later ones.
// If they cannot cover it, it says which pool fell short, and leaves the rest in owed.
func (f *Frame) divide(clauses *Clauses, owed []value.Value, b *bill, o *Outcome) (short Refusal, err error) {
	var at slot
	if at.phase, err = f.Phase(); err != nil {
		return short, err
	}
	spanned, err := f.Spanned(clauses, at.phase)
	if err != nil {
		return short, err
	}
	if spanned != nil {
		// Only now does it matter which repeat of the phase this is.
		if at, err = f.slot(); err != nil {
			return short, err
		}
		// Later phases are looked at from within, and the frame put back afterwards.
		defer f.Undo(f.Mark())
	}
	for {
		if short, err = f.draw(at, owed, b, o); err != nil || short.Pool == nil {
			return short, err
		}
		next, ok, err := f.nextAmong(at, spanned)
		if err != nil || !ok {
			for i := short.Pool.Index; i < len(b.shares)-len(owed); i += len(owed) {
				short.Have, _ = value.Add(short.Have, b.shares[i])
			}
			return short, err
		}
		at = next
		f.begin(at)
	}
}

// Spanned returns the phases that a move begun in one phase may draw on, or nil.
func (f *Frame) Spanned(clauses *Clauses, begun *ir.Phase) ([]*ir.Phase, error) {
	var phases []*ir.Phase
	for _, c := range clauses.Spans {
		if !slices.Contains(c.Phases, begun) {
			continue
		}
		applies, err := f.Applies(c)
		if err != nil {
			return nil, err
		}
		if applies {
			phases = append(phases, c.Phases...)
		}
	}
	return phases, nil
}

// draw moves as much as one phase allows from owed to the bill, with the phase's fee if it is due.
func (f *Frame) draw(at slot, owed []value.Value, b *bill, o *Outcome) (short Refusal, err error) {
	if at.feeDue, err = f.feeDue(at.phase, owed); err != nil {
		return short, err
	}
	b.stops = append(b.stops, at)
	for _, pool := range f.M.Pools {
		need := owed[pool.Index]
		if at.feeDue {
			fee, err := f.Price(f.M.InPhase[at.phase.Index], pool, o)
			if err != nil {
				return short, err
			}
			if need, err = value.Add(need, fee); err != nil {
				return short, eval.Fault(pool.NameSpan, err)
			}
		}
		share := need
		if positive(need) {
			room, err := f.phaseRoom(at.phase, pool)
			if err != nil {
				return short, err
			}
			if share = value.Min(need, room.Amount); share != need && short.Pool == nil {
				short = Refusal{Pool: pool, Have: room.Amount, Clause: room.Clause}
			}
		}
		if owed[pool.Index], err = value.Sub(need, share); err != nil {
			return short, eval.Fault(pool.NameSpan, err)
		}
		b.shares = append(b.shares, share)
	}
	return short, nil
}

// feeDue reports whether this step is the first to draw on the budget of a phase that has a fee.
func (f *Frame) feeDue(phase *ir.Phase, owed []value.Value) (bool, error) {
	clauses := f.M.InPhase[phase.Index]
	if !clauses.hasFee {
		return false, nil
	}
	if drawn, err := f.Get(f.M.Drawn); err != nil || drawn.True() {
		return false, err
	}
	limited := false
	for _, pool := range f.M.Pools {
		room, err := f.phaseRoom(phase, pool)
		if err != nil {
			return false, err
		}
		if room.Finite() && positive(room.Amount) && positive(owed[pool.Index]) {
			return true, nil
		}
		limited = limited || room.Finite()
	}
	return !limited, nil
}

// pay enters a bill in the ledger, and ends the phases that it goes past.
func (f *Frame) pay(b bill, o *Outcome) error {
	pools := f.M.Pools
	for i, stop := range b.stops {
		for i > 0 {
			at, err := f.slot()
			if err != nil {
				return err
			}
			if at.phase == stop.phase && at.nth == stop.nth {
				break
			}
			if err := f.Next(o); err != nil || o.Refused() {
				return err
			}
		}
		if stop.feeDue {
			f.Set(f.M.Drawn, value.Bool(true))
		}
		for _, pool := range pools {
			if err := f.spend(pool, b.shares[i*len(pools)+pool.Index], o); err != nil {
				return err
			}
		}
	}
	o.BeforeResets = o.BeforeResets[:0]
	return nil
}

func (f *Frame) spend(pool *ir.Pool, amount value.Value, o *Outcome) (err error) {
	if !positive(amount) {
		return nil
	}
	if o.Price[pool.Index], err = value.Add(o.Price[pool.Index], amount); err != nil {
		return eval.Fault(pool.NameSpan, err)
	}
	for _, account := range [...]*ir.Var{pool.Spent, pool.SpentInPhase} {
		spent, err := f.Get(account)
		if err != nil {
			return err
		}
		if spent, err = value.Add(spent, amount); err != nil {
			return eval.Fault(pool.NameSpan, err)
		}
		f.Set(account, spent)
	}
	return nil
}
