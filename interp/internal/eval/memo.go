package eval

import (
	"errors"

	"github.com/expr-lang/expr/vm"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// maxNodes bounds what one frame remembers, at about 10 MB. Past it, the frame starts afresh.
const maxNodes, nodeBytes = 1 << 16, 160

// A read is one variable that an evaluation asked for.
type read struct {
	v      *ir.Var
	value  value.Value
	failed bool
}

// A memo is a decision tree of an expression's results. Evaluation is deterministic, so the values
// read so far decide which variable is read next, or else the result.
type memo struct {
	expr    *ir.Expr
	program *program
	root    node
}

type node struct {
	ask    *ir.Var // nil at a result, and where nothing is known yet
	done   bool
	result value.Value
	few    []branch
	many   map[value.Value]*node
}

type branch struct {
	on value.Value
	to *node
}

func (n *node) child(on value.Value) *node {
	for i := range n.few {
		if n.few[i].on == on {
			return n.few[i].to
		}
	}
	return n.many[on]
}

func (n *node) grow(on value.Value) *node {
	const fewest = 8
	to := &node{}
	switch {
	case len(n.few) < fewest:
		n.few = append(n.few, branch{on, to})
	case n.many == nil:
		n.many = map[value.Value]*node{on: to}
	default:
		n.many[on] = to
	}
	return to
}

// Eval works out an expression. An error of the expression's own is a *source.Diagnostic that
// points at the part that failed; one from Supply comes back as it is.
func (f *Frame) Eval(e *ir.Expr) (value.Value, error) {
	f.Work++
	switch e.Op {
	case ir.OpConst:
		return e.Value, nil
	case ir.OpVar:
		return f.Get(e.Var)
	}
	recent := &f.recent[uint(e.Span.End)%uint(len(f.recent))]
	m := *recent
	if m == nil || m.expr != e || f.nodes > maxNodes {
		var err error
		if m, err = f.memo(e); err != nil {
			return value.Value{}, err
		}
		*recent = m
	}
	for n := &m.root; n != nil; {
		if n.done {
			return n.result, nil
		}
		if n.ask == nil {
			break
		}
		x, err := f.Get(n.ask)
		if err != nil {
			return x, err
		}
		f.Work++
		n = n.child(x)
	}
	return f.run(m)
}

// EvalOnce is Eval for an expression that will not be seen again, and keeps nothing of it.
func (f *Frame) EvalOnce(e *ir.Expr) (value.Value, error) {
	if e.Op == ir.OpConst || e.Op == ir.OpVar {
		return f.Eval(e)
	}
	p, err := f.compiler.program(e, false)
	if err != nil {
		return value.Value{}, err
	}
	return f.execute(p)
}

func (f *Frame) memo(e *ir.Expr) (*memo, error) {
	if f.nodes > maxNodes {
		clear(f.memos)
		clear(f.recent[:])
		f.nodes = 0
	}
	if m := f.memos[e]; m != nil {
		return m, nil
	}
	p, err := f.compiler.program(e, true)
	if err != nil {
		return nil, err
	}
	m := &memo{expr: e, program: p}
	f.memos[e] = m
	f.nodes++
	return m, nil
}

// run evaluates on the virtual machine, and remembers the result under what was read.
func (f *Frame) run(m *memo) (value.Value, error) {
	outer, start := f.recording, len(f.reads)
	f.recording = true
	x, err := f.execute(m.program)
	f.recording = outer
	if !m.program.readsAnswer {
		f.remember(&m.root, f.reads[start:], x, err == nil)
	}
	if !outer {
		f.reads = f.reads[:start]
	}
	return x, err
}

func (f *Frame) remember(n *node, reads []read, result value.Value, ok bool) {
	seen := map[*ir.Var]bool{}
	for _, r := range reads {
		if seen[r.v] {
			continue
		}
		seen[r.v] = true
		if n.ask = r.v; r.failed {
			return
		}
		next := n.child(r.value)
		if next == nil {
			next = n.grow(r.value)
			f.nodes++
			if value.KindOf(r.value) == value.Text { // a query's own, of any length
				f.nodes += len(r.value.String()) / nodeBytes
			}
		}
		n = next
	}
	n.done, n.result = ok, result
}

func (f *Frame) execute(p *program) (value.Value, error) {
	const overhead, roll = 8, 100
	f.Work += overhead + len(p.code.Bytecode) + roll*p.dice
	var machine *vm.VM
	if last := len(f.machines) - 1; last >= 0 {
		machine, f.machines = f.machines[last], f.machines[:last]
	} else {
		machine = &vm.VM{}
	}
	out, err := machine.Run(p.code, f)
	f.machines = append(f.machines, machine)
	if err == nil {
		return unbox(out), nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		return value.Value{}, cause
	}
	return value.Value{}, source.Errorf(p.span, "internal", "rulec could not work this out: %v", err)
}
