package handout

import (
	"bytes"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
)

// Markdown writes one sheet after another.
func (all Sheets) Markdown() []byte {
	var pages [][]byte
	for _, h := range all {
		pages = append(pages, h.Markdown())
	}
	return bytes.Join(pages, []byte("\n"))
}

// Markdown writes the handout with GitHub's tables.
func (h *Handout) Markdown() []byte {
	var b strings.Builder
	paragraphs := func(texts ...string) {
		for _, text := range texts {
			if text != "" {
				b.WriteString("\n" + term.Markdown(text) + "\n")
			}
		}
	}
	row := func(cells []string) { b.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	b.WriteString("# " + term.Markdown(h.Title) + "\n")
	paragraphs(h.Intro...)
	for _, s := range h.Sections {
		if s.Title != "" {
			b.WriteString("\n## " + term.Markdown(s.Title) + "\n")
		}
		b.WriteString("\n")
		header, rule := make([]string, len(s.Header)), make([]string, len(s.Header))
		for i, text := range s.Header {
			header[i], rule[i] = term.Markdown(text), either(s.figures && i > 0, "---", ":-:")
		}
		row(header)
		row(rule)
		for _, cells := range s.Rows {
			texts := make([]string, len(cells))
			for i, c := range cells {
				texts[i] = c.markdown()
			}
			row(texts)
		}
		paragraphs(s.Caption)
	}
	if len(h.Notes) > 0 {
		b.WriteString("\n---\n")
		paragraphs(h.Notes...)
	}
	return []byte(b.String())
}

func (c Cell) markdown() string {
	var lines []string
	for _, l := range c.Lines {
		line := term.Markdown(Phrase{Working: l.Working, Text: l.Text}.plain())
		if lead := strings.TrimSpace(l.Lead); lead != "" {
			line = "**" + term.Markdown(lead) + "**" + prefixed(" ", line)
		}
		lines = append(lines, line)
	}
	if c.Remark != "" {
		lines = append(lines, "*"+term.Markdown(c.Remark)+"*")
	}
	return strings.Join(lines, "<br>")
}
