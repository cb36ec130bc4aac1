package picture

import (
	"cmp"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
)

// TextOptions describe a terminal.
type TextOptions struct {
	Color bool
	// Width and Height are in characters, 100 by 50 if 0. The map is never wider. It may be
	// taller, up to a few screens, where that lets it show every cell.
	Width, Height int
}

// Text draws the scene in characters, with a legend, or lists its areas. It can be read without colour.
func Text(w io.Writer, s *Scene, o TextOptions) error {
	if s.Map.Areas != nil {
		_, err := io.WriteString(w, areaTable(s))
		return err
	}
	o.Width, o.Height = min(max(cmp.Or(o.Width, 100), 20), 400), min(max(cmp.Or(o.Height, 50), 10), 200)
	t := fit(s, o)
	if t.block > 1 {
		t.drawBlocks()
	} else {
		t.drawCells()
	}
	t.drawAxes()
	_, err := io.WriteString(w, t.screen.String(o.Color)+"\n"+t.legend(o))
	return err
}

// A terminal is one way of setting a view in characters.
type terminal struct {
	*view
	screen screen
	detail detail
	// inner is how many characters a cell has, and pitch how far apart the columns are.
	inner, pitch int
	// interleaved lets columns of hexes overlap, since they take turns at lines. It leaves no room for edges.
	interleaved bool
	// spaced leaves a line under each row for edges and elevations.
	spaced bool
	// block is how many cells each way share a character.
	block int
	// tokens stand in cells instead of their costs, and sides are the edges by cell and direction.
	tokens map[grid.Cell]string
	sides  map[side]*look
	// linked has the cells where a link ends.
	linked map[grid.Cell]bool
}

// A detail is how much a cell says. Each says less than the one before.
type detail uint8

const (
	everything detail = iota
	noGround          // under a cost
	noBands
	noCosts
)

type side struct {
	cell      grid.Cell
	direction int
}

// fit returns the most detailed setting that the terminal has room for.
func fit(s *Scene, o TextOptions) *terminal {
	const wholeUpTo = 16
	tallest := max(2*o.Height, 70)
	crops := slices.Compact([]image.Rectangle{s.crop(2, wholeUpTo), s.crop(1, 0), s.crop(0, 0)})
	var candidates []*terminal
	for _, cells := range crops {
		if 2*cells.Dx() <= o.Width && cells.Dy() <= tallest {
			t := &terminal{view: newPrintedView(s, cells), block: 1}
			t.findTokens()
			t.findSides()
			candidates = append(candidates, t)
		}
	}
	for _, setting := range []struct {
		detail      detail
		interleaved bool
	}{{everything, false}, {noGround, false}, {everything, true}, {noGround, true}, {noBands, false}, {noBands, true}, {noCosts, false}} {
		for _, t := range candidates {
			if t.set(setting.detail, setting.interleaved) && t.size().X <= o.Width && t.size().Y <= tallest {
				return t
			}
		}
	}
	t := &terminal{view: newPrintedView(s, crops[0]), detail: noCosts, inner: 1, pitch: 2}
	width, height := (o.Width-t.gutter()-1)/2, max(o.Height-8, 16)
	t.block = max((t.cells.Dx()+width-1)/width, (t.cells.Dy()+height-1)/height, 2)
	t.findTokens()
	return t
}

// set works out the spacing for a level of detail, and reports whether the view can be set that way.
func (t *terminal) set(d detail, interleaved bool) bool {
	t.detail, t.interleaved = d, interleaved
	t.spaced = t.g.IsHex() || len(t.sides) > 0 || t.showsLevels()
	if t.inner = 1; d != noCosts {
		t.inner = t.widestCell()
	}
	if t.pitch = t.inner + 1; !interleaved {
		return true
	}
	t.pitch = max((t.inner+2)/2, 3)
	return t.g.IsHex() && !t.g.InRows() && !slices.ContainsFunc(t.edges.list, func(l *look) bool { return !l.path })
}

func (t *terminal) showsLevels() bool { return t.raised() && t.detail != noCosts && !t.interleaved }

func (t *terminal) findTokens() {
	t.tokens, t.linked = map[grid.Cell]string{}, map[grid.Cell]bool{}
	for _, l := range t.linksInView() {
		t.linked[l.From], t.linked[l.To] = true, true
	}
	for _, f := range t.Figures {
		for _, c := range t.g.Footprint(f.At, f.Size) {
			if t.shows(c) {
				t.tokens[c] = "(" + string(t.figureLook(f).glyph) + ")"
			}
		}
	}
	for i, route := range t.Routes {
		t.traceRoute(route, i == len(t.Routes)-1)
	}
	for _, c := range t.goals() {
		t.tokens[c] = "X"
	}
	if t.Start != nil {
		t.tokens[*t.Start] = "@"
	}
	for _, route := range t.Routes {
		for _, c := range route.warnings() {
			t.tokens[c] = strings.TrimSuffix(t.tokens[c], "!") + "!"
		}
		for _, r := range route.rolls() {
			t.tokens[r.at] = strings.TrimSuffix(t.tokens[r.at], rolled) + rolled
		}
	}
}

const (
	// passedOver marks a cell that a longer move crosses, and rolled one with a check whose chance is known.
	passedOver = "∘"
	rolled     = "?"
	// jumped marks the cell from which a route goes along a link.
	jumped = "↷"
)

// traceRoute marks the answer with arrows and the ends of its turns, and any other route with o.
func (t *terminal) traceRoute(route Route, answer bool) {
	arrows := map[bool][]rune{false: []rune("↑↗→↘↓↙←↖"), true: []rune("⇑⇗⇒⇘⇓⇙⇐⇖")}
	marks := map[grid.Cell]string{}
	for i, c := range route.Cells {
		switch {
		case !answer:
			marks[c] = "o"
		case i+1 == len(route.Cells):
			marks[c] = "*"
		case route.Links[i+1] != "":
			marks[c] = jumped
		case route.Cells[i+1] != c:
			for _, over := range t.g.Between(c, route.Cells[i+1]) {
				if marks[over] == "" && t.tokens[over] == "" {
					marks[over] = passedOver
				}
			}
			degrees, _ := t.g.Heading(c, route.Cells[i+1])
			marks[c] = string(arrows[route.Forced[i+1]][(degrees+22)/45%8])
		}
	}
	for _, stop := range route.stops() {
		if answer {
			marks[stop.at] = "[" + stop.String() + "]"
		}
	}
	for c, mark := range marks {
		if t.tokens[c] == "o" && answer {
			mark += "o"
		}
		t.tokens[c] = mark
	}
}

// findSides moves every edge to the sides of the cells that it separates, since characters cannot show a free line.
func (t *terminal) findSides() {
	shut := *t.Map
	shut.Edges = slices.Clone(shut.Edges)
	for i := range shut.Edges {
		shut.Edges[i].Open = false
	}
	barriers := grid.NewBarriers(&shut, t.g)
	t.sides = map[side]*look{}
	for c := range t.each() {
		for direction, next := range t.across(c) {
			crossed, _ := barriers.Crossed(c, next, nil)
			for _, i := range crossed {
				// A door beside a wall, or a bridge over a river, is what the reader needs to see.
				if key, l := (side{c, direction}), t.edgeLook(&t.Map.Edges[i]); t.sides[key] == nil || t.sides[key].solid || l.path {
					t.sides[key] = l
				}
			}
		}
	}
	for i := range t.Map.Edges {
		t.keepDoor(&t.Map.Edges[i])
	}
}

// keepDoor shows a door that is too narrow for any straight step to cross, on the side nearest to it.
func (t *terminal) keepDoor(e *grid.Edge) {
	if e.From == e.To || !grid.IsDoor(e.Name) {
		return
	}
	from, to := point{e.From.X, e.From.Y}, point{e.To.X, e.To.Y}
	middle, half := from.towards(to, 0.5).plus(1e-6, 1e-6), 0.5/from.distance(to)
	x, y := (to.y-from.y)*half, (from.x-to.x)*half
	a, b := t.g.CellAt(grid.Point{X: middle.x + x, Y: middle.y + y}), t.g.CellAt(grid.Point{X: middle.x - x, Y: middle.y - y})
	for _, pair := range [...][2]grid.Cell{{a, b}, {b, a}} {
		for direction, next := range t.across(pair[0]) {
			if next == pair[1] && t.shows(pair[0]) {
				t.sides[side{pair[0], direction}] = t.edgeLook(e)
			}
		}
	}
}

// bandSign follows a cost where there are several bands.
func (t *terminal) bandSign(m *Mark) string {
	const letters = "abcdefghijklmnpqrstuvwyz" // o is a route
	switch {
	case t.comparing:
		return changeSign(m.Change)
	case t.Odds && t.detail == noCosts:
		return oddsScale()[t.band(m)].sign
	case t.Odds:
	case len(t.bands) > 1 && t.detail != noBands:
		return string(letters[t.band(m)%len(letters)])
	}
	return ""
}

// content returns a cell's glyphs for its ground, and the text for what is on it.
func (t *terminal) content(c grid.Cell) (ground, text string) {
	tile := t.Map.TileAt(c)
	if ground = string(t.ground[tile].glyph); len(t.features[tile]) > 0 {
		ground = strings.TrimPrefix(ground, ".") + string(t.featureGlyph(t.features[tile][0]))
	}
	if t.linked[c] {
		ground = strings.TrimPrefix(ground, ".") + string(linkGlyph)
	}
	text, taken := t.tokens[c]
	if m := t.mark(c); m != nil && !taken {
		label := printable(m.Label, 9)
		if t.detail == noBands {
			label = strings.TrimSuffix(label, "%")
		}
		if text = label + t.bandSign(m); t.comparing {
			text = t.bandSign(m) + label
		}
		if text = cmp.Or(text, "*"); m.Risky {
			text += "!"
		}
	}
	if text != "" && (ground == "." || t.detail != everything) {
		ground = ""
	}
	return ground, text
}

// featureGlyph gives way to a terrain that has the same one.
func (t *terminal) featureGlyph(l *look) rune {
	if slices.ContainsFunc(t.terrains.list[:min(len(t.terrains.list), mostEntries)], func(other *look) bool { return other.glyph == l.glyph }) {
		spares := []rune("αβγδεζηθλμπσφψω")
		return spares[slices.Index(t.extras.list, l)%len(spares)]
	}
	return l.glyph
}

// brief returns a cell in one character, and how much that matters beside its neighbours'.
func (t *terminal) brief(c grid.Cell) (glyph string, weight int) {
	token, m := t.tokens[c], t.mark(c)
	switch {
	case strings.HasPrefix(token, "@"), strings.HasPrefix(token, "X"):
		return token[:1], 6
	case strings.HasSuffix(token, "!"), strings.HasSuffix(token, rolled):
		return token[len(token)-1:], 5
	case strings.HasPrefix(token, "["):
		return "•", 4
	case token != "":
		return string([]rune(strings.TrimPrefix(token, "("))[0]), 3
	case m != nil && m.Risky && !t.Odds:
		return "!", 1
	case m != nil && m.Change != Unchanged:
		return t.bandSign(m), 2
	case m != nil:
		return cmp.Or(t.bandSign(m), "*"), 1
	case t.linked[c]:
		return string(linkGlyph), 1
	}
	return string(t.ground[t.Map.TileAt(c)].glyph), 0
}

func (t *terminal) widestCell() int {
	widest := 3
	if t.detail == noBands {
		widest = 2
	}
	for c := range t.each() {
		ground, text := t.content(c)
		level := columns(t.level(c))
		if level > 0 && t.g.InRows() {
			level += 2 // it stands between the hex's lower slopes
		}
		widest = max(widest, columns(ground+text), level)
	}
	if t.g.InRows() {
		widest |= 1 // so that a row can shift by exactly half a hex
	}
	return widest
}

func (t *terminal) level(c grid.Cell) string {
	if t.elevation(c) == 0 || !t.showsLevels() {
		return ""
	}
	return "^" + strconv.Itoa(t.elevation(c))
}
