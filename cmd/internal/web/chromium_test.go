package web

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type chromium struct{ ctx context.Context }

func launchChromium(t *testing.T) browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findProgram(t, "chromium", "chromium-browser", "google-chrome", "chrome")), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return chromium{ctx}
}

type chromiumWindow struct {
	t    *testing.T
	ctx  context.Context
	shut func()
}

// window also fails the test if the page's script throws or breaks its policy.
func (c chromium) window(t *testing.T) window {
	t.Helper()
	var running sync.WaitGroup
	ctx, cancel := chromedp.NewContext(c.ctx)
	w := &chromiumWindow{t, ctx, func() { cancel(); running.Wait() }}
	t.Cleanup(w.shut)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	messages := chromedp.Console(ctx)
	running.Go(func() {
		for m, err := range messages {
			if err == nil && !strings.Contains(m.Text, "Failed to load resource") {
				t.Errorf("the console says: %.1000v", m)
			}
		}
	})
	w.do(chromedp.EmulateViewport(1366, 768))
	return w
}

func (w *chromiumWindow) do(actions ...chromedp.Action[chromedp.Void]) {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		w.t.Fatal(err)
	}
}

// result returns what an action comes to.
func result[T any](w *chromiumWindow, action chromedp.Action[T]) (x T) {
	w.t.Helper()
	w.do(func(ctx context.Context, target *chromedp.Target) (_ chromedp.Void, err error) {
		x, err = action(ctx, target)
		return chromedp.Void{}, err
	})
	return x
}

func (w *chromiumWindow) visit(address string) { w.do(chromedp.Navigate(address)) }
func (w *chromiumWindow) reload()              { w.do(chromedp.Reload()) }
func (w *chromiumWindow) close()               { w.shut() }

func (w *chromiumWindow) run(script string) string {
	w.t.Helper()
	return result(w, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (w *chromiumWindow) keys(text string, held ...string) {
	w.t.Helper()
	var modifiers []chromedp.Modifier
	for _, key := range held {
		modifiers = append(modifiers, map[string]chromedp.Modifier{"Control": chromedp.ModifierCtrl, "Shift": chromedp.ModifierShift, "Alt": chromedp.ModifierAlt}[key])
	}
	for _, r := range text {
		// A letter goes with its key, as from a keyboard, so that a page which takes the key gets no letter.
		events := kb.Encode(r)
		if len(events) == 3 && !slices.Contains(held, "Control") && !slices.Contains(held, "Alt") {
			events[0].Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{events[0], events[len(events)-1]} {
			chromedp.KeyModifiers(modifiers...)(event)
			if _, err := chromedp.Call(w.ctx, input.DispatchKeyEvent, *event); err != nil {
				w.t.Fatal(err)
			}
		}
	}
}

func (w *chromiumWindow) point(down bool, way ...[2]float64) {
	w.t.Helper()
	first, last := way[0], way[len(way)-1]
	if !down {
		w.do(chromedp.MouseEvent(chromedp.MouseMoved, last[0], last[1]))
		return
	}
	w.do(chromedp.MouseEvent(chromedp.MousePressed, first[0], first[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for _, p := range way[1:] {
		w.do(chromedp.MouseEvent(chromedp.MouseMoved, p[0], p[1], chromedp.ButtonLeft))
	}
	w.do(chromedp.MouseEvent(chromedp.MouseReleased, last[0], last[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (w *chromiumWindow) downloads() string {
	w.t.Helper()
	folder := w.t.TempDir()
	if _, err := chromedp.CallBrowser(w.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}); err != nil {
		w.t.Fatal(err)
	}
	return folder
}

// resize gives a tab in Chromium the screen of a device with touch.
func (b *tab) resize(width, height int64) {
	b.Helper()
	b.window.(*chromiumWindow).do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// touch puts fingers down in Chromium, moves them through the later rows, and lifts them.
func (b *tab) touch(rows ...[][2]float64) {
	b.Helper()
	kind := input.DispatchTouchEventTypeTouchStart
	for _, fingers := range append(rows, nil) {
		points := []*input.TouchPoint{}
		for i, p := range fingers {
			points = append(points, &input.TouchPoint{X: p[0], Y: p[1], ID: new(float64(i + 1))})
		}
		if fingers == nil {
			kind = input.DispatchTouchEventTypeTouchEnd
		}
		if _, err := chromedp.Call(b.window.(*chromiumWindow).ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}); err != nil {
			b.Fatal(err)
		}
		kind = input.DispatchTouchEventTypeTouchMove
	}
}
