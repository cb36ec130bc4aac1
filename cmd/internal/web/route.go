package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

// routes are the ways to one cell under the rules and, if they can be had, under those compared with.
type routes struct {
	Now    *route `json:"now"`
	Before *route `json:"before"`
	// Legend names the lines that are drawn.
	Legend []lineKey `json:"legend"`
	// Drawing is nil unless the request has a frame.
	Drawing *picture.Layers `json:"drawing"`
}

type lineKey struct {
	Name   string `json:"name"`
	Dashed bool   `json:"dashed"`
}

type routeRequest struct {
	question
	Frame *picture.Frame `json:"frame"`
}

// A route is worded for reading. Beyond reach, it is the way that takes more turns, or else the
// way to the nearest cell, and what stops it there.
type route struct {
	To      grid.Cell `json:"to"`
	InReach bool      `json:"in_reach"`
	Summary string    `json:"summary"`
	// Cause names what, among the page's own switches, keeps the mover from the cell.
	Cause string `json:"cause"`
	Plan  string `json:"plan"`
	// Command replays the plan. Sketch is the name under which it needs the map downloaded, or empty.
	Command   string            `json:"command"`
	Sketch    string            `json:"sketch"`
	Waypoints []interp.Waypoint `json:"waypoints"`
	Steps     []step            `json:"steps"`
	Reports   []string          `json:"reports"`

	drawn picture.Route
}

func (w *Workbench) route(ctx context.Context, q *routeRequest) (*routes, error) {
	if q.To == nil {
		return nil, errors.New("a route needs a cell to go to")
	}
	t, err := w.lay(&q.question)
	if err != nil {
		return nil, err
	}
	both, err := w.routesTo(ctx, t, &q.question)
	if err != nil {
		return nil, err
	}
	if now := both.Now; now.Plan != "" {
		now.Command, now.Sketch = w.replay(t, &q.question, now.Plan)
	}
	if !both.Now.InReach {
		both.Now.Cause = w.cause(ctx, &q.question, both.Now.Plan != "")
	}
	if q.Frame == nil {
		return both, nil
	}
	s := *t.ground
	s.Routes = both.lines()
	both.Drawing, err = picture.RouteLayers(&s, *q.Frame)
	return both, err
}

func (w *Workbench) routesTo(ctx context.Context, t *table, q *question) (both *routes, err error) {
	both = &routes{}
	if both.Now, err = w.describe(ctx, t, *q.To); err == nil && q.Before != nil {
		// What is wrong with the other rules is in the note on the reach.
		if before, _, err := w.layBefore(t, q); err == nil {
			both.Before, _ = w.describe(ctx, before, *q.To)
		}
	}
	for _, line := range both.lines() {
		both.Legend = append(both.Legend, lineKey{line.Name, line.Dotted})
	}
	return both, err
}

// lines are the routes to draw: the old one only where it differs.
func (r *routes) lines() (lines []picture.Route) {
	if r.Now == nil {
		return nil
	}
	if r.Before != nil && r.Before.Plan != r.Now.Plan {
		lines = []picture.Route{{Name: "route before", Cells: r.Before.drawn.Cells, Dotted: true}}
	}
	return append(lines, r.Now.drawn)
}

// cause tries the question without each of the page's switches in turn. For a cell that takes more
// turns, one is to blame if the cell then comes into reach, and for one with no way if there then is a way.
func (w *Workbench) cause(ctx context.Context, q *question, hasWay bool) string {
	helps := func(lift func(*question)) bool {
		lifted := *q
		lift(&lifted)
		t, err := w.lay(&lifted)
		if err != nil {
			return false
		} else if hasWay {
			found, err := w.search(ctx, t)
			return err == nil && found.Route(*q.To).Found
		}
		found, _, err := w.way(ctx, t, *q.To)
		return err == nil && found.Found
	}
	if len(q.Without) > 0 && helps(func(q *question) { q.Without = nil }) {
		for i, move := range q.Without {
			if helps(func(q *question) { q.Without = slices.Delete(slices.Clone(q.Without), i, i+1) }) {
				return source.Clip(move) + " is switched off"
			}
		}
		return source.List(q.Without, "and") + " are switched off"
	}
	switch {
	case q.Safe && helps(func(q *question) { q.Safe = false }):
		return "only safe steps are allowed"
	case q.Where != "" && helps(func(q *question) { q.Where = "" }):
		return "the turn must end with " + source.Clip(q.Where)
	}
	return ""
}

func (w *Workbench) describe(ctx context.Context, t *table, to grid.Cell) (*route, error) {
	found, inReach, err := w.way(ctx, t, to)
	if err != nil {
		return nil, err
	}
	r := &route{To: to, InReach: inReach, Waypoints: found.Waypoints, Steps: []step{}, Reports: []string{}, drawn: scene.Line("route", found)}
	if r.drawn.Dotted = !inReach; len(r.drawn.TurnEnds) == 1 {
		r.drawn.TurnEnds = nil // a lone turn needs no number
	}
	if found.Found && !inReach {
		r.drawn.Name = "route that takes more turns"
	} else if !found.Found {
		if r.Summary, r.Waypoints = "No way to end a turn here", found.Nearest.Waypoints; found.Unmet != nil {
			r.Summary = "No way to end a turn here with " + source.Clip(t.query.Where)
			return r, nil
		}
		for _, o := range found.Nearest.Obstacles {
			r.Steps = append(r.Steps, step{
				When: "stopped at " + t.query.Map.Name(found.Nearest.Cell), Action: o.Move + " to " + t.query.Map.Name(o.To),
				Lines: []line{{Sign: "✕", Label: o.Message, Place: o.Place}},
			})
		}
		return r, nil
	}
	switch r.Summary = words.Amounts(found.Cost); {
	case !inReach:
		r.Summary = fmt.Sprintf("Out of reach: %s, %s", words.Count(found.Turns, "turn"), r.Summary)
	case found.Turns > 1:
		r.Summary += ", in " + words.Count(found.Turns, "turn")
	case r.Summary == "nothing":
		r.Summary = "Free"
	}
	r.Plan = strings.Join(append(slices.Clone(t.query.Settings), found.Plan), "; ")
	answer, err := t.setup().Replay(found, true)
	if err != nil {
		return nil, err
	}
	if r.drawn.Rolls = scene.Rolls(found, answer); len(answer.Checks) > 0 && answer.ChanceExact != nil {
		r.Summary += ", with a chance of " + words.Chance(answer.ChanceExact)
	}
	rules := render.Rules(t.ruleset)
	r.Steps = receipts(answer, len(rules.Phases) > 1)
	for _, choice := range rules.TurnChoices {
		if answer.Turns == 1 {
			r.Reports = append(r.Reports, choice.Name+" "+answer.State.Get(choice.Name).String())
		}
	}
	for _, report := range answer.Reports {
		r.Reports = append(r.Reports, report.Name+" "+report.Value.String())
	}
	return r, nil
}
