package lsp_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rulec/rulec/cmd/internal/lsp"
)

// An editor drives a server over pipes. It shares no code with the server or its protocol library.
type editor struct {
	t        *testing.T
	folder   string
	toServer io.WriteCloser
	messages chan message
	done     chan error
	server   struct{ Capabilities object }
	lastID   int
	texts    map[string]string
	versions map[string]int
	// published holds the diagnostics that have come for each file, by its URI and version.
	published map[string][]diagnostic
}

type message struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct {
		Code    int
		Message string
	}
}

type (
	object   = map[string]any
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	location struct {
		URI   string
		Range span
	}
	textEdit struct {
		Range   span
		NewText string
	}
	workspaceEdit struct{ Changes map[string][]textEdit }
	diagnostic    struct {
		Range              span
		Severity           int
		Code, Message      string
		RelatedInformation []struct{ Location location }
	}
)

// start serves a new folder that holds some files, given as names and texts in turn.
func start(t *testing.T, files ...string) *editor {
	kinds := object{"valueSet": []int{1}}
	return startWith(t, object{"textDocument": object{
		"hover":              object{"contentFormat": []string{"markdown", "plaintext"}},
		"rename":             object{"prepareSupport": true},
		"publishDiagnostics": object{"relatedInformation": true},
		"completion":         object{"completionItemKind": kinds},
		"documentSymbol":     object{"hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds},
		"codeAction":         object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}}},
	}}, files...)
}

// startWith is start for an editor with those capabilities.
func startWith(t *testing.T, capabilities object, files ...string) *editor {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	fromEditor, toServer := io.Pipe()
	fromServer, toEditor := io.Pipe()
	e := &editor{
		t: t, folder: filepath.Join(t.TempDir(), "mes règles"), toServer: toServer, messages: make(chan message, 1000), done: make(chan error, 1),
		texts: map[string]string{}, versions: map[string]int{}, published: map[string][]diagnostic{},
	}
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(e.folder, pair[0])
		e.check(os.MkdirAll(filepath.Dir(path), 0o777))
		e.check(os.WriteFile(path, []byte(pair[1]), 0o666))
	}
	go func() { e.done <- lsp.Serve(fromEditor, toEditor, "test") }()
	go e.listen(bufio.NewReader(fromServer))
	t.Cleanup(func() { _, _ = toServer.Close(), fromServer.Close() })
	e.call("initialize", object{"processId": nil, "rootUri": e.uri(""), "capabilities": capabilities}, &e.server)
	e.notify("initialized", object{})
	return e
}

func (e *editor) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) listen(r *bufio.Reader) {
	for {
		header, err := textproto.NewReader(r).ReadMIMEHeader()
		if err != nil {
			return
		}
		length, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		body, _ := io.ReadAll(io.LimitReader(r, length))
		var m message
		if json.Unmarshal(body, &m) == nil {
			e.messages <- m
		}
	}
}

func (e *editor) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.folder, name)), "/")}).String()
}

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	e.check(err)
	_, err = fmt.Fprintf(e.toServer, "Content-Length: %d\r\n\r\n%s", len(body), body)
	e.check(err)
}

func (e *editor) notify(method string, params any) {
	e.send(object{"method": method, "params": params})
}

func (e *editor) receive() (m message) {
	e.t.Helper()
	select {
	case m = <-e.messages:
	case <-time.After(time.Minute):
		e.t.Fatal("the server says nothing")
	}
	if m.Method == "textDocument/publishDiagnostics" {
		var p struct {
			URI         string
			Version     int
			Diagnostics []diagnostic
		}
		e.check(json.Unmarshal(m.Params, &p))
		e.published[fmt.Sprint(p.URI, p.Version)] = p.Diagnostics
	}
	return m
}

// try makes a request, and returns the message of its error, or "".
func (e *editor) try(method string, params, result any) string {
	e.t.Helper()
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	m := e.receive()
	for m.ID != e.lastID || m.Method != "" {
		m = e.receive()
	}
	if m.Error != nil {
		return m.Error.Message
	}
	e.check(json.Unmarshal(m.Result, &result))
	return ""
}

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	if refusal := e.try(method, params, result); refusal != "" {
		e.t.Fatalf("%s: %s", method, refusal)
	}
}

// write opens or changes a file, and returns the parameters of a request at the ‸ in its text.
func (e *editor) write(name, marked string) object {
	before, _, _ := strings.Cut(marked, "‸")
	text := strings.Replace(marked, "‸", "", 1)
	e.texts[e.uri(name)] = text
	if e.versions[name]++; e.versions[name] == 1 {
		e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "languageId": "rule", "version": 1, "text": text}})
	} else {
		e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri(name), "version": e.versions[name]}, "contentChanges": []object{{"text": text}}})
	}
	line := before[strings.LastIndex(before, "\n")+1:]
	return object{"textDocument": object{"uri": e.uri(name)}, "position": position{strings.Count(before, "\n"), len(utf16.Encode([]rune(line)))}}
}

// diagnostics waits until the newest text of a file has so many.
func (e *editor) diagnostics(name string, count int) []diagnostic {
	e.t.Helper()
	for {
		if found := e.published[fmt.Sprint(e.uri(name), e.versions[name])]; found != nil && len(found) == count {
			return found
		}
		e.receive()
	}
}

// split returns the text of a file before a range, in it and after it.
func (e *editor) split(uri string, r span) (before, within, after string) {
	text, open := e.texts[uri]
	if !open {
		u, err := url.Parse(uri)
		e.check(err)
		data, err := os.ReadFile(filepath.FromSlash(u.Path))
		e.check(err)
		text = string(data)
	}
	offset := func(p position) int {
		lines := strings.SplitAfter(text, "\n")
		return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
	}
	return text[:offset(r.Start)], text[offset(r.Start):offset(r.End)], text[offset(r.End):]
}

// describe writes each location as its file, its line from 1, and what it covers.
func (e *editor) describe(locations ...location) string {
	var all []string
	for _, l := range locations {
		_, within, _ := e.split(l.URI, l.Range)
		all = append(all, fmt.Sprintf("%s:%d:%s", filepath.Base(l.URI), l.Range.Start.Line+1, within))
	}
	return strings.Join(all, " ")
}

func (e *editor) apply(edit workspaceEdit) {
	for uri, edits := range edit.Changes {
		for _, one := range slices.Backward(edits) {
			before, _, after := e.split(uri, one.Range)
			e.texts[uri] = before + one.NewText + after
		}
	}
}

func (e *editor) same(got, want string) {
	e.t.Helper()
	if got != want {
		e.t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
