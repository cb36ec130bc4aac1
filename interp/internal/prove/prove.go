// Package prove shows that something holds in every case without trying each, by working with
// sets of values. It never proves what is false, and may fail to prove what is true.
//
// Variables are taken to be independent, and free to take whatever a plan can give them. Make a
// [Prover] and call [Prover.Always].
package prove

import (
	"math"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Prover is for one goroutine.
type Prover struct {
	// Work grows by about 1 for each operation.
	Work int

	m     *step.Machine
	scene Scene
	limit int
	cells map[*ir.Var]cell
	// open lists the variables behind the results that are not settled. Those from later on are
	// split reluctantly.
	open  []*ir.Var
	later int
	// hints are the constants that variables without a domain were last compared with.
	hints map[*ir.Var]value.Value
	doubt map[*ir.Var]value.Value
}

// A Scene is what is known before a proof.
type Scene struct {
	// Move is the move whose step is at hand, or nil for any or none.
	Move *ir.Move
	// Only narrows some variables. An open end of a Between is impassable.
	Only    map[*ir.Var][]value.Value
	Between map[*ir.Var][2]value.Value
}

// A cell is the values left to a variable: those of a domain from one position to another, or,
// without a domain, just the set.
type cell struct {
	Set
	domain   *ir.Domain
	from, to int
}

// New returns a prover for a machine.
func New(m *step.Machine) *Prover {
	return &Prover{m: m, cells: map[*ir.Var]cell{}, hints: map[*ir.Var]value.Value{}}
}

// Always reports whether a claim is proved within a limit of work. The claim evaluates with p and
// says whether the sets settle the matter. Where they do not, it is asked again of smaller sets.
func (p *Prover) Always(scene Scene, limit int, claim func() bool) bool {
	p.scene, p.limit = scene, p.Work+limit
	clear(p.cells)
	return p.always(claim, 0)
}

func (p *Prover) always(claim func() bool, depth int) bool {
	const deepest, overhead = 96, 4
	p.open, p.later = p.open[:0], math.MaxInt
	clear(p.hints)
	if p.Work += overhead; claim() {
		return true
	}
	v := p.narrowest()
	if v == nil || depth == deepest || p.Work > p.limit {
		p.doubt = p.singles()
		return false
	}
	whole := p.cells[v]
	defer func() { p.cells[v] = whole }()
	for _, part := range p.split(v, whole) {
		if p.cells[v] = part; !part.none() && !p.always(claim, depth+1) {
			return false
		}
	}
	return true
}

// Doubt returns the variables that had one value left where the last proof failed. If the claim is
// false, that is a good place to look.
func (p *Prover) Doubt() map[*ir.Var]value.Value { return p.doubt }

func (p *Prover) singles() map[*ir.Var]value.Value {
	p.Work += len(p.cells)
	singles := map[*ir.Var]value.Value{}
	for v, c := range p.cells {
		if c.settled() {
			singles[v] = c.list[0]
		}
	}
	return singles
}

// Aside says that what the claim reads from here on is less likely to settle it.
func (p *Prover) Aside() { p.later = min(p.later, len(p.open)) }

// narrowest picks the variable to split.
func (p *Prover) narrowest() (best *ir.Var) {
	const hinted, reluctance, endless = 3, 1e3, 1e12
	least := math.Inf(1)
	p.Work += len(p.open) / 4
	for i, v := range p.open {
		c := p.cells[v]
		_, hint := p.hints[v]
		size := float64(c.to - c.from)
		switch {
		case c.domain != nil:
		case v.Type.Kind != value.Number || !c.wide:
			continue
		case hint || c.wall:
			size = hinted
		default:
			size = endless
		}
		if i >= p.later {
			size *= reluctance
		}
		if size < least {
			best, least = v, size
		}
	}
	return best
}

func (p *Prover) split(v *ir.Var, c cell) []cell {
	if c.domain != nil {
		middle := (c.from + c.to) / 2
		return []cell{p.stretch(c.domain, c.from, middle), p.stretch(c.domain, middle+1, c.to)}
	}
	if c.wall {
		return []cell{{Set: c.finite()}, {Set: One(value.Impassable())}}
	}
	at, ok := p.hints[v]
	if !ok {
		const farthest, growth = 1 << 40, 8
		point := (c.low + c.high) / 2
		switch {
		case c.low <= 0 && c.high >= 0:
			point = 0
		case math.IsInf(c.high, 0):
			point = growth * max(c.low, 1)
		case math.IsInf(c.low, 0):
			point = growth * min(c.high, -1)
		}
		if at = value.Int(int64(point)); math.Abs(point) > farthest || !c.May(at) {
			return []cell{c}
		}
	}
	below, above, point := c, c, at.Float64()
	below.high, above.low = math.Nextafter(point, math.Inf(-1)), math.Nextafter(point, math.Inf(1))
	if c.grain == 1 {
		below.high, above.low = point-1, point+1
	}
	return []cell{{Set: One(at)}, above, below}
}

// stretch returns the cell of a domain's values from one position to another.
func (p *Prover) stretch(d *ir.Domain, from, to int) cell {
	const few = 4
	c := cell{domain: d, from: from, to: to}
	switch {
	case !d.IsRange():
		if c.list = d.Values[from : to+1]; len(c.list) > longest && value.KindOf(c.list[0]) == value.Number {
			p.Work += len(c.list)
			c.Set = c.widen()
		}
	case to-from < few:
		for i := from; i <= to; i++ {
			c.list = append(c.list, d.At(i))
		}
	default:
		c.Set = Set{list: []value.Value{d.At(from), d.At(from + 1), d.At(to)}}.widen()
	}
	return c
}

// Get returns the values of a variable.
func (p *Prover) Get(v *ir.Var) Set {
	c, ok := p.cells[v]
	if !ok {
		c = p.whole(v)
		p.cells[v] = c
	}
	if c.wide || len(c.list) > 1 {
		p.open = append(p.open, v)
	}
	return c.Set
}

// whole returns all that a variable may be in the scene.
func (p *Prover) whole(v *ir.Var) cell {
	m, b := p.m, &p.m.Builtin
	d := plan.DomainOf(v, p.scene.Move)
	switch only := p.scene.Only[v]; {
	case only != nil:
		d = &ir.Domain{Values: only}
	case v == b.Move && p.scene.Move != nil:
		return cell{Set: One(p.scene.Move.Symbol)}
	case m.Grid.Kind == grid.Hex && v.Builtin != nil && v.Builtin.SquaresOnly:
		return cell{Set: One(value.Empty(v.Type.Kind))}
	case v.IsLink() && p.scene.Move != nil && !p.scene.Move.MayTake(v):
		return cell{Set: One(value.Bool(false))}
	case v.Type.Kind == value.Boolean:
		d = &ir.Domain{Values: truth(true, true).list}
	case v.Role == ir.StepChoice && d == &v.Domain: // each move has a domain of its own
		d = &ir.Domain{Values: v.Type.Symbols}
	case d.Len() == 0 && len(v.Type.Symbols) > 0:
		d = &ir.Domain{Values: v.Type.Symbols}
	}
	ends, narrowed := p.scene.Between[v]
	if n := d.Len(); n > 0 {
		if narrowed && d.IsRange() {
			from, to := position(d, ends[0]), position(d, ends[1])
			return p.stretch(d, from, max(from, to))
		}
		return p.stretch(d, 0, n-1)
	}
	s := Set{wide: true, wall: v.Type.Impassable, low: math.Inf(-1), high: math.Inf(1), grain: anyGrain}
	if m.Whole(v) {
		s.grain = 1
	}
	if v.NeverNegative() || v.Role == ir.Ledger {
		s.low = 0
	}
	if narrowed {
		s.low, s.high = One(ends[0]).Low(), One(ends[1]).High()
	}
	return cell{Set: s}
}

// position returns where a member stands in a range, or the last position for a number past it.
func position(d *ir.Domain, x value.Value) int {
	offset, _ := value.Sub(value.Min(value.Max(x, d.Low), d.High), d.Low)
	steps, _ := value.Div(offset, d.Step)
	n, _ := value.Whole(value.Floor(steps))
	return int(n)
}
