package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// patience is how long a condition may take to come true. Only a failing test waits it out.
const patience = 90 * time.Second

// launch starts a headless browser, or skips the test where there is none.
func launch(t *testing.T) context.Context {
	t.Helper()
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, _ = exec.LookPath(name); path != "" {
			break
		}
	}
	if path == "" && os.Getenv("RULEC_REQUIRE_BROWSER") != "" {
		t.Fatal("RULEC_REQUIRE_BROWSER is set, but there is no Chromium or Chrome on PATH")
	} else if path == "" {
		t.Skip("skipping the tests in a browser: there is no Chromium or Chrome on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// A tab is a fixture's page in the browser. Its methods act as a user does, and fail the test.
type tab struct {
	*fixture
	ctx context.Context
	// stop stops the server.
	stop context.CancelFunc
}

// open serves the fixture, and fails its test if the page's script throws or breaks its policy.
func (f *fixture) open(browser context.Context) *tab {
	f.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		f.Fatal(err)
	}
	var running sync.WaitGroup
	serving, stop := context.WithCancel(context.Background())
	running.Go(func() {
		if err := f.Serve(serving, l); err != nil {
			f.Error(err)
		}
	})
	ctx, closeTab := chromedp.NewContext(browser)
	f.Cleanup(func() { closeTab(); stop(); running.Wait() })
	b := &tab{f, ctx, stop}
	if err := chromedp.Do(ctx); err != nil {
		f.Fatal(err)
	}
	messages := chromedp.Console(ctx)
	running.Go(func() {
		for m, err := range messages {
			if err == nil && !strings.Contains(m.Text, "Failed to load resource") {
				f.Errorf("the console says: %+v", m)
			}
		}
	})
	b.do(chromedp.EmulateViewport(1366, 768), chromedp.Navigate(f.URL(l)))
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// eval runs a script, in which each %s is one of the arguments as JSON.
func eval[T any](b *tab, script string, args ...any) T {
	b.Helper()
	texts := make([]any, len(args))
	for i, arg := range args {
		texts[i], _ = json.Marshal(arg)
	}
	var result T
	b.do(func(ctx context.Context, target *chromedp.Target) (_ chromedp.Void, err error) {
		result, err = chromedp.Evaluate[T](fmt.Sprintf(script, texts...), chromedp.EvalAwaitPromise)(ctx, target)
		return chromedp.Void{}, err
	})
	return result
}

// await waits until look gives a text that holds want.
func (b *tab) await(what, want string, look func() string) {
	b.Helper()
	for end := time.Now().Add(patience); !strings.Contains(look(), want); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			b.Fatalf("%s is %q; want %q in it", what, look(), want)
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
	b.do(chromedp.KeyEvent(text))
}

func (b *tab) control(key string) {
	b.Helper()
	b.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// at returns where on the screen a cell is, once the page has been laid out and drawn.
func (b *tab) at(x, y int) (left, top float64) {
	b.Helper()
	p := eval[[2]float64](b, `(async () => {
		const {camera} = await import("./view.js"), {survey} = await import("./survey.js");
		for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
		const [x, y] = camera.toScreen(survey().geometry.centre({x: %s, y: %s})), r = document.getElementById("map").getBoundingClientRect();
		return [r.x + x, r.y + y];
	})()`, x, y)
	return p[0], p[1]
}

// shows waits until the middle of a cell in the top row has a colour, give or take the browser's rounding.
func (b *tab) shows(x int, color string) {
	b.Helper()
	b.await(fmt.Sprintf("the colour of %d,0", x), color, func() string {
		left, top := b.at(x, 0)
		return eval[string](b, `(() => {
			const land = document.getElementById("land"), r = land.getBoundingClientRect(), want = %s.split(",");
			const copy = new OffscreenCanvas(1, 1).getContext("2d");
			copy.drawImage(land, Math.round(r.x - %s), Math.round(r.y - %s));
			const got = copy.getImageData(0, 0, 1, 1).data.slice(0, 3);
			return (got.every((part, i) => Math.abs(part - want[i]) <= 2) ? want : got).join();
		})()`, color, left, top)
	})
}

func (b *tab) hover(x, y int) {
	b.Helper()
	left, top := b.at(x, y)
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, left, top))
}

func (b *tab) drag(fromX, fromY, toX, toY int) {
	b.Helper()
	left, top := b.at(fromX, fromY)
	right, bottom := b.at(toX, toY)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, left, top, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, right, bottom, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, right, bottom, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// downloaded waits for the file that an action downloads, and for a text in it.
func (b *tab) downloaded(name, want string, action func()) {
	b.Helper()
	folder := b.TempDir()
	if _, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}); err != nil {
		b.Fatal(err)
	}
	action()
	b.await("the download "+name, want, func() string {
		data, _ := os.ReadFile(folder + "/" + name)
		return string(data)
	})
}
