// Package scene turns a query and its answer into a picture.Scene. Call [Reach] or [Route], or
// [Ground] for the map alone.
package scene

import (
	"slices"

	"github.com/rulec/rulec/cmd/internal/outline"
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
	rules, m := outline.Rules(r), grid.OpenGround(grid.Unstated)
	if q.Map != nil {
		m = grid.Open((*grid.Sealed)(q.Map))
	}
	l, err := legend.Bind(rules, m, q.Terrain)
	if err != nil {
		return nil, err
	}
	b := builder{r: r, rules: rules, settings: q.Settings, costs: map[int]value.Value{}}
	s := &picture.Scene{
		Title: rules.Title, Map: l.Map, Geometry: l.Geometry, Start: &q.From, Footprint: b.cells(rules.Grid.Footprint),
		EdgeColors: map[string]string{}, FigureColors: map[string]string{}, FeatureColors: map[string]string{},
	}
	for _, tile := range l.Tiles {
		s.Tiles = append(s.Tiles, b.ground(tile))
	}
	for _, f := range rules.Features {
		s.FeatureColors[f.Name] = f.Color
	}
	for i, meaning := range l.Edges {
		if meaning >= 0 {
			s.EdgeColors[l.Map.Edges[i].Name] = rules.Edges[meaning].Color
		}
	}
	for i, meaning := range l.Figures {
		if meaning >= 0 {
			f := b.figure(l.Map.Figures[i], rules.Figures[meaning])
			s.Figures, s.FigureColors[f.Kind] = append(s.Figures, f), rules.Figures[meaning].Color
			shown = append(shown, f.At)
		}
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

type builder struct {
	r        *interp.Ruleset
	rules    *ir.Ruleset
	settings []string
	costs    map[int]value.Value
}

// eval works out an expression of the rules for the picture's sake, by its text. Where that fails,
// the picture does without: the query itself reports such errors.
func (b *builder) eval(e *ir.Expr) value.Value {
	if e.Op == ir.OpConst {
		return e.Value
	}
	x, _ := b.r.Eval("("+e.Span.Text()+")", b.settings...)
	return x
}

func (b *builder) cells(e *ir.Expr) int {
	n, _ := value.Whole(b.eval(e))
	return int(max(n, 1))
}

func (b *builder) figure(f grid.Figure, kind *ir.Figure) grid.Figure {
	if f.Kind = kind.Name; f.Size < 0 {
		f.Size = b.cells(kind.Size)
	}
	if reach, _ := value.Whole(b.eval(kind.Reach)); f.Reach < 0 {
		f.Reach = int(reach)
	}
	if !movesRead(b.rules, kind.Near, kind.WasNear, kind.Leaving) {
		f.Reach = 0 // no rule minds it, so the picture leaves it out
	}
	return f
}

func (b *builder) cost(terrain int) value.Value {
	if _, known := b.costs[terrain]; !known {
		b.costs[terrain] = b.eval(b.rules.TerrainProperties[0].Values[b.rules.Terrains[terrain].Symbol])
	}
	return b.costs[terrain]
}

func (b *builder) ground(tile legend.Tile) picture.Ground {
	dearest, _ := legend.Dearest(b.rules, tile.Terrains, func(terrain int) (value.Value, error) { return b.cost(terrain), nil })
	t := b.rules.Terrains[dearest]
	g := picture.Ground{Terrain: t.Name, Color: t.Color, Impassable: value.IsImpassable(b.cost(dearest))}
	for i, level := range tile.Features {
		if level != 0 {
			g.Features = append(g.Features, b.rules.Features[i].Name)
		}
	}
	return g
}

// FacesACorner reports whether the rules read bearing and the mover starts out facing along none of
// the grid's directions, as facing 0 does on hexes with pointed tops.
func FacesACorner(r *interp.Ruleset, q interp.Query, g grid.Geometry) (facing value.Value, awry bool) {
	if rules := outline.Rules(r); !movesRead(rules, rules.Builtin.Bearing) {
		return facing, false
	}
	facing, err := r.Eval("facing", q.Settings...)
	degrees, whole := value.Whole(facing)
	return facing, err == nil && whole && !slices.Contains(g.Directions(), int(degrees))
}

// movesRead reports whether the clauses of any move read one of the variables.
func movesRead(rules *ir.Ruleset, vars ...*ir.Var) (reads bool) {
	for _, move := range rules.Moves {
		for _, c := range move.Clauses {
			conditions := []*ir.Expr{c.When, c.Value}
			if c.Rule != nil {
				conditions = append(conditions, c.Rule.When)
			}
			for _, e := range conditions {
				e.Walk(func(part *ir.Expr) bool {
					reads = reads || slices.Contains(vars, part.Var)
					return !reads
				})
			}
		}
	}
	return reads
}
