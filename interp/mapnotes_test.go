package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

// Each map is one row, and each route goes from its first cell.
func TestWhatAFileLeavesOpen(t *testing.T) {
	const (
		walk    = "terrain floor = 1; pool p; move w { cost = terrain.cost }; "
		rock    = walk + "terrain rock = impassable"
		vtt     = `{"resolution":{"map_size":{"x":4,"y":1}},`
		line    = `[{"x":2,"y":0},{"x":2,"y":1}]`
		portal  = vtt + `"line_of_sight":[` + line + `],"portals":[{"closed":false,"bounds":` + line + `}]}`
		object  = vtt + `"objects_line_of_sight":[` + line + `]}`
		scene   = `{"width":40,"height":10,"grid":10,"padding":0,`
		locked  = scene + `"walls":[{"c":[20,0,20,10],"door":1,"ds":2}]}`
		tokens  = scene + `"tokens":[{"x":0,"y":0},{"x":30,"y":0}]}`
		region  = scene + `"regions":[{"shapes":[{"type":"circle","x":25,"y":5,"radius":3}],"behaviors":[{"type":"modifyMovementCost","system":{"difficulties":{"walk":%s}}}]}]}`
		octile  = "type octile\nheight 1\nwidth 4\nmap\n"
		wary    = walk + `figure enemy; rule r { cost = 10 * was_near.enemy }`
		hard    = walk + "terrain difficult = 2; terrain dire = 3"
		noRoute = "none"
	)
	for _, c := range []struct {
		rules, file, flags string
		to                 int
		cost, note         string
	}{
		{walk, portal, "", 3, "3", "--terrain opening=wall"},
		{walk, portal, "", 1, "1", ""},
		{walk, portal, "opening=", 3, "3", ""},
		{walk, portal, "opening=wall", 3, noRoute, ""},
		{walk, portal, "opening=wall open", 3, noRoute, ""},
		{walk, portal, "opening=door open", 3, "3", ""},
		{walk + "edge opening; rule r { cost = 5 when edge.opening }", portal, "", 3, "8", ""},
		{walk, object, "", 3, "3", "--terrain object=wall"},
		{walk, object, "object=wall", 3, noRoute, ""},
		{walk + "edge door", locked, "", 3, noRoute, ""},
		{walk + "edge door", locked, "locked_door=door", 3, "3", ""},
		{walk, locked, "open", 3, "3", "--terrain locked_door=wall"},
		{walk, locked, "open locked_door=wall", 3, noRoute, ""},
		{walk + "edge locked_door = impassable", locked, "open", 3, noRoute, ""},
		{walk, tokens, "", 1, "1", `no figure "enemy"`},
		{walk, tokens, "enemy=", 1, "1", ""},
		{wary, tokens, "", 2, "2", ""},
		{wary, tokens, "", 3, "13", ""},
		{hard, fmt.Sprintf(region, "2"), "", 3, "4", ""},
		{hard, fmt.Sprintf(region, "3"), "", 3, "4", "by 3, which is priced as difficult"},
		{hard, fmt.Sprintf(region, "3"), "cost_x3=dire", 3, "5", ""},
		{hard, fmt.Sprintf(region, "null"), "", 3, noRoute, ""},
		{walk, "floor,floor,,floor", "", 3, "3", "empty cells"},
		{walk, "floor,floor,,floor", "", 1, "1", ""},
		{walk, "floor,floor,,floor", "=floor", 3, "3", ""},
		{walk, "floor,floor,,floor", "=wall", 3, noRoute, ""},
		{rock, "floor,floor,,floor", "=wall", 3, noRoute, ""},
		{rock, "F\tDSL\tSU\t\tF", "", 2, "2", "donjon"},
		{rock, "F\tDSL\tSU\t\tF", "", 4, noRoute, "donjon"},
		{rock, "The Old Crypt\nF\tDSL\tSU\t\tF", "", 4, noRoute, "donjon"},
		{rock, "F\tDSL\tSU\t\tF", "=floor", 4, "4", ""},
		{rock, octile + ".SG.", "", 3, "3", ""},
		{rock, octile + "..T.", "", 3, noRoute, ""},
		{walk, octile + "..@.", "", 3, noRoute, ""},
		{rock, octile + "..W.", "", 2, noRoute, ""},
		{rock, octile + "WWW.", "", 2, "2", ""},
		{rock, octile + "WWW.", "", 3, noRoute, ""},
		{hard, octile + "..W.", "W=dire", 3, "5", ""},
	} {
		flags := strings.Fields(c.flags)
		m, err := board.Parse("t", []byte(c.file), board.Options{OpenDoors: slices.Contains(flags, "open")})
		if err != nil {
			t.Fatal(err)
		}
		r, q := compile(t, c.rules), interp.Query{Start: interp.Start{Map: m, Terrain: map[string]string{}}, To: board.Cell{X: c.to}}
		for _, flag := range flags {
			if from, to, ok := strings.Cut(flag, "="); ok {
				q.Terrain[from] = to
			}
		}
		route, err := r.Path(t.Context(), q)
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		cost, answers := noRoute, []interp.Journey{route}
		if route.Found {
			replay, err := r.CostOn(q.Start, route.Plan)
			reach, err2 := r.Reach(t.Context(), q)
			if err != nil || err2 != nil {
				t.Fatal(err, err2)
			}
			if cost, answers = route.Cost[0].Value.String(), append(answers, replay); c.note != "" {
				answers = append(answers, reach, nil)
			}
		}
		for _, answer := range answers {
			notes := r.MapNotes(q.Start, answer)
			if cost != c.cost || len(notes) != min(len(c.note), 1) || !strings.Contains(notes.Error(), c.note) {
				t.Errorf("%+v, as %T: costs %s, with the notes %q", c, answer, cost, notes.Error())
			}
		}
	}
}

// The prices are MegaMek's for a biped. Each board is a column of hexes, walked from north to south.
func TestMechOnBoards(t *testing.T) {
	r, err := interp.Load("mech")
	if err != nil {
		t.Fatal(err)
	}
	for hexes, want := range map[string]string{
		`0 "" / 0 "water:2" / 0 "water:3" / 0 "water:1"`:                              "6 5 4",
		`0 "" / 0 "water:3"`:                                                          "refused",
		`0 "" / 0 "water:4;ice:1" / 1 "snow:1;sand:1"`:                                "2 2",
		`0 "" / 0 "jungle:1;swamp:1" / 0 "rough:2;snow:2" / 0 "rubble:6;mud:1"`:       "4 4 4",
		`0 "" / 0 "water:1;rapids:2" / 0 "magma:1" / 0 "magma:2" / 0 "water:0"`:       "5 2 2 1",
		`0 "pavement:1" / 0 "pavement:1;rubble:1" / 0 "road:1:9;woods:2" / 0 "mud:1"`: "1 1 2",
		`2 "road:1:8" / 0 "water:3;bridge:1:9;bridge_elev:2" / 2 "road:1:1;woods:1"`:  "1 1",
		`0 "water:1" / 0 "water:1;bridge:1:18;bridge_elev:4" / 0 "water:1"`:           "2 2",
		`0 "" / 0 "building:1;bldg_elev:3" / 0 "pavement:1;building:4;bldg_elev:3"`:   "2 5",
		`2 "" / 0 "building:3;bldg_elev:2" / 0 ""`:                                    "1 3",
	} {
		rows := strings.Split(hexes, " / ")
		m, err := board.Parse("t.board", fmt.Appendf(nil, "size 1 %d\nhex 1 %s\nend", len(rows), strings.Join(rows, "\nhex 1 ")), board.Options{})
		if err != nil {
			t.Fatal(err)
		}
		plan := "facing=180 walk_mp=12"
		for y := 1; y < len(rows); y++ {
			plan += fmt.Sprintf("; forward @0,%d; end", y)
		}
		a, err := r.CostOn(interp.Start{Map: m}, plan)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range a.Steps {
			if s.Move == "forward" {
				got = append(got, s.Price[0].Value.String())
			}
		}
		if !a.Legal {
			got = []string{"refused"}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", hexes, got, want)
		}
	}
}

func TestMechAndItsVariantsKnowEveryNameOfMegaMek(t *testing.T) {
	const names = `none woods water rough rubble jungle sand tundra magma planted_fields heavy_industrial space pavement road swamp mud
		rapids ice snow fire smoke geyser building bldg_cf bldg_elev bldg_basement_type bldg_class bldg_armor bridge bridge_cf bridge_elev
		fuel_tank fuel_tank_cf fuel_tank_elev fuel_tank_magn impassable elevator fortified screen fluff arms legs metal_deposit
		bldg_base_collapsed bldg_fluff road_fluff ground_fluff water_fluff cliff_top cliff_bottom incline_top incline_bottom incline_high_top
		incline_high_bottom foliage_elev black_ice sky deployment_zone hazardous_liquid ultra_sublevel bridge_repaired`
	text := fmt.Sprintf("size 7 %d\n", len(strings.Fields(names)))
	for name := range strings.FieldsSeq(names) {
		for level := range 7 {
			text += fmt.Sprintf("hex 1 0 \"%s:%d\"\n", name, level)
		}
	}
	m, err := board.Parse("t.board", []byte(text), board.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// The variant's own aliases are not ambiguous for being the base's too.
	for _, more := range []string{"", `terrain burning = 2 { aliases = ["fire"] }; feature deep: 0..9 { aliases = ["water"] }`} {
		r, err := interp.Compile(lang.Source{Name: "t.rule", Data: []byte("ruleset \"T\" extends mech\n" + more)}, nil)
		if err == nil {
			_, err = r.Reach(t.Context(), interp.Query{Start: interp.Start{Map: m}})
		}
		if err != nil {
			t.Errorf("with %q: %v", more, err)
		}
	}
}
