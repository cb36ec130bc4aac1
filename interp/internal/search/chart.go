package search

import (
	"errors"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
)

// A chart is a horizon in the making.
type chart struct {
	*Search
	// pause lets the search go on, and reports false if that is over.
	pause   func() bool
	sitesOf map[*view][]int32
	// found lists the modes that can occur, hops has their steps, and fresh are those that begin a turn.
	found, fresh []int32
	hops         map[int32][]hop
	// left counts the modes whose hops are known.
	left int
}

// A hop is the longest step from some mode to another in the same turn, or to mode 0 for the turn's end.
type hop struct {
	to    int32
	cells int
}

var errNoBound = errors.New("there is no bound, or no more need of one")

func (c *chart) draw() error {
	c.hops = map[int32][]hop{}
	for via := int32(firstStart); via < firstStart+c.starts; via++ {
		c.reach(&c.outcomes[via])
	}
	for c.left < len(c.found) {
		if err := c.leave(c.found[c.left]); err != nil {
			return err
		}
		c.left++
	}
	rest, err := c.longest()
	if err != nil {
		return err
	}
	c.horizon.rest, c.level = rest, c.turn
	for _, mode := range c.fresh {
		c.horizon.stride = max(c.horizon.stride, rest[mode])
	}
	return nil
}

func (c *chart) reach(o *outcome) {
	if _, known := c.hops[o.mode]; !known {
		c.found, c.hops[o.mode] = append(c.found, o.mode), nil
	}
	if o.endsTurn && (len(c.fresh) == 0 || c.fresh[len(c.fresh)-1] != o.mode) {
		c.fresh = append(c.fresh, o.mode)
	}
}

// leave finds the hops from a mode.
func (c *chart) leave(mode int32) error {
	m := c.modes[mode]
	if m.menu == nil {
		if err := c.findMenu(mode); err != nil {
			return err
		}
	}
	var hops []hop
	for i := range m.menu.arcs {
		a := &m.menu.arcs[i]
		sites, err := c.scan(m.menu, i)
		for j := 0; j < len(sites) && err == nil; j++ {
			var via int32
			before := c.work
			via, err = c.learn(mode, a, sites[j])
			for more := err == nil && via != deadEnd; more; via++ {
				o := &c.outcomes[via]
				c.reach(o)
				hops, more = c.note(hops, o, a.shape.cells), o.more
			}
			if c.work++; (j%64 == 0 || c.work > before+256) && !c.pause() {
				return errNoBound
			}
		}
		if err != nil {
			return err
		}
	}
	c.hops[mode] = hops
	c.bytes += 64 + 16*len(hops)
	return nil
}

func (c *chart) note(hops []hop, o *outcome, cells int) []hop {
	to := o.mode
	if o.endsTurn {
		to = 0
	}
	c.work += 1 + len(hops)/8
	if i := slices.IndexFunc(hops, func(h hop) bool { return h.to == to }); i >= 0 {
		hops[i].cells = max(hops[i].cells, cells)
		return hops
	}
	return append(hops, hop{to, cells})
}

// scan returns the sites that one of a menu's arcs has anywhere on the map.
func (c *chart) scan(m *menu, i int) ([]int32, error) {
	v, f := m.arcs[i].view, c.field
	if sites, known := c.sitesOf[v]; known {
		return sites, nil
	}
	var sites []int32
	var seen []bool
	uniform := f.Uniform()
	for y := 0; y < c.height && (!uniform || sites == nil); y++ {
		for x := range c.width {
			parity := c.parity(x, y)
			w := &m.ways[parity][i]
			if uint(x+w.dx) >= uint(c.width) || uint(y+w.dy) >= uint(c.height) || f.Footprint > 1 && !f.Holds(grid.Cell{X: c.origin.X + x, Y: c.origin.Y + y}) {
				continue
			}
			var site int32
			if c.index != nil && v.root != 0 {
				site = c.findSite(w.arc, x, y, parity)
			} else {
				site = c.siteOf(w, x, y, parity)
			}
			for int(site) >= len(seen) {
				seen = append(seen, false)
			}
			if !seen[site] {
				seen[site], sites = true, append(sites, site)
			}
		}
		if c.work += c.width; !c.pause() {
			return nil, errNoBound
		}
	}
	c.sitesOf[v] = sites
	return sites, nil
}

// longest returns the most cells that the rest of a turn can cover from each mode. Where that is
// enough to cross the map, as when steps are free, a bound is of no use.
func (c *chart) longest() ([]int, error) {
	rest := make([]int, len(c.modes))
	for grew := true; grew; {
		grew = false
		for _, mode := range slices.Backward(c.found) {
			hops := c.hops[mode]
			for _, h := range hops {
				if cells := h.cells + rest[h.to]; cells > rest[mode] {
					rest[mode], grew = cells, true
				}
			}
			if c.work += len(hops); rest[mode] > 2*(c.width+c.height) {
				return nil, errNoBound
			}
		}
		if !c.pause() {
			return nil, errNoBound
		}
	}
	return rest, nil
}
