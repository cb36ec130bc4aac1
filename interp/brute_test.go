package interp

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/step"
)

// A brute is the search at its most obvious. It tries every move, with every choice, from every
// position to every cell. It merges two routes only if they agree in turn, cell and every variable,
// and it remembers no step.
type brute struct {
	t     *rapid.T
	f     *step.Frame
	field *ground.Field
	moves []*ir.Move
	safe  bool
	// vars is the whole position, and chosen what is picked afresh each turn.
	vars, chosen []*ir.Var
	// ceiling, if not 0, ends routes that spend more than that of the first pool in a turn.
	ceiling int64

	line   ground.Stride
	survey ground.Survey
	out    *step.Outcome

	seen  map[string][]Value
	queue []position
	// ends holds, for each cell and number of turns, the least that ending a turn there costs.
	ends map[grid.Cell]map[int][]Value
	// order is how the pools rank.
	order []int
}

type position struct {
	cell         grid.Cell
	turn         int
	values, cost []Value
}

// mostPositions keeps a test case short; one that needs more is drawn again.
const mostPositions = 2500

func runBrute(t *rapid.T, r *Ruleset, q Query, turns int, ceiling int64) *brute {
	sq, err := r.searchQuery(&q)
	if err != nil {
		t.Fatal(err)
	}
	p := plan.NewPlayer(r.machine)
	if err := p.Start(sq.Settings); err != nil {
		t.Fatal(err)
	}
	b := &brute{t: t, f: p.Frame, out: r.machine.NewOutcome(false), moves: sq.Moves, safe: q.Safe, ceiling: ceiling, seen: map[string][]Value{}, ends: map[grid.Cell]map[int][]Value{}}
	if b.field, err = ground.NewField(sq.Board, b.f, nil); err != nil {
		t.Fatal(err)
	}
	defaults := p.Supply
	p.Supply = func(v *ir.Var) (Value, error) {
		if v.Role == ir.Ground || v.Role == ir.Fact {
			return b.field.Fact(b.f, &b.line, &b.survey, v)
		}
		return defaults(v)
	}
	for _, v := range r.machine.All {
		if _, set := b.f.Peek(v); set && v.Role != ir.Input {
			b.vars = append(b.vars, v)
		}
		if v.Role == ir.TurnChoice && !slices.ContainsFunc(sq.Settings, func(s plan.Setting) bool { return s.Var == v }) {
			b.chosen = append(b.chosen, v)
		}
	}
	for i, pool := range r.machine.Pools {
		if b.order = append(b.order, i); pool.Name == q.Minimize {
			b.order = append([]int{i}, b.order[:i]...)
		}
	}
	b.beginTurn(q.From, 1, make([]Value, len(r.machine.Pools)), b.chosen)
	for len(b.queue) > 0 {
		if len(b.seen) > mostPositions {
			t.Skip("too many positions for brute force")
		}
		next := b.queue[0]
		b.queue = b.queue[1:]
		b.leave(next, turns)
	}
	return b
}

func (b *brute) less(x, y []Value) bool {
	for _, pool := range b.order {
		if order := value.Compare(x[pool], y[pool]); order != 0 {
			return order < 0
		}
	}
	return false
}

func (b *brute) beginTurn(cell grid.Cell, turn int, cost []Value, open []*ir.Var) {
	if len(open) == 0 {
		b.reach(cell, turn, cost)
		return
	}
	for i := range open[0].Domain.Len() {
		b.f.Set(open[0], open[0].Domain.At(i))
		b.beginTurn(cell, turn, cost, open[1:])
	}
}

func (b *brute) reach(cell grid.Cell, turn int, cost []Value) {
	if spent, _ := b.f.Peek(b.f.M.Pools[0].Spent); b.ceiling > 0 && value.Compare(spent, value.Int(b.ceiling)) > 0 {
		return
	}
	p := position{cell: cell, turn: turn, cost: cost}
	var key strings.Builder
	fmt.Fprint(&key, cell, turn)
	for _, v := range b.vars {
		x, _ := b.f.Peek(v)
		p.values = append(p.values, x)
		key.WriteString(" " + x.String())
	}
	if old, ok := b.seen[key.String()]; !ok || b.less(cost, old) {
		b.seen[key.String()] = cost
		b.queue = append(b.queue, p)
	}
}

func (b *brute) leave(p position, turns int) {
	for i, v := range b.vars {
		b.f.Set(v, p.values[i])
	}
	b.f.Commit()
	b.take(p, p.cell, turns, func(o *step.Outcome) error { return b.f.Next(o) })
	for _, move := range b.moves {
		b.choose(move.Choices, func() {
			for i := range b.field.Width * b.field.Height {
				b.take(p, grid.Cell{X: i % b.field.Width, Y: i / b.field.Width}, turns, func(o *step.Outcome) error {
					return b.f.Step(move, b.field.Way(&b.line, &b.survey), o)
				})
			}
		})
		b.f.Undo(0)
	}
}

func (b *brute) choose(open []*ir.Choice, then func()) {
	if len(open) == 0 {
		then()
		return
	}
	for i := range open[0].Domain.Len() {
		b.f.Set(open[0].Var, open[0].Domain.At(i))
		b.choose(open[1:], then)
	}
}

func (b *brute) take(p position, to grid.Cell, turns int, do func(*step.Outcome) error) {
	defer b.f.Undo(b.f.Mark())
	if !b.field.Survey(p.cell, to, &b.survey) {
		return
	}
	var err error
	o := b.out
	o.Clear()
	if b.line, err = b.field.Stride(p.cell, to); err == nil {
		err = do(o)
	}
	if err != nil {
		b.t.Fatal(err)
	}
	if o.Refused() || b.safe && o.Risky() {
		return
	}
	cost := slices.Clone(p.cost)
	for i := range cost {
		cost[i], _ = value.Add(cost[i], o.Price[i])
	}
	if !o.TurnEnded {
		b.reach(to, p.turn, cost)
		return
	}
	if b.ends[to] == nil {
		b.ends[to] = map[int][]Value{}
	}
	if old := b.ends[to][p.turn]; old == nil || b.less(cost, old) {
		b.ends[to][p.turn] = cost
	}
	if p.turn < turns {
		b.beginTurn(to, p.turn+1, cost, b.chosen)
	}
}

// best returns the best end of a turn in a cell; turns is 0 if there is none.
func (b *brute) best(cell grid.Cell, minimizing bool) (turns int, cost []Value) {
	for n := 1; n <= 9; n++ {
		c := b.ends[cell][n]
		if c != nil && (cost == nil || minimizing && value.Compare(c[b.order[0]], cost[b.order[0]]) < 0) {
			turns, cost = n, c
		}
	}
	return turns, cost
}
