package frontier

import (
	"cmp"
	"iter"
	"math"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/interp/internal/search/topology"
	"github.com/rulec/rulec/interp/internal/search/transition"
)

// cells has a route to each cell, in rows of stride, within a border that no step can leap. The
// stride is odd, so that a column does not crowd one set of the processor's cache. A [Route] is an
// index in all, plus 1.
type cells struct {
	all            []cell
	stride, border int
	// Only the cells from top up to bottom have been prepared. Those are whole rows.
	top, bottom int
	reached     int
	grid        *topology.Grid
	// classOf gives each tile's class, and tileOf a tile of each class.
	classOf []uint16
	tileOf  []int
}

// A cell is a label, kept small because the search waits mostly for memory.
type cell struct {
	cost  int64
	tie   flatTie
	class uint16
	// arc is the index of the last step's arc plus 1, or 0 at the start.
	arc   uint8
	flags uint8
}

// The costs of cells without a route. No route costs as much as the first, or as little as the second.
const unreached, inBorder = math.MaxInt64, -1

// A cell's flags: its parity, and whether it has been extended.
const oddCell, doneCell = 1, 2

func newCells(g *topology.Grid, border int) cells {
	stride := (g.Bounds().Width + 2*border) | 1
	return cells{all: make([]cell, stride*(g.Bounds().Height+2*border)), stride: stride, border: border, grid: g}
}

func (c *cells) index(n topology.Node) int { return (int(n.Y)+c.border)*c.stride + int(n.X) + c.border }

func (c *cells) node(at int) topology.Node {
	return topology.Node{X: uint16(at%c.stride - c.border), Y: uint16(at/c.stride - c.border)}
}

func (c *cells) has(at int) bool {
	return at >= c.top && at < c.bottom && uint64(c.all[at].cost) < unreached
}

// begin forgets every route, and puts the empty one at a cell.
func (c *cells) begin(at int) {
	c.top, c.bottom, c.reached = at-at%c.stride, at-at%c.stride, 1
	c.prepare(at)
	c.all[at].cost = 0
}

// prepare makes ready the rows that a step from a cell can end in.
func (c *cells) prepare(at int) {
	row := at - at%c.stride
	for c.top > row-c.border*c.stride {
		c.top -= c.stride
		c.prepareRow(c.top)
	}
	for ; c.bottom <= row+c.border*c.stride; c.bottom += c.stride {
		c.prepareRow(c.bottom)
	}
}

func (c *cells) prepareRow(start int) {
	row, y, box := c.all[start:][:c.stride], start/c.stride-c.border, c.grid.Bounds()
	if uint(y) < uint(box.Height) {
		for x := range c.border {
			row[x] = cell{cost: inBorder}
		}
		tiles, classOf := c.grid.Tiles()[y*box.Width:][:box.Width], c.classOf
		odd, flip := uint8(c.grid.Parity(topology.Node{Y: uint16(y)})), uint8(c.grid.Parity(topology.Node{X: 1}))
		inside := row[c.border:][:len(tiles)]
		for x, tile := range tiles {
			to := &inside[x]
			to.cost, to.tie, to.class, to.arc, to.flags = unreached, 0, classOf[tile], 0, odd
			odd ^= flip
		}
		row = row[c.border+box.Width:]
	}
	for x := range row {
		row[x] = cell{cost: inBorder}
	}
}

func (c *cells) Len() int { return c.reached }

func (c *cells) At(n topology.Node) (Route, bool) {
	at := c.index(n)
	return Route(at + 1), c.has(at)
}

func (c *cells) All() iter.Seq[Route] {
	return func(yield func(Route) bool) {
		for at := c.top; at < c.bottom && (!c.has(at) || yield(Route(at+1))); {
			at++
		}
	}
}

func (c *cells) Visited() iter.Seq[Route] { return c.All() }

func (c *cells) Compare(a, b Route) int { return cmp.Compare(c.Amount(a, 0), c.Amount(b, 0)) }

func (c *cells) Amount(r Route, _ int) int64 { return c.all[r-1].cost }

// A flatTie is a tie in coarser units: checks and effects in the top 8 bits, and the rest below.
type flatTie uint32

const flatRisk flatTie = 1 << 24

func coarse(tie uint64) flatTie {
	return flatTie(tie/transition.RiskTie)*flatRisk + flatTie(tie%transition.ArrivalTie/transition.BendTie)
}

// growing returns the bits of those of the two counts that one more step cannot overflow.
func (t flatTie) growing() (mask flatTie) {
	if t/flatRisk < math.MaxUint8 {
		mask = ^(flatRisk - 1)
	}
	if t%flatRisk < flatRisk-1<<16 {
		mask |= flatRisk - 1
	}
	return mask
}

// A flatArc has the steps of an arc in one table, by the classes of the tiles that bear on them.
type flatArc struct {
	// offset leads to the step's end among the cells.
	offset int
	// The index of steps is the class of the start times weight, plus that of the end, plus what the
	// others add. Where that table would be too large, mask is 0, and one entry serves each step in turn.
	steps        []flatStep
	weight, mask int
	others       []flatProbe
	arc          int32
}

type flatProbe struct {
	offset int
	// adds is by the class of the tile.
	adds []int
}

// A flatStep is free and untried until it is learnt. A dead end costs more than any route.
type flatStep struct {
	cost uint64
	tie  flatTie
	via  int32
}

// maxFlatSteps bounds the tables of all flat arcs together.
const maxFlatSteps = 1 << 19

// listArcs lays the arcs out for each parity that the grid has. Those that differ only in direction share a table.
func (f *flood) listArcs() {
	type kind struct {
		table, root int32
		tie         uint64
	}
	tables, room := map[kind][]flatStep{}, maxFlatSteps
	f.arcs, f.offsets, f.dearest = [2][]flatArc{}, [2][]int{}, 0
	for i, a := range f.set.All {
		if a.Shape.Jumps || a.Shape.Cells == 0 && len(a.Actions) == 1 {
			continue // ending the turn is free; other steps in place are tried for their errors
		}
		key := kind{a.Table, f.fan.Stencil(int32(i)).Root, a.Tie}
		for parity := range f.grid.Parities() {
			fa, size := f.newArc(int32(i), parity)
			if tables[key] == nil && key.root != 0 && size <= room {
				tables[key], room = make([]flatStep, size), room-size
			}
			if fa.steps, fa.mask = tables[key], -1; fa.steps == nil {
				fa.steps, fa.mask, fa.others = make([]flatStep, 1), 0, nil
				if f.vias == nil {
					f.vias = make([]int32, len(f.all))
				}
			}
			f.arcs[parity], f.offsets[parity] = append(f.arcs[parity], fa), append(f.offsets[parity], fa.offset)
		}
	}
}

// newArc returns an arc without its table, and the size that this would have.
func (f *flood) newArc(arc int32, parity int) (fa flatArc, size int) {
	s, offset := f.fan.Stencil(arc), func(by grid.Cell) int { return by.Y*f.stride + by.X }
	fa = flatArc{offset: offset(s.By[parity]), weight: len(f.tileOf), arc: arc}
	size = fa.weight * fa.weight
	for _, p := range s.Probes {
		probe := flatProbe{offset: offset(p.At[parity])}
		if probe.offset == fa.offset || size > maxFlatSteps {
			continue
		}
		for _, tile := range f.tileOf {
			probe.adds = append(probe.adds, int(p.Of[tile])*size)
		}
		fa.others, size = append(fa.others, probe), size*p.Count
	}
	return fa, size
}

// entry returns the place in the table of the step from a cell.
func (a *flatArc) entry(all []cell, at int) int {
	entry := int(all[at].class)*a.weight + int(all[at+a.offset].class)
	for i := range a.others {
		p := &a.others[i]
		entry += p.adds[all[at+p.offset].class]
	}
	return entry & a.mask
}
