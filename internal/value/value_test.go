package value

import (
	"errors"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func number(t *testing.T, text string) Value {
	t.Helper()
	if text == "impassable" {
		return Impassable()
	}
	v, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return v
}

func TestArithmeticAgreesWithBigRationals(t *testing.T) {
	draw := rapid.Custom(func(t *rapid.T) Value {
		return Frac(rapid.Int64Range(-math.MaxInt64, math.MaxInt64).Draw(t, "num"), rapid.Int64Min(1).Draw(t, "den"))
	})
	rapid.Check(t, func(t *rapid.T) {
		a, b := draw.Draw(t, "a"), draw.Draw(t, "b")
		check := func(op func(a, b Value) (Value, error), want *big.Rat) {
			got, err := op(a, b)
			fits := new(big.Int).Abs(want.Num()).IsInt64() && want.Denom().IsInt64()
			if fits && (err != nil || got != Frac(want.Num().Int64(), want.Denom().Int64())) || !fits && !errors.Is(err, ErrOverflow) {
				t.Fatalf("got %v, %v; want %v", got, err, want)
			}
		}
		check(Add, new(big.Rat).Add(Rat(a), Rat(b)))
		check(Sub, new(big.Rat).Sub(Rat(a), Rat(b)))
		check(Mul, new(big.Rat).Mul(Rat(a), Rat(b)))
		if Sign(b) != 0 {
			check(Div, new(big.Rat).Quo(Rat(a), Rat(b)))
		}
		if got, want := Compare(a, b), Rat(a).Cmp(Rat(b)); got != want {
			t.Fatalf("Compare gives %d, want %d", got, want)
		}
		if back, err := Parse(a.String()); err == nil && back != a {
			t.Fatalf("%v reads back as %v", a, back)
		}
	})
}

func TestOperations(t *testing.T) {
	one := func(f func(Value) Value) func(a, _ Value) (Value, error) {
		return func(a, _ Value) (Value, error) { return f(a), nil }
	}
	for _, c := range []struct {
		op         func(a, b Value) (Value, error)
		a, b, want string
		err        error
	}{
		{op: Add, a: "0.1", b: "0.2", want: "0.3"},
		{op: Div, a: "1", b: "3", want: "1/3"},
		{op: Div, a: "1", b: "0", err: ErrZero},
		{op: Mod, a: "-60", b: "360", want: "300"},
		{op: Mod, a: "7.5", b: "2", want: "1.5"},
		{op: Mod, a: "1", b: "0", err: ErrZero},
		{op: Pow, a: "2", b: "62", want: "4611686018427387904"},
		{op: Pow, a: "2", b: "63", err: ErrOverflow},
		{op: Pow, a: "-1", b: "9223372036854775807", want: "-1"},
		{op: Pow, a: "2/3", b: "-2", want: "2.25"},
		{op: Pow, a: "0", b: "-1", err: ErrZero},
		{op: Pow, a: "4", b: "0.5", err: ErrPower},
		{op: one(Floor), a: "-0.5", want: "-1"},
		{op: one(Ceil), a: "-0.5", want: "0"},
		{op: one(Round), a: "2.5", want: "3"},
		{op: one(Round), a: "-2.5", want: "-3"},
		{op: one(Round), a: "7/3", want: "2"},
		{op: Add, a: "impassable", b: "-3", want: "impassable"},
		{op: Mul, a: "impassable", b: "0.5", want: "impassable"},
		{op: Mul, a: "impassable", b: "0", err: ErrImpassable},
		{op: Sub, a: "1", b: "impassable", err: ErrImpassable},
	} {
		if c.b == "" {
			c.b = "0"
		}
		got, err := c.op(number(t, c.a), number(t, c.b))
		if !errors.Is(err, c.err) || err == nil && got.String() != c.want {
			t.Errorf("%s, %s: got %v, %v; want %s, %v", c.a, c.b, got, err, c.want, c.err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]error{
		"": ErrSyntax, ".": ErrSyntax, "1,5": ErrSyntax, "1e3": ErrSyntax, "1.2.3": ErrSyntax, "--1": ErrSyntax, "1a1": ErrSyntax,
		"1/0": ErrZero, "9223372036854775808": ErrOverflow, "0.0000000000000000001": ErrOverflow,
	} {
		if got, err := Parse(text); !errors.Is(err, want) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}
