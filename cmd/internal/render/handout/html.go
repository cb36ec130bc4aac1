package handout

import (
	_ "embed"
	"fmt"
	"html"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
)

//go:embed handout.css
var style string

func escape(text string) string { return html.EscapeString(term.Clean(text)) }

// HTML writes the handout as one page that needs no other file and runs no script.
func (h *Handout) HTML() []byte { return Sheets{h}.HTML() }

// HTML writes the sheets as one file, in which each starts a printed page.
func (all Sheets) HTML() []byte {
	b := &strings.Builder{}
	fmt.Fprintf(b, `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%s</title>
<style>
%s</style>
</head>
<body%s>
`, escape(either(len(all) > 1, all[0].Title, "Character sheets")), style, either(len(all) > 1, "", ` class="sheets"`))
	for _, h := range all {
		fmt.Fprintf(b, "<header>\n<h1>%s</h1>\n", escape(h.Title))
		paragraphs(b, h.Intro...)
		b.WriteString("</header>\n<main>\n")
		for _, s := range h.Sections {
			s.html(b)
		}
		b.WriteString("</main>\n<footer>\n")
		paragraphs(b, h.Notes...)
		b.WriteString("</footer>\n")
	}
	b.WriteString("</body>\n</html>\n")
	return []byte(b.String())
}

func paragraphs(b *strings.Builder, texts ...string) {
	for _, text := range texts {
		if text != "" {
			fmt.Fprintf(b, "<p>%s</p>\n", escape(text))
		}
	}
}

func (s *Section) html(b *strings.Builder) {
	// A short table stays on one page, and a long one would leave a gap.
	const shortest = 9
	classes := either(s.figures, "", "figures ") + either(s.appendix, "", "appendix ") + either(len(s.Rows) > shortest, "short", "")
	if s.figures && len(s.Header) <= 4 && s.Rows[0][0].Remark == "" || s.figures && len(s.Header) <= 2 {
		classes += " narrow"
	}
	fmt.Fprintf(b, "<section class=\"%s\">\n", strings.TrimSpace(classes))
	if s.Title != "" {
		fmt.Fprintf(b, "<h2>%s</h2>\n", escape(s.Title))
	}
	b.WriteString("<table>\n<thead><tr>")
	for _, text := range s.Header {
		fmt.Fprintf(b, `<th scope="col">%s</th>`, escape(text))
	}
	b.WriteString("</tr></thead>\n<tbody>\n")
	for i, row := range s.Rows {
		if row[0].Lines == nil {
			b.WriteString(`<tr class="more">`)
		} else {
			span := 1
			for i+span < len(s.Rows) && s.Rows[i+span][0].Lines == nil {
				span++
			}
			fmt.Fprintf(b, `<tr><th scope="row"%s>%s</th>`, either(span > 1, "", fmt.Sprintf(` rowspan="%d"`, span)), row[0].html())
		}
		for _, c := range row[1:] {
			fmt.Fprintf(b, "<td>%s</td>", c.html())
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("</tbody>\n</table>\n")
	paragraphs(b, s.Caption)
	b.WriteString("</section>\n")
}

func (c Cell) html() string {
	var b strings.Builder
	for _, l := range c.Lines {
		b.WriteString("<div>")
		// Only a name or hex digits may reach the style.
		if c.color != "" && strings.Trim(strings.ToLower(strings.TrimPrefix(c.color, "#")), "abcdefghijklmnopqrstuvwxyz0123456789") == "" {
			fmt.Fprintf(&b, `<i style="background:%s"></i>`, c.color)
		}
		if l.Lead != "" {
			b.WriteString("<b>" + escape(l.Lead) + "</b>")
		}
		if l.Working != "" {
			b.WriteString(" <span>(" + escape(l.Working) + ")</span>")
		}
		b.WriteString(either(l.Lead != "" && l.Text != "", "", " ") + escape(l.Text) + "</div>")
	}
	if c.Remark != "" {
		b.WriteString("<small>" + escape(c.Remark) + "</small>")
	}
	return b.String()
}
