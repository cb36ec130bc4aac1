package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
)

// options are the values that a pick goes through: a list, or else a range too long to list.
type options struct {
	values []value.Value
	whole  *ir.Domain
	// alike, if not nil, holds what each value stands for, and total counts all of those.
	alike [][]value.Value
	total int
	// unreal marks a value that stands in where none agrees with the earlier picks.
	unreal bool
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

// where returns the options that pass a test. A long range is kept whole, or else cut down to 0.
func (o *options) where(keep func(value.Value) bool) *options {
	if o.whole != nil && (!keep(o.whole.Low) || !keep(o.whole.High)) {
		return listed(value.Int(0))
	}
	first := slices.IndexFunc(o.values, func(x value.Value) bool { return !keep(x) })
	if first < 0 {
		return o
	}
	kept := &options{}
	for i, x := range o.values {
		if i < first || i > first && keep(x) {
			if kept.values = append(kept.values, x); o.alike != nil {
				kept.alike, kept.total = append(kept.alike, o.alike[i]), kept.total+len(o.alike[i])
			}
		}
	}
	return kept
}

func (w *Walker) domain(side int, v *ir.Var) *ir.Domain {
	if v.Role == ir.StepChoice {
		return &w.choice(side, v).Domain
	}
	return &v.Domain
}

// choice finds a step's choice in the move at hand, or else in the first that has it.
func (w *Walker) choice(side int, v *ir.Var) *ir.Choice {
	c := w.moves[side].Choice(v)
	for moves := w.Machines[side].Moves; c == nil && len(moves) > 0; moves = moves[1:] {
		c = moves[0].Choice(v)
	}
	return c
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
		return w.options(w.of[v]).at(0), nil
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
	all := w.candidates(v)
	if v.Var().Builtin == nil {
		return all
	}
	k := w.facts(v)
	k.picks = append(k.picks, Pick{Variable: v})
	allowed := func(x value.Value) bool {
		w.work += 1 + len(k.picks)/8
		k.picks[len(k.picks)-1].Value = x
		return k.allow()
	}
	if kept := all.where(allowed); kept.len() > 0 {
		return kept
	}
	if v.Var() == w.Machines[v.side].Builtin.Distance && w.only(v) == nil {
		// The facts need a step that is outside the range, and so is refused.
		all = listed(value.Int(1), value.Int(2), value.Int(2*maxWidth+1)).where(allowed)
	}
	if all.len() == 0 {
		all = listed(value.Empty(v.Var().Type.Kind))
	}
	return &options{values: []value.Value{all.at(0)}, unreal: true}
}

// facts returns the values, pinned or picked so far, that may have a say in those of v.
func (w *Walker) facts(v *Variable) facts {
	k, kin := facts{Walker: w}, w.kin(v)
	w.work += (len(w.pinned) + w.depth) / 8
	for _, picks := range [...]Picks{w.pinned, w.trail[:w.depth]} {
		for i := range picks {
			p, own := &picks[i], picks[i].Var()
			// Of the edges, say, it matters only whether any is crossed.
			if own.Builtin != nil && (!own.Builtin.Dotted() || own.Property != nil || own.Measure() == ir.Gap || slices.Contains(kin, p.Variable) ||
				own.Role == ir.Fact && p.Value != value.Empty(own.Type.Kind) && !slices.ContainsFunc(k.picks, func(q Pick) bool {
					return q.Var().Builtin == own.Builtin && q.Value != value.Empty(q.Var().Type.Kind)
				})) {
				k.picks = append(k.picks, *p)
			}
		}
	}
	return k
}

// only returns the values that the question gives a variable, or nil.
func (w *Walker) only(v *Variable) []value.Value {
	if only := w.q.Only[v.Name]; len(only) > 0 && !v.Hidden && value.KindOf(only[0]) == v.Var().Type.Kind {
		return only
	}
	return nil
}

// candidates returns the values of v that are worth trying, of which some may not be real.
func (w *Walker) candidates(v *Variable) *options {
	own, b := v.Var(), &w.Machines[v.side].Builtin
	switch only := w.only(v); {
	case only != nil:
		return listed(only...)
	case own == b.Distance:
		return w.distances()
	case own.Measure() == ir.Degrees:
		return w.angles(v)
	case own.Measure() == ir.Offset && !w.lines.grids[grid.Free] && w.stepping():
		_, _ = w.Frames[v.side].Get(b.Distance) // a failure shows again where it is read
		return listed(usualFirst(w.lines.shifts(w.facts(v).demands(v.side), own == b.DX), value.Int(0))...)
	case own.Property != nil:
		if o := w.crossings(v); o != nil {
			return o
		}
	}
	all := w.survey.options(v)
	// The plainest peak is the rise, and a phase has most often spent all that its turn has.
	if kin := familyOf(own); (kin == "height" || own.Measure() == ir.Amount) && all.alike == nil {
		for _, p := range w.facts(v).picks {
			if slices.Contains(w.kin(v), p.Variable) {
				all = listed(usualFirst(slices.Clone(all.values), value.Max(p.Value, value.Int(0)))...)
			}
		}
	}
	return all
}

// crossings returns what crossed.PROPERTY can be, or nil if the terrains do not tell.
func (w *Walker) crossings(v *Variable) *options {
	var values []value.Value
	for side, own := range v.Sides {
		if own != nil {
			column := w.perTerrain(side, own)
			if values = append(values, column...); column == nil {
				return nil
			}
		}
	}
	usual, empty := values[0], value.Empty(v.Var().Type.Kind)
	return listed(usualFirst(sorted(append(values, empty)), usual)...)
}

// angles returns the real values of direction, bearing or facing. Where there are many, it first picks
// the facts that they are tied to, so that those which no rule tells apart can be tried as one.
func (w *Walker) angles(v *Variable) *options {
	s, own, b := w.survey, v.Var(), &w.Machines[v.side].Builtin
	pickFirst := func(other *ir.Var, needed bool) {
		if needed && own != b.Facing && w.stepping() {
			_, _ = w.Frames[v.side].Get(other) // a failure shows again where it is read
		}
	}
	many := w.lines.crooked || w.lines.grids[grid.Free] || w.facingUnit() < 15
	pickFirst(b.Distance, w.lines.crooked || own == b.Direction && w.lines.nearest == 0)
	distance, measured := w.picked(b.Distance)
	_, headed := w.picked(b.Direction)
	_, turned := w.picked(b.Bearing)
	pickFirst(b.Facing, headed || turned || own == b.Direction && measured && value.Sign(distance) == 0 || many && s.named[w.of[b.Facing]])
	for _, offset := range []*ir.Var{b.DX, b.DY} {
		pickFirst(offset, many && s.named[w.of[offset]])
	}
	pickFirst(b.Diagonal, many && (s.named[w.of[b.Diagonal]] || s.named[w.of[b.Corners]]))

	d := w.facts(v).demands(v.side)
	key := angleKey{v, d}
	if s.angles[key] == nil {
		alone := !s.tied(v) || many && own != b.Facing && (!s.named[w.of[b.Direction]] || !s.named[w.of[b.Bearing]])
		s.angles[key] = s.someAngles(v, w.lines.angles(d, own.Name), d.facing.Value, alone)
	}
	return s.angles[key]
}

type angleKey struct {
	*Variable
	demands
}

func degrees(x value.Value) int64 {
	n, _ := value.Whole(x)
	return n
}

// distances returns those in the range of the move at hand. The first is the one nearest 1.
func (w *Walker) distances() *options {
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

	// A longer range is tried at its ends and within a window.
	v, longest := w.of[w.Machines[0].Builtin.Distance], int64(64)
	if !w.survey.onlyCompared(v) || w.lines.crooked && w.survey.tied(w.of[w.Machines[0].Builtin.Corners]) {
		longest = longestList
	}
	values := near(ends)
	if span, err := value.Sub(high, low); !free && err == nil && value.Compare(span, value.Int(longest)) <= 0 {
		for i := range degrees(span) + 1 {
			values = append(values, plus(low, i))
		}
	} else if low != high {
		values = append(values, w.survey.options(v).values...)
	}
	w.work += len(values)
	return listed(usualFirst(sorted(values), value.Min(value.Max(one, low), high))...).where(func(x value.Value) bool {
		_, whole := value.Whole(x)
		return (whole || free) && value.Compare(low, x) <= 0 && value.Compare(x, high) <= 0
	})
}
