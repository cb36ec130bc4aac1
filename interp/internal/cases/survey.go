package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// A survey is what the text of a question's focus says of each variable.
type survey struct {
	w *Walker
	// views are the largest expressions that read one variable and nothing else. Values on which
	// all its views agree cannot be told apart, unless the variable is in exposed.
	views   map[*Variable][]*ir.Expr
	exposed map[*Variable]bool
	// marks are the values of a variable at which something may change.
	marks map[*Variable][]value.Value
	// named holds what the focus reads or the question gives, and limited the amounts that meet a limit.
	named, limited map[*Variable]bool

	sole    map[*ir.Expr]*Variable
	entered map[any]bool
	aimed   map[*ir.Expr]int
	known   map[*Variable]*options
	angles  map[angleKey]*options
	windows map[*Variable]Bound
}

func newSurvey(w *Walker) *survey {
	s := &survey{
		w: w, views: map[*Variable][]*ir.Expr{}, exposed: map[*Variable]bool{}, marks: map[*Variable][]value.Value{},
		named: map[*Variable]bool{}, limited: map[*Variable]bool{}, angles: map[angleKey]*options{},
		sole: map[*ir.Expr]*Variable{}, entered: map[any]bool{}, aimed: map[*ir.Expr]int{},
		known: map[*Variable]*options{}, windows: map[*Variable]Bound{},
	}
	focus := w.q.Focus
	if focus == nil {
		focus = w.everything(w.moves)
	}
	s.take(focus)
	for side, m := range w.Machines {
		s.takeMachine(m, w.moves[side])
	}
	for _, v := range w.Variables {
		if only := w.only(v); only != nil && v.Var().Builtin != nil && v.Var().Measure() != ir.Degrees {
			s.marks[v], s.exposed[v] = append(s.marks[v], only...), true
		}
		s.named[v] = s.exposed[v] || len(s.views[v]) > 0
	}
	for _, m := range w.Machines {
		for _, offset := range [...]*Variable{w.of[m.Builtin.DX], w.of[m.Builtin.DY]} {
			// An offset is picked among those of the distance, so it tells every distance apart.
			if distance := w.of[m.Builtin.Distance]; s.named[offset] {
				s.exposed[distance], s.marks[distance] = true, append(s.marks[distance], combineAll(ir.OpAbs, s.marks[offset])...)
			}
		}
		for _, twin := range m.Twins() {
			// In place and at rest, the cell left is the cell entered.
			left, entered := w.of[twin.Left], w.of[twin.Entered]
			s.views[entered] = append(s.views[entered], s.views[left]...)
			s.marks[entered] = append(s.marks[entered], s.marks[left]...)
			s.exposed[entered] = s.exposed[entered] || s.exposed[left]
		}
	}
	return s
}

func (s *survey) take(focus *Focus) {
	for _, c := range focus.Clauses {
		if c.State != nil {
			s.exposed[s.w.of[c.State]] = true
		}
	}
	for _, e := range focus.Roots() {
		s.root(e)
	}
	s.markShapes(focus.Clauses)
}

// takeMachine adds what the step function reads of its own accord.
func (s *survey) takeMachine(m *step.Machine, move *ir.Move) {
	of := s.w.of
	if move != nil {
		s.root(move.Nearest)
		s.root(move.Farthest)
		for _, c := range move.Choices {
			s.root(c.Default)
		}
	}
	for _, v := range m.Vars {
		if v.Default != nil && v.Default.Op != ir.OpConst && (v.Resets != 0 || s.w.q.Keep != nil) {
			s.root(v.Default)
		}
	}
	for _, p := range m.Phases {
		s.root(p.Times)
	}
	for _, t := range m.Terrains {
		if cost := m.TerrainProperties[0].Values[t.Symbol]; cost != nil && cost.Type.Impassable {
			s.root(cost)
		}
	}
	for _, pool := range m.Pools {
		if s.w.q.Focus == nil || len(s.views[of[pool.Left]]) > 0 || s.exposed[of[pool.Left]] {
			s.takeLimits(pool, Limits(m, move, pool))
		}
	}
}

// takeLimits marks the amounts spent at which little is left, or as much as is compared with.
func (s *survey) takeLimits(pool *ir.Pool, limits *Focus) {
	s.take(limits)
	caps := limits.Exprs
	for _, c := range limits.Clauses {
		caps = append(caps, c.Value)
	}
	left := append([]value.Value{{}}, s.marks[s.w.of[pool.Left]]...)
	for _, e := range caps {
		if e == nil {
			continue
		}
		s.aim(e, thin(left))
		amounts := combine(ir.OpSub, s.w.likely.of(s.w, e), thin(left))
		for _, v := range []*Variable{s.w.of[pool.Spent], s.w.of[pool.SpentInPhase]} {
			s.marks[v], s.limited[v] = append(s.marks[v], amounts...), true
		}
	}
}

// root takes in an expression whose value the function may see.
func (s *survey) root(e *ir.Expr) {
	if e == nil || s.entered[e] {
		return
	}
	s.entered[e] = true
	s.view(e, s.reads(e))
}

// several stands for more than one variable.
func (s *survey) several() *Variable { return s.w.of[s.w.Machines[0].Nth] }

// reads returns the one variable that e reads, nil for none, or several. On the way it finds the
// views and marks within e.
func (s *survey) reads(e *ir.Expr) *Variable {
	if v, ok := s.sole[e]; ok || e.Op == ir.OpConst {
		return v
	}
	s.w.work++
	var sole *Variable
	if e.Op == ir.OpVar {
		if sole = s.w.of[e.Var]; e.Var.Property != nil {
			s.property(e.Var.Property)
		}
	}
	for _, arg := range e.Args {
		if v := s.reads(arg); sole == nil {
			sole = v
		} else if v != nil && v != sole {
			sole = s.several()
		}
	}
	if e.Op == ir.OpProperty && s.property(e.Property) {
		sole = s.several()
	}
	if sole == s.several() {
		for _, arg := range e.Args {
			s.view(arg, s.sole[arg])
		}
	}
	s.mark(e)
	s.sole[e] = sole
	return sole
}

// property takes in the values of a property, and reports whether any reads a variable.
func (s *survey) property(p *ir.Property) bool {
	if varies, ok := s.entered[p]; ok {
		return varies
	}
	varies := false
	for _, e := range Values(p) {
		s.root(e)
		varies = varies || s.sole[e] != nil
	}
	s.entered[p] = varies
	return varies
}

// Values returns the expressions of a property, in the order of their symbols' names.
func Values(p *ir.Property) []*ir.Expr {
	symbols := make([]value.Value, 0, len(p.Values))
	for symbol := range p.Values {
		symbols = append(symbols, symbol)
	}
	exprs := make([]*ir.Expr, len(symbols))
	for i, symbol := range sorted(symbols) {
		exprs[i] = p.Values[symbol]
	}
	return exprs
}

func (s *survey) view(e *ir.Expr, v *Variable) {
	switch {
	case v == nil || v == s.several():
	case e.Bare().Op == ir.OpVar:
		s.exposed[v] = true
	case !slices.Contains(s.views[v], e):
		s.views[v] = append(s.views[v], e)
	}
}
