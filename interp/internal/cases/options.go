package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
)

// options are the values that a pick goes through: a list, or else a range too long to list.
type options struct {
	values []value.Value
	whole  *ir.Domain
	// alike, if not nil, holds what each value stands for, and total counts all of those.
	alike [][]value.Value
	total int
}

func listed(values ...value.Value) *options { return &options{values: values} }

func (o *options) len() int {
	if o.whole != nil {
		return o.total
	}
	return len(o.values)
}

func (o *options) at(i int) value.Value {
	if o.whole != nil {
		return o.whole.At(i)
	}
	return o.values[i]
}

// where returns the options that pass a test, or else the fallback.
func (o *options) where(keep func(value.Value) bool, fallback value.Value) *options {
	values := slices.DeleteFunc(slices.Clone(o.values), func(x value.Value) bool { return !keep(x) })
	if len(values) == 0 {
		return listed(fallback)
	}
	return listed(values...)
}

func atLeast(low value.Value) func(value.Value) bool {
	return func(x value.Value) bool { return value.Compare(x, low) >= 0 }
}

func atMost(high value.Value) func(value.Value) bool {
	return func(x value.Value) bool { return value.Compare(x, high) <= 0 }
}

func (w *Walker) domain(side int, v *ir.Var) *ir.Domain {
	d := plan.DomainOf(v, w.moves[side])
	if v.Role == ir.StepChoice && d == &v.Domain {
		if c := w.choice(side, v); c != nil {
			return &c.Domain
		}
	}
	return d
}

// choice finds a step's choice in the move at hand, or else in the first that has it.
func (w *Walker) choice(side int, v *ir.Var) *ir.Choice {
	moves := w.Machines[side].Moves
	if w.moves[side] != nil {
		moves = append([]*ir.Move{w.moves[side]}, moves...)
	}
	for _, move := range moves {
		if i := slices.IndexFunc(move.Choices, func(c *ir.Choice) bool { return c.Var == v }); i >= 0 {
			return move.Choices[i]
		}
	}
	return nil
}

// usual returns what one side's variable is where a plan does not give it.
func (w *Walker) usual(side int, v *ir.Var) (value.Value, error) {
	m, f := w.Machines[side], w.Frames[side]
	switch {
	case v.Role == ir.StepChoice:
		return f.Eval(w.choice(side, v).Default)
	case v == m.Builtin.Terrain || v == m.Builtin.From:
		return m.Terrains[0].Symbol, nil
	case v == m.Builtin.Distance:
		return w.distances().at(0), nil
	case v == m.Drawn:
		for _, pool := range m.Pools {
			if x, err := f.Get(pool.SpentInPhase); err != nil || value.Sign(x) > 0 {
				return value.Bool(true), err
			}
		}
	}
	return f.Initial(v)
}

// options returns the values of v that agree with the picks so far, as the facts of a real step do.
func (w *Walker) options(v *Variable) *options {
	if only := w.q.Only[v.Name]; len(only) > 0 && value.KindOf(only[0]) == v.Var().Type.Kind {
		return listed(only...)
	}
	own, m := v.Var(), w.Machines[v.side]
	if own == m.Builtin.Distance {
		return w.distances()
	}
	all := w.survey.options(v)
	switch own.Role {
	case ir.Fact:
		return w.facts(v, all)
	case ir.Ledger:
		return w.amounts(v, all)
	case ir.State:
		if direction, ok := w.picked(m.Builtin.Direction); ok && own == m.Builtin.Facing {
			return w.turned(m.Builtin.Bearing, direction, all)
		}
	}
	return all
}

func (w *Walker) amounts(v *Variable, all *options) *options {
	m := w.Machines[v.side]
	onePhase := !slices.ContainsFunc(w.Machines, func(m *step.Machine) bool { return len(m.Phases) > 1 || m.Phases[0].Times != nil })
	for _, pool := range m.Pools {
		other, within := pool.SpentInPhase, atLeast
		if v.Var() == pool.SpentInPhase {
			other, within = pool.Spent, atMost
		} else if v.Var() != pool.Spent {
			continue
		}
		x, ok := w.picked(other)
		switch {
		case ok && onePhase:
			return listed(x)
		case ok:
			return all.where(within(x), x)
		}
	}
	return all
}

func (w *Walker) facts(v *Variable, all *options) *options {
	own, b := v.Var(), &w.Machines[v.side].Builtin
	zero := value.Int(0)
	switch own {
	case b.Move:
		return all
	case b.Direction:
		if facing, ok := w.angle(b.Facing, b.Bearing); ok {
			return w.turned(b.Bearing, facing, all)
		}
		return all
	case b.Bearing:
		if direction, ok := w.picked(b.Direction); ok {
			facing, _ := w.Frames[v.side].Get(b.Facing)
			angle := max(degrees(direction)-degrees(facing), degrees(facing)-degrees(direction))
			return listed(value.Int(min(angle, 360-angle)))
		}
		return all
	}
	farthest := w.farthest(v.side)
	crosses := w.Machines[v.side].Grid.Kind == grid.Free || value.Compare(farthest, value.Int(1)) > 0
	// A plan may go straight up or down, as in a climb or a high jump, so those are free in place.
	if own != b.Rise && own != b.Peak && (value.Sign(farthest) <= 0 || w.survey.between[v] && !crosses) {
		return listed(value.Empty(own.Type.Kind))
	}
	switch own {
	case b.Peak:
		if rise, ok := w.picked(b.Rise); ok {
			return listed(usualFirst(slices.Clone(all.values), value.Max(rise, zero))...).where(atLeast(value.Max(rise, zero)), zero)
		}
	case b.Rise:
		if peak, ok := w.picked(b.Peak); ok {
			return listed(usualFirst(slices.Clone(all.values), peak)...).where(atMost(peak), peak)
		}
	case b.Corners:
		if diagonal, ok := w.picked(b.Diagonal); ok && !diagonal.True() {
			return listed(zero)
		}
	case b.Diagonal:
		if corners, _ := w.picked(b.Corners); value.Sign(corners) > 0 {
			return listed(value.Bool(true))
		}
	}
	return all
}

// angle reads an angle, if another has been picked.
func (w *Walker) angle(v, after *ir.Var) (value.Value, bool) {
	if _, ok := w.picked(after); !ok {
		return value.Value{}, false
	}
	x, err := w.Frames[w.sides[v]].Get(v)
	return x, err == nil
}

// turned returns the two angles that lie the picked bearing away from another, or else all.
func (w *Walker) turned(bearing *ir.Var, from value.Value, all *options) *options {
	by, ok := w.picked(bearing)
	if !ok {
		return all
	}
	right, left := (degrees(from)+degrees(by))%360, (degrees(from)-degrees(by)+360)%360
	return listed(union([]value.Value{value.Int(right)}, value.Int(left))...)
}

func degrees(x value.Value) int64 {
	n, _ := value.Whole(x)
	return n
}

// farthest returns how far this step may go, without picking anything.
func (w *Walker) farthest(side int) value.Value {
	distance := w.Machines[side].Builtin.Distance
	if x, ok := w.picked(distance); ok {
		return x
	}
	if only := w.q.Only[distance.Name]; len(only) > 0 && !w.of[distance].Hidden {
		return slices.MaxFunc(only, value.Compare)
	}
	return w.survey.farthest
}

// nearest returns how many cells this step must cover, for the facts picked so far to be true.
func (w *Walker) nearest() int64 {
	var cells int64
	for _, p := range w.trail[:w.depth] {
		v, m := p.Var(), w.Machines[p.side]
		b := &m.Builtin
		if v.Role != ir.Fact || v == b.Move || v == b.Direction || v == b.Bearing || v == b.Rise || v == b.Peak ||
			p.Value == value.Empty(v.Type.Kind) {
			continue
		}
		cells = 1
		if m.Grid.Kind != grid.Free && w.survey.between[p.Variable] {
			return 2
		}
	}
	return cells
}

// distances returns those in the range of the move at hand. The first is the one nearest 1.
func (w *Walker) distances() *options {
	const longest = 64 // a longer range is tried at its ends and within a window
	zero, one := value.Int(0), value.Int(1)
	low, high, free := value.Impassable(), zero, true
	var ends []value.Value
	for side, f := range w.Frames {
		free = free && f.M.Grid.Kind == grid.Free
		nearest, farthest := zero, value.Impassable()
		if move := w.moves[side]; move != nil {
			var err error
			if nearest, farthest, err = f.Range(move); err != nil {
				nearest, farthest = one, one
			}
		} else if !w.q.Lone {
			continue
		}
		low, high, ends = value.Min(low, nearest), value.Max(high, farthest), append(ends, nearest, farthest)
	}
	if w.q.Beyond {
		low, high = plus(value.Min(low, high), -1), plus(value.Max(low, high), 1)
	}
	if !free {
		low, high = value.Ceil(low), value.Floor(high)
	}
	low = value.Max(low, zero)

	values := near(ends)
	if span, err := value.Sub(high, low); !free && err == nil && value.Compare(span, value.Int(longest)) <= 0 {
		for i := range degrees(span) + 1 {
			values = append(values, plus(low, i))
		}
	} else if low != high {
		values = append(values, w.survey.options(w.of[w.Machines[0].Builtin.Distance]).values...)
	}
	w.work += len(values)
	usual, cells := value.Min(value.Max(one, low), high), w.nearest()
	return listed(usualFirst(sorted(values), usual)...).where(func(x value.Value) bool {
		_, whole := value.Whole(x)
		long := atLeast(value.Int(cells))(x) || free && value.Sign(x) > 0
		return (whole || free) && long && atLeast(low)(x) && atMost(high)(x)
	}, value.Int(max(cells, 1)))
}
