package search

// mostSiteBytes bounds the sites remembered by cell. Once those are full they are dropped, to make room
// for where the search has moved on to, but no more often than once in so much work.
const mostSiteBytes, siteDropWork = 64 << 20, 32 << 20

// siteOf returns the site of a way from a cell. Where exits has no quicker road to it, it is
// remembered by the cell.
func (s *Search) siteOf(w *way, x, y, parity int) int32 {
	if s.siteAt.bytes > mostSiteBytes && s.work >= s.sitesDropped+siteDropWork {
		s.siteAt, s.sitesDropped = newPages(s.width, s.height), s.work
	}
	site := s.siteAt.peek(w.view.id, x, y)
	if site == 0 {
		site = s.findSite(w.arc, x, y, parity)
		if w.root == 0 && w.view.site == 0 && s.siteAt.bytes <= mostSiteBytes {
			*s.siteAt.at(w.view.id, x, y) = site
		}
	}
	return site
}

func (s *Search) findSite(a *arc, x, y, parity int) int32 {
	if v := a.view; s.index != nil && v.root != 0 {
		if site := v.known(s.index, y*s.width+x, parity); site != 0 {
			return site
		}
	}
	s.work += surveyWork + cellWork*max(a.shape.cells-shortStep, 0)
	return a.view.find(a.shape, x, y, parity)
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
		return via, err
	}
	return via, s.watchIfDue()
}

// fill works out every action of an arc, and returns where their outcomes start.
func (s *Search) fill(from int32, a *arc, site int32) (int32, error) {
	s.load(from)
	s.place(a.shape, a.view.sites, site)
	first := int32(len(s.outcomes))
	for _, action := range a.actions {
		i, err := s.resultOf(action)
		if i != refused {
			err = s.apply(from, action, i, a.shape, first)
		}
		if err != nil {
			s.failed = &s.actions[action]
			return 0, err
		}
		if err := s.watchIfDue(); err != nil {
			return 0, err
		}
	}
	if len(s.outcomes) == int(first) {
		first = deadEnd
	} else {
		s.outcomes[len(s.outcomes)-1].more = false
	}
	return first, s.watch()
}
