package step

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
)

// MaxTimes is how often one phase may repeat in a turn.
const MaxTimes = 1000

// A Frame is a mover's position, with the facts of the step at hand. Its Supply is asked for
// every variable that is read before it is set, except move, bearing and left, which are derived.
// It is for one goroutine at a time.
type Frame struct {
	*eval.Frame
	M *Machine
	// Applied, if set, is told of each clause whose conditions held.
	Applied func(*ir.Clause)
	// Obeys is for a caller who takes the forced steps, as [Frame.Due] says. For any other, they are only
	// noted in an outcome.
	Obeys bool

	stepping bool
	move     *ir.Move
	scratch  scratch
	chains   chains
}

// scratch is reused from step to step, to spare the allocator.
type scratch struct {
	owed, shares []value.Value
	stops        []slot
	changes      []Change
}

// NewFrame returns a frame in which nothing has a value. Set its Supply before use.
func (m *Machine) NewFrame() *Frame {
	f := &Frame{Frame: m.compiler.NewFrame(len(m.All)), M: m}
	f.Derive(m.Builtin.Bearing, f.bearing)
	for _, p := range m.Pools {
		f.Derive(p.Left, func(*ir.Var) (value.Value, error) { return f.left(p) })
	}
	for _, pair := range m.Twins() {
		f.Derive(pair.Left, func(v *ir.Var) (value.Value, error) { return f.behind(v, pair.Entered) })
	}
	return f
}

// A Twin is one fact of the cell left and of the cell entered.
type Twin struct{ Left, Entered *ir.Var }

// Twins pairs from with terrain, and likewise each feature and each figure's nearness.
func (m *Machine) Twins() (twins []Twin) {
	for _, v := range m.Vars {
		if v.Role == ir.Ground && v.Follows != nil {
			twins = append(twins, Twin{v, v.Follows})
		}
	}
	return twins
}

// Enter begins a step of a move, for a caller that runs stages on their own. A nil move makes the
// facts of a step readable without one. Leave ends it.
func (f *Frame) Enter(move *ir.Move) {
	f.stepping, f.move = true, move
	if move != nil {
		f.Set(f.M.Builtin.Move, move.Symbol)
	}
}

// Leave ends what Enter began.
func (f *Frame) Leave() { f.stepping, f.move = false, nil }

// behind reads a fact of the cell left, which is the current cell in place and between steps.
func (f *Frame) behind(left, entered *ir.Var) (value.Value, error) {
	if f.stepping {
		distance, err := f.Get(f.M.Builtin.Distance)
		if err != nil {
			return distance, err
		}
		if value.Sign(distance) != 0 {
			return f.Stored(left)
		}
	}
	return f.Get(entered)
}

func (f *Frame) bearing(*ir.Var) (value.Value, error) {
	direction, err := f.Get(f.M.Builtin.Direction)
	if err != nil {
		return direction, err
	}
	facing, err := f.Get(f.M.Builtin.Facing)
	a, _ := value.Whole(direction)
	b, _ := value.Whole(facing)
	angle := max(a-b, b-a)
	return value.Int(min(angle, 360-angle)), err
}

// Wrap returns whole degrees as 0 to 359. It reports false for part of a degree.
func Wrap(degrees value.Value) (value.Value, bool) {
	n, whole := value.Whole(degrees)
	return value.Int((n%360 + 360) % 360), whole
}

// Initial returns what an input, state, turn choice or ledger entry is before anything is set.
func (f *Frame) Initial(v *ir.Var) (value.Value, error) {
	m := f.M
	switch {
	case v.Default != nil:
		x, err := f.Eval(v.Default)
		if err != nil {
			return x, err
		}
		return f.fit(v, x, v.Default.Span)
	case v == m.Builtin.Phase:
		return m.Phases[0].Symbol, nil
	case v == m.Nth:
		return value.Int(1), nil
	}
	for i, times := range m.Times {
		if v == times {
			return f.times(m.Phases[i])
		}
	}
	return value.Empty(v.Type.Kind), nil
}

// DefaultChoice returns what a step's choice is where a plan does not give it.
func (f *Frame) DefaultChoice(c *ir.Choice) (value.Value, error) {
	x, err := f.Eval(c.Default)
	if err == nil && !c.Domain.Contains(x) {
		err = source.Errorf(c.Default.Span, "out-of-domain", "%s would be %s, but it can only be %s", c.Name, x, &c.Domain)
	}
	return x, err
}

func (f *Frame) times(p *ir.Phase) (value.Value, error) {
	x, err := f.Eval(p.Times)
	if n, whole := value.Whole(x); err == nil && (!whole || n < 0 || n > MaxTimes) {
		err = source.Errorf(p.Times.Span, "bad-times",
			"the phase %s would come %s times; that must be a whole number from 0 to %d", p.Name, x, MaxTimes)
	}
	return x, err
}

// fit wraps or clamps a new value of v, and refuses one that is still outside the domain.
func (f *Frame) fit(v *ir.Var, x value.Value, at source.Span) (value.Value, error) {
	if v == f.M.Builtin.Facing {
		if degrees, whole := Wrap(x); whole {
			return degrees, nil
		}
		return x, source.Errorf(at, "out-of-domain", "facing would be %s, but it is counted in whole degrees", x)
	}
	if d := &v.Domain; v.Clamped && d.IsRange() {
		x = value.Min(value.Max(x, d.Low), d.High)
	} else if v.Clamped && v.Type.Kind == value.Number && len(d.Values) > 0 {
		low, high := d.Values[0], d.Values[0]
		for _, member := range d.Values {
			low, high = value.Min(low, member), value.Max(high, member)
		}
		x = value.Min(value.Max(x, low), high)
	}
	if v.Domain.Contains(x) {
		return x, nil
	}
	advice := ""
	if v.Domain.Skips(x) && v.Span.File != nil {
		advice = ", and that falls between two values; round it, or give the range a finer step, as in 0..3 step 0.5"
	} else if v.Role == ir.State && v.Type.Kind == value.Number && !v.Clamped && v.Span.File != nil {
		advice = "; widen that, or write clamped after it to stop at its ends"
	}
	return x, source.Errorf(at, "out-of-domain", "%s would be %s, but it can only be %s%s", v.Name, x, &v.Domain, advice)
}

// Applies reports whether a clause's conditions hold: its rule's, then its own.
func (f *Frame) Applies(c *ir.Clause) (bool, error) {
	for _, condition := range c.Conditions() {
		if ok, err := f.Holds(condition); !ok || err != nil {
			return false, err
		}
	}
	if f.Applied != nil {
		f.Applied(c)
	}
	return true, nil
}

// amount returns a clause's value, if the clause applies.
func (f *Frame) amount(c *ir.Clause) (x value.Value, applies bool, err error) {
	if applies, err = f.Applies(c); applies && c.Value != nil {
		x, err = f.Eval(c.Value)
	}
	return x, applies && err == nil, err
}
