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
	// With odds, two routes are merged only if they made the same rolls too, and finishes has every
	// way to end a turn with where true. An effect, if not empty, is counted after the pools.
	odds     bool
	where    *ir.Expr
	effect   string
	finishes map[grid.Cell][]position
	// endless is whether it met forced steps that go round in a circle.
	endless bool
}

type position struct {
	cell         grid.Cell
	turn         int
	values, cost []Value
	rolls        []madeRoll
	// forced counts the forced steps in a row that led here.
	forced int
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
	b.odds, b.where, b.finishes, b.out.NoteResets = q.Likeliest, sq.Where, map[grid.Cell][]position{}, sq.Where != nil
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
	if slices.Contains(r.machine.Effects(), q.Minimize) {
		b.effect, b.order = q.Minimize, append([]int{len(b.order)}, b.order...)
	}
	b.beginTurn(position{cell: q.From, turn: 1, cost: make([]Value, len(b.order))}, b.chosen)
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

func (b *brute) beginTurn(p position, open []*ir.Var) {
	if len(open) == 0 {
		b.reach(p)
		return
	}
	for i := range open[0].Domain.Len() {
		b.f.Set(open[0], open[0].Domain.At(i))
		b.beginTurn(p, open[1:])
	}
}

func (b *brute) reach(p position) {
	if spent, _ := b.f.Peek(b.f.M.Pools[0].Spent); b.ceiling > 0 && value.Compare(spent, value.Int(b.ceiling)) > 0 {
		return
	}
	p.values = nil
	var key strings.Builder
	fmt.Fprint(&key, p.cell, p.turn, p.rolls, p.forced)
	for _, v := range b.vars {
		x, _ := b.f.Peek(v)
		p.values = append(p.values, x)
		key.WriteString(" " + x.String())
	}
	if old, ok := b.seen[key.String()]; !ok || b.less(p.cost, old) {
		b.seen[key.String()] = p.cost
		b.queue = append(b.queue, p)
	}
}

func (b *brute) leave(p position, turns int) {
	for i, v := range b.vars {
		b.f.Set(v, p.values[i])
	}
	b.f.Commit()
	force, free := step.Force{}, true
	if due := b.f.M.Due; due != nil {
		x, _ := b.f.Peek(due)
		force, free = b.f.Due(x)
	}
	if force.Clause != nil {
		b.obey(p, force, turns)
		return
	}
	p.forced = 0
	b.take(p, p.cell, nil, turns, b.f.Next)
	for i := 0; free && i < len(b.moves); i++ {
		b.choose(b.moves[i].Choices, func() {
			for cell := range b.field.Width * b.field.Height {
				b.step(p, b.moves[i], grid.Cell{X: cell % b.field.Width, Y: cell / b.field.Width}, nil, turns)
			}
			for _, link := range b.links(p.cell, b.moves[i]) {
				b.step(p, b.moves[i], link.To, &link, turns)
			}
		})
		b.f.Undo(0)
	}
}

func (b *brute) step(p position, move *ir.Move, to grid.Cell, link *ground.Jump, turns int) (legal bool) {
	return b.take(p, to, link, turns, func(o *step.Outcome) error { return b.f.Step(move, b.field.Way(&b.line, &b.survey), o) })
}

// links reads from the map those that a move may take from a cell, kind by kind and the shortest first.
func (b *brute) links(from grid.Cell, move *ir.Move) (all []ground.Jump) {
	for _, kind := range move.Along {
		for length := 1; length <= 3; length++ {
			for _, l := range b.field.Links {
				if l.Name == kind.Name && l.Level == length && l.From == from {
					all = append(all, ground.Jump{To: l.To, Kind: kind, Length: length})
				} else if l.Name == kind.Name && l.Level == length && l.To == from && !l.OneWay {
					all = append(all, ground.Jump{To: l.From, Kind: kind, Length: length})
				}
			}
		}
	}
	return all
}

// obey takes a forced step, or else leaves the mover in place. No chain on a drawn map is long unless it is endless.
func (b *brute) obey(p position, force step.Force, turns int) {
	if p.forced++; p.forced > 80 {
		b.endless = true
		return
	}
	move, g, taken := force.Clause.Move, b.field.Geometry, false
	if links := b.links(p.cell, move); links != nil {
		taken = b.step(p, move, links[0].To, &links[0], turns)
	} else if move.Along == nil {
		to, least := p.cell, 1000
		for _, direction := range g.Directions() {
			// Half a degree more settles a tie clockwise.
			if off := (2*(direction-force.Direction) - 1 + 1080) % 720; max(off-360, 360-off) < least && !move.InPlace() {
				cells := 1
				if move.Nearest != nil {
					cells = int(move.Nearest.Value.Float64())
				}
				to, least = g.Step(p.cell, direction, cells), max(off-360, 360-off)
			}
		}
		taken = b.step(p, move, to, nil, turns)
	}
	if !taken {
		b.take(p, p.cell, nil, turns, func(*step.Outcome) error { return b.f.Resist() })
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

func (b *brute) take(p position, to grid.Cell, link *ground.Jump, turns int, do func(*step.Outcome) error) (legal bool) {
	defer b.f.Undo(b.f.Mark())
	if !b.field.Survey(p.cell, to, link != nil, &b.survey) {
		return false
	}
	var err error
	o := b.out
	o.Clear()
	if b.line, err = b.field.Stride(p.cell, to); link != nil {
		b.line = link.Stride()
	}
	if err == nil {
		err = do(o)
	}
	if err != nil {
		b.t.Fatal(err)
	}
	if o.Refused() || b.safe && o.Risky() {
		return !o.Refused()
	}
	p.cell, p.cost = to, slices.Clone(p.cost)
	for i, price := range o.Price {
		p.cost[i], _ = value.Add(p.cost[i], price)
	}
	for _, e := range o.Effects {
		if e.Clause.Name == b.effect {
			p.cost[len(o.Price)], _ = value.Add(p.cost[len(o.Price)], e.Value)
		}
	}
	if b.odds {
		p.rolls = append(slices.Clip(p.rolls), rollsOf(o, p.turn)...)
	}
	if !o.TurnEnded {
		b.reach(p)
		return true
	}
	if b.ends[to] == nil {
		b.ends[to] = map[int][]Value{}
	}
	if old := b.ends[to][p.turn]; old == nil || b.less(p.cost, old) {
		b.ends[to][p.turn] = p.cost
	}
	mark := b.f.Mark()
	b.f.Restore(o.BeforeResets)
	if fits, _ := b.f.Holds(b.where); fits {
		b.finishes[to] = append(b.finishes[to], p)
	}
	if b.f.Undo(mark); p.turn < turns {
		p.turn++
		if err := b.f.BeginTurn(); err != nil {
			b.t.Fatal(err)
		}
		b.beginTurn(p, b.chosen)
	}
	return true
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
