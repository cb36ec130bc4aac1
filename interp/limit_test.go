package interp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

// Each of these searches has few positions, and spends its time in asking the map about steps.
func TestTheLimitCountsWorkOnTheMap(t *testing.T) {
	const side = 40
	rows := func(name func(i int) string) string {
		var text strings.Builder
		for i := range side * side {
			text.WriteString(name(i) + map[bool]string{false: ",", true: "\n"}[i%side == side-1])
		}
		return text.String()
	}
	plain := "map\n" + strings.Repeat(" "+strings.Repeat(" .", side)+"\n", side)
	terrains := "terrain t0 = 1\n"
	for i := 1; i < 500; i++ {
		terrains += fmt.Sprintf("terrain t%d = 1\n", i)
	}
	for _, c := range []struct{ name, rules, file, light, heavy string }{
		{
			"walls that lie on each other", "terrain a = 1; edge hedge; pool p; move w { cost = if edge.hedge then 2 else 1 }", "m.sketch",
			plain + "edges\n  hedge = 0,0 to 40,39\n", plain + "edges\n" + strings.Repeat("  hedge = 0,0 to 40,39\n", 5000),
		},
		{
			"a wide mover on many terrains", terrains + "footprint = 8; pool p; move w { cost = terrain.cost }", "m.csv",
			rows(func(int) string { return "t0" }), rows(func(i int) string { return fmt.Sprint("t", i*i%499) }),
		},
	} {
		r, err := interp.Compile(lang.Source{Name: "t.rule", Data: []byte(c.rules)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for text, stops := range map[string]bool{c.light: false, c.heavy: true} {
			m, err := board.Parse(c.file, []byte(text), board.Options{})
			if err != nil {
				t.Fatal(err)
			}
			_, err = r.Reach(t.Context(), interp.Query{Start: interp.Start{Map: m}, Limit: 10_000})
			if d, _ := errors.AsType[*lang.Diagnostic](err); stops && (d == nil || d.Code != "limit") || !stops && err != nil {
				t.Errorf("%s, where stopping is %t: %v", c.name, stops, err)
			}
		}
	}
}

func TestTheZeroReachHasNoCells(t *testing.T) {
	var reach interp.Reach
	for a := range reach.All() {
		t.Errorf("All gives %+v", a)
	}
	_, at := reach.At(board.Cell{})
	_, priced := reach.Cost(board.Cell{}, "")
	text, err := json.Marshal(&reach)
	if reach.Len() != 0 || at || priced || reach.Route(board.Cell{}).Found || err != nil || string(text) != `{"from":{"x":0,"y":0},"cells":[]}` {
		t.Errorf("it has %d cells, At says %t and Cost %t, and it is written %s, %v", reach.Len(), at, priced, text, err)
	}
}

func TestTheZeroQueryStartsOnOpenGround(t *testing.T) {
	r, err := interp.Compile(lang.Source{Name: "t.rule", Data: []byte("terrain a = 1; pool p = 1; move w { cost = 1 }")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range []interp.Query{{}, {Start: interp.Start{Map: &board.Map{}}}} {
		if reach, err := r.Reach(t.Context(), q); err != nil || reach.Len() != 9 {
			t.Errorf("reach gives %v, %v; want the start and its eight neighbours", reach, err)
		}
		if route, err := r.Path(t.Context(), q); err != nil || route.Plan != "end" {
			t.Errorf("path gives %+v, %v; want to stay", route, err)
		}
	}
}
