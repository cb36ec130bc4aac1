package web

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// A draft is a ruleset as the page has it.
type draft struct {
	File string `json:"file"`
	// Texts stand in for File, and for its bases on disk. Any other is read as it is saved.
	Texts map[string]string `json:"texts"`
}

// sources returns a draft's own text, and a resolver that finds only what is on the shelf.
func (w *Workbench) sources(d draft) (lang.Source, lang.Resolver, error) {
	open := func(name string) (lang.Source, error) {
		if text, ok := d.Texts[name]; ok {
			return lang.Source{Name: name, Data: []byte(text)}, nil
		}
		data, _, err := w.shelf.read(name)
		return lang.Source{Name: name, Data: data}, err
	}
	if _, ok := w.shelf.bundled[d.File]; !ok && !slices.Contains(w.shelf.rules, d.File) {
		return lang.Source{}, nil, notOpened(d.File)
	}
	src, err := open(d.File)
	return src, func(from, base string, path bool) (lang.Source, error) {
		if !path {
			return rulefile.Resolve(from, base, false)
		}
		if name, ok := w.shelf.find(rulefile.BasePath(from, base)); ok {
			return open(name)
		}
		return lang.Source{}, fmt.Errorf("%w. Save, and start rulec serve again", notOpened(base))
	}, err
}

// identity is what a draft's meaning depends on.
func (w *Workbench) identity(d draft) []any {
	parts := []any{d}
	for _, name := range w.shelf.rules {
		if _, ok := d.Texts[name]; !ok {
			parts = append(parts, w.shelf.version(name))
		}
	}
	return parts
}

func (w *Workbench) compile(d draft) (*interp.Ruleset, error) {
	return w.rulesets.get(w.identity(d), func() (*interp.Ruleset, error) {
		src, resolve, err := w.sources(d)
		if err != nil {
			return nil, err
		}
		return interp.Compile(src, resolve)
	})
}

// A verdict says what is wrong with a draft or, if nothing is, what it is made of.
type verdict struct {
	Diagnostics source.Diagnostics `json:"diagnostics"`
	Title       string             `json:"title"`
	// Files are the draft's own, and then its bases.
	Files []string `json:"files"`
	// Example is the example map of the first of those to have one.
	Example string `json:"example"`
	// Paints are the names that a stroke may have, by its paint.
	Paints map[string][]string `json:"paints"`
}

func (w *Workbench) check(_ context.Context, q *question) (*verdict, error) {
	r, err := w.compile(q.Rules)
	v := &verdict{Diagnostics: diagnostics(err), Files: []string{}}
	if len(v.Diagnostics) > 0 {
		return v, nil
	} else if err != nil {
		return nil, err
	}
	v.Title, v.Paints = r.Title(), paints(outline.Rules(r))
	for _, file := range outline.Rules(r).Files {
		v.Files = append(v.Files, file.Name)
		_, name, _ := strings.Cut(strings.TrimSuffix(file.Name, filepath.Ext(file.Name)), ":")
		if v.Example == "" && rulefile.IsBundled(file.Name) && slices.Contains(exampleMaps(), name) {
			v.Example = name
		}
	}
	return v, nil
}
