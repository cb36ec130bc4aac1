package picture

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/maps/grid"
)

// A look is how a terrain, feature, edge or figure is drawn.
type look struct {
	name  string
	color rgba
	glyph rune // in a terminal, and on a figure
	motif motif
	// solid is impassable ground, or a wall.
	solid bool
	// open is an edge that stops nothing, and path an edge or feature that is drawn from centre to centre, as a road is.
	open, path bool
	// oneWay is an edge that stops only the steps from its left, and thin one that the rules pass over.
	door, oneWay, thin bool
}

// looks gives each name one look, and keeps them in order for the legend.
type looks struct {
	list   []*look
	byName map[string]*look
	// settled are the looks that a Palette has chosen.
	settled map[string]*look
}

// spareGlyphs mean nothing else in a terminal picture.
const spareGlyphs = `%&:;"$,<>{}§¤°±÷`

func (ls *looks) get(name string, choose func(n int) look) *look {
	if l := ls.byName[name]; l != nil {
		return l
	}
	l := choose(len(ls.list))
	if settled := ls.settled[name]; settled != nil {
		l = *settled
	}
	l.name = printable(name, longestName)
	if spares := []rune(spareGlyphs); len(ls.list) < len(spares) {
		for _, r := range slices.Concat([]rune{l.glyph, initial(name)}, spares) {
			if r != 0 && !slices.ContainsFunc(ls.list, func(other *look) bool { return other.glyph == r }) {
				l.glyph = r
				break
			}
		}
	} else if l.glyph == 0 {
		l.glyph = '?'
	}
	if ls.byName == nil {
		ls.byName = map[string]*look{}
	}
	ls.list, ls.byName[name] = append(ls.list, &l), &l
	return &l
}

// initial returns a name's first letter as a capital, or 0 if that is not one column wide or is the goal's X.
func initial(name string) rune {
	const pastCyrillic = 0x530
	if r, _ := utf8.DecodeRuneInString(strings.ToUpper(name)); unicode.IsUpper(r) && r < pastCyrillic && r != 'X' {
		return r
	}
	return 0
}

// mentions reports whether a word of name begins with one of the stems.
func mentions(name, stems string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		for stem := range strings.FieldsSeq(stems) {
			if strings.HasPrefix(word, stem) {
				return true
			}
		}
	}
	return false
}

const pathWords = "road bridge track trail rail path highway ford"

// usualLook follows the customs of maps, for names that suggest one.
func usualLook(name string) (look, bool) {
	for _, usual := range [...]struct {
		stems string
		look
	}{
		{"water river stream lake sea pond rapids shallows depths", look{color: 0x9cc7e4ff, glyph: '~', motif: waves}},
		{"wood forest tree jungle orchard", look{color: 0x8fb87eff, glyph: 'T', motif: trees}},
		{"scrub bush brush undergrowth hedge grass", look{color: 0xc3d39aff, glyph: '"', motif: tufts}},
		{"swamp marsh bog mud", look{color: 0xa9a27aff, glyph: ',', motif: tufts}},
		{"rough rubble rock difficult scree", look{color: 0xc7b596ff, glyph: ':', motif: stones}},
		{"hill mountain slope cliff", look{color: 0xc9a877ff, glyph: 'A', motif: peaks}},
		{"building town city village house fort", look{color: 0xbfa79eff, glyph: 'H', motif: houses}},
		{"lava fire magma", look{color: 0xee9560ff, glyph: '&', motif: waves}},
		{"sand desert dune", look{color: 0xf0dda4ff}},
		{"snow ice", look{color: 0xeef5f9ff}},
		{"pavement", look{color: 0xcfcbc3ff}},
		{pathWords, look{color: 0xcfcbc3ff, glyph: '='}},
		{"open clear floor plain normal ground", look{color: 0xebe6d3ff, glyph: '.'}},
	} {
		if mentions(name, usual.stems) {
			return usual.look, true
		}
	}
	return look{}, false
}

// terrainLook gives a terrain a colour that none of the others has, unless the rules name one.
func terrainLook(g Ground, others []*look) look {
	n := len(others)
	l, usual := usualLook(g.Terrain)
	switch {
	case g.Impassable && (l.motif == 0 || l.motif == stones):
		l = look{color: 0x55524dff, glyph: '#'}
	case !usual:
		notBlue := [...]int{0, 2, 3, 4} // blue would pass for water
		l = look{color: accent(notBlue[n%len(notBlue)]).mix(paper, 0.62), motif: crosses + motif(n%3)}
	}
	const mostShades = 4
	for shade := 0; shade < mostShades && slices.ContainsFunc(others, func(other *look) bool { return other.color == l.color }); shade++ {
		if l.color.lettering() == white {
			l.color = l.color.mix(paper, 0.16)
		} else {
			l.color = l.color.mix(ink, 0.16)
		}
	}
	l.color, l.solid = parseColor(g.Color, l.color), g.Impassable
	return l
}

func featureLook(name, color string, n int) look {
	if mentions(name, pathWords) {
		return look{color: parseColor(color, pathColor), glyph: '=', path: true}
	}
	l, usual := usualLook(name)
	if !usual || l.glyph == '.' {
		l = look{color: accent(n)}
	}
	if l.motif == 0 {
		l.motif = crosses + motif(n%3)
	}
	l.color = parseColor(color, l.color).mix(ink, 0.3)
	return l
}

func edgeLook(e *grid.Edge, color string, n int) look {
	l := look{color: accent(n + 2), open: e.Open, oneWay: e.OneWay}
	switch {
	case mentions(e.Name, "wall"):
		l.color, l.glyph, l.solid = ink, '█', !e.Open
	case e.Name == grid.LockedDoor:
		l.color, l.glyph, l.door = 0xb3261eff, '‡', true
	case e.Name == grid.SecretDoor:
		l.color, l.glyph, l.door = 0x8a5cb8ff, '$', true
	case mentions(e.Name, "door gate"):
		l.color, l.glyph, l.door = 0xc9700cff, '+', true
	case mentions(e.Name, "river stream brook"):
		l.color, l.glyph = 0x2a7fc1ff, '≈'
	case mentions(e.Name, "bridge"):
		l.color, l.glyph, l.path = contour, '╪', true
	case mentions(e.Name, pathWords):
		l.color, l.glyph, l.path = pathColor.mix(ink, 0.3*float64(n%3)), '=', true
	}
	if e.OneWay {
		l.glyph = '¦'
	}
	if e.Open {
		l.glyph = '\''
	}
	l.color = parseColor(color, l.color)
	return l
}

func figureLook(kind, color string, n int) look {
	switch {
	case mentions(kind, "enem foe"):
		n = 0
	case mentions(kind, "ally allie friend"):
		n = 1
	default:
		n += 2
	}
	return look{color: parseColor(color, accent(n))}
}

// A motif is a small drawing that tells terrains apart without colour.
type motif uint8

const (
	waves motif = iota + 1
	trees
	tufts
	stones
	peaks
	houses
	crosses
	diamonds
	bars
)

// lines returns the strokes of a motif that reaches size from its middle.
func (m motif) lines(middle point, size float64) (paths []path) {
	for _, shape := range [...][][]float64{
		waves:    {{-1.3, .2, -.9, -.2, -.45, -.2, -.15, .2, .3, .2, .6, -.2, 1, -.2, 1.3, .1}},
		trees:    {{0, 1, 0, .5, -.75, .5, 0, -1, .75, .5, 0, .5}},
		tufts:    {{-.8, -.3, -.4, .6}, {0, -.7, 0, .6}, {.8, -.3, .4, .6}},
		stones:   {{-.9, .5, -.6, .4}, {-.1, -.5, .2, -.4}, {.6, .6, .9, .4}},
		peaks:    {{-1.1, .6, -.3, -.7, .2, .1, .5, -.3, 1.1, .6}},
		houses:   {{-.7, .8, -.7, -.1, 0, -.8, .7, -.1, .7, .8, -.7, .8}},
		crosses:  {{-.7, 0, .7, 0}, {0, -.7, 0, .7}},
		diamonds: {{0, -.8, .8, 0, 0, .8, -.8, 0, 0, -.8}},
		bars:     {{-.8, -.35, .8, -.35}, {-.8, .35, .8, .35}},
	}[m] {
		paths = append(paths, polygon(middle, size, shape...))
	}
	return paths
}
