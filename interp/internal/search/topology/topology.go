// Package topology tells a search what is next to what, and what the map says of each step.
// [Topology] is all that the other parts ask, and [Grid] is the one for a map: its squares or hexes, and
// its links and areas as jumps.
package topology

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
)

// A Topology is a board as one mover sees it. It knows no prices and no routes.
type Topology interface {
	Bounds() Box
	// Locate returns the node of a cell, or an error if the mover does not fit there.
	Locate(c grid.Cell) (Node, error)
	// Distance is at most the sum of Shape.Cells along any route from a to b.
	Distance(a, b Node) int
	// Shapes calls visit with each shape that may be within a move's range, always in the same
	// order. It may give too many: the step function has the last word. For a move along links, link is
	// the kind, and the shortest come first.
	Shapes(move *ir.Move, link *ir.Link, nearest, farthest value.Value, visit func(*Shape) error) error
	// Toward returns the shape of so many cells along the direction that is nearest to some degrees.
	Toward(degrees, cells int) (*Shape, error)
	// Bounded reports whether the board's border is a real one, and not that of a window on open ground.
	Bounded() bool
	// Needs returns what a move, or with nil the end of a phase, asks of the map if it reads the
	// flagged variables. Sets of needs can be joined with "|".
	Needs(move *ir.Move, reads []bool) Needs
	// Fan prepares some arcs to be taken from any node.
	Fan(arcs []Arc) (Fan, error)
	// Stay and Neighbours return the step in place and the shortest steps from a node, with all facts.
	Stay(at Node) Step
	Neighbours(from Node) []Step
	// NearBorder reports whether the board's border may have stopped a step from a node.
	NearBorder(n Node) bool
}

// An Arc is a shape of step, with what must be known of the ground along it. Table says which of
// the tables given to [Fan.Exits] is its own.
type Arc struct {
	Shape *Shape
	Needs Needs
	Table int32
}

// A Fan is a list of arcs, laid out so that one call follows them all.
type Fan interface {
	// Exits lists where the arcs lead from a node, each with what its table holds at its survey, and
	// leaves out those for which that is [Closed]. The list is good until the next call on any fan.
	Exits(from Node, tables [][]int32) []Exit
	// Survey returns the number of an exit's survey, among the Surveys of its arc.
	Survey(from Node, e Exit) int32
	Surveys(arc int32) *Surveys
	// Anywhere lists the surveys that an arc has anywhere on the board. It calls pause now and then,
	// and gives up if that reports false or the search is past its limit.
	Anywhere(arc int32, pause func() bool) (surveys []int32, ok bool)
}

// An Exit is an arc from one node. Via is from the arc's table, or 0 where the survey is not at hand.
type Exit struct {
	Arc, Via int32
	To       Node
	// jump is a Grid's own.
	jump int32
}

// Closed in a table says that an arc leads nowhere at some survey.
const Closed = 1

// A Shape is what is the same about a step wherever it is taken. Equal shapes are one pointer.
type Shape struct {
	Stride ground.Stride
	// Cells is the distance that it covers, and Length how long it is drawn.
	Cells  int
	Length float64
	// Jumps is whether it goes along a link or between areas, and so to no fixed offset.
	Jumps bool
	// offset is a Grid's own.
	offset
}

// A Step is a shape on known ground.
type Step struct {
	Shape   *Shape
	Surveys *Surveys
	Survey  int32
	To      Node
}

// A Node is a place where the mover can be, counted from the corner of the board's Box.
type Node struct{ X, Y uint16 }

// A Box holds every node of a board.
type Box struct {
	Origin        grid.Cell
	Width, Height int
}

// Node returns the node of a cell, and whether that is in the box.
func (b Box) Node(c grid.Cell) (Node, bool) {
	x, y := c.X-b.Origin.X, c.Y-b.Origin.Y
	return Node{uint16(x), uint16(y)}, uint(x) < uint(b.Width) && uint(y) < uint(b.Height)
}

// Cell returns the cell of a node.
func (b Box) Cell(n Node) grid.Cell {
	return grid.Cell{X: b.Origin.X + int(n.X), Y: b.Origin.Y + int(n.Y)}
}

// Bounds returns the box, for a Topology that embeds one.
func (b Box) Bounds() Box { return b }

// pageBits sets the side of a page: 16 nodes.
const pageBits = 4

type page [1 << (2 * pageBits)]int32

// A Table holds a number for each node and key, and takes memory only near where one is stored.
type Table struct {
	// Bytes is about how much memory it holds.
	Bytes  int
	across int
	blocks [][]*page
	// spare are pages that were in use before the table was cleared.
	spare []*page
}

// NewTable returns a table of zeros.
func NewTable(b Box) Table {
	across := b.Width>>pageBits + 1
	return Table{across: across, blocks: make([][]*page, across*(b.Height>>pageBits+1))}
}

// block returns the pages around a node, by key.
func (t *Table) block(n Node) *[]*page {
	return &t.blocks[int(n.Y)>>pageBits*t.across+int(n.X)>>pageBits]
}

func (n Node) inPage() uint8 { return uint8(n.Y<<pageBits | n.X&(1<<pageBits-1)) }

// Get returns the number for a key and node.
func (t *Table) Get(key int32, n Node) int32 {
	if block := *t.block(n); uint(key) < uint(len(block)) && block[key] != nil {
		return block[key][n.inPage()]
	}
	return 0
}

// At returns where the number for a key and node is kept.
func (t *Table) At(key int32, n Node) *int32 {
	if block := *t.block(n); uint(key) < uint(len(block)) && block[key] != nil {
		return &block[key][n.inPage()]
	}
	return &t.add(key, t.block(n))[n.inPage()]
}

func (t *Table) add(key int32, block *[]*page) *page {
	if missing := int(key) + 1 - len(*block); missing > 0 {
		*block = append(*block, make([]*page, missing)...)
		t.Bytes += 16 * missing
	}
	if last := len(t.spare) - 1; last >= 0 {
		(*block)[key], t.spare = t.spare[last], t.spare[:last]
		clear((*block)[key][:])
	} else {
		(*block)[key], t.Bytes = new(page), t.Bytes+4*len(page{})
	}
	return (*block)[key]
}

// Clear makes every number 0, and keeps the memory.
func (t *Table) Clear() {
	for _, block := range t.blocks {
		for key, p := range block {
			if p != nil {
				t.spare, block[key] = append(t.spare, p), nil
			}
		}
	}
}
