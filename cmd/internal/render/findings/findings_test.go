package findings

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

func hostile() *Report {
	d := lang.Diagnostic{
		Place:    lang.Place{File: "a\n::error::b.rule", Line: 2, Column: 3, EndLine: 4, EndColumn: 1, Source: "\x1b[2J"},
		Severity: "warning", Code: "unused", Message: "100%\n::stop-commands::x \x1b[31m [link](http://example.com)",
	}
	w := &interp.Witness{Command: "eval", Args: []string{"-x", "name=$(id)"}}
	return &Report{Files: 1, Warnings: 1, Diagnostics: []Entry{{lint.Finding{Diagnostic: d, Witness: w}, "it's.rule"}}}
}

func TestGitHubKeepsTextAsText(t *testing.T) {
	var b strings.Builder
	hostile().GitHub(&b)
	want := `::warning file=a%0A%3A%3Aerror%3A%3Ab.rule,line=2,endLine=4,title=unused::100%25\x0a::stop-commands::x \x1b[31m [link](http://example.com)` +
		`%0ASee it: rulec eval -- "it's.rule" -x 'name=$(id)'` + "\n"
	if b.String() != want {
		t.Errorf("got  %s\nwant %s", b.String(), want)
	}
}

func TestTextSendsNothingToTheTerminal(t *testing.T) {
	var b strings.Builder
	hostile().Print(&term.Printer{W: &b})
	if strings.Contains(b.String(), "\x1b") || strings.Contains(b.String(), "\n::") {
		t.Errorf("got %q", b.String())
	}
}

func TestSARIFPointsAtItsRule(t *testing.T) {
	data, err := json.Marshal(hostile().SARIF("1"))
	if err != nil {
		t.Fatal(err)
	}
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleIndex int
				Message   struct{ Text string }
			}
		}
	}
	if err := json.Unmarshal(data, &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	if result := run.Results[0]; run.Tool.Driver.Rules[result.RuleIndex].ID != "unused" || strings.Contains(result.Message.Text, "link](") {
		t.Errorf("got %+v", result)
	}
}

func TestSARIFDoublesBraces(t *testing.T) {
	if got := message(`write "move walk { cost = 1 }", not {0}`)["text"]; got != `write "move walk {{ cost = 1 }}", not {{0}}` {
		t.Error(got)
	}
}
