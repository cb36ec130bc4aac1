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

// A verdict says what is wrong with some rules, and what they are made of. Title, Example and Paints need them to be right.
type verdict struct {
	Diagnostics source.Diagnostics `json:"diagnostics"`
	Title       string             `json:"title"`
	// Files are their own, then their bases, and then those that are used. Bases are the second kind.
	Files []string `json:"files"`
	Bases []string `json:"bases"`
	// Needs are all the files that they cannot do without, which adds their tests' sketches.
	Needs []string `json:"needs"`
	// Example is the example map of the first of those to have one.
	Example string `json:"example"`
	// Paints are the names that a stroke may have, by its paint.
	Paints map[string][]string `json:"paints"`
}

// draft returns what rules are made of, beside any mistakes in them. It is nil if they cannot be read at all.
func (w *Workbench) draft(rules service.Rules) (*ir.Ruleset, error) {
	r, mistakes := w.compile(rules)
	if mistakes == nil {
		return render.Rules(r), nil
	}
	draft, err := w.service.Job().Draft(w.stacked(rules))
	if err != nil {
		return nil, mistakes
	}
	return ir.Open((*ir.Sealed)(draft)), mistakes
}

// filesOf names the rule files and sketches that rules are made of, their own first.
func filesOf(r *ir.Ruleset) (names []string) {
	if r == nil {
		return nil
	}
	for _, f := range r.Files {
		names = append(names, f.Name)
	}
	for _, written := range slices.Sorted(maps.Keys(r.Sketches)) {
		names = append(names, r.Sketches[written].Name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == ir.StackName })
}

func (w *Workbench) check(_ context.Context, q *question) (*verdict, error) {
	rules, err := w.draft(q.Rules)
	v := &verdict{Diagnostics: warningsFor(source.DiagnosticsOf(err)), Files: []string{}, Bases: []string{}, Needs: []string{}}
	switch {
	case err == nil:
		v.Title, v.Paints = rules.Title, paints(rules)
	case len(v.Diagnostics) == 0:
		return nil, err
	case rules == nil:
		return v, nil
	}
	v.Needs = append(v.Needs, filesOf(rules)...)
	v.Files = slices.DeleteFunc(slices.Clone(v.Needs), rulefile.IsSketch)
	if own := slices.IndexFunc(rules.Files, func(f *source.File) bool { return f.Name != ir.StackName }); own >= 0 {
		for base := rules.Base(rules.Files[own]); base != nil; base = rules.Base(base) {
			v.Bases = append(v.Bases, base.Name)
		}
	}
	for _, file := range v.Files {
		_, name, _ := strings.Cut(strings.TrimSuffix(file, filepath.Ext(file)), ":")
		if v.Example == "" && rulefile.IsBundled(file) && slices.Contains(exampleMaps(), name) {
			v.Example = name
		}
	}
	return v, nil
}
