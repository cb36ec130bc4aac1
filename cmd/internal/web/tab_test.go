package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience is how long a condition may take to come true. Only a failing test waits it out.
const patience = 90 * time.Second

// A browser opens windows. Those that it opens for one test share their storage.
type browser interface{ window(t *testing.T) window }

// A window is what the tests need of Chromium and of Firefox. Its methods fail the test.
type window interface {
	visit(address string)
	reload()
	close()
	// run gives the JSON of what a script comes to.
	run(script string) string
	// keys types, while any of "Control", "Shift" and "Alt" are held.
	keys(text string, held ...string)
	// point moves the mouse along a way, with its button down or not.
	point(down bool, way ...[2]float64)
	// downloads returns the folder that the next ones go to.
	downloads() string
}

// findProgram returns the first program that is there, or skips the test.
func findProgram(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("RULEC_REQUIRE_BROWSER") != "" {
		t.Fatalf("RULEC_REQUIRE_BROWSER is set, but there is no %s on PATH", names[0])
	}
	t.Skipf("skipping, as there is no %s on PATH", names[0])
	return ""
}

// A tab is a fixture's page in a browser. Its methods act as a user does, and fail the test.
type tab struct {
	*fixture
	window
	browser browser
	// address is the server's host and port, and stop stops it.
	address, url string
	stop         func()
}

func (f *fixture) open(in browser) *tab {
	f.Helper()
	return f.serve(in, "127.0.0.1:0").another()
}

func (f *fixture) serve(in browser, address string) *tab {
	f.Helper()
	l, err := net.Listen("tcp", address)
	if err != nil {
		f.Fatal(err)
	}
	var running sync.WaitGroup
	serving, cancel := context.WithCancel(context.Background())
	running.Go(func() {
		if err := f.Serve(serving, l); err != nil {
			f.Error(err)
		}
	})
	stop := func() { cancel(); running.Wait() }
	f.Cleanup(stop)
	return &tab{fixture: f, browser: in, address: l.Addr().String(), url: f.URL(l), stop: stop}
}

// another opens the same address in a new tab.
func (b *tab) another() *tab {
	b.Helper()
	next := *b
	next.window = b.browser.window(b.T)
	next.visit(b.url)
	return &next
}

// restart stops the server, and opens a tab on a new run at the same port.
func (b *tab) restart(o Options) *tab {
	b.Helper()
	b.stop()
	f := &fixture{T: b.T, folder: b.folder}
	f.begin(o)
	return f.serve(b.browser, b.address).another()
}

// eval runs a script, in which each %s is one of the arguments as JSON, and in Chromium load gives a module of the page.
func eval[T any](b *tab, script string, args ...any) (result T) {
	b.Helper()
	texts := make([]any, len(args))
	for i, arg := range args {
		texts[i], _ = json.Marshal(arg)
	}
	const load = `const load = (name) => import(document.getElementById("engine") ? "rulec/" + name : new URL(name, location.href).href);`
	text := b.run(`(async () => {` + load + `return JSON.stringify(await (` + fmt.Sprintf(script, texts...) + `) ?? null); })()`)
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		b.Fatalf("%s: %v", text, err)
	}
	return result
}

// await waits until look gives a text that holds want.
func (b *tab) await(what, want string, look func() string) {
	b.Helper()
	for end := time.Now().Add(patience); !strings.Contains(look(), want); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			b.Fatalf("%s is %.2000q; want %q in it", what, look(), want)
		}
	}
}

// shown gives the text of the visible elements that a selector finds, each between « and ».
func (b *tab) shown(selector string) string {
	b.Helper()
	return eval[string](b, `[...document.querySelectorAll(%s)].filter(e => e.checkVisibility())
		.map(e => "«" + (e.matches("textarea, input") ? e.value : e.textContent) + "»").join("")`, selector)
}

func (b *tab) see(selector, want string) {
	b.Helper()
	b.await(selector, want, func() string { return b.shown(selector) })
}

func (b *tab) reaches(cells int) {
	b.Helper()
	b.see("body:not(.stale, .awaits-ground) #reach-count", fmt.Sprintf("«%d cells in reach", cells))
}

func (b *tab) holds(file, want string) {
	b.Helper()
	b.await(file, want, func() string { return b.read(file) })
}

// click waits for a visible element with a text. It aims and clicks in one go, since answers may redraw the page at any time.
func (b *tab) click(selector, text string) {
	b.Helper()
	b.await("a click on "+selector+" "+text, "done", func() string {
		return eval[string](b, `(() => {
			const e = [...document.querySelectorAll(%s)].find(e => e.checkVisibility() && !e.disabled && e.textContent.includes(%s));
			e?.scrollIntoView({block: "nearest"});
			const r = e?.getBoundingClientRect();
			if (!e?.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2))) return e ? "covered" : "missing";
			e.click();
			return "done";
		})()`, selector, text)
	})
}

// choose gives a control a value.
func (b *tab) choose(selector, value string) {
	b.Helper()
	b.await(selector, "«"+value+"»", func() string {
		return eval[string](b, `(() => {
			const e = document.querySelector(%s);
			if (e) e.value = %s;
			for (const kind of e?.value ? ["input", "change"] : []) e.dispatchEvent(new Event(kind));
			return "«" + e?.value + "»";
		})()`, selector, value)
	})
}

// retype selects the first place where the editor has old, and types over it.
func (b *tab) retype(old, text string) {
	b.Helper()
	b.see("#text", old)
	eval[bool](b, `(() => {
		const area = document.getElementById("text"), old = %s, at = area.value.indexOf(old);
		area.focus();
		area.setSelectionRange(at, at + old.length);
		return true;
	})()`, old)
	b.keys(text)
}

func (b *tab) control(key string) {
	b.Helper()
	b.keys(key, "Control")
}

// at returns where on the screen a cell is, and spot where a point of the map is, once the page has been laid out and drawn.
func (b *tab) at(x, y int) [2]float64 {
	b.Helper()
	middle := [2]float64{float64(x) + 0.5, float64(y) + 0.5}
	if _, ok := b.window.(*chromiumWindow); ok {
		middle = eval[[2]float64](b, `(await load("survey.js")).survey().geometry.centre({x: %s, y: %s})`, x, y)
	}
	return b.spot(middle[0], middle[1])
}

func (b *tab) spot(x, y float64) [2]float64 {
	b.Helper()
	return eval[[2]float64](b, `(async () => {
		for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
		const map = document.getElementById("map"), [x, y, scale] = JSON.parse(map.dataset.camera), r = map.getBoundingClientRect();
		return [r.x + x + scale * %s, r.y + y + scale * %s];
	})()`, x, y)
}

// shows waits until the middle of a cell in the top row has a colour, give or take the browser's rounding.
func (b *tab) shows(x int, color string) {
	b.Helper()
	b.await(fmt.Sprintf("the colour of %d,0", x), color, func() string {
		at := b.at(x, 0)
		return eval[string](b, `(() => {
			const land = document.getElementById("land"), r = land.getBoundingClientRect(), want = %s.split(",");
			const copy = new OffscreenCanvas(1, 1).getContext("2d");
			copy.drawImage(land, Math.round(r.x - %s), Math.round(r.y - %s));
			const got = copy.getImageData(0, 0, 1, 1).data.slice(0, 3);
			return (got.every((part, i) => Math.abs(part - want[i]) <= 2) ? want : got).join();
		})()`, color, at[0], at[1])
	})
}

func (b *tab) hover(x, y int) {
	b.Helper()
	b.point(false, b.at(x, y))
}

func (b *tab) drag(fromX, fromY, toX, toY int) {
	b.Helper()
	b.point(true, b.at(fromX, fromY), b.at(toX, toY))
}

// downloaded waits for the file that an action downloads, and for a text in it. It returns the file's path.
func (b *tab) downloaded(name, want string, action func()) string {
	b.Helper()
	path := filepath.Join(b.downloads(), name)
	action()
	b.await("the download "+name, want, func() string { return readIfThere(path) })
	return path
}

func readIfThere(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// lacks fails if something that is shown now holds a text.
func (b *tab) lacks(selector, text string) {
	b.Helper()
	if got := b.shown(selector); strings.Contains(got, text) {
		b.Errorf("%s is %q, which should not hold %q", selector, got, text)
	}
}
