package interp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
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
	Odds
	// Plan replays through CostOn, after the query's settings, as legal and at that cost.
	Plan string `json:"plan"`
	// Waypoints are the cells in which steps end, the start first.
	Waypoints []Waypoint `json:"waypoints"`
	// Nearest is set by Path where there is no route to a cell.
	Nearest *Nearest `json:"nearest"`
	// Unmet is set by Path where there would be a route but for MaxTurns or Where.
	Unmet *Unmet `json:"unmet,omitempty"`
}

// Unmet is the condition that stood in the way of a route.
type Unmet struct {
	// Condition is "turns" or "where".
	Condition string `json:"condition"`
	Message   string `json:"message"`
}

// A Waypoint is a cell on a route.
type Waypoint struct {
	board.Cell
	// Name is that of the cell, on areas.
	Name string `json:"name,omitempty"`
	// Link is the kind that the step there went along, if any. Forced is whether that step was.
	Link   string `json:"link,omitempty"`
	Forced bool   `json:"forced,omitempty"`
	// Turn is the one in which the cell is entered.
	Turn int `json:"turn"`
	// Risky is whether entering it, or anything done in it, has a check or an effect.
	Risky bool `json:"risky"`
}

// Nearest is how close a search came to a goal.
type Nearest struct {
	board.Cell
	Name string `json:"name,omitempty"`
	// Distance is how many cells short that is. At 0, the goal can be entered but no turn can end there.
	// It is -1 among areas that no neighbours join to the goal.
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

// Path finds the best route from q.From that ends a turn at the goal.
// On open ground it looks at routes that stay within 64 cells of the box around the two.
func (r *Ruleset) Path(ctx context.Context, q Query) (*Route, error) {
	if q.MaxTurns < 0 {
		return nil, errTurns
	}
	sq, err := r.searchQuery(&q)
	if err != nil {
		return nil, err
	}
	if sq.Minimize, err = r.least(q.Minimize); err != nil {
		return nil, err
	}
	if sq.Turns, sq.Goals = q.MaxTurns, q.Goals; q.Anywhere {
		sq.Goals = nil
	} else if len(q.Goals) == 0 {
		sq.Goals = []board.Cell{q.To}
	}
	route, err := r.route(ctx, sq)
	if err != nil || route.Found {
		return route, err
	}
	route.Unmet = r.unmet(ctx, sq, q.Where)
	return route, ctx.Err()
}

// least finds the pool, or else the effect, that a name means.
func (r *Ruleset) least(name string) (search.Least, error) {
	if name == "" {
		return search.Least{}, nil
	}
	pools, effects := r.machine.Pools, r.machine.Effects()
	pool, err := plan.Find("pool", name, pools)
	if len(effects) == 0 || err == nil && (pool.Name == name || !slices.Contains(effects, name)) {
		return search.Least{Pool: pool}, err
	}
	names := slices.Concat(effects, ir.Names(pools))
	i, err := plan.Pick("pool or effect", name, names)
	if err != nil {
		return search.Least{}, err
	}
	return search.Least{Effect: names[i]}, nil
}

func (r *Ruleset) route(ctx context.Context, q search.Query) (route *Route, err error) {
	err = r.explore(ctx, q, func(*search.Result) bool { return true }, func(s *search.Result) {
		if end, ok := s.Best(); ok {
			route = newRoute(s, r.machine.Pools, end, board.Cell{})
			return
		}
		if route = (&Route{Waypoints: []Waypoint{}}); q.Goals == nil {
			return
		}
		end, short, obstacles := s.Nearest()
		route.Nearest = &Nearest{Cell: s.Cell(s.Last(end).Node), Distance: short, Waypoints: waypoints(s, end, board.Cell{}), Obstacles: []Obstacle{}}
		route.Nearest.Name = s.Map().AreaName(route.Nearest.Cell)
		for _, o := range obstacles {
			route.Nearest.Obstacles = append(route.Nearest.Obstacles, Obstacle{o.Move, o.To, o.Message, places{}.of(o.Span)})
		}
	})
	return route, err
}

// unmet searches again with fewer conditions, to find which one left no route. A search that gives up
// tells nothing, since the question itself has its answer.
func (r *Ruleset) unmet(ctx context.Context, q search.Query, where string) *Unmet {
	allowed := q.Turns
	q.Turns, q.Likeliest, q.Minimize = 0, false, search.Least{}
	if allowed > 0 {
		route, err := r.route(ctx, q)
		if err != nil {
			return nil
		} else if route.Found {
			return &Unmet{"turns", fmt.Sprintf("the quickest route takes %d turns, and the limit is %d", route.Turns, allowed)}
		}
	}
	if q.Where == nil {
		return nil
	}
	q.Where = nil
	if route, err := r.route(ctx, q); err != nil || !route.Found {
		return nil
	}
	there := " there"
	if q.Goals == nil {
		there = ""
	}
	return &Unmet{"where", fmt.Sprintf("a turn can end%s, but never with %s", there, source.Clip(strings.TrimSpace(where)))}
}

func newRoute(s *search.Result, pools []*ir.Pool, end search.Route, shift board.Cell) *Route {
	return &Route{
		Found: true, Turns: int(s.Last(end).Turn), Cost: totals(s, pools, end, make(Values, len(pools))),
		Risky: s.Last(end).Risky, Odds: oddsOf(s.Chance(end)), Plan: s.Plan(end, shift), Waypoints: waypoints(s, end, shift),
	}
}

// waypoints lists the cells of a route. What happens in place counts for the cell.
func waypoints(s *search.Result, end search.Route, shift board.Cell) (list []Waypoint) {
	for _, p := range s.Trail(end) {
		c := s.Cell(p.Node)
		if c.X, c.Y = c.X+shift.X, c.Y+shift.Y; list == nil || c != list[len(list)-1].Cell {
			w := Waypoint{Cell: c, Name: s.Map().AreaName(c), Forced: s.Forced(p), Turn: int(p.Turn)}
			if link := s.Link(p); link != nil {
				w.Link = link.Name
			}
			list = append(list, w)
		}
		list[len(list)-1].Risky = list[len(list)-1].Risky || s.RiskyStep(p)
	}
	return list
}
