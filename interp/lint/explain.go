package lint

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/source"
)

// fixtures has the examples of each check, and language.txt with the codes of the checker. Each section
// of a text starts with a line "-- name --".
//
//go:embed fixtures/*.txt
var fixtures embed.FS

// An Explanation is the reason for a code, with examples.
type Explanation struct {
	Code     string          `json:"code"`
	Severity source.Severity `json:"severity"`
	// Summary is one sentence, and Reason may be several paragraphs.
	Summary string `json:"summary"`
	Reason  string `json:"reason"`
	// Wrong has the finding, and Right is the same, mended. If Base is not empty they are variants
	// of it, under the name base.rule. All three are empty where no example can be written down.
	Base  string `json:"base"`
	Wrong string `json:"wrong"`
	Right string `json:"right"`
}

// Explain returns the explanation of a code: one of lint's own, or of a mistake in syntax or types.
func Explain(code string) (Explanation, error) {
	all := Explanations()
	var known []string
	for _, e := range all {
		if known = append(known, e.Code); strings.EqualFold(e.Code, code) {
			return e, nil
		}
	}
	slices.Sort(known)
	advice := didYouMean(code, known)
	if advice == "" {
		advice = ". The codes are " + strings.Join(known, ", ")
	}
	return Explanation{}, fmt.Errorf("there is no code %q%s", source.Clip(code), advice)
}

// Explanations returns them all: first lint's own, then those of syntax and types.
func Explanations() []Explanation {
	var all []Explanation
	for _, c := range checks() {
		examples, severity := readFixture(c.code), source.Warning
		if c.isError {
			severity = source.Error
		}
		all = append(all, Explanation{c.code, severity, c.summary, c.reason, examples["base"], examples["wrong"], examples["right"]})
	}
	sections, own := readFixture("language"), codes(checks())
	for row := range strings.Lines(sections["codes"] + sections["warnings"]) {
		cells := strings.Split(strings.TrimSuffix(row, "\n"), "\t")
		e := Explanation{Code: cells[0], Severity: source.Error, Summary: cells[1]}
		if strings.Contains(sections["warnings"], row) {
			e.Severity = source.Warning
		}
		if len(cells) > 2 {
			e.Base, e.Wrong, e.Right = sections["base"], variant(cells[2]), variant(cells[3])
		}
		if !slices.Contains(own, e.Code) {
			all = append(all, e)
		}
	}
	return all
}

func variant(line string) string {
	if strings.HasPrefix(line, "ruleset") {
		return line + "\n"
	}
	return "ruleset \"Mine\" extends \"base.rule\"\n" + line + "\n"
}

func readFixture(name string) map[string]string {
	data, _ := fixtures.ReadFile("fixtures/" + name + ".txt") // it is embedded
	sections := map[string]string{}
	for _, part := range strings.Split("\n"+strings.ReplaceAll(string(data), "\r\n", "\n"), "\n-- ")[1:] {
		title, text, _ := strings.Cut(part, " --\n")
		sections[title] = strings.TrimRight(text, "\n") + "\n"
	}
	return sections
}
