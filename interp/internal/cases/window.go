package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/plan"
)

// widest bounds the values of a window.
const widest = 256

// window returns the values to try for a variable that has no domain, or is an angle.
func (s *survey) window(v *Variable, shared func(value.Value) bool) *options {
	own, m, usual := v.Var(), s.w.Machines[v.side], s.usual(v)
	b := &m.Builtin
	values := append(slices.Clone(s.marks[v]), usual)
	for side, x := range v.Sides {
		if x != nil && (x.Default != nil || s.between[v]) {
			values = append(values, s.w.likely.ofVar(s.w, side, x)...)
		}
	}
	complete := s.onlyCompared(v)
	switch {
	case own.Type.Kind == value.Text:
		values = append(values, value.Str("other"))
	case own == b.Facing || own == b.Direction || own == b.Bearing:
		values = near(values)
		for _, other := range s.w.Machines {
			values = append(values, headings(other.Grid.Kind)...)
		}
	default:
		values = append(near(append(values, value.Int(0))), value.Int(2), value.Int(3), value.Int(-2), value.Int(-3))
		if own.Role == ir.Input || own.Role == ir.Ledger || own == b.Distance {
			values = append(values, gaps(s.marks[v])...)
		}
		if own == b.Distance {
			values = append(values, value.Frac(1, 2), value.Int(10))
		}
		values = s.fill(v, values)
		if own.Type.Impassable {
			values = append(values, value.Impassable())
		}
	}
	values = slices.DeleteFunc(sorted(values), func(x value.Value) bool {
		_, whole := value.Whole(x)
		admitted, err := plan.Admit(m, s.w.moves[v.side], own, x)
		return err != nil || admitted != x || !shared(x) || !whole && (own == b.Rise || own == b.Peak) ||
			s.between[v] && own.Type.Kind == value.Number && value.Sign(x) < 0 && !slices.Contains(s.w.likely.ofVar(s.w, v.side, own), x)
	})
	if len(values) > widest {
		values, complete = spread(values, widest), false
	}
	s.windows[v] = Bound{Name: v.Name, Values: values, Complete: complete}
	values = slices.Clone(values)
	if own == b.Facing || own == b.Direction || own == b.Bearing {
		// A witness should turn as a mover on this grid would.
		by := int64(45)
		if m.Grid.Kind == grid.Hex {
			by = 60
		}
		slices.SortStableFunc(values, func(x, y value.Value) int { return int(min(degrees(x)%by, 1) - min(degrees(y)%by, 1)) })
	}
	return s.cut(v, usualFirst(values, usual))
}

// fill adds every whole number between the ends of a window, and one round of any remainder beyond
// them, if that is cheap: because they are few, or because values that act alike are tried as one.
func (s *survey) fill(v *Variable, values []value.Value) []value.Value {
	const few = 24
	most, round := int64(few), int64(0)
	if v.Var().Role == ir.Ledger {
		return values // amounts spent multiply every other case
	}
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

func headings(kind grid.Kind) []value.Value {
	by := int64(45)
	if kind == grid.Hex {
		by = 30
	}
	var values []value.Value
	for angle := int64(0); angle < 360; angle += by {
		values = append(values, value.Int(angle))
	}
	return values
}

// onlyCompared reports whether a variable is never used but in comparisons with constants.
func (s *survey) onlyCompared(v *Variable) bool {
	var compares func(e *ir.Expr) bool
	compares = func(e *ir.Expr) bool {
		if e.Op >= ir.OpEqual && e.Op <= ir.OpIn && !slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool {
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
