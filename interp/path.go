package interp

import (
	"context"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/search"
	"github.com/rulec/rulec/lang"
)

// A Route is the best way to end a turn in a cell.
type Route struct {
	Found bool `json:"found"`
	Turns int  `json:"turns"`
	// Cost has every pool, and includes ending the last turn.
	Cost Values `json:"cost"`
	// Risky is whether the route has a check or an effect.
	Risky bool `json:"risky"`
	// Plan replays through CostOn, after the query's settings, as legal and at that cost.
	Plan string `json:"plan"`
	// Waypoints are the cells in which steps end, the start first.
	Waypoints []Waypoint `json:"waypoints"`
	// Nearest is set by Path where there is no route.
	Nearest *Nearest `json:"nearest"`
}

// A Waypoint is a cell on a route.
type Waypoint struct {
	board.Cell
	// Turn is the one in which the cell is entered.
	Turn int `json:"turn"`
	// Risky is whether entering it, or anything done in it, has a check or an effect.
	Risky bool `json:"risky"`
}

// Nearest is how close a search came to a goal.
type Nearest struct {
	board.Cell
	// Distance is how many cells short that is. At 0, the goal can be entered but no turn can end there.
	Distance  int        `json:"distance"`
	Waypoints []Waypoint `json:"waypoints"`
	Obstacles []Obstacle `json:"obstacles"`
}

// An Obstacle is a step towards the goal, and what refuses it.
type Obstacle struct {
	// Move is a move's name, or "end".
	Move    string     `json:"move"`
	To      board.Cell `json:"to"`
	Message string     `json:"message"`
	// Place is the line that said no. It is nil for a wall that only the map knows.
	Place *lang.Place `json:"place"`
}

// Path finds the best route from q.From that ends a turn at q.To, in any number of turns.
// On open ground it looks at routes that stay within 64 cells of the box around the two.
func (r *Ruleset) Path(ctx context.Context, q Query) (route *Route, err error) {
	sq, err := r.searchQuery(&q)
	if err != nil {
		return nil, err
	}
	pools := r.machine.Pools
	if sq.Goal = &q.To; q.Minimize != "" {
		if sq.Minimize, err = plan.Find("pool", q.Minimize, pools); err != nil {
			return nil, err
		}
	}
	err = r.explore(ctx, sq, func(*search.Result) bool { return true }, func(s *search.Result) {
		goal, _ := s.Node(q.To)
		if end, ok := s.At(goal); ok {
			route = newRoute(s, pools, end, board.Cell{})
			return
		}
		end, obstacles := s.Nearest()
		nearest := &Nearest{Cell: s.Cell(s.Last(end).Node), Waypoints: waypoints(s, end, board.Cell{}), Obstacles: []Obstacle{}}
		nearest.Distance = sq.Board.Geometry.Distance(nearest.Cell, q.To)
		for _, o := range obstacles {
			nearest.Obstacles = append(nearest.Obstacles, Obstacle{o.Move, o.To, o.Message, places{}.of(o.Span)})
		}
		route = &Route{Waypoints: []Waypoint{}, Nearest: nearest}
	})
	return route, err
}

func newRoute(s *search.Result, pools []*ir.Pool, end search.Route, shift board.Cell) *Route {
	return &Route{
		Found: true, Turns: int(s.Last(end).Turn), Cost: totals(s, pools, end, make(Values, len(pools))),
		Risky: s.Last(end).Risky, Plan: s.Plan(end, shift), Waypoints: waypoints(s, end, shift),
	}
}

// waypoints lists the cells of a route. What happens in place counts for the cell.
func waypoints(s *search.Result, end search.Route, shift board.Cell) (list []Waypoint) {
	for _, p := range s.Trail(end) {
		c := s.Cell(p.Node)
		if c.X, c.Y = c.X+shift.X, c.Y+shift.Y; list == nil || c != list[len(list)-1].Cell {
			list = append(list, Waypoint{Cell: c, Turn: int(p.Turn)})
		}
		list[len(list)-1].Risky = list[len(list)-1].Risky || s.RiskyStep(p)
	}
	return list
}
