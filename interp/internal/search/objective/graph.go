package objective

import "math"

// A graph has the edges from vertex n in edges[first[n]:first[n+1]].
type graph struct {
	first []int32
	edges []edge
}

type edge struct {
	to     int32
	length [measures]int32
}

// add merges an edge with any to the same vertex.
func (g *graph) add(e edge) {
	for i := range g.edges {
		if old := &g.edges[i]; old.to == e.to {
			for measure, length := range e.length {
				old.length[measure] = min(old.length[measure], length)
			}
			return
		}
	}
	g.edges = append(g.edges, e)
}

func (g *graph) reversed() graph {
	r := graph{make([]int32, len(g.first)), make([]edge, len(g.edges))}
	for _, e := range g.edges {
		r.first[e.to]++
	}
	for n := 1; n < len(r.first); n++ {
		r.first[n] += r.first[n-1]
	}
	for n := range len(g.first) - 1 {
		for _, e := range g.edges[g.first[n]:g.first[n+1]] {
			r.first[e.to]--
			r.edges[r.first[e.to]] = edge{int32(n), e.length}
		}
	}
	return r
}

// far is the distance of a node that nothing leads to. Sums of a few do not overflow.
const far = math.MaxInt64 / 4

// spread lowers each distance to the least that an edge from another node gives.
func (g *graph) spread(measure int, distances []int64) {
	var queue nodeHeap
	for n, d := range distances {
		if d < far {
			queue.push(queued{d, int32(n)})
		}
	}
	for len(queue) > 0 {
		q := queue.pop()
		if q.distance > distances[q.node] {
			continue
		}
		for _, e := range g.edges[g.first[q.node]:g.first[q.node+1]] {
			if d := q.distance + int64(e.length[measure]); d < distances[e.to] {
				distances[e.to] = d
				queue.push(queued{d, e.to})
			}
		}
	}
}

type queued struct {
	distance int64
	node     int32
}

// A nodeHeap has the nearest first. Through container/heap, each entry would be an allocation.
type nodeHeap []queued

func (h *nodeHeap) push(q queued) {
	*h = append(*h, q)
	for all, i := *h, len(*h)-1; i > 0 && q.distance < all[(i-1)/2].distance; i = (i - 1) / 2 {
		all[i], all[(i-1)/2] = all[(i-1)/2], q
	}
}

func (h *nodeHeap) pop() queued {
	all, n := *h, len(*h)-1
	top, last, i := all[0], all[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && all[child+1].distance < all[child].distance {
			child++
		}
		if last.distance <= all[child].distance {
			break
		}
		all[i], i = all[child], child
	}
	all[i], *h = last, all[:n]
	return top
}
