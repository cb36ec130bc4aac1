package web

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulec/rulec/cmd/internal/service"
)

// On open squares, a speed of n reaches (2n+1)² cells.
const trek = `ruleset "Trek"
input speed: 0..9 = 2
terrain open = 1
terrain mud = 2
terrain rock = impassable
feature road
figure enemy
stance standing = 1
stance prone = 0
pool movement = speed
move walk {
  cost = terrain.cost
  forbid "too steep" when rise > 1
  forbid "occupied" when occupants.enemy > 0
}
multiplier crawling = 2 when stance == prone
test "a step costs 1" { plan "walk"; expect cost.movement == 1 }
`

const field = `# Seven by seven.
map
. . . . . . .
. . . . . . .
. . . . . . .
. . . S . . .
. . . . . . .
. . . . . . .
. . . . . . .

legend
S = open, place start
`

// A fixture is a workbench on files in a folder of its own.
type fixture struct {
	*testing.T
	*Workbench
	folder string
}

// start opens trek.rule and field.sketch, unless the options name others. Files are pairs of a name and a text.
func start(t *testing.T, o Options, files ...string) *fixture {
	t.Helper()
	f := &fixture{T: t, folder: t.TempDir()}
	files = append([]string{"trek.rule", trek, "field.sketch", field}, files...)
	for i := 0; i < len(files); i += 2 {
		f.write(files[i], files[i+1])
	}
	f.begin(o)
	return f
}

// noMap, as an option, opens the rules alone.
const noMap = "none"

func (f *fixture) begin(o Options) {
	f.Helper()
	if o.Rules == "" {
		o.Rules = "trek.rule"
	}
	if o.Map == "" {
		o.Map = "field.sketch"
	}
	if o.Rules, o.Map = f.path(o.Rules), f.path(o.Map); o.Map == f.path(noMap) {
		o.Map = ""
	}
	if o.Roster != "" {
		o.Roster = f.path(o.Roster)
	}
	var err error
	if f.Workbench, err = New(o); err != nil {
		f.Fatal(err)
	}
	// The race detector on a busy machine is slow enough to reach the real limit.
	f.quick.limit, f.slow.limit = time.Hour, time.Hour
}

func (f *fixture) path(name string) string { return filepath.Join(f.folder, name) }

// write replaces a file in one go, as editors do.
func (f *fixture) write(name, text string) {
	f.Helper()
	err := os.WriteFile(f.path("draft"), []byte(text), 0o600)
	if err == nil {
		err = os.Rename(f.path("draft"), f.path(name))
	}
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) read(name string) string {
	f.Helper()
	data, err := os.ReadFile(f.path(name))
	if err != nil {
		f.Fatal(err)
	}
	return string(data)
}

// question is about the files that were opened, with old replaced by new in the text of trek.rule.
func (f *fixture) question(oldNew ...string) *question {
	q := &question{Rules: service.Rules{File: f.options.Rules}, Map: fileMap}
	if oldNew != nil {
		q.Rules.Texts = map[string]string{f.options.Rules: strings.NewReplacer(oldNew...).Replace(trek)}
	}
	return q
}

// request is one that the page could have made. With no body it is a GET.
func (f *fixture) request(ctx context.Context, route string, body any) *http.Request {
	f.Helper()
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		var err error
		if data, err = json.Marshal(body); err != nil {
			f.Fatal(err)
		}
		method = http.MethodPost
	}
	r := httptest.NewRequestWithContext(ctx, method, "http://127.0.0.1:7853/"+f.token+"/"+route, bytes.NewReader(data))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Origin", "http://127.0.0.1:7853")
	return r
}

func (f *fixture) do(r *http.Request) *httptest.ResponseRecorder {
	out := httptest.NewRecorder()
	f.handler().ServeHTTP(out, r)
	return out
}

func ask[Answer any](f *fixture, route string, body any) (answer Answer) {
	f.Helper()
	out := f.do(f.request(f.Context(), "api/"+route, body))
	if err := json.Unmarshal(out.Body.Bytes(), &answer); err != nil || out.Code != http.StatusOK {
		f.Fatalf("%s: status %d, %v: %s", route, out.Code, err, out.Body)
	}
	return answer
}

func (f *fixture) refused(route string, body any, status int, reason string) {
	f.Helper()
	if out := f.do(f.request(f.Context(), "api/"+route, body)); out.Code != status || !strings.Contains(out.Body.String(), reason) {
		f.Errorf("%s: status %d, %.300s; want %d and %q", route, out.Code, out.Body, status, reason)
	}
}

func (f *fixture) version(name string) string {
	return ask[map[string]string](f, "versions", nil)[f.path(name)]
}
