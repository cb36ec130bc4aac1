package search

// A way is an arc from a cell of one parity, with all that the inner loop needs close together.
type way struct {
	dx, dy      int
	looks, bend uint64
	heading     uint8
	table       int
	// root, class and offsets lead down the tree of tiles to a site. Root is 0 where that cannot be done.
	root    int32
	class   []int32
	first   int
	further []wayProbe
	view    *view
	arc     *arc
}

type wayProbe struct {
	offset int
	class  []int32
}

func (s *Search) listWays(arcs []arc) (ways [2][]way) {
	for parity := range ways {
		if parity > 0 && s.parityX|s.parityY == 0 {
			break
		}
		ways[parity] = make([]way, len(arcs))
		for i := range arcs {
			a, w := &arcs[i], &ways[parity][i]
			sh := a.shape
			*w = way{dx: sh.dx[parity], dy: sh.dy[parity], looks: sh.looks, bend: sh.bend, heading: sh.heading, table: a.table, view: a.view, arc: a}
			if s.index == nil || a.view.root == 0 {
				continue
			}
			w.root, w.class, w.first = a.view.root, a.view.along.of, a.view.probes[0].offset[parity]
			for _, p := range a.view.probes[1:] {
				w.further = append(w.further, wayProbe{p.offset[parity], p.of})
			}
		}
		s.bytes += 150 * len(arcs)
	}
	if len(s.open) < len(arcs) {
		s.open = make([]exit, len(arcs))
	}
	return ways
}

// An exit is a way from one cell, with where its outcomes start, or untried.
type exit struct{ way, via int32 }

// exits lists the ways from a cell that are not known to be dead ends. The list is good until the next call.
func (s *Search) exits(m *mode, ways []way, x, y int) []exit {
	open, n := s.open, 0
	index, cell := s.index, y*s.width+x
	for i := range ways {
		w := &ways[i]
		if uint(x+w.dx) >= uint(s.width) || uint(y+w.dy) >= uint(s.height) {
			continue
		}
		site := w.view.site
		if w.root != 0 {
			tree := w.view.tree
			site = tree[tree[w.root+w.class[index[cell]]]+w.class[index[cell+w.first]]]
			for j := range w.further {
				p := &w.further[j]
				site = tree[site+p.class[index[cell+p.offset]]]
			}
		}
		via := int32(untried)
		if table := m.bySite[w.table]; uint(site) < uint(len(table)) {
			via = table[site]
		}
		if open[n] = (exit{int32(i), via}); via != deadEnd {
			n++
		}
	}
	return open[:n]
}
