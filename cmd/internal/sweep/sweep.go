// Package sweep asks one question of several rulesets for each value of an input, to show how a game
// is balanced. Call [Run], and write the result as a table, as CSV or as a chart.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render/scene"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// mostRulesets is as many lines as a chart can tell apart.
const mostRulesets = 12

// A Question is what to ask at each value.
type Question struct {
	// Query is for Reach. One of its settings gives several values, as [IsRange] tells.
	interp.Query
	// Plan, if not empty, is priced in place of a search. It is on the query's map, if that has one.
	Plan string
}

// A Result has a series for each ruleset, and in it a point for each value.
type Result struct {
	Input  string   `json:"input"`
	Plan   string   `json:"plan,omitempty"`
	Series []Series `json:"series"`
	// Notes name the settings that some ruleset does not have, and so went without.
	Notes []string `json:"notes"`

	turns int
}

// A Series is one ruleset's answers.
type Series struct {
	Rules  string  `json:"rules"`
	Unit   string  `json:"unit"`
	Points []Point `json:"points"`

	grid  grid.Kind
	pools []string
}

// A Point is the answer at one value. It has either a Reach or a Price.
type Point struct {
	Value interp.Value `json:"value"`
	*Reach
	*Price
}

// A Reach is how far a mover gets.
type Reach struct {
	// Farthest is from the start, in cells, and Distance the same in the grid's unit. On a free grid
	// they are measured in a straight line, to a hundredth of a cell.
	Farthest interp.Value `json:"farthest"`
	Distance interp.Value `json:"distance"`
	// Cells counts where a turn can end, the start included.
	Cells int `json:"cells"`
}

// A Price is the judgement of the plan. Its totals stop before a refused step.
type Price struct {
	Legal   bool            `json:"legal"`
	Cost    interp.Values   `json:"cost"`
	Turns   int             `json:"turns"`
	Refusal *interp.Refusal `json:"refusal"`
}

// A game is a ruleset with the settings that it has a use for.
type game struct {
	*interp.Ruleset
	name     string
	input    *ir.Var
	settings []string
}

// Run answers a question for each of some rule files or bundled games.
func Run(ctx context.Context, names []string, q Question) (*Result, error) {
	if len(names) > mostRulesets {
		return nil, fmt.Errorf("a sweep has a limit of %d rulesets", mostRulesets)
	}
	a, settings, err := findAxis(q.Settings)
	if err != nil {
		return nil, err
	}
	games := make([]*game, len(names))
	for i, name := range names {
		r, err := interp.Load(name)
		if err != nil {
			return nil, err
		}
		games[i] = &game{Ruleset: r, name: name, input: variable(outline.Rules(r), a.names...)}
	}
	lead := slices.IndexFunc(games, func(g *game) bool { return g.input != nil })
	if lead < 0 {
		_, err := games[0].Eval("0", a.names[0]+"=0") // for its message, which names the inputs
		return nil, cmp.Or(err, fmt.Errorf("there is no input %q", source.Clip(a.names[0])))
	}
	values, err := games[lead].values(a)
	if err != nil {
		return nil, err
	}
	result := &Result{Input: games[lead].input.Name, Plan: q.Plan, turns: max(q.Turns, 1)}
	result.Notes = share(games, settings, result.Input)
	for _, g := range games {
		series, err := g.sweep(ctx, q, values)
		if err != nil {
			return nil, err
		}
		result.Series = append(result.Series, series)
	}
	return result, nil
}

// share gives each setting to the games that have its name, or to all if none has, so that a variant
// with inputs of its own can be set beside its base.
func share(games []*game, settings []string, input string) []string {
	notes := []string{}
	lacks := func(g *game, name string) {
		notes = append(notes, fmt.Sprintf("%s has no %s, so that changes nothing there", g.name, source.Clip(name)))
	}
	for _, g := range games {
		if g.input == nil {
			lacks(g, input)
		}
	}
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		has := func(g *game) bool { return variable(outline.Rules(g.Ruleset), name) != nil }
		for _, g := range games {
			if has(g) || !slices.ContainsFunc(games, has) {
				g.settings = append(g.settings, setting)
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
		x, err := g.Eval(g.input.Name, g.input.Name+"="+word)
		if err != nil {
			return nil, err
		}
		values = append(values, x)
	}
	return values, nil
}

func (g *game) sweep(ctx context.Context, q Question, values []value.Value) (Series, error) {
	r := outline.Rules(g.Ruleset)
	s := Series{Rules: g.name, Unit: r.Grid.Unit, grid: r.Grid.Kind}
	for _, pool := range r.Pools {
		s.pools = append(s.pools, pool.Name)
	}
	for _, x := range values {
		err, point, at := ctx.Err(), Point{Value: x}, g.name
		if q.Settings = g.settings; g.input != nil {
			q.Settings = append(slices.Clip(g.settings), g.input.Name+"="+x.String())
			at += " with " + q.Settings[len(g.settings)]
		}
		if err == nil && q.Plan != "" {
			point.Price, err = g.price(q)
		} else if err == nil {
			point.Reach, err = g.reach(ctx, q.Query)
		}
		if err != nil {
			return s, blame(err, at)
		}
		s.Points = append(s.Points, point)
	}
	return s, nil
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

func (g *game) price(q Question) (*Price, error) {
	plan := strings.Join(q.Settings, " ") + "; " + q.Plan
	var a *interp.Answer
	var err error
	if q.Map != nil {
		a, err = g.CostOn(q.Start, plan)
	} else {
		a, err = g.Cost(plan)
	}
	if err != nil {
		return nil, err
	}
	return &Price{a.Legal, a.Cost, a.Turns, a.Refusal}, nil
}

func (g *game) reach(ctx context.Context, q interp.Query) (*Reach, error) {
	reach, err := g.Reach(ctx, q)
	if err != nil {
		return nil, err
	}
	ground, err := scene.Ground(g.Ruleset, q)
	if err != nil {
		return nil, err
	}
	board, from, hundredths := &outline.Rules(g.Ruleset).Grid, reach.From(), 0
	for a := range reach.All() {
		if board.Kind == grid.Free {
			hundredths = max(hundredths, int(math.Round(100*math.Hypot(float64(a.X-from.X), float64(a.Y-from.Y)))))
		} else {
			hundredths = max(hundredths, 100*ground.Geometry.Distance(from, a.Cell))
		}
	}
	size := board.Size.Value
	if board.Size.Op != ir.OpConst {
		if size, err = g.Eval(board.Size.Span.Text(), q.Settings...); err != nil {
			return nil, err
		}
	}
	out := &Reach{Farthest: value.Frac(int64(hundredths), 100), Cells: reach.Len()}
	out.Distance, err = value.Mul(out.Farthest, size)
	return out, err
}
