package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A promise is one line of a release's answers.jsonl.
type promise struct {
	Args   []string
	Exit   int
	Answer any
}

// TestReleasedFilesKeepTheirAnswers runs the queries of every folder in testdata/released on the
// rule files and maps in it. Those folders never change: a release adds one.
func TestReleasedFilesKeepTheirAnswers(t *testing.T) {
	lists, _ := filepath.Glob("testdata/released/*/answers.jsonl")
	if lists == nil {
		t.Fatal("no release is frozen")
	}
	for _, list := range lists {
		t.Run(filepath.Base(filepath.Dir(list)), func(t *testing.T) {
			data, err := os.ReadFile(list)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(filepath.Dir(list))
			for line := range bytes.Lines(data) {
				var p promise
				if err := json.Unmarshal(line, &p); err != nil {
					t.Fatal(err)
				}
				if broken := p.check(); broken != "" {
					t.Errorf("rulec %s: %s", strings.Join(p.Args, " "), broken)
				}
			}
		})
	}
}

func (p *promise) check() (broken string) {
	var stdout, stderr bytes.Buffer
	if exit := run(append(p.Args, "--format", "json"), strings.NewReader(""), &stdout, &stderr); exit != p.Exit {
		return fmt.Sprintf("exit %d, want %d\n%s", exit, p.Exit, &stderr)
	}
	var got any
	if err := json.Unmarshal(stdout.Bytes(), &got); err != nil && p.Answer != nil {
		return err.Error()
	}
	return departure("answer", got, p.Answer)
}

// departure returns where an answer no longer holds all that the released one did. It may have more
// fields. Of wording, and of which among equal routes is given, only the type is promised.
func departure(path string, got, want any) string {
	free := []string{"message", "summary", "plan", "waypoints", "label", "args", "doc", "detail"}
	if fmt.Sprintf("%T", got) != fmt.Sprintf("%T", want) {
		return fmt.Sprintf("%s is %v, want %v", path, got, want)
	}
	if slices.Contains(free, path[strings.LastIndex(path, ".")+1:]) {
		return ""
	}
	switch want := want.(type) {
	case map[string]any:
		for key, part := range want {
			field, ok := got.(map[string]any)[key]
			if !ok {
				return path + " has lost " + key
			}
			if broken := departure(path+"."+key, field, part); broken != "" {
				return broken
			}
		}
	case []any:
		if got := got.([]any); len(got) != len(want) {
			return fmt.Sprintf("%s has %d entries, want %d", path, len(got), len(want))
		}
		for i, part := range want {
			if broken := departure(fmt.Sprintf("%s[%d]", path, i), got.([]any)[i], part); broken != "" {
				return broken
			}
		}
	default:
		if got != want {
			return fmt.Sprintf("%s is %v, want %v", path, got, want)
		}
	}
	return ""
}
