package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/diffview"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// A question is the body of most requests. Each route reads the fields that it needs.
type question struct {
	Rules service.Rules `json:"rules"`
	// Before, if not nil, is the rules to compare with.
	Before *service.Rules `json:"before"`

	Map     string   `json:"map"`
	Strokes []stroke `json:"strokes"`
	// From is nil for the map's own start.
	From     *grid.Cell        `json:"from"`
	Settings map[string]string `json:"settings"`
	// As is the profile whose values lie under the settings, or empty.
	As string `json:"as"`
	// Without are the moves that may not be used.
	Without   []string `json:"without"`
	Safe      bool     `json:"safe"`
	Turns     int      `json:"turns"`
	Likeliest bool     `json:"likeliest"`
	Where     string   `json:"where"`

	To *grid.Cell `json:"to"`
	// Format is "svg" or "png".
	Format string `json:"format"`
}

// A table is a question laid out for one ruleset.
type table struct {
	request service.Reach
	// ruleset and query are what the service makes of the request.
	ruleset *interp.Ruleset
	query   interp.Query
	ground  *picture.Scene
}

func (t *table) setup() service.Setup { return service.Setup{Rules: t.ruleset, Query: t.query} }

// lay sets a question's map and mover under its own rules.
func (w *Workbench) lay(q *question) (*table, error) {
	m, err := w.painted(q, w.options.OpenDoors)
	if err != nil {
		return nil, err
	}
	t, err := w.table(q.Rules, q, service.Whereabouts{Board: (*board.Map)(grid.Seal(m)), Terrain: w.renames(q)})
	if err != nil {
		return nil, err
	}
	t.query.From = startOf(t.ground, q.From)
	t.request.From, t.ground.Start = t.query.From.String(), &t.query.From
	if len(m.Figures) > 0 {
		t.ground, err = scene.Ground(t.ruleset, t.query) // which token is the mover's own depends on the start
	}
	return t, err
}

// layBefore sets the same map and mover under the rules that are compared with.
func (w *Workbench) layBefore(now *table, q *question) (t *table, note string, err error) {
	r, err := w.compile(*q.Before)
	if err != nil {
		return nil, "", err
	}
	place := *now.request.Whereabouts
	place.Terrain, note = diffview.Lenient("old", r, now.ruleset, interp.Query{Start: now.query.Start})
	t, err = w.table(*q.Before, q, place)
	return t, note, err
}

// table serves both sides of a comparison, so it passes over settings and moves that the rules lack.
func (w *Workbench) table(rules service.Rules, q *question, place service.Whereabouts) (*table, error) {
	if q.Turns > maxTurns {
		return nil, tooMany("turns", maxTurns)
	}
	r, err := w.compile(rules)
	if err != nil {
		return nil, err
	}
	ask := service.Reach{Turns: q.Turns, Search: service.Search{Whereabouts: &place, Safe: q.Safe, Likeliest: q.Likeliest, Where: q.Where, Limit: maxPositions}}
	ask.Rules.Compiled = r
	if ask.Settings, _, err = sift(r, w.settings(r, q)); err != nil {
		return nil, err
	}
	moves := render.Rules(r).Chosen()
	if slices.ContainsFunc(moves, func(m *ir.Move) bool { return slices.Contains(q.Without, m.Name) }) {
		ask.Moves = []string{}
		for _, move := range moves {
			if !slices.Contains(q.Without, move.Name) {
				ask.Moves = append(ask.Moves, move.Name)
			}
		}
	}
	setup, err := w.service.Job().Setup(ask.Mover, ask.Search)
	if err != nil {
		return nil, err
	}
	t := &table{request: ask, ruleset: r, query: setup.Query}
	t.query.Turns = q.Turns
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
	if m.Areas != nil {
		middle.X = 0
	}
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
	found, _, err := w.service.Job().Reach(ctx, t.request)
	return found, inOwnWords(err)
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
	r, _, err = w.service.Job().Path(ctx, service.Path{Mover: t.request.Mover, To: to.String(), Search: t.request.Search})
	return r, false, inOwnWords(err)
}

// inOwnWords replaces the command line's advice for a search that was too large.
func inOwnWords(err error) error {
	if ds := source.DiagnosticsOf(err); len(ds) == 1 && ds[0].Code == "limit" && ds[0].Line == 0 {
		return fmt.Errorf("%w; try fewer turns or moves", tooMany("positions to search", maxPositions))
	}
	return err
}
