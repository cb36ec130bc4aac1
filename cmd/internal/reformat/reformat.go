// Package reformat lays out rule files, and says what that changes. Call [Paths] or [Text].
package reformat

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/rulec/rulec/cmd/internal/host/safefile"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/lang"
)

// A Report lists the files that were not in the canonical layout.
type Report struct {
	Changes []Change `json:"changes"`
}

// A Change is one of those files.
type Change struct {
	File string `json:"file"`
	// Diff is a unified diff. It is empty where only the encoding changes.
	Diff string `json:"diff"`
}

// Paths lays out the rule files at or below some paths, and with write replaces them. It goes on
// past a file that has syntax errors, which it leaves alone, and returns the errors of all.
func Paths(paths []string, write bool) (*Report, error) {
	files, err := rulefile.Find(paths)
	if err != nil {
		return nil, err
	}
	report := &Report{Changes: []Change{}}
	var mistakes lang.Diagnostics
	for _, file := range files {
		err := report.file(file, write)
		if found, ok := errors.AsType[lang.Diagnostics](err); ok {
			mistakes = append(mistakes, found...)
		} else if err != nil {
			return nil, err
		}
	}
	if mistakes != nil {
		return nil, mistakes
	}
	return report, nil
}

func (r *Report) file(path string, write bool) error {
	src, err := rulefile.Open(path)
	if err != nil {
		return err
	}
	if rulefile.IsBundled(src.Name) {
		return fmt.Errorf("%s is a bundled game, not a file to lay out", path)
	}
	formatted, err := r.add(src)
	if err != nil || !write || bytes.Equal(formatted, src.Data) {
		return err
	}
	return safefile.Write(path, formatted)
}

// Text lays out what r holds, which messages call by that name.
func Text(name string, r io.Reader) ([]byte, *Report, error) {
	data, err := source.ReadAll(r, ir.MaxFileSize)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	report := &Report{Changes: []Change{}}
	formatted, err := report.add(lang.Source{Name: name, Data: data})
	return formatted, report, err
}

func (r *Report) add(src lang.Source) ([]byte, error) {
	formatted, err := lang.Format(src)
	if err != nil || bytes.Equal(formatted, src.Data) {
		return formatted, err
	}
	before, _ := source.Decode(src.Data) // Format has decoded it already
	after, _ := source.Decode(formatted)
	name := filepath.ToSlash(src.Name)
	r.Changes = append(r.Changes, Change{src.Name, string(diff.Diff(term.Clean(name)+".orig", []byte(before), term.Clean(name), []byte(after)))})
	return formatted, nil
}

// Print writes the name of each file or, with diffs, what changes in it.
func (r *Report) Print(p *term.Printer, diffs bool) {
	for _, change := range r.Changes {
		switch {
		case !diffs:
			p.Printf("%s\n", change.File)
		case change.Diff == "":
			p.Printf("%s: only its encoding changes, to UTF-8\n", change.File)
		default:
			printDiff(p, change.Diff)
		}
	}
}

func printDiff(p *term.Printer, text string) {
	for line := range strings.Lines(text) {
		// A line keeps its tabs and its CRLF, so that patch can apply the diff.
		body := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		shown := term.CleanLines(body)
		if style := map[byte]term.Style{'+': term.Good, '-': term.Bad, '@': term.Accent}[line[0]]; p.Color && style != term.Plain {
			shown = string(p.Paint(style, strings.ReplaceAll(body, "\t", "    ")))
		}
		p.Printf("%s", term.Styled(shown+line[len(body):]))
	}
}
