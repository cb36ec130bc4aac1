package diffview

import (
	"fmt"
	"io"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/words"
)

// longestComment keeps a comment under GitHub's limit of 65,536 characters, with room for a few lines more.
const longestComment = 64_000

const leftOut = "\nSome details are left out, to fit one comment; `--all` writes everything.\n"

// Markdown writes the comparison as a comment for a pull request, with the verdict first. Unless All is
// set, it leaves out what would make that too long to post. It ignores the errors of w.
func (v *View) Markdown(w io.Writer) {
	headline, backing := v.Headline()
	head := fmt.Sprintf("### %s\n\nFrom %s to %s. %s\n", headline, code(v.Old), code(v.New), backing)
	fmt.Fprint(w, fit(v.All, head, [][2]string{{v.markBody(true), v.markBody(false)}}))
}

// Markdown writes a set as one comment: the verdict, the table, and then each file. It is as [View.Markdown].
func (s *Set) Markdown(w io.Writer) {
	var head strings.Builder
	fmt.Fprintf(&head, "### %s\n\nFrom %s to %s.\n", s.headline(), code(s.Old), code(s.target()))
	rows, rest := s.table()
	for i, row := range rows {
		if line := markRow(row); len(s.Files) == 0 || !s.All && head.Len()+len(line) > longestComment/2 {
			break
		} else if i == 0 {
			fmt.Fprintf(&head, "\n%s%s|\n", line, strings.Repeat("|---", len(row)))
		} else {
			head.WriteString(line)
		}
	}
	if rest != "" {
		fmt.Fprintf(&head, "\n%s\n", rest)
	}
	var sections [][2]string
	for _, f := range s.Files {
		var brief strings.Builder
		fmt.Fprintf(&brief, "\n#### %s\n\n%s.\n", code(f.Name), escape(f.outcome()))
		switch {
		case f.Err != nil:
			sections = append(sections, [2]string{brief.String(), brief.String() + "\n" + fenced("text", f.Err.Error())})
		case f.Diff != nil:
			sections = append(sections, [2]string{brief.String() + f.Diff.markBody(true), brief.String() + f.Diff.markBody(false)})
		case len(f.Tests) > 0:
			titles, rest := some(&View{All: s.All}, f.Tests, mostItems)
			markList(&brief, "Tests that are removed", titles, rest)
			sections = append(sections, [2]string{brief.String(), brief.String()})
		}
	}
	fmt.Fprint(w, fit(s.All, head.String(), sections))
}

func markRow(cells []string) string {
	line := "|"
	for _, cell := range cells {
		line += " " + escape(cell) + " |"
	}
	return line + "\n"
}

// fit joins a head and sections, of which each has a brief form and a full one. It gives as many as it
// can their brief form, and then their full one.
func fit(all bool, head string, sections [][2]string) string {
	chosen, size, whole := make([]string, len(sections)), len(head), true
	for form := range 2 {
		for i, section := range sections {
			if grown := size + len(section[form]) - len(chosen[i]); all || grown <= longestComment {
				chosen[i], size = section[form], grown
			} else {
				whole = false
			}
		}
	}
	if !whole {
		chosen = append(chosen, leftOut)
	}
	return head + strings.Join(chosen, "")
}

// markBody returns what follows the verdict. In brief, it has no picture and nothing that folds away.
func (v *View) markBody(brief bool) string {
	w := &strings.Builder{}
	v.markChanges(w, brief)
	v.markFates(w)
	if broken, rest := some(v, v.Tests.Broken, mostItems); v.Tests.Run > 0 && len(v.Edits) > 0 {
		items := make([]string, len(broken))
		for i, test := range broken {
			items[i] = test.Title + ": " + test.Reason
		}
		markList(w, v.testsHeading(), items, rest)
	}
	for _, l := range v.editedTests() {
		v.markTests(w, l, brief)
	}
	if v.Map != nil && brief {
		fmt.Fprintf(w, "\n**On the map**\n\n%s\n", escape(v.Map.Scene.Subtitle))
	} else if v.Map != nil {
		var drawn strings.Builder
		_ = picture.Text(&drawn, v.Map.Scene, picture.TextOptions{}) // a Builder cannot fail
		fmt.Fprintf(w, "\n**On the map**\n\n%s\n\n%s", escape(v.Map.Scene.Subtitle), fenced("text", drawn.String()+strings.Join(v.Map.routes(), "\n")))
	}
	for _, l := range v.lists() {
		if items, rest := some(v, l.items, mostItems); len(items) > 0 {
			markList(w, l.title, items, rest)
		}
	}
	if !brief {
		v.markEdits(w)
	}
	if bounds := v.bounds(); bounds != "" {
		fmt.Fprintf(w, "\n<sub>%s</sub>\n", escape(bounds))
	}
	return w.String()
}

func (v *View) markTests(w io.Writer, l testList, brief bool) {
	tests, rest := some(v, l.tests, mostItems)
	var titles []string
	var lines strings.Builder
	for _, test := range tests {
		titles = append(titles, test.Title)
		fmt.Fprintf(&lines, "@@ %s @@\n", term.Clean(test.Title))
		v.markLines(&lines, signed(test.Old, test.New))
	}
	if markList(w, l.title, titles, rest); !brief {
		folded(w, "Their lines", lines.String())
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

func (v *View) markChanges(w io.Writer, brief bool) {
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
	if !brief {
		folded(w, "Witnesses, and the lines responsible", proofs.String())
	}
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
