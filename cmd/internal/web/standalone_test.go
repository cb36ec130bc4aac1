package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rulec/rulec/cmd/internal/batch"
	"github.com/rulec/rulec/cmd/internal/host/disk"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/rulefile"
)

const projectRoot = "../../.."

func runIn(t *testing.T, folder, input, program string, args ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = folder, strings.NewReader(input), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &complaints)
	}
	return string(out)
}

func TestWithNothingInstalled(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the engine afresh")
	}
	built := t.TempDir()
	runIn(t, projectRoot, "", "go", "run", "./tools/page", "-o", built)
	t.Run("package", func(t *testing.T) { npmPackage(t, built) })
	inEachBrowser(t, func(t *testing.T, in browser) {
		visit := func(t *testing.T, address string) *tab {
			b := (&tab{fixture: &fixture{T: t, folder: t.TempDir()}, browser: in, url: address}).another()
			b.see("body:not(.stale) #reach-count", "cells in reach")
			return b
		}
		t.Run("from a file", func(t *testing.T) { fromAFile(visit(t, "file://"+filepath.ToSlash(built)+"/rulec.html")) })
		host := httptest.NewServer(http.FileServer(http.Dir(built)))
		defer host.Close()
		t.Run("from a host", func(t *testing.T) { fromAHost(visit(t, host.URL+"/rulec.html")) })
	})
}

// drop takes pairs of a name and a text.
func (b *tab) drop(files ...string) {
	b.Helper()
	eval[bool](b, `(() => {
		const files = %s, dataTransfer = new DataTransfer();
		for (let i = 0; i < files.length; i += 2) dataTransfer.items.add(new File([files[i + 1]], files[i]));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})()`, files)
}

func fromAFile(b *tab) {
	b.drop("fast.rule", "ruleset \"Fast\" extends \"../games/trek.rule\"\nrule slip { check \"Slip\" }\nroll \"Slip\" = 1/2\n")
	b.see("#problems", "trek.rule is not among the files")
	b.drop("party.csv", "Name;Speed\nHare;3\n<b>Snail</b>;1\n", "trek.rule", trek, "field.sketch", field, "notes.json", "{")
	b.see("#notices", "notes.json was not opened")
	b.see("#files", "trek.rulebase")
	b.reaches(25)
	b.choose("#as", "Hare")
	b.reaches(49)
	b.see("#problems", "lint finds nothing")

	b.retype("Fast", "Ours")
	b.downloaded("fast.rule", "Ours", func() { b.click("#save", "Save rules") })
	b.see("#save", "«Saved»")
	b.retype("1/2", "1/4")
	b.click("#tool-figure", "")
	b.drag(0, 0, 0, 0)
	b.reaches(48)
	b.reload()
	b.reaches(48)
	b.see("#text", "Ours")

	player := *b
	player.url = "file://" + filepath.ToSlash(b.downloaded("fast-players.html", "</html>", func() { b.click("#give-copy", "") }))
	asAPlayer(player.another())
}

func asAPlayer(b *tab) {
	_, touches := b.window.(*chromiumWindow)
	if touches {
		b.resize(390, 800)
	}
	b.reaches(48)
	b.lacks("#text, #save", "«")
	b.choose("#as", "<b>Snail</b>")
	b.reaches(9)
	if touches {
		b.touch([][2]float64{b.at(4, 3)})
	} else {
		b.drag(4, 3, 4, 3)
	}
	b.see("#route-summary", "1 movement, with a chance of 25%")
	if width := b.at(4, 3)[0] - b.at(3, 3)[0]; touches {
		b.touch([][2]float64{b.at(3, 3), b.at(4, 3)}, [][2]float64{b.at(2, 3), b.at(5, 3)})
		if now := b.at(4, 3)[0] - b.at(3, 3)[0]; now < 2*width || eval[bool](b, `document.documentElement.scrollWidth > 390`) {
			b.Errorf("a pinch took cells from %v to %v pixels, or the page is wider than the phone", width, now)
		}
	}
	b.click("#show-handout", "")
	b.await("the handout", "&lt;b&gt;Snail", func() string { return eval[string](b, `document.querySelector("#handout[open] iframe")?.srcdoc ?? ""`) })
}

func fromAHost(b *tab) {
	b.drop("trek.rule", trek, "field.sketch", field)
	b.see("#text", "Trek")
	b.reaches(25)
	b.retype("9 = 2", "9 = 1")
	b.reaches(9)
	eval[any](b, `void Object.defineProperty(navigator, "clipboard", {value: undefined})`)
	b.click("#export", "")
	b.click("#give-link", "")
	b.see("#notices code", "#play=")
	link := strings.Trim(b.shown("#notices code"), "«»")
	b.retype("9 = 1", "9 = 3")
	b.reaches(49)

	player := *b
	player.url = link
	player.another().reaches(9)
	player.url = link[:len(link)-40]
	player.another().see("#notices", "cut short")
	b.another().reaches(49)

	if _, ok := b.window.(*chromiumWindow); ok {
		savingInPlace(b)
		superseding(b)
	}
	b.visit(strings.TrimSuffix(b.url, "rulec.html") + "npm/")
	if got := eval[string](b, `import(location.href + "index.js").then((m) => m.load()).then((r) => r.ask({command: "eval", rules: "powersuit", expression: "7 / 2"})).then((a) => a.exact)`); got != "3.5" {
		b.Errorf("in a browser the package says %q", got)
	}
}

// savingInPlace has the picker give a file of the browser's private file system.
func savingInPlace(b *tab) {
	const file = `(await (await navigator.storage.getDirectory()).getFileHandle("own.rule", {create: true}))`
	write := func(text string) {
		eval[any](b, file+`.createWritable().then((w) => w.write(%s).then(() => w.close()))`, text)
	}
	write(trek)
	eval[any](b, `void (window.showOpenFilePicker = async () => [`+file+`])`)
	b.click("#open", "")
	b.click("#pick", "")
	b.see("#files", "own.rule")
	b.retype("Trek", "Mine")
	b.click("#save", "Save rules")
	b.await("the file", "Mine", func() string { return eval[string](b, file+`.getFile().then((f) => f.text()).catch(() => "")`) })
	b.see("#notices", "Saved own.rule.")
	write(trek + "# Theirs.\n")
	b.see("#text", "# Theirs.")
}

// npmPackage installs it in a project of its own, and holds its answers to those of this process.
func npmPackage(t *testing.T, built string) {
	findProgram(t, "npm")
	project, queries := t.TempDir(), ""
	archive := strings.TrimSpace(runIn(t, project, "", "npm", "pack", "--silent", filepath.Join(built, "npm")))
	maps, _ := filepath.Abs(projectRoot + "/examples/maps")
	files := map[string]string{}
	for _, game := range rulefile.Games() {
		where := `"figures": []`
		if file := filepath.Join(maps, game.Name+".sketch"); readIfThere(file) != "" {
			name, _ := json.Marshal(file)
			where, files[file] = `"map": `+string(name), readIfThere(file)
		}
		for _, fields := range []string{`"command": "show"`, `"command": "reach", ` + where, `"command": "path", "to": "2,1", "turns": 2, ` + where, `"command": "cost", "plan": "end"`} {
			queries += fmt.Sprintf(`{"rules": %q, %s}`+"\n", game.Name, fields)
		}
	}
	listed, _ := json.Marshal(files)
	for name, text := range map[string]string{"package.json": `{"type": "module"}`, "files.json": string(listed), "bot.js": `
		import { readFileSync } from "node:fs";
		import { load, RulecError } from "rulec";
		const rulec = await load({ files: JSON.parse(readFileSync("files.json", "utf8")) });
		for (const line of readFileSync(0, "utf8").trim().split("\n")) {
			console.log(JSON.stringify(await rulec.ask(JSON.parse(line)).catch((e) => ({ error: e instanceof RulecError && e.message }))));
		}`,
	} {
		if err := os.WriteFile(filepath.Join(project, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runIn(t, project, "", "npm", "install", "--offline", "--no-audit", "--no-fund", "./"+archive)
	var native bytes.Buffer
	if err := batch.Serve(t.Context(), service.New(service.Options{Files: disk.Snapshot{}}), strings.NewReader(queries), &native); err != nil {
		t.Fatal(err)
	}
	theirs, ours, answered := json.NewDecoder(strings.NewReader(runIn(t, project, queries, "node", "bot.js"))), json.NewDecoder(&native), 0
	for query := range strings.Lines(queries) {
		var got, want object
		if err := errors.Join(theirs.Decode(&got), ours.Decode(&want)); err != nil {
			t.Fatal(err)
		}
		if want["error"] != nil {
			want = object{"error": want["error"]}
		} else {
			answered++
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: WebAssembly says %.300v, and Go %.300v", query, fmt.Sprint(got), fmt.Sprint(want))
		}
	}
	if answered < 3*len(rulefile.Games()) {
		t.Errorf("only %d queries had answers", answered)
	}
}

func superseding(b *tab) {
	// A search that would run for long gives way to the next.
	if stopped := eval[bool](b, `(async () => {
		const {ask} = await load("api.js"), stop = new AbortController(), rules = {file: "bundled:category.rule"};
		const slow = ask("reach", {rules, map: "blank", turns: 20, settings: {BMA: "12"}}, stop.signal).catch((error) => error.message);
		await ask("versions");
		stop.abort();
		return String(await slow).includes("canceled");
	})()`); !stopped {
		b.Error("a superseded search ran on")
	}
}
