package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// options returns the values of a variable before other picks narrow them.
func (s *survey) options(v *Variable) *options {
	if s.known[v] == nil {
		s.known[v] = s.find(v)
	}
	return s.known[v]
}

// longestList is the most values of a range that are listed.
const longestList = 4096

func (s *survey) find(v *Variable) *options {
	w, own := s.w, v.Var()
	var domains []*ir.Domain
	for side, x := range v.Sides {
		if x != nil && w.domain(side, x).Len() > 0 {
			domains = append(domains, w.domain(side, x))
		}
	}
	slices.SortStableFunc(domains, func(a, b *ir.Domain) int { return a.Len() - b.Len() })
	shared := func(x value.Value) bool {
		return !slices.ContainsFunc(domains, func(d *ir.Domain) bool { return !d.Contains(x) })
	}

	var values []value.Value
	switch {
	case own.Measure() == ir.Amount:
		return s.amounts(v)
	case own.Type.Kind == value.Boolean:
		values = []value.Value{value.Bool(false), value.Bool(true)}
	case own.Type.Kind == value.Symbol && len(domains) == 0:
		values = slices.Clone(own.Type.Symbols)
	case len(domains) == 0:
		return s.window(v, shared)
	case domains[0].Len() <= longestList:
		for i := range domains[0].Len() {
			values = append(values, domains[0].At(i))
		}
	default:
		return s.long(v, domains, shared)
	}
	if common := slices.DeleteFunc(slices.Clone(values), func(x value.Value) bool { return !shared(x) }); len(common) > 0 {
		values = common
	}
	if len(values) == 0 {
		return listed(value.Empty(own.Type.Kind))
	}
	if usual := s.usual(v); slices.Contains(values, usual) {
		values = usualFirst(values, usual)
	}
	return s.cut(v, values)
}

// usual returns the value that a plan need not give, where that is a constant.
func (s *survey) usual(v *Variable) value.Value {
	own := v.Var()
	usual := own.Default
	if own.Role == ir.StepChoice {
		usual = s.w.choice(v.side, own).Default
	}
	if usual != nil && usual.Op == ir.OpConst {
		return usual.Value
	} else if own.Measure() == ir.Gap {
		return value.Impassable()
	}
	return value.Empty(own.Type.Kind)
}

// long returns the options of a range too long to list: its ends and what lies around each constant
// if it is only compared with constants, and otherwise all of it.
func (s *survey) long(v *Variable, domains []*ir.Domain, shared func(value.Value) bool) *options {
	d := domains[0]
	if !s.onlyCompared(v) || slices.ContainsFunc(domains, func(other *ir.Domain) bool { return other.Step != d.Step }) {
		return &options{whole: d, total: d.Len()}
	}
	marks := slices.Clone(s.marks[v])
	for _, other := range domains {
		marks = append(marks, other.Low, other.High)
	}
	var values []value.Value
	for _, at := range combineAll(ir.OpDiv, combineAll(ir.OpSub, marks, d.Low), d.Step) {
		for i := degrees(value.Floor(at)) - 1; i <= degrees(value.Floor(at))+1; i++ {
			if i >= 0 && i < int64(d.Len()) {
				values = append(values, d.At(int(i)))
			}
		}
	}
	if o := listed(usualFirst(sorted(values), s.usual(v))...).where(shared); o.len() > 0 {
		return o
	}
	return listed(d.Low)
}

// tied reports whether the focus also reads something whose values are tied to those of v.
func (s *survey) tied(v *Variable) bool {
	if f := v.Var().Figure; v.Var().Measure() == ir.Figures && !s.named[s.w.of[f.Occupants]] && !s.named[s.w.of[f.Leaving]] {
		return false
	}
	return slices.ContainsFunc(s.w.kin(v), func(other *Variable) bool { return s.named[other] })
}

// cuttable reports whether a variable is seen through its views alone.
func (s *survey) cuttable(v *Variable) bool {
	own, b := v.Var(), &s.w.Machines[v.side].Builtin
	if own == b.Phase || own == b.Move || own == b.Distance || own.Property != nil || s.exposed[v] || s.limited[v] || s.tied(v) {
		return false
	}
	return len(s.views[v]) > 0 || own == b.Terrain && s.w.q.Focus != nil
}

// cut keeps one of each set of values that nothing tells apart.
func (s *survey) cut(v *Variable, values []value.Value) *options {
	switch {
	case s.cuttable(v):
		return s.classes(v, values, s.views[v])
	case v.Var().Measure() == ir.Figures && s.tied(v):
		return s.cutTop(v, values)
	}
	return listed(values...)
}

// cutTop tries as one the highest counts of figures, from where no view of any tied count tells them
// apart. Counts that agree with each other still do when all are capped at one number.
func (s *survey) cutTop(v *Variable, values []value.Value) *options {
	var views []*ir.Expr
	for _, count := range append(s.w.kin(v), v) {
		if views = append(views, s.views[count]...); s.exposed[count] {
			return listed(values...)
		}
	}
	last := values[len(values)-1]
	classes := s.classes(v, values, views).alike
	i := slices.IndexFunc(classes, func(alike []value.Value) bool { return slices.Contains(alike, last) })
	top := len(values) - 1
	for i >= 0 && top > 1 && slices.Contains(classes[i], values[top-1]) {
		top--
	}
	return &options{values: values[:top+1], alike: append(slices.Collect(slices.Chunk(values[:top], 1)), values[top:]), total: len(values)}
}

// classes keeps one of each set of values on which some views agree.
func (s *survey) classes(v *Variable, values []value.Value, views []*ir.Expr) *options {
	const most = 1 << 16
	if len(values) <= 2 || len(values)*len(views) > most {
		return listed(values...)
	}
	o := &options{total: len(values)}
	classes := map[string]int{}
	own, b := v.Var(), &s.w.Machines[v.side].Builtin
	for _, x := range values {
		var key []byte
		// Impassable terrains refuse a step each in its own words, and a fact that is not empty
		// says that the step goes somewhere.
		if (own == b.Terrain || own == b.From) && s.blocks(x) ||
			own.Role == ir.Fact && own != b.Direction && (x == value.Empty(own.Type.Kind) || value.IsImpassable(x)) {
			key = append(key, x.String()...)
		}
		for _, view := range views {
			s.w.work++
			if seen, ok := s.w.constant(view, x); ok {
				key = append(append(key, 0), seen.String()...)
			} else {
				key = append(append(key, 1), x.String()...)
			}
		}
		class, ok := classes[string(key)]
		if !ok {
			class, classes[string(key)] = len(o.values), len(o.values)
			o.values, o.alike = append(o.values, x), append(o.alike, nil)
		}
		o.alike[class] = append(o.alike[class], x)
	}
	return o
}

func (s *survey) blocks(terrain value.Value) bool {
	return slices.ContainsFunc(s.w.Machines, func(m *step.Machine) bool {
		cost := m.TerrainProperties[0].Values[terrain]
		return cost != nil && cost.Type.Impassable
	})
}
