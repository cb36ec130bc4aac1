package service

import (
	"context"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

// This file has the questions of play. The JSON name of a request's field is its name in batch,
// which takes every field that has one.

// A Mover says by which rules, and for whom, a question is asked.
type Mover struct {
	Rules Rules `json:"rules"`
	// Settings are name=value. They win over a profile's.
	Settings []string `json:"set"`
	Cast
}

// A Search is the options of every question that searches a map, as in an [interp.Query].
type Search struct {
	*Whereabouts
	Moves     []string `json:"moves"`
	Safe      bool     `json:"safe"`
	Likeliest bool     `json:"likeliest"`
	Where     string   `json:"where"`
	Limit     int      `json:"limit"`
}

// A Setup is a question as the interpreter takes it, which is what a picture of the answer needs.
type Setup struct {
	Rules *interp.Ruleset
	Query interp.Query
}

// Setup loads the rules and the map of a question, and finds the mover.
func (j *Job) Setup(m Mover, s Search) (set Setup, err error) {
	if set.Rules, err = j.Ruleset(m.Rules); err == nil {
		set.Query, err = j.query(s)
	}
	if err == nil {
		set.Query.Settings, err = j.settings(set.Rules, m)
	}
	return set, err
}

func (j *Job) query(s Search) (interp.Query, error) {
	start, err := j.start(s.Whereabouts)
	return interp.Query{Start: start, Moves: s.Moves, Safe: s.Safe, Likeliest: s.Likeliest, Where: s.Where, Limit: s.Limit}, err
}

// Notes says where the reading of the map is in doubt in a way that bears on an answer or, for nil, on any.
func (s Setup) Notes(answer interp.Journey) lang.Diagnostics {
	return s.Rules.MapNotes(s.Query.Start, answer)
}

// Replay prices each step of a route that a search has found.
func (s Setup) Replay(route *interp.Route, receipts bool) (*interp.Answer, error) {
	if s.Query.Map == nil {
		s.Query.Map = &board.Map{} // open ground
	}
	return s.cost(route.Plan, receipts)
}

// cost judges a plan, which is on the map if there is one.
func (s Setup) cost(plan string, receipts bool) (*interp.Answer, error) {
	start := &s.Query.Start
	if s.Query.Map == nil {
		start = nil
	}
	switch plan = notation.After(s.Query.Settings, plan); {
	case !receipts:
		return s.Rules.Totals(start, plan)
	case start == nil:
		return s.Rules.Cost(plan)
	}
	return s.Rules.CostOn(*start, plan)
}

// Cost asks whether a plan is legal, and what it costs.
type Cost struct {
	Mover
	Plan string `json:"plan"`
	*Whereabouts
}

// Cost answers a [Cost].
func (j *Job) Cost(r Cost) (*interp.Answer, error) {
	s, err := j.Setup(r.Mover, Search{Whereabouts: r.Whereabouts})
	if err != nil {
		return nil, err
	}
	answer, err := s.cost(r.Plan, true)
	if err == nil {
		j.note(s, answer)
	}
	return answer, err
}

// Eval asks what an expression comes to.
type Eval struct {
	Mover
	Expression string `json:"expression"`
}

// An Evaluation is a value, with its text.
type Evaluation struct {
	Value interp.Value `json:"value"`
	Exact string       `json:"exact"`
}

// Eval answers an [Eval].
func (j *Job) Eval(r Eval) (*Evaluation, error) {
	rules, err := j.Ruleset(r.Rules)
	if err != nil {
		return nil, err
	}
	settings, err := j.settings(rules, r.Mover)
	if err != nil {
		return nil, err
	}
	x, err := rules.Eval(r.Expression, settings...)
	return &Evaluation{x, x.String()}, err
}

// Reach asks where a mover can get to.
type Reach struct {
	Mover
	// Turns is how many it may take; 0 is 1.
	Turns int `json:"turns"`
	Search
}

type reachKey struct {
	rules   *interp.Ruleset
	board   *grid.Map
	request Digest
}

// Reach answers a [Reach].
func (j *Job) Reach(ctx context.Context, r Reach) (*interp.Reach, Setup, error) {
	s, err := j.Setup(r.Mover, r.Search)
	if err != nil {
		return nil, s, err
	}
	s.Query.Turns = r.Turns
	reach, err := j.reaches.Get(reachKey{s.Rules, open(s.Query.Map), DigestOf(r, s.Query.Settings)}, func() (*interp.Reach, error) {
		return guarded(ctx, j.Service, s.Query, s.Rules.Reach)
	})
	if err == nil {
		j.note(s, reach)
	}
	return reach, s, err
}

// Path asks for the best way to a cell.
type Path struct {
	Mover
	// To is X,Y or a place that the map names. Empty is any cell if there is a Where, and otherwise the map's place "goal".
	To string `json:"to"`
	// Turns is the most that it may take; 0 is any number.
	Turns int `json:"turns"`
	// Minimize, if not empty, is the pool or effect to have least of, before the fewest turns.
	Minimize string `json:"minimize"`
	Search
}

// Path answers a [Path].
func (j *Job) Path(ctx context.Context, r Path) (*interp.Route, Setup, error) {
	s, err := j.Setup(r.Mover, r.Search)
	if s.Query.Anywhere = r.To == "" && strings.TrimSpace(r.Where) != ""; err == nil && !s.Query.Anywhere {
		s.Query.Goals, err = goal(s.Query.Map, r.To)
	}
	if err != nil {
		return nil, s, err
	}
	s.Query.Minimize, s.Query.MaxTurns = r.Minimize, r.Turns
	route, err := guarded(ctx, j.Service, s.Query, s.Rules.Path)
	if err == nil {
		j.note(s, route)
	}
	return route, s, err
}

// Show asks what can be asked of a ruleset.
type Show struct {
	Rules Rules `json:"rules"`
}

// Show answers a [Show].
func (j *Job) Show(r Show) (*interp.Outline, error) {
	rules, err := j.Ruleset(r.Rules)
	if err != nil {
		return nil, err
	}
	return rules.Outline(), nil
}
