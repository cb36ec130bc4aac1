package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/rulec/rulec/cmd/internal/host/memory"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
)

// A Standalone is the workbench of a page that has no server. It answers the server's routes from the
// files of a folder, once the route "open" has said what they are for.
type Standalone struct {
	Folder *memory.Folder
	// Attend is given the context of each request that may take long. The work polls what it returns.
	Attend func(context.Context) context.Context
	bench  atomic.Pointer[Workbench]
}

// An opening says which files are in use.
type opening struct {
	Rules  string `json:"rules"`
	Map    string `json:"map"`
	Roster string `json:"roster"`
	// Fresh are files that have just come, and are yet to be given their parts.
	Fresh []string `json:"fresh"`
	// Refused says, in the answer, what is wrong with those that got none.
	Refused map[string]string `json:"refused"`
}

// Answer takes a route as it stands after api/.
func (s *Standalone) Answer(ctx context.Context, route string, body []byte) *Reply {
	if w := s.bench.Load(); route != "open" && w != nil {
		return w.answer(ctx, route, body)
	}
	o := &opening{}
	if err := json.Unmarshal(body, o); err != nil || route != "open" {
		return reply(nil, refuse(statusBadRequest, "the first request must open the files"))
	}
	w, err := s.workbench(o)
	if o.Refused = map[string]string{}; err == nil && len(o.Fresh) > 0 {
		w.assign(o, s.Folder)
		w, err = s.workbench(o)
	}
	if err == nil {
		s.bench.Store(w)
	}
	return reply(o, err)
}

func (s *Standalone) workbench(o *opening) (*Workbench, error) {
	rules := slices.DeleteFunc(s.Folder.Names(), func(name string) bool { return !rulefile.HasExtension(name) })
	if !slices.Contains(rules, o.Rules) && !rulefile.IsBundled(o.Rules) {
		o.Rules = rulefile.Embedded()[0].Source().Name
	}
	options := Options{Rules: o.Rules, Whereabouts: service.Whereabouts{Map: o.Map}, Cast: service.Cast{Roster: o.Roster}}
	w, err := newWorkbench(options, &openFiles{store: s.Folder, inPage: true}, rules)
	if err == nil && s.Attend != nil {
		w.attend = s.Attend
	}
	return w, err
}

// assign gives fresh files their parts. The game is the first rule file that is no module, and that no
// other in use names. Of the rest, a spreadsheet whose headings are the game's inputs is a roster.
func (w *Workbench) assign(o *opening, folder *memory.Folder) {
	job := service.New(service.Options{Files: folder}).Job()
	var games, named []string
	for _, name := range append(slices.Clone(o.Fresh), o.Rules) {
		if !rulefile.HasExtension(name) {
			continue
		} else if _, err := w.document(name); err != nil {
			o.Refused[name] = firstMessage(err)
			continue
		}
		parts, err := w.draft(service.Rules{File: name})
		if named = append(named, slices.DeleteFunc(filesOf(parts), func(file string) bool { return file == name })...); !ir.IsModuleAlone(err) {
			games = append(games, name)
		}
	}
	if i := slices.IndexFunc(games, func(name string) bool { return !slices.Contains(named, name) }); i >= 0 {
		o.Rules = games[i]
	}
	rules, _ := w.compile(service.Rules{File: o.Rules})
	for _, name := range slices.DeleteFunc(slices.Clone(o.Fresh), rulefile.HasExtension) {
		var unfit error
		if rules != nil && isSpreadsheet(name) {
			if _, unfit = job.Everyone(rules, name); unfit == nil {
				o.Roster = name
				continue
			}
		}
		switch _, err := job.Map(&service.Whereabouts{Map: name}); {
		case name == o.Roster: // the controls say what is wrong with it
		case slices.ContainsFunc(source.DiagnosticsOf(unfit), func(d *source.Diagnostic) bool { return d.Line > 1 }):
			o.Refused[name] = "as a roster, " + placed(unfit)
		case err != nil:
			o.Refused[name] = placed(err)
		case slices.Contains(named, name): // a test's own sketch is the map only for want of another
			o.Map = cmp.Or(o.Map, name)
		default:
			o.Map = name
		}
	}
}

func isSpreadsheet(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".txt"}, strings.ToLower(path.Ext(name)))
}

// placed words an error with its line.
func placed(err error) string {
	if all := source.DiagnosticsOf(err); len(all) > 0 && all[0].Line > 0 {
		return fmt.Sprintf("line %d: %s", all[0].Line, firstMessage(err))
	}
	return firstMessage(err)
}
