package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/rulec/rulec/cmd/internal/host/memcap"
	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// A question is the body of most requests. Each route reads the fields that it needs.
type question struct {
	Rules draft `json:"rules"`
	// Before, if not nil, is the rules to compare with.
	Before *draft `json:"before"`

	Map     string   `json:"map"`
	Strokes []stroke `json:"strokes"`
	// From is nil for the map's own start.
	From     *grid.Cell        `json:"from"`
	Settings map[string]string `json:"settings"`
	// Without are the moves that may not be used.
	Without []string `json:"without"`
	Safe    bool     `json:"safe"`
	Turns   int      `json:"turns"`

	To *grid.Cell `json:"to"`
	// Format is "svg" or "png".
	Format string `json:"format"`
}

// A table is a question laid out for one ruleset: all that a search needs.
type table struct {
	ruleset *interp.Ruleset
	query   interp.Query
	ground  *picture.Scene
	// identity is the same wherever the reach is.
	identity []any
}

// lay sets a question's map and mover under its own rules.
func (w *Workbench) lay(q *question) (*table, error) {
	m, err := w.painted(q)
	if err != nil {
		return nil, err
	}
	if w.options.Board.OpenDoors {
		m = m.WithOpenDoors()
	}
	t, err := w.table(q.Rules, q, interp.Start{Map: (*board.Map)(grid.Seal(m)), Terrain: w.renames(q)})
	if err != nil {
		return nil, err
	}
	t.query.From = startOf(t.ground, q.From)
	t.ground.Start = &t.query.From
	return t, nil
}

// layBefore sets the same map and mover under the rules that are compared with.
func (w *Workbench) layBefore(now *table, q *question) (t *table, note string, err error) {
	r, err := w.compile(*q.Before)
	if err != nil {
		return nil, "", err
	}
	start := now.query.Start
	start.Terrain, note = diffview.Lenient("old", r, now.ruleset, interp.Query{Start: start})
	t, err = w.table(*q.Before, q, start)
	return t, note, err
}

// table serves both sides of a comparison, so it passes over settings and moves that the rules lack.
func (w *Workbench) table(d draft, q *question, start interp.Start) (*table, error) {
	if q.Turns > maxTurns {
		return nil, tooMany("turns", maxTurns)
	}
	r, err := w.compile(d)
	if err != nil {
		return nil, err
	}
	t := &table{ruleset: r, query: interp.Query{Start: start, Safe: q.Safe, Turns: q.Turns, Limit: maxPositions}}
	if t.query.Settings, _, err = sift(r, q.Settings); err != nil {
		return nil, err
	}
	moves := outline.Rules(r).Moves
	if slices.ContainsFunc(moves, func(m *ir.Move) bool { return slices.Contains(q.Without, m.Name) }) {
		t.query.Moves = []string{}
		for _, move := range moves {
			if !slices.Contains(q.Without, move.Name) {
				t.query.Moves = append(t.query.Moves, move.Name)
			}
		}
	}
	t.identity = []any{w.identity(d), w.identity(q.Rules), w.shelf.version(w.shelf.chart), q.Map, q.Strokes, q.From, q.Settings, q.Without, q.Safe, q.Turns}
	t.ground, err = scene.Ground(r, t.query)
	return t, err
}

// startOf returns the cell that was asked for, or the map's start, or else the passable cell nearest its middle.
func startOf(s *picture.Scene, asked *grid.Cell) grid.Cell {
	m := s.Map
	if asked != nil && m.Contains(*asked) {
		return *asked
	}
	if c, err := (*board.Map)(grid.Seal(m)).Find("start"); err == nil {
		return c
	}
	middle := grid.Cell{X: m.Width / 2, Y: m.Height / 2}
	best, least := middle, -1
	for i := range m.Width * m.Height {
		c := grid.Cell{X: i % m.Width, Y: i / m.Width}
		if d := s.Geometry.Distance(c, middle); (least < 0 || d < least) && !s.Tiles[m.TileAt(c)].Impassable {
			best, least = c, d
		}
	}
	return best
}

func (w *Workbench) search(ctx context.Context, t *table) (*interp.Reach, error) {
	return w.reaches.get(t.identity, func() (*interp.Reach, error) {
		found, err := memcap.Search(ctx, t.query, t.ruleset.Reach)
		return found, inOwnWords(err)
	})
}

func (w *Workbench) way(ctx context.Context, t *table, to grid.Cell) (r *interp.Route, inReach bool, err error) {
	if err := mapfile.Within(t.ground.Map, to); err != nil {
		return nil, false, err
	}
	found, err := w.search(ctx, t)
	if err != nil {
		return nil, false, err
	}
	if r = found.Route(to); r.Found {
		return r, true, nil
	}
	query := t.query
	query.To = to
	r, err = memcap.Search(ctx, query, t.ruleset.Path)
	return r, false, inOwnWords(err)
}

// inOwnWords replaces the command line's advice for a search that was too large.
func inOwnWords(err error) error {
	if ds := diagnostics(err); len(ds) == 1 && ds[0].Code == "limit" && ds[0].Line == 0 {
		return fmt.Errorf("%w; try fewer turns or moves", tooMany("positions to search", maxPositions))
	}
	return err
}
