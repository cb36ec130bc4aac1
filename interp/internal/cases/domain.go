package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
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

func (s *survey) find(v *Variable) *options {
	const longest = 4096 // a longer range is not listed
	w, own := s.w, v.Var()
	m := w.Machines[v.side]
	b := &m.Builtin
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
	case (own == b.Diagonal || own == b.Corners) && !slices.ContainsFunc(w.Machines, func(m *step.Machine) bool { return m.Grid.Kind != grid.Hex }):
		return listed(value.Empty(own.Type.Kind))
	case own.Type.Kind == value.Boolean:
		values = []value.Value{value.Bool(false), value.Bool(true)}
	case own.Type.Kind == value.Symbol && len(domains) == 0:
		values = slices.Clone(own.Type.Symbols)
	case len(domains) == 0 || own == b.Facing || own == b.Direction || own == b.Bearing && !s.cuttable(v):
		return s.window(v, shared)
	case domains[0].Len() <= longest:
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
	return listed(usualFirst(sorted(values), s.usual(v))...).where(shared, d.Low)
}

// cuttable reports whether a variable is seen through its views alone.
func (s *survey) cuttable(v *Variable) bool {
	own, b := v.Var(), &s.w.Machines[v.side].Builtin
	named := func(other *ir.Var) bool { return s.exposed[s.w.of[other]] || len(s.views[s.w.of[other]]) > 0 }
	switch own {
	case b.Phase, b.Move, b.Distance, b.Corners, b.Diagonal:
		return false
	case b.Bearing, b.Facing, b.Direction:
		if named(b.Direction) {
			return false
		}
	case b.Rise, b.Peak:
		if named(b.Rise) && named(b.Peak) {
			return false
		}
	}
	return own.Role != ir.Ledger && !s.exposed[v] && (len(s.views[v]) > 0 || own == b.Terrain && s.w.q.Focus != nil)
}

// cut keeps one of each set of values on which all the views of a variable agree.
func (s *survey) cut(v *Variable, values []value.Value) *options {
	const most = 1 << 16
	if !s.cuttable(v) || len(values) <= 2 || len(values)*len(s.views[v]) > most {
		return listed(values...)
	}
	o := &options{total: len(values)}
	classes := map[string]int{}
	own, b := v.Var(), &s.w.Machines[v.side].Builtin
	for _, x := range values {
		var key []byte
		// Impassable terrains refuse a step each in its own words, and a fact that is not empty
		// says that the step goes somewhere.
		if own == b.Terrain && slices.Contains(s.marks[v], x) && s.blocks(x) ||
			own.Role == ir.Fact && own != b.Bearing && (x == value.Empty(own.Type.Kind) || value.IsImpassable(x)) {
			key = append(key, x.String()...)
		}
		for _, view := range s.views[v] {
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
