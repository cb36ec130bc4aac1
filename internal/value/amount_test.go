package value

import "testing"

func TestAmount(t *testing.T) {
	for name, one := range map[string]string{
		"points": "point", "action_points": "action_point", "hexes": "hex", "inches": "inch", "feet": "foot", "moves": "move",
		"movement": "movement", "stress": "stress", "focus": "focus", "chaos": "chaos", "athletics": "athletics", "mps": "mps",
	} {
		if got := Amount(Int(1), name); got != "1 "+one {
			t.Errorf("got %q, want 1 %s", got, one)
		}
		if got := Amount(Frac(3, 2), name); got != "1.5 "+name {
			t.Errorf("got %q, want 1.5 %s", got, name)
		}
	}
}
