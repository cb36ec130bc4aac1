package interp_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
)

func TestAMoverAnswersForItsSettings(t *testing.T) {
	r := compile(t, `grid square { size = 2 * bulk }
		input bulk: 1..3 = 1
		input reach = bulk + 1
		footprint = bulk
		figure foe { size = bulk; reach = reach }
		terrain plain = 1
		terrain bog = if terrain.wet then impassable else 1 { wet = true }`)
	m, err := r.Mover("BULK=2")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(m.Settings()) + fmt.Sprintln(m.Value("reach")) + fmt.Sprintln(m.CellSize()) + fmt.Sprintln(m.Footprint()) +
		fmt.Sprintln(m.Figure("foe")) + fmt.Sprintln(m.TerrainCost("bog"))
	if want := "[{bulk 2}]\n3 <nil>\n4 <nil>\n2 <nil>\n2 3 <nil>\nimpassable <nil>\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if _, err := r.Mover("bulk=4"); err == nil {
		t.Error("a setting outside its domain was taken")
	}
}

func TestAMapGivesElevationToRulesThatReadIt(t *testing.T) {
	m, err := board.Parse("hill.csv", []byte("open:1,open:3,open:2"), board.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for price, want := range map[string]string{
		"elevation": "5 [{rise 2} {elevation 3}]",
		"1":         "2 [{rise 2}]",
	} {
		a, err := compile(t, "pool mp; move walk { cost = "+price+" }").CostOn(interp.Start{Map: m}, "walk @1,0 @2,0")
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(a.Cost.Get("mp"), " ", a.Steps[0].Facts); got != want {
			t.Errorf("at a price of %s: got %s, want %s", price, got, want)
		}
	}
}

func TestAFilesOwnElevationHidesTheBuiltIn(t *testing.T) {
	for _, name := range []string{"elevation", "Elevation"} {
		r := compile(t, "input "+name+": 0..9; pool mp; move walk { cost = "+name+" }")
		if a, err := r.Cost("walk elevation=4; walk rise=1"); err != nil || a.Cost.Get("mp") != interp.Int(8) {
			t.Errorf("with the input %s: %+v, %v", name, a, err)
		}
	}
}

func TestZeroValuesGiveErrors(t *testing.T) {
	var r interp.Ruleset
	failed := func(_ any, err error) bool { return err != nil }
	for name, ok := range map[string]bool{
		"Cost":   failed(r.Cost("walk")),
		"CostOn": failed(r.CostOn(interp.Start{}, "walk")),
		"Eval":   failed(r.Eval("1")),
		"Mover":  failed(r.Mover()),
		"Pricer": failed(r.Pricer("walk", nil)),
		"Reach":  failed(r.Reach(context.Background(), interp.Query{})),
		"Path":   failed(r.Path(context.Background(), interp.Query{})),
		"Test":   failed(r.Test()),
		"Price":  failed(new(interp.Pricer).Price()),
		"Value":  failed(new(interp.Mover).Value("rise")),
		"Title":  r.Title() == "" && r.Outline().Moves == nil,
	} {
		if !ok {
			t.Errorf("%s of a zero value gave an answer", name)
		}
	}
}
