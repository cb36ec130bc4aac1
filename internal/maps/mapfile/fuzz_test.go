package mapfile

import (
	"errors"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// checkSound checks what the search relies on in every map.
func checkSound(t *testing.T, m *grid.Map) {
	t.Helper()
	counts := make([]int, len(m.Tiles))
	eachRow(m, func(tiles []int) {
		for _, tile := range tiles {
			counts[tile]++
		}
	})
	for i, tile := range m.Tiles {
		if tile.Count != counts[i] || tile.Count == 0 || m.TileAt(tile.FirstAt) != i {
			t.Fatalf("tile %+v is in %d cells", tile, counts[i])
		}
	}
	for _, l := range m.Links {
		if !m.Contains(l.From) || !m.Contains(l.To) || l.From == l.To || l.Level < 1 {
			t.Fatalf("link %+v", l)
		}
	}
	for _, f := range m.Figures {
		if !m.Contains(f.At) || CheckFigure(f) != nil {
			t.Fatalf("figure %+v", f)
		}
	}
	if err := m.Fits(m.Geometry); err != nil && m.Geometry != grid.Unstated {
		t.Fatal(err)
	}
}

func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse(name, data, grid.Unstated)
		if err != nil {
			if d, ok := errors.AsType[*source.Diagnostic](err); !ok || d.File != name || len(d.Message) > 1000 {
				t.Fatalf("a poor error: %v", err)
			}
			return
		}
		if m.Width*m.Height > 1<<14 {
			return
		}
		checkSound(t, m)
		checkSound(t, m.Untitled(nil))
		if cut, err := m.WithDoorways(m.Geometry); err == nil {
			barriers, far := grid.NewBarriers(cut, m.Geometry), grid.Cell{X: m.Width - 1, Y: m.Height - 1}
			barriers.Crossed(grid.Cell{}, far, nil)
			if clearance, err := grid.NewClearance(barriers, 2); err == nil {
				clearance.Stops(grid.Cell{}, far, nil, new(int))
			}
		}
		if text, lost := WriteSketch(m); lost == nil && describe(mustParse(t, "b.sketch", text)) != describe(m) {
			t.Fatalf("changed on the way through\n%s", text)
		}
		WriteCSV(m, ',')
	})
}

func FuzzSketch(f *testing.F)   { fuzz(f, "a.sketch", sampleSketch, "#.#\n", sampleFloors, sampleAreas) }
func FuzzCSV(f *testing.F)      { fuzz(f, "a.csv", sampleCSV, "sep=;\nA title\n\n\"a\"\"\";b(2)?:1\nc") }
func FuzzVTT(f *testing.F)      { fuzz(f, "a.uvtt", sampleVTT) }
func FuzzMegaMek(f *testing.F)  { fuzz(f, "a.board", sampleBoard) }
func FuzzMovingAI(f *testing.F) { fuzz(f, "a.map", sampleOctile) }

func FuzzFoundry(f *testing.F) {
	fuzz(f, "a.json", sampleScene, strings.Replace(sampleScene, `"type":1`, `"type":3`, 1),
		`{"width":300,"height":200,"grid":50,"gridType":4,"_id":"a","shiftX":7,"walls":[{"c":[100,0,130,300],"dir":2},{"c":[110,100,120,200],"door":1}]}`)
}
