package diff_test

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/diff"
)

const (
	step1   = "; move walk { cost = 1 }"
	cheaper = "pool mp = 6; terrain floor = 1; terrain mud = «2¦1»" + walk
	dodge   = `pool mp = 6; move walk { cost = 1; check "d" = 4 }; `
	large   = "footprint = 2; pool mp = 6; terrain floor = 1; "
)

// TestWholePlans has the edits whose verdict or direction no single step gives away. Where a plan is
// given, the two sides must answer it differently.
func TestWholePlans(t *testing.T) {
	for name, tc := range map[string]struct{ text, direction, plan string }{
		"recovery in a turn without moves": {
			`choose pace: go | nap each turn; pool mp = 5 { recovers = if pace == nap then «3¦2» else 1 }; move walk { cost = 1; forbid "asleep" when pace == nap }`,
			diff.Harder, "walk x5; end; end pace=nap; walk x4 pace=go"},
		"more owed than a shrunken reserve holds": {
			"state hurt = false; let most = if hurt then 1 else 5; pool mp = most «{ recovers = most }¦»; move fall { range = 0; set hurt = true }" + step1,
			diff.Easier, "walk x5; fall; end; walk"},
		"recovery that fails": {"input n: 0..1; pool mp = 3 { recovers = «n - 1¦max(n - 1, 0)» }; move walk { }", diff.Mixed, "end"},
		"recovery where each turn must move": {
			`pool mp = 5 { recovers = «2¦1» }; state went = false resets each turn; rule r after turn { forbid "go on" when not went }; move walk { cost = 1; set went = true }`,
			diff.Harder, "walk x5; end; walk x2"},
		"recovery of what is never owed":       {"pool mp = 5 { recovers = «2¦3» }; rule slow { budget = 2 }" + step1, diff.Same, ""},
		"recovery of all that an input allows": {"input speed: 1..6; pool mp = speed «{ recovers = speed }¦»" + step1, diff.Same, ""},
		"recovery in weather that stops play": {
			`input storm = false; pool mp = 4 { recovers = if storm then «2¦1» else 0 }; move walk { cost = 1; forbid "storm" when storm }`,
			diff.Harder, "walk x4; end; storm=true; end; storm=false; walk x2"},
		"a limit that the phases undercut":   {"pool mp = «5¦6»; phase a { budget = 2 }; phase b { budget = 2 }" + step1, diff.Same, ""},
		"a budget as a forbid":               {`pool mp = 9; move run { cost = 2; «budget = 4¦forbid "far" when spent.mp + 2 > 4» }` + step1, diff.Same, ""},
		"a forbid that is not quite a limit": {`pool mp = 9; move run { cost = 2; «budget = 4¦forbid "far" when spent.mp >= 4» }` + step1, diff.Easier, "walk x3; run"},

		"state that shows only before its reset": {
			"pool mp = 3; state far = false resets each turn; rule r after turn { set far = spent.mp «>=¦>» 2 }" + step1, diff.Mixed, "walk x2; end"},

		"what is left of a reserve in a later turn": {
			`pool mp = 4 { recovers = 1 }; move aim { range = 0; forbid "tired" when «left.mp¦4 - spent.mp» < 2 }` + step1, diff.Easier, "walk x4; end; aim"},

		"a run-up that is cut short":     {cheaper + `; move jump { forbid "run first" when spent.mp < 2 }`, diff.Mixed, "walk terrain=mud; jump"},
		"a move that takes what is left": {cheaper + "; move aim { range = 0; cost = 2 * floor(left.mp / 5) }", diff.Mixed, "walk terrain=mud; aim"},
		"state that notes a long walk":   {cheaper + `; state fast = false; rule r { set fast = spent.mp >= 2 }; move jump { forbid "slow" when not fast }`, diff.Mixed, ""},
		"tiring with what is spent":      {cheaper + "; pool sweat; rule r after turn { cost sweat = floor(spent.mp / 2) }", diff.Easier, ""},
		"a move that needs some left":    {cheaper + `; phase a { }; phase b { }; move aim { range = 0; forbid "late" when left.mp < 3 or spent.mp != 0 }`, diff.Easier, ""},
		"a shorter leap that is dearer":  {"pool mp; move leap { range = «2¦1»..3; cost = 4 - distance }", diff.Mixed, "leap"},
		"a toll on what is left":         {"pool mp = «4¦5»; rule toll after turn { cost = 1 }" + step1, diff.Mixed, "walk x4; end"},
		"a toll for each phase":          {"pool mp; pool sweat; phase a times «2¦3» { budget mp = 2 }; rule r after phase { cost sweat = 1 }" + step1, diff.Mixed, "end"},
		"a step that fits a dear phase": {
			"pool mp; pool sweat; phase a { budget = 2; fee sweat = 1 }; phase b { budget = 4 }; move walk { cost = «3¦2» }", diff.Mixed, "walk"},
		"a gait that is gone":        {"choose gait: «slow | fast¦slow» each turn; " + cheaper, diff.Mixed, "gait=fast; walk"},
		"a terrain that is gone":     {cheaper + "; «terrain ice = 1¦»", diff.Mixed, "walk terrain=ice"},
		"a terrain that is new":      {"pool mp; terrain floor = «1¦2»; «¦terrain ice = 9»" + walk, diff.Harder, ""},
		"a counter that stops later": {cheaper + `; state n: 0..«2¦3» clamped; rule r { add n = 1; forbid "spent" when n > 2 }`, diff.Mixed, "walk x4"},
		"doors that open":            {"pool mp; «¦edge door»; move walk { cost = «1¦2» }", diff.Mixed, ""},

		"another terrain under a large mover": {
			large + "terrain hill = «2¦1»; terrain wood = «3¦1»; move walk { cost = «terrain.cost¦if terrain == wood then 3 else if terrain == hill then 2 else 1» }", diff.Easier, ""},
		"a forbidden terrain that comes to count": {
			large + `terrain hill = 2; terrain wood = «3¦1»; move walk { cost = terrain.cost; forbid "steep" when terrain == hill }`, diff.Mixed, ""},
		"state that decides which terrain is dearest": {
			large + "terrain mud = 1 + n; terrain hill = 2; state n: 0..2 clamped; move walk { cost = «1¦0»; set n = 0 when left.mp < 6 }" +
				`; move leap { range = 2; add n = 2; forbid "stuck" when terrain == mud }`, diff.Mixed, ""},
		"a doubling that comes with another terrain": {
			large + "terrain hill = 1; terrain mud = «2¦1»; move aim { range = 0; cost = left.mp }; multiplier twice = 2 when terrain == hill" + step1, diff.Mixed, ""},
		"only the dearest cost counts": {large + "terrain hill = 2; terrain wood = «3¦1»" + walk, diff.Easier, ""},
		"terrains that nothing reads":  {large + "terrain hill = 2; terrain wood = «3¦1»" + step1, diff.Same, ""},

		"a lower chance":                {dodge + `roll "d" = chance("d6", target«¦ + 1»)`, diff.Harder, "walk"},
		"a higher target, rolled under": {strings.Replace(dodge, "= 4", "= «4¦5»", 1) + `roll "d" = chance_at_most("d6", target)`, diff.Easier, "walk"},
		"the same chance by other dice": {dodge + `roll "d" = «chance("d6", target)¦chance("d20", 11)»`, diff.Same, ""},
		"a second reroll":               {dodge + `roll "d" = 1/2; reroll luck = «1¦2»`, diff.Easier, "walk x2"},
		"a reroll that is renamed":      {dodge + `roll "d" = 1/2; reroll «luck¦fate» = 1`, diff.Same, ""},

		"a test that gives an amount spent": {
			`pool mp = 3; pool sweat; rule r after turn { cost sweat = «1¦2» when spent.mp > 9 }; test "t" { plan "end spent.mp=10"; expect cost.sweat == 1 }` + step1,
			diff.Mixed, "end spent.mp=10"},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := sides(t, tc.text)
			r := compare(t, before, after, diff.Options{})
			if problem := judgeWitnesses(r, before, after); r.Direction != tc.direction || !r.Exhaustive || problem != "" {
				t.Errorf("%s %q %q %q %s", r.Direction, summaries(r), r.Doubts, r.Unsettled, problem)
			}
			if w := (&interp.Witness{Command: "cost", Args: []string{tc.plan}}); tc.plan != "" && replay(before, w) == replay(after, w) {
				t.Errorf("both sides answer %q alike", tc.plan)
			}
		})
	}
}

func TestADoubtNamesItsLine(t *testing.T) {
	// No plan is short enough to be found, so the rule alone must put the direction in doubt.
	before, after := sides(t, "pool mp = 90000; move walk { cost = «2¦1» }\n"+`move jump { forbid "run first" when spent.mp < 80000 }`)
	if r := compare(t, before, after, diff.Options{}); r.Direction != diff.Mixed || len(r.Doubts) != 1 || !strings.Contains(r.Doubts[0], "game.rule:2") {
		t.Errorf("%s: %q", r.Direction, r.Doubts)
	}
}
