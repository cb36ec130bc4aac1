package cases

import (
	"math"
	"slices"
	"sync"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/prove"
)

// play is what moves can make of the facing and the ledger, on any side. Each part is worked out when
// it is first asked for.
type play struct {
	// turns divides each facing that play from north can come to, and facingUnit each that play from
	// any direction of the grid can.
	turns, facingUnit func() int64
	amounts           map[*Variable]func() amounts
}

// amounts bound what a pool may have paid: the multiples of unit, if that is above 0, up to most.
type amounts struct {
	unit value.Value
	most float64
}

func (s *Space) newPlay() play {
	p := play{amounts: map[*Variable]func() amounts{}}
	p.turns = sync.OnceValue(func() int64 {
		unit := int64(360)
		for _, m := range s.Machines {
			unit = value.GCD(unit, prove.New(m).Turns(360))
		}
		return unit
	})
	p.facingUnit = sync.OnceValue(func() int64 {
		unit := int64(360)
		for _, m := range s.Machines {
			unit = value.GCD(unit, prove.New(m).Turns(prove.GridAngle(m.Grid.Kind)))
		}
		return unit
	})
	for _, m := range s.Machines {
		for _, pool := range m.Pools {
			for _, v := range []*Variable{s.of[pool.Spent], s.of[pool.SpentInPhase]} {
				p.amounts[v] = sync.OnceValue(func() amounts { return s.findAmounts(v) })
			}
		}
	}
	return p
}

func (s *Space) findAmounts(v *Variable) (a amounts) {
	exact := true
	for side, m := range s.Machines {
		i := slices.IndexFunc(m.Pools, func(p *ir.Pool) bool { return p.Spent == v.Sides[side] || p.SpentInPhase == v.Sides[side] })
		if i < 0 {
			continue
		}
		p := prove.New(m)
		inTurn, inPhase := p.MostSpent(m.Pools[i])
		if a.most = max(a.most, inPhase); v.Sides[side] == m.Pools[i].Spent {
			a.most = max(a.most, inTurn)
		}
		var ok bool
		a.unit, ok = p.PriceUnit(m.Pools[i], a.unit)
		exact = exact && ok
	}
	switch {
	case !exact:
		a.unit = value.Value{}
	case value.Sign(a.unit) == 0: // nothing is ever paid
		a.unit, a.most = value.Int(1), 0
	}
	return a
}

// list returns every amount, or nil if there are more than some number.
func (a amounts) list(most int) []value.Value {
	const slack = 1e-9 // for what floats round away
	if value.Sign(a.unit) == 0 || a.most/a.unit.Float64() >= float64(most) {
		return nil
	}
	d := ir.Domain{Step: a.unit}
	values := make([]value.Value, int(math.Floor(a.most/a.unit.Float64()+slack))+1)
	for i := range values {
		values[i] = d.At(i)
	}
	return values
}

// nearest puts the amounts on either side in the place of each value, and drops what is too much.
func (a amounts) nearest(values []value.Value) []value.Value {
	const finest = 1.0 / 16
	if !math.IsInf(a.most, 1) && a.most < math.MaxInt32 {
		values = append(values, value.Int(int64(math.Floor(a.most))), value.Int(int64(math.Ceil(a.most))))
	}
	if a.unit.Float64() >= finest {
		var counts []value.Value
		for _, n := range combineAll(ir.OpDiv, values, a.unit) {
			counts = append(counts, value.Floor(n), value.Ceil(n))
		}
		values = combineAll(ir.OpMul, counts, a.unit)
	}
	return slices.DeleteFunc(values, func(x value.Value) bool { return x.Float64() > a.most })
}

// Facings returns those that a mover who starts facing north can turn to, or nil if that may be any.
func (s *Space) Facings() []value.Value {
	var all []value.Value
	for facing := int64(0); facing < 360 && s.turns() > 1; facing += s.turns() {
		all = append(all, value.Int(facing))
	}
	return all
}

// fixedFacing returns the facing, if it is not for the walker to pick.
func (w *Walker) fixedFacing(side int) (value.Value, bool) {
	facing := w.Machines[side].Builtin.Facing
	if x, set := w.Frames[side].Peek(facing); set {
		return x, true
	}
	return value.Int(0), w.kept(w.of[facing])
}
