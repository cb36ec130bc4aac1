package value

import (
	"math/big"
	"testing"
)

func TestPercent(t *testing.T) {
	for chance, want := range map[string]string{
		"0": "0%", "1": "100%", "1/2": "50%", "25/27": "92.6%", "1/2000": "0.1%", "1/2001": "<0.1%", "1999/2000": ">99.9%", "998/1000": "99.8%",
	} {
		if r, _ := new(big.Rat).SetString(chance); Percent(r) != want {
			t.Errorf("%s is %s, want %s", chance, Percent(r), want)
		}
	}
}

func TestALongChanceComparesExactly(t *testing.T) {
	hair := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(6), big.NewInt(60), nil))
	for _, x := range []Value{Frac(1, 2), Frac(25, 27), Frac(1, 999_999_999_999_999_999), Frac(999_999_999_999_999_998, 999_999_999_999_999_999)} {
		if below, above := Near(new(big.Rat).Sub(Rat(x), hair)), Near(new(big.Rat).Add(Rat(x), hair)); Compare(below, x) >= 0 || Compare(above, x) <= 0 {
			t.Errorf("%s is not between %s and %s", x, below, above)
		}
	}
	if Sign(Near(hair)) <= 0 {
		t.Error("a tiny chance is taken for none")
	}
}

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
