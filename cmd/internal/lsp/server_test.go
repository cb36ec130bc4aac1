package lsp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/cmd/internal/lsp"
)

const base = `ruleset "Forêt 🌲"
# How far one goes, in *cells*.
input célérité: 1..9 = 6
input load: light | heavy
terrain pré = 1
terrain forêt = 2 { wet = true }
stance standing, prone = 1
pool movement = célérité
let dash = célérité * 2
move walk { forbid "🐌 lent" when célérité < 2; cost = terrain.cost }
table wind { | load | drag |; | light | 1 |; | heavy | 2 | }
test "🌲" { plan "walk terrain=forêt célérité=3"; expect cost.movement == 2 }
`

const heading = "ruleset \"V\" extends \"base.rule\"\n"

func TestDiagnosticsAndQuickFixes(t *testing.T) {
	e := start(t, "base.rule", base)
	at := e.write("v.rule", heading+"rule r { forbid \"🌲é\" when célé‸rite > 1 }\r\ninput pré = 1")
	found := e.diagnostics("v.rule", 2)
	e.same(found[0].Code+" "+e.describe(location{e.uri("v.rule"), found[0].Range}), "unknown-name v.rule:2:célérite")
	e.same(e.describe(found[1].RelatedInformation[0].Location), "base.rule:5:pré")

	var actions []struct{ Edit workspaceEdit }
	here := at["position"].(position)
	e.call("textDocument/codeAction", object{"textDocument": at["textDocument"], "range": span{here, here}, "context": object{"diagnostics": []any{}}}, &actions)
	if len(actions) != 1 {
		t.Fatalf("there are %d quick fixes", len(actions))
	}
	e.apply(actions[0].Edit)
	e.same(e.texts[e.uri("v.rule")], heading+"rule r { forbid \"🌲é\" when célérité > 1 }\r\ninput pré = 1")
}

func TestAnUnsavedBaseReachesItsVariant(t *testing.T) {
	e := start(t, "base.rule", base)
	e.write("v.rule", heading+"pool noise 1")
	e.diagnostics("v.rule", 1)
	e.write("base.rule", base+"let oops = nothing")
	e.same(e.diagnostics("base.rule", 1)[0].Code, "unknown-name")
	for _, d := range e.diagnostics("v.rule", 2) {
		if strings.Contains(d.Message, "nothing") {
			e.same(e.describe(location{e.uri("v.rule"), d.Range}, d.RelatedInformation[0].Location), `v.rule:1:"base.rule" base.rule:13:nothing`)
			return
		}
	}
	t.Error("the base's mistake is not shown")
}

func TestCompletion(t *testing.T) {
	e := start(t, "base.rule", base)
	// A want that ends in … gives only the first words.
	for text, want := range map[string]string{
		"ter‸":                                 "ruleset module use grid …",
		"override terrain ‸":                   "pré forêt",
		"grid ‸":                               "square hex free areas",
		"rule r on walk, ‸":                    "walk",
		"rule r after ‸":                       "turn phase",
		"rule r on walk ‸":                     "after when",
		"phase p {\n  ‸\n}":                    "fee budget",
		"move m {\n  cost ‸\n}":                "movement",
		"move m { round ‸ }":                   "up down nearest",
		"move m { cost = terrain.‸ }":          "cost wet",
		"move m {\n  cost = left.‸":            "movement",
		"move m { cost = wind[load].d‸ }":      "drag load",
		"move m { cost = wind[‸] }":            "light heavy …",
		"move m { cost = 1 when load == ‸ }":   "light heavy",
		"move m { set stance = ‸ }":            "standing prone",
		"move m { cost = 1 + (2 *\n ‸) }":      "célérité load dash wind move …",
		"let f(x) = ‸x":                        "x célérité …",
		"let a = terrain in [pré, ‸]":          "pré forêt from",
		"terrain t = 1 { ‸ }":                  "wet aliases color",
		"test \"t\" { expect cost.‸ }":         "movement",
		"test \"t\" { expect ‸ }":              "legal cost …",
		"test \"t\" { plan \"walk; ‸\" }":      "walk next end …",
		"test \"t\" { plan \"walk load=‸\" }":  "light heavy",
		"test \"t\" { for rise: 0..1, ‸ }":     "célérité load move …",
		"test \"t\" { reach ‸ }":               "turns moves safe likeliest where as",
		"test \"t\" { reach moves ‸ }":         "walk",
		"test \"t\" { reach \"load=‸\" }":      "light heavy",
		"test \"t\" { path \"a\" minimize ‸ }": "movement",
		"# a comment ‸":                        "",
		"move m { forbid \"too ‸\" }":          "",
	} {
		var items []struct{ Label string }
		e.call("textDocument/completion", e.write("v.rule", heading+text), &items)
		var labels []string
		for _, item := range items {
			labels = append(labels, item.Label)
		}
		if n := len(strings.Fields(want)) - 1; strings.HasSuffix(want, "…") && len(labels) > n {
			labels = append(labels[:n], "…")
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestHover(t *testing.T) {
	e := start(t, "base.rule", base)
	for text, want := range map[string]string{
		"let a = \"🌲\" == \"\" or célé‸rité > 1": "```rule\ninput célérité: 1..9 = 6\n```\n\nHow far one goes, in \\*cells\\*.\n\nDefault: 6",
		"let a = lo‸ad == light + broken":        "```rule\ninput load: light | heavy\n```\n\nDefault: light",
		"let a = da‸sh":                          "```rule\nlet dash = célérité * 2\n```\n\nWith the defaults: 12",
		"let a = ri‸se":                          "```rule\nrise\n```\n\nThe levels that the step gains; negative downhill.",
		"rule r { f‸ee = 2 }":                    "```rule\nfee = 1\n```\n\nAdds to the price, after multipliers.",
		"let a = 1 ‸ + 2":                        "",
	} {
		var hover struct{ Contents struct{ Value string } }
		e.call("textDocument/hover", e.write("v.rule", heading+text), &hover)
		e.same(hover.Contents.Value, want)
	}
}

func TestDefinition(t *testing.T) {
	e := start(t, "base.rule", base)
	for text, want := range map[string]string{
		heading + "let a = terrain == for‸êt":                "base.rule:6:forêt",
		heading + "let a = terrain.w‸et":                     "base.rule:6:wet",
		heading + "override move wa‸lk {}":                   "base.rule:10:walk",
		heading + "let f(x) = ‸x":                            "v.rule:2:x",
		heading + "test \"t\" { plan \"walk lo‸ad=heavy\" }": "base.rule:4:load",
		heading + "let a = ri‸se":                            "",
		"ruleset \"V\" extends \"ba‸se.rule\"":               "base.rule:1:",
	} {
		var found []location
		e.call("textDocument/definition", e.write("v.rule", text), &found)
		e.same(e.describe(found...), want)
	}
	var found []location
	e.call("textDocument/definition", e.write("v.rule", "ruleset \"V\" extends sweat\nrule r on wa‸lk {}"), &found)
	if got := e.describe(found...); !strings.HasPrefix(got, "sweat.rule:") || !strings.HasSuffix(got, ":walk") {
		t.Errorf("in a bundled game, the definition is %q", got)
	}
}

func TestReferencesAndRename(t *testing.T) {
	const other = "ruleset \"W\" extends \"../base.rule\"\noverride input célérité = 4\nlet slow = célérité < 3\n"
	e := start(t, "base.rule", base, "more/w.rule", other, "apart.rule", "input célérité = 1")
	at := e.write("v.rule", heading+"let twice = 2 * célé‸rité")
	var found []location
	at["context"] = object{"includeDeclaration": false}
	e.call("textDocument/references", at, &found)
	e.same(strings.ReplaceAll(e.describe(found...), ":célérité", ""), "base.rule:8 base.rule:9 base.rule:10 base.rule:12 w.rule:3 v.rule:2")

	var edit workspaceEdit
	at["newName"] = "speed"
	e.call("textDocument/rename", at, &edit)
	e.apply(edit)
	e.same(e.texts[e.uri("base.rule")]+e.texts[e.uri("more/w.rule")]+e.texts[e.uri("v.rule")]+e.texts[e.uri("apart.rule")],
		strings.ReplaceAll(base+other+heading+"let twice = 2 * célérité", "célérité", "speed"))
}

func TestRenameRefusesToChangeTheRules(t *testing.T) {
	e := start(t, "base.rule", base)
	for _, c := range [][3]string{
		{heading + "let ‸a = 1", "load", "would break"},
		{heading + "let ‸a = 1\nlet b = a + rise", "rise", "already means"},
		{heading + "let f(‸x) = x + dash", "dash", "already means"},
		{heading + "let ‸a = 1", "two words", "cannot be a name"},
		{heading + "let ‸a = 1", "else", "cannot be a name"},
		{heading + "let a = ‸rise", "climb", "built in"},
		{heading + "let ‸a = 1\nlet b = a +", "c", "mend the errors"},
		{"ruleset \"V\" extends sweat\nrule r on wa‸lk {}", "stroll", "bundled game"},
	} {
		at := e.write("v.rule", c[0])
		at["newName"] = c[1]
		if refusal := e.try("textDocument/rename", at, nil); !strings.Contains(refusal, c[2]) {
			t.Errorf("%q to %s: the refusal is %q", c[0], c[1], refusal)
		}
	}
}

func TestOutlineAndFormatting(t *testing.T) {
	e := start(t)
	at := e.write("v.rule", "terrain  pré,森=1 # 🌲\nmove go{choose to:terrain}")
	var symbols []struct {
		Name, Detail string
		Children     []struct{ Name string }
	}
	e.call("textDocument/documentSymbol", at, &symbols)
	e.same(fmt.Sprint(symbols), "[{pré terrain []} {森 terrain []} {go move [{to}]}]")

	var edits []textEdit
	at["options"] = object{"tabSize": 2, "insertSpaces": true}
	e.call("textDocument/formatting", at, &edits)
	e.apply(workspaceEdit{map[string][]textEdit{e.uri("v.rule"): edits}})
	e.same(e.texts[e.uri("v.rule")], "terrain pré, 森 = 1 # 🌲\nmove go { choose to: terrain }\n")
}

// Whatever has been typed so far, and wherever the cursor is, every request gets an answer.
func TestHalfWrittenFiles(t *testing.T) {
	e := start(t)
	for cut := range base + " " {
		for _, text := range []string{base[:cut] + "‸", base[:cut] + "‸" + base[cut:]} {
			at := e.write("v.rule", text)
			for _, method := range []string{"completion", "hover", "definition", "documentSymbol"} {
				e.call("textDocument/"+method, at, nil)
			}
		}
	}
}

func TestLifecycle(t *testing.T) {
	e := start(t)
	if e.try("textDocument/moniker", object{}, nil) == "" || e.try("textDocument/hover", object{"position": "here"}, nil) == "" {
		t.Error("an unknown method or wrong parameters get no error")
	}
	e.notify("textDocument/didChange", object{"textDocument": 1})
	e.call("textDocument/hover", object{"textDocument": object{"uri": e.uri("closed.rule")}, "position": position{9, 9}}, nil)
	e.call("shutdown", nil, nil)
	e.notify("exit", nil)
	e.check(<-e.done)

	e = start(t)
	e.notify("exit", nil)
	if err := <-e.done; !errors.Is(err, lsp.ErrNoShutdown) {
		t.Errorf("exit without shutdown gives %v", err)
	}
}

func TestLint(t *testing.T) {
	const game = "input n: 0..3 = 1\ninput spare = true\npool mp = 6\nmove walk { forbid \"🐌\" when rise > 1; cost = 6 / n }\n"
	e := start(t)
	e.write("v.rule", game)
	found := e.diagnostics("v.rule", 2)
	for i, want := range []string{"2 v.rule:2:spare", "1 v.rule:4:6 / n"} {
		e.same(fmt.Sprint(found[i].Severity, " ", e.describe(location{e.uri("v.rule"), found[i].Range})), want)
	}
	if !strings.Contains(found[1].Message, "n=0") {
		t.Errorf("the message has no witness: %s", found[1].Message)
	}
	e.write("v.rule", strings.NewReplacer("0..3", "1..3", "input spare = true\n", "").Replace(game))
	e.diagnostics("v.rule", 0)
}
