// Package eval runs checked expressions on expr's virtual machine, with exact values.
//
// Make one [Compiler] for a ruleset, a [Frame] for each goroutine, and call [Frame.Eval].
// A frame asks for a variable only when an expression reads it. That is how callers learn what
// an evaluation depends on, and how results are remembered by the values that they read.
package eval

import (
	"github.com/expr-lang/expr/vm"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
)

// A Source gives the value of a variable. It may evaluate other expressions in the same frame.
type Source func(*ir.Var) (value.Value, error)

// A Frame holds the values of variables. It is for one goroutine at a time.
type Frame struct {
	// Supply gives a variable that has no value yet. The frame keeps the value until it is
	// forgotten or undone.
	Supply Source
	// Answer gives the fields that an expect reads; arg is the field's argument, if it has one.
	Answer func(e *ir.Expr, arg value.Value) (value.Value, error)
	// Work grows with the effort spent, by about 1 for each operation, so that callers can bound it.
	Work int

	compiler *Compiler
	slots    []slot
	derive   []Source
	journal  []change

	memos map[*ir.Expr]*memo
	// recent is a quicker way into memos, by where an expression ends in its file.
	recent    [512]*memo
	nodes     int
	reads     []read
	recording bool
	machines  []*vm.VM // those not running; an expression may evaluate another
}

type slot struct {
	value value.Value
	known bool
}

type change struct {
	index int
	was   slot
}

// NewFrame returns a frame for variables numbered below size, none of which has a value.
func (c *Compiler) NewFrame(size int) *Frame {
	return &Frame{compiler: c, slots: make([]slot, size), derive: make([]Source, size), memos: map[*ir.Expr]*memo{}}
}

// Derive makes v a variable that is worked out afresh at every reading.
func (f *Frame) Derive(v *ir.Var, from Source) { f.derive[v.Index] = from }

// Get reads a variable.
func (f *Frame) Get(v *ir.Var) (value.Value, error) {
	if s := &f.slots[v.Index]; s.known && !f.recording && f.derive[v.Index] == nil {
		return s.value, nil
	}
	return f.find(v)
}

func (f *Frame) find(v *ir.Var) (x value.Value, err error) {
	// What goes into finding v is not what the expression read: only v is.
	recording := f.recording
	f.recording = false
	if derive := f.derive[v.Index]; derive != nil {
		x, err = derive(v)
	} else {
		x, err = f.Stored(v)
	}
	if f.recording = recording; recording {
		f.reads = append(f.reads, read{v, x, err != nil})
	}
	return x, err
}

// Stored returns what is set or supplied for v, even if v is derived.
func (f *Frame) Stored(v *ir.Var) (value.Value, error) {
	if s := f.slots[v.Index]; s.known {
		return s.value, nil
	}
	x, err := f.Supply(v)
	if err == nil {
		f.Set(v, x)
	}
	return x, err
}

// Peek returns the value that v has been given, if any, and supplies none.
func (f *Frame) Peek(v *ir.Var) (value.Value, bool) {
	s := f.slots[v.Index]
	return s.value, s.known
}

// Set gives v a value.
func (f *Frame) Set(v *ir.Var, x value.Value) { f.put(v.Index, slot{x, true}) }

// Forget takes v's value away, so that it is supplied again.
func (f *Frame) Forget(v *ir.Var) {
	if f.slots[v.Index].known {
		f.put(v.Index, slot{})
	}
}

func (f *Frame) put(index int, s slot) {
	at := &f.slots[index]
	f.journal = append(f.journal, change{index, *at})
	*at = s
}

// Mark returns a point that Undo can go back to.
func (f *Frame) Mark() int { return len(f.journal) }

// Undo takes back every value that was set, supplied or forgotten since the mark.
func (f *Frame) Undo(mark int) {
	for i := len(f.journal) - 1; i >= mark; i-- {
		f.slots[f.journal[i].index] = f.journal[i].was
	}
	f.journal = f.journal[:mark]
}

// Commit makes the present values those of mark 0, and all other marks void.
func (f *Frame) Commit() { f.journal = f.journal[:0] }

// Clear forgets every value. Remembered results stay, since they hold whatever the values are.
func (f *Frame) Clear() {
	clear(f.slots)
	f.Commit()
	f.Work = 0
}

// Holds reports whether a condition is true. A nil condition is.
func (f *Frame) Holds(condition *ir.Expr) (bool, error) {
	if condition == nil {
		return true, nil
	}
	x, err := f.Eval(condition)
	return x.True(), err
}

// Property returns a property of one terrain or stance.
func (f *Frame) Property(p *ir.Property, of value.Value) (value.Value, error) {
	if e := p.Values[of]; e != nil {
		return f.Eval(e)
	}
	return value.Empty(p.Type.Kind), nil
}
