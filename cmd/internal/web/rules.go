package web

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

func (w *Workbench) compile(rules service.Rules) (*interp.Ruleset, error) {
	return w.service.Job().Ruleset(rules)
}

// A verdict says what is wrong with some rules or, if nothing is, what they are made of.
type verdict struct {
	Diagnostics source.Diagnostics `json:"diagnostics"`
	Title       string             `json:"title"`
	// Files are their own, and then their bases.
	Files []string `json:"files"`
	// Example is the example map of the first of those to have one.
	Example string `json:"example"`
	// Paints are the names that a stroke may have, by its paint.
	Paints map[string][]string `json:"paints"`
}

func (w *Workbench) check(_ context.Context, q *question) (*verdict, error) {
	r, err := w.compile(q.Rules)
	v := &verdict{Diagnostics: source.DiagnosticsOf(err), Files: []string{}}
	if len(v.Diagnostics) > 0 {
		return v, nil
	} else if err != nil {
		return nil, err
	}
	v.Title, v.Paints = r.Title(), paints(render.Rules(r))
	for _, file := range render.Rules(r).Files {
		v.Files = append(v.Files, file.Name)
		_, name, _ := strings.Cut(strings.TrimSuffix(file.Name, filepath.Ext(file.Name)), ":")
		if v.Example == "" && rulefile.IsBundled(file.Name) && slices.Contains(exampleMaps(), name) {
			v.Example = name
		}
	}
	return v, nil
}
