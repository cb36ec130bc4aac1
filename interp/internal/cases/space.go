// Package cases runs a function over every case that it can tell apart, for lint and diff.
//
// The function evaluates in the frames of a [Walker]. A variable gets its value only when it is
// first read, and the function is run again for each other value, so domains that are vast
// together stay cheap. Make a [Space] of one machine or several, a Walker for each job, and call
// [Walker.Each].
package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Space is the variables of some machines, which are called its sides. It is safe for
// concurrent use.
type Space struct {
	Machines []*step.Machine
	// Variables are in the first side's order, then those that only later sides have.
	Variables []*Variable

	of    map[*ir.Var]*Variable
	sides map[*ir.Var]int
	// compiler serves the parts of expressions, of any side, that are evaluated on their own.
	compiler eval.Compiler
	// fixed holds the values of terrains' properties that read inputs at most, and terrainReads all that any reads.
	fixed        map[*ir.Expr]bool
	terrainReads map[*Variable]bool
	play
}

// A Variable is what the sides call by one name. Those of different kinds do not meet.
type Variable struct {
	Name string
	// Sides holds each machine's own variable, or nil where it has none.
	Sides []*ir.Var
	// Hidden marks what no plan can give, such as a built-in whose name the file has taken.
	// It keeps its usual value.
	Hidden bool

	index int
	// side is the first that has the variable.
	side int
}

// Var returns the variable of the first side that has it.
func (v *Variable) Var() *ir.Var { return v.Sides[v.side] }

// NewSpace meets the variables of the machines by name.
func NewSpace(machines ...*step.Machine) *Space {
	type key struct {
		name   string
		kind   value.Kind
		hidden bool
	}
	s := &Space{Machines: machines, of: map[*ir.Var]*Variable{}, sides: map[*ir.Var]int{}}
	met := map[key]*Variable{}
	for side, m := range machines {
		for _, v := range m.All {
			k := key{v.Name, v.Type.Kind, m.Hides(v) || v.Index >= len(m.Vars)}
			if met[k] == nil || met[k].Sides[side] != nil {
				met[k] = &Variable{Name: v.Name, Sides: make([]*ir.Var, len(machines)), Hidden: k.hidden, index: len(s.Variables), side: side}
				s.Variables = append(s.Variables, met[k])
			}
			met[k].Sides[side], s.of[v], s.sides[v] = v, met[k], side
		}
	}
	s.fixed, s.terrainReads, s.play = map[*ir.Expr]bool{}, map[*Variable]bool{}, s.newPlay()
	for _, m := range machines {
		for _, p := range m.TerrainProperties {
			for _, given := range p.Values {
				s.fixed[given] = true
				for _, v := range ir.Reads(given) {
					s.fixed[given], s.terrainReads[s.of[v]] = s.fixed[given] && v.Role == ir.Input, true
				}
			}
		}
	}
	return s
}

// Of returns the Variable that holds one side's v.
func (s *Space) Of(v *ir.Var) *Variable { return s.of[v] }

// A Focus is all that a function may evaluate, on every side.
type Focus struct {
	// Clauses count with their own conditions and their rules'.
	Clauses []*ir.Clause
	Exprs   []*ir.Expr
}

// Roots lists the expressions of the focus.
func (f *Focus) Roots() []*ir.Expr {
	return slices.DeleteFunc(slices.Concat(f.Exprs, ir.Exprs(f.Clauses...)), func(e *ir.Expr) bool { return e == nil })
}

// everything is the focus of a function that may play whole steps of the moves, which are nil at
// rest, and end phases.
func (s *Space) everything(moves []*ir.Move) *Focus {
	f := &Focus{}
	for side, m := range s.Machines {
		if moves[side] != nil {
			f.Clauses = append(f.Clauses, moves[side].Clauses...)
		}
		f.Clauses = slices.Concat(f.Clauses, m.AfterPhase.All, m.AfterTurn.All, m.Stepless.All)
		for _, p := range m.Phases {
			f.Clauses = append(f.Clauses, p.Clauses...)
		}
		for _, p := range m.Pools {
			f.Exprs = append(f.Exprs, p.Allowance, p.Recovers)
		}
		for _, report := range m.Reports {
			f.Exprs = append(f.Exprs, report.Body)
		}
	}
	return f
}

// Limits returns the clauses and the allowance from which left.POOL is worked out, in a step of
// a move or, with nil, at rest.
func Limits(m *step.Machine, move *ir.Move, pool *ir.Pool) *Focus {
	turn := m.Stepless
	if move != nil {
		turn = m.OnMove[move.Index]
	}
	f := &Focus{Clauses: slices.Clone(turn.Pools[pool.Index].Budgets), Exprs: []*ir.Expr{pool.Allowance}}
	for _, clauses := range m.InPhase {
		f.Clauses = append(f.Clauses, clauses.Pools[pool.Index].Budgets...)
	}
	return f
}
