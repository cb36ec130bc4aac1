package diff

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
)

func mapped[T, U any](list []T, f func(T) U) []U {
	out := make([]U, len(list))
	for i, x := range list {
		out[i] = f(x)
	}
	return out
}

func filtered[T any](list []T, keep func(T) bool) []T {
	var out []T
	for _, x := range list {
		if keep(x) {
			out = append(out, x)
		}
	}
	return out
}

func setOf[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, x := range list {
		set[x] = true
	}
	return set
}

// shared returns the members of a that are in b too.
func shared[T comparable](a, b []T) []T {
	in := setOf(b)
	return filtered(a, func(x T) bool { return in[x] })
}

// without returns the members of a that are not in b.
func without[T comparable](a, b []T) []T {
	in := setOf(b)
	return filtered(a, func(x T) bool { return !in[x] })
}

// distinct returns the first of each member.
func distinct[T comparable](lists ...[]T) []T {
	seen := map[T]bool{}
	return filtered(slices.Concat(lists...), func(x T) bool {
		first := !seen[x]
		seen[x] = true
		return first
	})
}

// unmatched pairs each member of a with one of b that has the same key, and returns those left over.
func unmatched[T any, K comparable](a, b []T, key func(T) K) (onlyA, onlyB []T) {
	spare := map[K]int{}
	for _, x := range b {
		spare[key(x)]++
	}
	onlyA = filtered(a, func(x T) bool { spare[key(x)]--; return spare[key(x)] < 0 })
	onlyB = filtered(b, func(x T) bool { spare[key(x)]--; return spare[key(x)] >= 0 })
	return onlyA, onlyB
}

// pairUp matches two lists by name, in the old one's order and then the new one's. What a side
// lacks is nil.
func pairUp[T any](before, after []*T, name func(*T) string) [][2]*T {
	var pairs [][2]*T
	index := map[string]int{}
	for side, list := range [2][]*T{before, after} {
		for _, x := range list {
			i, known := index[name(x)]
			if !known {
				i, pairs = len(pairs), append(pairs, [2]*T{})
				index[name(x)] = i
			}
			pairs[i][side] = x
		}
	}
	return pairs
}

// declaring is a pointer to something that a rule file declares.
type declaring[T any] interface {
	*T
	Declared() *ir.Decl
}

// byName is pairUp for declarations.
func byName[T any, P declaring[T]](before, after []*T) [][2]*T {
	return pairUp(before, after, func(x *T) string { return P(x).Declared().Name })
}

// both reports whether a pair has its two sides.
func both[T any](pair [2]*T) bool { return pair[0] != nil && pair[1] != nil }

// either returns the new one of a pair, or else the old.
func either[T any](pair [2]*T) *T {
	if pair[1] != nil {
		return pair[1]
	}
	return pair[0]
}

// onSides calls f for the old side, 0, and for the new, 1.
func onSides[T any](f func(side int) T) [2]T { return [2]T{f(0), f(1)} }
