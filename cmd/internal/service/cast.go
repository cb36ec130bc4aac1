package service

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// A Cast says who may move, and who does.
type Cast struct {
	// Roster is a spreadsheet of profiles, or empty for those of the rules alone.
	Roster string `json:"roster"`
	// As is the profile to take, or empty.
	As string `json:"as"`
}

type rosterKey struct {
	rules *interp.Ruleset
	path  string
}

type roster struct {
	profiles interp.Profiles
	warnings lang.Diagnostics
}

// Everyone returns the profiles of a roster or, without one, those of the rules.
func (j *Job) Everyone(rules *interp.Ruleset, path string) (interp.Profiles, error) {
	if path == "" {
		return rules.Profiles(), nil
	}
	found, err := j.rosters.get(rosterKey{rules, path}, func(o *origin) (r roster, err error) {
		o.changed = append(o.changed, j.files.Watch(path, mapfile.MaxBytes))
		data, err := j.files.Read(path, mapfile.MaxBytes)
		if o.bytes = int64(len(data)); err != nil {
			return r, fmt.Errorf("cannot read the roster %s: %w", path, err)
		}
		r.profiles, r.warnings, err = rules.Roster(lang.Source{Name: path, Data: data})
		return r, err
	})
	j.inputs[path], j.warnings = true, append(j.warnings, found.warnings...)
	return found.profiles, err
}

// Profile returns the one that a cast names. A roster's wins over the rules' own.
func (j *Job) Profile(rules *interp.Ruleset, c Cast) (interp.Profile, error) {
	all, err := j.Everyone(rules, c.Roster)
	switch {
	case err != nil, c == Cast{}:
		return interp.Profile{}, err
	case c.As == "":
		return interp.Profile{}, source.Phrasef("say who of the roster moves, as in %v", source.Flag("as").With("%s", source.Clip(all[0].Name)))
	case c.Roster != "":
		all = slices.Concat(all, rules.Profiles())
	}
	return all.Find(c.As)
}

// settings returns all that is set for a mover.
func (j *Job) settings(rules *interp.Ruleset, m Mover) ([]string, error) {
	if m.Cast == (Cast{}) {
		return m.Settings, nil
	}
	p, err := j.Profile(rules, m.Cast)
	return over(p.Settings, m.Settings), err
}

func nameOf(setting string) string {
	name, _, _ := strings.Cut(setting, "=")
	return strings.TrimSpace(name)
}

// over returns some settings, after those of others that they do not replace.
func over(usual, given []string) []string {
	return append(slices.DeleteFunc(slices.Clone(usual), func(setting string) bool {
		return slices.ContainsFunc(given, func(other string) bool { return nameOf(other) == nameOf(setting) })
	}), given...)
}
