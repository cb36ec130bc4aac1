package interp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/interp/internal/search"
)

// A Query asks where a mover can get to, or by which way.
//
// The best route takes the fewest turns, and then the least from each pool in their declared order.
// Of equal routes, one without checks or effects is preferred, and then one that looks straight.
type Query struct {
	Start
	// Settings are name=value words, for inputs and the starting state. One for a choice that is made
	// each turn fixes it; otherwise every value is tried.
	Settings []string
	// Moves are those that may be chosen; nil allows all. Forced steps happen either way.
	Moves []string
	// Safe rules out whatever has a check or an effect.
	Safe bool

	// Likeliest ranks routes by their chance before all else. Each check that can come up must have a roll.
	Likeliest bool
	// Where, if not empty, is a condition that the last turn must end with. It reads what a report may,
	// as an answer would show it.
	Where string
	// Turns is how many turns Reach may take; 0 is 1. MaxTurns is the same for Path, where 0 is any number.
	Turns, MaxTurns int
	// To is the goal of Path, unless Goals lists cells, any of which will do, or Anywhere is set.
	To       board.Cell
	Goals    []board.Cell
	Anywhere bool
	// Minimize, if not empty, names a pool or else an effect that ranks before turns for Path.
	Minimize string

	// Limit bounds the positions searched, and with them time and memory; 0 is 20 million, which is
	// about 1 GB. Past it the search fails.
	Limit int
	// Progress, if set, is called now and then with the number of positions so far.
	Progress func(positions int)

	// work, if not nil, has the effort of the search added to it.
	work *int
}

func (r *Ruleset) searchQuery(q *Query) (sq search.Query, err error) {
	if err := r.loaded(); err != nil {
		return sq, err
	}
	m := r.machine
	sq = search.Query{From: q.From, Safe: q.Safe, Likeliest: q.Likeliest, Moves: m.Chosen(), Limit: q.Limit, Progress: q.Progress, Spent: q.work, Eager: r.eager}
	if q.Limit < 0 {
		return sq, errors.New("the limit of a search cannot be below 0")
	}
	if sq.Settings, err = plan.Settings(m, q.Settings); err != nil {
		return sq, err
	}
	if strings.TrimSpace(q.Where) != "" {
		if sq.Where, err = forgivingCase(q.Where, r.program.Condition); err != nil {
			return sq, err
		}
	}
	if q.Moves != nil {
		allowed := make([]bool, len(m.Moves))
		for _, name := range q.Moves {
			move, err := plan.FindMove(m, name)
			if err != nil {
				return sq, err
			}
			if move.Forced {
				return sq, plan.ErrForced(move)
			}
			allowed[move.Index] = true
		}
		sq.Moves = nil
		for _, move := range m.Moves {
			if allowed[move.Index] {
				sq.Moves = append(sq.Moves, move)
			}
		}
	}
	sq.Board, err = r.board(&q.Start)
	return sq, err
}

// explore runs a search and calls done while its player is still at hand. Open ground is searched
// in a window, which grows until enough says that it was large enough.
func (r *Ruleset) explore(ctx context.Context, q search.Query, enough func(*search.Result) bool, done func(*search.Result)) error {
	p := r.player()
	defer r.players.Put(p)
	defer p.Reset() // or the pool would keep the whole search alive through the player
	whole, low, high := q.Board, q.From, q.From
	for _, c := range append([]grid.Cell{q.From}, q.Goals...) {
		low, high = grid.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}, grid.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
		if whole.IsOpenGround() && !whole.Contains(c) {
			return fmt.Errorf("%s is too far out: open ground runs from %s", c, whole.Origin)
		}
	}
	margins := []int{64, 512}
	for _, margin := range margins {
		if whole.IsOpenGround() {
			q.Board = new(ground.Board)
			*q.Board = *whole
			q.Board.Map = whole.Window(low, high, margin)
		}
		q.Provisional = whole.IsOpenGround() && q.Every && margin == margins[0]
		s, err := search.Run(ctx, p, q)
		if errors.Is(err, search.ErrOutgrown) {
			p.Reset()
			continue
		} else if err != nil {
			return err
		}
		if !whole.IsOpenGround() || enough(s) {
			done(s)
			return nil
		}
		p.Reset()
	}
	return fmt.Errorf("on open ground this mover goes past the limit of %d cells from the start, if it ever stops; give a map", margins[len(margins)-1])
}
