package web

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// A panel is what can be set for a mover.
type panel struct {
	Controls []control     `json:"controls"`
	Moves    []interp.Move `json:"moves"`
	// Profiles are the names of those that may be picked, and RosterProblem says why a roster's are not among them.
	Profiles      []string `json:"profiles"`
	RosterProblem string   `json:"roster_problem"`
	// Rolls is whether the rules have any dice.
	Rolls bool `json:"rolls"`
}

// A control is an input, a state or a choice for the turn.
type control struct {
	interp.Variable
	// Group is "posture" for stance and facing, "choice", "input" or "state".
	Group string `json:"group"`
	// Value is what it comes to, set or not. Options are its domain's values, if that lists them.
	Value   string   `json:"value"`
	Options []string `json:"options"`
	// Problem says why its setting was passed over.
	Problem string `json:"problem"`
}

func (w *Workbench) controls(_ context.Context, q *question) (*panel, error) {
	r, err := w.compile(q.Rules)
	if err != nil {
		return nil, err
	}
	settings, problems, err := sift(r, w.settings(r, q))
	if err != nil {
		return nil, err
	}
	mover, err := r.Mover(settings...)
	if err != nil {
		return nil, err
	}
	o := r.Outline()
	p := &panel{Controls: []control{}, Moves: slices.DeleteFunc(o.Moves, func(m interp.Move) bool { return m.Forced }), Rolls: len(o.Rolls) > 0 || slices.ContainsFunc(o.Inputs, func(v interp.Variable) bool { return v.Rolled != "" })}
	profiles, trouble := w.profiles(r)
	if p.Profiles = []string{}; trouble != nil {
		p.RosterProblem, _, _ = strings.Cut(trouble.Error(), "\n")
	}
	for _, profile := range profiles {
		p.Profiles = append(p.Profiles, profile.Name)
	}
	add := func(group string, variables []interp.Variable) {
		for _, v := range variables[:min(len(variables), maxSettings)] {
			c := control{Variable: v, Group: group, Options: []string{}, Problem: problems[v.Name]}
			if x, err := mover.Value(v.Name); err == nil {
				c.Value = x.String()
			}
			for _, x := range v.Values {
				c.Options = append(c.Options, x.String())
			}
			if len(c.Options) > 0 && c.Value != "" && !slices.Contains(c.Options, c.Value) {
				c.Options = slices.Insert(c.Options, 0, c.Value) // facing may be any angle
			}
			p.Controls = append(p.Controls, c)
		}
	}
	add("posture", w.posture(render.Rules(r), q))
	add("choice", o.TurnChoices)
	add("input", o.Inputs)
	add("state", o.State)
	return p, nil
}

// posture returns stance and facing, where the rules have a use for them and do not hide them.
func (w *Workbench) posture(r *ir.Ruleset, q *question) (variables []interp.Variable) {
	add := func(name, doc string, values []value.Value) {
		own := slices.Concat(r.Inputs, r.States, r.TurnChoices)
		if !slices.ContainsFunc(own, func(v *ir.Var) bool { return v.Name == name }) {
			variables = append(variables, interp.Variable{Entry: interp.Entry{Name: name, Doc: doc}, Type: "symbol", Values: values})
		}
	}
	if len(r.Stances) > 0 {
		add("stance", "The stance that the mover starts in.", r.Builtin.Stance.Domain.Values)
	}
	turns := func(ref ir.Reference) bool {
		return ref.Kind == "builtin" && (ref.Name == "facing" || ref.Name == "bearing")
	}
	if r.Grid.Kind != grid.NoGrid && slices.ContainsFunc(r.References, turns) {
		geometry := grid.Squares
		if m, err := w.original(q.Map, r); err == nil {
			geometry = geometryOf(m, r)
		}
		var ways []value.Value
		for _, degrees := range geometry.Directions() {
			ways = append(ways, value.Int(int64(degrees)))
		}
		add("facing", "The way that the mover faces, in degrees clockwise from north.", ways)
	}
	return variables
}

// sift returns as name=value the settings that a ruleset takes, and what is wrong with the others.
// The page's settings outlive edits to the rules, and serve both sides of a comparison.
func sift(r *interp.Ruleset, all map[string]string) (settings []string, problems map[string]string, err error) {
	if len(all) > maxSettings {
		return nil, nil, tooMany("settings", maxSettings)
	}
	problems = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		setting := name + "=" + all[name]
		if _, err := r.Mover(setting); err == nil {
			settings = append(settings, setting)
		} else {
			problems[name] = firstMessage(err)
		}
	}
	return settings, problems, nil
}
