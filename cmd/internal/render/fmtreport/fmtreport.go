// Package fmtreport says what laying out rule files changes. Call [Report.Add] for each.
package fmtreport

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/rulec/rulec/cmd/internal/render/term"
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

// Add notes a file that has been laid out, and reports whether that changed it.
func (r *Report) Add(src lang.Source, formatted []byte) bool {
	if bytes.Equal(formatted, src.Data) {
		return false
	}
	before, _ := source.Decode(src.Data) // it was decoded to be laid out
	after, _ := source.Decode(formatted)
	name := term.Clean(filepath.ToSlash(src.Name))
	r.Changes = append(r.Changes, Change{src.Name, string(diff.Diff(name+".orig", []byte(before), name, []byte(after)))})
	return true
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
