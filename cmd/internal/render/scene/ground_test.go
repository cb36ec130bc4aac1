package scene

import (
	"testing"

	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

func groundOf(t *testing.T, rules, sketch string, settings ...string) *picture.Scene {
	t.Helper()
	r, err := interp.Compile(lang.Source{Name: "a.rule", Data: []byte("grid square\npool movement = 3\n" + rules)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := board.Parse("a.sketch", []byte(sketch), board.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := Ground(r, interp.Query{Start: interp.Start{Map: m}, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestATerrainsCostIsWorkedOutOnThatTerrain(t *testing.T) {
	const rules = `input boat = false
terrain open = 1
terrain scrub = 2
terrain bog = if terrain.wet and not boat then impassable else 1 { wet = true }
move walk { cost = terrain.cost }`
	const sketch = "map\nbx\nlegend\nb = bog\nx = scrub + bog"
	for setting, want := range map[string][2]picture.Ground{
		"boat=false": {{Terrain: "bog", Impassable: true}, {Terrain: "bog", Impassable: true}},
		"boat=true":  {{Terrain: "bog"}, {Terrain: "scrub"}},
	} {
		s := groundOf(t, rules, sketch, setting)
		for x, want := range want {
			if got := s.Tiles[s.Map.TileAt(board.Cell{X: x})]; got.Terrain != want.Terrain || got.Impassable != want.Impassable {
				t.Errorf("%s: cell %d is %+v, want %+v", setting, x, got, want)
			}
		}
	}
}

func TestAFigureHasAReachWhereAnythingMindsIt(t *testing.T) {
	for rules, want := range map[string]int{
		"terrain open = 1\nmove walk { cost = terrain.cost }":                                          0,
		"terrain open = 1\nmove walk { cost = 1 + near.enemy }":                                        2,
		"terrain open = 1 + near.enemy\nmove walk { cost = terrain.cost }":                             2,
		"terrain open = 1 { toll = leaving.enemy }\nmove walk { cost = 1 + terrain.toll }":             2,
		"terrain open = if near.enemy > 0 then impassable else 1\nmove walk { cost = 1 }":              2,
		"terrain open = 1\nstance upright = 1 { toll = near.enemy }\nmove walk { cost = stance.toll }": 2,
	} {
		s := groundOf(t, "input arm = 1\nfigure enemy { reach = arm }\n"+rules, "map\n...\nfigures\nenemy = 2,0", "arm=2")
		if got := s.Figures[0].Reach; got != want {
			t.Errorf("got a reach of %d, want %d, under\n%s", got, want, rules)
		}
	}
}
