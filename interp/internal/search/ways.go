package search

// A way is an arc from a cell of one parity, with all that the inner loop needs close together.
type way struct {
	dx, dy      int
	looks, bend uint64
	heading     uint8
	table       int32
	// If the tiles at its two ends make a step's site, root is where to look them up in the view's
	// tree, and offset leads from one to the other in the map's index. Otherwise root is 0.
	root   int32
	offset int
	view   *view
	arc    *arc
}

// parities counts the kinds of cell: 2 on hexes, and 1 on squares, where shapes have no odd half.
func (s *Search) parities() int { return 1 + (s.parityX | s.parityY) }

// parity is that of a cell counted from the map's corner.
func (s *Search) parity(x, y int) int { return (x&s.parityX | y&s.parityY) & 1 }

func (s *Search) listWays(arcs []arc) (ways [2][]way) {
	for parity := range s.parities() {
		ways[parity] = make([]way, len(arcs))
		for i := range arcs {
			a, w := &arcs[i], &ways[parity][i]
			sh, v := a.shape, a.view
			*w = way{dx: sh.dx[parity], dy: sh.dy[parity], looks: sh.looks, bend: sh.bend, heading: sh.heading, table: a.table, view: v, arc: a}
			if s.index != nil && len(v.probes) == 1 {
				w.root, w.offset = v.root, v.probes[0].offset[parity]
			}
		}
		s.bytes += 72 * len(arcs)
	}
	if len(s.open) < len(arcs) {
		s.open = make([]exit, len(arcs))
	}
	return ways
}

// An exit is a way from one cell, with where its outcomes start, or untried.
type exit struct{ way, via int32 }

// exits lists the ways from a cell, but for those known to be dead ends there. The list is good
// until the next call.
func (s *Search) exits(ways []way, tables [][]int32, x, y int) []exit {
	open, n, cell := s.open, 0, y*s.width+x
	block, place := s.siteAt.block(x, y)
	for i := range ways {
		w := &ways[i]
		if uint(x+w.dx) >= uint(s.width) || uint(y+w.dy) >= uint(s.height) {
			continue
		}
		v := w.view
		site := v.site
		if w.root != 0 {
			tree, class := v.tree, v.along.of
			site = tree[tree[w.root+class[s.index[cell]]]+class[s.index[cell+w.offset]]]
		} else if uint(v.id) < uint(len(block)) && block[v.id] != nil {
			site = block[v.id][place]
		}
		via := int32(untried)
		if table := tables[w.table]; uint(site) < uint(len(table)) {
			via = table[site]
		}
		if open[n] = (exit{int32(i), via}); via != deadEnd {
			n++
		}
	}
	s.work += len(ways) + n
	return open[:n]
}
