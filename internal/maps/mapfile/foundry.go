package mapfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// A scene is the part of a Foundry VTT scene that bears on movement. Lengths are in pixels.
type scene struct {
	Name          string
	Width, Height float64
	Padding       float64
	Grid          sceneGrid
	GridType      code
	// The image is shifted against the grid by one of these, according to the version.
	ShiftX, ShiftY float64
	Background     struct{ OffsetX, OffsetY float64 }
	ID             present `json:"_id"`
	Flags          struct {
		Core         struct{ LegacyHex bool }
		ExportSource present
	}
	Walls   []sceneWall
	Tokens  []sceneToken
	Regions []sceneRegion
	Levels  []present
}

// A sceneGrid is an object or, up to version 9, only a size.
type sceneGrid struct {
	Size float64
	Type code
	bare bool
}

// UnmarshalJSON implements json.Unmarshaler.
func (g *sceneGrid) UnmarshalJSON(data []byte) error {
	if g.bare = !bytes.HasPrefix(data, []byte("{")); g.bare {
		return json.Unmarshal(data, &g.Size)
	}
	type fields sceneGrid
	return json.Unmarshal(data, (*fields)(g))
}

// A code picks one of a few values. Some exporters write it as 1.0 or "1", and Foundry takes those too.
type code int

// UnmarshalJSON implements json.Unmarshaler.
func (c *code) UnmarshalJSON(data []byte) error {
	n, ok := whole(strings.Trim(string(data), `"`))
	if ok {
		*c = code(n)
		return nil
	}
	return json.Unmarshal(data, (*int)(c))
}

type sceneWall struct {
	C []float64
	// Move is 0 for a wall that stops nobody. Dir is 1 for one that stops only steps from its left, and
	// 2 from its right. Door is 1, or 2 for a secret one, and DS is 1 if it is open and 2 if it is locked.
	Move          *code
	Dir, Door, DS code
}

type sceneToken struct {
	Name string
	// X and Y are its top left corner, and Width and Height are in cells.
	X, Y, Width, Height float64
	Disposition         *code
}

// A canvas is how a scene's pixels lie on the map.
type canvas struct {
	// corner is the pixel at the map's point 0,0, and size a cell's width.
	corner grid.Point
	size   float64
}

func (c canvas) point(x, y float64) grid.Point {
	return grid.Point{X: (x - c.corner.X) / c.size, Y: (y - c.corner.Y) / c.size}
}

func readFoundry(b *builder, text string) error {
	// What a file leaves out has the schema's defaults.
	s := scene{Padding: 0.25, Grid: sceneGrid{Size: 100, Type: 1, bare: true}, GridType: 1}
	if err := decodeJSON(b, text, "Foundry VTT scene", &s); err != nil {
		return err
	}
	if s.Grid.bare {
		s.Grid.Type = s.GridType
	}
	switch {
	case s.Width <= 0 || s.Height <= 0:
		return b.fail(excerpt{}, "a Foundry VTT scene gives its width and height in pixels, and this one does not")
	case s.Grid.Size < 1:
		return b.fail(excerpt{}, "a scene's grid is at least 1 pixel wide, not %g", s.Grid.Size)
	case s.Grid.Type < 0 || s.Grid.Type > 5:
		return b.fail(excerpt{}, "a scene's type of grid is from 0 to 5, not %d", s.Grid.Type)
	case s.Padding < 0 || s.Padding > 1:
		return b.fail(excerpt{}, "a scene's padding is a share of its size, such as 0.25, not %g", s.Padding)
	}
	c, err := s.layOut(b)
	if err != nil {
		return err
	}
	if b.m.Title = trim(s.Name); len(b.m.Title) > maxCellText {
		b.m.Title = source.Clip(b.m.Title)
	}
	if len(s.Levels) > 1 {
		b.note(grid.Always, "", "this scene has %d levels, whose walls, regions and tokens are all read as lying on one", len(s.Levels))
	}
	return cmp.Or(s.addRegions(b, c), s.addWalls(b, c), s.addTokens(b, c))
}

// columnPitch is how far apart the columns of flat-topped hexes are, in cell widths: √3 / 2.
const columnPitch = 0.86602540378443864676

// layOut sizes the map to the cells whose centres are on the image, and leaves out the padding around it.
func (s *scene) layOut(b *builder) (canvas, error) {
	g := [...]grid.Geometry{grid.Squares, grid.Squares, grid.OddR, grid.EvenR, grid.OddQ, grid.EvenQ}[s.Grid.Type]
	// Hexes in rows are worked out as hexes in columns, with X and Y swapped.
	turned := func(x, y float64) grid.Point {
		if g.InRows() {
			x, y = y, x
		}
		return grid.Point{X: x, Y: y}
	}
	extent := turned(s.Width, s.Height)
	shift := turned(cmp.Or(s.Background.OffsetX, s.ShiftX), cmp.Or(s.Background.OffsetY, s.ShiftY))
	size, margin := s.spacing(g, extent)
	// From here on lengths are in cell widths. The image lies from low to high.
	low := grid.Point{X: (margin.X - shift.X) / size, Y: (margin.Y - shift.Y) / size}
	high := grid.Point{X: low.X + extent.X/size, Y: low.Y + extent.Y/size}

	pitch, firstX := 1.0, 0.5
	if g.IsHex() {
		pitch, firstX = columnPitch, 0.5/columnPitch
	}
	const slack = 0.01
	column := math.Ceil((low.X - firstX - slack) / pitch)
	columns := math.Floor((high.X-firstX+slack)/pitch) - column + 1
	top := math.Ceil(low.Y-0.5-slack) + 0.5 // the first centres
	rows := math.Floor(high.Y-top+slack) + 1
	if g.IsHex() {
		// On the canvas, the raised columns have their centres at whole numbers.
		top = math.Ceil(2*(low.Y-slack)) / 2
		rows = math.Floor(high.Y-top-0.5+slack) + 1
		if odd := func(n float64) bool { return math.Mod(n, 2) != 0 }; odd(column) != odd(2*top) {
			g = map[grid.Geometry]grid.Geometry{grid.OddQ: grid.EvenQ, grid.EvenQ: grid.OddQ, grid.OddR: grid.EvenR, grid.EvenR: grid.OddR}[g]
		}
	}
	cells, corner := turned(columns, rows), turned(column*pitch*size, (top-0.5)*size)
	count := func(n float64) int {
		if n <= MaxSide {
			return int(max(n, 1))
		}
		return MaxSide + 1
	}
	b.m.Width, b.m.Height = count(cells.X), count(cells.Y)
	return canvas{corner, size}, cmp.Or(b.layout(excerpt{}, g), b.checkSize(excerpt{}, b.m.Width, b.m.Height))
}

// spacing returns the distance between the centres of cells, and the padding to the left of and above
// an image of some extent. Hexes are in columns.
func (s *scene) spacing(g grid.Geometry, extent grid.Point) (size float64, margin grid.Point) {
	size = s.Grid.Size
	// Foundry multiplies by the reciprocal, which for some sizes rounds up to another cell than dividing does.
	pad := func(length, step float64) float64 { return math.Ceil(float64(s.Padding*length)*(1/step)) * step }
	margin = grid.Point{X: pad(extent.X, size), Y: pad(extent.Y, size)}
	switch {
	case !g.IsHex():
		return size, margin
	case s.Flags.Core.LegacyHex || s.Grid.bare && bool(s.ID || s.Flags.ExportSource):
		// Up to version 9, the size of a hex is from corner to corner.
		return size * columnPitch, margin
	}
	pitch := 0.75 * (2 * size / math.Sqrt(3))
	if margin.X = pad(extent.X, pitch); math.Mod(math.Round(margin.X/pitch), 2) != 0 {
		margin.Y += size / 2
	}
	return size, margin
}

func (s *scene) addWalls(b *builder, c canvas) error {
	for i, w := range s.Walls {
		if len(w.C) != 4 {
			return b.fail(excerpt{}, "wall %d has %d numbers in c, not the 4 that give its two ends", i+1, len(w.C))
		}
		if w.Move != nil && *w.Move == 0 {
			continue
		}
		e := grid.Edge{Label: grid.Label{Name: grid.Door, Level: 1}, From: c.point(w.C[0], w.C[1]), To: c.point(w.C[2], w.C[3]), OneWay: w.Dir != 0}
		if w.Dir == 2 {
			e.From, e.To = e.To, e.From
		}
		switch {
		case w.Door == 0:
			e.Name = grid.Wall
		case w.DS == 1:
			e.Open = true
		case w.Door == 2:
			e.Name = grid.SecretDoor
		case w.DS == 2:
			e.Name = grid.LockedDoor
		}
		if err := b.segment(e); err != nil {
			return err
		}
	}
	for _, door := range [...][2]string{{grid.LockedDoor, "locked"}, {grid.SecretDoor, "secret"}} {
		b.note(grid.Crossed, door[0], "the way leads through a %s door, which %v opens with the others; to keep those shut, give %v",
			door[1], source.Flag("open-doors"), rename(door[0], grid.Wall))
	}
	return nil
}

// addTokens makes each token on the map a figure, and its name a place.
func (s *scene) addTokens(b *builder, c canvas) error {
	m, namesakes, kinds := b.m, map[string]int{}, map[string]bool{}
	m.Places = map[string][]grid.Cell{}
	for _, t := range s.Tokens {
		f, ok := t.figure(m, c)
		if !ok {
			continue
		}
		if len(m.Figures) == MaxFigures {
			return b.tooLarge(excerpt{}, "this map has more than the limit of %d figures", MaxFigures)
		}
		m.Figures = append(m.Figures, f)
		if !kinds[f.Kind] {
			kinds[f.Kind] = true
			b.note(grid.Unnamed, f.Kind, "the rules have no figure %q, so the scene's tokens of that kind are left out; "+
				"give %v to confirm that, or one of the rules' figures after the =", f.Kind, rename(f.Kind, ""))
		}
		name := source.Canonical(trim(t.Name))
		if namesakes[name]++; namesakes[name] > 1 && name != "" {
			name += " " + strconv.Itoa(namesakes[name])
		}
		if _, taken := m.Places[name]; !taken && name != "" && len(name) <= maxCellText {
			m.Places[name] = []grid.Cell{f.At}
		}
	}
	return nil
}

// figure returns the token as a figure, unless it is off the map.
func (t *sceneToken) figure(m *grid.Map, c canvas) (grid.Figure, bool) {
	g, width, height := m.Geometry, cmp.Or(t.Width, 1), cmp.Or(t.Height, 1)
	f := grid.Figure{Kind: "enemy", Size: int(min(max(math.Round(max(width, height)), 1), maxFigureSize)), Reach: -1, Token: true}
	if t.Disposition != nil && *t.Disposition > 0 {
		f.Kind = "ally"
	} else if t.Disposition != nil && *t.Disposition != -1 {
		f.Kind = "neutral"
	}
	// Hexes interlock, so that n of them span less than n times the width of one.
	if span := func(n float64) float64 { return (0.75*n + 0.25) / columnPitch }; g.InRows() {
		height = span(height)
	} else if g.IsHex() {
		width = span(width)
	}
	p, own, whole := c.point(t.X, t.Y), g.Centre(grid.Cell{}), g.FootprintCentre(grid.Cell{}, f.Size)
	p.X, p.Y = p.X+width/2-whole.X+own.X, p.Y+height/2-whole.Y+own.Y
	if !(max(math.Abs(p.X), math.Abs(p.Y)) < grid.MaxCoordinate) {
		return f, false
	}
	f.At, f.Place = g.CellAt(p), source.Place{File: m.Name}
	return f, m.Contains(f.At)
}
