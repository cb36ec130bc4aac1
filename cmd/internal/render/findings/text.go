package findings

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/interp/lint"
)

// Print writes each finding with its line and its witness, then what was sampled, then a summary.
func (r *Report) Print(p *term.Printer) {
	for i := range r.Diagnostics {
		e := &r.Diagnostics[i]
		if p.Diagnostic(&e.Diagnostic); e.Witness != nil {
			p.Printf("  %s %s\n", p.Paint(term.Faint, "see it:"), e.command())
		}
		p.Printf("\n")
	}
	for _, gap := range r.Sampled {
		p.Printf("%s %s %s\n", p.Paint(term.Bold, gap.String()+":"), p.Paint(term.Accent, "sampled:"), gap.Message)
	}
	style := term.Good
	if r.Errors > 0 {
		style = term.Bad
	} else if r.Warnings > 0 {
		style = term.Warn
	}
	p.Printf("%s\n", p.Paint(style, r.summary()))
	if len(r.Diagnostics) > 0 {
		p.Printf("%s\n", p.Paint(term.Faint, "For a code's reason and an example: rulec lint --explain "+r.Diagnostics[0].Code))
	}
}

func (r *Report) summary() string {
	found := "nothing found"
	if len(r.Diagnostics) > 0 {
		found = words.Count(r.Errors, "error") + ", " + words.Count(r.Warnings, "warning")
	}
	if len(r.Sampled) > 0 {
		found += "; not every case was tried"
	}
	return fmt.Sprintf("%s: %s", words.Count(r.Files, "file"), found)
}

// command returns the witness as a line to paste into a shell.
func (e *Entry) command() string {
	return words.Witness(e.Witness, e.Rules)
}

// fullMessage is the message with all that the text format shows beside it.
func (e *Entry) fullMessage() string {
	lines := []string{term.Clean(e.Message)}
	for _, related := range e.Related {
		lines = append(lines, term.Clean(related.String()+": "+related.Message))
	}
	if e.Witness != nil {
		lines = append(lines, "See it: "+term.Clean(e.command()))
	}
	return strings.Join(lines, "\n")
}

// Explain writes a code's reason and examples.
func Explain(p *term.Printer, e lint.Explanation) {
	p.Printf("%s (%s)\n\n%s\n", p.Paint(term.Bold, e.Code), string(e.Severity), e.Summary)
	if e.Reason != "" {
		p.Printf("\n%s\n", term.Styled(e.Reason))
	}
	for _, example := range []struct {
		style       term.Style
		title, text string
	}{{term.Faint, "With this in base.rule:", e.Base}, {term.Bad, "Wrong:", e.Wrong}, {term.Good, "Right:", e.Right}} {
		if example.text != "" {
			p.Printf("\n%s\n\n", p.Paint(example.style, example.title))
		}
		for line := range strings.Lines(example.text) {
			p.Printf("    %s", term.Styled(line))
		}
	}
}
