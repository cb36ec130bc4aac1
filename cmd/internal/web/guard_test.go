package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/maps/grid"
)

func TestGuard(t *testing.T) {
	f := start(t, Options{})
	for _, c := range []struct {
		title  string
		change func(*http.Request)
		want   int
	}{
		{"the page's own request", func(*http.Request) {}, 200},
		{"no Origin, as from curl", func(r *http.Request) { r.Header.Del("Origin") }, 200},
		{"localhost", func(r *http.Request) { r.Host = "localhost:9"; r.Header.Set("Origin", "http://localhost:9") }, 200},
		{"another Host", func(r *http.Request) {
			r.Host = "site.example:7853"
			r.Header.Set("Origin", "http://site.example:7853")
		}, 403},
		{"a Host that only begins well", func(r *http.Request) { r.Host = "localhost.example"; r.Header.Del("Origin") }, 403},
		{"another Origin", func(r *http.Request) { r.Header.Set("Origin", "http://site.example") }, 403},
		{"another port's Origin", func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:8000") }, 403},
		{"a sandboxed Origin", func(r *http.Request) { r.Header.Set("Origin", "null") }, 403},
		{"no token", func(r *http.Request) { r.URL.Path = "/api/save/rules" }, 403},
		{"part of the token", func(r *http.Request) { r.URL.Path = "/" + f.token[:10] + "/api/save/rules" }, 403},
		{"another run's token", func(r *http.Request) { r.URL.Path = "/" + start(t, Options{}).token + "/api/save/rules" }, 403},
		{"a form", func(r *http.Request) { r.Header.Set("Content-Type", "text/plain") }, 415},
		{"a GET", func(r *http.Request) { r.Method = http.MethodGet }, 404},
	} {
		f.write("trek.rule", trek)
		r := f.request(t.Context(), "api/save/rules", document{f.path("trek.rule"), "new", f.version("trek.rule")})
		c.change(r)
		out := f.do(r)
		if written := f.read("trek.rule") == "new"; out.Code != c.want || written != (c.want == 200) {
			t.Errorf("%s: status %d, written %v; want %d", c.title, out.Code, written, c.want)
		}
		if strings.Contains(out.Body.String(), f.token) || !strings.Contains(out.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: the answer gives the token away, or has no policy", c.title)
		}
	}
}

func TestServesOnlyThePage(t *testing.T) {
	f := start(t, Options{})
	for name, want := range map[string]string{"": "text/html", "main.js": "text/javascript", "theme.css": "text/css", "web.go": "", "%2e%2e/web.go": "", "trek.rule": ""} {
		out := f.do(f.request(t.Context(), name, nil))
		if served := out.Code == http.StatusOK; served != (want != "") || !strings.HasPrefix(out.Header().Get("Content-Type"), want) {
			t.Errorf("%q: status %d, type %s", name, out.Code, out.Header().Get("Content-Type"))
		}
	}
}

func TestListensOnLoopback(t *testing.T) {
	first, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = first.Close() }()
	second, err := Listen(0)
	if err != nil {
		t.Fatalf("a second workbench finds no port: %v", err)
	}
	defer func() { _ = second.Close() }()
	address := second.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		t.Errorf("listening on %v", address)
	}
	if _, err := Listen(address.Port); err == nil {
		t.Error("a port that was asked for is taken, and that is no error")
	}
}

func TestKeepsToItsFiles(t *testing.T) {
	const variant, private = `ruleset "Variant" extends "trek.rule"`, `ruleset "Private" oops`
	f := start(t, Options{Rules: "variant.rule"}, "variant.rule", variant, "private.rule", private)
	if files := ask[verdict](f, "check", f.question()).Files; !slices.Equal(files, []string{f.path("variant.rule"), f.path("trek.rule")}) {
		t.Errorf("the files are %q", files)
	}
	refusesBase := func(q *question) {
		t.Helper()
		if ds := ask[verdict](f, "check", q).Diagnostics; len(ds) != 1 || !strings.Contains(ds[0].Message, "files that it was started with") {
			t.Errorf("%v: got %v", q.Rules.Texts, ds)
		}
	}
	for _, base := range []string{"private.rule", f.path("private.rule"), "../private.rule", "absent.rule"} {
		q := f.question()
		q.Rules.Texts = map[string]string{q.Rules.File: `ruleset "V" extends "` + strings.ReplaceAll(base, `\`, "/") + `"`}
		refusesBase(q)
	}
	// Saving such a text must not let the file in either.
	ask[saved](f, "save/rules", document{f.path("variant.rule"), `ruleset "V" extends "private.rule"`, f.version("variant.rule")})
	refusesBase(f.question())

	other := f.path("private.rule")
	f.refused("file?name="+url.QueryEscape(other), nil, 403, "started with")
	f.refused("check", question{Rules: service.Rules{File: other}}, 403, "started with")
	f.refused("diff", question{Rules: service.Rules{File: f.path("trek.rule")}, Before: &service.Rules{File: other}}, 403, "started with")
	f.refused("save/rules", document{other, "new", digest([]byte(private))}, 403, "started with")
	f.refused("save/rules", document{f.path("new.rule"), "new", missing}, 403, "started with")
	f.refused("save/rules", document{f.path("field.sketch"), "new", f.version("field.sketch")}, 403, "not a rule file")
	f.refused("save/rules", document{"bundled:sweat.rule", "new", ""}, 403, "bundled")
	f.refused("ground", question{Rules: service.Rules{File: f.path("trek.rule")}, Map: "example:../fifth"}, 404, "no map")
	if f.read("private.rule") != private || f.read("field.sketch") != field {
		t.Error("a file was written")
	}
}

func TestLimits(t *testing.T) {
	f := start(t, Options{})
	with := func(change func(*question)) *question {
		q := f.question()
		change(q)
		return q
	}
	f.refused("check", f.question("Trek", strings.Repeat("x", maxRequestBytes)), 413, "16 MiB")
	f.refused("save/rules", document{f.path("trek.rule"), strings.Repeat("x", 3<<20), f.version("trek.rule")}, 413, "2 MiB")
	f.refused("check", []int{1}, 400, "cannot read the request")
	f.refused("reach", with(func(q *question) { q.Turns = maxTurns + 1 }), 422, "limit of 20")
	f.refused("route", with(func(q *question) { q.To = &grid.Cell{X: 7} }), 422, "off the map")
	f.refused("route", f.question(), 422, "needs a cell")
	for reason, s := range map[string]stroke{
		"limit of 200000":   {Paint: "raise", Cells: make([]grid.Cell, maxPainted+1)},
		"no paint":          {Paint: "glitter"},
		"between two cells": {Paint: "edge", Cells: make([]grid.Cell, 1)},
		"its level":         {Paint: "raise", Level: 1 << 30},
	} {
		f.refused("ground", with(func(q *question) { q.Strokes = []stroke{s} }), 422, reason)
	}
	f.write("field.sketch", strings.Repeat(strings.Repeat(".", 1025)+"\n", 1024))
	f.refused("ground", f.question(), 422, "limit of 1048576")
}

func TestWorkEndsWithItsRequest(t *testing.T) {
	f, room := start(t, Options{}), make(chan struct{}, 1)
	begun, ended := make(chan bool), make(chan error)
	work := func(ctx context.Context, _ *question) (int, error) {
		begun <- true
		<-ctx.Done()
		ended <- ctx.Err()
		return 0, ctx.Err()
	}
	server := httptest.NewServer(f.handle(post(&queue{room, time.Hour}, work)))
	defer server.Close()
	ctx, supersede := context.WithCancel(t.Context())
	go func() {
		r, _ := http.NewRequestWithContext(ctx, http.MethodPost, server.URL, strings.NewReader("{}"))
		r.Header.Set("Content-Type", "application/json")
		if out, err := server.Client().Do(r); err == nil {
			_ = out.Body.Close()
		}
	}()
	<-begun

	// The queue is full, so another request waits until its time is up, and never begins.
	out := httptest.NewRecorder()
	if f.handle(post(&queue{room, time.Millisecond}, work))(out, f.request(t.Context(), "", f.question())); out.Code != http.StatusServiceUnavailable {
		t.Errorf("behind a full queue: status %d", out.Code)
	}

	supersede()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the work ended with %v", err)
	}
}
