package prove_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/prove"
	"github.com/rulec/rulec/interp/internal/step"
	"github.com/rulec/rulec/lang"
)

// Whatever a plan does, it must stay within the bounds on what is spent and on where the mover faces.
func TestPlansKeepWithinBounds(t *testing.T) {
	reached, coarse := 0, 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 9))
		one := func(words ...string) string { return words[random.IntN(len(words))] }
		amount := func() string {
			return one("1", "2", "4", "6", "1.5", "1 / 3", "speed", "2 * speed", "(if wet then 5 else 2)")
		}
		when := func() string { return one("", "", " when wet", " when speed > 2") }
		text := "input speed: 1..4\nstate wet = false\nreport in_turn = spent.mp\nreport in_phase = spent_in_phase.mp\n" +
			"pool mp" + one("", " = 9", " = 3 * speed", " = 8 { recovers = "+amount()+" }") + "\n" +
			"phase a" + one("", " times 2") + " { budget = " + amount() + when() + one("", "; fee = "+amount()) + " }\nphase b { budget = " + amount() + " }\n" +
			one("", "rule r after phase { cost = "+amount()+" }\n", "rule r { budget = "+amount()+when()+" }\n", "multiplier r = "+amount()+when()+"\n")
		for _, move := range []string{"go", "run"} {
			text += fmt.Sprintf("move %s { cost = %s; %s; %s }\n", move, amount(), one("spans a, b", "round up", "budget = "+amount()+when(), "maximum = "+amount(), "set wet = not wet"),
				one("add facing = 90", "add facing = 60 * speed", "set facing = direction", "set facing = facing - 180", "check \"x\""))
		}
		rules, err := interp.Compile(lang.Source{Name: "t.rule", Data: []byte(text)}, nil)
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		m := step.New(ir.Open((*ir.Sealed)(rules.Program())))
		p := prove.New(m)
		inTurn, inPhase := p.MostSpent(m.Pools[0])
		unit, exact := p.PriceUnit(m.Pools[0], value.Value{})
		turns := p.Turns(360)
		if exact && unit.Float64() > 1 {
			coarse++
		}
		for range 8 {
			plan := fmt.Sprintf("speed=%d", 1+random.IntN(4))
			for range 10 {
				longer := plan + "; " + one("go", "go direction=45", "run", "run", "next")
				a, err := rules.Cost(longer)
				if err != nil || !a.Legal {
					continue
				}
				plan = longer
				turn, phase := a.Reports[0].Value, a.Reports[1].Value
				rest, _ := value.Mod(turn, unit)
				if turn.Float64() > inTurn+1e-9 || phase.Float64() > inPhase+1e-9 || exact && value.Sign(rest) != 0 {
					t.Fatalf("%s spends %s, and %s in the phase, against %v and %v in units of %s\n%s", plan, turn, phase, inTurn, inPhase, unit, text)
				}
				for _, state := range a.State {
					if facing, _ := value.Whole(state.Value); state.Name == "facing" && facing%turns != 0 {
						t.Fatalf("%s faces %d, against turns of %d\n%s", plan, facing, turns, text)
					}
				}
				if turn.Float64() == inTurn {
					reached++
				}
			}
		}
	}
	if reached == 0 || coarse == 0 {
		t.Errorf("the bounds say too little: %d plans reach one, and %d units are above 1", reached, coarse)
	}
}
