package arrange

import (
	"math"
	"slices"
)

// This file makes distances on the page follow distances along links. Comparing every pair of nodes
// would take too long, so each is compared with its neighbours, and with a few pivots spread over the graph.

// A pivot is a node, and how many links away each node of its part is.
type pivot struct {
	node int
	hops []float32
}

// pivots chooses each to be as far as can be from those before. In a small graph every node is one.
func (g *graph) pivots(part []int) (pivots []pivot) {
	most := min(max(100_000/len(g.at), 16), 120)
	nearest := slices.Repeat([]float32{math.MaxFloat32}, len(part))
	for next := 0; len(pivots) < min(len(part), most); next = slices.Index(nearest, slices.Max(nearest)) {
		p := pivot{part[next], make([]float32, len(part))}
		g.walk(p.node)
		for k, i := range part {
			p.hops[k] = float32(g.hops[i] - 1)
			nearest[k] = min(nearest[k], p.hops[k])
		}
		g.forget(part)
		pivots = append(pivots, p)
	}
	return pivots
}

// layOut places a part of which no node is fixed.
func (g *graph) layOut(part []int) {
	if len(part) == 1 {
		return
	}
	pivots := g.pivots(part)
	g.project(part, pivots)
	g.relax(part, pivots)
	g.spread(part)
	g.separate(part)
}

// project makes the first guess, by classical scaling: x and y are the two mixes of the squared
// distances to the pivots that vary most.
func (g *graph) project(part []int, pivots []pivot) {
	columns, rowMeans := make([][]float64, len(pivots)), make([]float64, len(part))
	for c, p := range pivots {
		columns[c] = make([]float64, len(part))
		for k, hops := range p.hops {
			columns[c][k] = float64(hops) * float64(hops)
		}
		add(columns[c], -dot(columns[c], ones(len(part)))/float64(len(part)), ones(len(part)))
		add(rowMeans, 1/float64(len(pivots)), columns[c])
	}
	for _, column := range columns {
		add(column, -1, rowMeans)
	}
	x := mainAxis(columns, nil)
	y := mainAxis(columns, x)
	far := float64(slices.Max(pivots[len(pivots)/2].hops))
	width, height := far/(slices.Max(x)-slices.Min(x)), far/2/max(slices.Max(y)-slices.Min(y), 1e-3)
	for k, i := range part {
		// The first node goes to the top left, and nodes that are alike must not start in one spot.
		g.at[i] = complex(x[k]*math.Copysign(width, -x[0]), y[k]*math.Copysign(height, -y[0])) + scaled(spoke(k), 0.05)
	}
}

// mainAxis returns the mix of the columns that varies most, at right angles to another, if there is one. Its
// length is 1, or 0 where nothing is left to vary.
func mainAxis(columns [][]float64, other []float64) []float64 {
	axis, scale := make([]float64, len(columns[0])), 0.0
	for k := range axis {
		axis[k] = real(spoke(k * k))
	}
	for _, column := range columns {
		scale += dot(column, column)
	}
	for round := range 24 {
		mix := make([]float64, len(axis))
		for _, column := range columns {
			add(mix, dot(column, axis)/scale, column)
		}
		if other != nil {
			add(mix, -dot(mix, other), other)
		}
		size := math.Sqrt(dot(mix, mix))
		if clear(axis); size < 1e-9 && round > 0 || size == 0 {
			break
		}
		add(axis, 1/size, mix)
	}
	return axis
}

// relax moves each node, again and again, to the mean of where the others would have it. Near ones weigh most.
func (g *graph) relax(part []int, pivots []pivot) {
	// A pivot speaks for the nodes around it too, which matters only from afar.
	crowd := float64(len(part)) / float64(len(pivots))
	for range min(max(300_000/len(g.at), 10), 300) {
		for k, i := range part {
			if g.fixed[i] {
				continue
			}
			var sum Point
			var total float64
			pull := func(j int, distance, weight float64) {
				away := g.at[i] - g.at[j]
				sum, total = sum+scaled(g.at[j]+scaled(away, distance/max(length(away), 1e-9)), weight), total+weight
			}
			for _, j := range g.next[i] {
				pull(j, 1, 1)
			}
			for _, p := range pivots {
				if d := float64(p.hops[k]); d > 1 {
					pull(p.node, d, min(crowd, d*d/4)/(d*d))
				}
			}
			g.at[i] = scaled(sum, 1/total)
		}
	}
}

// spread enlarges a part that has more nodes than room, as a tree or a hub with many spokes has.
func (g *graph) spread(part []int) {
	var middle Point
	n, squares := float64(len(part)), 0.0
	for _, i := range part {
		middle += scaled(g.at[i], 1/n)
	}
	for _, i := range part {
		squares += length(g.at[i]-middle) * length(g.at[i]-middle)
	}
	// On a disc with a node to each unit of area, the mean square distance from the middle is n/2π.
	by := max(math.Sqrt(n/5/max(squares/n, 0.01)), 1)
	for _, i := range part {
		g.at[i] = scaled(g.at[i]-middle, by)
	}
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// add adds so many times b to a.
func add(a []float64, times float64, b []float64) {
	for i := range a {
		a[i] += times * b[i]
	}
}
