package value

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// The largest roll that Dice describes.
const (
	MaxDice  = 100
	MaxSides = 1000
)

// Dice is a roll such as 3d6 or 1d20+2.
type Dice struct{ Count, Sides, Bonus int }

// ParseDice reads a roll, and refuses one whose odds have more digits than a number can keep.
func ParseDice(text string) (Dice, error) {
	bad := errors.New(`write dice like "3d6", "d20" or "2d6+1"`)
	count, sides, ok := strings.Cut(strings.ToLower(strings.ReplaceAll(text, " ", "")), "d")
	if !ok {
		return Dice{}, bad
	}
	if count == "" {
		count = "1"
	}
	bonus := "0"
	if i := strings.IndexAny(sides, "+-"); i >= 0 {
		sides, bonus = sides[:i], sides[i:]
	}
	var parts [3]int
	for i, part := range []string{count, sides, bonus} {
		n, err := strconv.ParseInt(part, 10, 32)
		if errors.Is(err, strconv.ErrSyntax) {
			return Dice{}, bad
		}
		if err != nil && i == 2 {
			return Dice{}, ErrOverflow
		}
		parts[i] = int(n)
	}
	d := Dice{parts[0], parts[1], parts[2]}
	if d.Count < 1 || d.Sides < 1 {
		return Dice{}, bad
	}
	if d.Count > MaxDice || d.Sides > MaxSides {
		return Dice{}, fmt.Errorf("the limit is %d dice of %d sides", MaxDice, MaxSides)
	}
	if !d.outcomes().IsInt64() {
		return Dice{}, errors.New("these dice can fall in too many ways for an exact chance (the limit is 18 digits, as in 24d6 or 14d20)")
	}
	return d, nil
}

func (d Dice) outcomes() *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(d.Sides)), big.NewInt(int64(d.Count)), nil)
}

// Chance returns the probability of rolling target or more.
func (d Dice) Chance(target Value) Value {
	target = Ceil(target)
	if Compare(target, Int(int64(d.Count*d.Sides+d.Bonus))) > 0 {
		return Int(0)
	}
	if Compare(target, Int(int64(d.Count+d.Bonus))) <= 0 {
		return Int(1)
	}
	// Count the rolls that fall short, by inclusion and exclusion over dice that exceed Sides.
	short, n := target.num-1-int64(d.Bonus), int64(d.Count)
	hits := d.outcomes()
	for k := int64(0); short-k*int64(d.Sides) >= n; k++ {
		term := new(big.Int).Binomial(n, k)
		term.Mul(term, new(big.Int).Binomial(short-k*int64(d.Sides), n))
		if k%2 == 0 {
			term.Neg(term)
		}
		hits.Add(hits, term)
	}
	return Frac(hits.Int64(), d.outcomes().Int64())
}
