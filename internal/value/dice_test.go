package value

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// totals is the slow model: the chance of each total, found by rolling every face of every die.
type totals map[int]*big.Rat

func (t totals) add(total int, chance *big.Rat) {
	if t[total] == nil {
		t[total] = new(big.Rat)
	}
	t[total].Add(t[total], chance)
}

func (t totals) plus(other totals, sign int) totals {
	sum := totals{}
	for a, p := range t {
		for b, q := range other {
			sum.add(a+sign*b, new(big.Rat).Mul(p, q))
		}
	}
	return sum
}

// everyRoll counts the sorted dice from one index up to another.
func everyRoll(count, lowest, highest, from, to int) totals {
	all := totals{}
	var roll func(faces []int, chance *big.Rat)
	roll = func(faces []int, chance *big.Rat) {
		if len(faces) == count {
			sum := 0
			for _, face := range slices.Sorted(slices.Values(faces))[from:to] {
				sum += face
			}
			all.add(sum, chance)
			return
		}
		for face := lowest; face <= highest; face++ {
			roll(append(faces, face), new(big.Rat).Mul(chance, big.NewRat(1, int64(highest-lowest+1))))
		}
	}
	roll(nil, big.NewRat(1, 1))
	return all
}

// exploding leaves out the totals above some bound.
func exploding(sides, bound int) totals {
	all, chance := totals{}, big.NewRat(1, 1)
	for sum := 0; sum < bound; sum += sides {
		chance.Mul(chance, big.NewRat(1, int64(sides)))
		for face := 1; face < sides; face++ {
			all.add(sum+face, chance)
		}
	}
	return all
}

func drawDice(r *rand.Rand) (text string, all totals) {
	all = totals{0: big.NewRat(1, 1)}
	for range 1 + r.IntN(3) {
		count, sides, sign := 1+r.IntN(4), 1+r.IntN(6), 1-2*(r.IntN(4)/3)
		keep, written := 1+r.IntN(count), "+"
		if sign < 0 {
			written = "-"
		}
		switch r.IntN(5) {
		case 0:
			text, all = text+fmt.Sprintf("%s%dd%dkh%d", written, count, sides, keep), all.plus(everyRoll(count, 1, sides, count-keep, count), sign)
		case 1:
			text, all = text+fmt.Sprintf("%s%dd%dkl%d", written, count, sides, keep), all.plus(everyRoll(count, 1, sides, 0, keep), sign)
		case 2:
			text, all = text+fmt.Sprintf("%s%ddF", written, count), all.plus(everyRoll(count, -1, 1, 0, count), sign)
		case 3:
			text += fmt.Sprintf("+%dd%d!", count%2+1, sides+2)
			for range count%2 + 1 {
				all = all.plus(exploding(sides+2, 70), 1)
			}
		default:
			text, all = text+fmt.Sprintf("%s%dd%d %s %d", written, count, sides, written, keep), all.plus(everyRoll(count, 1, sides, 0, count), sign).plus(totals{keep: big.NewRat(1, 1)}, sign)
		}
	}
	return strings.TrimPrefix(text, "+"), all
}

func TestDiceAgreeWithRollingEveryFace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 120 {
		text, all := drawDice(r)
		d, err := ParseDice(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		upTo := new(big.Rat)
		for target := -90; target < 14 || !d.Explodes() && target < 90; target++ {
			if all[target] != nil {
				upTo.Add(upTo, all[target])
			}
			want, wantErr := FromRat(upTo)
			half := Frac(int64(2*target+1), 2)
			atMost, err := d.AtMost(half)
			atLeast, _ := d.AtLeast(half)
			if sum, _ := Add(atMost, atLeast); !errors.Is(err, wantErr) || err == nil && (atMost != want || sum != Int(1)) {
				t.Fatalf("%s against %v: at most %v, at least %v, %v; want at most %v", text, half, atMost, atLeast, err, upTo)
			}
		}
		outcomes, err := d.Outcomes()
		if (err != nil) != strings.Contains(text, "!") || err == nil && len(outcomes) != len(all) {
			t.Fatalf("%s: %d outcomes, %v; want %d", text, len(outcomes), err, len(all))
		}
		for _, o := range outcomes {
			if total, _ := Whole(o.Total); Rat(o.Chance).Cmp(all[int(total)]) != 0 {
				t.Fatalf("%s shows %d with chance %v, want %v", text, total, o.Chance, all[int(total)])
			}
		}
	}
}

func TestDiceAtTheirLimits(t *testing.T) {
	for _, c := range []struct {
		dice   string
		target Value
		want   Value
	}{
		{"24d6", Int(144), Frac(1, 4738381338321616896)},
		{"62d2kh31", Int(32), Frac(1<<62-1, 1<<62)},
		{"100d1kh50", Int(50), Int(1)},
		{"D% − 1", Int(99), Frac(1, 100)},
		{"2d20k", Int(20), Frac(39, 400)},
		{"d6!", Int(6*24 + 1), Frac(1, 4738381338321616896)},
		{"d2!", Int(2*62 + 1), Frac(1, 1<<62)},
		{"d6!", Impassable(), Int(0)},
		{"d6", Int(1<<63 - 1), Int(0)},
		{"d6", Int(-1<<63 + 1), Int(1)},
	} {
		d, err := ParseDice(c.dice)
		if err != nil {
			t.Fatalf("%s: %v", c.dice, err)
		}
		if got, err := d.AtLeast(c.target); got != c.want || err != nil {
			t.Errorf("%s against %v: got %v, %v; want %v", c.dice, c.target, got, err, c.want)
		}
	}
	d, _ := ParseDice("d6!")
	for _, target := range []int64{6*25 + 1, 1 << 62} {
		if got, err := d.AtLeast(Int(target)); !errors.Is(err, ErrOverflow) {
			t.Errorf("d6! against %d: got %v, %v", target, got, err)
		}
	}
	for text := range strings.SplitSeq(",6,1+2,0d6,3d,3d0,d6+,d6++1,101d1,60d1+60d1,25d6,1d99999999999,d1!,-d6!,2d6kh3,2d6kh0,2d6!kh1,2d6kh1!,dF!,2d101kh1,d6x,2dk1", ",") {
		if d, err := ParseDice(text); err == nil {
			t.Errorf("%q was read as %+v", text, d)
		}
	}
}

func TestPercentNeverRoundsToCertainty(t *testing.T) {
	for fraction, want := range map[string]string{
		"0": "0%", "1": "100%", "1/2": "50%", "25/27": "92.6%", "1/16": "6.3%", "1/2000": "0.1%", "1/2001": "<0.1%", "1999/2000": ">99.9%",
	} {
		chance, _ := new(big.Rat).SetString(fraction)
		if got := Percent(chance); got != want {
			t.Errorf("%s is %s, want %s", fraction, got, want)
		}
	}
}
