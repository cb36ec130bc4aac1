package interp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/search"
)

// A Reach is the cells in which a mover can end a turn, with the best route to each.
// It is safe for concurrent use. The zero Reach has no cells.
type Reach struct {
	// found is nil where the cells are weighed over the outcomes of rolled inputs.
	found   *search.Result
	weighed *weighed
	// certain is the odds of every route that has no check.
	certain Odds
	pools   []*ir.Pool
	// from is the start as the answer gives it, and shift what that adds to the search's cells.
	from, shift board.Cell
	// free is whether the grid is.
	free  bool
	board *ground.Board
}

// An Arrival is the best way to end a turn in one cell.
type Arrival struct {
	board.Cell
	// Name is that of the cell, on areas.
	Name  string `json:"name,omitempty"`
	Turns int    `json:"turns"`
	// Phase and PhaseNumber are when the mover gets there in the last turn, counted as in a Step.
	Phase       string `json:"phase"`
	PhaseNumber int    `json:"phase_number"`
	// Cost has every pool, and includes ending the turn.
	Cost Values `json:"cost"`
	// Risky is whether the route has a check or an effect.
	Risky bool `json:"risky"`
	Odds
}

var errTurns = errors.New("the number of turns must be at least 1")

// Reach finds every cell in which a turn can legally end, within q.Turns.
// With no map and no start, it places the start so that cells count from 0.
//
// With q.Likeliest and one turn, each cell's chance is weighed over the outcomes of the rolled inputs that
// q does not set. Its route and cost are then those of the least outcome that gets there.
func (r *Ruleset) Reach(ctx context.Context, q Query) (*Reach, error) {
	if q.Turns < 0 {
		return nil, errTurns
	}
	sq, err := r.searchQuery(&q)
	if err != nil {
		return nil, err
	}
	sq.Every, sq.Turns = true, max(q.Turns, 1)
	reach := &Reach{certain: oddsOf(big.NewRat(1, 1)), pools: r.machine.Pools, from: q.From, free: r.machine.Grid.Kind == grid.Free, board: sq.Board}
	if rolled := r.rolledInputs(sq); len(rolled) > 0 {
		reach.weighed, err = r.weigh(ctx, sq, rolled)
	} else {
		reach.found, err = r.everywhere(ctx, sq)
	}
	if err != nil {
		return nil, err
	}
	if q.Map == nil && q.From == (board.Cell{}) {
		for end := range reach.ends() {
			c := end.cell()
			// An even shift keeps odd and even lines of hexes as they are.
			reach.shift = board.Cell{X: max(reach.shift.X, (1-c.X)&^1), Y: max(reach.shift.Y, (1-c.Y)&^1)}
		}
		reach.from = reach.shift
	}
	return reach, nil
}

func (r *Ruleset) everywhere(ctx context.Context, q search.Query) (found *search.Result, err error) {
	err = r.explore(ctx, q, func(s *search.Result) bool { return !s.Touched() }, func(s *search.Result) { found = s })
	return found, err
}

// An ending is the route to one cell of a reach.
type ending struct {
	*search.Result
	route search.Route
	// outcome is nil unless the reach is weighed.
	outcome *weighedCell
}

func (e ending) cell() board.Cell { return e.Cell(e.Last(e.route).Node) }

// ends gives them row by row.
func (r *Reach) ends() iter.Seq[ending] {
	if r.weighed != nil {
		return slices.Values(r.weighed.ends)
	}
	return func(yield func(ending) bool) {
		if r.found == nil {
			return
		}
		for route := range r.found.All() {
			if !yield(ending{Result: r.found, route: route}) {
				return
			}
		}
	}
}

// Rolled names the inputs over whose outcomes the chances are weighed.
func (r *Reach) Rolled() []string {
	if r.weighed == nil {
		return nil
	}
	return ir.Names(r.weighed.inputs)
}

// From returns the start.
func (r *Reach) From() board.Cell { return r.from }

// Len counts the cells.
func (r *Reach) Len() int {
	switch {
	case r.weighed != nil:
		return len(r.weighed.ends)
	case r.found == nil:
		return 0
	}
	return r.found.Len()
}

// Farthest returns how many cells from the start the farthest one lies. On a free grid that is in a
// straight line, to a hundredth of a cell.
func (r *Reach) Farthest() Value {
	if r.board == nil {
		return value.Int(0)
	}
	hundredths, apart := 0, r.board.Apart(r.from)
	for a := range r.All() {
		if r.free {
			hundredths = max(hundredths, int(math.Round(100*math.Hypot(float64(a.X-r.from.X), float64(a.Y-r.from.Y)))))
		} else {
			hundredths = max(hundredths, 100*apart(a.Cell))
		}
	}
	return value.Frac(int64(hundredths), 100)
}

// All gives every cell, row by row.
func (r *Reach) All() iter.Seq[Arrival] {
	return func(yield func(Arrival) bool) {
		const batch = 256
		var costs Values
		for end := range r.ends() {
			if len(costs) < len(r.pools) {
				costs = make(Values, batch*len(r.pools))
			}
			n := len(r.pools)
			if !yield(r.arrival(end, costs[:n:n])) {
				return
			}
			costs = costs[n:]
		}
	}
}

func (r *Reach) end(c board.Cell) (ending, bool) {
	c = board.Cell{X: c.X - r.shift.X, Y: c.Y - r.shift.Y}
	if r.weighed != nil {
		end, ok := r.weighed.byCell[c]
		return end, ok
	}
	route, ok := routeTo(r.found, c)
	return ending{Result: r.found, route: route}, ok
}

// routeTo returns the best route to a cell. s may be nil.
func routeTo(s *search.Result, c board.Cell) (search.Route, bool) {
	if s == nil {
		return 0, false
	}
	if n, ok := s.Node(c); ok {
		return s.At(n)
	}
	return 0, false
}

// At returns the arrival in a cell, if a turn can end there.
func (r *Reach) At(c board.Cell) (Arrival, bool) {
	end, ok := r.end(c)
	if !ok {
		return Arrival{}, false
	}
	return r.arrival(end, make(Values, len(r.pools))), true
}

// Best returns the greatest chance of ending a turn in one of some cells, which is 0 if none is in reach.
// In a weighed reach, the cell may be picked after the roll.
func (r *Reach) Best(cells ...board.Cell) Odds {
	if r.weighed == nil {
		return oddsOf(bestChance(r.found, cells, r.shift))
	}
	sum := new(big.Rat)
	for _, o := range r.weighed.outcomes {
		sum.Add(sum, new(big.Rat).Mul(o.chance, bestChance(o.found, cells, r.shift)))
	}
	return oddsOf(sum)
}

// bestChance is nil if a route to one of the cells has a check without a roll.
func bestChance(s *search.Result, cells []board.Cell, shift board.Cell) *big.Rat {
	best := new(big.Rat)
	for _, c := range cells {
		route, ok := routeTo(s, board.Cell{X: c.X - shift.X, Y: c.Y - shift.Y})
		if !ok {
			continue
		}
		if chance := s.Chance(route); chance == nil {
			return nil
		} else if chance.Cmp(best) > 0 {
			best = chance
		}
	}
	return best
}

// Cost returns what the best route to a cell takes from one pool, if a turn can end there and there
// is such a pool. It is the quickest way to read many cells.
func (r *Reach) Cost(c board.Cell, pool string) (Value, bool) {
	if end, ok := r.end(c); ok {
		for _, p := range r.pools {
			if p.Name == pool {
				return end.Cost(end.route, p.Index), true
			}
		}
	}
	return Value{}, false
}

// Route returns the best route to a cell. It is not Found if no turn can end there. In a weighed
// reach its plan begins with the rolled inputs, and its chance takes those as given.
func (r *Reach) Route(c board.Cell) *Route {
	end, ok := r.end(c)
	if !ok {
		return &Route{Waypoints: []Waypoint{}}
	}
	route := newRoute(end.Result, r.pools, end.route, r.shift)
	if end.outcome != nil {
		route.Plan = notation.After(end.outcome.settings, route.Plan)
	}
	return route
}

func (r *Reach) arrival(end ending, cost Values) Arrival {
	last := end.Last(end.route)
	c := end.Cell(last.Node)
	phase, nth := end.Phase(last)
	if phase.Times == nil {
		nth = 0
	}
	a := Arrival{board.Cell{X: c.X + r.shift.X, Y: c.Y + r.shift.Y}, r.board.AreaName(c), int(last.Turn), phase.Name, nth, totals(end.Result, r.pools, end.route, cost), last.Risky, r.certain}
	if end.outcome != nil {
		a.Odds = oddsOf(end.outcome.chance)
	} else if last.Risky {
		a.Odds = oddsOf(end.Chance(end.route))
	}
	return a
}

func totals(s *search.Result, pools []*ir.Pool, end search.Route, into Values) Values {
	for i, pool := range pools {
		into[i] = Named{pool.Name, s.Cost(end, i)}
	}
	return into
}

// MarshalJSON writes an object with from and cells, each cell on a line of its own.
func (r *Reach) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\n\"from\": {\"x\":%d,\"y\":%d", r.from.X, r.from.Y)
	if r.board != nil && r.board.Areas != nil {
		name, _ := json.Marshal(r.board.AreaName(r.from)) // a string cannot fail
		fmt.Fprintf(&out, ",\"name\":%s", name)
	}
	out.WriteString("},\n\"cells\": [")
	encoder, separator := json.NewEncoder(&out), "\n"
	for a := range r.All() {
		out.WriteString(separator)
		if err := encoder.Encode(&a); err != nil {
			return nil, err
		}
		out.Truncate(out.Len() - 1)
		separator = ",\n"
	}
	out.WriteString("\n]\n}")
	return out.Bytes(), nil
}
