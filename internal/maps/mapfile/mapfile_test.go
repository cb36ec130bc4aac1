package mapfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rulec/rulec/internal/maps/grid"
)

const (
	sampleSketch = `# A ford, and who holds it.
title The ford
layout odd-q

map
  # . ~ C
  # = ~ g

# Hills rise to the east.
Legend:
  # = wall
  ~ = water(2)   # too deep to wade
  = = clear + road
  C = clear:3, place camp
  g = clear, figure goblin size=2

elevation
  #.~.
  0 1 -2 12

places
  old gate = 1, 0
figures
  ally = 1,0 1,1 reach=0
edges
  river = 1,0 NE south-east, 2,0/2,1
  open door = 1, 1 N
  wall = 0,0 to 0,1.5 to 2,2
`
	sampleVTT = `{"resolution":{"map_origin":{"x":2,"y":1},"map_size":{"x":3,"y":1}},
"line_of_sight":[[{"x":3,"y":1},{"x":3,"y":1},{"x":3,"y":1.5}],[{"x":50,"y":1},{"x":60,"y":1}]],
"objects_line_of_sight":[[{"x":2,"y":1},{"x":4,"y":2}]],
"portals":[{"bounds":[{"x":3,"y":1.5},{"x":3,"y":2}],"closed":true},{"bounds":[{"x":4,"y":1},{"x":4,"y":2}],"closed":false}],
"image":"aGk="}`
	sampleBoard = `# a comment
size 2 2
option exit_roads_to_pavement false
hex 0101 0 "road:1:12;fluff:3" ""
hex 0201 -1 "road:1;water:2" "mars"
hex 0102 2 "road:1:2;building:1;bldg_cf:15" ""
hex 0202 0 "" ""
end
`
	sampleOctile = "type octile\nheight 2\nwidth 3\nmap\n.@T\n..@\n"
	sampleCSV    = "clear,rough:1,mud\nwoods+road:-2,,clear\nclear,clear,clear\n"
)

// describe gives the cells, with / between rows, and then whatever else the map has.
func describe(m *grid.Map) string {
	var rows []string
	eachRow(m, func(tiles []int) {
		var row []string
		for _, tile := range tiles {
			row = append(row, tileText(m.Tiles[tile]))
		}
		rows = append(rows, strings.Join(row, ","))
	})
	return strings.Join(slices.Concat([]string{strings.Join(rows, "/")}, placeLines(m), figureLines(m), edgeLines(m)), "; ")
}

func mustParse(t testing.TB, name, text string) *grid.Map {
	t.Helper()
	m, err := Parse(name, []byte(text), grid.Unstated)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return m
}

func TestFormats(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.sketch", sampleSketch, "wall,,water(2),clear:3/wall,clear+road:1,water(2):-2,clear:12; camp = 3,0; old gate = 1,0; " +
			"goblin = 3,1 size=2; ally = 1,0; ally = 1,1 reach=0; river = 1,0 NE; river = 1,0 SE; river = 2,0 S; " +
			"open door = 1,1 N; wall = 0,0 to 0,1.5; wall = 0,1.5 to 2,2"},
		{"a.sketch", "###\n#.T\n", "#,#,#/#,,T"},
		{"a.sketch", "map\n🌲⛰️\nlegend\n🌲 = forêt\n⛰️ = hill\n", "forêt,hill"},
		{"a.dd2vtt", sampleVTT, ",,; wall = 1,0 to 1,0.5; door = 1,0.5 to 1,1; open opening? = 2,0 to 2,1; object? = 0,0 to 2,1"},
		{"a.board", sampleBoard, "road+road_exits?,road+water(2)+road_exits?:-1/road+building+bldg_cf(15)?+road_exits?:2,; road? = 0,0 SE; road? = 0,1 NE"},
		{"a.map", sampleOctile, ".,@,T/.,.,@"},
		{"a.csv", sampleCSV, "clear,rough:1,mud/woods+road:-2,,clear/clear,clear,clear"},
		{"a.csv", ",,\n,,\n", ",,/,,"},
		{"a.csv", "#,:2,'=x,+\n", "#,:2,=x,+"},
	} {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(c.text)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{
			c.text, "\uFEFF" + c.text, wide, strings.TrimSuffix(c.text, "\n"), "\n" + c.text + "\n\n",
			strings.ReplaceAll(c.text, "\n", " \r\n"), strings.ReplaceAll(c.text, "\n", "\r"),
		} {
			for _, name := range []string{c.name, "a.txt"} {
				if got := describe(mustParse(t, name, text)); got != c.want {
					t.Fatalf("%s %q:\n got %s\nwant %s", name, text, got, c.want)
				}
			}
		}
	}
}

func TestSpreadsheets(t *testing.T) {
	const full = "clear,rough:1/mud,clear"
	for text, want := range map[string]string{
		"clear;rough:1\nmud;clear":                          full,
		"clear\trough:1\nmud\tclear":                        full,
		"sep=|\nclear|rough:1\nmud|clear":                   full,
		" \"clear\" ,\u00a0rough : 1.0\n\"mud\n\",clear ":   full,
		"Yard\nclear,rough:1\nmud,clear":                    full,
		"Though\nclear,rough:1\nmud,clear":                  full,
		"Yard,\n,\nclear,rough:1\nmud,clear":                full,
		"The yard, at night\nclear;rough:1\nmud;clear":      full,
		"The yard, at night\nclear,rough:1\nmud,clear":      full,
		"Map: yard\nDrawn 2024\n\nclear,rough:1\nmud,clear": full,
		"clear,rough:1\n\nmud,clear":                        full,
		"Open ground,\n,\n,":                                ",/,",
		"Yard\nsnow\nmud,clear":                             "snow,/mud,clear",
		"SNOW\nmud,clear":                                   "SNOW,/mud,clear",
		"snwo,\nmud,clear":                                  "snwo,/mud,clear",
		"lava,,\n,,mud":                                     "lava,,/,,mud",
		"lava\nlava,clear":                                  "lava,/lava,clear",
		"lava,\nmud,clear":                                  "lava,/mud,clear",
		"lava\nclear":                                       "lava/clear",
	} {
		m := mustParse(t, "a.csv", text).Untitled([]string{"clear", "rough", "mud", "snow"})
		checkSound(t, m)
		if got := describe(m); got != want {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
}

func TestTilesKnowWhereTheyFirstStand(t *testing.T) {
	tile := mustParse(t, "a.csv", "é,é,é\né, ü,x\nx,x,é").Tiles[2]
	if tile.First.String() != "a.csv:2:6" || tile.FirstAt != (grid.Cell{X: 2, Y: 1}) || tile.Count != 3 {
		t.Errorf("%+v", tile)
	}
}

func TestLabelsPastNinetyNineGoByOrder(t *testing.T) {
	var text strings.Builder
	text.WriteString("size 101 101\n")
	for i := range 101 * 101 {
		fmt.Fprintf(&text, "hex %02d%02d %d \"\" \"\"\n", i%101+1, i/101+1, i)
	}
	m := mustParse(t, "a.board", text.String())
	for i, tile := range m.Index {
		if m.Tiles[tile].Elevation != i {
			t.Fatalf("hex %d is at %d", m.Tiles[tile].Elevation, i)
		}
	}
}

func TestErrors(t *testing.T) {
	var different strings.Builder
	for i := range maxTiles + 1 {
		fmt.Fprintf(&different, ":%d%c", i, ",\n"[i%256/255])
	}
	for _, c := range [][2]string{
		{" \n", "a.csv: this map is empty"},
		{strings.Repeat("a", maxTextBytes+1), "a.csv: this is larger than the limit of 32 MiB"},
		{"size 1 1" + strings.Repeat("\n", maxLines+1), "a.board: this file has more than the limit of 1000000 lines"},
		{strings.Repeat(".", maxSketchLine+1), "a.sketch:1:1: this line is longer than the limit"},
		{"<?xml version=\"1.0\"?>\n<map/>", "a.tmx: this is XML"},
		{"PK\x03\x04", "a.xlsx: this is a workbook"},
		{"a,a\na,b:x", "a.csv:2:3: cell 1,1: the elevation after the colon must be a whole number"},
		{"a,b:1.5\na,a", "a.csv:1:3: cell 1,0: the elevation"},
		{"a,\"b\n", "a.csv:1:3: this quote is never closed"},
		{"a,,\n\n,,a", "a.csv:2:1: this blank line"},
		{strings.Repeat(",", MaxSide), "a.csv:1:4097: this map is wider than the limit of 4096"},
		{strings.Repeat(",\n", MaxSide+1), "a.csv:4097:1: this map is taller than the limit of 4096"},
		{different.String(), "a.csv:256:1786: this map has more than the limit of 65535"},
		{"type octile\nheight 99999999999999999999\n", "a.map:2:1: this map is taller"},
		{"type octile\nheight 2\nwidth 2\nmap\n..\n", "a.map:5:1: the header promises 2 rows"},
		{"type octile\nheight 1\nwidth 2\nmap\n...\n", "a.map:5:1: the header promises 2 cells"},
		{"size 5000 1", "a.board:1:1: this map is wider"},
		{"size 1 2\nhex 0101 0 \"\"", "a.board:2:1: the file is cut off"},
		{"size 1 1\nhex 0101 0 \"\"\nhex 0102 0 \"\"", "a.board:3:1: a board of 1 by 1 has no room"},
		{"size 1 1\nhex 0101 0 \"woods:1\nend", "a.board:2:12: this list of terrains has no closing quote"},
		{"{\n\"a\": ?}", "a.uvtt:2:6: this is not a whole Universal VTT file"},
		{`{"resolution":{}}`, "a.uvtt: a Universal VTT file gives x and y"},
		{`{"resolution":{"map_size":{"x":1e300,"y":1}}}`, "a.uvtt:1:16: this map is wider"},
		{strings.Replace(sampleVTT, `"x":50`, `"x":-1e9`, 1), "a.uvtt: a wall ends at"},
		{"map\n...\n. .", "a.sketch:3:1: this row has 2 cells, but the first has 3"},
		{"map\n..\nlegnd\nT = woods", "a.sketch:3:1: there is no heading \"legnd\"; did you mean legend?"},
		{"map\n..\nlegend\nT = a\nT = b", "a.sketch:5:1: line 4 already"},
		{"map\nCC\nlegend\nC = place start", "a.sketch:2:2: the place \"start\" is already at 0,0; a start is one cell"},
		{"map\n..\nplaces\ncamp = 0,0\ncamp = 1,0", "a.sketch:5:1: the place \"camp\" is already at 0,0; for a place of several cells"},
		{"map\n..\nelevation\n1x", "a.sketch:4:2: cell 1,0: the elevation must be"},
		{"map\n..\nplaces\ncamp = 2,0", "a.sketch:4:8: 2,0 is off the map"},
		{"map\n..\nedges\nriver = 0,0 NE", "a.sketch:4:13: say which sides of 0,0: N, E, S or W; for hexes"},
		{"map\n...\nedges\nriver = 0,0/2,0", "a.sketch:4:9: 0,0 and 2,0 share no side"},
		{"map\n..\nedges\nwall = 0,0 to NaN,1", "a.sketch:4:1: a wall ends at NaN"},
	} {
		name, _, _ := strings.Cut(c[1], ":")
		if _, err := Parse(name, []byte(c[0]), grid.Unstated); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("got %v\nwant %s", err, c[1])
		}
	}
	for name, text := range map[string]string{"a.map": sampleOctile, "a.uvtt": sampleVTT, "a.board": sampleBoard, "a.sketch": sampleSketch} {
		if _, err := Parse(name, []byte(text), grid.EvenR); err == nil || !strings.Contains(err.Error(), "cannot be read as even-r") {
			t.Errorf("%s as even-r: %v", name, err)
		}
	}
}

func TestWritersSayWhatTheyLose(t *testing.T) {
	for _, c := range []struct{ name, text, sketch, csv string }{
		{"a.sketch", sampleSketch, "", "the title, the layout, the places, the figures, the edges"},
		{"a.uvtt", sampleVTT, "the image", "the layout, the edges, the image"},
		{"a.board", sampleBoard, "", "the layout, the edges"},
		{"a.map", sampleOctile, "which cells its format makes impassable", "the layout"},
		{"a.csv", sampleCSV, "", ""},
		{"a.csv", "\"place x\",b", "some cells, the places", ""},
	} {
		m := mustParse(t, c.name, c.text)
		text, lost := WriteSketch(m)
		if strings.Join(lost, ", ") != c.sketch || c.sketch == "" && describe(mustParse(t, "b.sketch", text)) != describe(m) {
			t.Errorf("%s loses %v as\n%s", c.name, lost, text)
		}
		if text, lost = WriteCSV(m, ','); strings.Join(lost, ", ") != c.csv || strings.Contains(text, ",@") {
			t.Errorf("%s loses %v as\n%s", c.name, lost, text)
		}
	}
}

func BenchmarkMovingAI(b *testing.B) {
	data := []byte("type octile\nheight 1024\nwidth 1024\nmap\n" + strings.Repeat(strings.Repeat(".....@@T", 128)+"\n", 1024))
	for b.Loop() {
		if _, err := Parse("a.map", data, grid.Unstated); err != nil {
			b.Fatal(err)
		}
	}
}

func TestImagesOfAnySize(t *testing.T) {
	for _, times := range []int{1, largeImage} {
		for _, spelling := range []string{"aGk/", `aGk\/`, `aGk\u002f`} {
			text := strings.Replace(sampleVTT, "aGk=", "data:image/png;base64,"+strings.Repeat(spelling, times)+"aGk=", 1)
			if m := mustParse(t, "a.uvtt", text); string(m.Image) != strings.Repeat("hi?", times)+"hi" || len(m.Edges) != 4 {
				t.Errorf("%d of %s: an image of %d bytes, and %d edges", times, spelling, len(m.Image), len(m.Edges))
			}
		}
	}
}
