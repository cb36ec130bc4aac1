package diffview

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/interp/diff"
)

// A Set is several comparisons: of the files in two folders, or of some variants with one base.
// As JSON it is the command's answer.
type Set struct {
	// Old is the old folder or the base. New is the new folder, and is empty for variants.
	Old string `json:"old"`
	New string `json:"new"`
	// Verdict is the gravest of the files'. A file that is added, removed or cannot be compared is different.
	Verdict string `json:"verdict"`
	Files   []File `json:"files"`
	// Unchanged counts the files of the folders that are left out, since they and their bases are as they were.
	Unchanged int `json:"unchanged"`
	// All lifts the limits on how much is listed.
	All bool `json:"-"`
}

// What became of a file.
const (
	Changed     = "changed"
	BaseChanged = "base_changed"
	Moved       = "moved"
	Added       = "added"
	Removed     = "removed"
	Variant     = "variant"
)

// A File is one comparison of a set.
type File struct {
	Name string `json:"name"`
	// OldName is empty unless the file was moved.
	OldName string `json:"old_name"`
	Status  string `json:"status"`
	// Diff is nil where there is nothing to compare with. An added variant is compared with its base.
	Diff *View `json:"diff"`
	// Module marks one, which is compared only through the games that use it.
	Module bool `json:"module,omitempty"`
	// Uses is whether the file has any use.
	Uses bool `json:"-"`
	// Tests has the titles of a removed file's tests.
	Tests []string `json:"removed_tests"`
	// Error says why the file could not be compared, and Err is its cause.
	Error string `json:"error"`
	Err   error  `json:"-"`
}

// Add appends a file, and weighs it in the verdict.
func (s *Set) Add(f File) {
	verdict := diff.Different
	if f.Tests = append([]string{}, f.Tests...); f.Err != nil {
		f.Error, _, _ = strings.Cut(f.Err.Error(), "\n")
	} else if f.Module {
		verdict = diff.NoneFound
	} else if f.Status != Added && f.Status != Removed {
		verdict = f.Diff.Verdict
	}
	gravity := []string{diff.Same, diff.NoneFound, diff.Different}
	if s.Files = append(s.Files, f); slices.Index(gravity, verdict) > slices.Index(gravity, s.Verdict) {
		s.Verdict = verdict
	}
}

// what says what became of a file, and outcome what that does to play and to its tests.
func (f *File) what() string {
	if f.Status == Moved {
		return "moved from " + f.OldName
	}
	if f.Status == BaseChanged && f.Uses {
		return "its base, or a file that it uses, changed"
	}
	return strings.ReplaceAll(f.Status, "base_", "its base ")
}

func (f *File) outcome() string {
	switch {
	case f.Err != nil:
		return "Cannot be compared"
	case f.Status == Removed && len(f.Tests) > 0:
		return "Gone, with " + words.Count(len(f.Tests), "test")
	case f.Status == Removed:
		return "Gone"
	case f.Module:
		return "A module; see the games that use it"
	case f.Diff == nil:
		return "A new game"
	}
	headline, _ := f.Diff.Headline()
	if f.Status == Added {
		return "Against its base: " + strings.ToLower(headline[:1]) + headline[1:]
	}
	t := f.Diff.Tests
	if n := len(t.Broken); n > 0 && f.Diff.Verdict != diff.Same {
		headline += "; breaks " + words.Count(n, "old test")
	}
	if n := len(t.Removed); n > 0 {
		headline += "; " + words.Count(n, "test") + " removed"
	}
	if n := len(t.Changed); n > 0 {
		headline += "; " + words.Count(n, "test") + " changed"
	}
	return headline
}

// headline is the verdict of the whole set.
func (s *Set) headline() string {
	counts := map[string]int{}
	for _, f := range s.Files {
		switch {
		case f.Err != nil:
			counts["that cannot be compared"]++
		case f.Status == Added || f.Status == Removed:
			counts[f.Status]++
		case f.Module:
			counts["not proved the same"]++
		case f.Diff.Verdict == diff.Same && len(f.Diff.Tests.Broken) > 0:
			counts["with old tests that break"]++
		default:
			counts[map[string]string{diff.Different: "playing differently", diff.NoneFound: "not proved the same"}[f.Diff.Verdict]]++
		}
	}
	var parts []string
	for _, kind := range []string{"playing differently", Added, Removed, "not proved the same", "with old tests that break", "that cannot be compared"} {
		if counts[kind] > 0 {
			parts = append(parts, fmt.Sprint(counts[kind], " ", kind))
		}
	}
	all := words.Count(len(s.Files)+s.Unchanged, map[bool]string{true: "variant", false: "rule file"}[s.New == ""])
	if parts == nil {
		return "Nothing plays differently in " + all
	}
	return "Of " + all + ": " + strings.Join(parts, ", ")
}

// table returns a header and rows: one for each file of a folder, or for variants one for each change,
// with a column for each variant.
func (s *Set) table() (rows [][]string, rest string) {
	if s.New != "" {
		files, rest := some(&View{All: s.All}, s.Files, mostFiles)
		rows = [][]string{{"File", "Edit", "Play"}}
		for _, f := range files {
			rows = append(rows, []string{f.Name, f.what(), f.outcome()})
		}
		return rows, rest
	}
	header, verdicts, cells := append([]string{"What"}, s.shortNames()...), []string{"In all"}, []string{"On the map"}
	index := map[[2]string]int{}
	for column, f := range s.Files {
		if verdicts = append(verdicts, f.outcome()); f.Diff == nil {
			continue
		}
		if f.Diff.Map != nil {
			cells = append(cells, f.Diff.Map.counts())
		}
		for _, c := range f.Diff.Changes {
			i, known := index[[2]string{c.Subject, c.Aspect}]
			if !known {
				i, rows = len(rows), append(rows, append([]string{c.Subject}, make([]string, len(s.Files))...))
				index[[2]string{c.Subject, c.Aspect}] = i
			}
			rows[i][column+1] = strings.TrimPrefix(rows[i][column+1]+"; "+c.Effect, "; ")
		}
	}
	rows, rest = some(&View{All: s.All}, rows, mostFiles)
	if rows = slices.Concat([][]string{header}, rows); len(cells) == len(header) {
		rows = append(rows, cells)
	}
	return append(rows, verdicts), rest
}

// shortNames returns the files' names without folders and endings, if that keeps them apart.
func (s *Set) shortNames() []string {
	var names, short []string
	for _, f := range s.Files {
		names = append(names, f.Name)
		short = append(short, strings.TrimSuffix(path.Base(filepath.ToSlash(f.Name)), ".rule"))
	}
	if len(slices.Compact(slices.Sorted(slices.Values(short)))) < len(short) {
		return names
	}
	return short
}

// Text prints a set for a terminal: each file of a folder in full, then the table and the verdict.
func (s *Set) Text(p *term.Printer, draw func(*picture.Scene)) {
	for _, f := range s.Files {
		switch {
		case f.Err != nil:
			p.Printf("%s cannot be compared:\n", p.Paint(term.Bold, f.Name))
			p.Error(f.Err)
		case len(f.Tests) > 0:
			p.Printf("%s is removed.\n", p.Paint(term.Bold, f.Name))
			RemovedTests(p, f.Tests, s.All)
		case f.Diff != nil && (s.New != "" || s.All):
			f.Diff.Text(p, draw)
		default:
			continue
		}
		p.Printf("\n")
	}
	rows, rest := s.table()
	if len(s.Files) > 0 {
		p.Printf("%s → %s\n\n", p.Paint(term.Bold, s.Old), p.Paint(term.Bold, s.target()))
		t := &term.Table{Indent: "  ", Header: rows[0], Styles: []term.Style{term.Accent}}
		for _, row := range rows[1:] {
			addWrapped(t, max(tableWidth/len(row), narrowest), row...)
		}
		p.Table(t)
		more(p, "  ", rest)
		p.Printf("\n")
	}
	p.Printf("%s\n", p.Paint(term.Bold, s.headline()+"."))
}

func (s *Set) target() string {
	if s.New == "" {
		return words.Count(len(s.Files), "variant")
	}
	return s.New
}

// RemovedTests lists the titles of the tests that go with a file.
func RemovedTests(p *term.Printer, titles []string, all bool) {
	(&View{All: all}).printList(p, "Tests that are removed", titles)
}
