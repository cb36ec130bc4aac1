package arrange

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// shapes join node i to earlier ones, or to none with -1.
var shapes = map[string]func(i, n int, random *rand.Rand) []int{
	"apart":  func(int, int, *rand.Rand) []int { return nil },
	"chain":  func(i, _ int, _ *rand.Rand) []int { return []int{i - 1} },
	"pairs":  func(i, _ int, _ *rand.Rand) []int { return []int{i - i%2, i} },
	"hub":    func(int, int, *rand.Rand) []int { return []int{0} },
	"tree":   func(i, _ int, _ *rand.Rand) []int { return []int{i / 2} },
	"tangle": func(i, _ int, r *rand.Rand) []int { return []int{r.IntN(i + 1), r.IntN(i + 1), r.IntN(i + 1)} },
	"lattice": func(i, n int, _ *rand.Rand) []int {
		side := int(math.Sqrt(float64(n)))
		return []int{i - side, i - min(i%side, 1)}
	},
}

func shaped(name string, n int) (links []Link) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		for _, j := range shapes[name](i, n, random) {
			if j >= 0 {
				links = append(links, Link{A: i, B: j})
			}
		}
	}
	return links
}

func TestNodesKeepApartAndStayPut(t *testing.T) {
	for name := range shapes {
		for _, n := range []int{1, 2, 3, 12, 400} {
			for _, given := range []map[int]Point{nil, {0: 5 + 5i, n / 2: 5 + 5i, n - 1: -3e9}} {
				at := Graph(n, shaped(name, n), given)
				if !slices.Equal(at, Graph(n, shaped(name, n), given)) {
					t.Fatalf("%s of %d differs from one time to the next", name, n)
				}
				for i, p := range at {
					near := slices.IndexFunc(at[:i], func(q Point) bool { return length(p-q) < Gap-1e-6 })
					if near >= 0 || !(real(p) >= 0 && imag(p) >= 0 && length(p) < 10*float64(n)) {
						t.Fatalf("%s of %d, given %v: node %d is at %v, near node %d", name, n, given, i, p, near)
					}
				}
			}
		}
	}
}

func TestALatticeIsDrawnWithoutCrossings(t *testing.T) {
	for _, n := range []int{9, 100, 900} {
		links := slices.DeleteFunc(shaped("lattice", n), func(l Link) bool { return l.A == l.B })
		at := Graph(n, links, nil)
		splits := func(a, b Link) bool {
			side := func(p Point) float64 { return imag((p - at[a.A]) / (at[a.B] - at[a.A])) }
			return side(at[b.A])*side(at[b.B]) < -1e-9
		}
		for i, a := range links {
			if slices.ContainsFunc(links[:i], func(b Link) bool { return splits(a, b) && splits(b, a) }) || length(at[a.A]-at[a.B]) > 2 {
				t.Fatalf("of %d nodes, %v is crossed, or long: %v to %v", n, a, at[a.A], at[a.B])
			}
		}
	}
}

func TestGivenPlacesKeepTheirShape(t *testing.T) {
	for _, unit := range []Point{0.001, 1, 250} {
		given := map[int]Point{0: 10 * unit, 1: 14 * unit, 2: (14 + 3i) * unit, 3: (12 + 3i) * unit}
		at := Graph(5, shaped("chain", 5), given)
		for i, p := range given {
			if got, want := (at[i]-at[0])/(at[1]-at[0]), (p-given[0])/(4*unit); length(got-want) > 1e-6 || real(at[1]) < real(at[0]) {
				t.Errorf("in units of %v, node %d is at %v, want %v", unit, i, got, want)
			}
		}
		if d := length(at[4] - at[3]); d > 2 {
			t.Errorf("the node with no place is %v from its neighbour", d)
		}
	}
}

func TestAFarLinkDoesNotFoldAChain(t *testing.T) {
	at := Graph(9, append(shaped("chain", 8), Link{A: 0, B: 7, Far: true}, Link{A: 3, B: 8, Far: true}), nil)
	if ends, island := length(at[0]-at[7]), length(at[3]-at[8]); ends < 6 || island > 1.5 {
		t.Errorf("the ends are %v apart, and the island is %v from its port", ends, island)
	}
}

func BenchmarkGraph(b *testing.B) {
	for name := range shapes {
		for _, n := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				for links := shaped(name, n); b.Loop(); {
					Graph(n, links, nil)
				}
			})
		}
	}
}
