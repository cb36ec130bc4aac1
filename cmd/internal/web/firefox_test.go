package web

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// A firefox is driven by its own protocol, Marionette: WebDriver's commands as JSON, each after its length and a colon.
type firefox struct {
	conn          net.Conn
	reader        *bufio.Reader
	serial        int
	current, home string
	folder        string
}

type object = map[string]any

func launchFirefox(t *testing.T) browser {
	t.Helper()
	program, profile, f := findProgram(t, "firefox-esr", "firefox"), t.TempDir(), &firefox{folder: t.TempDir()}
	var preferences strings.Builder
	for name, value := range (object{
		"marionette.port": 0, "browser.download.folderList": 2, "browser.download.dir": f.folder, "browser.download.alwaysOpenPanel": false,
		"services.settings.server": "data:,", "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
	}) {
		text, _ := json.Marshal(value)
		fmt.Fprintf(&preferences, "user_pref(%q, %s);\n", name, text)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile, "--window-size", "1366,860")
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if f.conn == nil || f.exchange("Marionette:Quit", object{}, new(any)) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	})
	for end := time.Now().Add(3 * patience); f.conn == nil; time.Sleep(100 * time.Millisecond) {
		var err error
		if f.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(readIfThere(filepath.Join(profile, "MarionetteActivePort")))); time.Now().After(end) {
			t.Fatalf("Firefox does not answer: %v", err)
		}
	}
	f.reader = bufio.NewReader(f.conn)
	if err := f.receive(new(any)); err != nil {
		t.Fatal(err)
	}
	w := &firefoxWindow{firefox: f, t: t}
	w.command("WebDriver:NewSession", object{"timeouts": object{"script": patience.Milliseconds()}})
	f.home, _ = w.command("WebDriver:GetWindowHandle", object{}).(string)
	return f
}

func (f *firefox) receive(into any) error {
	var length int
	if _, err := fmt.Fscanf(f.reader, "%d:", &length); err != nil {
		return err
	}
	data := make([]byte, length)
	if _, err := io.ReadFull(f.reader, data); err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func (f *firefox) exchange(name string, parameters object, result *any) error {
	f.serial++
	data, _ := json.Marshal([]any{0, f.serial, name, parameters})
	_ = f.conn.SetDeadline(time.Now().Add(3 * patience))
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(data), data); err != nil {
		return err
	}
	var answer [4]any
	if err := f.receive(&answer); err != nil {
		return err
	} else if answer[2] != nil {
		return fmt.Errorf("%s: %.600s", name, fmt.Sprint(answer[2]))
	}
	*result = answer[3]
	return nil
}

type firefoxWindow struct {
	*firefox
	t      *testing.T
	handle string
}

func (f *firefox) window(t *testing.T) window {
	t.Helper()
	w := &firefoxWindow{f, t, f.home}
	opened, _ := w.command("WebDriver:NewWindow", object{"type": "tab"}).(object)
	w.handle, _ = opened["handle"].(string)
	t.Cleanup(w.close)
	return w
}

// command returns the value of a result that has one, and otherwise all of it.
func (w *firefoxWindow) command(name string, parameters object) (result any) {
	w.t.Helper()
	if w.handle != "" && w.current != w.handle {
		w.current = w.handle
		w.command("WebDriver:SwitchToWindow", object{"handle": w.handle, "focus": true})
	}
	if err := w.exchange(name, parameters, &result); err != nil {
		w.t.Fatal(err)
	}
	if fields, _ := result.(object); fields["value"] != nil {
		return fields["value"]
	}
	return result
}

func (w *firefoxWindow) visit(address string) {
	w.command("WebDriver:Navigate", object{"url": address})
}
func (w *firefoxWindow) reload() { w.command("WebDriver:Refresh", object{}) }

func (w *firefoxWindow) close() {
	if w.handle != "" {
		w.command("WebDriver:CloseWindow", object{})
	}
	w.handle = ""
}

func (w *firefoxWindow) run(script string) string {
	w.t.Helper()
	text, _ := w.command("WebDriver:ExecuteScript", object{"script": "return " + script, "args": []any{}}).(string)
	return text
}

func (w *firefoxWindow) perform(kind string, actions []object) {
	w.t.Helper()
	w.command("WebDriver:PerformActions", object{"actions": []object{{"type": kind, "id": kind, "actions": actions}}})
}

func (w *firefoxWindow) keys(text string, held ...string) {
	w.t.Helper()
	codes := map[string]string{
		"Shift": "\ue008", "Control": "\ue009", "Alt": "\ue00a", kb.Backspace: "\ue003", kb.Tab: "\ue004", kb.Enter: "\ue006", "\n": "\ue006", kb.Escape: "\ue00c", kb.PageDown: "\ue00f",
		kb.End: "\ue010", kb.ArrowLeft: "\ue012", kb.ArrowUp: "\ue013", kb.ArrowRight: "\ue014", kb.ArrowDown: "\ue015", kb.F2: "\ue032",
	}
	var actions []object
	act := func(kind string, keys ...string) {
		for _, key := range keys {
			actions = append(actions, object{"type": kind, "value": cmp.Or(codes[key], key)})
		}
	}
	act("keyDown", held...)
	for _, r := range text {
		act("keyDown", string(r))
		act("keyUp", string(r))
	}
	act("keyUp", held...)
	w.perform("key", actions)
}

func (w *firefoxWindow) point(down bool, way ...[2]float64) {
	w.t.Helper()
	var actions []object
	for i, p := range way {
		if actions = append(actions, object{"type": "pointerMove", "x": int(p[0] + 0.5), "y": int(p[1] + 0.5)}); down && i == 0 {
			actions = append(actions, object{"type": "pointerDown", "button": 0})
		}
	}
	if down {
		actions = append(actions, object{"type": "pointerUp", "button": 0})
	}
	w.perform("pointer", actions)
}

func (w *firefoxWindow) downloads() string {
	old, _ := filepath.Glob(filepath.Join(w.folder, "*"))
	for _, file := range old {
		_ = os.Remove(file)
	}
	return w.folder
}
