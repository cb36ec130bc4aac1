package web

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

func (w *Workbench) compile(rules service.Rules) (*interp.Ruleset, error) {
	return w.service.Job().Ruleset(w.stacked(rules))
}

// stacked adds to the rules that were opened what the command line added.
func (w *Workbench) stacked(rules service.Rules) service.Rules {
	if rules.File == w.options.Rules && rules.With == nil {
		rules.With = w.options.With
	}
	return rules
}

// profiles returns those of the roster, if it fits the rules, and then the rules' own.
func (w *Workbench) profiles(r *interp.Ruleset) (all interp.Profiles, trouble error) {
	if w.options.Roster != "" {
		all, trouble = w.service.Job().Everyone(r, w.options.Roster)
	}
	return slices.Concat(all, r.Profiles()), trouble
}

// settings returns a question's own, over those of its profile. A profile that the rules lack gives none.
func (w *Workbench) settings(r *interp.Ruleset, q *question) map[string]string {
	if q.As == "" {
		return q.Settings
	}
	all, _ := w.profiles(r)
	p, _ := all.Find(q.As)
	settings := map[string]string{}
	for _, setting := range p.Settings {
		name, value, _ := strings.Cut(setting, "=")
		settings[name] = value
	}
	maps.Copy(settings, q.Settings)
	return settings
}

// A verdict says what is wrong with some rules or, if nothing is, what they are made of.
type verdict struct {
	Diagnostics source.Diagnostics `json:"diagnostics"`
	Title       string             `json:"title"`
	// Files are their own, then their bases, and then those that are used. Bases are the second kind.
	Files []string `json:"files"`
	Bases []string `json:"bases"`
	// Example is the example map of the first of those to have one.
	Example string `json:"example"`
	// Paints are the names that a stroke may have, by its paint.
	Paints map[string][]string `json:"paints"`
}

func (w *Workbench) check(_ context.Context, q *question) (*verdict, error) {
	r, err := w.compile(q.Rules)
	v := &verdict{Diagnostics: source.DiagnosticsOf(err), Files: []string{}, Bases: []string{}}
	if len(v.Diagnostics) > 0 {
		return v, nil
	} else if err != nil {
		return nil, err
	}
	v.Title, v.Paints = r.Title(), paints(render.Rules(r))
	rules := render.Rules(r)
	files := slices.DeleteFunc(slices.Clone(rules.Files), func(f *source.File) bool { return f.Name == ir.StackName })
	for base := rules.Base(files[0]); base != nil; base = rules.Base(base) {
		v.Bases = append(v.Bases, base.Name)
	}
	for _, file := range files {
		v.Files = append(v.Files, file.Name)
		_, name, _ := strings.Cut(strings.TrimSuffix(file.Name, filepath.Ext(file.Name)), ":")
		if v.Example == "" && rulefile.IsBundled(file.Name) && slices.Contains(exampleMaps(), name) {
			v.Example = name
		}
	}
	return v, nil
}
