package search

// mostSiteBytes bounds the sites remembered by cell. Past it they are found afresh.
const mostSiteBytes = 64 << 20

// An exit is an arc from one cell, with where its outcomes start, or untried.
type exit struct{ arc, via int32 }

// exits lists a mode's arcs from a cell, but for those known to be dead ends there. The list is good
// until the next call.
func (s *Search) exits(m *mode, x, y int) []exit {
	arcs, tables, open, n := m.menu.arcs, m.bySite, s.open, 0
	block, place := s.siteAt.block(x, y)
	for i := range arcs {
		a, via := &arcs[i], int32(untried)
		if view := uint(a.viewID); view < uint(len(block)) && block[view] != nil {
			if site, table := uint(block[view][place]), tables[a.table]; site < uint(len(table)) {
				via = table[site]
			}
		}
		if open[n] = (exit{int32(i), via}); via != deadEnd {
			n++
		}
	}
	return open[:n]
}

// siteOf returns the site of an arc from a cell, and remembers it for exits.
func (s *Search) siteOf(a *arc, x, y, parity int) int32 {
	if s.siteAt.bytes > mostSiteBytes {
		s.siteAt = newPages(s.width, s.height)
	}
	site := s.siteAt.at(a.viewID, x, y)
	if *site == 0 {
		*site = s.findSite(a, x, y, parity)
	}
	return *site
}

func (s *Search) findSite(a *arc, x, y, parity int) int32 {
	s.work += surveyWork + cellWork*max(a.shape.cells-shortStep, 0)
	sh, v := a.shape, a.view
	if s.index != nil && v.root != 0 && uint(x+sh.dx[parity]) < uint(s.width) && uint(y+sh.dy[parity]) < uint(s.height) {
		if site := v.known(s.index, y*s.width+x, parity); site != 0 {
			return site
		}
	}
	return v.find(sh, x, y, parity)
}

// learn returns where the outcomes of a mode's arc at a site start, and works them out if they are new.
func (s *Search) learn(mode int32, a *arc, site int32) (via int32, err error) {
	table := &s.modes[mode].bySite[a.table]
	if had := len(*table); int(site) >= had {
		size := min(2*int(site)+8, len(a.view.all))
		*table = append(make([]int32, 0, size), *table...)[:size]
		(*table)[offMap] = deadEnd
		s.bytes += 4 * (size - had)
	}
	if via = (*table)[site]; via == untried {
		via, err = s.fill(mode, a, site)
		(*table)[site] = via
	}
	return via, err
}
