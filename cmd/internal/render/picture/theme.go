package picture

// A theme is all that differs between a picture on paper and one on a light or a dark screen.
type theme struct {
	paper, ink, contour, rim rgba
	// route is the colour of the route that is the answer.
	route rgba
	// relief is how much of contour the highest ground takes on.
	relief float64
	// shading is the strength of a band's colour on cells with costs, and wash on smaller ones. veil is that
	// of paper over the cells out of reach.
	shading, wash, veil float64
	dark                bool
}

func printTheme() theme {
	return theme{paper: paper, ink: ink, contour: contour, rim: faint, route: 0x2b1a66ff, relief: 0.24, shading: 0.2, wash: 0.38}
}

// screenTheme has the background and the text colour of the workbench's style sheet.
func screenTheme(dark bool) theme {
	if dark {
		return theme{paper: 0x15141aff, ink: 0xebe8f0ff, contour: 0xd9bf94ff, rim: 0xebe8f059, route: 0xebe8f0ff, relief: 0.26, shading: 0.07, wash: 0.5, veil: 0.3, dark: true}
	}
	return theme{paper: 0xf6f3ecff, ink: ink, contour: contour, rim: ink.alpha(0.35), route: ink, relief: 0.34, shading: 0.07, wash: 0.5, veil: 0.3}
}

// groundColor dims a terrain in the dark. It loses light but not hue, so water still looks like water.
func (t theme) groundColor(c rgba) rgba {
	if !t.dark {
		return c
	}
	p := c.parts()
	grey := (float64(p.R) + float64(p.G) + float64(p.B)) / 3
	dim := func(part uint8, floor float64) float64 { return floor + grey*0.235 + (float64(part)-grey)*0.62 }
	return opaque(dim(p.R, 12), dim(p.G, 12), dim(p.B, 19))
}

// lineColor makes a colour that was chosen for thin lines on paper show in the dark.
func (t theme) lineColor(c rgba) rgba {
	if t.dark {
		return c.mix(white, 0.4)
	}
	return c
}

// halo is the colour that sets a line off from what lies under it.
func (t theme) halo() rgba {
	if t.dark {
		return t.paper
	}
	return white
}

// bandColor lifts the deep bands in the dark.
func (t theme) bandColor(band, bands int) rgba { return t.lift(bandColor(band, bands), 95) }

// oddsColor lifts all of the scale in the dark, the deep end most, so that it keeps its order.
func (t theme) oddsColor(band int) rgba {
	scale := oddsScale()
	band = min(band, len(scale)-1)
	if t.dark {
		return scale[band].color.mix(0x8fb4ffff, 0.3*max(1-float64(band)/3, 0))
	}
	return scale[band].color
}

// changeColor has the cells that did not change stand back in the dark.
func (t theme) changeColor(c Change) rgba {
	if t.dark && c == Unchanged {
		return 0x55525fff
	}
	return t.lift(changeColor(c), 22)
}

func (t theme) lift(c rgba, by float64) rgba {
	if p := c.parts(); t.dark && c.lettering() == white {
		return opaque(float64(p.R)+by, float64(p.G)+by, float64(p.B)+by)
	}
	return c
}

func opaque(r, g, b float64) rgba {
	part := func(v float64) rgba { return rgba(min(max(v, 0), 255) + 0.5) }
	return part(r)<<24 | part(g)<<16 | part(b)<<8 | 0xff
}
