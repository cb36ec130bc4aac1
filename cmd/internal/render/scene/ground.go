// Package scene turns a query and its answer into a picture.Scene. Call [Reach] or [Route], or
// [Ground] for the map alone.
package scene

import (
	"slices"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// Ground returns the query's map as the ruleset reads it, with the mover at its start.
// Open ground is cut down to the start and the given cells.
func Ground(r *interp.Ruleset, q interp.Query, shown ...grid.Cell) (*picture.Scene, error) {
	rules, m := render.Rules(r), grid.OpenGround(grid.Unstated)
	if q.Map != nil {
		m = grid.Open((*grid.Sealed)(q.Map)).WithoutMover(q.From)
	}
	l, err := legend.Bind(rules, m, q.Terrain)
	if err != nil {
		return nil, err
	}
	mover, err := r.Mover(q.Settings...)
	if err != nil {
		return nil, err
	}
	// Where an amount cannot be worked out, the picture does without: the query itself reports that.
	footprint, _ := mover.Footprint()
	s := &picture.Scene{
		Title: rules.Title, Map: l.Map, Geometry: l.Geometry, Start: &q.From, Footprint: cells(footprint, 1),
		EdgeColors: map[string]string{}, LinkColors: map[string]string{}, FigureColors: map[string]string{}, FeatureColors: map[string]string{},
		Undeclared: map[string]bool{}, Walled: map[string]bool{},
	}
	costs := make([]value.Value, len(rules.Terrains))
	for i, t := range rules.Terrains {
		costs[i], _ = mover.TerrainCost(t.Name)
		s.Terrains = append(s.Terrains, picture.Ground{Terrain: t.Name, Color: t.Color, Impassable: value.IsImpassable(costs[i])})
	}
	for _, tile := range l.Tiles {
		dearest, _ := legend.Dearest(rules, tile.Terrains, func(terrain int) (value.Value, error) { return costs[terrain], nil })
		g := s.Terrains[dearest]
		for i, level := range tile.Features {
			if level != 0 {
				g.Features = append(g.Features, rules.Features[i].Name)
			}
		}
		s.Tiles = append(s.Tiles, g)
	}
	for _, f := range rules.Features {
		s.FeatureColors[f.Name] = f.Color
	}
	for i, meaning := range l.Edges {
		if name := l.Map.Edges[i].Name; meaning >= 0 {
			s.EdgeColors[name] = rules.Edges[meaning].Color
		} else {
			s.Undeclared[name] = true
		}
	}
	for i, meaning := range l.Links {
		if meaning >= 0 {
			s.LinkColors[l.Map.Links[i].Name] = rules.Links[meaning].Color
		}
	}
	for _, kind := range rules.Figures {
		s.FigureColors[kind.Name], s.Walled[kind.Name] = kind.Color, kind.StopsAtWalls
	}
	s.Figures = figures(rules, mover, l)
	for _, f := range s.Figures {
		shown = append(shown, f.At)
	}
	if m.IsOpenGround() {
		low, high := q.From, q.From
		for _, c := range shown {
			low, high = grid.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}, grid.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
		}
		s.Map = m.Window(low, high, s.Footprint-1)
	}
	return s, nil
}

func cells(x value.Value, least int) int {
	n, _ := value.Whole(x)
	return max(int(n), least)
}

// figures gives the map's figures the sizes and reaches of their kinds, and no reach where no rule minds it.
func figures(rules *ir.Ruleset, mover *interp.Mover, l *legend.Legend) (all []grid.Figure) {
	if len(l.Figures) == 0 {
		return nil
	}
	usual, minded, read := make([]grid.Figure, len(rules.Figures)), make([]bool, len(rules.Figures)), readInPlay(rules)
	for i, kind := range rules.Figures {
		size, reach, _ := mover.Figure(kind.Name)
		usual[i] = grid.Figure{Kind: kind.Name, Size: cells(size, 1), Reach: cells(reach, 0)}
		minded[i] = slices.Contains(read, kind.Near) || slices.Contains(read, kind.WasNear) || slices.Contains(read, kind.Leaving)
	}
	for i, kind := range l.Figures {
		if kind < 0 {
			continue
		}
		f := l.Map.Figures[i]
		if f.Kind = usual[kind].Kind; f.Size < 0 {
			f.Size = usual[kind].Size
		}
		if !minded[kind] {
			f.Reach = 0
		} else if f.Reach < 0 {
			f.Reach = usual[kind].Reach
		}
		all = append(all, f)
	}
	return all
}

// FacesACorner reports whether the rules read bearing and the mover starts out facing along none of
// the grid's directions, as facing 0 does on hexes with pointed tops.
func FacesACorner(r *interp.Ruleset, q interp.Query, g grid.Geometry) (facing value.Value, awry bool) {
	rules := render.Rules(r)
	mover, err := r.Mover(q.Settings...)
	if err != nil || !slices.Contains(readInPlay(rules), rules.Builtin.Bearing) {
		return facing, false
	}
	facing, err = mover.Value("facing")
	degrees, whole := value.Whole(facing)
	return facing, err == nil && whole && !slices.Contains(g.Directions(), int(degrees))
}

// readInPlay lists what the clauses read, and the terrains' costs, which decide what is impassable even if no clause reads them.
func readInPlay(rules *ir.Ruleset) []*ir.Var {
	return ir.Reads(append(ir.Exprs(rules.Clauses()...), &ir.Expr{Op: ir.OpProperty, Property: rules.TerrainProperties[0]})...)
}
