package handout

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

const trek = `
grid hex { size = 2; unit = "m" }
input speed: 1..12 = 6
# Whether the mover has wings, which few do.
input wings = false
# Whether the mover is hurt.
input hurt = false
input weather: fair | foul
state run_up: 0..3
terrain grass = 1
terrain bog = 3 { wet = true }
terrain cliff = impassable
stance upright = 1
stance prone = 0
edge river
figure enemy
pool points = speed
pool sweat
phase dash { fee sweat = 1 }
table wind {
  | weather | drag |
  | fair    | 1    |
  | foul    | 2.5  |
}
move walk { cost = terrain.cost; check "Balance" when terrain.wet }
move crawl { cost = terrain.cost; forbid "lie down first" when stance != prone }
move fly { cost = 1; forbid "no wings" when not wings; forbid "too slow" when run_up < 2 }
move climb { cost = 2 * rise; forbid "level" when rise <= 0; forbid "wet" when terrain == bog }
multiplier crawling = 3 on crawl
multiplier gusts = wind[weather].drag on fly
`

func handoutOf(t *testing.T, src lang.Source, settings ...string) *Handout {
	t.Helper()
	r, err := interp.Compile(src, nil)
	if err != nil {
		t.Fatal(err)
	}
	h, err := New(r, Options{Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func trekWith(t *testing.T, more string, settings ...string) *Handout {
	t.Helper()
	return handoutOf(t, lang.Source{Name: "trek.rule", Data: []byte(trek + more)}, settings...)
}

// rows returns a section as plain text, with | between its cells.
func rows(h *Handout, title string) (out []string) {
	for _, s := range h.Sections {
		for _, row := range s.Rows {
			var cells []string
			for _, c := range row {
				var lines []string
				for _, l := range c.Lines {
					lines = append(lines, l.plain())
				}
				cells = append(cells, strings.Join(lines, " / "))
			}
			if s.Title == title {
				out = append(out, strings.Join(cells, " | "))
			}
		}
	}
	return out
}

func TestChartPricesEachMoveWhereItIsAllowed(t *testing.T) {
	// The phase's fee is no part of a move's price. Crawling in the bog is 9, of 6 points.
	h := trekWith(t, "")
	want := []string{"Grass | 1 | 3 | 1 | 2", "Bog | 3† | 9* | 1 | —", "Cliff | — | — | — | —"}
	if got := rows(h, "Cost of a step"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if caption := h.Sections[0].Caption; !strings.Contains(caption, "Climb is priced up 1 level.") {
		t.Errorf("got %q", caption)
	}
}

func TestChartFacesAlongTheGrid(t *testing.T) {
	h := trekWith(t, `move sail { cost = facing / 30; forbid "into the wind" when facing == 0 or facing > 90 }`)
	if caption := h.Sections[0].Caption; !strings.Contains(caption, "Sail is priced with facing 60.") {
		t.Errorf("got %q", caption)
	}
}

func TestOwnSheetLeavesOutWhatCannotApply(t *testing.T) {
	const more = "rule limp on walk when hurt and speed > 9 and rise > 0 { cost = speed / 4 }"
	h := trekWith(t, more, "SPEED=10", "wings=false hurt=true")
	if got := rows(h, "Cost of a step")[1]; got != "Bog | 3† | 9 | —" {
		t.Errorf("got %q", got)
	}
	want := []string{"Crawling | crawl | × 3", "Limp | walk | + 2.5 points when the step goes up"}
	if got := rows(h, "Modifiers"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if !strings.Contains(string(h.Markdown()), "Not open to this mover: fly (no wings).") {
		t.Error("it does not say why there is no flying")
	}
	if got := rows(trekWith(t, more, "speed=9"), "Modifiers"); len(got) != 2 || !strings.Contains(got[1], "(fair 1, foul 2.5)") {
		t.Errorf("got %q", got)
	}
}

func TestDiscountsAreTakenOff(t *testing.T) {
	for clause, want := range map[string]string{
		"cost = -1":                  "− 1 point",
		"cost = -min(speed, 2)":      "− 2 points (speed, but at most 2)",
		"cost = -(speed - 6)":        "− 0 points (speed − 6)",
		"cost = -run_up":             "− run up",
		"cost = -(run_up + 1)":       "− (run up + 1)",
		"cost sweat = -(run_up + 1)": "− (run up + 1), in sweat",
		"cost = -(speed - 7)":        "+ 1 point (minus (speed − 7))",
		"cost = impassable":          "+ impassable",
	} {
		got := rows(trekWith(t, "rule knack on walk { "+clause+" }"), "Modifiers")
		if want = "Knack | walk | " + want; !slices.Contains(got, want) {
			t.Errorf("%s: want %q in %q", clause, want, got)
		}
	}
}

func TestConditionsInWords(t *testing.T) {
	for condition, want := range map[string]string{
		"rise > 1":                                "when the step goes up more than 1 level",
		"not rise > 0":                            "when the step does not go up",
		"rise <= -2":                              "when the step goes down at least 2 levels",
		"not (abs(rise) <= 2)":                    "when the step goes up or down more than 2 levels",
		"bearing > 60":                            "when the step is more than 60° from straight ahead",
		"terrain not in [grass, bog]":             "when the step enters anything but grass or bog",
		"edge.river and not from.wet":             "when the step crosses a river and the terrain being left is not wet",
		"occupants.enemy == 0":                    "when there is no enemy in the hex entered",
		"stance == prone and not wings":           "when the mover is prone, unless the mover has wings",
		"not (hurt or wings)":                     "unless the mover is hurt or the mover has wings",
		"not hurt or not wings":                   "unless the mover is hurt and the mover has wings",
		"hurt or not wings":                       "when the mover is hurt or it is not true that the mover has wings",
		"hurt and (wings or run_up >= 1)":         "when the mover is hurt and (the mover has wings or run up is at least 1)",
		"not (hurt and rise == 0)":                "when it is not true that the mover is hurt or the step goes up or down",
		"spent.points > floor(speed / 4)":         "when points spent this turn is more than (speed ÷ 4, rounded down) [1]",
		"speed == 6":                              "when speed is 6",
		"2 * (run_up - (rise + 1)) < left.points": "when 2 × (run up − (levels gained + 1)) is less than points left",
	} {
		got := rows(trekWith(t, `rule r on walk { forbid "no" when `+condition+" }"), "Restrictions")
		if want = "Walk | “No” " + want; !slices.Contains(got, want) {
			t.Errorf("%s: want %q in %q", condition, want, got)
		}
	}
}

func TestOnlyPassingTestsAreExamples(t *testing.T) {
	h := trekWith(t, `
test "bogs" { plan "walk x2 terrain=bog"; expect legal; plan "speed=2; walk terrain=bog"; expect not legal }
test "false" { plan "walk"; expect cost.points == 9 }`)
	got := rows(h, "Worked examples")
	if len(got) != 2 || got[0] != "Bogs | Walk ×2 into bog | costs 6 points, 1 sweat / roll Balance at step 1 and roll Balance at step 2" ||
		!strings.HasPrefix(got[1], " | With speed 2; walk into bog | Not allowed:") {
		t.Errorf("got %q", got)
	}
}

func TestTextStaysText(t *testing.T) {
	const evil = "<script>x</script> | [a](b) *c* \x1b"
	h := handoutOf(t, lang.Source{Name: "evil.rule", Data: fmt.Appendf(nil,
		"# - %s\nruleset \"</title>\"\n# %[1]s\nterrain t = 1 { color = \"red;background:url(x)\" }\nmove m { forbid \"<img>\" when rise > 0 }", evil)})
	page, markdown := string(h.HTML()), string(h.Markdown())
	for _, bad := range []string{"<script", "<img", "</title></title>", "url(", "\x1b"} {
		if strings.Contains(page, bad) {
			t.Errorf("the page has %q", bad)
		}
	}
	if want := "\n" + `\- \<script\>x\</script\> \| \[a\](b) \*c\* \\x1b` + "\n"; !strings.Contains(markdown, want) {
		t.Errorf("want %s in:\n%s", want, markdown)
	}
}

func TestEveryGameReadsAsWords(t *testing.T) {
	code := regexp.MustCompile(`==|!=|[<>]|\w\.[a-z]|…|\?`)
	for _, game := range rulefile.Games() {
		h := handoutOf(t, game.Source())
		for _, title := range []string{"Cost of a step", "Moves", "Worked examples"} {
			if rows(h, title) == nil {
				t.Errorf("%s has no %s", game.Name, title)
			}
		}
		for _, title := range []string{"Cost of a step", "Moves", "Modifiers", "Restrictions", "Rolls and effects", "What changes"} {
			for _, row := range rows(h, title) {
				if code.MatchString(row) {
					t.Errorf("%s: %s", game.Name, row)
				}
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		line  string
		times int
		want  string
	}{
		{"terrain t%d = 1\nmove m%[1]d {}\n", 51, "limit of 2500 prices"},
		{"move m%d {}\nrule r%[1]d { effect e = rise }\n", 500, "limit of 4 million parts"},
		{"move m%d {}\ntest \"t%[1]d\" { plan \"m0 x9000\"; expect legal }\n", 3, "limit of 20000 steps"},
	} {
		var b strings.Builder
		for i := range c.times {
			fmt.Fprintf(&b, c.line, i)
		}
		r, err := interp.Compile(lang.Source{Name: "vast.rule", Data: []byte(b.String())}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := New(r, Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want the %s, got %v", c.want, err)
		}
	}
}

func TestTheHandoutWorksOutWhatTheEngineDoes(t *testing.T) {
	h := trekWith(t, "move roll { cost = clamp(5, 7, 3) + rise }")
	if got := strings.Join(rows(h, "Moves"), "\n"); !strings.Contains(got, "3 + levels gained") {
		t.Errorf("clamp(5, 7, 3) is 3, but the handout says:\n%s", got)
	}
}

func TestTheChartSaysWhenTheNextStepMayDiffer(t *testing.T) {
	for rule, want := range map[string]bool{
		"rule wind on walk { cost = 1 when run_up == 0 }":                 false,
		"rule wind on walk { cost = 1 when run_up == 0; set run_up = 1 }": true,
	} {
		if caption := trekWith(t, rule).Sections[0].Caption; strings.Contains(caption, "first steps") != want {
			t.Errorf("%s: %s", rule, caption)
		}
	}
}
