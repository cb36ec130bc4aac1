package value

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// The largest roll that Dice describes. Dice that explode, or of which some are kept, have at most
// MaxSpecialSides.
const (
	MaxDice         = 100
	MaxSides        = 1000
	MaxSpecialSides = 100
)

// Dice is a sum of dice and whole numbers, such as 3d6, d6+d8-1, 2d20kh1, 4dF or d6!.
type Dice struct {
	terms []term
	// low is the least total.
	low int64
}

// A term is some dice of one kind.
type term struct {
	count, sides int
	// keep is how many count, which is all of them unless the best or worst are picked.
	keep int
	// mirrored is whether the totals fall as those of keeping the highest do, but backwards.
	mirrored, explodes bool
}

var errDice = errors.New(`write dice like "3d6", "d20+2", "d6+d8", "2d20kh1" (keep the highest), "2d20kl1", "4dF" or "d6!"`)

// ParseDice reads a roll, and refuses one whose odds have more digits than a number can keep.
func ParseDice(text string) (d Dice, err error) {
	text = strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(text, " ", ""), "−", "-"))
	dice := 0
	for text != "" {
		negative := text[0] == '-'
		if negative || text[0] == '+' {
			text = text[1:]
		}
		end := strings.IndexAny(text, "+-")
		if end < 0 {
			end = len(text)
		}
		n, err := d.add(text[:end], negative)
		if err != nil {
			return Dice{}, err
		}
		if dice, text = dice+n, text[end:]; dice > MaxDice {
			return Dice{}, errTooManyDice()
		}
	}
	if dice == 0 {
		return Dice{}, errDice
	}
	if _, fits := d.ways(); !fits {
		return Dice{}, errors.New("these dice can fall in too many ways for an exact chance (the limit is 18 digits, as in 24d6 or 14d20)")
	}
	return d, nil
}

func errTooManyDice() error { return fmt.Errorf("the limit is %d dice of %d sides", MaxDice, MaxSides) }

// add reads a number or a term, and returns how many dice that is.
func (d *Dice) add(text string, negative bool) (int, error) {
	count, kind, isDice := strings.Cut(text, "d")
	if !isDice {
		n, err := strconv.ParseUint(text, 10, 32)
		if errors.Is(err, strconv.ErrRange) {
			return 0, ErrOverflow
		} else if err != nil {
			return 0, errDice
		}
		if negative {
			d.low -= int64(n)
		} else {
			d.low += int64(n)
		}
		return 0, nil
	}
	t, lowestFace, err := parseTerm(count, kind)
	if err != nil {
		return 0, err
	}
	switch {
	case negative && t.explodes:
		return 0, errors.New("exploding dice can be added, but not taken away")
	case negative:
		d.low -= int64(t.keep * (lowestFace + t.sides - 1))
		t.mirrored = !t.mirrored
	default:
		d.low += int64(t.keep * lowestFace)
	}
	d.terms = append(d.terms, t)
	return t.count, nil
}

func parseTerm(count, kind string) (t term, lowestFace int, err error) {
	kind, t.explodes = strings.CutSuffix(kind, "!")
	sides, keep, picks := strings.Cut(kind, "k")
	if keep, t.mirrored = strings.CutPrefix(keep, "l"); !t.mirrored {
		keep = strings.TrimPrefix(keep, "h")
	}
	if picks && (t.explodes || strings.HasSuffix(sides, "!")) {
		return t, 0, errors.New("dice can explode, or some can be kept, but not both")
	}
	t.count, t.sides, t.keep, lowestFace = howMany(count), howMany(sides), howMany(keep), 1
	switch {
	case sides == "f" && !t.explodes:
		t.sides, lowestFace = 3, -1
	case sides == "%":
		t.sides = 100
	}
	if !picks {
		t.keep = t.count
	}
	switch {
	case sides == "" || t.count < 1 || t.sides < 1 || t.keep < 1:
		err = errDice
	case t.count > MaxDice || t.sides > MaxSides:
		err = errTooManyDice()
	case t.keep > t.count:
		err = fmt.Errorf("that keeps more dice than the %d that it rolls", t.count)
	case t.explodes && t.sides == 1:
		err = errors.New("a die of one side would explode for ever")
	case (t.explodes || picks) && t.sides > MaxSpecialSides:
		err = fmt.Errorf("the limit is %d sides for dice that explode, or of which some are kept", MaxSpecialSides)
	}
	return t, lowestFace, err
}

// howMany reads digits. None are 1, what is no number is 0, and a huge one stays huge.
func howMany(digits string) int {
	if digits == "" {
		return 1
	}
	n, _ := strconv.ParseUint(digits, 10, 16)
	return int(n)
}

// Explodes reports whether there is no greatest total.
func (d Dice) Explodes() bool {
	for _, t := range d.terms {
		if t.explodes {
			return true
		}
	}
	return false
}

// Ends returns the least total and the greatest, or for dice that explode, the greatest if each does so once.
func (d Dice) Ends() []Value {
	high := d.low
	for _, t := range d.terms {
		if high += int64(t.keep * (t.sides - 1)); t.explodes {
			high += int64(t.count * t.sides)
		}
	}
	return []Value{Int(d.low), Int(high)}
}

// An Outcome is a total that dice can show.
type Outcome struct{ Total, Chance Value }

// Outcomes lists every total, from the least. Dice that explode have no such list.
func (d Dice) Outcomes() ([]Outcome, error) {
	if d.Explodes() {
		return nil, errors.New("exploding dice have no greatest total")
	}
	all, _ := d.ways()
	counts := d.counts()
	outcomes := make([]Outcome, len(counts))
	for i, n := range counts {
		outcomes[i] = Outcome{Int(d.low + int64(i)), Frac(n, all)}
	}
	return outcomes, nil
}

// AtMost returns the chance of rolling target or less. It fails only for dice that explode, where
// the chance is too fine to keep.
func (d Dice) AtMost(target Value) (Value, error) {
	if Compare(target, Int(d.low)) < 0 {
		return Int(0), nil
	}
	if IsImpassable(target) || Compare(target, Int(d.low+d.span())) >= 0 {
		if d.Explodes() && !IsImpassable(target) {
			return Value{}, errTooFine
		}
		return Int(1), nil
	}
	room := int(Floor(target).num - d.low)
	all, _ := d.ways()
	upTo := d.counts()
	for i := 1; i < len(upTo); i++ {
		upTo[i] += upTo[i-1]
	}
	if !d.Explodes() {
		return Frac(upTo[room], all), nil
	}
	sum := new(big.Rat)
	for extra, chance := range d.explosions(room) {
		if chance != nil {
			sum.Add(sum, chance.Mul(chance, big.NewRat(upTo[min(room-extra, len(upTo)-1)], all)))
		}
	}
	chance, err := FromRat(sum)
	if err != nil {
		return chance, errTooFine
	}
	return chance, nil
}

var errTooFine = fmt.Errorf("the dice would have to explode too often for an exact chance: %w", ErrOverflow)

// AtLeast returns the chance of rolling target or more. It fails where [Dice.AtMost] does.
func (d Dice) AtLeast(target Value) (Value, error) {
	if Compare(target, Int(d.low)) <= 0 {
		return Int(1), nil
	}
	short, _ := Sub(Ceil(target), Int(1))
	miss, err := d.AtMost(short)
	if err != nil {
		return miss, err
	}
	return Sub(Int(1), miss)
}
