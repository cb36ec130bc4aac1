package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/rulec/rulec/cmd/internal/service"
)

// inEachBrowser runs a test with each browser that is there.
func inEachBrowser(t *testing.T, test func(*testing.T, browser)) {
	t.Run("Chromium", func(t *testing.T) { test(t, launchChromium(t)) })
	t.Run("Firefox", func(t *testing.T) { test(t, launchFirefox(t)) })
}

func TestNoWorkIsLost(t *testing.T) {
	const rules = trek + "edge river\nedge bridge\n"
	inEachBrowser(t, func(t *testing.T, in browser) {
		for title, test := range map[string]func(*tab){
			"two tabs": twoTabs, "two versions": twoVersions, "another path": anotherPath, "released storage": releasedStorage,
			"indenting": indenting, "habits": habits, "finding": findingAndReplacing, "undo by file": undoByFile, "one brush after another": twoBrushes,
			"the start": movingTheStart, "two edges": twoEdges, "blank by game": blankByGame, "out of view": outOfView,
		} {
			t.Run(title, func(t *testing.T) {
				b := start(t, Options{}, "trek.rule", rules, "fast.rule", "ruleset \"Fast\" extends \"trek.rule\"\n# Quick.\n").open(in)
				b.reaches(25)
				test(b)
			})
		}
	})
}

func twoTabs(b *tab) {
	other := b.another()
	other.reaches(25)
	b.retype("9 = 2", "9 = 1")
	b.reaches(9)
	other.choose("#set-speed", "3")
	other.reaches(49)
	other.close()
	b.close()
	b.restart(Options{}).see("#text", "9 = 1")
}

func twoVersions(b *tab) {
	b.retype("Trek", "First")
	b.see("#game", "trek")
	other := b.another()
	other.retype("First", "Second")
	other.see("#show-work", "1 other draft")
	other.close()
	b.close()
	b = b.restart(Options{})
	for _, title := range []string{"Second", "First", "Second"} {
		b.see("#text", title)
		b.click("#show-work", "1 other draft")
		b.click("#work button", "Use it")
	}
}

func anotherPath(b *tab) {
	if err := os.Symlink(b.folder, b.path("link")); err != nil {
		b.Skip(err)
	}
	b.retype("9 = 2", "9 = 1")
	b.click("#tool-figure", "")
	b.drag(4, 4, 4, 4)
	b.reaches(8)
	b.close()
	b = b.restart(Options{Rules: "link/trek.rule", Whereabouts: service.Whereabouts{Map: noMap}})
	b.see("#text", "9 = 1")
	b.see("#show-work", "1 other draft")
	b.close()
	b.restart(Options{Whereabouts: service.Whereabouts{Map: "link/field.sketch"}}).reaches(8)
}

// releasedStorage writes the entry as the first release did, under a path that is spelled otherwise.
func releasedStorage(b *tab) {
	saved, name := b.read("trek.rule"), filepath.Join("elsewhere", "trek.rule")
	figure := func(x, y int) []object {
		return []object{{"paint": "figure", "name": "enemy", "level": 1, "cells": []object{{"x": x, "y": y}}}}
	}
	eval[any](b, `localStorage.setItem(%s, JSON.stringify(%s))`, "rulec:"+digest([]byte(b.path("trek.rule")))+"-"+digest([]byte(b.path("field.sketch"))), object{
		"run": "ABCDEF", "game": name, "setups": object{name: object{"map": "file"}}, "strokes": object{"file": figure(4, 4), "blank": figure(8, 8)},
		"docs": object{name: object{"text": strings.Replace(saved, "9 = 2", "9 = 1", 1), "saved": saved, "version": digest([]byte(saved))}},
	})
	b.close()
	b = b.restart(Options{})
	b.see("#text", "9 = 1")
	b.reaches(8)
	b.choose("#chart", "blank")
	b.see("#mover-at", "8,7")
	b.reaches(8)
}

func indenting(b *tab) {
	b.retype("feature road", "rule r {\r"+kb.Tab+"effect e\r")
	b.keys(kb.Tab, "Shift")
	b.keys("}\r# done")
	b.see("#text", "\nrule r {\n    effect e\n}\n# done\n")
	b.keys(kb.Escape + kb.Tab)
	b.lacks("#text:focus", "«")
}

func habits(b *tab) {
	b.retype("feature road", "# one two three")
	b.control("z")
	b.see("#text", "# one two \n")
	b.control("z")
	b.see("#text", "# one \n")
	b.control("y")
	b.control("/")
	b.see("#text", "\none two \n")
	b.control("/")
	b.see("#text", "\n# one two \n")

	b.retype("prone = 0", "prone = -1")
	b.keys(kb.ArrowUp, "Alt")
	b.see("#text", "prone = 0\n")
	b.retype("ruleset", "ruleset"+kb.PageDown)
	if at := eval[int](b, `document.getElementById("text").selectionStart`); at < len(trek)/2 {
		b.Errorf("after PageDown the caret is at %d", at)
	}
	b.point(true, eval[[2]float64](b, `[document.getElementById("save").getBoundingClientRect()].flatMap((r) => [r.x + 9, r.y + 9])`))
	b.holds("trek.rule", "# one two")
	b.see("#text:focus", "Trek")

	b.retype("edge bridge\n", "rule r {\reffect a\reffect b")
	b.see("#bubble", "{")
	if !eval[bool](b, `document.getElementById("bubble").offsetTop > document.querySelector("#lines .current").offsetTop`) {
		b.Error("the bubble covers the line being typed")
	}
}

func findingAndReplacing(b *tab) {
	b.retype("ruleset", "ruleset")
	b.control("f")
	b.keys("SPEED" + kb.Enter)
	b.see("#found", "2 of 2")
	b.see("#lines .chosen", "«speed»")
	b.choose("#replace", "pace$&")
	b.click("#replace-all", "")
	b.see("#text", "movement = pace$&\n")
	b.keys(kb.Escape)
	b.control("z")
	b.see("#save", "«Saved»")
}

func undoByFile(b *tab) {
	base := b.read("trek.rule")
	b = b.restart(Options{Rules: "fast.rule"})
	b.retype("# Quick.\n", kb.Backspace)
	b.click("#files button", "trek.rule")
	b.retype("Trek", "Mine")
	for range 3 {
		b.control("z")
	}
	b.see("#text", "«"+base+"»")
	b.click("#files button", "fast.rule")
	b.see("#text", "Fast")
	b.keys(kb.F2 + kb.F2)
	b.control("z")
	b.see("#text", "# Quick.")
	b.see("#save", "«Saved»")
}

func twoBrushes(b *tab) {
	b.click("#tool-terrain", "")
	b.click("#brushes button", "rock")
	b.drag(4, 0, 4, 6)
	b.click("#brushes button", "mud")
	b.point(true, b.spot(-0.2, 0.5), b.at(0, 0))
	b.click("#brushes button", "road")
	b.keys(kb.ArrowDown, "Shift")
	b.click("#save", "Save map")
	b.holds("field.sketch", "m . . . r . .\n")
	b.holds("field.sketch", "= road\n")
	b.reaches(15)
}

func movingTheStart(b *tab) {
	b.drag(0, 1, 0, 1)
	b.click("#save", "Save map")
	b.holds("field.sketch", "start = 0,1")
	b.close()
	b.restart(Options{}).see("#mover-at", "at 0,1")
}

func twoEdges(b *tab) {
	b.click("#tool-edge", "")
	for _, name := range []string{"river", "bridge"} {
		b.click("#brushes button", name)
		b.point(true, b.spot(4, 3.5))
	}
	b.click("#save", "Save map")
	b.holds("field.sketch", "river = 3,3 E\n  bridge = 3,3 E")
}

func blankByGame(b *tab) {
	b.choose("#chart", "blank")
	b.see("#mover-at", "8,7")
	b.click("#tool-figure", "")
	b.drag(9, 9, 9, 9)
	b.reaches(24)
	b.choose("#game", "bundled:powersuit.rule")
	b.see("#text", "Power")
	b.choose("#chart", "blank")
	b.see("body:not(.stale, .awaits-ground):has(#undo:disabled) #reach-count", "in reach")
	b.click("#show-work", "1 unsaved")
	b.click("#work button", "Show")
	b.reaches(24)
}

func outOfView(b *tab) {
	saved := b.read("trek.rule")
	b.retype("Trek", "Mine")
	b.choose("#game", "bundled:sweat.rule")
	b.see("#save", "Not all saved")
	b.control("s")
	b.see("#work", "trek.rule")
	b.holds("trek.rule", saved)
}
