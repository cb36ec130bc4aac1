// Package arrange decides where the nodes of a graph are drawn. Call [Graph].
//
// It draws nothing at random, so a graph always looks the same, and its time grows about in step with
// the nodes and links.
package arrange

import (
	"cmp"
	"math"
	"slices"
)

// Gap is the least distance between two nodes, where linked ones are about 1 apart.
const Gap = 0.8

// A Point has x as its real part, and y, which runs downward, as its imaginary part.
type Point = complex128

// A Link joins two nodes, by their indexes.
type Link struct {
	A, B int
	// Far is for a link that says nothing about nearness. It counts only where nothing else joins its ends.
	Far bool
}

// Graph places n nodes, with the least x and y at 0. Those that are given keep their places, but for
// the scale, unless two are too close to tell apart.
func Graph(n int, links []Link, given map[int]Point) []Point {
	g := &graph{at: make([]Point, n), fixed: make([]bool, n), hops: make([]int32, n)}
	g.connect(links)
	var pinned []int
	for i := range n {
		if g.at[i], g.fixed[i] = given[i]; g.fixed[i] {
			pinned = append(pinned, i)
		}
	}
	g.rescale(pinned)
	var loose [][]int
	for _, part := range g.parts() {
		switch fixed := slices.DeleteFunc(slices.Clone(part), func(i int) bool { return !g.fixed[i] }); len(fixed) {
		case len(part):
		case 0:
			g.layOut(part)
			loose = append(loose, part)
		default:
			pinned = append(pinned, g.growFrom(fixed)...)
			g.relax(part, g.pivots(part))
		}
	}
	g.separate(pinned)
	if pinned != nil {
		loose = slices.Insert(loose, 0, pinned)
	}
	g.pack(loose)
	return g.at
}

type graph struct {
	next  [][]int
	at    []Point
	fixed []bool
	// hops is what the last walk found.
	hops []int32
}

func (g *graph) connect(links []Link) {
	g.next = make([][]int, len(g.at))
	leader := make([]int, len(g.at))
	for i := range leader {
		leader[i] = i
	}
	find := func(i int) int {
		for ; leader[i] != i; i = leader[i] {
			leader[i] = leader[leader[i]]
		}
		return i
	}
	for _, far := range []bool{false, true} {
		// Far links are judged by the near ones alone, so that a ring of them stays a ring.
		wanted := slices.DeleteFunc(slices.Clone(links), func(l Link) bool { return l.Far != far || find(l.A) == find(l.B) })
		for _, l := range wanted {
			g.next[l.A], g.next[l.B] = append(g.next[l.A], l.B), append(g.next[l.B], l.A)
			leader[find(l.A)] = find(l.B)
		}
	}
	for i, next := range g.next {
		slices.Sort(next)
		g.next[i] = slices.Compact(next)
	}
}

// walk returns the nodes that some nodes lead to, nearest first, and leaves in hops 1 more than how
// far each is. It passes over those whose hops are not 0.
func (g *graph) walk(from ...int) []int {
	order := slices.Clone(from)
	for _, i := range from {
		g.hops[i] = 1
	}
	for k := 0; k < len(order); k++ {
		for _, j := range g.next[order[k]] {
			if g.hops[j] == 0 {
				g.hops[j], order = g.hops[order[k]]+1, append(order, j)
			}
		}
	}
	return order
}

func (g *graph) forget(nodes []int) {
	for _, i := range nodes {
		g.hops[i] = 0
	}
}

// parts returns the groups of nodes that are joined, the largest first.
func (g *graph) parts() (parts [][]int) {
	for i := range g.at {
		if g.hops[i] == 0 {
			parts = append(parts, g.walk(i))
		}
	}
	clear(g.hops)
	slices.SortStableFunc(parts, func(a, b []int) int { return len(b) - len(a) })
	return parts
}

// growFrom puts each node that is joined to fixed ones beside a neighbour that is nearer to them, and returns those nodes.
func (g *graph) growFrom(fixed []int) []int {
	order := g.walk(fixed...)
	for _, i := range order[len(fixed):] {
		nearer := slices.IndexFunc(g.next[i], func(j int) bool { return g.hops[j] < g.hops[i] })
		g.at[i] = g.at[g.next[i][nearer]] + spoke(i)
	}
	g.forget(order)
	return order[len(fixed):]
}

// rescale brings given places, which may be in any unit, to the largest scale at which they need no
// separating, short of making the usual link several times as long as it need be.
func (g *graph) rescale(nodes []int) {
	if nodes == nil {
		return
	}
	var lengths []float64
	for _, i := range nodes {
		for _, j := range g.next[i] {
			if d := length(g.at[i] - g.at[j]); g.fixed[j] && d > 0 {
				lengths = append(lengths, d)
			}
		}
	}
	low, size := g.bounds(nodes)
	span := max(real(size), imag(size))
	unit := cmp.Or(span/math.Sqrt(float64(len(nodes))), 1)
	if slices.Sort(lengths); lengths != nil {
		unit = max(lengths[len(lengths)/2], span/float64(len(g.at)))
	}
	given := slices.Clone(g.at)
	for range 8 {
		for _, i := range nodes {
			g.at[i] = scaled(given[i]-low, 1/unit)
		}
		if unit *= 0.85; !g.separate(nodes) {
			break
		}
	}
}

// separate moves each node that is too near an earlier one to a free spot nearby, and reports whether there was one.
func (g *graph) separate(nodes []int) (moved bool) {
	taken := make(map[[2]int][]Point, len(nodes))
	square := func(p Point, dx, dy int) [2]int {
		return [2]int{int(math.Floor(real(p)/Gap)) + dx, int(math.Floor(imag(p)/Gap)) + dy}
	}
	free := func(p Point) bool {
		for _, k := range [...]int{4, 1, 3, 5, 7, 0, 2, 6, 8} {
			if slices.ContainsFunc(taken[square(p, k%3-1, k/3-1)], func(q Point) bool { return length(p-q) < Gap }) {
				return false
			}
		}
		return true
	}
	for _, i := range nodes {
		// The spiral widens ever faster, so that even the middle of a crowd is left in a hundred tries or so.
		p := g.at[i]
		for try, radius := 0, 0.1; !free(p); try, radius = try+1, radius*1.06+0.01 {
			p, moved = g.at[i]+scaled(spoke(i+try), radius), true
		}
		g.at[i], taken[square(p, 0, 0)] = p, append(taken[square(p, 0, 0)], p)
	}
	return moved
}

// pack sets groups of nodes in rows, like words on a page that is a little wider than high.
func (g *graph) pack(groups [][]int) {
	var area, width float64
	for _, nodes := range groups {
		_, size := g.bounds(nodes)
		area, width = area+(real(size)+1)*(imag(size)+1), max(width, real(size))
	}
	width = max(width, 1.2*math.Sqrt(area))
	var x, y, below float64
	for _, nodes := range groups {
		low, size := g.bounds(nodes)
		if x+real(size) > width {
			x, y = 0, below
		}
		for _, i := range nodes {
			g.at[i] = g.at[i] - low + complex(x, y)
		}
		x, below = x+real(size)+1, max(below, y+imag(size)+1)
	}
}

func (g *graph) bounds(nodes []int) (low, size Point) {
	low = g.at[nodes[0]]
	high := low
	for _, i := range nodes {
		x, y := real(g.at[i]), imag(g.at[i])
		low, high = complex(min(real(low), x), min(imag(low), y)), complex(max(real(high), x), max(imag(high), y))
	}
	return low, high - low
}

func length(p Point) float64 { return math.Sqrt(real(p)*real(p) + imag(p)*imag(p)) }

func scaled(p Point, by float64) Point { return complex(real(p)*by, imag(p)*by) }

// spoke returns the nth of a row of directions, each of which falls in the widest gap left by those before.
func spoke(n int) Point {
	const goldenAngle = 2.399963229728653
	sin, cos := math.Sincos(float64(n) * goldenAngle)
	return complex(cos, sin)
}
