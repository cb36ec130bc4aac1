package step

import (
	"strconv"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// MaxChain is how many forced steps may follow one another.
const MaxChain = 10_000

// A Force is what a then calls for: so many steps of its Clause's move.
type Force struct {
	Clause *ir.Clause
	// Direction is in whole degrees, and 0 for a move that stays in place or follows a link. On squares it is one
	// of the grid's; on hexes the nearest of those depends on the map.
	Direction, Times int
}

// Endless returns the error for a chain of forced steps that goes on past MaxChain.
func (force *Force) Endless() error {
	return source.Errorf(force.Clause.Span, "endless-chain",
		"the mover never comes to rest: this forces %s again and again, past the limit of %d steps; give it a when that stops holding", force.Clause.Move.Name, MaxChain)
}

// A debt is what the mover must do before choosing again: a force, or else the rest of the end of a
// phase. Then comes the debt with the number rest.
type debt struct {
	Force
	resume ir.Timing
	rest   int64
}

// chains numbers the debts from 1, so that a position holds all of them as one value.
type chains struct {
	all     []debt
	numbers map[debt]int64
}

// ForgetChains frees the numbers of forced steps, once no position holds any.
func (f *Frame) ForgetChains() { f.chains = chains{} }

func (f *Frame) owe(d debt) {
	c := &f.chains
	if c.numbers == nil {
		c.numbers = map[debt]int64{}
	}
	if c.numbers[d] == 0 {
		c.all = append(c.all, d)
		c.numbers[d] = int64(len(c.all))
	}
	f.Set(f.M.Due, value.Int(c.numbers[d]))
}

// debt returns the first, and its number, which is 0 if there is none.
func (f *Frame) debt() (d debt, number int64, err error) {
	if f.M.Due == nil || !f.Obeys {
		return d, 0, nil
	}
	x, err := f.Get(f.M.Due)
	if number, _ = value.Whole(x); number > 0 {
		d = f.chains.all[number-1]
	}
	return d, number, err
}

// Due says what a value of [Machine.Due] asks for. If the force has a Clause, the caller takes a Step of
// its move, or if that is refused or leaves the map, calls [Frame.Resist]. Otherwise, if the mover is not
// free, a phase is in the middle of ending, and the caller goes on with Next.
func (f *Frame) Due(x value.Value) (force Force, free bool) {
	if number, _ := value.Whole(x); number > 0 {
		return f.chains.all[number-1].Force, false
	}
	return force, true
}

// Resist drops the force that is due, with all of its repeats.
func (f *Frame) Resist() error { return f.discharge(MaxTimes) }

// discharge counts off some steps of the force that is due, if one is.
func (f *Frame) discharge(steps int) error {
	d, _, err := f.debt()
	if d.Times -= steps; d.Times > 0 {
		f.owe(d)
	} else if d.Clause != nil {
		f.Set(f.M.Due, value.Int(d.rest))
	}
	return err
}

// force puts what the clauses call for ahead of all that is due.
func (f *Frame) force(clauses []*ir.Clause, o *Outcome) error {
	if len(clauses) == 0 {
		return nil
	}
	force, err := f.Forced(clauses)
	if err != nil || force.Clause == nil {
		return err
	}
	_, rest, err := f.debt()
	if o.Forces = append(o.Forces, force); f.Obeys {
		f.owe(debt{Force: force, rest: rest})
	}
	return err
}

// pause has the end of a phase go on from a timing once the steps that its rules forced are taken,
// and reports whether there are any.
func (f *Frame) pause(clauses *Clauses, timing ir.Timing) (bool, error) {
	if len(clauses.Forces) == 0 {
		return false, nil
	}
	d, _, err := f.debt()
	if d.Clause != nil {
		f.owe(debt{resume: timing})
		_, d.rest, _ = f.debt()
		f.owe(d)
	}
	return d.Clause != nil, err
}

// resume returns the timing whose rules have run, if the end of a phase was paused there.
func (f *Frame) resume() (ir.Timing, error) {
	d, _, err := f.debt()
	if d.resume != 0 {
		f.Set(f.M.Due, value.Int(0))
	}
	return d.resume, err
}

// Forced works out some then clauses. The force has no Clause if none applies.
func (f *Frame) Forced(clauses []*ir.Clause) (first Force, err error) {
	for _, c := range clauses {
		force, err := f.called(c)
		switch {
		case err != nil:
			return first, err
		case force.Times == 0:
		case first.Clause == nil:
			first = force
		case c.Move != first.Clause.Move || force.Direction != first.Direction || force.Times != first.Times:
			return first, clash(c, first.Clause, "this forces %s, and another line forces %s at once; give one of them a when", &force, &first)
		}
	}
	return first, nil
}

func (f *Frame) called(c *ir.Clause) (force Force, err error) {
	x, applies, err := f.amount(c)
	if !applies {
		return force, err
	}
	times, whole := value.Whole(x)
	if !whole || times < 0 || times > MaxTimes {
		return force, source.Errorf(c.Value.Span, "bad-times", "%s would be forced %s times; that must be a whole number from 0 to %d", c.Move.Name, x, MaxTimes)
	}
	if force = (Force{Clause: c, Times: int(times)}); times == 0 || !force.Directed() {
		return force, nil
	}
	if x, err = f.Eval(c.Toward); err != nil {
		return force, err
	}
	degrees, whole := Wrap(x)
	if !whole {
		return force, source.Errorf(c.Toward.Span, "out-of-domain", "%s would go toward %s, but a direction is counted in whole degrees", c.Move.Name, x)
	}
	if force.Direction = int(degrees.Float64()); f.M.Grid.Kind == grid.Square {
		force.Direction = f.M.Grid.Geometry(0).Nearest(force.Direction)
	}
	return force, nil
}

// Directed reports whether the force's direction counts.
func (force *Force) Directed() bool {
	return force.Clause.Move.Along == nil && !force.Clause.Move.InPlace()
}

// String describes the force as a then would: "drift toward 90 times 2".
func (force *Force) String() string {
	text := force.Clause.Move.Name
	if force.Directed() {
		text += " toward " + strconv.Itoa(force.Direction)
	}
	if force.Times > 1 {
		text += " times " + strconv.Itoa(force.Times)
	}
	return text
}

// ForcedCells returns how far a forced step goes over a grid: the distance in its move's range that is
// nearest 1, or on a free grid to a neighbour.
func (f *Frame) ForcedCells(move *ir.Move) (int, error) {
	const offAnyMap = 1 << 15
	f.Enter(move)
	defer f.Leave()
	x, err := ir.Step{Ruleset: f.M.Ruleset, Move: move, Reader: f.Frame}.Usual(f.M.Builtin.Distance)
	if f.M.Grid.Kind == grid.Free {
		return value.Sign(x), err
	}
	return int(min(x.Float64(), offAnyMap)), err
}
