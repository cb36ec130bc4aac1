package picture

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/mapfile"
)

func sketched(t *testing.T, g grid.Geometry, sketch string) *Scene {
	t.Helper()
	m, err := mapfile.Parse("a.sketch", []byte(sketch), g)
	if err != nil {
		t.Fatal(err)
	}
	return &Scene{Map: m, Geometry: g, Start: &grid.Cell{}, Figures: m.Figures}
}

func text(t *testing.T, s *Scene, o TextOptions) string {
	t.Helper()
	return string(render(t, func(w io.Writer, s *Scene) error { return Text(w, s, o) }, s))
}

func render(t *testing.T, write func(io.Writer, *Scene) error, s *Scene) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, s); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestText(t *testing.T) {
	for g, want := range map[grid.Geometry]string{
		grid.Squares: `
    0   1   2

0   @   1  T3!
      ╶───╴
1   .   .   .
            ^2
`,
		grid.OddQ: `
    0   1   2
   ___     ___
0 / @ \___/T3!\
  \___/ 1 \___/
1 / . \███/ . \
  \___/ . \_^2/
      \___/
`,
		grid.OddR: `
     0     1     2
    / \   / \   / \
0 |  @  |  1  | T3! |
   \   / \   █ \   / \
1    |  .  |  .  |  .  |
      \   / \   / \ ^2/
`,
	} {
		s := sketched(t, g, "map\n..T\n...\nlegend\nT = woods\nelevation\n...\n..2\nedges\nwall = 1,0/1,1")
		s.Marks = []Mark{{At: grid.Cell{X: 1}, Label: "1"}, {At: grid.Cell{X: 2}, Label: "3", Risky: true}}
		picture, legend, _ := strings.Cut(text(t, s, TextOptions{}), "\n\n@ start")
		if "\n"+picture+"\n" != want || !strings.Contains(legend, "T woods") || !strings.Contains(legend, "! check") {
			t.Errorf("%v:\n%s\n%s\nwant%s", g, picture, legend, want)
		}
	}
}

// flooded is a map of one terrain, with marks around its middle and a route from there to a corner of them.
func flooded(g grid.Geometry, size, radius int) *Scene {
	middle := grid.Cell{X: size / 2, Y: size / 2}
	s := &Scene{Geometry: g, Start: &middle, Bands: []string{"near", "far"}, Routes: []Route{{TurnEnds: []int{radius}}}}
	s.Map = &grid.Map{Geometry: g, Width: size, Height: size, Tiles: []grid.Tile{{}}}
	for c := range cellsOf(image.Rectangle{Min: image.Point(middle), Max: image.Point(middle).Add(image.Pt(1, 1))}.Inset(-radius)) {
		s.Marks = append(s.Marks, Mark{At: c, Label: "77", Band: g.Distance(middle, c) * 2 / (radius + 1)})
	}
	for i := range radius + 1 {
		s.Routes[0].Cells = append(s.Routes[0].Cells, grid.Cell{X: middle.X + i, Y: middle.Y + i})
	}
	return s
}

func TestTextFitsTheTerminal(t *testing.T) {
	for g := grid.Squares; g <= grid.EvenR; g++ {
		for radius, want := range map[int]string{3: "77a", 8: "77", 16: "Costs are left out", 100: "Scaled down"} {
			got := text(t, flooded(g, 300, radius), TextOptions{Width: 80, Height: 24})
			for line := range strings.Lines(got) {
				if columns(line) > 81 {
					t.Errorf("%v, radius %d: too wide: %s", g, radius, line)
				}
			}
			if !strings.Contains(got, want) || !strings.Contains(got, "Showing") || strings.Count(got, "@") != 2 {
				t.Errorf("%v, radius %d: want %q in\n%s", g, radius, want, got)
			}
		}
	}
}

func TestAPlaceIsNamedInsideItsCell(t *testing.T) {
	svg := render(t, SVG, sketched(t, grid.Squares, "map\n..\n..\n..\nplaces\ncamp = 1,1"))
	height := func(text string) float64 {
		all := regexp.MustCompile(` y="([0-9.]+)"[^>]*>`+text+`<`).FindAllSubmatch(svg, -1)
		if all == nil {
			t.Fatalf("no %q in\n%s", text, svg)
		}
		y, _ := strconv.ParseFloat(string(all[len(all)-1][1]), 64)
		return y
	}
	// Rows are numbered level with their centres, and the name's patch is 14.5 high.
	if name, border := height("camp"), (height("1")+height("2"))/2; name < height("1") || name+7 > border {
		t.Errorf("the name is at %v, and its cell ends at %v", name, border)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "<script>&\"\x1b[2J\u202e\uFFFF"
	s := sketched(t, grid.Squares, "map\n..\nedges\nx = 0,0 E")
	s.Title, s.Subtitle, s.Bands, s.Map.Edges[0].Name = name, name, []string{name}, name
	s.Tiles = []Ground{{Terrain: name, Color: `red" onload="x`, Features: []string{name}}}
	s.Map.Places, s.Figures = map[string][]grid.Cell{name: {{}}}, []grid.Figure{{Kind: name, Size: 1}}
	s.Marks, s.Routes = []Mark{{At: grid.Cell{X: 1}, Label: name}}, []Route{{Name: name}}
	if got := text(t, s, TextOptions{}); strings.ContainsAny(got, "\x1b\u202e") {
		t.Errorf("%q", got)
	}
	svg, names := render(t, SVG, s), 0
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok && bytes.HasPrefix(data, []byte("<script>&")) {
			names++
		}
	}
	if names != 10 || bytes.Contains(svg, []byte("onload")) {
		t.Errorf("%d names in\n%s", names, svg)
	}
}

// colorAt reads a PNG of the scene a little way from the middle of a cell.
func colorAt(t *testing.T, s *Scene, c grid.Cell) color.Color {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(render(t, PNG, s)))
	if err != nil {
		t.Fatal(err)
	}
	d, err := newDrawing(s)
	if err != nil {
		t.Fatal(err)
	}
	at, zoom := d.centre(c).plus(-0.35*d.cell, 0), float64(picture.Bounds().Dx())/d.size.x
	return picture.At(int(at.x*zoom), int(at.y*zoom))
}

func TestCellsHaveTheirTerrainsColour(t *testing.T) {
	for g := grid.Squares; g <= grid.EvenR; g++ {
		s := sketched(t, g, "..\n.x")
		s.Tiles = []Ground{{Terrain: "a", Color: "#123"}, {Terrain: "b", Color: "Teal"}}
		if got := colorAt(t, s, grid.Cell{X: 1, Y: 1}); got != (color.RGBA{0, 0x80, 0x80, 0xff}) {
			t.Errorf("%v: %v", g, got)
		}
	}
}

func TestTerrainsOfOneFamilyLookDifferent(t *testing.T) {
	grounds := []Ground{{Terrain: "wall", Impassable: true}, {Terrain: "pillar", Impassable: true}}
	for name := range strings.FieldsSeq("grass hedge scrub mud bog swamp") {
		grounds = append(grounds, Ground{Terrain: name})
	}
	var palette Palette
	taken := map[string]string{}
	for _, g := range grounds {
		color := palette.Terrain(g).Color
		if other, ok := taken[color]; ok {
			t.Errorf("%s has the colour of %s", g.Terrain, other)
		}
		taken[color] = g.Terrain
	}
	if own := palette.Terrain(Ground{Terrain: "bush", Color: "#c3d39a"}).Color; own != "#c3d39a" {
		t.Errorf("a colour from the rules became %s", own)
	}
}

func TestTheMapsImageLiesBeneath(t *testing.T) {
	blue := color.RGBA{0, 0, 0xff, 0xff}
	own := image.NewRGBA(image.Rect(0, 0, 40, 10))
	draw.Draw(own, image.Rect(30, 0, 40, 10), image.NewUniform(blue), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, own); err != nil {
		t.Fatal(err)
	}
	s := sketched(t, grid.Squares, "....")
	s.Map.Image, s.View = file.Bytes(), image.Rect(2, 0, 4, 1)
	if got := colorAt(t, s, grid.Cell{X: 3}); got != blue || !bytes.Contains(render(t, SVG, s), []byte("<image")) {
		t.Errorf("cell 3,0 is %v", got)
	}

	header := s.Map.Image[12:33]
	binary.BigEndian.PutUint64(header[4:], 20_000<<32|20_000)
	if !bytes.Contains(render(t, SVG, s), []byte("could not be read")) {
		t.Error("a damaged image goes unmentioned")
	}
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))
	if err := PNG(io.Discard, s); err == nil || !strings.Contains(err.Error(), "limit of 270 million") {
		t.Errorf("an image that claims 400 million pixels: %v", err)
	}
}

func TestPicturesOfHugeMapsStaySmall(t *testing.T) {
	s := flooded(grid.Squares, 1024, 500)
	config, err := png.DecodeConfig(bytes.NewReader(render(t, PNG, s)))
	if size := len(render(t, SVG, s)); err != nil || config.Width > 2800 || size > 1<<20 {
		t.Errorf("a PNG %d wide (%v), and an SVG of %d bytes", config.Width, err, size)
	}
}

func TestBandsGrowLighter(t *testing.T) {
	for bands := 2; bands < 10; bands++ {
		grey := func(band int) uint8 { return color.GrayModel.Convert(bandColor(band, bands).parts()).(color.Gray).Y }
		for band := 1; band < bands; band++ {
			if grey(band) <= grey(band-1) {
				t.Errorf("band %d of %d is no lighter than the one before", band, bands)
			}
		}
	}
}

func TestForFile(t *testing.T) {
	for name, want := range map[string]string{"a.SVG": "<svg", "a b.png": "\x89PNG"} {
		if write, err := ForFile(name); err != nil || !bytes.HasPrefix(render(t, write, sketched(t, grid.OddQ, ".")), []byte(want)) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := ForFile("a.gif"); err == nil {
		t.Error("took a GIF")
	}
}

func TestALongMoveShowsWhatItCrosses(t *testing.T) {
	s := sketched(t, grid.Squares, "....")
	s.Routes = []Route{{Cells: []grid.Cell{{}, {X: 1}, {X: 3}}, TurnEnds: []int{2}}}
	if got := text(t, s, TextOptions{}); !strings.Contains(got, "0   @   →   ∘  [1]") {
		t.Error(got)
	}
}

func TestAFiguresReachIsOutlined(t *testing.T) {
	for g, sides := range map[grid.Geometry]int{grid.Squares: 12, grid.EvenR: 18} {
		s := sketched(t, g, "map\n"+strings.Repeat(".....\n", 5)+"figures\nenemy = 2,2 size=1 reach=1\nally = 0,0 size=1 reach=0")
		d, err := newDrawing(s)
		if err != nil || len(d.zones.keys) != 1 || len(d.zones.paths[d.zones.keys[0]]) != sides {
			t.Errorf("%v: %v, want one zone of %d sides", g, err, sides)
		}
	}
}

func TestAnImageThatEndsInsideACellIsNotStretched(t *testing.T) {
	// At 10 pixels to a cell, the image is red up to x = 2, and blue from there to 2.5.
	red, blue := color.RGBA{0xff, 0, 0, 0xff}, color.RGBA{0, 0, 0xff, 0xff}
	own := image.NewRGBA(image.Rect(0, 0, 25, 10))
	draw.Draw(own, own.Rect, image.NewUniform(red), image.Point{}, draw.Src)
	draw.Draw(own, image.Rect(20, 0, 25, 10), image.NewUniform(blue), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, own); err != nil {
		t.Fatal(err)
	}
	s := sketched(t, grid.Squares, "...")
	s.Map.Image, s.Map.ImageEnd = file.Bytes(), grid.Point{X: 2.5, Y: 1}
	for view, width := range map[image.Rectangle]string{{}: "150", image.Rect(1, 0, 3, 1): "90"} {
		s.View = view
		if got := colorAt(t, s, grid.Cell{X: 2}); got != blue {
			t.Errorf("in %v, the start of cell 2,0 is %v", view, got)
		}
		if !regexp.MustCompile(`<image [^>]* width="` + width + `" height="60"`).Match(render(t, SVG, s)) {
			t.Errorf("in %v, the SVG's image is not %s wide, at 60 to a cell", view, width)
		}
	}
	if shape := framed(t, s, Frame{Right: 3, Bottom: 1, Cell: 40}).Under[0]; shape.Kind != "backdrop" || shape.At[2] != 100 {
		t.Errorf("the page gets %+v", shape)
	}
}

func TestWallsEndAtTheBorderOfTheMap(t *testing.T) {
	s := sketched(t, grid.Squares, "...\n...")
	wall := grid.Label{Name: grid.Wall}
	s.Map.Edges = []grid.Edge{{Label: wall, From: grid.Point{X: -9, Y: 1}, To: grid.Point{X: 9, Y: 1}}, {Label: wall, From: grid.Point{X: 3.5}, To: grid.Point{X: 3.5, Y: 2}}}
	for name, d := range map[string]*drawing{"print": must(newDrawing(s)), "page": newFramedDrawing(s, Frame{-20, -20, 20, 20, 40, false})} {
		d.borders = batch[*look]{}
		d.collectEdges()
		lines := d.borders.paths[d.borders.keys[0]]
		if b := bounds(lines...); len(lines) != 1 || math.Abs(d.locate(b.min).X) > 0.01 || math.Abs(d.locate(b.max).X-3) > 0.01 {
			t.Errorf("%s: %d walls from %v to %v", name, len(lines), d.locate(b.min), d.locate(b.max))
		}
	}
}

func must(d *drawing, err error) *drawing {
	if err != nil {
		panic(err)
	}
	return d
}

func TestTheLegendNamesEdgesAsAPlayerWould(t *testing.T) {
	s := sketched(t, grid.Squares, "map\n...\n...\nedges\nwall = 0,1 to 1,1 one-way")
	s.Map.Edges = append(s.Map.Edges, grid.Edge{Label: grid.Label{Name: grid.Opening}, From: grid.Point{X: 2}, To: grid.Point{X: 2, Y: 1}, Open: true})
	s.Tiles, s.FeatureColors = []Ground{{Terrain: "floor", Features: []string{"depth", "moss"}}}, map[string]string{"depth": "Transparent"}
	svg := string(render(t, SVG, s))
	for name, want := range map[string]bool{"one-way wall": true, "opening": true, "moss": true, "depth": false} {
		if strings.Contains(svg, ">"+name+"<") != want {
			t.Errorf("%s in the legend: want %v", name, want)
		}
	}
	// Walking east, the left is north. Steps from there are stopped, so the way through is northwards.
	if tip := passages([]path{{{0, 0}, {40, 0}}}, 40, 8)[0][1]; tip != (point{20, -8}) {
		t.Errorf("the arrow's tip is at %v", tip)
	}
}
