package diff

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// A shape numbers a piece of the rules. Two pieces of one shape, on whichever sides, work out the
// same in every case. Names of formulas, tables, properties and rules are no part of it, and nor is
// an order that cannot matter. The shape of nothing is 0.
type shape int

type shapes struct {
	space  *cases.Space
	ids    map[string]shape
	known  map[any]shape
	deltas map[[2]*ir.Expr]*delta
	quotes map[shape]*cases.Variable
}

func newShapes(space *cases.Space) *shapes {
	return &shapes{space, map[string]shape{}, map[any]shape{}, map[[2]*ir.Expr]*delta{}, map[shape]*cases.Variable{}}
}

func (s *shapes) intern(parts ...any) shape {
	key := fmt.Sprintln(parts...)
	if s.ids[key] == 0 {
		s.ids[key] = shape(len(s.ids) + 1)
	}
	return s.ids[key]
}

func (s *shapes) once(of any, find func() shape) shape {
	if s.known[of] == 0 {
		s.known[of] = find()
	}
	return s.known[of]
}

func (s *shapes) value(x value.Value) shape {
	return s.once(x, func() shape { return s.intern("value", value.KindOf(x), x) })
}

func (s *shapes) expr(e *ir.Expr) shape {
	if e = e.Bare(); e == nil {
		return 0
	}
	return s.once(e, func() shape { return s.find(e) })
}

func (s *shapes) find(e *ir.Expr) shape {
	op, args := e.Op, mapped(e.Args, s.expr)
	switch op {
	case ir.OpConst:
		return s.value(e.Value)
	case ir.OpVar:
		return s.variable(e.Var)
	case ir.OpProperty:
		return s.intern(op, args, s.property(e.Property))
	case ir.OpLookup:
		return s.intern(op, args[0], s.columns(e))
	case ir.OpGreater, ir.OpGreaterEqual:
		op, args = op-ir.OpGreater+ir.OpLess, []shape{args[1], args[0]}
	case ir.OpIn:
		slices.Sort(args[1:])
	case ir.OpEqual, ir.OpNotEqual, ir.OpMin, ir.OpMax:
		slices.Sort(args)
	case ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr:
		if ir.Failures(e) == 0 || (op == ir.OpAdd || op == ir.OpMul) && !e.Type.Impassable {
			args = slices.Sorted(slices.Values(mapped(operands(op, e), s.expr)))
		}
	}
	return s.intern(op, args)
}

// operands takes a chain of one operator apart, such as a + (b + c).
func operands(op ir.Op, e *ir.Expr) (all []*ir.Expr) {
	e.Walk(func(part *ir.Expr) bool {
		if part.Bare().Op != op {
			all = append(all, part)
		}
		return part.Bare().Op == op
	})
	return all
}

// variable is the same on both sides, except for left.POOL, which is as its limits are.
func (s *shapes) variable(v *ir.Var) shape {
	return s.once(v, func() shape {
		var limits []shape
		for _, m := range s.space.Machines {
			i := slices.IndexFunc(m.Pools, func(p *ir.Pool) bool { return p.Left == v })
			if i < 0 {
				continue
			}
			limits = append(limits, s.intern(s.expr(m.Pools[i].Allowance), s.expr(m.Pools[i].Recovers), s.clauses(m.Stepless.Pools[i].Budgets)))
			for _, move := range m.Moves {
				limits = append(limits, s.intern("move", move.Name, s.clauses(m.OnMove[move.Index].Pools[i].Budgets)))
			}
			for _, phase := range m.Phases {
				limits = append(limits, s.intern("phase", phase.Name, s.clauses(m.InPhase[phase.Index].Pools[i].Budgets)))
			}
		}
		slices.Sort(limits)
		return s.intern("variable", v.Name, v.Type.Kind, s.space.Of(v).Hidden, limits)
	})
}

func (s *shapes) property(p *ir.Property) shape {
	return s.once(p, func() shape {
		var given []shape
		for _, symbol := range symbolsOf(p) {
			if id := s.expr(p.Values[symbol]); id != s.value(value.Empty(p.Type.Kind)) {
				given = append(given, s.value(symbol), id)
			}
		}
		return s.intern("property", p.Type.Kind, given)
	})
}

func symbolsOf(properties ...*ir.Property) []value.Value {
	var symbols []value.Value
	for _, p := range properties {
		for symbol := range p.Values {
			symbols = append(symbols, symbol)
		}
	}
	return sortedValues(symbols)
}

// columns is the shape of the cells that a lookup may read, with how it chooses their column.
func (s *shapes) columns(e *ir.Expr) shape {
	t, chosen := e.Table, e.Args[1].Bare()
	var named []shape
	for i, name := range t.Columns {
		cells := func() shape {
			return s.once(&t.Columns[i], func() shape {
				rows := mapped(t.Rows, func(row ir.Row) shape { return s.intern("cell", s.value(row.Cells[0]), s.value(row.Cells[i])) })
				return s.intern("column", slices.Sorted(slices.Values(rows)))
			})
		}
		if chosen.Op != ir.OpConst {
			named = append(named, s.intern("named", name, cells()))
		} else if chosen.Value.String() == name {
			return cells()
		}
	}
	return s.intern("columns", s.expr(chosen), slices.Sorted(slices.Values(named)))
}

// clause leaves out the reason of a forbid, whose wording is no part of play.
func (s *shapes) clause(c *ir.Clause) shape {
	return s.once(c, func() shape {
		return s.intern(s.purpose(c), mapped(c.Conditions(), s.expr), s.expr(c.Value), s.expr(c.Toward))
	})
}

// purpose is the shape of a clause without its conditions and its value.
func (s *shapes) purpose(c *ir.Clause) shape {
	name := c.Name
	switch {
	case c.Kind == ir.Forbid:
		name = ""
	case c.State != nil:
		name = c.State.Name
	case c.Move != nil:
		name = c.Move.Name
	}
	phases := slices.Sorted(slices.Values(mapped(c.Phases, func(p *ir.Phase) string { return p.Name })))
	return s.intern("clause", c.Kind, c.Value == nil, phases, name)
}

func (s *shapes) clauses(list []*ir.Clause) shape {
	return s.intern("clauses", slices.Sorted(slices.Values(mapped(list, s.clause))))
}
