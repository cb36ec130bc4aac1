package web

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/maps/grid"
)

func TestInABrowser(t *testing.T) {
	browser := launchChromium(t)
	for title, test := range map[string]func(*tab){
		"editing": editing, "receipt": receiptLeadsToRules, "controls": settingControls, "painting": painting, "keyboard": keyboardAlone,
		"outside edits": outsideEdits, "reload": reloading, "comparing": comparing, "other games": otherGames, "text stays text": textStaysText,
		"geometry": sameGeometry, "export at once": exportingAtOnce, "edited default": editedDefault,
		"stray painting": strayPainting, "revert": reverting, "picture": pictureFollows, "odds": showingOdds,
		"edges": drawingEdges, "pinned": pinnedRoute, "gone": goneFile, "tablet": onATablet,
	} {
		t.Run(title, func(t *testing.T) {
			b := start(t, Options{}).open(browser)
			b.reaches(25)
			test(b)
		})
	}
	t.Run("links", func(t *testing.T) { paintingLinks(browser, t) })
	t.Run("areas", func(t *testing.T) { playingOnAreas(browser, t) })
	t.Run("modules and characters", func(t *testing.T) { modulesAndCharacters(browser, t) })
	t.Run("doors", func(t *testing.T) { doorsOnAnImage(browser, t) })
	t.Run("large figure", func(t *testing.T) { largeFigure(browser, t) })
	t.Run("broken from the start", func(t *testing.T) { brokenFromTheStart(browser, t) })
	t.Run("variant", func(t *testing.T) { variant(browser, t) })
	t.Run("map that cannot be saved", func(t *testing.T) { unsavableMap(browser, t) })
}

func editing(b *tab) {
	b.see("#lines .keyword", "«ruleset»«input»«terrain»")
	b.see("#tests-badge", "1 ✓")
	b.retype("9 = 2", "9 = 1")
	b.reaches(9)

	b.retype("= speed", "= sped")
	b.see("#lines .has-error .marked", "«sped»")
	b.see("#bubble", "speed")
	b.see("#problems", "line 10")
	b.see("#stale", "last good picture")
	b.see(".stale #reach-count", "«9 cells")
	b.click("#bubble button", "speed")
	b.reaches(9)

	b.retype("== 1", "== 2")
	b.click("#tests-tab", "1 failing")
	b.see("#tests", "cost.movement is 1")
	b.control("s")
	b.holds("trek.rule", strings.NewReplacer("9 = 2", "9 = 1", "== 1", "== 2").Replace(trek))
	b.see("#save", "«Saved»")

	b.retype("feature road", "input unread = 1")
	b.click("#problems-tab", "")
	b.see("#problems", "unread")
	b.see("#lines .has-warning", "input unread")
	b.retype("cost = terrain.cost", "cost = terrain.cost + rise")
	b.see("#problems .witness", `trek.rule "walk`)
}

func receiptLeadsToRules(b *tab) {
	b.hover(5, 3)
	b.see("#route-summary", "2 movement")
	b.see("#receipt .action", "walk @5,3")
	b.click("#receipt button.row", "open")
	b.see("#editor:focus-within .current", "cost = terrain.cost")
	b.click("#receipt button.origin", "")
	b.see("#editor:focus-within .current", "terrain open = 1")
	b.hover(6, 3)
	b.see("#route-summary", "Out of reach: 2 turns, 3 movement")
	b.see("#shades", "numbers are movement spent")
	b.see("#shades", "route that takes more turns")
	b.drag(0, 0, 0, 0)
	b.reaches(9)
}

func settingControls(b *tab) {
	b.choose("#set-speed", "3")
	b.reaches(49)
	b.choose("#set-stance", "prone")
	b.reaches(9)
	b.choose("#turns", "2")
	b.reaches(25)
	b.choose("#set-speed", "30")
	b.see(".control .problem", "0..9")
	b.click("#moves button", "walk")
	b.see("#reach-count", "«1 cell in reach")
	b.hover(4, 3)
	b.see("#route-summary", "Because walk is switched off")
	b.click("#safe", "")
	b.click("#reset", "")
	b.reaches(25)
	b.see("#turns", "«1»")
	b.lacks("#safe:checked, #reset", "«")
}

func showingOdds(b *tab) {
	b.retype("feature road", `rule slip { check "Slip" }; roll "Slip" = 1/2`)
	b.click("#odds:not([hidden]) input", "")
	b.hover(5, 3)
	b.see("#route-summary", "25%")
	b.choose("#where", "left.movement > 0")
	b.reaches(9)
	b.choose("#where", "lfet.movement > 0")
	b.see("body", "lfet")
}

func editedDefault(b *tab) {
	b.choose("#set-speed", "3")
	b.choose("#set-stance", "prone")
	b.reaches(9)
	b.retype("crawling = 2", "crawling = 1")
	b.reaches(49)
	b.retype("9 = 2", "9 = 1")
	b.reaches(9)
	b.see("#set-speed", "«1»")
	b.see(".control.set label", "«stance»")
}

func painting(b *tab) {
	b.see("#receipt", "Point at a cell")
	b.click("#tool-terrain", "")
	b.see("#receipt", "Right-click a cell")
	b.click("#brushes button", "rock")
	b.drag(4, 0, 4, 6)
	b.reaches(15)
	b.click("#undo", "")
	b.reaches(25)
	b.click("#redo", "")
	b.reaches(15)
	b.click("#tool-height", "")
	b.click("#brushes button", "level 3")
	b.drag(1, 1, 1, 1)
	b.reaches(14)
	b.click("#tool-figure", "")
	b.drag(1, 5, 1, 5)
	b.reaches(13)

	b.click("#save", "Save map")
	b.see("#save", "«Saved»")
	for _, want := range []string{"# Seven by seven.\n", ". . . S r . .\n", "r = rock\n", ". 3 . . . . .\n", "enemy = 1,5\n"} {
		b.holds("field.sketch", want)
	}
	b.reload()
	b.reaches(13)
}

func paintingLinks(browser browser, t *testing.T) {
	b := start(t, Options{}, "trek.rule", trek+"link stairs\nmove climb { along stairs; cost = 2 }\n").open(browser)
	b.reaches(25)
	b.click("#tool-link", "")
	b.drag(3, 3, 3, 3)
	b.see("#brushes", "other end")
	b.drag(6, 0, 6, 0)
	b.reaches(26)
	b.click("#save", "Save map")
	b.holds("field.sketch", "links\n  stairs = 3,3 <-> 6,0\n")
	b.click("#brushes button", "remove")
	b.drag(6, 0, 6, 0)
	b.drag(3, 3, 3, 3)
	b.reaches(25)
}

func playingOnAreas(browser browser, t *testing.T) {
	const rules = "grid areas\nterrain plain = 1\nterrain bog = 3\npool days = 2\nmove march { cost = terrain.cost }\n"
	b := start(t, Options{}, "trek.rule", rules, "field.sketch", "areas\nAvon\nBrill\nDunn\nEsk\nlinks\nAvon <-> Brill <-> Dunn <-> Esk\n").open(browser)
	b.see("#reach-count", "3 areas")
	b.hover(2, 0)
	b.see("#route-title", "Route to Dunn")
	b.see("#receipt", "march @Brill")
	b.click("#tool-link", "")
	b.drag(0, 0, 0, 0)
	b.drag(3, 0, 3, 0)
	b.see("#reach-count", "4 areas")
	b.click("#tool-terrain", "")
	b.drag(1, 0, 1, 0)
	b.see("#reach-count", "3 areas")
	b.click("#save", "Save map")
	b.holds("field.sketch", "Brill = bog\n")
	b.holds("field.sketch", "Avon <-> Esk\n")
}

func modulesAndCharacters(browser browser, t *testing.T) {
	f := start(t, Options{Cast: service.Cast{Roster: "party.csv"}}, "trek.rule", trek+"use \"slow.rule\"\nprofile \"Snail\" { speed = 1 }\n",
		"slow.rule", "module \"Slow\"\nmultiplier slow = 1\n", "party.csv", "Name,Speed\nHare,3\n")
	b := f.open(browser)
	b.reaches(25)
	b.choose("#as", "Snail")
	b.reaches(9)
	b.choose("#as", "Hare")
	b.reaches(49)
	f.write("party.csv", "Name,Speed\nHare,2\n")
	b.reaches(25)
	b.see("#files", "used")
	b.click("#files button", "slow.rule")
	b.see("#lines", "multiplier slow")
	b.retype("= 1", "= 2")
	b.reaches(9)
	b.click("#save", "Save rules")
	b.holds("slow.rule", "slow = 2")
}

func strayPainting(b *tab) {
	b.click("#tool-terrain", "")
	b.click("#brushes button", "mud")
	b.drag(2, 0, 2, 6)
	b.reaches(18) // 15 from the mover's column eastwards, and the 3 of mud beside it
	b.click("#brushes button", "rock")
	b.drag(4, 0, 4, 6)
	b.reaches(8)
	b.retype("mud", "bog")
	b.see("#stale", "do not have: mud.")
	b.click("#stale button", "Erase")
	b.reaches(15)
	b.retype("bog", "mud")
	b.click("#redo", "")
	b.reaches(8)
}

func pictureFollows(b *tab) {
	b.retype("terrain open = 1", `terrain open = 1 { color = "#fff" }`)
	b.shows(0, "252,251,249") // white, under 0.3 of the page's background, as it is out of reach
	b.retype("#fff", "#00f")
	b.shows(0, "74,73,249")
	b.click("#zoom-out", "")
	b.shows(0, "74,73,249")
	b.shows(-1, "0,0,0")
	b.click("#theme", "")
	b.shows(0, "6,6,109")
}

func keyboardAlone(b *tab) {
	b.keys(kb.F2)
	b.see("#text:focus", "Trek")
	b.retype("9 = 2", "9 = 2")
	b.keys(kb.ArrowDown, "Alt")
	b.reaches(9)
	b.keys(kb.F2 + kb.ArrowRight)
	b.see("#route-title", "Route to 4,3")
	b.see("#route-summary", "1 movement")
	b.keys("3]" + kb.Enter)
	b.see("#brushes [aria-pressed=true]", "rock")
	b.reaches(8)
	b.control("z")
	b.reaches(9)
	b.keys("1" + strings.Repeat(kb.ArrowRight, 4) + kb.Enter)
	b.see("#mover-at", "6,3")
	b.reaches(6)
}

func outsideEdits(b *tab) {
	theirs := func(speed string) string { return strings.Replace(trek, "9 = 2", "9 = "+speed, 1) }
	b.write("trek.rule", theirs("1"))
	b.see("#text", "9 = 1")
	b.reaches(9)
	b.write("field.sketch", strings.Replace(field, "S . .", "S # .", 1)+"# = rock\n")
	b.reaches(8)

	b.retype("Trek", "Mine")
	b.write("trek.rule", theirs("3"))
	b.see("#conflict", "changed on disk")
	b.see("#theirs .differs", "«input speed: 0..9 = 3»")
	b.control("s")
	b.see("#notices", "was not saved")
	b.holds("trek.rule", theirs("3"))
	b.click("#conflict button", "Load the file")
	b.see("#text", theirs("3"))

	b.retype("Trek", "Mine")
	b.write("trek.rule", theirs("4"))
	b.click("#conflict button", "Save mine")
	b.holds("trek.rule", strings.Replace(theirs("3"), "Trek", "Mine", 1))

	b.stop()
	b.see("#stale", "has stopped")
	b.see("#problems", "Not known")
	b.restart(Options{})
	b.see("#stale", "an earlier run")
}

func reloading(b *tab) {
	b.click("#tool-figure", "")
	b.drag(4, 4, 4, 4)
	b.retype("9 = 2", "9 = 1")
	b.reaches(8)
	b.reload()
	b.see("#text", "9 = 1")
	b.reaches(8)

	// Broken text comes back too, beside the saved file's picture, and so does its quarrel with the disk.
	b.retype("= speed", "= (")
	b.write("trek.rule", trek+"# Theirs.\n")
	b.reload()
	b.see("#text", "movement = (")
	b.see("#conflict", "changed on disk")
	b.see(".stale #reach-count", "«23 cells")
}

func reverting(b *tab) {
	for _, edit := range [][2]string{{"Trek", "Mine"}, {"feature road\n", kb.Backspace}, {"road\n", "road\r\r"}, {"== 1 }\n", "== 1 }"}} {
		b.retype(edit[0], edit[1])
		edited := b.shown("#text")
		b.click("#revert", "")
		b.see("#text", "«"+trek+"»")
		b.see("#save", "«Saved»")
		b.control("z")
		b.see("#text", edited)
		b.click("#revert", "")
	}
}

func comparing(b *tab) {
	b.choose("#compare", "saved")
	b.see("#changes", "Plays the same")
	b.retype("9 = 2", "9 = 3")
	b.see("#shades", "24 gained")
	b.retype("open = 1", "open = 3")
	b.see("#shades", "16 lost")
	b.see("#shades", "8 dearer")
	b.see("#changes", "1 → 3")
	b.hover(4, 3)
	b.see("#route-summary", "Before: 1 movement")
	b.downloaded("trek.svg", "lost", func() {
		b.click("#export", "")
		b.click("#export-svg", "")
	})
}

func exportingAtOnce(b *tab) {
	// The click comes in the same instant as the edit, before the server can have checked it.
	editAndClick := func(old, text, button string) func() {
		return func() {
			eval[bool](b, `(async () => {
				const area = document.getElementById("text");
				area.value = area.value.replace(%s, %s);
				await area.dispatchEvent(new Event("input"));
				document.querySelector(%s).click();
				return true;
			})()`, old, text, button)
		}
	}
	b.choose("#chart", "sample")
	b.downloaded("map.sketch", "= bog", editAndClick("terrain mud", "terrain bog", "#export-map"))
	b.downloaded("trek.svg", "fen", editAndClick("terrain bog", "terrain fen", "#export-svg"))
}

func otherGames(b *tab) {
	b.retype("9 = 2", "9 = 1")
	b.choose("#game", "bundled:mech_nimble.rule")
	b.see("#files", "mech.rule")
	b.see("body:not(.stale) #reach-count", "cells in reach")
	b.retype("extends", " extends")
	copied := b.downloaded("mech_nimble.rule", "  extends mech", func() { b.click("#save", "") })
	b.await("its map", "legend", func() string { return readIfThere(strings.TrimSuffix(copied, ".rule") + ".sketch") })
	b.see("#notices .passed", "rulec serve mech_nimble.rule --map mech_nimble.sketch")
	b.choose("#game", b.path("trek.rule"))
	b.reaches(9)
}

func textStaysText(b *tab) {
	const markup = `<img src=x onerror=alert(1)>`
	b.write("field.sketch", field+"\nplaces\n<b>camp</b> = 3,2\n")
	b.write("trek.rule", strings.NewReplacer("Trek", markup, "a step costs 1", markup, "rise > 1", "rise >= 0", "too steep", markup).Replace(trek))
	b.see("#reach-count", "«1 cell")
	b.hover(3, 2)
	b.click("#tests-tab", "")
	for _, pane := range []string{"#lines", "#tests", "#receipt"} {
		b.see(pane, markup)
	}
	b.see("#route-summary", "<b>camp</b>")
	if eval[bool](b, `Boolean(document.querySelector("main img, main b"))`) {
		b.Error("text became an element")
	}
}

// sameGeometry holds the page's copy of the grid's arithmetic to the original.
func sameGeometry(b *tab) {
	for g := grid.Squares; g <= grid.EvenR; g++ {
		for _, p := range []grid.Point{{X: 0.6, Y: 0.7}, {X: 1.45, Y: 2.3}, {X: 3.1, Y: 1.2}, {X: 2.2, Y: 3.9}, {X: -0.4, Y: -0.2}} {
			c := g.CellAt(p)
			got := eval[string](b, `load("geometry.js").then(({Geometry}) => {
				const g = new Geometry(%s), c = g.cellAt(%s);
				return [c.x, c.y, ...g.centre(c).map(n => n.toFixed(3))].join();
			})`, g.String(), []float64{p.X, p.Y})
			if want := fmt.Sprintf("%v,%.3f,%.3f", c, g.Centre(c).X, g.Centre(c).Y); got != want {
				b.Errorf("%v at %v: got %s, want %s", g, p, got, want)
			}
		}
	}
}

func variant(browser browser, t *testing.T) {
	b := start(t, Options{Rules: "fast.rule"}, "fast.rule", "ruleset \"Fast\" extends \"trek.rule\"\noverride pool movement = speed + 1\n").open(browser)
	b.reaches(49)
	b.choose("#compare", "base")
	b.see("#shades", "24 gained")
	b.hover(4, 3)
	b.click("#receipt button.row", "open")
	b.see("#files [aria-pressed=true]", "trek.rule")
	b.see("#tests-badge", "1 ✓")
	b.retype("9 = 2", "9 = 1")
	b.see("#shades", "16 gained")
	b.control("s")
	b.holds("trek.rule", "9 = 1")
}

func unsavableMap(browser browser, t *testing.T) {
	const row = "open,open,open\n"
	b := start(t, Options{Whereabouts: service.Whereabouts{Map: "row.csv"}}, "row.csv", row).open(browser)
	b.reaches(3)
	b.click("#tool-figure", "")
	b.drag(0, 0, 0, 0)
	b.reaches(2)
	b.click("#save", "Save map")
	b.see("#notices", "cannot hold the figures")
	b.downloaded("row.sketch", "enemy = 0,0", func() { b.click("#notices button", "Download") })
	b.holds("row.csv", row)
}

func drawingEdges(b *tab) {
	b.click("#tool-terrain", "")
	b.click("#brushes button", "open")
	b.drag(1, 1, 1, 1)
	b.see("body:not(.awaits-ground):has(#undo:enabled) #save", "«Saved»")

	// One quick move, from corner to corner.
	b.click("#tool-edge", "")
	b.point(true, b.spot(4.02, 1.03), b.spot(3.97, 5.02))
	b.click("#save", "Save map")
	b.holds("field.sketch", "edges\n  wall = 3,1 E\n  wall = 3,2 E\n  wall = 3,3 E\n  wall = 3,4 E\n")
	if n := strings.Count(b.read("field.sketch"), "wall"); n != 4 {
		b.Errorf("there are %d walls in\n%s", n, b.read("field.sketch"))
	}
}

func pinnedRoute(b *tab) {
	export := func(want string) string {
		return readIfThere(b.downloaded("trek.svg", want, func() { b.click("#export", ""); b.click("#export-svg", "") }))
	}
	b.hover(5, 3)
	b.see("#route-summary", "2 movement")
	if strings.Contains(export("</svg>"), ">route<") {
		b.Error("the picture has a route that was only pointed at")
	}
	b.click("#tool-route", "")
	b.drag(5, 5, 5, 5)
	b.see("#unpin", "Unpin")
	b.reload()
	b.see("#route-title", "Route to 5,5")
	b.retype("= speed", "= sped")
	b.see("#stale", "last good")
	if !strings.Contains(export("STALE"), ">route<") {
		b.Error("the picture lacks the pinned route")
	}
}

func goneFile(b *tab) {
	if err := os.Rename(b.path("trek.rule"), b.path("moved.rule")); err != nil {
		b.Fatal(err)
	}
	b.see("#gone", "trek.rule has been renamed or deleted")
	b.click("#save", "Save rules")
	b.await("trek.rule", trek, func() string { return readIfThere(b.path("trek.rule")) })
}

func onATablet(b *tab) {
	b.resize(768, 1024)
	b.await("the panes", "true", func() string {
		return eval[string](b, `String(["editor", "stage"].map((id) => document.getElementById(id).getBoundingClientRect()).every((r) => r.top >= 0 && r.bottom <= innerHeight && r.height > 250))`)
	})
}

// doorsOnAnImage has a row of three cells on a blue picture, with a door before the last.
func doorsOnAnImage(browser browser, t *testing.T) {
	var file bytes.Buffer
	blue := image.NewRGBA(image.Rect(0, 0, 30, 10))
	draw.Draw(blue, blue.Rect, image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
	if err := png.Encode(&file, blue); err != nil {
		t.Fatal(err)
	}
	b := start(t, Options{Whereabouts: service.Whereabouts{Map: "hall.dd2vtt", From: "0,0"}}, "hall.dd2vtt", `{"format": 0.3,
		"resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 3, "y": 1}, "pixels_per_grid": 10}, "line_of_sight": [],
		"portals": [{"bounds": [{"x": 2, "y": 0}, {"x": 2, "y": 1}], "closed": true}], "image": "`+base64.StdEncoding.EncodeToString(file.Bytes())+`"}`).open(browser)
	b.reaches(2)
	b.shows(2, "74,73,249") // under 0.3 of the page's background, as it is out of reach
	b.point(true, b.spot(2.05, 0.5))
	b.reaches(3)
	b.point(true, b.spot(1.95, 0.5))
	b.reaches(2)
	b.see("#save", "«Saved»")
}

func largeFigure(browser browser, t *testing.T) {
	b := start(t, Options{}, "field.sketch", field+"figures\nenemy = 4,4 size=2\n").open(browser)
	b.reaches(21)
	b.click("#tool-figure", "")
	b.click("#brushes button", "remove")
	b.drag(5, 5, 5, 5)
	b.reaches(25)
}

func brokenFromTheStart(browser browser, t *testing.T) {
	b := start(t, Options{Rules: "fast.rule"}, "fast.rule", "ruleset \"Fast\" extends \"trek.rule\"\noverride pool movement = sped\n").open(browser)
	b.see("#files", "trek.rulebase")
	b.click("#tests-tab", "")
	b.see("#tests", "once the mistakes are mended")
}
