package topology

import (
	"slices"

	"github.com/rulec/rulec/interp/internal/search/numbering"
)

// A GridFan is the [Fan] of a Grid. It has its arcs for each parity.
type GridFan struct {
	*Grid
	spokes [2][]spoke
	// jumpArcs has the arcs that have no spoke. The other lists are by arc.
	jumpArcs  map[*Shape]jumpArc
	shapeOf   []*Shape
	surveysOf []*Surveys
	spokeOf   []int
}

// A spoke is an arc from a node of one parity, with all that the inner loop needs close together.
type spoke struct {
	dx, dy     int
	arc, table int32
	// If the tiles at its two ends decide a step's survey, root is where to look them up in the
	// stencil's tree, and offset leads from one to the other in the map's index. Otherwise root is 0.
	root    int32
	offset  int
	tree    *tileTree
	stencil *Stencil
}

// Fan is part of [Topology].
func (g *Grid) Fan(arcs []Arc) (Fan, error) {
	f := &GridFan{Grid: g}
	g.meter.Bytes += (24 + 72*g.Parities()) * len(arcs)
	for i, a := range arcs {
		tree, err := g.treeFor(g.field.Board, a.Needs)
		if err != nil {
			return nil, err
		}
		f.shapeOf, f.surveysOf, f.spokeOf = append(f.shapeOf, a.Shape), append(f.surveysOf, tree.Surveys), append(f.spokeOf, len(f.spokes[0]))
		if a.Shape.Jumps {
			if f.jumpArcs == nil {
				f.jumpArcs = map[*Shape]jumpArc{}
			}
			f.jumpArcs[a.Shape] = jumpArc{int32(i), a.Table}
			continue
		}
		s := tree.stencil(a.Shape)
		if s.id == 0 {
			g.stencils++
			s.id = g.stencils
		}
		for parity := range g.Parities() {
			w := spoke{dx: s.By[parity].X, dy: s.By[parity].Y, arc: int32(i), table: a.Table, tree: tree, stencil: s}
			if g.tiles != nil && len(s.Probes) == 1 {
				w.root, w.offset = s.Root, s.Probes[0].offset[parity]
			}
			f.spokes[parity] = append(f.spokes[parity], w)
		}
	}
	if len(g.exits) < len(arcs) {
		g.exits = make([]Exit, len(arcs))
	}
	return f, nil
}

// Stencil returns that of an arc that does not jump.
func (f *GridFan) Stencil(arc int32) *Stencil { return f.spokes[0][f.spokeOf[arc]].stencil }

// Surveys is part of [Fan].
func (f *GridFan) Surveys(arc int32) *Surveys { return f.surveysOf[arc] }

// Exits is part of [Fan].
func (f *GridFan) Exits(from Node, tables [][]int32) []Exit {
	g, x, y, n := f.Grid, int(from.X), int(from.Y), 0
	spokes, cell, here := f.spokes[g.Parity(from)], y*g.Width+x, uint16(0)
	if g.tiles != nil {
		here = g.tiles[cell]
	}
	for i := range spokes {
		w := &spokes[i]
		if uint(x+w.dx) >= uint(g.Width) || uint(y+w.dy) >= uint(g.Height) {
			continue
		}
		var survey, via int32
		if w.root != 0 {
			tree, class := w.tree.tree, w.tree.along.Of
			survey = tree[tree[w.root+class[here]]+class[g.tiles[cell+w.offset]]]
		} else if survey = w.stencil.only; survey == 0 {
			survey = g.byNode.Get(w.stencil.id, from)
		}
		if table := tables[w.table]; uint(survey) < uint(len(table)) {
			via = table[survey]
		}
		if g.exits[n] = (Exit{Arc: w.arc, Via: via, To: Node{uint16(x + w.dx), uint16(y + w.dy)}}); via != Closed {
			n++
		}
	}
	g.meter.Work += len(f.spokes[0]) + n
	if f.jumpArcs == nil {
		return g.exits[:n]
	}
	exits := f.Jumps(from, tables, g.exits[:n])
	g.exits = exits[:cap(exits)]
	return exits
}

// Survey is part of [Fan]. Where Exits has no quicker way to a survey, it is remembered by node.
// Once those are too many they are dropped, to make room for where the search has moved on to, but
// no more often than once in so much work.
func (f *GridFan) Survey(from Node, e Exit) int32 {
	const mostBytes, dropWork = 64 << 20, 32 << 20
	if f.shapeOf[e.Arc].Jumps && e.jump == unlisted {
		return f.surveysByTile(f.surveysOf[e.Arc], from)[f.field.Index[e.To.X]]
	} else if f.shapeOf[e.Arc].Jumps {
		return f.surveyJump(f.surveysOf[e.Arc], e.jump)
	}
	if f.byNode.Bytes > mostBytes && f.meter.Work >= f.dropped+dropWork {
		f.byNode, f.dropped = NewTable(f.Box), f.meter.Work
	}
	w := &f.spokes[f.Parity(from)][f.spokeOf[e.Arc]]
	survey := f.byNode.Get(w.stencil.id, from)
	if survey == 0 {
		survey = f.Find(w.stencil, from)
		if w.root == 0 && w.stencil.only == 0 && f.byNode.Bytes <= mostBytes {
			*f.byNode.At(w.stencil.id, from) = survey
		}
	}
	return survey
}

// Find returns the survey of a step that stays on the map, without remembering it by node.
func (g *Grid) Find(s *Stencil, from Node) int32 {
	// Each cell of a step past shortStep adds cellWork to its survey.
	const surveyWork, shortStep, cellWork = 2, 8, 8
	parity := g.Parity(from)
	if g.tiles != nil && s.Root != 0 {
		if survey := s.known(g.tiles, int(from.Y)*g.Width+int(from.X), parity); survey != 0 {
			return survey
		}
	}
	g.meter.Work += surveyWork + cellWork*max(s.Cells-shortStep, 0)
	return s.find(from, parity)
}

// Anywhere is part of [Fan].
func (f *GridFan) Anywhere(arc int32, pause func() bool) (surveys []int32, ok bool) {
	if sh := f.shapeOf[arc]; sh.Jumps {
		return f.linksAnywhere(arc, sh), sh.Stride.Link != nil
	}
	s, box, uniform := f.Stencil(arc), f.Box, f.field.Uniform()
	if s.listed {
		return s.anywhere, true
	}
	var seen []bool
	for y := 0; y < box.Height && (!uniform || surveys == nil); y++ {
		for x := range box.Width {
			from := Node{uint16(x), uint16(y)}
			by := s.By[f.Parity(from)]
			if uint(x+by.X) >= uint(box.Width) || uint(y+by.Y) >= uint(box.Height) || f.field.Footprint > 1 && !f.field.Holds(box.Cell(from)) {
				continue
			}
			var survey int32
			if f.tiles != nil && s.Root != 0 {
				survey = f.Find(s, from)
			} else {
				survey = f.Survey(from, Exit{Arc: arc})
			}
			if f.meter.CheckBelow() != nil {
				return nil, false
			}
			for int(survey) >= len(seen) {
				seen = append(seen, false)
			}
			if !seen[survey] {
				seen[survey], surveys = true, append(surveys, survey)
			}
		}
		if f.meter.Work += box.Width; !pause() {
			return nil, false
		}
	}
	s.anywhere, s.listed = surveys, true
	return surveys, true
}

// Classes gives one number to the tiles that are alike to every arc, and returns a tile of each class too.
func (f *GridFan) Classes() (classOf []uint16, tileOf []int) {
	var trees []*tileTree
	for _, w := range f.spokes[0] {
		if !slices.Contains(trees, w.stencil.tileTree) {
			trees = append(trees, w.stencil.tileTree)
		}
	}
	var classes numbering.Lists
	var key []int32
	for tile := range trees[0].along.Of {
		key = key[:0]
		for _, t := range trees {
			key = append(key, t.along.Of[tile], t.beside.Of[tile])
		}
		class, added := classes.Number(key)
		if classOf = append(classOf, uint16(class-1)); added {
			tileOf = append(tileOf, tile)
		}
	}
	return classOf, tileOf
}
