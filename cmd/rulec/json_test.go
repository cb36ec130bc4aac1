package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// TestJSONFieldsAreDocumented keeps a field from being promised without a word in docs/json.md.
func TestJSONFieldsAreDocumented(t *testing.T) {
	t.Parallel()
	manual, s := strings.Join(readPage(t, "docs/json.md").lines, "\n"), newSession(t)
	if err := s.write("bad.rule", []byte("pool p\nmove go{ cost = 1 / rise }\ntest \"t\" { plan \"go\" }\n")); err != nil {
		t.Fatal(err)
	}
	// The keys of these objects are a game's own names.
	own := []string{"cost", "price", "left", "left_in_turn", "effects", "state", "reports", "choices", "facts"}
	for _, line := range []string{
		`cost sweat --from 0,0 "shift to=standing; jump @2,0; walk @3,0 @4,0 @5,0"`, "eval sweat 1", "reach sweat",
		"path sweat --from 0,0 --to 2,0", "path sweat --from 0,0 --to 2,0 --moves swim",
		"sweep sweat flop_speed=1..2", `sweep sweat flop_speed=1..2 --plan "walk x4"`,
		"show", "show sweat", "show sweat --source", "doc powersuit", "init new.rule",
		"test bad.rule", "fmt --check bad.rule", "lint bad.rule", "lint --explain negative-price",
		"diff powersuit_monsoon --map examples/maps/powersuit.sketch --to goal",
	} {
		out, err := s.run("rulec " + line + " --format json")
		var answer any
		if err != nil || json.NewDecoder(strings.NewReader(out)).Decode(&answer) != nil {
			t.Errorf("%s gives no JSON (%v):\n%s", line, err, out)
		}
		seen := map[string]bool{}
		var visit func(name string, x any)
		visit = func(name string, x any) {
			switch x := x.(type) {
			case []any:
				for _, member := range x {
					visit("", member)
				}
			case map[string]any:
				if slices.Contains(own, name) {
					return
				}
				for field, member := range x {
					if !seen[field] && !strings.Contains(manual, "`"+field+"`") {
						t.Errorf("%s: docs/json.md does not mention %q", line, field)
					}
					seen[field] = true
					visit(field, member)
				}
			}
		}
		visit("", answer)
	}
}
