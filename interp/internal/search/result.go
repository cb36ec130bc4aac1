package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/objective"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Result holds the routes that were found. It does not change.
type Result struct {
	frontier.Routes
	topology.Box
	query     *Query
	cache     *transition.Cache
	objective objective.Objective
	// open lists the turn's choices that routes make, and rankOf is by a pool's Index.
	open    []*ir.Var
	rankOf  []int
	chances chances
}

// A Route is the number of one in a Result.
type Route = frontier.Route

// Cost returns what a route has paid from a pool.
func (r *Result) Cost(route Route, pool int) value.Value {
	rank := r.rankOf[pool]
	if scale := r.cache.Scale(rank); scale != 1 {
		return value.Frac(r.Amount(route, rank), scale)
	}
	return value.Int(r.Amount(route, rank))
}

// Phase returns the phase of the last chosen step that goes somewhere in a route's last turn, or else the first phase.
func (r *Result) Phase(p frontier.Position) (phase *ir.Phase, nth int) {
	for p.Parent != 0 {
		before := r.Last(p.Parent)
		if before.Turn != p.Turn || r.cache.At(p.Via).Tie&transition.ArrivalBits != 0 {
			break
		}
		p = before
	}
	return r.cache.Phase(r.cache.At(p.Via).Mode)
}

// Best returns the best of the routes that were found, if there are any.
func (r *Result) Best() (best Route, found bool) {
	if len(r.query.Goals) == 1 {
		goal, _ := r.Node(r.query.Goals[0])
		return r.At(goal)
	}
	for route := range r.All() {
		if best == 0 || r.Compare(route, best) < 0 {
			best = route
		}
	}
	return best, best != 0
}

// Touched reports whether the map's border may have stopped a step.
func (r *Result) Touched() bool {
	for route := range r.Visited() {
		if r.cache.Topology().NearBorder(r.Last(route).Node) {
			return true
		}
	}
	return false
}

// Trail lists the positions of a route, from the start.
func (r *Result) Trail(route Route) (trail []frontier.Position) {
	for ; route != 0; route = trail[len(trail)-1].Parent {
		trail = append(trail, r.Last(route))
	}
	slices.Reverse(trail)
	return trail
}

// RiskyStep reports whether the step to a position has a check or an effect.
func (r *Result) RiskyStep(p frontier.Position) bool {
	return r.cache.At(p.Via).Tie >= transition.RiskTie
}

// Forced reports whether the step to a position was.
func (r *Result) Forced(p frontier.Position) bool { return r.cache.Action(p.Via).Forced }

// Link returns the kind that the step to a position went along, or nil.
func (r *Result) Link(p frontier.Position) *ir.Link {
	a := r.cache.Action(p.Via)
	if a.Forced && a.Move.Linked() {
		jump, _ := r.query.Board.Jump(r.Cell(r.Last(p.Parent).Node), nil, a.Move.Along)
		return jump.Kind
	}
	return a.Link
}

// Map returns the one that was searched.
func (r *Result) Map() *grid.Map { return r.query.Board.Map }

// free reports whether the mover may choose at a position.
func (r *Result) free(p frontier.Position) bool { return r.cache.Free(r.cache.At(p.Via).Mode) }

// step writes a chosen step without its cell. It names the link only where a plan would take another.
func (r *Result) step(from, to frontier.Position) notation.Step {
	a := r.cache.Action(to.Via)
	s := a.Step()
	if s.On = r.Map(); a.Link != nil {
		if usual, _ := r.query.Board.Jump(r.Cell(from.Node), new(r.Cell(to.Node)), a.Move.Along); usual.Kind != a.Link {
			s.Settings = append(s.Settings, notation.Setting(a.Link.Taken.Name, value.Bool(true)))
		}
	}
	return s
}

// Plan writes a route as a plan, with its cells moved by shift.
func (r *Result) Plan(route Route, shift grid.Cell) string {
	var steps []notation.Step
	var last *transition.Action
	idle := 0 // the phases that have been ended since the last move
	trail := r.Trail(route)
	for i, p := range trail {
		t, a := r.cache.At(p.Via), r.cache.Action(p.Via)
		switch {
		case t.EndsTurn && i > 0 && p.Turn == trail[i-1].Turn: // the route's own end
		case t.EndsTurn:
			if idle = 0; i > 0 {
				steps = append(steps, notation.Step{Name: notation.End})
			}
			var choices notation.Step
			for _, v := range r.open {
				x, _ := r.cache.Value(t.Mode, v)
				choices.Settings = append(choices.Settings, notation.Setting(v.Name, x))
			}
			steps = append(steps, choices)
		case !r.free(trail[i-1]):
			continue
		case a.Move == nil:
			idle++
		default:
			if a != last || a.Move.InPlace() || len(a.Move.Along) > 1 {
				steps, idle = append(append(steps, slices.Repeat([]notation.Step{{Name: notation.Next}}, idle)...), r.step(trail[i-1], p)), 0
			}
			if s, c := &steps[len(steps)-1], r.Cell(p.Node); !a.Move.InPlace() {
				s.Cells = append(s.Cells, grid.Cell{X: c.X + shift.X, Y: c.Y + shift.Y})
			}
		}
		last = a
	}
	return notation.Write(append(steps, notation.Step{Name: notation.End})...)
}

// An Obstacle is a step towards the goal, and why it is not open.
type Obstacle struct {
	// Move is a move's name, or "end".
	Move    string
	To      grid.Cell
	Message string
	Span    source.Span
}

// apart tells how many steps between neighbours a node is from the goal, or -1 if none lead there.
func (r *Result) apart() func(topology.Node) int {
	measure, known := r.query.Board.Apart(r.query.Goals...), topology.NewTable(r.Box)
	return func(n topology.Node) int {
		entry := known.At(0, n)
		if *entry == 0 {
			*entry = int32(measure(r.Cell(n)) + 2)
		}
		return int(*entry) - 2
	}
}

// Nearest returns the route that came closest to a goal that was not reached, how many cells short
// that is, and what stood in the way from there. It must be called before the player that was given to Run is used again.
func (r *Result) Nearest() (best Route, short int, obstacles []Obstacle) {
	g, least := r.query.Board.Geometry, 0.0
	target, apart := g.Centre(r.query.Goals[len(r.query.Goals)/2]), r.apart()
	for route := range r.Visited() {
		p := r.Last(route)
		if !r.free(p) {
			continue
		}
		// Of cells equally many steps away, the nearer is the one that looks it.
		far := float64(uint32(apart(p.Node))) * 1e5
		if at := g.Centre(r.Cell(p.Node)); g != grid.Areas {
			far += math.Hypot(at.X-target.X, at.Y-target.Y)
		}
		if best == 0 || cmp.Or(cmp.Compare(least, far), r.Compare(best, route)) > 0 {
			best, least = route, far
		}
	}
	// A mover who has just begun a turn there shows what is in the way, not that the turn is used up.
	from := r.Last(best)
	for route := range r.Visited() {
		if p := r.Last(route); p.Node == from.Node && r.cache.At(p.Via).EndsTurn {
			from = p
			break
		}
	}
	try := func(name string, move *ir.Move, s topology.Step) {
		out, err := r.cache.Explain(r.cache.At(from.Via).Mode, move, s)
		o := Obstacle{Move: name, To: r.Cell(s.To)}
		switch {
		case err != nil, out.Refusal.Reason == step.OutOfRange, out.Refusal.Reason == step.Unlinked:
			return
		case out.Refused():
			o.Message, o.Span = out.Refusal.Message(), out.Refusal.Span()
		default:
			if o.Message, o.Span = r.objective.Objects(out); o.Message == "" && len(out.Forces) > 0 {
				o.Message, o.Span = "the mover does not stay there: it forces "+out.Forces[0].Clause.Move.Name, out.Forces[0].Clause.Span
			} else if o.Message == "" {
				return
			}
		}
		if !slices.ContainsFunc(obstacles, func(old Obstacle) bool { return old.Message == o.Message }) {
			obstacles = append(obstacles, o)
		}
	}
	board, short := r.cache.Topology(), apart(from.Node)
	if short == 0 {
		try(notation.End, nil, board.Stay(from.Node))
	}
	nearer := slices.DeleteFunc(board.Neighbours(from.Node), func(s topology.Step) bool { return uint32(apart(s.To)) >= uint32(short) })
	for _, move := range r.query.Moves {
		for _, s := range nearer {
			if move.Linked() == (s.Shape.Stride.Link != nil) {
				try(move.Name, move, s)
			}
		}
	}
	const most = 8
	return best, short, obstacles[:min(len(obstacles), most)]
}
