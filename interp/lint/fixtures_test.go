package lint_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

var update = flag.Bool("update", false, "rewrite the list of checks in docs/lint.md")

// check lints a text, whose base may be the other under the name base.rule. It also holds every error
// of evaluation to its witness.
func check(t testing.TB, text, base string) *lint.Report {
	t.Helper()
	src := lang.Source{Name: "t.rule", Data: []byte(text)}
	resolve := func(from, name string, path bool) (lang.Source, error) {
		if name == "base.rule" {
			return lang.Source{Name: name, Data: []byte(base)}, nil
		}
		return rulefile.Resolve(from, name, path)
	}
	report, err := lint.Check(t.Context(), src, resolve)
	if err != nil {
		t.Fatal(err)
	}
	rules, err := interp.Compile(src, resolve)
	if err != nil {
		return report
	}
	for _, f := range report.Findings {
		if f.Witness == nil {
			if f.Severity == "error" {
				t.Errorf("%v has no witness", &f.Diagnostic)
			}
			continue
		}
		if f.Witness.Command == "eval" {
			_, err = rules.Eval(f.Witness.Args[0], f.Witness.Args[1:]...)
		} else {
			_, err = rules.Cost(strings.Join(f.Witness.Args, " "))
		}
		if d, failed := errors.AsType[*lang.Diagnostic](err); failed != (f.Severity == "error") || failed && d.Code != f.Code {
			t.Errorf("the witness %q of %v gives: %v", f.Witness.Args, &f.Diagnostic, err)
		}
	}
	return report
}

func codesOf(r *lint.Report) []string {
	var codes []string
	for _, f := range r.Findings {
		codes = append(codes, f.Code)
	}
	for range r.Sampled {
		codes = append(codes, "sampled")
	}
	return codes
}

func describe(r *lint.Report) string {
	var b strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&b, "\n%v [%s] %v", &f.Diagnostic, f.Code, f.Witness)
	}
	for _, gap := range r.Sampled {
		fmt.Fprintf(&b, "\n%v: sampled: %s", gap.Place, gap.Message)
	}
	return b.String()
}

func TestExamples(t *testing.T) {
	for _, e := range lint.Explanations() {
		if e.Wrong == "" {
			continue
		}
		t.Run(e.Code, func(t *testing.T) {
			wrong, right := check(t, e.Wrong, e.Base), check(t, e.Right, e.Base)
			if !slices.ContainsFunc(wrong.Findings, func(f lint.Finding) bool { return f.Code == e.Code && f.Severity == e.Severity }) {
				t.Errorf("the wrong example gives:%s", describe(wrong))
			}
			// The one line that mends a mistake of syntax is not a whole game, so it may draw warnings.
			if slices.ContainsFunc(right.Findings, func(f lint.Finding) bool { return e.Reason != "" || f.Severity == "error" }) || len(right.Sampled) > 0 {
				t.Errorf("the right example gives:%s", describe(right))
			}
		})
	}
}

func TestEveryCodeOfTheLanguageIsExplained(t *testing.T) {
	page, err := os.ReadFile("../../docs/errors.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|").FindAllSubmatch(page, -1)
	if len(rows) == 0 {
		t.Fatal("docs/errors.md lists no codes")
	}
	for _, row := range rows {
		if _, err := lint.Explain(string(row[1])); err != nil {
			t.Error(err)
		}
	}
}

// To rewrite the page: go test ./interp/lint -run TestPage -update
func TestPage(t *testing.T) {
	const path, heading = "../../docs/lint.md", "\n## The checks\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	intro, _, _ := strings.Cut(string(page), heading)
	want := intro + heading
	for _, severity := range []string{"error", "warning"} {
		want += "\n| " + strings.ToUpper(severity[:1]) + severity[1:] + " | Meaning |\n|---|---|\n"
		for _, e := range lint.Explanations() {
			if e.Reason != "" && string(e.Severity) == severity {
				want += fmt.Sprintf("| `%s` | %s |\n", e.Code, e.Summary)
			}
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Error("docs/lint.md differs from the fixtures; run go test ./interp/lint -run TestPage -update")
	}
}

func TestOwnRuleFilesAreClean(t *testing.T) {
	files, err := rulefile.Find([]string{"../../rulesets", "../../examples"})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			src, err := rulefile.Read(file)
			if err != nil {
				t.Fatal(err)
			}
			r, err := lint.Check(t.Context(), src, nil)
			if err != nil || len(r.Findings)+len(r.Sampled) > 0 || strings.Contains(string(src.Data), "lint:ignore") {
				t.Errorf("%v%s", err, describe(r))
			}
		})
	}
}
