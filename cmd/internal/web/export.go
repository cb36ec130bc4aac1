package web

import (
	"bytes"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
)

// A pictureRequest asks for what the page shows.
type pictureRequest struct {
	question
	// Stale, if not empty, says why the question is not the newest.
	Stale string `json:"stale"`
}

func (w *Workbench) exportPicture(ctx context.Context, request *pictureRequest) (*Reply, error) {
	q := &request.question
	draw, err := picture.ForFile("picture." + q.Format)
	if err != nil {
		return nil, err
	}
	t, err := w.lay(q)
	if err != nil {
		return nil, err
	}
	shaded, err := w.shade(ctx, t, q)
	if err != nil {
		return nil, err
	}
	s := w.forWorkbench(*shaded.scene, t, q)
	if q.To != nil {
		both, err := w.routesTo(ctx, t, q)
		if err != nil {
			return nil, err
		}
		s.Goal, s.Routes = q.To, both.lines()
	}
	if q.As != "" {
		s.Title += ": " + q.As
	}
	if request.Stale != "" {
		s.Title, s.Subtitle = "STALE: "+s.Title, request.Stale+" "+s.Subtitle
	}
	var out bytes.Buffer
	err = draw(&out, s)
	return &Reply{statusOK, map[string]string{"svg": "image/svg+xml", "png": "image/png"}[q.Format], out.Bytes()}, err
}

// exportHandout gives the sheet of the question's mover, as a page.
func (w *Workbench) exportHandout(_ context.Context, q *question) (*Reply, error) {
	r, err := w.compile(q.Rules)
	if err != nil {
		return nil, err
	}
	request := service.Doc{Mover: service.Mover{Rules: w.stacked(q.Rules)}}
	if request.Settings, _, err = sift(r, q.Settings); err != nil {
		return nil, err
	}
	// A handout is for a mover in any stance or state.
	request.Settings = slices.DeleteFunc(request.Settings, func(setting string) bool {
		return !slices.ContainsFunc(render.Rules(r).Inputs, func(v *ir.Var) bool { return strings.HasPrefix(setting, v.Name+"=") })
	})
	if all, trouble := w.profiles(r); q.As != "" {
		if _, err := all.Find(q.As); err == nil {
			request.As = q.As
		}
		if trouble == nil && request.As != "" {
			request.Roster = w.options.Roster
		}
	}
	sheets, err := w.service.Job().Doc(request)
	if err != nil {
		return nil, err
	}
	return &Reply{statusOK, "text/html; charset=utf-8", sheets.HTML()}, nil
}

// replay writes the command that prices a plan as the page has, and names the sketch to download
// for it if the map is not in a file as it is shown.
func (w *Workbench) replay(t *table, q *question, plan string) (line, sketch string) {
	o, file := &w.options, w.options.Map
	painting := slices.DeleteFunc(slices.Clone(q.Strokes), func(s stroke) bool { return s.Paint == "start" })
	if q.Map != fileMap {
		file, sketch = "map.sketch", "map.sketch"
	} else if w.changed(q, painting) {
		file = strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) + "-painted.sketch"
		sketch = file
	}
	witness := &interp.Witness{Command: "cost", Args: []string{plan}, Flags: []string{"--map", file, "--from", t.query.Map.Name(t.query.From)}}
	for _, name := range w.stacked(q.Rules).With {
		witness.Flags = append(witness.Flags, "--with", nameOnACommandLine(name))
	}
	if o.Layout != "" && q.Map == fileMap {
		witness.Flags = append(witness.Flags, "--layout", o.Layout)
	}
	renames := w.renames(q)
	for _, name := range slices.Sorted(maps.Keys(renames)) {
		witness.Flags = append(witness.Flags, "--terrain", name+"="+renames[name])
	}
	if o.OpenDoors && !swings(painting) {
		witness.Flags = append(witness.Flags, "--open-doors")
	}
	return command(witness, q), sketch
}

// command writes a witness of a question's rules as a line to paste. It is empty for no witness.
func command(w *interp.Witness, q *question) string {
	if w == nil {
		return ""
	}
	return words.Witness(w, nameOnACommandLine(q.Rules.File))
}

func nameOnACommandLine(file string) string {
	games := append(rulefile.Games(), rulefile.Modules()...)
	if i := slices.IndexFunc(games, func(g rulefile.Game) bool { return g.Source().Name == file }); i >= 0 {
		return games[i].Name
	}
	return file
}
