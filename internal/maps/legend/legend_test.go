package legend_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/internal/maps/mapfile"
	"github.com/rulec/rulec/lang"
)

const rules = `grid hex
terrain clear = 1
terrain light_woods = 2 { aliases = ["woods"] }
terrain heavy_woods = 3 { aliases = ["woods:2"] }
terrain bog, fen = 2 { aliases = ["wet"] }
feature road
feature depth: 0..2 { aliases = ["water"] }
`

func bind(t *testing.T, name, text string, renames map[string]string) (*legend.Legend, error) {
	t.Helper()
	program, err := lang.Check(lang.Source{Name: "t.rule", Data: []byte(rules)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := mapfile.Parse(name, []byte(text), grid.Unstated)
	if err != nil {
		t.Fatal(err)
	}
	return legend.Bind(ir.Open((*ir.Sealed)(program)), m, renames)
}

func hex(terrain string) string { return fmt.Sprintf("size 1 1\nhex 0101 0 %q \"\"\nend\n", terrain) }

func TestNamesMeet(t *testing.T) {
	for _, c := range []struct {
		name, text string
		renames    map[string]string
		want       string // the terrains, then the levels of road and depth
	}{
		{"t.csv", "Light Woods\n", nil, "[1] []"},
		{"t.csv", "WOODS+road\n", nil, "[1] [1 0]"},
		{"t.csv", "bog+woods\n", nil, "[1 3] []"},
		{"t.csv", "scree\n", map[string]string{"Scree": "fen"}, "[4] []"},
		{"t.csv", "woods\n", map[string]string{"woods": ""}, "[0] []"},
		{"t.board", hex("woods:2"), nil, "[2] []"},
		{"t.board", hex("woods:3"), nil, "[1] []"},
		{"t.board", hex("water:2;bldg_cf:40"), nil, "[0] [0 2]"},
	} {
		l, err := bind(t, c.name, c.text, c.renames)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		tile := l.Tiles[l.Map.TileAt(grid.Cell{})]
		if got := fmt.Sprint(tile.Terrains, tile.Features); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestNothingBecomesClearGroundInSilence(t *testing.T) {
	for _, c := range []struct {
		name, text string
		renames    map[string]string
		want       []string
	}{
		{"t.csv", "clear,lava,LAVA\nlava:2,claer,clear\n", nil, []string{`"lava" (3 cells, the first at 1,0)`, `"claer" (1 cell, at 1,1). Did you mean clear?`}},
		{"t.csv", "clear,wet\n", nil, []string{"bog or fen"}},
		{"t.csv", "clear\n", map[string]string{"woods": "forest"}, []string{`no "forest"`}},
		{"t.board", hex("water:3"), nil, []string{"depth is 3 here"}},
	} {
		_, err := bind(t, c.name, c.text, c.renames)
		for _, want := range c.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", c.text, err, want)
			}
		}
	}
}

func TestHeadersAreNamedAsTheCause(t *testing.T) {
	for text, want := range map[string][]string{
		",A,B\n1,clear,bog\n2,bog,clear\n":     {"delete the first row (A, B, …) and the first column (1, 2, …)"},
		",0,1\n0,clear,bog\n1,bog,clear\n":     {"delete the first row (0, 1, …) and the first column (0, 1, …)"},
		"a;b;c\nclear;bog;lava\n":              {"delete the first row (a, b, …)", `"lava" (1 cell, at 2,1)`},
		"01,clear\n02,bog\n03,bog\n":           {"delete the first column (01, 02, …)"},
		"1,2\n2,1\n":                           {`"1" (2 cells`, `"2" (2 cells`},
		"A,C\nclear,bog\n":                     {`"A" (1 cell`, `"C" (1 cell`},
		"clear,bog/road\nclear|bog,bog lava\n": {"join the names of one cell with +", "Put commas between cells", "at 1,1). They have"},
	} {
		_, err := bind(t, "t.csv", text, nil)
		found, _ := errors.AsType[lang.Diagnostics](err)
		if !slices.EqualFunc(found, want, func(d *lang.Diagnostic, words string) bool { return strings.Contains(d.Message, words) }) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
