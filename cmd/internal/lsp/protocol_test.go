package lsp_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMalformedMessagesAreRefusedOneByOne(t *testing.T) {
	framed := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	const parseError, invalidRequest = -32700, -32600
	e := start(t)
	for _, c := range []struct {
		raw      string
		id, code int
	}{
		{framed(`{"jsonrpc":`), 0, parseError},
		{framed(""), 0, parseError},
		{framed(`[]`), 0, invalidRequest},
		{framed(`{"jsonrpc":"2.0","id":77,"method":5}`), 77, invalidRequest},
		{"Content-Length: many\r\n\r\n{}", 0, parseError},
		{"Content-Length: 3\r\n\r\n{\"longer\": \"than it says\"}", 0, parseError},
		{"Content-Type: none\r\n\r\n" + strings.Repeat("{}", 1000), 0, 0},
	} {
		_, err := e.toServer.Write([]byte(c.raw))
		e.check(err)
		if c.code != 0 {
			if m := e.receive(); m.Error == nil || m.Error.Code != c.code || m.ID != c.id {
				t.Errorf("%q is answered with %+v", c.raw, m)
			}
		}
		e.call("textDocument/hover", object{"textDocument": object{"uri": e.uri("closed.rule")}, "position": position{}}, nil)
	}
}

func TestHalfOfASurrogatePairIsAnEditLikeAnother(t *testing.T) {
	e := start(t)
	e.write("a.rule", "pool mp")
	e.versions["a.rule"]++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri("a.rule"), "version": 2}, "contentChanges": json.RawMessage(`[{"text":"pool \ud83d"}]`)})
	e.same(e.diagnostics("a.rule", 1)[0].Code, "stray-character")
}

func TestABaseIsWatchedOnDisk(t *testing.T) {
	e := start(t, "base.rule", "input speed = 1")
	e.write("v.rule", "ruleset \"V\" extends \"base.rule\"\nreport r = sped")
	e.same(e.diagnostics("v.rule", 1)[0].Code, "unknown-name")
	base := filepath.Join(e.folder, "base.rule")
	e.check(os.WriteFile(base, []byte("input sped: 1..2"), 0o666))
	e.diagnostics("v.rule", 0)
	e.check(os.Remove(base))
	e.same(e.diagnostics("v.rule", 1)[0].Code, "bad-base")
}

func TestAnEditorThatCanWatchIsAskedTo(t *testing.T) {
	e := startWith(t, object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}})
	m := e.receive()
	e.same(m.Method+string(m.Params), `client/registerCapability{"registrations":[{"id":"rule-files","method":"workspace/didChangeWatchedFiles","registerOptions":{"watchers":[{"globPattern":"**/*.rule"}]}}]}`)
	e.send(object{"id": m.ID, "result": nil})
	e.call("shutdown", nil, nil)
}

func TestAnEditorWithoutCapabilities(t *testing.T) {
	e := startWith(t, object{})
	e.same(fmt.Sprint(e.server.Capabilities["renameProvider"], e.server.Capabilities["codeActionProvider"]), "true <nil>")
	at := e.write("a.rule", "# *Wet*.\nterrain m‸ud = 2\nterrain mud = 3\nmove walk { choose far: true | false; forbid \"no\" when far && far }")
	if related := e.diagnostics("a.rule", 2)[0].RelatedInformation; related != nil {
		t.Errorf("related places were not asked for: %v", related)
	}
	var hover struct{ Contents struct{ Kind, Value string } }
	e.call("textDocument/hover", at, &hover)
	e.same(fmt.Sprint(hover.Contents), "{plaintext terrain mud = 2\n\n*Wet*.}")

	var symbols, items []struct {
		Name, ContainerName string
		Kind                int
		Location            location
	}
	e.call("textDocument/documentSymbol", at, &symbols)
	if last := symbols[len(symbols)-1]; len(symbols) != 4 || last.Name != "far" || last.ContainerName != "walk" || last.Location.URI != e.uri("a.rule") {
		t.Errorf("the outline is %+v", symbols)
	}
	e.call("textDocument/completion", e.write("b.rule", "terrain mud = 1\nlet a = ‸"), &items)
	for _, one := range append(symbols, items...) {
		if one.Kind > 18 {
			t.Errorf("%+v has a kind that the protocol's first version lacks", one)
		}
	}
	var actions []object
	at["range"], at["context"] = span{End: position{9, 0}}, object{"diagnostics": []object{}}
	if e.call("textDocument/codeAction", at, &actions); len(actions) > 0 {
		t.Errorf("got the literals %v", actions)
	}
}

func TestOnlyTheKindsOfActionAskedFor(t *testing.T) {
	e := start(t)
	at := e.write("a.rule", "let a = true && false")
	at["range"] = span{End: position{1, 0}}
	for only, want := range map[string]int{"": 1, "quickfix": 1, "source.fixAll quickfix": 1, "refactor": 0, "source.organizeImports": 0, "quickfix.other": 0} {
		var actions []object
		at["context"] = object{"diagnostics": []object{}, "only": strings.Fields(only)}
		if e.call("textDocument/codeAction", at, &actions); len(actions) != want {
			t.Errorf("only %q gives %v", only, actions)
		}
	}
}

func TestURIsComeBackAsTheyWereSent(t *testing.T) {
	e := start(t)
	for _, uri := range []string{"file:///C:/Games/a.rule", "file:///c%3a/b.rule", "file:///tmp/(old)%20r%c3%a8gles+1/c@2.rule", "file:/tmp/d.rule", "untitled:Untitled-1"} {
		e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "rule", "version": 1, "text": "let a = 1\nreport b = a"}})
		at := object{"textDocument": object{"uri": uri}, "position": position{1, 11}, "newName": "c"}
		var found []location
		var edit workspaceEdit
		e.call("textDocument/definition", at, &found)
		e.call("textDocument/rename", at, &edit)
		if len(found) != 1 || found[0].URI != uri || len(edit.Changes[uri]) != 2 {
			t.Errorf("%s comes back as %v and %v", uri, found, edit)
		}
		for e.published[fmt.Sprint(uri, 1)] == nil {
			e.receive()
		}
	}
}
