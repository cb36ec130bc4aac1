package diff_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
	"github.com/rulec/rulec/lang"
)

// sides reads two rulesets from one text, in which «old¦new» marks where they part.
func sides(t testing.TB, text string) (before, after *interp.Ruleset) {
	t.Helper()
	var texts [2]string
	for i, piece := range strings.Split(text, "«") {
		edit, rest, _ := strings.Cut(piece, "»")
		if i == 0 {
			edit, rest = "", piece
		}
		old, now, _ := strings.Cut(edit, "¦")
		texts[0], texts[1] = texts[0]+old+rest, texts[1]+now+rest
	}
	return compile(t, texts[0]), compile(t, texts[1])
}

func summaries(r *diff.Report) (all []string) {
	for _, c := range r.Changes {
		all = append(all, c.Summary)
	}
	return all
}

const (
	mp     = "pool mp = 6; "
	walk   = "; move walk { cost = terrain.cost }"
	ground = "terrain floor = 1; terrain mud = 3; "
	phases = "pool mp; pool sweat; phase a { budget = 2 }; phase b { budget = 2 }; "
)

func TestTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"a renamed formula":           mp + "«let a = rise * rise¦let b = rise * rise»; move walk { cost = «a¦b» }",
		"a multiplier folded in":      mp + ground + "move walk { cost = «terrain.cost¦2 * terrain.cost» }; «multiplier m = 2¦»",
		"reordered rules":             mp + "«rule a { cost = 1 }; rule b { fee = 2 }¦rule b { fee = 2 }; rule a { cost = 1 }»" + walk,
		"a price that is forbidden":   mp + "terrain floor = 1; terrain mud = «3¦4»; move walk { cost = terrain.cost; forbid \"no\" when terrain == mud }",
		"a forbid within another":     mp + "move walk { forbid \"steep\" when rise > 1; «forbid \"cliff\" when rise > 5¦» }",
		"a reworded forbid":           mp + "move walk { forbid «\"steep\"¦\"too steep\"» when rise > 1 }",
		"a forbid as a price":         mp + "move walk { cost = 1; «forbid \"steep\"¦cost = impassable» when rise > 1 }",
		"a range as a forbid":         mp + "move leap { «range = 1..3¦range = 1..9; forbid \"far\" when distance > 3» }",
		"a range in part cells":       mp + "move leap { range = 1..«3¦3.5» }",
		"an allowance as a budget":    "«pool mp = 6¦pool mp; phase main { budget = 6 }»" + walk,
		"a budget that never binds":   mp + "rule cap { budget = «7¦8» }" + walk,
		"a pool that nothing draws":   mp + "pool spare = «1¦2»" + walk,
		"a check nobody can afford":   mp + "move walk { cost = 7; check \"Grit\" = «1¦2» }",
		"set as add":                  mp + "state heat: 0..3 clamped; move walk { «set heat = heat + 1¦add heat = 1» }",
		"clamping that never acts":    mp + "state heat: 0..3 «¦clamped»; move walk { set heat = 2 }",
		"the one phase's end":         mp + "state heat: 0..3 clamped; rule cool after «phase¦turn» { add heat = -1 }" + walk,
		"the one phase's reset":       mp + "state heat: 0..3 resets each «phase¦turn»" + walk,
		"a table as conditions":       mp + "input w: dry | wet; «table t {\n| w | n |\n| dry | 1 |\n| wet | 2 |\n}¦»; move walk { cost = «t[w].n¦if w == wet then 2 else 1» }",
		"an unread input":             mp + "«input luck: 1..6¦»" + walk,
		"an unread figure's reach":    mp + "figure enemy { reach = «1¦2» }" + walk,
		"a colour":                    mp + "terrain floor = 1 { color = «\"red\"¦\"blue\"» }" + walk,
		"any direction for one cell":  mp + "move walk { cost = 1; «¦any direction» }",
		"recovering more than all":    "pool mp = 3 { recovers = «3¦4» }" + walk,
		"a function written anew":     mp + "let half(x) = «x / 2¦0.5 * x»" + walk,
		"a renamed state":             mp + "state «heat¦warmth»: 0..3 clamped; move walk { cost = 1 + «heat¦warmth»; add «heat¦warmth» = 1 }",
		"two renamed states":          mp + "state «a¦y» = false; state «b¦x» = false; move walk { set «a¦y» = true; cost = 1 when «b¦x» }; move hop { set «b¦x» = «a¦y» }",
		"a renamed input":             mp + "input «n¦m»: 1..3; let f(x) = x * «n¦m»; move walk { cost = f(2) }",
		"a renamed choice":            mp + "move turn { choose «by¦turns»: 1..3; cost = «by¦turns» }",
		"a renamed pool":              "pool «mp¦ap» = 6; move walk { cost = 1; fee = 1 when left.«mp¦ap» < 3 }",
		"a sum of vast terms, sorted": mp + "input a: 1..999; input b: 1..999; input c: 1..999; move walk { cost = «a + b * c¦c * b + a» }",
	} {
		t.Run(name, func(t *testing.T) {
			before, after := sides(t, text)
			if r := compare(t, before, after, diff.Options{}); r.Verdict != diff.Same || r.Direction != diff.Same || len(r.Edits) == 0 && name != "reordered rules" {
				t.Errorf("%s with %d edits: %q %q", r.Verdict, len(r.Edits), summaries(r), r.Unsettled)
			}
		})
	}
}

func TestChanges(t *testing.T) {
	const vast = "input a: 1..900; input b: 1..900; input c: 1..900; input weather: fair | foul; "
	for _, tc := range []struct{ text, direction, want string }{
		{mp + "terrain floor = 1; terrain mud = «3¦4»" + walk, diff.Harder, "walk into mud: 3 → 4 mp"},
		{"pool mp; " + vast + ground + "move walk { cost = a «¦+ (if b == 777 and weather == foul and terrain == mud then 1 else 0)» }", diff.Harder,
			"walk into mud when b is 777 and weather is foul: 1 → 2 mp (always +1)"},
		{mp + "move walk { forbid \"steep\" when rise > «1¦2» }", diff.Easier, `walk when rise is 2: refused: "steep" → allowed`},
		{mp + "input n: 1..3; move walk { cost = «n¦2» }", diff.Mixed, "walk when n is 1: 1 → 2 mp|walk when n is 3: 3 → 2 mp"},
		{mp + "input n: 0..2; move walk { cost = «1¦if n > 0 then 1 else 1 / n» }", diff.Mixed, `walk when n is 0: 1 mp → error: "this divides by zero"`},
		{mp + "terrain floor = 1; terrain bog = «2¦impassable»; move walk { cost = 1 }", diff.Harder, `walk into bog: allowed → refused: "bog is impassable"`},
		{mp + "edge fence «¦= impassable»" + walk, diff.Harder, `walk when edge.fence: allowed → refused: "the fence is in the way"`},
		{mp + "move leap { range = 1..«2¦3» }", diff.Easier, "leap: range 1..2 → 1..3"},
		{mp + "move leap { range = 2; «¦any direction» }", diff.Easier, "leap: along the grid's lines → in any direction"},
		{mp + "grid hex; move leap { range = 2; «any direction¦» }", diff.Harder, "leap: in any direction → along the grid's lines"},
		{mp + "terrain floor = 1; terrain wall = impassable; move leap { range = 2; «¦passes over» }", diff.Easier,
			`leap when crossed.cost is impassable: refused: "leap cannot cross an impassable cell" → allowed`},
		{mp + "move walk { cost = 1.5; round «up¦down» }", diff.Easier, "walk: 2 → 1 mp"},
		{"pool mp = «6¦5»" + walk, diff.Harder, "mp per turn: 6 → 5"},
		{"grid free; pool mp = «2000¦2001»; move walk { cost = distance }", diff.Easier, "mp per turn: 2000 → 2001"},
		{"pool mp = 3 { recovers = «1¦2» }" + walk, diff.Easier, "mp regained each turn: 1 → 2"},
		{"pool mp = «9¦12» { recovers = 1 }; rule pace { budget = 3 }" + walk, diff.Easier, "mp in reserve: 9 → 12"},
		{"pool mp; phase a { budget = 2 }; phase b { budget = «2¦3» }" + walk, diff.Easier, "mp in the phase b: 2 → 3"},
		{"pool mp; phase a { budget = 2 }; phase b { budget = 4; fee = «1¦2» }" + walk, diff.Harder, "the fee in the phase b: 1 → 2 mp"},
		{phases + "move leap { cost = 3; «¦spans a, b» }", diff.Easier, "leap in the phase a: may run on into no other phase → b"},
		{"pool mp; phase a { budget = 1 }; phase b { budget = «1¦0» }; move leap { cost = 2; spans a, b }", diff.Harder, "mp in the phase b: 1 → 0"},
		{"pool mp; phase a times «2¦3» { budget = 2 }" + walk, diff.Easier, "the phase a: comes 2 → 3 times"},
		{"pool mp; «phase a { budget = 2 }; phase b { budget = 3 }¦phase b { budget = 3 }; phase a { budget = 2 }»" + walk, diff.Mixed, "the phases of a turn: a, b → b, a"},
		{phases + "state n: 0..1 resets each «phase¦turn»" + walk, diff.Mixed, "n: resets each phase → each turn"},
		{phases + "rule tire after turn { cost sweat = «1¦2» }" + walk, diff.Harder, "ending the turn: 1 → 2 sweat"},
		{"pool mp; state n: 0..9 clamped; phase a times 3 { budget = 2 }; rule up after phase { add n = 1 }; rule r after turn { forbid \"no\" when n == «1¦0» }" + walk,
			diff.Easier, `ending the turn when n is 0: refused: "no" → allowed`},
		{mp + "state n: 0..2 «clamped¦»; move walk { add n = 1 }", diff.Mixed,
			`walk when n is 2: n afterwards: 2 → error: "n would be 3, but it can only be 0..2"`},
		{mp + "move walk { check \"Grit\" = «10¦12» }", diff.Harder, `walk: check "Grit" 10 → 12`},
		{mp + "move walk { «effect fall = 2¦» }", diff.Mixed, "walk: drops effect fall = 2"},
		{"pool mp; phase a times 2 { budget = 2 }; phase «b¦c» { budget = 3 }" + walk, diff.Mixed, "the phases of a turn: a, b → a, c"},
		{mp + "input «n¦m»: 1..3; move walk { cost = 1; fee = «1¦2» when «n¦m» == 3 }", diff.Harder, "walk when m is 3: 2 → 3 mp"},
		{mp + "state «n¦m»: 0..1; move walk { set «n¦m» = «1¦0» }", diff.Mixed, "walk: m afterwards: 1 → 0"},
		{"pool «mp¦ap» = 6; move walk { cost «mp¦ap» = «1¦2» }", diff.Harder, "walk: 1 → 2 ap"},
		{"pool mp; move walk { cost = 1 + 2 * max(rise, 0); «¦maximum = 50» }", diff.Easier, "walk when rise is at least 25: 51 → 50 mp with rise=25 (-1 or more)"},
		{"pool mp; move walk { cost = 1; «¦fee = 1 when rise ^ 2 > 150» }", diff.Harder, "walk when rise ^ 2 > 150: 1 → 2 mp"},
		{mp + "input w = 1; move walk { cost = 1; «¦fee = 1 when w % 7 == 6 and w > 20» }", diff.Harder, "walk when w % 7 == 6 and w > 20: 1 → 2 mp"},
		{mp + "move walk { cost = 1; «¦fee = 1 when rise * (rise + 1) == 156 and rise > 0 and rise < 50» }", diff.Harder, "walk when rise * (rise + 1) == 156 and rise > 0 and rise < 50: 1 → 2 mp"},
		{mp + "terrain open = «1¦2»; terrain rough = «3¦4»; terrain road = 1" + walk, diff.Harder, "walk into open: 1 → 2 mp|walk into rough: 3 → 4 mp"},
		{mp + "terrain open = «1¦2»; terrain rough = «3¦4»" + walk, diff.Harder, "walk into open: 1 → 2 mp|walk into rough: 3 → 4 mp"},
		{mp + "terrain open, rough = 1; table t {\n| terrain | n |\n| open | «1¦2» |\n| rough | «3¦4» |\n}; move walk { cost = t[terrain].n }", diff.Harder,
			"walk into open: 1 → 2 mp|walk into rough: 3 → 4 mp"},
		{mp + "input grip: 1..9; move walk { cost = 1; «¦fee = 1 when rise > grip» }", diff.Harder, "walk when rise > grip: 1 → 2 mp"},
		{mp + "input grip: 1..9; move walk { forbid \"steep\" when rise «>¦>=» grip }", diff.Harder,
			`walk when not (rise > grip) and rise >= grip: allowed → refused: "steep"`},
		{"pool mp; input a: 1..9; input b: 1..9; move walk { cost = «a¦max(a, b)» }", diff.Harder, "walk when b is at least 2 (not always; for example with a=1 b=2): 1 → 2 mp (+1 to +8)"},
		{mp + "move walk { «¦check \"Climb\" = 5 + max(rise, 0)» }", diff.Harder, `walk: adds check "Climb" (5 or more)`},
		{"grid free; pool mp; move walk { cost = «floor(distance / 20)¦min(floor(distance / 20), 1)» }", diff.Easier,
			"walk (not always; for example with distance=40): 2 → 1 mp (-1 or more)"},
		{mp + "report cover = «1¦2»" + walk, diff.Mixed, "the report cover: 1 → 2"},
		{mp + "input n: 1..9 = «3¦4»" + walk, diff.Mixed, "the default of n: 3 → 4"},
		{mp + "input n: 1..«9¦8»" + walk, diff.Mixed, "the values of n: 1..9 → 1..8"},
		{mp + "input n: «1..3¦4..6»; move walk { cost = n }", diff.Mixed, "the default of n: 1 → 4|the values of n: 1..3 → 4..6"},
		{mp + "«input n: 1..3¦input n = false»" + walk, diff.Mixed, "the values of n: 1..3 → false or true"},
		{mp + "«input n: 1..3¦choose n: 1..3 each turn»" + walk, diff.Mixed, "n: input → turn's choice"},
		{mp + "move turn { choose by: 1..«2¦3» }", diff.Easier, "the values of turn's by: 1..2 → 1..3"},
		{mp + "move turn { choose by: 1..3 = «1¦2»; cost = by }", diff.Mixed, "the default of turn's by: 1 → 2"},
		{mp + "«¦input hard = false»; move walk { cost = 1; «¦cost = 1 when hard» }", diff.Harder, "walk when hard: 1 → 2 mp"},
		{mp + "«¦move hop { cost = 1 }»" + walk, diff.Easier, "the move hop: added"},
		{mp + "«terrain floor = 1; terrain mud = 3¦terrain mud = 3; terrain floor = 1»" + walk, diff.Mixed, "the default terrain: floor → mud"},
		{mp + "stance «up, down¦down, up» = 1" + walk, diff.Mixed, "the default stance: up → down"},
		{"«pool a; pool b¦pool b; pool a»; move walk { cost a = 1; cost b = 1 }", diff.Mixed, "the best route: least a, then b → least b, then a"},
		{mp + "grid «square¦hex»" + walk, diff.Mixed, "the grid: square → hex"},
		{mp + "grid square { size = «5¦2»; unit = \"ft\" }" + walk, diff.Mixed, "the width of a cell: 5 → 2 ft"},
		{mp + "grid square { unit = «\"ft\"¦\"m\"» }" + walk, diff.Mixed, `the grid's unit: "ft" → "m"`},
		{mp + "footprint = «1¦2»" + walk, diff.Mixed, "the mover's footprint: 1 → 2 cells"},
		{mp + "figure enemy { reach = «1¦2» }; move walk { cost = 1 + near.enemy }", diff.Mixed, "the reach of the figure enemy: 1 → 2"},
		{mp + "terrain floor = 1 { aliases = [«\"open\"¦\"clear\"»] }" + walk, diff.Mixed, `what maps call the terrain floor: now also "clear", and no longer "open"`},
		{mp + "terrain floor = 1; terrain lava = 1 { hot = «true¦false» }; move leap { range = 2; effect burn when crossed.hot }", diff.Mixed,
			"crossed.hot for a cell in lava: true → false"},
		{mp + "let twice(x) = x * «2¦3»" + walk, diff.Mixed, "the formula twice(x) when x is not 0: 2 → 3 with x=1 (always ×1.5)"},
		{mp + ground + "let slow(t) = t.cost > «2¦3»" + walk, diff.Mixed, "the formula slow(t) when t is mud: true → false"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			before, after := sides(t, tc.text)
			r := compare(t, before, after, diff.Options{})
			if got := strings.Join(summaries(r), "|"); got != tc.want || r.Direction != tc.direction || r.Verdict != diff.Different || !r.Exhaustive {
				t.Errorf("%s, %s %q:\n got %s\nwant %s", r.Verdict, r.Direction, r.Unsettled, got, tc.want)
			}
			if problem := judgeWitnesses(r, before, after); problem != "" {
				t.Error(problem)
			}
		})
	}
}

func TestARareChangeAmongVastDomains(t *testing.T) {
	before, after := sides(t, `pool mp; input a: 1..900; input b: 1..900; input c: 1..900; input stat: 1..900; input weather: fair | foul
		`+ground+`move walk { cost = a * b * c }
		rule rare when terrain == mud and weather == foul { fee = «1¦2» when stat == 613 }`)
	r := compare(t, before, after, diff.Options{})
	if r.Verdict != diff.Different || len(r.Changes) != 1 || !strings.Contains(r.Changes[0].Summary, "into mud when weather is foul and stat is 613") {
		t.Errorf("%s: %q", r.Verdict, summaries(r))
	}
}

func TestALengthThatIsNowRounded(t *testing.T) {
	before, after := sides(t, "grid free; pool mp; move walk { cost = distance; «¦round up to 0.25» }")
	if r := compare(t, before, after, diff.Options{}); r.Direction != diff.Harder || judgeWitnesses(r, before, after) != "" {
		t.Errorf("%s: %q", r.Direction, summaries(r))
	}
}

func TestARenamedInputIsListedAndPinnedByEitherName(t *testing.T) {
	before, after := sides(t, mp+"input «n¦m»: 1..3; move walk { cost = 1; fee = «1¦2» when «n¦m» == 3 }")
	for setting, want := range map[string]string{"n=2": diff.Same, "m=2": diff.Same, "n=3": diff.Different, "m=3": diff.Different} {
		r := compare(t, before, after, diff.Options{Settings: []string{setting}})
		if r.Verdict != want || !slices.Equal(r.Renames, []diff.Rename{{Kind: "input", Old: "n", New: "m"}}) {
			t.Errorf("%s: %s, with %v", setting, r.Verdict, r.Renames)
		}
	}
}

func TestAnInputForAnotherPurposeIsNoRename(t *testing.T) {
	before, after := sides(t, mp+"«input dark = false; multiplier d = 2 when dark¦input wet = false; rule r when wet { fee = 2 }»"+walk)
	if r := compare(t, before, after, diff.Options{}); len(r.Renames) > 0 || r.Direction != diff.Mixed {
		t.Errorf("%s, with %v", r.Direction, r.Renames)
	}
}

func TestAWitnessIsOfItsOwnSentence(t *testing.T) {
	// Through a door at a quarter speed, the price goes from 5 to 8, which no budget allows.
	before, after := sides(t, `input speed: 1..6 = 3; input slow = false; pool mp = speed; edge door
		move walk { cost = 1; «fee¦cost» = 1 when edge.door }; multiplier m = if slow then 4 else 1.5`)
	r := compare(t, before, after, diff.Options{})
	i := slices.IndexFunc(r.Changes, func(c diff.Change) bool { return c.Effect == "5 → 8 mp" })
	if i < 0 || !slices.Contains(r.Changes[i].Witness.Args, "slow=true") {
		t.Errorf("%+v", r.Changes)
	}
}

func TestManyChangesCutTheWorkShort(t *testing.T) {
	const vast = "pool mp; input a: 1..70; input b: 1..70; input c: 1..70; move walk { cost = «a * (b + c)¦a * b + a * c» }"
	var moves strings.Builder
	for i := range 21 {
		fmt.Fprintf(&moves, "; move hop%d { cost = «1¦2» }", i)
	}
	for text, want := range map[string]bool{vast: true, vast + moves.String(): false} {
		before, after := sides(t, text)
		if r := compare(t, before, after, diff.Options{}); r.Exhaustive != want || (len(r.Unsettled) == 0) != want {
			t.Errorf("with %d changes, %q is unsettled", len(r.Changes), r.Unsettled)
		}
	}
}

func TestSameIsNotSaidOfASample(t *testing.T) {
	before, after := sides(t, "pool mp; input a: 1..9000; input b: 1..9000; input c: 1..9000; move walk { cost = «a * (b + c)¦a * b + a * c» }")
	if r := compare(t, before, after, diff.Options{}); r.Verdict != diff.NoneFound || r.Exhaustive || r.Cases == 0 || len(r.Unsettled) != 1 {
		t.Errorf("%s after %d cases: %q", r.Verdict, r.Cases, r.Unsettled)
	}
}

func TestOptions(t *testing.T) {
	before, after := sides(t, mp+"input weather: fair | foul; «¦input luck: 1..6»; move walk { cost = 1 }; move leap { cost = 1; «¦fee = 1 when weather == foul» }")
	for _, tc := range []struct {
		o    diff.Options
		want string
	}{
		{diff.Options{}, diff.Different},
		{diff.Options{Moves: []string{"walk"}}, diff.Same},
		{diff.Options{Settings: []string{"weather=fair", "luck=2"}}, diff.Same},
		{diff.Options{Settings: []string{"weather=foul"}, Moves: []string{"leap"}}, diff.Different},
	} {
		if r := compare(t, before, after, tc.o); r.Verdict != tc.want || judgeWitnesses(r, before, after) != "" {
			t.Errorf("%+v: %s %q", tc.o, r.Verdict, summaries(r))
		}
	}
	for _, o := range []diff.Options{{Moves: []string{"wlak"}}, {Settings: []string{"wether=foul"}}, {Settings: []string{"luck=7"}}} {
		if _, err := diff.Compare(t.Context(), before, after, o); err == nil {
			t.Errorf("%+v is accepted", o)
		}
	}
}

func TestEdits(t *testing.T) {
	before, after := sides(t, `pool mp = «6¦6.0» # «old¦new» comment
		terrain floor = 1; terrain «mud, snow = 3¦snow = (3)»
		move walk { «cost = 1; fee = 2¦fee = 3
		   cost=1» }
		«¦let x = 1»`)
	var got []string
	for _, e := range compare(t, before, after, diff.Options{}).Edits {
		got = append(got, fmt.Sprint(e.Action, " ", e.Kind, " ", e.Name, " ", len(e.Old), len(e.New)))
	}
	if want := []string{"changed move walk 1 1", "added let x 0 1", "removed terrain mud 1 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOldTests(t *testing.T) {
	before, after := sides(t, mp+`let «price¦toll» = «1¦2»; move walk { cost = «price¦toll» }
		«test "holds" { plan "walk"; expect legal }
		test "breaks" { plan "walk"; expect cost.mp == 1 }
		test "names what is gone" { expect price == 1 }
		test "failed before" { plan "walk"; expect cost.mp == 5 }¦»`)
	tests := compare(t, before, after, diff.Options{}).Tests
	if b := tests.Broken; tests.Run != 3 || len(b) != 2 || b[0].Title != "breaks" || b[0].Place.Line != 3 || b[1].Title != "names what is gone" {
		t.Errorf("%+v", tests)
	}
}

func variants(t testing.TB, each func(name string, base, variant *interp.Ruleset)) {
	t.Helper()
	for _, game := range rulefile.Games() {
		if game.Kind != "variant" {
			continue
		}
		variant, err := interp.Load(game.Name)
		if err != nil {
			t.Fatal(err)
		}
		base, err := diff.Base(variant)
		if err != nil {
			t.Fatal(err)
		}
		each(game.Name, base, variant)
	}
}

func TestVariants(t *testing.T) {
	variants(t, func(name string, base, variant *interp.Ruleset) {
		r := compare(t, base, variant, diff.Options{})
		if problem := judgeWitnesses(r, base, variant); problem != "" || r.Verdict != diff.Different || !r.Exhaustive || len(r.Changes) > 8 {
			t.Errorf("%s is %s with %d changes %q: %s", name, r.Verdict, len(r.Changes), r.Unsettled, problem)
		}
		for _, c := range r.Changes {
			if len(c.Old.Lines)+len(c.New.Lines) == 0 || c.Test == "" {
				t.Errorf("%s: %s has no lines or no test", name, c.Summary)
			}
			old := strings.TrimSuffix(strings.TrimPrefix(r.Old, "bundled:"), ".rule")
			if !passes(name, c.Test) || passes(old, c.Test) {
				t.Errorf("%s: this should pass under the new rules only:\n%s", name, c.Test)
			}
		}
	})
}

func passes(game, test string) bool {
	r, err := interp.Compile(lang.Source{Name: "t.rule", Data: []byte("ruleset \"T\" extends " + game + "\n" + test)}, nil)
	if err != nil {
		return false
	}
	run, err := r.Test()
	return err == nil && len(run.Tests[0].Failures) == 0
}

func TestReformatted(t *testing.T) {
	for _, game := range rulefile.Games() {
		text := string(game.Source().Data)
		squeezed := strings.NewReplacer("\n\n", "\n", " = ", "=", "\n  ", "\n\t").Replace(text)
		if r := compare(t, compile(t, text), compile(t, squeezed), diff.Options{}); r.Verdict != diff.Same || len(r.Edits)+len(r.Tests.Broken)+r.Cases > 0 {
			t.Errorf("%s: %s after %d cases, with edits %v", game.Name, r.Verdict, r.Cases, r.Edits)
		}
	}
}

func TestOneCoreSaysWhatManyDo(t *testing.T) {
	before, _ := interp.Load("three_action")
	after, _ := interp.Load("three_action_doubled")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, _ := json.Marshal(compare(t, before, after, diff.Options{}))
	runtime.GOMAXPROCS(8)
	if many, _ := json.Marshal(compare(t, before, after, diff.Options{})); string(one) != string(many) {
		t.Errorf("one core:\n%s\nmany:\n%s", one, many)
	}
}

func TestCancelled(t *testing.T) {
	before, after := sides(t, "pool mp = «5¦6»"+walk)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := diff.Compare(ctx, before, after, diff.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkVariants(b *testing.B) {
	variants(b, func(name string, base, variant *interp.Ruleset) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compare(b, base, variant, diff.Options{})
			}
		})
	})
}

func TestZeroValuesGiveErrors(t *testing.T) {
	game := compile(t, mp+"move walk { cost = 1 }")
	for _, none := range []*interp.Ruleset{nil, {}} {
		_, old := diff.Compare(t.Context(), none, game, diff.Options{})
		_, now := diff.Compare(t.Context(), game, none, diff.Options{})
		if _, base := diff.Base(none); old == nil || now == nil || base == nil || len(diff.Renames(none, game)) > 0 {
			t.Errorf("got %v, %v and %v", old, now, base)
		}
	}
}

func TestARowOfTwoTerrainsHasBothLines(t *testing.T) {
	before, after := sides(t, "pool mp; terrain road = 1\nterrain mud = «3¦4»\nterrain snow = «3¦4»"+walk)
	if r := compare(t, before, after, diff.Options{}); len(r.Changes) != 1 || len(r.Changes[0].Old.Lines) != 2 || len(r.Changes[0].New.Lines) != 2 {
		t.Errorf("%+v", r.Changes)
	}
}
