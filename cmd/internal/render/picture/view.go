package picture

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
)

// longestName is how much of a name a legend shows.
const longestName = 36

// A view is the part of a scene that is drawn, with what every kind of picture looks up in it.
type view struct {
	*Scene
	theme theme
	g     grid.Geometry
	cells image.Rectangle
	marks []int32 // row by row, an index into Marks from 1
	// ground has a look for each tile, or nil if the tile is out of view.
	ground           []*look
	features         [][]*look
	terrains, extras looks
	edges, figures   looks
	links            looks
	// spots are where areas are drawn, or nil on a grid. Those within window are in view.
	spots            []grid.Point
	window           box
	lowest, highest  int // elevations
	bands            []bool
	changes          [changeCount]bool
	comparing        bool
	anyRisk, anyRoll bool
}

// newView leaves it to its caller to choose the looks.
func newView(s *Scene, cells image.Rectangle, t theme) *view {
	v := &view{
		Scene: s, theme: t, g: s.geometry(), cells: cells, comparing: s.Comparing,
		marks: make([]int32, cells.Dx()*cells.Dy()), bands: make([]bool, max(len(s.Bands), 1)), spots: Spots(s.Map),
	}
	if v.spots != nil {
		v.window = s.areasShown(v.spots)
	}
	if p := s.Palette; p != nil {
		v.links.settled = p.links.byName
		v.terrains.settled, v.extras.settled, v.edges.settled, v.figures.settled = p.terrains.byName, p.features.byName, p.edges.byName, p.figures.byName
	}
	for i := range s.Marks {
		if m := &s.Marks[i]; image.Point(m.At).In(cells) {
			v.marks[v.index(m.At)] = int32(i + 1)
			v.bands[v.band(m)], v.changes[m.Change] = true, true
			v.comparing, v.anyRisk = v.comparing || m.Change != Unchanged, v.anyRisk || m.Risky
		}
	}
	for _, r := range s.Routes {
		v.anyRisk, v.anyRoll = v.anyRisk || len(r.warnings()) > 0, v.anyRoll || len(r.Rolls) > 0
	}
	v.ground, v.features = make([]*look, len(s.Map.Tiles)), make([][]*look, len(s.Map.Tiles))
	v.lowest = v.elevation(grid.Cell(cells.Min))
	v.highest = v.lowest
	return v
}

// newPrintedView gives looks only to what is in view, so that the legend names nothing else.
func newPrintedView(s *Scene, cells image.Rectangle) *view {
	v := newView(s, cells, printTheme())
	for c := range v.each() {
		if tile := v.Map.TileAt(c); v.ground[tile] == nil {
			v.chooseLook(tile)
		}
	}
	v.quietCommonest()
	v.linksInView()
	return v
}

// chooseAllLooks gives a look to all that is on the map, in view or not.
func (v *view) chooseAllLooks() {
	for tile := range v.Map.Tiles {
		v.chooseLook(tile)
	}
	v.quietCommonest()
	for i := range v.Map.Edges {
		v.edgeLook(&v.Map.Edges[i])
	}
	for i := range v.Map.Links {
		if l := &v.Map.Links[i]; l.Name != "" {
			v.linkLook(l)
		}
	}
}

// quietCommonest gives the dot, which a cost hides, to the terrain that most of the map is, unless
// that is impassable, water or woods, or another has the dot by its name.
func (v *view) quietCommonest() {
	counts := map[*look]int{}
	for tile, l := range v.ground {
		counts[l] += v.Map.Tiles[tile].Count
	}
	l := slices.MaxFunc(v.terrains.list, func(a, b *look) int { return counts[a] - counts[b] })
	if !l.solid && l.motif != waves && l.motif != trees && !slices.ContainsFunc(v.terrains.list, func(l *look) bool { return l.glyph == '.' }) {
		l.glyph, l.motif = '.', 0
	}
}

func (v *view) chooseLook(tile int) {
	v.lowest, v.highest = min(v.lowest, v.Map.Tiles[tile].Elevation), max(v.highest, v.Map.Tiles[tile].Elevation)
	g := Ground{Terrain: "open"}
	if labels := v.Map.Tiles[tile].Labels; tile < len(v.Tiles) {
		g = v.Tiles[tile]
	} else if len(labels) > 0 {
		g.Terrain = labels[0].Name
	}
	v.ground[tile] = v.terrains.get(g.Terrain, func(int) look { return terrainLook(g, v.terrains.list) })
	for _, name := range g.Features {
		if transparent(v.FeatureColors[name]) {
			continue
		}
		v.features[tile] = append(v.features[tile], v.extras.get(name, func(n int) look { return featureLook(name, v.FeatureColors[name], n) }))
	}
}

func (v *view) edgeLook(e *grid.Edge) *look {
	name := e.Name
	if e.Open && name != grid.Opening {
		name = "open " + name
	}
	if e.OneWay {
		name = "one-way " + name
	}
	if l := v.extras.byName[name]; l != nil && l.path {
		return l // a road is one thing to the reader, whether a map gives it as cells or as edges
	}
	l := v.edges.get(name, func(n int) look { return edgeLook(e, v.EdgeColors[e.Name], n) })
	switch {
	case !v.Undeclared[e.Name] || l.open || l.path:
	case e.Passable:
		if l.color, l.thin = faint, true; l.solid {
			l.solid, l.glyph = false, '·'
		}
	case !grid.IsDoor(e.Name):
		l.color, l.solid = ink, true
	}
	return l
}

func (v *view) figureLook(f grid.Figure) *look {
	return v.figures.get(f.Kind, func(n int) look { return figureLook(f.Kind, v.FigureColors[f.Kind], n) })
}

func (v *view) shows(c grid.Cell) bool {
	return image.Point(c).In(v.cells) && (v.spots == nil || v.window.holds(point{v.spots[c.X].X, v.spots[c.X].Y}))
}

func (v *view) index(c grid.Cell) int {
	return (c.Y-v.cells.Min.Y)*v.cells.Dx() + c.X - v.cells.Min.X
}

func (v *view) each() iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for c := range cellsOf(v.cells) {
			if v.shows(c) && !yield(c) {
				return
			}
		}
	}
}

func cellsOf(r image.Rectangle) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(grid.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

// across yields the cells that share a side with c.
func (v *view) across(c grid.Cell) iter.Seq2[int, grid.Cell] {
	return func(yield func(int, grid.Cell) bool) {
		for _, d := range v.g.Directions() {
			if (v.g.IsHex() || d%90 == 0) && !yield(d, v.g.Step(c, d, 1)) {
				return
			}
		}
	}
}

func (v *view) mark(c grid.Cell) *Mark {
	if !v.shows(c) || v.marks[v.index(c)] == 0 {
		return nil
	}
	return &v.Marks[v.marks[v.index(c)]-1]
}

func (v *view) band(m *Mark) int { return min(max(m.Band, 0), len(v.bands)-1) }

func (v *view) elevation(c grid.Cell) int { return v.Map.Tiles[v.Map.TileAt(c)].Elevation }

func (v *view) raised() bool { return v.lowest != 0 || v.highest != 0 }

// shade is a mark's colour. Where rules are compared, it shows the change instead of the band.
func (v *view) shade(m *Mark) rgba {
	if v.comparing {
		return v.theme.changeColor(m.Change)
	}
	return v.bandColor(v.theme, v.band(m))
}

func (s *Scene) bandColor(t theme, band int) rgba {
	if s.Odds {
		return t.oddsColor(band)
	}
	return t.bandColor(band, max(len(s.Bands), 1))
}

// A shadeEntry is a line of the legend, with a mark to stand for it.
type shadeEntry struct {
	name string
	mark *Mark
}

func (v *view) shades() (entries []shadeEntry) {
	for change, used := range v.changes {
		if used && v.comparing {
			entries = append(entries, shadeEntry{Change(change).String(), &Mark{Change: Change(change)}})
		}
	}
	for band, used := range v.bands {
		if name := "in reach"; used && !v.comparing {
			if band < len(v.Bands) && v.Bands[band] != "" {
				name = printable(v.Bands[band], longestName)
			}
			entries = append(entries, shadeEntry{name, &Mark{Band: band}})
		}
	}
	return entries
}

// cropNote says which part of the map is shown, unless it is all of it.
func (v *view) cropNote() string {
	if v.spots != nil {
		if n := len(slices.Collect(v.each())); n < len(v.spots) {
			return fmt.Sprintf("Showing %d of %d areas.", n, len(v.spots))
		}
	}
	if v.cells == v.whole() || v.openGround() {
		return ""
	}
	last := grid.Cell(v.cells.Max.Sub(image.Pt(1, 1)))
	return fmt.Sprintf("Showing %v to %v of a map of %d × %d cells.", grid.Cell(v.cells.Min), last, v.Map.Width, v.Map.Height)
}

func (s *Scene) geometry() grid.Geometry { return cmp.Or(s.Geometry, s.Map.Geometry) }

func (s *Scene) goals() []grid.Cell {
	goals := slices.Clone(s.Goals)
	if s.Goal != nil && !slices.Contains(goals, *s.Goal) {
		goals = append(goals, *s.Goal)
	}
	return goals
}

func (s *Scene) whole() image.Rectangle {
	return image.Rect(0, 0, s.Map.Width, s.Map.Height).Add(image.Point(s.Map.Origin))
}

// openGround reports whether the map has nothing on it to see, not even a border that means anything.
func (s *Scene) openGround() bool {
	m := s.Map
	return m.Index == nil && len(m.Edges) == 0 && len(m.Image) == 0 && (m.Origin != grid.Cell{} || m.Geometry == grid.Unstated)
}

// concerned returns the cells that the answer is about.
func (s *Scene) concerned() (cells []grid.Cell) {
	for i := range s.Marks {
		cells = append(cells, s.Marks[i].At)
	}
	for _, route := range s.Routes {
		cells = append(cells, route.Cells...)
	}
	ends := s.goals()
	if s.Start != nil {
		ends = append(ends, *s.Start)
	}
	for _, end := range ends {
		cells = append(cells, s.Geometry.Footprint(end, s.Footprint)...)
	}
	return cells
}

// crop returns the cells that matter, with a margin, and widened to at least span cells each way.
func (s *Scene) crop(margin, span int) image.Rectangle {
	if r := s.View.Intersect(s.whole()); !r.Empty() {
		return r
	} else if s.Map.Areas != nil {
		return s.whole()
	}
	var r image.Rectangle
	for _, c := range s.concerned() {
		r = r.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
	}
	whole := s.whole()
	if r = r.Intersect(whole); r.Empty() {
		return whole
	}
	if s.openGround() {
		margin, span = min(margin, 1), 0
	}
	r = r.Inset(-margin).Intersect(whole)
	// A crop that would save only a sliver is not worth the note that explains it.
	if margin > 1 && 10*r.Dx() >= 9*whole.Dx() && 10*r.Dy() >= 9*whole.Dy() {
		return whole
	}
	r.Min.X, r.Max.X = widen(r.Min.X, r.Max.X, span, whole.Min.X, whole.Max.X)
	r.Min.Y, r.Max.Y = widen(r.Min.Y, r.Max.Y, span, whole.Min.Y, whole.Max.Y)
	return r
}

// widen grows an interval about its middle, and slides it to stay within least and most.
func widen(low, high, span, least, most int) (int, int) {
	span = min(max(span, high-low), most-least)
	low = min(max(low-(span-(high-low))/2, least), most-span)
	return low, low + span
}

// every returns the smallest of 1, 2, 5, 10, 20… that is at least n: a step for numbering an axis.
func every(n float64) int {
	for power := 1; ; power *= 10 {
		for _, step := range [...]int{power, 2 * power, 5 * power} {
			if float64(step) >= n {
				return step
			}
		}
	}
}
