// Package legend matches the names on a map with a ruleset's terrains, features, edges, links and
// figures. Call [Bind].
package legend

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// A Legend says what a map's names mean under one ruleset. Its lists run beside the map's.
type Legend struct {
	// Map is the map that was bound, less any rows that turned out to be its title, with doorways
	// in its walls, with walls around solid ground that the rules have no terrain for, and with its
	// edges marked as open or passable under these rules.
	Map      *grid.Map
	Geometry grid.Geometry
	Tiles    []Tile
	// Edges holds an index into the ruleset's, or Barrier, or Ignored.
	Edges []int
	// Figures holds an index into the ruleset's, or Ignored.
	Figures []int
	// Links holds an index into the ruleset's, or Ignored, or Neighbours.
	Links []int

	names *names
}

// What an edge, link or figure is where the ruleset does not declare it.
const (
	Ignored    = -1
	Barrier    = -2
	Neighbours = -3
)

// A Tile is a map's tile in the ruleset's terms.
type Tile struct {
	// Terrains are indexes into the ruleset's, in order. There is at least one.
	Terrains []int
	// Features holds a level for each of the ruleset's: 0 where it is absent, and 1 for true.
	// It is nil where the tile has none.
	Features []int
}

// Bind reads a map under a ruleset. Renames gives the ruleset's name for a map's, as "woods" or
// "woods:2"; an empty name leaves the label out, and a name for "" is that of the cells which have
// none. All unknown names come in one error.
func Bind(r *ir.Ruleset, m *grid.Map, renames map[string]string) (*Legend, error) {
	geometry, err := fit(r, m)
	if err != nil {
		return nil, err
	}
	b := binder{rules: r, fallbacks: m.Fallbacks, names: newNames(r), unknown: map[string]*unknownName{}}
	if err := b.names.rename(renames); err != nil {
		return nil, err
	}
	if len(m.Headings) > 0 {
		m = m.Untitled(b.names.ofCells())
	}
	if geometry != grid.Areas {
		if m, err = m.WithDoorways(geometry); err != nil {
			return nil, err
		}
	}
	l := &Legend{Map: m, Geometry: geometry, Tiles: make([]Tile, len(m.Tiles)), Edges: make([]int, len(m.Edges)), names: b.names}
	grounds := make([]grid.Ground, len(m.Tiles))
	for i := range m.Tiles {
		l.Tiles[i], grounds[i] = b.tile(&m.Tiles[i])
	}
	for i := range m.Edges {
		l.Edges[i] = b.edge(&m.Edges[i])
	}
	for i := range m.Figures {
		l.Figures = append(l.Figures, b.figure(&m.Figures[i]))
	}
	l.Links = make([]int, len(m.Links))
	for i := range m.Links {
		l.Links[i] = b.link(&m.Links[i])
	}
	if problems := b.report(m); len(problems) > 0 {
		return nil, problems
	}
	l.markEdges(r)
	if slices.Max(grounds) > grid.Plain && m.Index != nil {
		if err := l.partition(grounds); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// partition walls off the ground that a step may not enter or leave.
func (l *Legend) partition(grounds []grid.Ground) error {
	walls, err := l.Map.Partitions(l.Geometry, grounds)
	l.Map = new(*l.Map)
	l.Map.Edges = slices.Concat(l.Map.Edges, walls)
	l.Edges = append(l.Edges, slices.Repeat([]int{Barrier}, len(walls))...)
	return err
}

// markEdges leaves the map that was given as it is, since other rulesets may share it.
func (l *Legend) markEdges(r *ir.Ruleset) {
	given := l.Map
	for i, meaning := range l.Edges {
		passable, open := meaning == Ignored || meaning >= 0 && !r.Edges[meaning].Impassable, l.isOpen(i)
		if passable == given.Edges[i].Passable && open == given.Edges[i].Open {
			continue
		}
		if l.Map == given {
			l.Map = new(*given)
			l.Map.Edges = slices.Clone(given.Edges)
		}
		l.Map.Edges[i].Passable, l.Map.Edges[i].Open = passable, open
	}
}

// isOpen reports whether an edge stops nothing, whatever it means. An opening is open only until it
// is given a meaning. A locked or secret door opens with the others, unless it has a meaning of its own.
func (l *Legend) isOpen(edge int) bool {
	e := &l.Map.Edges[edge]
	isOpening := e.Optional && e.Name == grid.Opening
	if l.Map.DoorsOpen && (isOpening || grid.IsDoor(e.Name)) {
		if name := l.names.renamed(e.Label); name == grid.Door || grid.IsDoor(name) && l.Edges[edge] == Barrier {
			return true
		}
	}
	return e.Open && (!isOpening || l.Edges[edge] == Ignored)
}

// fit returns the geometry that a ruleset plays a map in.
func fit(r *ir.Ruleset, m *grid.Map) (grid.Geometry, error) {
	hex, areas := r.Grid.Kind == grid.Hex, r.Grid.Kind == grid.NoGrid
	wrong := func(format string, args ...any) (grid.Geometry, error) {
		return 0, source.Phrasef(format, args...).At(source.Place{File: m.Name}, source.Error, "wrong-grid")
	}
	switch {
	case areas && m.Areas != nil:
		return grid.Areas, nil
	case areas && m.Index == nil:
		return wrong("%s is played on areas, so there is no open ground; give %v with a sketch that lists some", source.Clip(r.Title), source.Flag("map"))
	case areas:
		return wrong("this map is a grid, but %s is played on areas; give a sketch that lists them under the heading areas", source.Clip(r.Title))
	case m.Areas != nil:
		return wrong("this map is made of areas, but %s is played on a %s grid", source.Clip(r.Title), r.Grid.Kind)
	case m.Geometry == grid.Unstated && hex:
		return grid.OddQ, m.Fits(grid.OddQ)
	case m.Geometry == grid.Unstated:
		return grid.Squares, m.Fits(grid.Squares)
	case m.Geometry.IsHex() == hex:
		return m.Geometry, nil
	}
	cells := "squares"
	if m.Geometry.IsHex() {
		cells = fmt.Sprintf("hexes (%s)", m.Geometry)
	}
	return wrong("this map is made of %s, but %s is played on a %s grid", cells, source.Clip(r.Title), r.Grid.Kind)
}

type binder struct {
	rules     *ir.Ruleset
	fallbacks map[string]grid.Fallback
	names     *names
	unknown   map[string]*unknownName
	order     []*unknownName
	problems  source.Diagnostics
}

// tile also returns the kind of ground that the format says the tile is, where the rules leave that open.
func (b *binder) tile(t *grid.Tile) (tile Tile, ground grid.Ground) {
	labels := t.Labels
	if len(labels) == 0 {
		_, renamed := b.names.renames[""]
		labels = []grid.Label{{Level: 1, Optional: !renamed}}
	}
	for _, label := range labels {
		found, known := b.lookUp(label, t.First, terrain, feature)
		if !known {
			var kind grid.Ground
			found, kind = b.fallBack(label, t.First)
			known, ground = found != nil || kind != grid.Unknown, max(ground, kind)
		}
		if !known && !label.Optional && t.Count > 0 {
			b.miss(terrain, label.Name, t.Count, t.First, &t.FirstAt)
		}
		for _, meaning := range found {
			if meaning.family == terrain {
				tile.Terrains = append(tile.Terrains, meaning.index)
				continue
			}
			if tile.Features == nil {
				tile.Features = make([]int, len(b.rules.Features))
			}
			level := b.level(b.rules.Features[meaning.index], label, t.First)
			if old := tile.Features[meaning.index]; old == 0 || level > old {
				tile.Features[meaning.index] = level
			}
		}
	}
	if tile.Terrains == nil {
		tile.Terrains = []int{0}
	}
	slices.Sort(tile.Terrains)
	tile.Terrains = slices.Compact(tile.Terrains)
	return tile, ground
}

// fallBack reads a label that the rules lack as the map's format defines it. Whatever is renamed to
// wall is solid in any format.
func (b *binder) fallBack(label grid.Label, at source.Place) ([]meaning, grid.Ground) {
	fallback := b.fallbacks[label.Name]
	if to, renamed := b.names.renameOf(label); renamed {
		if fallback = (grid.Fallback{}); fold(to) == grid.Wall {
			fallback.Ground = grid.Solid
		}
	}
	var found []meaning
	for _, name := range fallback.Names {
		if found == nil {
			found, _ = b.lookUp(grid.Label{Name: name, Level: 1}, at, terrain, feature)
		}
	}
	if fallback.Ground != grid.Solid {
		return found, fallback.Ground
	}
	blocks := func(m meaning) bool {
		cost := b.rules.TerrainProperties[0].Values[b.rules.Terrains[m.index].Symbol]
		return cost.Op == ir.OpConst && value.IsImpassable(cost.Value)
	}
	for i := 0; found == nil && i < len(b.rules.Terrains); i++ {
		if m := (meaning{terrain, i}); blocks(m) {
			found = []meaning{m}
		}
	}
	if found == nil {
		return nil, grid.Solid
	}
	return found, grid.Plain
}

func (b *binder) level(f *ir.Feature, label grid.Label, at source.Place) int {
	if f.Here.Type.Kind == value.Boolean {
		return 1
	}
	if !f.Here.Domain.Contains(value.Int(int64(label.Level))) {
		b.fail(at, "out-of-domain", "%s is %d here, but the rules allow only %s", f.Name, label.Level, &f.Here.Domain)
	}
	return label.Level
}

func (b *binder) edge(e *grid.Edge) int {
	found, known := b.lookUp(e.Label, e.Place, edge)
	switch name := b.names.renamed(e.Label); {
	case len(found) > 0:
		return found[0].index
	case name == grid.Wall || grid.IsDoor(name):
		return Barrier
	case !known && !e.Optional:
		b.miss(edge, e.Name, 1, e.Place, nil)
	}
	return Ignored
}

func (b *binder) figure(f *grid.Figure) int {
	found, known := b.lookUp(grid.Label{Name: f.Kind, Level: 1}, f.Place, figure)
	if len(found) > 0 {
		return found[0].index
	}
	if !known && !f.Token {
		b.miss(figure, f.Kind, 1, f.Place, &f.At)
	}
	return Ignored
}

func (b *binder) link(l *grid.Link) int {
	if l.Name == "" {
		return Neighbours
	}
	found, known := b.lookUp(l.Label, l.Place, link)
	if len(found) > 0 {
		return found[0].index
	}
	if !known && !l.Optional {
		b.miss(link, l.Name, 1, l.Place, nil)
	}
	return Ignored
}

// lookUp returns a label's meaning in each of the families that has one. A label that was renamed
// to nothing is known, and means nothing.
func (b *binder) lookUp(label grid.Label, at source.Place, families ...family) (found []meaning, known bool) {
	for _, f := range families {
		matches, dropped := b.names.find(f, label)
		if dropped {
			return nil, true
		}
		if len(matches) > 1 {
			b.fail(at, "ambiguous-name", "%q could be the %s %s or %s; say which with %v",
				source.Clip(label.Name), f, b.names.declared[f][matches[0]], b.names.declared[f][matches[1]], source.Flag("terrain"))
		}
		if len(matches) > 0 {
			found = append(found, meaning{f, matches[0]})
		}
	}
	return found, found != nil
}

func (b *binder) fail(at source.Place, code, format string, args ...any) {
	problem := source.Phrasef(format, args...).At(at, source.Error, code)
	if len(b.problems) < mostReported && !slices.ContainsFunc(b.problems, func(d *source.Diagnostic) bool { return d.Message == problem.Message }) {
		b.problems = append(b.problems, problem)
	}
}
