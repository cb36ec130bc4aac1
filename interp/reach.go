package interp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/internal/search"
)

// A Reach is the cells in which a mover can end a turn, with the best route to each.
// It is safe for concurrent use. The zero Reach has no cells.
type Reach struct {
	found *search.Result
	pools []*ir.Pool
	// from is the start as the answer gives it, and shift what that adds to the search's cells.
	from, shift board.Cell
	// free is whether the grid is, and geometry is its cells'.
	free     bool
	geometry grid.Geometry
}

// An Arrival is the best way to end a turn in one cell.
type Arrival struct {
	board.Cell
	Turns int `json:"turns"`
	// Phase and PhaseNumber are where the last turn's last move ends, counted as in a Step.
	Phase       string `json:"phase"`
	PhaseNumber int    `json:"phase_number"`
	// Cost has every pool, and includes ending the turn.
	Cost Values `json:"cost"`
	// Risky is whether the route has a check or an effect.
	Risky bool `json:"risky"`
}

// Reach finds every cell in which a turn can legally end, within q.Turns.
// With no map and no start, it places the start so that cells count from 0.
func (r *Ruleset) Reach(ctx context.Context, q Query) (*Reach, error) {
	if q.Turns < 0 {
		return nil, errors.New("the number of turns must be at least 1")
	}
	sq, err := r.searchQuery(&q)
	if err != nil {
		return nil, err
	}
	sq.Turns = max(q.Turns, 1)
	reach := &Reach{pools: r.machine.Pools, from: q.From, free: r.machine.Grid.Kind == grid.Free, geometry: sq.Board.Geometry}
	err = r.explore(ctx, sq, func(s *search.Result) bool { return !s.Touched() }, func(s *search.Result) { reach.found = s })
	if err != nil {
		return nil, err
	}
	if q.Map == nil && q.From == (board.Cell{}) {
		for end := range reach.found.All() {
			c := reach.found.Cell(reach.found.Last(end).Node)
			// An even shift keeps odd and even lines of hexes as they are.
			reach.shift = board.Cell{X: max(reach.shift.X, (1-c.X)&^1), Y: max(reach.shift.Y, (1-c.Y)&^1)}
		}
		reach.from = reach.shift
	}
	return reach, nil
}

// From returns the start.
func (r *Reach) From() board.Cell { return r.from }

// Len counts the cells.
func (r *Reach) Len() int {
	if r.found == nil {
		return 0
	}
	return r.found.Len()
}

// Farthest returns how many cells from the start the farthest one lies. On a free grid that is in a
// straight line, to a hundredth of a cell.
func (r *Reach) Farthest() Value {
	hundredths := 0
	for a := range r.All() {
		if r.free {
			hundredths = max(hundredths, int(math.Round(100*math.Hypot(float64(a.X-r.from.X), float64(a.Y-r.from.Y)))))
		} else {
			hundredths = max(hundredths, 100*r.geometry.Distance(r.from, a.Cell))
		}
	}
	return value.Frac(int64(hundredths), 100)
}

// All gives every cell, row by row.
func (r *Reach) All() iter.Seq[Arrival] {
	return func(yield func(Arrival) bool) {
		const batch = 256
		if r.found == nil {
			return
		}
		var costs Values
		for end := range r.found.All() {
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

func (r *Reach) end(c board.Cell) (search.Route, bool) {
	if r.found == nil {
		return 0, false
	}
	if n, ok := r.found.Node(board.Cell{X: c.X - r.shift.X, Y: c.Y - r.shift.Y}); ok {
		return r.found.At(n)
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

// Cost returns what the best route to a cell takes from one pool, if a turn can end there and there
// is such a pool. It is the quickest way to read many cells.
func (r *Reach) Cost(c board.Cell, pool string) (Value, bool) {
	if end, ok := r.end(c); ok {
		for _, p := range r.pools {
			if p.Name == pool {
				return r.found.Cost(end, p.Index), true
			}
		}
	}
	return Value{}, false
}

// Route returns the best route to a cell. It is not Found if no turn can end there.
func (r *Reach) Route(c board.Cell) *Route {
	end, ok := r.end(c)
	if !ok {
		return &Route{Waypoints: []Waypoint{}}
	}
	return newRoute(r.found, r.pools, end, r.shift)
}

func (r *Reach) arrival(end search.Route, cost Values) Arrival {
	last := r.found.Last(end)
	c := r.found.Cell(last.Node)
	phase, nth := r.found.Phase(last)
	if phase.Times == nil {
		nth = 0
	}
	return Arrival{board.Cell{X: c.X + r.shift.X, Y: c.Y + r.shift.Y}, int(last.Turn), phase.Name, nth, totals(r.found, r.pools, end, cost), last.Risky}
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
	fmt.Fprintf(&out, "{\n\"from\": {\"x\":%d,\"y\":%d},\n\"cells\": [", r.from.X, r.from.Y)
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
