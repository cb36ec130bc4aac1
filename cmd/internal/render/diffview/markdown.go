package diffview

import (
	"fmt"
	"io"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/words"
)

// Markdown writes the comparison as a comment for a pull request, with the verdict first. It ignores
// the errors of w.
func (v *View) Markdown(w io.Writer) {
	headline, backing := v.Headline()
	fmt.Fprintf(w, "### %s\n\nFrom %s to %s. %s\n", headline, code(v.Old), code(v.New), backing)
	v.markChanges(w)
	if broken, rest := some(v, v.Tests.Broken, mostItems); v.Tests.Run > 0 && len(v.Edits) > 0 {
		items := make([]string, len(broken))
		for i, test := range broken {
			items[i] = test.Title + ": " + test.Reason
		}
		markList(w, v.testsHeading(), items, rest)
	}
	if v.Map != nil {
		var drawn strings.Builder
		_ = picture.Text(&drawn, v.Map.Scene, picture.TextOptions{}) // a Builder cannot fail
		fmt.Fprintf(w, "\n**On the map**\n\n%s\n\n%s", escape(v.Map.Scene.Subtitle), fenced("text", drawn.String()+strings.Join(v.Map.routes(), "\n")))
	}
	for _, l := range v.lists() {
		if items, rest := some(v, l.items, mostItems); len(items) > 0 {
			markList(w, l.title, items, rest)
		}
	}
	v.markEdits(w)
	if bounds := v.bounds(); bounds != "" {
		fmt.Fprintf(w, "\n<sub>%s</sub>\n", escape(bounds))
	}
}

func markList(w io.Writer, title string, items []string, rest string) {
	fmt.Fprintf(w, "\n**%s**\n", title)
	if len(items) > 0 {
		fmt.Fprintln(w)
	}
	for _, item := range items {
		fmt.Fprintf(w, "- %s\n", escape(item))
	}
	if rest != "" {
		fmt.Fprintf(w, "- %s\n", rest)
	}
}

func (v *View) markChanges(w io.Writer) {
	changes, rest := some(v, v.Changes, mostItems)
	if len(changes) == 0 {
		return
	}
	fmt.Fprint(w, "\n| | What | Old → new | |\n|---|---|---|---|\n")
	var proofs strings.Builder
	for i, c := range changes {
		fmt.Fprintf(w, "| %d | %s | %s | %s |\n", i+1, escape(c.Subject), escape(c.Effect), c.Direction)
		fmt.Fprintf(&proofs, "@@ %d. %s @@\n", i+1, term.Clean(c.Summary))
		if c.Witness == nil {
			fmt.Fprintf(&proofs, "  %s\n", excuse(&c))
		} else {
			for _, line := range append(commands(&c), c.Old.Answer+" → "+c.New.Answer) {
				fmt.Fprintf(&proofs, "  %s\n", term.Clean(line))
			}
		}
		v.markLines(&proofs, signed(c.Old.Lines, c.New.Lines))
	}
	if rest != "" {
		fmt.Fprintf(w, "\n%s\n", rest)
	}
	folded(w, "Witnesses, and the lines responsible", proofs.String())
}

func (v *View) markLines(w io.Writer, lines []signedLine) {
	lines, rest := some(v, lines, mostLines)
	for _, line := range lines {
		fmt.Fprintln(w, term.Clean(strings.TrimSuffix(line.sign+" "+line.Text+"  # "+v.where(line.Place), "  # ")))
	}
	if rest != "" {
		fmt.Fprintf(w, "  %s\n", rest)
	}
}

func (v *View) markEdits(w io.Writer) {
	if len(v.Edits) == 0 {
		return
	}
	var text strings.Builder
	edits, rest := some(v, v.Edits, mostItems)
	for _, e := range edits {
		fmt.Fprintf(&text, "@@ %s @@\n", term.Clean(strings.TrimSpace(e.Action+" "+e.Kind+" "+e.Name)))
		v.markLines(&text, signed(e.Old, e.New))
	}
	folded(w, "Edited: "+words.Count(len(v.Edits), "declaration"), text.String()+rest)
}

func folded(w io.Writer, summary, text string) {
	fmt.Fprintf(w, "\n<details><summary>%s</summary>\n\n%s\n</details>\n", summary, fenced("diff", text))
}

// ticks returns more backticks than any run of them in a text, and at least so many.
func ticks(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

func fenced(language, text string) string {
	fence := ticks(text, 3)
	return fence + language + "\n" + term.CleanLines(strings.TrimRight(text, "\n")) + "\n" + fence + "\n"
}

func code(text string) string {
	if fence := ticks(text, 1); len(fence) > 1 {
		return fence + " " + term.Clean(text) + " " + fence
	}
	return "`" + term.Clean(text) + "`"
}

// escape keeps somebody's text from becoming markup, a link, or a mention of a person or an issue.
func escape(text string) string {
	const joiner = "&#8288;" // takes no room, and breaks what a forge would link
	return strings.NewReplacer("@", `\@`+joiner, "#", "#"+joiner, "://", joiner+"://", "www.", "www"+joiner+".").Replace(term.Markdown(text))
}
