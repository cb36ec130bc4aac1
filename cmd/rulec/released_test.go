package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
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
// fields. Of wording, only the type is promised.
func departure(path string, got, want any) string {
	free := []string{"message", "summary", "plan", "label", "args", "doc", "detail"}
	if fmt.Sprintf("%T", got) != fmt.Sprintf("%T", want) {
		return fmt.Sprintf("%s is %v, want %v", path, got, want)
	}
	name := path[strings.LastIndex(path, ".")+1:]
	if slices.Contains(free, name) {
		return ""
	}
	if list, ok := want.([]any); ok && name == "waypoints" && len(list) > 0 {
		return routeDeparture(path, got.([]any), list)
	}
	switch want := want.(type) {
	case map[string]any:
		for key, part := range want {
			field, ok := got.(map[string]any)[key]
			if !ok {
				return path + " has lost " + key
			} else if key == "risky" && standsIdle(want) && !standsIdle(got.(map[string]any)) {
				continue // a route that sets out at once is preferred to an equal one that waits, even at a risk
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

func standsIdle(answer map[string]any) bool {
	plan, _ := answer["plan"].(string)
	return strings.HasPrefix(plan, "next;")
}

// routeDeparture allows another of equal routes: one with the same start, the same last cell, and
// waypoints that have all their fields.
func routeDeparture(path string, got, want []any) string {
	if len(got) == 0 {
		return path + " is empty"
	}
	for i, waypoint := range got {
		fields, _ := waypoint.(map[string]any)
		for key, released := range want[0].(map[string]any) {
			if fmt.Sprintf("%T", fields[key]) != fmt.Sprintf("%T", released) {
				return fmt.Sprintf("%s[%d].%s is %v, want a %T", path, i, key, fields[key], released)
			}
		}
	}
	last := want[len(want)-1].(map[string]any)
	return cmp.Or(departure(path+"[0]", got[0], want[0]),
		departure(path+"[last]", got[len(got)-1], map[string]any{"x": last["x"], "y": last["y"]}))
}

func TestADepartureInAWaypointIsSeen(t *testing.T) {
	const released = `{"waypoints": [{"x": 0, "y": 0, "turn": 1}, {"x": 1, "y": 0, "turn": 1}, {"x": 2, "y": 0, "turn": 1}]}`
	for _, c := range []struct{ old, new, want string }{
		{`"x": 1, "y": 0`, `"x": 1, "y": 1`, ""},
		{`"x": 1, "y": 0, "turn": 1`, `"x": 1, "y": 0`, "answer.waypoints[1].turn is <nil>, want a float64"},
		{`"x": 2`, `"x": 3`, "answer.waypoints[last].x is 3, want 2"},
	} {
		var got, want any
		if err := errors.Join(json.Unmarshal([]byte(released), &want), json.Unmarshal([]byte(strings.Replace(released, c.old, c.new, 1)), &got)); err != nil {
			t.Fatal(err)
		}
		if broken := departure("answer", got, want); broken != c.want {
			t.Errorf("with %s: got %q, want %q", c.new, broken, c.want)
		}
	}
}
