package value

import (
	"math/big"
	"math/bits"
	"slices"
)

// An exploding die is counted in two independent parts: its last roll, which is any face but the
// highest, and that highest face as often as it came first. The counts here are of the first part.

func (t term) faces() int {
	if t.explodes {
		return t.sides - 1
	}
	return t.sides
}

// ways returns in how many equally likely ways the dice can fall, and whether that fits. If it
// does, so does every count of some of those ways.
func (d Dice) ways() (all int64, fits bool) {
	all = 1
	for _, t := range d.terms {
		for range t.count {
			if all, fits = Times(all, int64(t.faces())); !fits {
				return 0, false
			}
		}
	}
	return all, true
}

// span is how far the greatest total is above the least. For dice that explode it is a distance
// past which no chance has few enough digits to keep.
func (d Dice) span() (n int64) {
	for _, t := range d.terms {
		if n += int64(t.keep * (t.faces() - 1)); t.explodes {
			n += int64(t.sides * (t.count + 64/(bits.Len(uint(t.sides))-1)))
		}
	}
	return n
}

// Work is at most about how many operations one chance takes.
func (d Dice) Work() int {
	const perSum, perFraction = 16, 30
	span, work := int(d.span()), 0
	for _, t := range d.terms {
		switch {
		case t.explodes:
			work += t.count * span * perFraction / t.sides * len(d.terms)
		case t.keep < t.count:
			work += (t.sides*t.keep*(t.count+t.keep*t.sides) + span*t.keep*t.sides) / perSum
		}
		work += t.count * span / perSum
	}
	return work
}

// counts returns the ways to roll each total, from the least.
func (d Dice) counts() []int64 {
	counts := []int64{1}
	for _, t := range d.terms {
		if t.keep < t.count && t.sides > 1 {
			counts = convolve(counts, t.kept())
			continue
		}
		for range t.keep {
			counts = addDie(counts, t.faces())
		}
	}
	return counts
}

func addDie(counts []int64, faces int) []int64 {
	sums, window := make([]int64, len(counts)+faces-1), int64(0)
	for i := range sums {
		if i >= faces {
			window -= counts[i-faces]
		}
		if i < len(counts) {
			window += counts[i]
		}
		sums[i] = window
	}
	return sums
}

func convolve(a, b []int64) []int64 {
	sums := make([]int64, len(a)+len(b)-1)
	for i, x := range a {
		for j, y := range b {
			sums[i+j] += x * y
		}
	}
	return sums
}

// kept counts the totals of the highest dice. It parts the rolls by the face of the lowest die that
// is kept, and by how many dice are above that.
func (t term) kept() []int64 {
	choose := pascal(t.count)
	counts := make([]int64, t.keep*(t.sides-1)+1)
	for face := range t.sides {
		higher := []int64{1}
		for above := range t.keep {
			// Of the rest, enough show that face, and the others less.
			rest, ways, lower := t.count-above, int64(0), int64(1)
			for equal := rest; equal >= t.keep-above; equal-- {
				ways, lower = ways+choose[rest][equal]*lower, lower*int64(face)
			}
			for i, n := range higher {
				counts[t.keep*face+above+i] += choose[t.count][above] * ways * n
			}
			if face == t.sides-1 {
				break
			}
			higher = addDie(higher, t.sides-1-face)
		}
	}
	if t.mirrored {
		slices.Reverse(counts)
	}
	return counts
}

func pascal(n int) [][]int64 {
	rows := [][]int64{{1}}
	for i := range n {
		rows = append(rows, addDie(rows[i], 2))
	}
	return rows
}

// explosions returns the chance that the highest faces of the exploding dice add just so much, for
// each amount up to most. It is nil where they cannot.
func (d Dice) explosions(most int) []*big.Rat {
	chances := make([]*big.Rat, most+1)
	chances[0] = big.NewRat(1, 1)
	for _, t := range d.terms {
		again, stop := big.NewRat(1, int64(t.sides)), big.NewRat(int64(t.sides-1), int64(t.sides))
		for die := 0; t.explodes && die < t.count; die++ {
			for i, chance := range chances {
				if chance != nil {
					chance.Mul(chance, stop)
				}
				if i < t.sides || chances[i-t.sides] == nil {
					continue
				}
				if chances[i] = new(big.Rat).Mul(chances[i-t.sides], again); chance != nil {
					chances[i].Add(chances[i], chance)
				}
			}
		}
	}
	return chances
}
