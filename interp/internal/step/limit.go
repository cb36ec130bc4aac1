package step

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
)

// A Limit is a cap on a pool, or what is left under one. Amount is impassable, which is greater
// than every number, where there is no cap.
type Limit struct {
	Amount value.Value
	// Clause is the tightest budget, or nil for the pool's own allowance.
	Clause *ir.Clause
}

func unlimited() Limit { return Limit{Amount: value.Impassable()} }

// Finite reports whether there is a cap at all.
func (l Limit) Finite() bool { return !value.IsImpassable(l.Amount) }

func tighter(a, b Limit) Limit {
	if value.Compare(b.Amount, a.Amount) < 0 {
		return b
	}
	return a
}

// Budget returns the tightest of the budgets that apply to a pool.
func (f *Frame) Budget(clauses *Clauses, pool *ir.Pool) (Limit, error) {
	limit := unlimited()
	for _, c := range clauses.Pools[pool.Index].Budgets {
		x, applies, err := f.amount(c)
		if err != nil {
			return limit, err
		}
		if applies {
			limit = tighter(limit, Limit{x, c})
		}
	}
	return limit, nil
}

// less returns what is left of a limit after an amount in the ledger, which is read only if there
// is a limit.
func (f *Frame) less(limit Limit, used *ir.Var, pool *ir.Pool) (Limit, error) {
	if !limit.Finite() || used == nil {
		return limit, nil
	}
	x, err := f.Get(used)
	if err != nil {
		return limit, err
	}
	if limit.Amount, err = value.Sub(limit.Amount, x); err != nil {
		return limit, eval.Fault(pool.NameSpan, err)
	}
	limit.Amount = value.Max(limit.Amount, value.Int(0))
	return limit, nil
}

// turnRoom is what the turn may still spend: under the allowance, and under the clauses' budgets.
func (f *Frame) turnRoom(clauses *Clauses, pool *ir.Pool) (Limit, error) {
	limit, err := f.Budget(clauses, pool)
	if err == nil && pool.Allowance != nil {
		var allowance Limit
		if allowance.Amount, err = f.Eval(pool.Allowance); err == nil {
			allowance, err = f.less(allowance, f.M.Owed[pool.Index], pool)
			limit = tighter(limit, allowance)
		}
	}
	if err != nil {
		return limit, err
	}
	return f.less(limit, pool.Spent, pool)
}

// phaseRoom is what the phase may still spend.
func (f *Frame) phaseRoom(phase *ir.Phase, pool *ir.Pool) (Limit, error) {
	limit, err := f.Budget(f.M.InPhase[phase.Index], pool)
	if err != nil {
		return limit, err
	}
	return f.less(limit, pool.SpentInPhase, pool)
}

// TurnLeft returns what the rest of the turn may pay from a pool, whatever its phases allow.
func (f *Frame) TurnLeft(pool *ir.Pool) (Limit, error) {
	if f.move != nil {
		return f.turnRoom(f.M.OnMove[f.move.Index], pool)
	}
	return f.turnRoom(f.M.Stepless, pool)
}

// Left returns what can still be paid from a pool now.
func (f *Frame) Left(pool *ir.Pool) (Limit, error) {
	turn, err := f.TurnLeft(pool)
	if err != nil {
		return turn, err
	}
	phase, err := f.Phase()
	if err != nil {
		return turn, err
	}
	room, err := f.phaseRoom(phase, pool)
	return tighter(turn, room), err
}

func (f *Frame) left(pool *ir.Pool) (value.Value, error) {
	limit, err := f.Left(pool)
	if err == nil && !limit.Finite() {
		err = source.Errorf(pool.NameSpan, "no-limit",
			"left.%s is read where no budget limits %[1]s; give the pool an allowance, as in \"pool %[1]s = 6\"", pool.Name)
	}
	return limit.Amount, err
}
