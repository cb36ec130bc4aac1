package picture

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"strconv"
)

// SVG writes the scene as a self-contained SVG image.
func SVG(w io.Writer, s *Scene) error {
	d, err := newDrawing(s)
	if err != nil {
		return err
	}
	return writeSVG(w, printable(cmp.Or(s.Title, "Map"), longestTitle), d.size, d.draw)
}

func writeSVG(w io.Writer, title string, size point, draw func(canvas)) error {
	out := bufio.NewWriter(w)
	c := &svgCanvas{out: out}
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n<title>%s</title>\n",
		number(size.x), number(size.y), html.EscapeString(title))
	draw(c)
	fmt.Fprintln(out, "</svg>")
	return cmp.Or(c.err, out.Flush())
}

type svgCanvas struct {
	out io.Writer
	err error
}

func tenths(v float64) float64 { return math.Round(v*10)/10 + 0 } // adding 0 turns -0 into 0

func number(v float64) string { return string(appendNumber(nil, v)) }

// appendNumber writes a number to a tenth, several times faster than strconv.AppendFloat does.
func appendNumber(text []byte, v float64) []byte {
	n := int64(math.Round(v * 10))
	if n < 0 {
		text, n = append(text, '-'), -n
	}
	if text = strconv.AppendInt(text, n/10, 10); n%10 != 0 {
		text = append(text, '.', byte('0'+n%10))
	}
	return text
}

func pathData(paths []path) (data []byte) {
	for _, p := range paths {
		for i, q := range p {
			data = appendNumber(append(appendNumber(append(data, "M "[min(i, 1)]), q.x), ' '), q.y)
		}
	}
	return data
}

func paint(attribute string, c rgba) string {
	text := fmt.Sprintf(`%s="%s"`, attribute, c.css())
	if a := c.parts().A; a != 0xff {
		text += fmt.Sprintf(` %s-opacity="%.2f"`, attribute, float64(a)/255)
	}
	return text
}

func (c *svgCanvas) path(attributes string, paths []path) {
	// XML readers refuse very long attributes.
	const mostPaths = 20_000
	for ; len(paths) > 0; paths = paths[min(len(paths), mostPaths):] {
		fmt.Fprintf(c.out, "<path %s d=\"%s\"/>\n", attributes, pathData(paths[:min(len(paths), mostPaths)]))
	}
}

func (c *svgCanvas) fill(color rgba, polygons ...path) { c.path(paint("fill", color), polygons) }

func (c *svgCanvas) stroke(color rgba, width float64, lines ...path) {
	c.path(fmt.Sprintf(`fill="none" %s stroke-width="%s"`, paint("stroke", color), number(width)), lines)
}

func (c *svgCanvas) text(at point, f font, text string) {
	attributes := paint("fill", f.color)
	if f.bold {
		attributes += ` font-weight="bold"`
	}
	attributes += [...]string{"", ` text-anchor="middle"`, ` text-anchor="end"`}[int(2*f.anchor)]
	fmt.Fprintf(c.out, "<text x=\"%s\" y=\"%s\" font-size=\"%s\" %s>%s</text>\n",
		number(at.x), number(at.y+baseline*f.size), number(f.size), attributes, html.EscapeString(text))
}

func (c *svgCanvas) bitmap(b *bitmap) {
	const largestKept = 2 << 20
	area, format, data, style := b.area, b.format, b.file, ""
	if data == nil || len(data) > largestKept {
		var buffer bytes.Buffer
		if b.format == "" {
			format, style = "png", ` style="image-rendering:pixelated"`
			c.err = cmp.Or(c.err, png.Encode(&buffer, b.pixels))
		} else {
			format = "jpeg"
			c.err = cmp.Or(c.err, jpeg.Encode(&buffer, b.scaled(int(area.width()*1.5), int(area.height()*1.5)), &jpeg.Options{Quality: 85}))
		}
		data = buffer.Bytes()
	}
	fmt.Fprintf(c.out, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none"%s href="data:image/%s;base64,%s"/>`+"\n",
		number(area.min.x), number(area.min.y), number(area.width()), number(area.height()), style, format, base64.StdEncoding.EncodeToString(data))
}
