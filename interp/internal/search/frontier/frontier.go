// Package frontier holds the routes of a search, drops those that others dominate, and extends the
// rest, best first. A [Labelling] does so under any rules, and [Flat] faster where a position is only a node.
// [Pareto] is for rankings under which the best route to a position is not the only one worth keeping.
package frontier

import (
	"iter"

	"github.com/rulec/rulec/interp/internal/search/meter"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// A Problem is what a frontier is to solve. Routes begin at From with each of the cache's starts.
type Problem struct {
	Cache *transition.Cache
	Meter *meter.Meter
	From  topology.Node
	Goal  Goal
	// Turns is the most that a route may take, or 0 for any number.
	Turns int
	// Provisional says that the board is a window, and that a wider one is tried if a route comes near its border.
	Provisional bool
	// Eager has a search take every shortcut at once, however small it is. Tests hold those to brute force so.
	Eager bool
}

// A Goal says where routes may stop.
type Goal interface {
	// Accepts reports whether a route may stop with a turn that ends so.
	Accepts(at topology.Node, end *transition.Transition) bool
	// Every is whether the best route to each accepted node is wanted, and not just the best of them all.
	Every() bool
	// Distance is at most the topology's from a node to any that is accepted. It is asked only without Every.
	Distance(from topology.Node) int
}

// A Bound tells how soon a position can be at the goal. It may take a while to be found.
type Bound interface {
	// Advance works on it a little, and reports whether it is ready.
	Advance() (ready bool, err error)
	// TurnsLeft is at most the turns that a route needs after the one that it is in.
	TurnsLeft(mode int32, at topology.Node) int32
}

// Routes are what a frontier has found. They do not change, and are safe for concurrent use.
type Routes interface {
	// Len counts the nodes at which a route stops, At returns the best route to one, and All gives
	// the best to each, row by row.
	Len() int
	At(n topology.Node) (Route, bool)
	All() iter.Seq[Route]
	// Visited gives every route that was kept, whether or not a turn can end there.
	Visited() iter.Seq[Route]
	// Compare is below 0 if a is the better route.
	Compare(a, b Route) int
	// Amount returns what a route has added up at a rank, in the cache's unit.
	Amount(r Route, rank int) int64
	Last(r Route) Position
}

// A Route is the number of one among some Routes, from 1.
type Route int32

// A Position is the end of a route.
type Position struct {
	topology.Node
	// Via is the transition that led here from Parent, which is 0 at the start.
	Turn, Via int32
	Parent    Route
	// Risky is whether the whole route has a check or an effect.
	Risky bool
}
