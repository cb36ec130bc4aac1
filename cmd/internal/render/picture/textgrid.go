package picture

import (
	"image"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
)

func (t *terminal) gutter() int {
	return max(len(strconv.Itoa(t.cells.Min.Y)), len(strconv.Itoa(t.cells.Max.Y-1))) + 1
}

// origin returns where a cell's text begins. The character before it and the line above are its borders.
func (t *terminal) origin(c grid.Cell) (x, y int) {
	column, row := (c.X-t.cells.Min.X)/t.block, (c.Y-t.cells.Min.Y)/t.block
	x, y = t.gutter()+1+column*t.pitch, 1+row
	if !t.spaced {
		return x, y
	}
	y = 2 + 2*row
	switch centre := t.g.Centre(c); {
	case t.g.InRows() && centre.X-float64(c.X) > 0.75:
		x += t.pitch / 2
	case !t.g.InRows() && centre.Y-float64(c.Y) > 0.75:
		y++
	}
	return x, y
}

func (t *terminal) size() (size image.Point) {
	for c := range cellsOf(image.Rectangle{Min: t.cells.Max.Sub(image.Pt(2, 2)), Max: t.cells.Max}.Intersect(t.cells)) {
		x, y := t.origin(c)
		size = image.Pt(max(size.X, x+t.inner+1), max(size.Y, y+2))
	}
	return size
}

func (t *terminal) color(c grid.Cell) rgba {
	if m := t.mark(c); m != nil {
		return t.shade(m)
	}
	if token := t.tokens[c]; token != "" && token[0] != '(' {
		return bandColor(0, 1)
	}
	return t.ground[t.Map.TileAt(c)].color
}

func (t *terminal) drawCells() {
	for c := range t.each() {
		t.drawOutline(c)
	}
	for c := range t.each() {
		t.drawCell(c)
	}
	for c := range t.each() {
		for direction := range t.across(c) {
			if l := t.sides[side{c, direction}]; l != nil && !t.interleaved {
				t.drawSide(c, direction, t.edgeGlyph(l, direction), false)
			}
		}
	}
	if !t.g.IsHex() && t.spaced {
		t.joinWalls()
	}
	for c := range t.each() {
		t.drawLevel(c)
	}
}

func (t *terminal) drawCell(c grid.Cell) {
	x, y := t.origin(c)
	ground, text := t.content(c)
	if l := t.ground[t.Map.TileAt(c)]; t.inner == 1 {
		ground, text = "", t.briefText(c)
	} else if l.solid && text == "" {
		ground = strings.Repeat(string(l.glyph), t.inner)
	}
	start := x + (t.inner-columns(ground+text)+1)/2
	if text == "" {
		start = x + (t.inner-columns(ground))/2
	}
	t.screen.put(start, y, ground, true)
	t.screen.put(start+columns(ground), y, text, false)
	width := t.pitch
	if t.interleaved {
		width = t.inner
	}
	t.screen.tint(x, y, width, t.color(c))
	if t.spaced && !t.interleaved {
		t.screen.tint(x, y+1, width, t.color(c))
	}
}

func (t *terminal) briefText(c grid.Cell) string {
	glyph, _ := t.brief(c)
	return glyph
}

func (t *terminal) drawLevel(c grid.Cell) {
	if level := t.level(c); level != "" {
		x, y := t.origin(c)
		t.screen.put(x+(t.inner-columns(level)+1)/2, y+1, level, true)
	}
}

func (t *terminal) drawOutline(c grid.Cell) {
	if !t.g.IsHex() || t.inner == 1 || t.interleaved {
		return
	}
	for direction := range t.across(c) {
		t.drawSide(c, direction, map[int]string{0: "_", 30: `\`, 60: `\`, 90: "|", 120: "/", 150: "/"}[direction%180], true)
	}
}

// drawSide writes a glyph along one side of a cell.
func (t *terminal) drawSide(c grid.Cell, direction int, glyph string, dim bool) {
	x, y := t.origin(c)
	left, right, slope := x-1, x+t.inner, (t.inner-1)/2
	switch direction {
	case 0:
		t.screen.put(x, y-1, strings.Repeat(glyph, t.inner), dim)
	case 180:
		t.screen.put(x, y+1, strings.Repeat(glyph, t.inner), dim)
	default:
		at := map[int]image.Point{
			90: {right, y}, 270: {left, y},
			60: {right, y}, 120: {right, y + 1}, 240: {left, y + 1}, 300: {left, y},
			30: {right - slope, y - 1}, 150: {right - 1, y + 1}, 210: {left + 1, y + 1}, 330: {left + slope, y - 1},
		}[direction]
		t.screen.put(at.X, at.Y, glyph, dim)
	}
}

func (t *terminal) edgeGlyph(l *look, direction int) string {
	switch {
	case !l.solid || l.oneWay || t.g.IsHex() || t.block > 1:
		return string(l.glyph)
	case direction%180 == 0:
		return "─"
	}
	return "│"
}

// joinWalls draws the corners where the walls of squares meet.
func (t *terminal) joinWalls() {
	joints := []rune(" ╵╶└╷│┌├╴┘─┴┐┤┬┼") // by a bit for each arm, clockwise from the top
	for c := range cellsOf(image.Rectangle{Min: t.cells.Min, Max: t.cells.Max.Add(image.Pt(1, 1))}) {
		x, y := t.origin(c)
		above, before, diagonal := grid.Cell{X: c.X, Y: c.Y - 1}, grid.Cell{X: c.X - 1, Y: c.Y}, grid.Cell{X: c.X - 1, Y: c.Y - 1}
		arms := 0
		for bit, sides := range [...][2]side{
			{{above, 270}, {diagonal, 90}}, {{c, 0}, {above, 180}}, {{c, 270}, {before, 90}}, {{before, 0}, {diagonal, 180}},
		} {
			for _, s := range sides {
				if l := t.sides[s]; l != nil && l.solid {
					arms |= 1 << bit
				}
			}
		}
		if arms != 0 {
			t.screen.put(x-1, y-1, string(joints[arms]), false)
		}
	}
}

// drawBlocks gives each block of cells the character that matters most in it, or else its commonest ground.
func (t *terminal) drawBlocks() {
	walls := t.blocksWithEdges()
	for y := t.cells.Min.Y; y < t.cells.Max.Y; y += t.block {
		for x := t.cells.Min.X; x < t.cells.Max.X; x += t.block {
			shown, weight := t.summarize(image.Rect(x, y, x+t.block, y+t.block).Intersect(t.cells))
			left, top := t.origin(shown)
			glyph := t.briefText(shown)
			if l := walls[image.Pt(left, top)]; l != nil && weight == 0 {
				glyph = string(l.glyph)
			} else if t.ground[t.Map.TileAt(shown)].solid && weight == 0 {
				glyph += glyph
			}
			t.screen.put(left, top, glyph, weight == 0)
			t.screen.tint(left, top, 2, t.color(shown))
		}
	}
}

func (t *terminal) summarize(block image.Rectangle) (shown grid.Cell, weight int) {
	counts, most := map[*look]int{}, 0
	for c := range cellsOf(block) {
		if _, w := t.brief(c); w > weight {
			shown, weight = c, w
		}
		if weight == 0 {
			l := t.ground[t.Map.TileAt(c)]
			if counts[l]++; counts[l] > most {
				shown, most = c, counts[l]
			}
		}
	}
	return shown, weight
}

func (t *terminal) blocksWithEdges() map[image.Point]*look {
	blocks := map[image.Point]*look{}
	near, far := t.g.Centre(grid.Cell(t.cells.Min)), t.g.Centre(grid.Cell(t.cells.Max))
	area := box{point{near.X - 1, near.Y - 1}, point{far.X, far.Y}}
	for i := range t.Map.Edges {
		from, to, _ := t.g.Ends(&t.Map.Edges[i])
		line, ok := area.clip(point{from.X, from.Y}, point{to.X, to.Y})
		if !ok {
			continue
		}
		for _, dash := range dashes(line, float64(t.block)/2) {
			if c := t.g.CellAt(grid.Point{X: dash[0].x, Y: dash[0].y}); t.shows(c) && !t.Map.Edges[i].Optional {
				blocks[image.Pt(t.origin(c))] = t.edgeLook(&t.Map.Edges[i])
			}
		}
	}
	return blocks
}

func (t *terminal) drawAxes() {
	first := t.cells.Min
	digits := max(len(strconv.Itoa(first.X)), len(strconv.Itoa(t.cells.Max.X-1)))
	step := every(float64((digits + t.pitch) / t.pitch * t.block))
	for x := first.X; x < t.cells.Max.X; x++ {
		if text := strconv.Itoa(x); x%step == 0 {
			left, _ := t.origin(grid.Cell{X: x, Y: first.Y})
			t.screen.put(max(left+min((t.inner-len(text)+1)/2, t.inner-len(text)), 0), 0, text, true)
		}
	}
	for y := first.Y; y < t.cells.Max.Y; y += t.block {
		_, top := t.origin(grid.Cell{X: first.X, Y: y})
		text := strconv.Itoa(y)
		t.screen.put(t.gutter()-1-len(text), top, text, true)
	}
}
