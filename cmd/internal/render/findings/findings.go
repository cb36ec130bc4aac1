// Package findings gathers what lint finds in many files, and writes it for people and
// for CI. Call [Run], then a method of its [Report].
package findings

import (
	"context"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/lint"
)

// A Report is the findings of some files, in the order of the files.
type Report struct {
	Files       int          `json:"files"`
	Errors      int          `json:"errors"`
	Warnings    int          `json:"warnings"`
	Diagnostics []Entry      `json:"diagnostics"`
	Sampled     []lint.Gap   `json:"sampled"`
	Bounds      []lint.Bound `json:"bounds"`
	// Folder is the working folder, if it is known.
	Folder string `json:"-"`
}

// An Entry is a finding, with the RULES word that its witness takes.
type Entry struct {
	lint.Finding
	Rules string `json:"rules"`
}

// Run lints each of some files with check, several at once. It fails if one cannot be read, or is past a limit.
func Run(ctx context.Context, files []string, check func(file string) (*lint.Report, error)) (*Report, error) {
	reports, errs := make([]*lint.Report, len(files)), make([]error, len(files))
	var wg sync.WaitGroup
	var next atomic.Int64
	// Each file uses every core for a part of its time, and the largest take much memory.
	const mostAtOnce = 4
	for range min(runtime.GOMAXPROCS(0), mostAtOnce) {
		wg.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				reports[i], errs[i] = check(files[i])
			}
		})
	}
	wg.Wait()
	for _, err := range append(errs, ctx.Err()) {
		if err != nil {
			return nil, err
		}
	}
	all := gather(files, reports)
	for _, e := range all.Diagnostics {
		if e.Code == "limit" {
			return nil, &e.Diagnostic
		}
	}
	return all, nil
}

func gather(files []string, reports []*lint.Report) *Report {
	type sameness struct {
		file, code, message, related string
		line, column                 int
	}
	all := &Report{Files: len(files), Diagnostics: []Entry{}, Sampled: []lint.Gap{}, Bounds: []lint.Bound{}}
	// A mistake in a base comes up again with each of its variants.
	seen := map[sameness]bool{}
	for i, r := range reports {
		for _, f := range r.Findings {
			key := sameness{filepath.Clean(f.File), f.Code, f.Message, "", f.Line, f.Column}
			if len(f.Related) > 0 && rulefile.IsBundled(f.Related[0].File) {
				key.related = f.Related[0].String() // all the mistakes in a bundled base share one place
			}
			if seen[key] {
				continue
			}
			seen[key], all.Diagnostics = true, append(all.Diagnostics, Entry{f, files[i]})
			if f.Severity == source.Error {
				all.Errors++
			} else {
				all.Warnings++
			}
		}
		all.Sampled, all.Bounds = append(all.Sampled, r.Sampled...), append(all.Bounds, r.Bounds...)
	}
	return all
}

// Clean reports whether there are no errors and, if strict, no warnings.
func (r *Report) Clean(strict bool) bool { return r.Errors == 0 && (!strict || r.Warnings == 0) }

// repoPath returns a file's path from the working folder, which in CI is the repository's root, with
// forward slashes. It reports false for a path that stays absolute.
func (r *Report) repoPath(file string) (path string, relative bool) {
	if r.Folder != "" && filepath.IsAbs(file) {
		if below, err := filepath.Rel(r.Folder, file); err == nil && filepath.IsLocal(below) {
			file = below
		}
	}
	return filepath.ToSlash(filepath.Clean(file)), !filepath.IsAbs(file)
}
