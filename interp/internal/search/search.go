// Package search finds the best routes on a map under any ruleset. Call [Run].
//
// It is Dijkstra's algorithm over positions: a node of the board and a mode, which is all else that
// the mover is. Towards a goal it becomes A*. Start at solve in this file, which puts the parts
// together. Each is a package that keeps its own state and uses only those above it here:
//
//	meter       counts work and memory against the limit
//	relevance   what a mode must hold, worked out from the rules
//	topology    what is next to what
//	transition  the cache of steps, and the only caller of the step function
//	frontier    the routes so far and their dominance; the inner loop is Labelling.extend
//	objective   what makes a route better, where it may stop, and which routes can be spared
//
// A new kind of board is a [topology.Topology], a new way to rank routes an [objective.Objective],
// and a new place to stop a [frontier.Goal]. Each is chosen in solve.
package search

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/odds"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/search/frontier"
	"github.com/rulec/rulec/interp/internal/search/meter"
	"github.com/rulec/rulec/interp/internal/search/objective"
	"github.com/rulec/rulec/interp/internal/search/relevance"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// DefaultLimit is how many positions a search may hold, unless its query says otherwise.
const DefaultLimit = 20_000_000

// A Query is one question.
type Query struct {
	Board    *ground.Board
	From     grid.Cell
	Settings []plan.Setting
	Moves    []*ir.Move
	// Safe rules out checks and effects, and Likeliest ranks by chance before all else.
	Safe, Likeliest bool
	// Every asks for the best route to each cell. Otherwise one route is wanted, to any of the Goals
	// or, if there are none, to any cell.
	Every bool
	Goals []grid.Cell
	// Where, if not nil, is what the last turn must end with.
	Where *ir.Expr
	// Turns is the most that a route may take, or 0 for any number.
	Turns    int
	Minimize Least
	Limit    int
	// These are as in a [frontier.Problem]. A provisional search may end with [ErrOutgrown].
	Provisional, Eager bool
	Progress           func(positions int)
	// Spent, if not nil, has the search's work added to it.
	Spent *int
	// Shared, if not nil, makes one Limit serve this search and those before it that had the same.
	Shared *Account
}

// ErrOutgrown says to try a wider window.
var ErrOutgrown = objective.ErrOutgrown

// An Account is what some searches have done, and what their results hold.
type Account struct{ work, bytes int }

// A Least is a pool or an effect that ranks before turns.
type Least = objective.Least

// Run searches. It uses the player only until it returns.
func Run(ctx context.Context, p *plan.Player, q Query) (*Result, error) {
	fresh := meter.Meter{Context: ctx, Limit: cmp.Or(q.Limit, DefaultLimit), Progress: q.Progress, Below: &p.Work}
	if q.Shared != nil {
		fresh.Before, fresh.Bytes = q.Shared.work, q.Shared.bytes
	}
	m := fresh
	r, err := solve(p, &q, &m, true)
	// Finding a bound fills the search's tables with ground that no route may come to. If those gave
	// out, the search has another try without it, on the work that is left.
	if err != nil && m.TablesFailed && m.SideWork > 0 {
		fresh.Work, m = m.Total()-m.Before, meter.Meter{}
		p.Reset()
		runtime.GC() // or both tries would be in memory at once
		r, err = solve(p, &q, &fresh, false)
		m = fresh
	}
	if q.Spent != nil {
		*q.Spent += m.Total() - m.Before
	}
	if q.Shared != nil {
		_, routes, tables := m.Held()
		*q.Shared = Account{m.Total(), routes + tables}
	}
	return r, err
}

func solve(p *plan.Player, q *Query, m *meter.Meter, mayBound bool) (*Result, error) {
	if err := p.Start(q.Settings); err != nil {
		return nil, err
	}
	p.Commit()
	open := slices.DeleteFunc(slices.Clone(p.M.TurnChoices), func(v *ir.Var) bool {
		return slices.ContainsFunc(q.Settings, func(s plan.Setting) bool { return s.Var == v })
	})
	wanted, table := objective.Cheapest(p.M.Pools, q.Minimize, q.Safe), odds.NewTable()
	if q.Likeliest && !q.Safe {
		wanted = objective.Likeliest(p.M.Pools, q.Minimize, table)
	}
	rules := relevance.Analyse(p.Frame, q.Moves, open, wanted.Minds, q.Where)
	board, err := topology.NewGrid(q.Board, p.Frame, rules.Reads, m)
	if err != nil {
		return nil, err
	}
	problem := frontier.Problem{Meter: m, Turns: q.Turns, Provisional: q.Provisional, Eager: q.Eager}
	if problem.From, err = board.Locate(q.From); err != nil {
		return nil, err
	}
	if problem.Goal, err = q.goal(board, m); err != nil {
		return nil, err
	}
	if problem.Cache, err = transition.New(p.Frame, rules, q.Board.Map, board, wanted, m); err != nil {
		return nil, err
	}
	if err := cmp.Or(problem.Cache.Begin(problem.From), m.Context.Err()); err != nil {
		return nil, err
	}
	routes, err := wanted.Find(problem, rules, mayBound && q.Board.Areas == nil)
	if err != nil {
		return nil, err
	}
	r := &Result{Routes: routes, query: q, cache: problem.Cache, Box: board.Bounds(), objective: wanted, open: open, chances: chances{table: table}}
	for _, pool := range p.M.Pools {
		r.rankOf = append(r.rankOf, slices.Index(wanted.Pools(), pool))
	}
	return r, nil
}

func (q *Query) goal(board topology.Topology, m *meter.Meter) (frontier.Goal, error) {
	switch {
	case q.Every:
		return objective.Everywhere(), nil
	case len(q.Goals) == 0:
		return objective.Anywhere(), nil
	}
	return objective.EndAt(board, q.Goals, m)
}
