// Package service answers the questions that every face of rulec asks: the command line, batch and
// the workbench. A face fills in a request, such as a [Cost] or a [Reach], and shows the answer.
//
// Call [New] once, and [Service.Job] for each thing that a user asks. The package touches no disk
// and no network, so that it also runs in a browser: files come through [Files].
package service

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

// Files are all that a service knows of the world. Their errors are shown to the user.
type Files interface {
	// Rules returns the rule file or bundled game that a user has named, and Base the file that a
	// quoted base names in the file from. Each gives the name of a file that [Rules.Texts] may stand in
	// for even if it cannot be read.
	Rules(name string) (lang.Source, error)
	Base(from, base string) (lang.Source, error)
	// Read returns any other file, of at most limit bytes.
	Read(path string, limit int64) ([]byte, error)
	// Watch is called before a file is read. Its result reports whether the file has changed since.
	Watch(path string, limit int64) (changed func() bool)
}

// A Guard runs a search. It may follow it through the query's Progress, and end it through the context.
type Guard func(ctx context.Context, q interp.Query, search func(context.Context, interp.Query) error) error

// Options fit a service to where it runs. Only Files is needed.
type Options struct {
	Files Files
	Guard Guard
	// Reaches is how many answers of [Job.Reach] to remember.
	Reaches int
}

// A Service keeps rulesets and maps loaded until their files change. It is safe for concurrent use.
type Service struct {
	files    Files
	guard    Guard
	rulesets Cache[rulesKey, compiled]
	rosters  Cache[rosterKey, roster]
	maps     Cache[mapKey, *board.Map]
	reaches  Cache[reachKey, *interp.Reach]
}

// New returns a service that has loaded nothing yet.
func New(o Options) *Service {
	s := &Service{files: o.Files, guard: o.Guard}
	s.rulesets.Most, s.rulesets.mostBytes = 64, 2*ir.MaxFileSize
	s.maps.Most, s.maps.mostBytes = 32, 256<<20
	s.rosters.Most, s.rosters.mostBytes = 32, 16<<20
	s.reaches.Most = o.Reaches
	return s
}

// A Job is the questions behind one command, line or request, and what came up on the way to their
// answers. It is for one goroutine at a time.
type Job struct {
	*Service
	inputs   map[string]bool
	warnings lang.Diagnostics
	// notes on maps take a walk over the answer, so they are found only if they are asked for.
	notes []func() lang.Diagnostics
}

// Job starts a job.
func (s *Service) Job() *Job { return &Job{Service: s, inputs: map[string]bool{}} }

// Inputs lists the files behind the answers so far: rule files, what they name, rosters, maps and their images.
func (j *Job) Inputs() []string { return slices.Sorted(maps.Keys(j.inputs)) }

// Warnings returns what the user should know about the rules and maps that were used since the last
// call, each thing once.
func (j *Job) Warnings() (all lang.Diagnostics) {
	for _, find := range j.notes {
		j.warnings = append(j.warnings, find()...)
	}
	seen := map[string]bool{}
	for _, d := range j.warnings {
		if key := fmt.Sprint(filepath.Clean(d.File), d.Line, d.Column, d.Message); !seen[key] {
			seen[key], all = true, append(all, d)
		}
	}
	j.warnings, j.notes = nil, nil
	return all
}

// note adds to the warnings the map's notes on an answer.
func (j *Job) note(s Setup, answer interp.Journey) {
	j.notes = append(j.notes, func() lang.Diagnostics { return s.Notes(answer) })
}

// guarded runs a search under the service's guard.
func guarded[Answer any](ctx context.Context, s *Service, q interp.Query, search func(context.Context, interp.Query) (Answer, error)) (a Answer, err error) {
	if s.guard == nil {
		return search(ctx, q)
	}
	err = s.guard(ctx, q, func(ctx context.Context, q interp.Query) (err error) {
		a, err = search(ctx, q)
		return err
	})
	return a, err
}
