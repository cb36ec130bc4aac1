package picture

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A screen is lines of characters, each with a background colour or 0 for none. It grows as it is written on.
type screen [][]character

type character struct {
	glyph rune
	color rgba
	dim   bool
}

func (s *screen) at(x, y int) *character {
	for len(*s) <= y {
		*s = append(*s, nil)
	}
	for len((*s)[y]) <= x {
		(*s)[y] = append((*s)[y], character{glyph: ' '})
	}
	return &(*s)[y][x]
}

// put writes text over whatever colour is there.
func (s *screen) put(x, y int, text string, dim bool) {
	for _, r := range text {
		c := s.at(x, y)
		c.glyph, c.dim = r, dim
		x++
	}
}

func (s *screen) tint(x, y, width int, color rgba) {
	for i := range width {
		s.at(x+i, y).color = color
	}
}

func (s screen) String(color bool) string {
	var out strings.Builder
	for _, row := range s {
		var line strings.Builder
		style := character{}
		for _, c := range row {
			if color && (c.color != style.color || c.dim != style.dim) {
				style = c
				line.WriteString(c.escape())
			}
			line.WriteRune(c.glyph)
		}
		if style.color != 0 || style.dim {
			line.WriteString(character{}.escape())
		}
		if text := strings.TrimRight(line.String(), " "); text != "" || out.Len() > 0 {
			out.WriteString(text + "\n")
		}
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}

// escape sets both colours or neither, so that the picture reads the same on dark and light terminals.
func (c character) escape() string {
	switch {
	case c.color != 0 && c.dim:
		return fmt.Sprintf("\x1b[0;38;5;%d;48;5;%dm", xterm(c.color.mix(c.color.lettering(), 0.5)), xterm(c.color))
	case c.color != 0:
		return fmt.Sprintf("\x1b[0;38;5;%d;48;5;%dm", xterm(c.color.lettering()), xterm(c.color))
	case c.dim:
		return "\x1b[0;2m"
	}
	return "\x1b[0m"
}

// xterm returns the nearest of the 256 colours that nearly every terminal has: a cube of 6 levels, and 24 greys.
func xterm(c rgba) int {
	p := c.parts()
	grey := min(max((int(p.R)+int(p.G)+int(p.B))/3-3, 0)/10, 23)
	cube, cubeError, greyError := 0, 0, 0
	for _, v := range [...]int{int(p.R), int(p.G), int(p.B)} {
		level := max(v-35, 0) / 40
		if v >= 48 {
			level = max(level, 1)
		}
		shown := min(level, 1)*55 + level*40
		cube = cube*6 + level
		cubeError += (v - shown) * (v - shown)
		greyError += (v - 8 - 10*grey) * (v - 8 - 10*grey)
	}
	if greyError < cubeError {
		return 232 + grey
	}
	return 16 + cube
}

func columns(text string) int { return utf8.RuneCountInString(text) }
