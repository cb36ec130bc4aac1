package mapfile

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/maps/grid"
)

func TestMegaMekBoards(t *testing.T) {
	const road = "road+road_exits?"
	for hexes, want := range map[string]string{
		`hex 101 1 "" "" / hex 101 2 "" ""`:                            ":1/:2",
		`hex 0102 1 "" "" / hex 0101 2 "" ""`:                          ":1/:2",
		`hex 0101 1 "" "" / end / hex 0102 2 "" ""`:                    ":1/",
		`hex 0101 1 # bare / hex 0102 0"woods:1;none:0;woods:2""mars"`: ":1/none(0)?+woods(2)",
		`hex 1 2 "building:1;bldg_elev:3" / hex 2 0`:                   "building+bldg_elev(3)?+roof_level(5)?:2/",
		// North is 1, and south is 8.
		`hex 1 0 "road:1:8" / hex 2 0 "road:1:1"`:                                         road + "/" + road + "; road? = 0,1 N",
		`hex 1 0 "road:1:8" / hex 2 0 "road:1:8"`:                                         road + "/" + road,
		`hex 1 0 "road:1:8" / hex 2 0 ""`:                                                 road + "/",
		`hex 1 0 "road:1" / hex 2 0 "bridge:1:9"`:                                         road + "/bridge+road_exits?; road? = 0,1 N",
		`hex 1 0 "road:1" / hex 2 0 "pavement:1"`:                                         road + "/pavement; road? = 0,1 N",
		`hex 1 0 "pavement:1" / hex 2 0 "road:1:2"`:                                       "pavement/" + road,
		`option exit_roads_to_pavement false / hex 1 0 "road:1" / hex 2 0 "pavement:1"`:   road + "/pavement",
		`option exit_roads_to_pavement false / hex 1 0 "road:1:8" / hex 2 0 "pavement:1"`: road + "/pavement; road? = 0,1 N",
		`hex 1 1 "cliff_top:1:9" / hex 2 0 ""`:                                            "cliff_top?:1/; cliff_top? = 0,0 S",
		`hex 1 1 "cliff_top:1:1" / hex 2 0 ""`:                                            "cliff_top?:1/",
		`hex 1 1 "cliff_top:1:8" / hex 2 1 ""`:                                            "cliff_top?:1/:1",
	} {
		m := mustParse(t, "a.board", "size 1 2\n"+strings.ReplaceAll(hexes, " / ", "\n")+"\nend\n")
		if got := describe(m); got != want {
			t.Errorf("%s:\n got %s\nwant %s", hexes, got, want)
		}
		if swapped := strings.HasPrefix(hexes, "hex 0102"); (len(m.Notes) > 0) != swapped {
			t.Errorf("%s: notes %v", hexes, m.Notes)
		}
	}
}

func TestUniversalVTTImages(t *testing.T) {
	for _, name := range []string{"maps/hall.webp", `C:\\maps\\hall`, "https://example.com/a", "../../a.png"} {
		if m := mustParse(t, "a.uvtt", strings.Replace(sampleVTT, "aGk=", name, 1)); m.Image != nil {
			t.Errorf("%s gave an image", name)
		}
	}
	m := mustParse(t, "a.uvtt", strings.Replace(sampleVTT, `"x":3,"y":1}},`, `"x":2.5,"y":1.25}},`, 1))
	if m.Width != 3 || m.Height != 2 || m.ImageEnd != (grid.Point{X: 2.5, Y: 1.25}) {
		t.Errorf("%d by %d, with an image to %v", m.Width, m.Height, m.ImageEnd)
	}
}

func TestDamagedObjectsLeaveTheMapWhole(t *testing.T) {
	for _, objects := range []string{`[[{"x":2,"y":1},{"x":3,"y":1},{"x":4}]]`, `{}`} {
		m := mustParse(t, "a.uvtt", strings.Replace(sampleVTT, `[[{"x":2,"y":1},{"x":4,"y":2}]]`, objects, 1))
		if last := m.Notes[len(m.Notes)-1]; len(m.Edges) != 3 || last.When != grid.Always {
			t.Errorf("%s: %d edges, and the note %v", objects, len(m.Edges), last)
		}
	}
}

func TestFormatsThatAreNotReadAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"a.txt", "# A valley\n0101 light-green fir-forest \"Deep Wood\"\n0102 hill\n0101-0102 river\ninclude gnomeyland.txt\n", "Text Mapper"},
		{"a.txt", "0101 lake\n0102 hill\n", "Text Mapper"},
		{"a.map", "border_size=1\nusage=map\n\nGg  , 1 Kh, Ww^Bw|\n_off^_usr, Xu, Gs^Fp\n", "Wesnoth"},
		{"a.map", "Gg, Hh\nGg, Ww\n", "Wesnoth"},
		{"a.json", `{"version":"1.2","title":"Crypt","rects":[{"x":0,"y":0,"w":3,"h":3}],"doors":[],"notes":[]}`, "One Page Dungeon"},
		{"a.json", `{"type":"FeatureCollection","features":[]}`, "Watabou's towns"},
		{"a.json", `{"floors":[],"exit":{}}`, "Dwellings"},
		{"a.json", `{"cell_bit":{"room":2},"cells":[[0,2]],"rooms":[],"settings":{}}`, "download its TSV"},
		{"a.json", `{"width":3,"height":3,"layers":[],"tilesets":[]}`, "Tiled"},
		{"a.json", `{"colour":"red"}`, "neither a Universal VTT map nor a Foundry VTT scene"},
		{"a.json", `[1]`, "neither a Universal VTT map nor a Foundry VTT scene"},
		{"a.csv", "Gg, Hh\nGg, Ww\n", ""},
		{"a.txt", "0101 0110\n0011 1100\n", ""},
		{"a.txt", "map\n0101 abc\n0102 abd\n", ""},
	} {
		var got string
		if m, err := Parse(c[0], []byte(c[1]), grid.Unstated); err != nil {
			got = err.Error()
		} else {
			got = m.Foreign
		}
		if !strings.Contains(got, c[2]) || c[2] == "" && got != "" {
			t.Errorf("%q: got %q, want %q", c[1], got, c[2])
		}
	}
}

func TestNoRowThatCouldBeMapIsDropped(t *testing.T) {
	const sparse, full = "\n,,,\n,mud,mud,\n,,,rough", "\nmud,mud,mud,mud\nmud,mud,mud,rough"
	for text, want := range map[string]string{
		",,,\n,,lava pit," + sparse:        "kept",
		",,Lava Pit," + sparse:             "kept",
		"lava pit,,," + sparse:             "kept",
		"lava pit,,," + full:               "kept",
		",,lava pit," + full:               "kept",
		"Lava Pit,,,\n,,,\n,Mud,,\n,,,Mud": "kept",
		"Signal hill,,," + sparse:          "dropped with a note",
		"map of the yard,,," + sparse:      "dropped with a note",
		",Signal hill,," + full:            "dropped with a note",
		"my yard" + full:                   "dropped with a note",
		"Signal hill,,," + full:            "dropped",
		"Signal hill" + sparse:             "dropped",
	} {
		m := mustParse(t, "a.csv", text)
		untitled, got := m.Untitled([]string{"mud", "rough"}), "kept"
		if untitled.Height < m.Height {
			got = "dropped"
		}
		if len(untitled.Notes) > len(m.Notes) {
			got += " with a note"
		}
		if got != want {
			t.Errorf("%q: the first row is %s, want %s", text, got, want)
		}
	}
}
