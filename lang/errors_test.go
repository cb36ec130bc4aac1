package lang_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/lang"
)

func read(t testing.TB, path string) lang.Source {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return lang.Source{Name: path, Data: data}
}

func glob(t testing.TB, patterns ...string) (paths []string) {
	t.Helper()
	for _, pattern := range patterns {
		found, _ := filepath.Glob(pattern)
		if len(found) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		paths = append(paths, found...)
	}
	return paths
}

func fromDisk(from, base string, _ bool) (lang.Source, error) {
	name := filepath.Join(filepath.Dir(from), base)
	data, err := os.ReadFile(name)
	return lang.Source{Name: name, Data: data}, err
}

func text(s string) lang.Source {
	return lang.Source{Name: "testdata/bases/game.rule", Data: []byte(s)}
}

func diagnose(src lang.Source) lang.Diagnostics {
	_, err := lang.Check(src, fromDisk)
	found, _ := errors.AsType[lang.Diagnostics](err)
	return found
}

func check(t testing.TB, src lang.Source) (*lang.Program, *ir.Ruleset) {
	t.Helper()
	p, err := lang.Check(src, fromDisk)
	if err != nil {
		t.Fatal(err)
	}
	return p, ir.Open((*ir.Sealed)(p))
}

// An expectation is a comment below the line that it is about:
//
//	#^ code ~ what is underlined ~ words of the message [~ fix]
type expectation struct {
	line                         int
	code, underlined, words, fix string
}

func expectations(src lang.Source) (all []expectation) {
	about := 0
	for i, line := range strings.Split(string(src.Data), "\n") {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), "#^ "); ok {
			parts := append(strings.Split(rest, " ~ "), "")
			all = append(all, expectation{about, parts[0], parts[1], parts[2], parts[3]})
		} else {
			about = i + 1
		}
	}
	return all
}

func underlined(d *lang.Diagnostic) string {
	if d.EndLine != d.Line {
		return string([]rune(d.Source)[d.Column-1:])
	}
	return string([]rune(d.Source)[d.Column-1 : d.EndColumn-1])
}

func TestErrors(t *testing.T) {
	for _, path := range glob(t, "testdata/errors/*.rule") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			src := read(t, path)
			wanted := expectations(src)
			for _, d := range diagnose(src) {
				i := slices.IndexFunc(wanted, func(e expectation) bool {
					return e.line == d.Line && e.code == d.Code && e.underlined == underlined(d) &&
						strings.Contains(d.Message, e.words) && e.fix == strings.TrimSpace(d.Fix)
				})
				if i < 0 {
					t.Errorf("unexpected: %v [%s ~ %s ~ %s]", d, d.Code, underlined(d), d.Fix)
					continue
				}
				wanted = slices.Delete(wanted, i, i+1)
				if d.Code == "duplicate-name" && len(d.Related) == 0 {
					t.Errorf("%v: the other place is missing", d)
				}
			}
			for _, e := range wanted {
				t.Errorf("missing: %+v", e)
			}
		})
	}
}

func TestAFixMendsItsMistake(t *testing.T) {
	for _, path := range glob(t, "testdata/errors/*.rule") {
		src := read(t, path)
		before := diagnose(src)
		for _, d := range before {
			if d.Fix == "" {
				continue
			}
			lines := strings.Split(string(src.Data), "\n")
			line := []rune(d.Source)
			lines[d.Line-1] = string(line[:d.Column-1]) + d.Fix + string(line[d.EndColumn-1:])
			if after := diagnose(lang.Source{Name: path, Data: []byte(strings.Join(lines, "\n"))}); len(after) != len(before)-1 {
				t.Errorf("%v: with %q there are %d mistakes, not %d", d, d.Fix, len(after), len(before)-1)
			}
		}
	}
}

// Each row of the table in docs/errors.md has a code, and a line that produces it.
func TestEveryCodeIsDocumented(t *testing.T) {
	const prelude = "ruleset \"Example\" extends \"base.rule\"\n"
	undescribable := map[string]string{
		"not-text": "\x00", "too-many-errors": strings.Repeat("oops\n", 200), "module-alone": `module "M"`,
		"does-not-fit": `use "deep.rule"`, "clash": prelude + "use \"deep.rule\"\nuse \"shallow.rule\"",
	}
	examples := map[string]string{}
	row := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|.*?[^\\\\]\\| (?:`(.+)` )?\\|$")
	for _, m := range row.FindAllStringSubmatch(string(read(t, "../docs/errors.md").Data), -1) {
		example := strings.ReplaceAll(m[2], `\|`, "|")
		if !strings.HasPrefix(example, "ruleset") {
			example = prelude + example
		}
		if m[2] == "" {
			example = undescribable[m[1]]
		}
		examples[m[1]] = example
	}
	for _, m := range regexp.MustCompile(`(?m)^\tcode\w+ += "(.+)"`).FindAllStringSubmatch(string(read(t, "report.go").Data), -1) {
		found := diagnose(text(examples[m[1]]))
		if len(found) == 0 || found[len(found)-1].Code != m[1] {
			t.Errorf("%s: the documented example %q gives %v", m[1], examples[m[1]], found)
		}
		delete(examples, m[1])
	}
	for code := range examples {
		t.Errorf("%s is documented, but is no code", code)
	}
}

func TestLegalFiles(t *testing.T) {
	for _, path := range soundFiles(t) {
		if found := diagnose(read(t, path)); found != nil {
			t.Error(found)
		}
	}
}

func soundFiles(t testing.TB) []string {
	return glob(t, "testdata/legal/*.rule", "../rulesets/*.rule", "../examples/*.rule")
}
