package prove

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// Eval returns the values of an expression. A nil one is a condition that holds.
func (p *Prover) Eval(e *ir.Expr) Set {
	if e == nil {
		return One(value.Bool(true))
	}
	if p.Work++; p.Work > p.limit {
		if e.Type.Kind == value.Boolean {
			return Set{list: truth(true, true).list, Fails: true}
		}
		return anything()
	}
	before := len(p.open)
	s := p.eval(e)
	if s.settled() {
		p.open = p.open[:before]
	}
	return s
}

func (p *Prover) eval(e *ir.Expr) Set {
	switch e.Op {
	case ir.OpConst:
		return One(e.Value)
	case ir.OpVar:
		s := p.Get(e.Var)
		s.Fails = e.Var.Role == ir.Ledger && slices.ContainsFunc(p.m.Pools, func(pool *ir.Pool) bool { return pool.Left == e.Var && pool.Allowance == nil })
		return s
	case ir.OpFormula:
		return p.Eval(e.Args[0])
	case ir.OpIf:
		return choose(p.Eval(e.Args[0]), func() Set { return p.Eval(e.Args[1]) }, func() Set { return p.Eval(e.Args[2]) })
	case ir.OpAnd, ir.OpOr:
		s := p.Eval(e.Args[0])
		for _, arg := range e.Args[1:] {
			next, stop := func() Set { return p.Eval(arg) }, func() Set { return One(value.Bool(e.Op == ir.OpOr)) }
			if e.Op == ir.OpOr {
				next, stop = stop, next
			}
			s = choose(s, next, stop)
		}
		return s
	case ir.OpNot:
		s := p.Eval(e.Args[0])
		return Set{list: truth(s.May(value.Bool(false)), s.MayHold()).list, Fails: s.Fails}
	case ir.OpIn:
		return p.in(e)
	case ir.OpProperty:
		return p.property(e)
	case ir.OpLookup:
		return p.lookup(e)
	case ir.OpChance, ir.OpChanceAtMost:
		return p.chance(e.Op, p.Eval(e.Args[0]), p.Eval(e.Args[1]))
	case ir.OpAnswer:
		return anything()
	}
	s := p.Eval(e.Args[0])
	if len(e.Args) == 1 && e.Op != ir.OpMin && e.Op != ir.OpMax {
		return p.apply(e.Op, s)
	}
	for i, arg := range e.Args[1:] {
		op, next := e.Op, p.Eval(arg)
		if op == ir.OpClamp {
			op = [...]ir.Op{ir.OpMax, ir.OpMin}[i]
		}
		p.hint(e.Args[0], next)
		p.hint(arg, s)
		s = p.apply(op, s, next)
	}
	return s
}

// choose returns the values of "if condition then yes else no".
func choose(condition Set, yes, no func() Set) Set {
	s := Set{Fails: condition.Fails}
	if condition.MayHold() {
		s = union(s, yes())
	}
	if condition.May(value.Bool(false)) {
		s = union(s, no())
	}
	return s
}

// hint notes that a variable without a domain meets a constant among its values.
func (p *Prover) hint(e *ir.Expr, other Set) {
	if e = e.Bare(); e.Op == ir.OpVar {
		p.hintAt(e.Var, other)
	}
}

func (p *Prover) hintAt(v *ir.Var, other Set) {
	if c := p.cells[v]; c.domain == nil && c.wide && other.settled() && v.Type.Kind == value.Number && !value.IsImpassable(other.list[0]) {
		if low, high := around(other.list[0]); low == high && c.May(other.list[0]) {
			p.hints[v] = other.list[0]
		}
	}
}

func (p *Prover) in(e *ir.Expr) Set {
	s := p.Eval(e.Args[0])
	may, sure, fails := false, false, s.Fails
	var constants []value.Value
	for _, arg := range e.Args[1:] {
		member := p.Eval(arg)
		p.hint(e.Args[0], member)
		same := p.apply(ir.OpEqual, s, member)
		may, sure, fails = may || same.MayHold(), sure || same.Holds(), fails || member.Fails
		if member.settled() {
			constants = append(constants, member.list[0])
		}
	}
	sure = sure || !s.wide && !slices.ContainsFunc(s.list, func(x value.Value) bool { return !slices.Contains(constants, x) })
	return Set{list: truth(may, !sure).list, Fails: fails}
}

func (p *Prover) chance(op ir.Op, dice, target Set) Set {
	const chanceWork = 50
	if !dice.settled() {
		return anything()
	}
	if p.Work += chanceWork * max(len(target.list), 1); target.wide {
		d, err := value.ParseDice(dice.list[0].String())
		return Set{wide: true, high: 1, fine: math.MaxInt64, Fails: target.Fails || err != nil || d.Explodes()}
	}
	return p.apply(op, dice, target)
}

func (p *Prover) property(e *ir.Expr) Set {
	of := p.Eval(e.Args[0])
	if of.wide {
		return anything()
	}
	s := Set{Fails: of.Fails}
	for _, symbol := range of.list {
		if given := e.Property.Values[symbol]; given != nil {
			s = union(s, p.Eval(given))
		} else {
			p.Work++
			s = union(s, One(value.Empty(e.Type.Kind)))
		}
	}
	return s
}

func (p *Prover) lookup(e *ir.Expr) Set {
	key, columns := p.Eval(e.Args[0]), p.Eval(e.Args[1])
	s := Set{Fails: key.Fails || columns.Fails}
	if columns.wide {
		return anything()
	}
	p.Work += len(e.Table.Rows) * (1 + len(key.list)/8)
	found := map[value.Value]bool{}
	for _, row := range e.Table.Rows {
		if !key.May(row.Cells[0]) {
			continue
		}
		s.Fails = s.Fails || found[row.Cells[0]]
		found[row.Cells[0]] = true
		for _, column := range columns.list {
			if p.Work += 1 + len(e.Table.Columns)/8; p.Work > p.limit {
				return anything()
			}
			if i := slices.Index(e.Table.Columns, column.String()); i >= 0 {
				s = union(s, One(row.Cells[i]))
			} else {
				s.Fails = true
			}
		}
	}
	keys := float64(len(key.list))
	if key.wide {
		keys = key.High() - key.Low() + 1
	}
	s.Fails = s.Fails || float64(len(found)) < keys || key.wide && key.grain != 1
	return s
}
