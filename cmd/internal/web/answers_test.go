package web

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/rulefile"
)

func cells(xy ...int) (list []grid.Cell) {
	for pair := range slices.Chunk(xy, 2) {
		list = append(list, grid.Cell{X: pair[0], Y: pair[1]})
	}
	return list
}

func TestReach(t *testing.T) {
	f := start(t, Options{})
	slow, east := map[string]string{"speed": "1"}, cells(4, 3)
	for _, c := range []struct {
		title string
		q     question
		want  int
	}{
		{"as saved", question{}, 25},
		{"an input", question{Settings: slow}, 9},
		{"a stance", question{Settings: map[string]string{"stance": "prone"}}, 9},
		{"settings that the rules do not take", question{Settings: map[string]string{"speed": "99", "gone": "1"}}, 25},
		{"more turns", question{Settings: slow, Turns: 3}, 49},
		{"no moves", question{Without: []string{"walk"}}, 1},
		{"a corner", question{From: &grid.Cell{}}, 9},
		{"a start off the map", question{From: &grid.Cell{X: 70}}, 25},
		{"mud", question{Settings: slow, Strokes: []stroke{{Paint: "terrain", Name: "mud", Cells: cells(4, 3, 2, 3, 9, 9)}}}, 7},
		{"mud, painted over", question{Settings: slow, Strokes: []stroke{{Paint: "terrain", Name: "mud", Cells: east}, {Paint: "terrain", Name: "open", Cells: east}}}, 9},
		{"a step up", question{Settings: slow, Strokes: []stroke{{Paint: "raise", Level: 1, Cells: east}}}, 9},
		{"two steps up", question{Settings: slow, Strokes: []stroke{{Paint: "elevation", Level: 1, Cells: east}, {Paint: "raise", Level: 1, Cells: east}}}, 8},
		{"an enemy", question{Settings: slow, Strokes: []stroke{{Paint: "figure", Name: "enemy", Cells: east}}}, 8},
		{"an enemy, removed", question{Settings: slow, Strokes: []stroke{{Paint: "figure", Name: "enemy", Cells: east}, {Paint: "figure", Cells: east}}}, 9},
		{"a long wall", question{Settings: slow, Strokes: []stroke{{Paint: "edge", Name: "wall", Cells: cells(3, 2, 4, 2, 4, 3, 3, 3, 3, 4, 4, 4)}}}, 6},
	} {
		c.q.Rules, c.q.Map = f.question().Rules, fileMap
		if got := ask[reach](f, "reach", c.q); got.Cells != c.want || len(got.Marks) != c.want {
			t.Errorf("%s: %d cells and %d marks; want %d", c.title, got.Cells, len(got.Marks), c.want)
		}
	}
	f.write("trek.rule", strings.Replace(trek, "= 2", "= 3", 1))
	if got := ask[reach](f, "reach", f.question()).Cells; got != 49 {
		t.Errorf("after the file changed: %d cells", got)
	}
}

func TestRoute(t *testing.T) {
	f := start(t, Options{})
	q := f.question()
	q.Settings = map[string]string{"speed": "4", "stance": "prone"}
	q.Strokes = []stroke{{Paint: "terrain", Name: "mud", Cells: cells(4, 3)}, {Paint: "elevation", Level: 2, Cells: cells(2, 3)}}
	to := func(x, y int) *route {
		q.To = &grid.Cell{X: x, Y: y}
		return ask[routes](f, "route", q).Now
	}
	r := to(4, 3)
	if !r.InReach || r.Summary != "4 movement" || len(r.Steps) != 1 || len(r.Steps[0].Lines) != 2 {
		t.Fatalf("crawling into mud: %+v", r)
	}
	if mud, crawling := r.Steps[0].Lines[0], r.Steps[0].Lines[1]; mud.Sign != "+2" || mud.Place.Line != 12 || mud.Origin.Line != 4 || crawling.Sign != "×2" || crawling.Place.Line != 16 {
		t.Errorf("its receipt: %+v, %+v", mud, crawling)
	}
	if r := to(3, 0); r.InReach || r.Summary != "Out of reach: 2 turns, 6 movement" {
		t.Errorf("three cells away: %+v", r)
	}
	if r := to(2, 3); r.InReach || len(r.Steps) == 0 || r.Steps[0].Lines[0].Label != "too steep" || r.Steps[0].Lines[0].Place.Line != 13 {
		t.Errorf("up a cliff: %+v", r)
	}
}

func TestCompareOnTheMap(t *testing.T) {
	f := start(t, Options{})
	q := f.question("feature road", "terrain tar = 3")
	q.Before, q.Settings = &f.question().Rules, map[string]string{"speed": "1"}
	q.Strokes = []stroke{{Paint: "terrain", Name: "tar", Cells: cells(4, 3)}}
	r := ask[reach](f, "reach", q)
	if lost := r.Shades[picture.Lost]; r.Cells != 8 || len(r.Marks) != 9 || lost.Count != 1 || !strings.Contains(r.Note, "old rules lack") {
		t.Errorf("with a terrain that only the new rules have: %+v", r)
	}
	q.Before = &f.question("= speed", "= (").Rules
	if r := ask[reach](f, "reach", q); r.Cells != 8 || r.Comparing || !strings.Contains(r.Note, "no comparison") {
		t.Errorf("with broken old rules: %+v", r)
	}
}

func TestBackdrop(t *testing.T) {
	var drawn bytes.Buffer
	if err := png.Encode(&drawn, image.NewGray(image.Rect(0, 0, 2, 1))); err != nil {
		t.Fatal(err)
	}
	f := start(t, Options{Whereabouts: service.Whereabouts{Map: "a.dd2vtt"}}, "a.dd2vtt",
		`{"resolution": {"map_size": {"x": 2, "y": 1}, "pixels_per_grid": 1}, "image": "`+base64.StdEncoding.EncodeToString(drawn.Bytes())+`"}`)
	if out := f.do(f.request(t.Context(), "api/backdrop", nil)); !bytes.Equal(out.Body.Bytes(), drawn.Bytes()) || !ask[ground](f, "ground", f.question()).Image {
		t.Errorf("status %d: %q", out.Code, out.Body)
	}
	if lost := ask[sketch](f, "export/map", f.question()).Lost; !slices.Equal(lost, []string{"the image"}) {
		t.Errorf("as a sketch it loses %q", lost)
	}
}

func TestControls(t *testing.T) {
	f := start(t, Options{})
	q := f.question("pool movement = speed", "input sprint = speed * 2\npool movement = sprint")
	q.Settings = map[string]string{"speed": "4", "stance": "flying"}
	var got []string
	for _, c := range ask[struct {
		Controls []struct{ Group, Name, Value, Problem string }
	}](f, "controls", q).Controls {
		if got = append(got, c.Group+" "+c.Name+"="+c.Value); (c.Problem != "") != (c.Name == "stance") {
			t.Errorf("the problem with %s is %q", c.Name, c.Problem)
		}
	}
	if want := []string{"posture stance=standing", "input speed=4", "input sprint=8"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryGameHasAPicture(t *testing.T) {
	f := start(t, Options{})
	for _, game := range rulefile.Games() {
		q := &question{Rules: service.Rules{File: game.Source().Name}}
		example := ask[verdict](f, "check", q).Example
		ask[json.RawMessage](f, "controls", q)
		for _, q.Map = range []string{examplePrefix + example, sampleMap} {
			g, r := ask[ground](f, "ground", q), ask[reach](f, "reach", q)
			if q.To = &r.Marks[0].Cell; g.Width < 2 || r.Cells < 2 || !ask[routes](f, "route", q).Now.InReach {
				t.Errorf("%s on %s: %d cells in reach", game.Name, q.Map, r.Cells)
			}
		}
	}
}

func TestExport(t *testing.T) {
	f := start(t, Options{})
	q := f.question("Trek", "<b>Trek</b>")
	q.To, q.Format = &grid.Cell{X: 1, Y: 1}, "svg"
	if svg := f.do(f.request(t.Context(), "api/export/picture", q)).Body.String(); !strings.Contains(svg, "25 cells") || !strings.Contains(svg, "&lt;b&gt;Trek") {
		t.Errorf("the SVG: %.400s", svg)
	}
	q.Format = "png"
	if _, err := png.Decode(bytes.NewReader(f.do(f.request(t.Context(), "api/export/picture", q)).Body.Bytes())); err != nil {
		t.Error(err)
	}
}

func TestSaveRules(t *testing.T) {
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	f := start(t, Options{}, "trek.rule", windows(trek))
	name := f.path("trek.rule")
	d, err := f.document(name)
	if err != nil || d.Text != trek {
		t.Fatalf("read %q, %v", d.Text, err)
	}
	version := ask[saved](f, "save/rules", document{name, trek + "# More.\n", d.Version}).Version
	if got := f.read("trek.rule"); got != windows(trek+"# More.\n") || version != f.version("trek.rule") {
		t.Errorf("saved %q as version %s", got, version)
	}

	f.write("trek.rule", "theirs")
	f.refused("save/rules", document{name, "mine", version}, 409, "changed on disk")
	if got := f.read("trek.rule"); got != "theirs" {
		t.Errorf("the other program's text became %q", got)
	}

	if err := os.Remove(name); err != nil {
		t.Fatal(err)
	}
	if ask[saved](f, "save/rules", document{name, "mine", f.version("trek.rule")}); f.read("trek.rule") != "mine" {
		t.Error("a file that was removed did not come back")
	}
}

func TestSaveMap(t *testing.T) {
	const doored, board2x1 = "map\n. r\nlegend\nr = open + road\nedges\ndoor = 0,0 E\n", "type octile\nheight 1\nwidth 2\nmap\n..\n"
	mud, enemy := stroke{Paint: "terrain", Name: "mud", Cells: cells(1, 0)}, stroke{Paint: "figure", Name: "enemy", Cells: cells(1, 0)}
	for _, c := range []struct {
		name, old    string
		stroke       stroke
		want, reason string
	}{
		{name: "a.sketch", old: doored, stroke: mud, want: "map\n. m\nlegend\nr = open + road\nm = mud+road\nedges\ndoor = 0,0 E\n"},
		{name: "a.csv", old: "open;open:2\r\nmud;open\r\n", stroke: mud, want: "open;mud:2\r\nmud;open\r\n"},
		{name: "a.csv", old: "open,open\n", stroke: enemy, reason: "cannot hold the figures"},
		{name: "a.map", old: board2x1, stroke: mud, reason: "does not write"},
	} {
		f := start(t, Options{Whereabouts: service.Whereabouts{Map: c.name, OpenDoors: true, Terrain: map[string]string{".": "open"}}}, c.name, c.old)
		save := mapSave{*f.question(), "an older version"}
		save.Strokes = []stroke{c.stroke}
		f.refused("save/map", save, 409, "changed on disk")
		if save.Version = f.version(c.name); c.reason == "" {
			ask[saved](f, "save/map", save)
		} else {
			f.refused("save/map", save, 422, c.reason)
			if s := ask[sketch](f, "export/map", save); !strings.Contains(s.Text, c.stroke.Name) || len(s.Lost) > 0 {
				t.Errorf("%s as a download: %+v", c.name, s)
			}
			c.want = c.old
		}
		if got := f.read(c.name); got != c.want {
			t.Errorf("%s is now %q; want %q", c.name, got, c.want)
		}
	}
}

func TestWarnings(t *testing.T) {
	f := start(t, Options{Whereabouts: service.Whereabouts{Map: "a.uvtt"}}, "a.uvtt", `{"resolution": {"map_size": {"x": 2, "y": 1}, "pixels_per_grid": 1},
		"portals": [{"bounds": [{"x": 1, "y": 0}, {"x": 1, "y": 1}], "closed": false}]}`)
	q := f.question()
	q.Strokes = []stroke{{Paint: "terrain", Name: "mud", Cells: cells(0, 0)}}
	if got := ask[ground](f, "ground", q).Warnings; len(got) != 1 || !strings.Contains(got[0].Message, "Click it to close it.") || strings.Contains(got[0].Message, "--") {
		t.Errorf("on a map with an open portal: %v", got)
	}
}
