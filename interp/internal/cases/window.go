package cases

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/prove"
)

// widest bounds the values of a window.
const widest = 256

// window returns the values to try for a variable that has no domain.
func (s *survey) window(v *Variable, shared func(value.Value) bool) *options {
	own, m, usual := v.Var(), s.w.Machines[v.side], s.usual(v)
	values := append(slices.Clone(s.marks[v]), usual)
	for side, x := range v.Sides {
		if x != nil && (x.Default != nil || x.Property != nil) {
			values = append(values, s.w.likely.ofVar(s.w, side, x)...)
		}
	}
	for _, other := range s.w.kin(v) {
		if s.tied(v) && !strings.HasPrefix(other.Name, "left.") {
			values = append(values, s.marks[other]...)
		}
	}
	complete := s.onlyCompared(v) && !s.limited[v]
	if own.Type.Kind == value.Text {
		values = append(values, value.Str("other"))
	} else {
		values = s.numbers(v, values)
	}
	values = slices.DeleteFunc(sorted(values), func(x value.Value) bool {
		_, whole := value.Whole(x)
		admitted, err := plan.Admit(m, s.w.moves[v.side], own, x)
		return err != nil || admitted != x || !shared(x) || !whole && m.Whole(own) ||
			own.Property != nil && value.Sign(x) < 0 && !slices.Contains(s.w.likely.ofVar(s.w, v.side, own), x)
	})
	if len(values) > widest {
		values, complete = spread(values, widest), false
	}
	if own.Measure() == ir.Figures && s.tied(v) && degrees(values[len(values)-1]) >= int64(len(values)) {
		complete = false // a sum of two counts may fall in a gap
	}
	s.windows[v] = Bound{Name: v.Name, Values: values, Complete: complete}
	return s.cut(v, usualFirst(slices.Clone(values), usual))
}

// numbers returns the small ones, and those around some marks.
func (s *survey) numbers(v *Variable, marks []value.Value) []value.Value {
	own, small := v.Var(), int64(3)
	if own.Builtin != nil {
		small = own.Builtin.Window
	}
	values := near(append(marks, value.Int(0)))
	for n := range small {
		values = append(values, value.Int(n+1), value.Int(-n-1))
	}
	if own.Role == ir.Input || own.Measure() == ir.Amount || own.Measure() == ir.Length {
		values = append(values, gaps(append(marks, s.marks[v]...))...)
	}
	if own.Measure() == ir.Length {
		values = append(values, value.Frac(1, 2), value.Int(10))
	}
	// Amounts spent multiply every other case, so they are filled in only if a rule works with them.
	if own.Measure() != ir.Amount || !s.onlyCompared(v) {
		values = s.fill(v, values)
	}
	if own.Measure() == ir.Amount {
		values = s.w.amounts[v]().nearest(values)
	}
	if own.Type.Impassable {
		values = append(values, value.Impassable())
	}
	return values
}

// amounts returns every amount that a pool can have paid, if a rule reads it and a window would not do.
func (s *survey) amounts(v *Variable) *options {
	kin := append(s.w.kin(v), v)
	compared := !s.limited[v] && !slices.ContainsFunc(kin, func(other *Variable) bool { return !s.onlyCompared(other) })
	if s.cuttable(v) || !compared && (s.named[v] || s.tied(v)) {
		if o := s.cut(v, s.w.amounts[v]().list(longestList)); o.len() > 0 && o.len() <= widest {
			return o
		}
	}
	return s.window(v, func(value.Value) bool { return true })
}

// someAngles returns the options among the real values of an angle: one of each set that no rule tells
// apart, if it stands alone, and if those are still many, the ones around its marks and the grid's lines.
func (s *survey) someAngles(v *Variable, angles []value.Value, facing value.Value, alone bool) *options {
	const few = 48
	by := prove.GridAngle(grid.Square)
	if s.w.lines.grids[grid.Hex] {
		by = prove.GridAngle(grid.Hex)
	}
	// A witness should go straight ahead, or else turn as a mover on this grid would.
	plainFirst := func(values []value.Value) []value.Value {
		slices.SortStableFunc(values, func(x, y value.Value) int { return int(min(degrees(x)%by, 1) - min(degrees(y)%by, 1)) })
		if v.Name == "direction" && slices.Contains(values, facing) {
			return usualFirst(values, facing)
		}
		return values
	}
	o := listed(plainFirst(slices.Clone(angles))...)
	if alone && !s.exposed[v] && len(s.views[v]) > 0 {
		o = s.classes(v, o.values, s.views[v])
	}
	if o.len() <= few {
		return o
	}
	values := slices.DeleteFunc(slices.Clone(angles), func(x value.Value) bool { return degrees(x)%by != 0 })
	for _, mark := range append(thin(s.marks[v]), facing) {
		i, _ := slices.BinarySearchFunc(angles, mark, value.Compare)
		values = append(values, angles[max(i-1, 0):min(i+2, len(angles))]...)
	}
	s.windows[v] = Bound{Name: v.Name, Values: sorted(slices.Concat(values, s.windows[v].Values))}
	return listed(plainFirst(sorted(values))...)
}

// fill adds every whole number between the ends of a window, and one round of any remainder beyond
// them, if that is cheap: because they are few, or because values that act alike are tried as one.
func (s *survey) fill(v *Variable, values []value.Value) []value.Value {
	const few = 24
	most, round := int64(few), int64(0)
	if s.cuttable(v) {
		most = widest - int64(len(values))
	}
	for _, view := range s.views[v] {
		view.Walk(func(e *ir.Expr) bool {
			if s.w.work++; e.Op == ir.OpMod && e.Args[1].Bare().Op == ir.OpConst {
				n := degrees(value.Ceil(e.Args[1].Bare().Value))
				round = max(round, min(max(n, -n), few))
			}
			return true
		})
	}
	low, high := value.Ceil(slices.MinFunc(values, value.Compare)), value.Floor(slices.MaxFunc(values, value.Compare))
	low, high = plus(low, -round), plus(high, round)
	if span, err := value.Sub(high, low); err == nil && degrees(span) < most {
		for i := range degrees(span) + 1 {
			values = append(values, plus(low, i))
		}
	}
	return values
}

// onlyCompared reports whether a variable is never used but in comparisons with constants.
func (s *survey) onlyCompared(v *Variable) bool {
	var compares func(e *ir.Expr) bool
	compares = func(e *ir.Expr) bool {
		if e.Op.Compares() && !slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool {
			return arg.Bare().Op != ir.OpVar && arg.Bare().Op != ir.OpConst
		}) {
			return true
		}
		return e.Op != ir.OpVar && !slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return !compares(arg) })
	}
	return !s.exposed[v] && !slices.ContainsFunc(s.views[v], func(e *ir.Expr) bool { return !compares(e) })
}

func (s *survey) bounds() []Bound {
	var used []*Variable
	for v := range s.windows {
		used = append(used, v)
	}
	slices.SortFunc(used, func(a, b *Variable) int { return a.index - b.index })
	bounds := make([]Bound, len(used))
	for i, v := range used {
		bounds[i] = s.windows[v]
	}
	return bounds
}
