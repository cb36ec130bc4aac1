package picture

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// An rgba is 0xRRGGBBAA, not premultiplied.
type rgba uint32

const (
	paper     rgba = 0xfcfbf7ff
	white     rgba = 0xffffffff
	ink       rgba = 0x23201cff
	faint     rgba = 0x6b665dff
	contour   rgba = 0x6e4f26ff
	pathColor rgba = 0x8c7b62ff
	warning   rgba = 0xffd21fff
)

func (c rgba) parts() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

func (c rgba) css() string { return fmt.Sprintf("#%06x", uint32(c>>8)) }

func (c rgba) alpha(a float64) rgba { return c&^0xff | rgba(a*255+0.5) }

// mix returns c with a share of other in it.
func (c rgba) mix(other rgba, share float64) (mixed rgba) {
	for shift := 0; shift < 32; shift += 8 {
		a, b := float64(c>>shift&0xff), float64(other>>shift&0xff)
		mixed |= rgba(a+(b-a)*share+0.5) << shift
	}
	return mixed
}

// lettering returns the colour of text that reads best on c.
func (c rgba) lettering() rgba {
	p := c.parts()
	linear := func(v uint8) float64 { return math.Pow(float64(v)/255, 2.2) }
	if 0.2126*linear(p.R)+0.7152*linear(p.G)+0.0722*linear(p.B) < 0.21 {
		return white
	}
	return ink
}

func transparent(color string) bool {
	return strings.EqualFold(strings.TrimSpace(color), "transparent")
}

func parseColor(text string, otherwise rgba) rgba {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if c, ok := colornames.Map[text]; ok {
		return opaque(float64(c.R), float64(c.G), float64(c.B))
	} else if text == "rebeccapurple" {
		return 0x663399ff // CSS added it after the list of SVG 1.1, which colornames has
	}
	digits, ok := strings.CutPrefix(text, "#")
	if ok && len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if n, err := strconv.ParseUint(digits, 16, 24); err == nil && len(digits) == 6 {
		return rgba(n)<<8 | 0xff
	}
	return otherwise
}

// bandColor runs from dark violet to light yellow. Lightness alone orders the bands, so they
// survive colour blindness and grey print, and none of them looks like water or woods.
func bandColor(band, bands int) rgba {
	ramp := [...]rgba{0x4f2d9cff, 0xa3329bff, 0xe06070ff, 0xf79a45ff, 0xf6d55cff}
	at := float64(band) / max(float64(bands-1), 1.45) * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	return ramp[i].mix(ramp[i+1], at-float64(i))
}

// changeColor is blue for easier and orange for harder, the pair that all readers tell apart.
func changeColor(c Change) rgba {
	return [...]rgba{0xd6d3ccff, 0x0062a8ff, 0xb84300ff, 0x7cc6f0ff, 0xf5b83dff, 0x3b9ad9ff, 0xe8821eff}[c]
}

// changeSign goes before a cost, so that a change does not rest on colour.
func changeSign(c Change) string { return [...]string{"", "+", "×", "↓", "↑", "▲", "▼"}[c] }

// accent returns the nth of the Okabe-Ito colours.
func accent(n int) rgba {
	all := [...]rgba{0xd55e00ff, 0x0072b2ff, 0x009e73ff, 0xcc79a7ff, 0xe69f00ff, 0x56b4e9ff}
	return all[n%len(all)]
}
