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
	// Drawing is nil unless the request has a frame.
	Drawing *picture.Layers `json:"drawing"`
}

type routeRequest struct {
	question
	Frame *picture.Frame `json:"frame"`
}

// A route is worded for reading. Beyond reach, it is the way that takes more turns, or else the
// way to the nearest cell, and what stops it there.
type route struct {
	To        grid.Cell         `json:"to"`
	InReach   bool              `json:"in_reach"`
	Summary   string            `json:"summary"`
	Plan      string            `json:"plan"`
	Waypoints []interp.Waypoint `json:"waypoints"`
	Steps     []step            `json:"steps"`
	Reports   []string          `json:"reports"`

	drawn picture.Route
}

type step struct {
	// When is the turn and phase, as far as they are worth saying.
	When   string `json:"when"`
	Action string `json:"action"`
	Price  string `json:"price"`
	Lines  []line `json:"lines"`
}

// A line is one number or consequence of a step. Place is its clause, and Origin the declaration behind that.
type line struct {
	Sign   string        `json:"sign"`
	Label  string        `json:"label"`
	Pool   string        `json:"pool"`
	Place  *source.Place `json:"place"`
	Origin *source.Place `json:"origin"`
}

func (w *Workbench) route(ctx context.Context, q *routeRequest) (*routes, error) {
	if q.To == nil {
		return nil, errors.New("a route needs a cell to go to")
	}
	t, err := w.lay(&q.question)
	if err != nil {
		return nil, err
	}
	both := &routes{}
	if both.Now, err = w.describe(ctx, t, *q.To); err != nil {
		return nil, err
	}
	if q.Before != nil {
		// What is wrong with the other rules is in the note on the reach.
		if before, _, err := w.layBefore(t, &q.question); err == nil {
			both.Before, _ = w.describe(ctx, before, *q.To)
		}
	}
	if q.Frame == nil {
		return both, nil
	}
	s := *t.ground
	if was := both.Before; was != nil && was.Plan != both.Now.Plan {
		s.Routes = []picture.Route{{Cells: was.drawn.Cells, Dotted: true}}
	}
	s.Routes = append(s.Routes, both.Now.drawn)
	both.Drawing, err = picture.RouteLayers(&s, *q.Frame)
	return both, err
}

func (w *Workbench) describe(ctx context.Context, t *table, to grid.Cell) (*route, error) {
	found, inReach, err := w.way(ctx, t, to)
	if err != nil {
		return nil, err
	}
	r := &route{To: to, InReach: inReach, Waypoints: found.Waypoints, Steps: []step{}, Reports: []string{}, drawn: scene.Line("", found)}
	if r.drawn.Dotted = !inReach; len(r.drawn.TurnEnds) == 1 {
		r.drawn.TurnEnds = nil // a lone turn needs no number
	}
	if !found.Found {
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

// receipts leaves out each next and end at which nothing happens. A forced step follows its cause.
func receipts(a *interp.Answer, phased bool) []step {
	const most = 300
	steps, before := []step{}, []interp.Consequence(nil)
	for i := range a.Steps {
		for _, s := range words.InOrder(&a.Steps[i]) {
			if len(steps) == most {
				return append(steps, step{Action: "and " + words.Count(len(a.Steps)-i, "more step"), Lines: []line{}})
			}
			s.Facts = nil
			r := words.NewReceipt(&s.Step, phased)
			lines := priceLines(r)
			if s.Cause.Line == 0 {
				lines = append(lines, checkLines(a, i+1)...)
			} else {
				r.Action, lines = "↳ "+r.Action, slices.Insert(lines, 0, line{Sign: "↳", Label: "forced", Place: &s.Cause})
			}
			if s.Stopped != "" {
				lines = append(lines, line{Sign: "✕", Label: s.Stopped})
			}
			lines, before = append(lines, consequenceLines(&s.Step, before)...), s.Changes
			if len(lines) == 0 && s.Forced == nil && (s.Move == "next" || s.Move == "end") {
				continue
			}
			when := r.Phase
			if a.Turns > 1 {
				when = strings.TrimSuffix(fmt.Sprint("turn ", s.Turn, " · ", r.Phase), " · ")
			}
			steps = append(steps, step{when, r.Action, words.Price(r.Price), lines})
		}
	}
	return steps
}

// priceLines names pools only where a step draws on several.
func priceLines(r words.Receipt) []line {
	lines := []line{}
	several := slices.ContainsFunc(r.Items, func(item words.Item) bool { return item.Pool != r.Items[0].Pool })
	for _, item := range r.Items {
		if !several {
			item.Pool = ""
		}
		lines = append(lines, line{item.Sign + item.Amount, item.Label, item.Pool, &item.Place, item.Origin})
	}
	return lines
}

func checkLines(a *interp.Answer, number int) (lines []line) {
	for _, c := range a.Checks {
		if c.Step == number {
			lines = append(lines, line{Sign: "⚠", Label: words.Check(c.Name+" check", c.Target), Place: &c.Place})
		}
		if c.Step == number && c.Roll != nil {
			lines = append(lines, line{Sign: "⚄", Label: words.Roll(&c), Place: &c.Roll.Place})
		}
	}
	return lines
}

// consequenceLines leaves out state that is set to what the step before set it to.
func consequenceLines(s *interp.Step, before []interp.Consequence) (lines []line) {
	for _, e := range s.Effects {
		lines = append(lines, line{Sign: "⚠", Label: e.Name + " " + e.Value.String(), Place: &e.Place})
	}
	for _, c := range s.Changes {
		if !slices.ContainsFunc(before, func(old interp.Consequence) bool { return old.Name == c.Name && old.Value == c.Value }) {
			lines = append(lines, line{Sign: "→", Label: c.Name + " is " + c.Value.String(), Place: &c.Place})
		}
	}
	return lines
}
