package topology

import (
	"math"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/search/meter"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Grid is the [Topology] of squares and hexes, where a shape is an offset.
type Grid struct {
	Box
	factBits
	frame *step.Frame
	meter *meter.Meter
	// field knows every fact that the rules read. tiles is its index, where tiles alone decide a survey.
	field *ground.Field
	tiles []uint16
	// odd has a 1 on the axis, if any, along which odd and even lines of cells are offset.
	odd Node

	shapes map[legs]*Shape
	// longest is the most cells in a shape, and clipped whether some range was longer than the map.
	longest int
	clipped bool

	trees map[Needs]*tileTree
	// byNode remembers surveys by stencil and node, since the meter's work was at dropped.
	byNode   Table
	dropped  int
	stencils int32
	exits    []Exit
	jumps
}

// NewGrid reads the sizes of things from a frame. The rules may read the flagged variables.
func NewGrid(b *ground.Board, f *step.Frame, reads []bool, m *meter.Meter) (*Grid, error) {
	g := &Grid{
		factBits: newFactBits(f.M.Vars, reads), Box: Box{b.Origin, b.Width, b.Height}, frame: f, meter: m,
		odd:    Node{uint16(b.Geometry.Parity(grid.Cell{X: 1})), uint16(b.Geometry.Parity(grid.Cell{Y: 1}))},
		shapes: map[legs]*Shape{}, trees: map[Needs]*tileTree{},
	}
	all, err := g.treeFor(b, allNeeds)
	if err != nil {
		return nil, err
	}
	if g.field, g.byNode = all.Field, NewTable(g.Box); g.field.Plain() {
		g.tiles = b.Index
	}
	m.Tables = append(m.Tables, func() int { return g.byNode.Bytes })
	g.findLinks()
	return g, nil
}

// treeFor returns the surveys for some needs. Past a few sets of needs, any more share those of all.
func (g *Grid) treeFor(b *ground.Board, n Needs) (*tileTree, error) {
	const mostSets = 12
	if g.trees[n] == nil && len(g.trees) >= mostSets {
		n = allNeeds
	}
	if g.trees[n] == nil {
		reads := func(v *ir.Var) bool { return n&g.factBits[v.Index] != 0 }
		field, err := ground.NewField(b, g.frame, &ground.Needs{Reads: reads, Crossing: n&crossing != 0})
		if err != nil {
			return nil, err
		}
		g.trees[n] = newTileTree(newSurveys(field, len(g.trees)))
		g.meter.Tables = append(g.meter.Tables, g.trees[n].bytes)
	}
	return g.trees[n], nil
}

// Locate is part of [Topology].
func (g *Grid) Locate(c grid.Cell) (Node, error) {
	n, _ := g.Node(c)
	return n, g.field.Fits(c)
}

// Distance is part of [Topology].
func (g *Grid) Distance(a, b Node) int {
	if g.field.Geometry == grid.Areas {
		return 0
	}
	return min(g.field.Geometry.Distance(g.Cell(a), g.Cell(b)), g.byLink(b))
}

// Bounded is part of [Topology].
func (g *Grid) Bounded() bool { return g.field.Index != nil }

// Toward is part of [Topology].
func (g *Grid) Toward(degrees, cells int) (*Shape, error) {
	if cells == 0 {
		return g.shape(legs{})
	}
	return g.shape(legs{slices.Index(g.field.Geometry.Directions(), g.field.Geometry.Nearest(degrees)), cells, 0})
}

// Parity is 0 or 1. Nodes of equal parity have their neighbours at equal offsets.
func (g *Grid) Parity(n Node) int { return int(n.X&g.odd.X|n.Y&g.odd.Y) & 1 }

// Parities is 2 on hexes, and 1 on squares.
func (g *Grid) Parities() int { return 1 + g.Parity(Node{1, 1}) }

// Tiles returns the tile of each node, row by row, if nothing else on the map bears on a step.
func (g *Grid) Tiles() []uint16 { return g.tiles }

// NearBorder is part of [Topology].
func (g *Grid) NearBorder(n Node) bool {
	x, y := int(n.X), int(n.Y)
	return g.clipped || min(x, y, g.Width-1-x, g.Height-1-y) < g.longest+g.field.Footprint
}

// Stay is part of [Topology].
func (g *Grid) Stay(at Node) Step {
	inPlace, _ := g.shape(legs{}) // only a length can fail
	return g.step(inPlace, at)
}

// Neighbours is part of [Topology].
func (g *Grid) Neighbours(from Node) (steps []Step) {
	for direction := range g.field.Geometry.Directions() {
		if sh, err := g.shape(legs{direction, 1, 0}); err == nil {
			if s := g.step(sh, from); s.Survey != OffMap {
				steps = append(steps, s)
			}
		}
	}
	all := g.trees[allNeeds].Surveys
	for i, end := g.jumpsFrom(from); i < end; i++ {
		if j, survey := &g.all[i], g.surveyJump(all, i); survey != OffMap && j.shape.Cells == 1 {
			steps = append(steps, Step{j.shape, all, survey, j.to})
		}
	}
	return steps
}

func (g *Grid) step(sh *Shape, from Node) Step {
	s, parity := g.trees[allNeeds].stencil(sh), g.Parity(from)
	by := sh.By[parity]
	return Step{sh, s.Surveys, s.find(from, parity), Node{from.X + uint16(by.X), from.Y + uint16(by.Y)}}
}

// legs are so many cells along a direction of the grid, and then so many along the next one
// clockwise. With along above 0, there are just one pair of legs to each other cell.
type legs struct{ direction, along, across int }

// An offset is where a shape leads from a node, by that node's parity.
type offset struct {
	By       [2]grid.Cell
	straight bool
	// from and to are a step of the shape for each parity.
	from, to [2]grid.Cell
}

func (g *Grid) shape(l legs) (*Shape, error) {
	if sh := g.shapes[l]; sh != nil {
		return sh, nil
	}
	geometry, o := g.field.Geometry, offset{straight: l.across == 0}
	directions := geometry.Directions()
	for _, c := range []grid.Cell{{X: 0, Y: 0}, {X: 1, Y: 1}} {
		end := c
		if l.along > 0 {
			end = geometry.Step(geometry.Step(c, directions[l.direction], l.along), directions[(l.direction+1)%len(directions)], l.across)
		}
		p := geometry.Parity(c)
		o.from[p], o.to[p], o.By[p] = c, end, grid.Cell{X: end.X - c.X, Y: end.Y - c.Y}
	}
	line, err := ground.Measure(&g.frame.M.Grid, geometry, g.field.Size, o.from[0], o.to[0])
	if err != nil {
		return nil, err
	}
	a, z := geometry.Centre(o.from[0]), geometry.Centre(o.to[0])
	sh := &Shape{Stride: line, Cells: l.along + l.across, Length: math.Hypot(z.X-a.X, z.Y-a.Y), offset: o}
	g.shapes[l], g.longest = sh, max(g.longest, sh.Cells)
	g.meter.Bytes += 300
	return sh, nil
}

// Shapes is part of [Topology].
func (g *Grid) Shapes(move *ir.Move, link *ir.Link, nearest, farthest value.Value, visit func(*Shape) error) error {
	if link != nil {
		return g.linkShapes(link, nearest, farthest, visit)
	}
	least, most := g.cellRange(move, nearest, farthest)
	if g.field.Geometry == grid.Areas {
		return g.areaShapes(least, most, visit)
	}
	directions := len(g.field.Geometry.Directions())
	for cells := least; cells <= most; cells++ {
		for direction := 0; direction < directions && (cells > 0 || direction == 0); direction++ {
			for along := cells; along == cells || along > 0 && move.AnyDirection; along-- {
				sh, err := g.shape(legs{direction, along, cells - along})
				if err == nil {
					err = visit(sh)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// cellRange turns a range into cells, no more than fit on the map. On a free grid it may be too wide.
func (g *Grid) cellRange(move *ir.Move, nearest, farthest value.Value) (least, most int) {
	widest := float64(max(g.Width, g.Height) - 1)
	if g.field.Geometry.IsHex() || g.field.Geometry == grid.FourWay {
		widest = float64(g.Width + g.Height)
	}
	low, high := value.Ceil(nearest).Float64(), value.Floor(farthest).Float64()
	if g.frame.M.Grid.Kind == grid.Free {
		low, high = 0, 1
		if move.AnyDirection && move.Nearest != nil {
			high = math.Ceil(farthest.Float64() / g.field.Size.Float64())
		}
	}
	g.clipped = g.clipped || high > widest
	return int(min(max(low, 0), widest+1)), int(max(min(high, widest), -1))
}
