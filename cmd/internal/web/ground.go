package web

import (
	"context"
	"slices"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/cmd/internal/render/picture"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/maps/legend"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// A ground is a map as a ruleset reads it, for the page to tell what is under the pointer, and what can be painted.
type ground struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Layout string `json:"layout"`
	// Runs are pairs, row by row: an index into Tiles, and how many cells in a row have it.
	Runs  []int  `json:"runs"`
	Tiles []tile `json:"tiles"`
	Image bool   `json:"image"`
	// Kinds lists all that can be painted, under "terrain", "feature", "edge", "link" and "figure".
	// Tiles, Edges and Figures hold indexes into those lists.
	Kinds   map[string][]kind `json:"kinds"`
	Edges   []edge            `json:"edges"`
	Figures []piece           `json:"figures"`
	Doors   []door            `json:"doors"`
	// Changed is whether the strokes have made any difference.
	Changed bool `json:"changed"`
	// Places has the first cell of each, and PlaceCells all of them.
	Places     map[string]grid.Cell   `json:"places"`
	PlaceCells map[string][]grid.Cell `json:"place_cells"`
	Mover      piece                  `json:"mover"`
	// Areas is empty on a grid. The nth is cell n,0.
	Areas []area `json:"areas,omitempty"`
	// Warnings say where the reading of the map is in doubt.
	Warnings source.Diagnostics `json:"warnings"`
}

type kind struct {
	Name   string `json:"name"`
	Detail string `json:"detail"`
	picture.Style
	// Levels are the first few that a feature with levels may have.
	Levels []int64 `json:"levels,omitempty"`
}

type tile struct {
	Terrain   int       `json:"terrain"`
	Features  []feature `json:"features"`
	Elevation int       `json:"elevation"`
}

type feature struct {
	Kind  int `json:"kind"`
	Level int `json:"level"`
}

type point [2]float64

type area struct {
	Name   string `json:"name"`
	Middle point  `json:"middle"`
}

type edge struct {
	Kind int      `json:"kind"`
	Open bool     `json:"open"`
	Line [2]point `json:"line"`
}

type piece struct {
	Kind   int       `json:"kind"`
	At     grid.Cell `json:"at"`
	Middle point     `json:"middle"`
	Size   int       `json:"size"`
	// Cells are all that it covers, if that is more than one.
	Cells []grid.Cell `json:"cells,omitempty"`
}

func (w *Workbench) ground(_ context.Context, q *question) (*ground, error) {
	t, err := w.lay(q)
	if err != nil {
		return nil, err
	}
	s, rules := t.ground, render.Rules(t.ruleset)
	m := s.Map
	l, err := legend.Bind(rules, m, t.query.Terrain)
	if err != nil {
		return nil, err
	}
	g := &ground{
		Width: m.Width, Height: m.Height, Layout: s.Geometry.String(), Runs: runs(m), Image: len(m.Image) > 0,
		Edges: []edge{}, Figures: []piece{}, Places: map[string]grid.Cell{}, PlaceCells: map[string][]grid.Cell{},
		Mover:    newPiece(s.Geometry, 0, t.query.From, s.Footprint),
		Warnings: warningsFor(t.setup().Notes(nil)), Doors: []door{}, Changed: w.changed(q, q.Strokes),
	}
	g.Kinds, _ = kinds(rules, s)
	for i, spot := range picture.Spots(m) {
		if g.Areas = append(g.Areas, area{m.Areas[i].Name, point{spot.X, spot.Y}}); i == t.query.From.X {
			g.Mover.Middle = g.Areas[i].Middle
		}
	}
	for name, cells := range m.Places {
		g.Places[name], g.PlaceCells[name] = cells[0], cells
	}
	for i, seen := range s.Tiles {
		t := tile{Terrain: g.find("terrain", seen.Terrain), Features: []feature{}, Elevation: m.Tiles[i].Elevation}
		for kind, level := range l.Tiles[i].Features {
			if level != 0 {
				t.Features = append(t.Features, feature{kind, level})
			}
		}
		g.Tiles = append(g.Tiles, t)
	}
	for i, meaning := range l.Edges {
		g.addEdge(s.Geometry, &m.Edges[i], meaning)
		if line, ok := doorAt(s.Geometry, &m.Edges[i]); ok && m.Areas == nil {
			g.Doors = append(g.Doors, door{line, m.Edges[i].Open})
		}
	}
	for _, f := range s.Figures {
		g.Figures = append(g.Figures, newPiece(s.Geometry, g.find("figure", f.Kind), f.At, f.Size))
	}
	return g, nil
}

func (g *ground) find(family, name string) int {
	return slices.IndexFunc(g.Kinds[family], func(k kind) bool { return k.Name == name })
}

// addEdge draws a path from centre to centre, as it is walked.
func (g *ground) addEdge(geometry grid.Geometry, e *grid.Edge, kind int) {
	if kind == legend.Barrier {
		if kind = g.find("edge", e.Name); kind < 0 {
			kind = g.find("edge", "wall")
		}
	}
	from, to, ok := geometry.Ends(e)
	if !ok || kind < 0 {
		return
	}
	if g.Kinds["edge"][kind].Path && e.Between[0] != e.Between[1] {
		from, to = geometry.Centre(e.Between[0]), geometry.Centre(e.Between[1])
	}
	g.Edges = append(g.Edges, edge{kind, e.Open, [2]point{{from.X, from.Y}, {to.X, to.Y}}})
}

func newPiece(g grid.Geometry, kind int, at grid.Cell, size int) piece {
	const widest = 64 // a size past the rules' own limit is the search's to refuse
	p := piece{Kind: kind, At: at, Size: min(size, widest)}
	cells := g.Footprint(at, p.Size)
	if len(cells) > 1 {
		p.Cells = cells
	}
	for _, c := range cells {
		p.Middle[0] += g.Centre(c).X / float64(len(cells))
		p.Middle[1] += g.Centre(c).Y / float64(len(cells))
	}
	return p
}

func runs(m *grid.Map) (pairs []int) {
	for i := range m.Width * m.Height {
		tile := m.TileAt(grid.Cell{X: i % m.Width, Y: i / m.Width})
		if n := len(pairs); n > 0 && pairs[n-2] == tile {
			pairs[n-1]++
		} else {
			pairs = append(pairs, tile, 1)
		}
	}
	return pairs
}

// kinds lists what can be painted, and settles its looks.
func kinds(r *ir.Ruleset, s *picture.Scene) (map[string][]kind, *picture.Palette) {
	all, palette := map[string][]kind{"feature": {}, "link": {}, "figure": {}}, &picture.Palette{}
	add := func(family string, d *ir.Decl, style picture.Style, levels ...int64) {
		all[family] = append(all[family], kind{d.Name, d.Doc, style, levels})
	}
	for i, t := range s.Terrains {
		add("terrain", &r.Terrains[i].Decl, palette.Terrain(t))
	}
	for _, f := range r.Features {
		add("feature", &f.Decl, palette.Feature(f.Name, f.Color), levels(f)...)
	}
	for _, e := range r.Edges {
		add("edge", &e.Decl, palette.Edge(e.Name, e.Color))
	}
	for _, name := range []string{"wall", "door"} {
		if !slices.ContainsFunc(r.Edges, func(e *ir.Edge) bool { return e.Name == name || slices.Contains(e.Aliases, name) }) {
			add("edge", &ir.Decl{Name: name, Doc: "Stops every step across."}, palette.Edge(name, ""))
		}
	}
	for _, l := range r.Links {
		add("link", &l.Decl, palette.Link(l.Name, l.Color))
	}
	for _, f := range r.Figures {
		add("figure", &f.Decl, palette.Figure(f.Name, f.Color))
	}
	return all, palette
}

func levels(f *ir.Feature) (levels []int64) {
	const most = 6
	for i, domain := 0, &f.Here.Domain; f.Here.Type.Kind == value.Number && i < domain.Len() && len(levels) < most; i++ {
		if n, whole := value.Whole(domain.At(i)); whole && n != 0 {
			levels = append(levels, n)
		}
	}
	return levels
}
