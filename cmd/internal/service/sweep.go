package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/sweepview"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

// mostRulesets is as many lines as a chart can tell apart.
const mostRulesets = 12

// Sweep asks several rulesets for a reach, or the cost of a plan, at each value of an input or for
// each profile.
type Sweep struct {
	Rules []Rules
	// Settings are name=value. Unless profiles are compared, one of them gives several values, as [IsRange] tells.
	Settings []string
	Cast
	Turns int
	Search
	// Plan, if not empty, is priced in place of a search.
	Plan string
	// To, if not empty, is a place, and each search also gives the best chance of getting there.
	To string
}

// A game is a ruleset with the settings that it has a use for.
type game struct {
	Setup
	name  string
	input *ir.Var
	stops []stop
}

// A stop is one point of a sweep: its value, all that is set there, and words for a message.
type stop struct {
	value    value.Value
	settings []string
	words    string
}

// Sweep answers a [Sweep].
func (j *Job) Sweep(ctx context.Context, r Sweep) (*sweepview.Result, error) {
	q, err := j.query(r.Search)
	if err != nil {
		return nil, err
	}
	if q.Turns = r.Turns; len(r.Rules) > mostRulesets {
		return nil, fmt.Errorf("a sweep has a limit of %d rulesets", mostRulesets)
	}
	if r.To != "" {
		if q.Goals, err = goal(q.Map, r.To); err != nil {
			return nil, err
		}
		if q.Likeliest = true; q.Map == nil {
			q.Map = &board.Map{} // so that the start stays at 0,0
		}
	}
	games := make([]*game, len(r.Rules))
	for i, rules := range r.Rules {
		ruleset, err := j.Ruleset(rules)
		if err != nil {
			return nil, err
		}
		games[i] = &game{Setup: Setup{ruleset, q}, name: rules.File}
	}
	result, vary := &sweepview.Result{Plan: r.Plan, To: r.To, Turns: max(r.Turns, 1), Noun: words.Cell(games[0].Query.Map)}, j.varyInput
	if r.As == "" && !slices.ContainsFunc(r.Settings, IsRange) && (r.Roster != "" || len(games[0].Rules.Profiles()) > 0) {
		vary = j.varyProfile
	}
	if err := vary(r, games, result); err != nil {
		return nil, err
	}
	for _, g := range games {
		series, err := g.sweep(ctx, j.Service, r.Plan)
		if err != nil {
			return nil, err
		}
		j.note(g.Setup, nil)
		result.Series = append(result.Series, series)
	}
	if result.Ranked {
		result.Rank()
	}
	return result, nil
}

// varyInput gives each game a stop for each value of one input.
func (j *Job) varyInput(r Sweep, games []*game, result *sweepview.Result) error {
	a, settings, err := findAxis(r.Settings)
	if err != nil {
		return err
	}
	for _, g := range games {
		g.input = variable(render.Rules(g.Rules), a.names...)
	}
	lead := slices.IndexFunc(games, func(g *game) bool { return g.input != nil })
	if lead < 0 {
		_, err := games[0].Rules.Mover(notation.Setting(a.names[0], value.Value{})) // for its message, which names the inputs
		return cmp.Or(err, fmt.Errorf("there is no input %q", source.Clip(a.names[0])))
	}
	values, err := games[lead].values(a)
	if err != nil {
		return err
	}
	result.Input = games[lead].input.Name
	result.Notes = share(games, settings, result.Input)
	for _, g := range games {
		if g.Query.Settings, err = j.settings(g.Rules, Mover{Settings: g.Query.Settings, Cast: r.Cast}); err != nil {
			return err
		}
		for _, x := range values {
			at := stop{value: x, settings: g.Query.Settings}
			if g.input != nil {
				setting := notation.Setting(g.input.Name, x)
				at.settings, at.words = over(at.settings, []string{setting}), " with "+setting
			}
			g.stops = append(g.stops, at)
		}
	}
	return nil
}

// varyProfile gives each game a stop for each profile that the first has.
func (j *Job) varyProfile(r Sweep, games []*game, result *sweepview.Result) error {
	result.Input, result.Ranked, result.Notes = "profile", true, share(games, r.Settings, "")
	var order interp.Profiles
	for _, g := range games {
		all, err := j.Everyone(g.Rules, r.Roster)
		if err != nil {
			return err
		} else if order == nil {
			order = all
		}
		for i, p := range order {
			if i < len(all) && all[i].Name == p.Name {
				p = all[i]
			} else if p, err = all.Find(p.Name); err != nil {
				return blame(err, g.name)
			}
			g.stops = append(g.stops, stop{value.Str(p.Name), over(p.Settings, g.Query.Settings), " for " + source.Clip(p.Name)})
		}
	}
	return nil
}

// share gives each setting to the games that have its name, or to all if none has, so that a variant
// with inputs of its own can be set beside its base.
func share(games []*game, settings []string, input string) []string {
	notes := []string{}
	lacks := func(g *game, name string) {
		notes = append(notes, fmt.Sprintf("%s has no %s, so that changes nothing there", g.name, source.Clip(name)))
	}
	for _, g := range games {
		if g.input == nil && input != "" {
			lacks(g, input)
		}
	}
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		has := func(g *game) bool { return variable(render.Rules(g.Rules), name) != nil }
		for _, g := range games {
			if has(g) || !slices.ContainsFunc(games, has) {
				g.Query.Settings = append(g.Query.Settings, setting)
			} else {
				lacks(g, name)
			}
		}
	}
	return notes
}

// values checks each value of the axis before any is searched.
func (g *game) values(a axis) (values []value.Value, err error) {
	words, err := a.list(g.input)
	if err != nil {
		return nil, err
	}
	for _, word := range words {
		mover, err := g.Rules.Mover(g.input.Name + "=" + word)
		if err != nil {
			return nil, err
		}
		values = append(values, mover.Settings().Get(g.input.Name))
	}
	return values, nil
}

func (g *game) sweep(ctx context.Context, service *Service, plan string) (sweepview.Series, error) {
	series := sweepview.NewSeries(g.name, render.Rules(g.Rules))
	return guarded(ctx, service, g.Query, func(ctx context.Context, q interp.Query) (sweepview.Series, error) {
		for _, at := range g.stops {
			err, point, s := ctx.Err(), sweepview.Point{Value: at.value}, Setup{g.Rules, q}
			s.Query.Settings = at.settings
			if err == nil && plan != "" {
				err = s.price(plan, &point)
			} else if err == nil {
				err = s.farthest(ctx, &point)
			}
			if err != nil {
				return series, blame(err, g.name+at.words)
			}
			series.Points = append(series.Points, point)
		}
		return series, nil
	})
}

// blame says in which ruleset, and at which value, an error came up.
func blame(err error, at string) error {
	d, ok := errors.AsType[*source.Diagnostic](err)
	if !ok {
		return fmt.Errorf("in %s: %w", at, err)
	}
	blamed := *d
	blamed.Message += " (in " + at + ")"
	return &blamed
}

func (s Setup) price(plan string, p *sweepview.Point) error {
	a, err := s.cost(plan, false)
	if err == nil {
		p.Price, p.Odds = &sweepview.Price{Legal: a.Legal, Cost: a.Cost, Turns: a.Turns, Refusal: a.Refusal}, &a.Odds
	}
	return err
}

func (s Setup) farthest(ctx context.Context, p *sweepview.Point) error {
	reach, err := s.Rules.Reach(ctx, s.Query)
	if err != nil {
		return err
	}
	mover, err := s.Rules.Mover(s.Query.Settings...)
	if err != nil {
		return err
	}
	size, err := mover.CellSize()
	if err != nil {
		return err
	}
	if s.Query.Goals != nil {
		p.Odds = new(reach.Best(s.Query.Goals...))
	}
	p.Reach = &sweepview.Reach{Farthest: reach.Farthest(), Cells: reach.Len()}
	p.Distance, err = value.Mul(p.Farthest, size)
	return err
}
