package picture

import (
	"fmt"
	"image"
	"image/draw"
	"io"
	"math"
	"slices"

	typeface "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG writes the scene as a PNG image. A small one has two pixels for each of the SVG's, to stay sharp in print.
func PNG(w io.Writer, s *Scene) error {
	const mostForDouble = 1400
	d, err := newDrawing(s)
	if err != nil {
		return err
	}
	c := &pngCanvas{zoom: 1, faces: map[font]typeface.Face{}}
	if max(d.size.x, d.size.y) <= mostForDouble {
		c.zoom = 2
	}
	c.image = image.NewRGBA(image.Rect(0, 0, int(d.size.x*c.zoom), int(d.size.y*c.zoom)))
	if d.draw(c); c.err != nil {
		return fmt.Errorf("cannot load the typeface: %w", c.err)
	}
	return writePNG(w, c.image)
}

type pngCanvas struct {
	image  *image.RGBA
	zoom   float64
	raster vector.Rasterizer
	mask   image.Alpha
	faces  map[font]typeface.Face
	err    error
}

func (c *pngCanvas) pixels(b box) image.Rectangle {
	return image.Rect(int(b.min.x*c.zoom), int(b.min.y*c.zoom), int(math.Ceil(b.max.x*c.zoom)), int(math.Ceil(b.max.y*c.zoom))).Intersect(c.image.Rect)
}

func (c *pngCanvas) fill(color rgba, polygons ...path) {
	c.paint(color, 0, polygons, func(p path, add func(path)) { add(p) })
}

func (c *pngCanvas) stroke(color rgba, width float64, lines ...path) {
	steps := min(max(int(width*c.zoom/2), 2), 40)
	var capsule path
	c.paint(color, width, lines, func(line path, add func(path)) {
		for i := 1; i < len(line); i++ {
			angle := math.Atan2(line[i].y-line[i-1].y, line[i].x-line[i-1].x) + math.Pi/2
			capsule = capsule[:0]
			for half, end := range line[i-1 : i+1] {
				for step := range steps + 1 {
					sin, cos := math.Sincos(angle + math.Pi*(float64(half)+float64(step)/float64(steps)))
					capsule = append(capsule, end.plus(cos*width/2, sin*width/2))
				}
			}
			add(capsule)
		}
	})
}

// paint fills the polygons that trace makes of each path. The rasterizer's time goes by the area
// that it covers, so opaque paths that lie far apart are painted one by one.
func (c *pngCanvas) paint(color rgba, width float64, paths []path, trace func(p path, add func(path))) {
	if len(paths) == 0 {
		return
	}
	cover := func(paths ...path) image.Rectangle {
		b := bounds(paths...)
		return c.pixels(box{b.min.plus(-width/2, -width/2), b.max.plus(width/2, width/2)})
	}
	area, apart := cover(paths...), 0
	for _, p := range paths {
		r := cover(p)
		apart += r.Dx() * r.Dy()
	}
	if len(paths) > 1 && color.parts().A == 0xff && apart < area.Dx()*area.Dy()/2 {
		for i := range paths {
			c.paint(color, width, paths[i:i+1], trace)
		}
		return
	}
	if area.Empty() {
		return
	}
	c.raster.Reset(area.Dx(), area.Dy())
	at := func(p point) (x, y float32) {
		return float32(p.x*c.zoom) - float32(area.Min.X), float32(p.y*c.zoom) - float32(area.Min.Y)
	}
	for _, p := range paths {
		trace(p, func(polygon path) {
			c.raster.MoveTo(at(polygon[0]))
			for _, q := range polygon[1:] {
				c.raster.LineTo(at(q))
			}
			c.raster.ClosePath()
		})
	}
	// The rasterizer is quick only at writing a mask.
	size := area.Dx() * area.Dy()
	c.mask = image.Alpha{Pix: slices.Grow(c.mask.Pix[:0], size)[:size], Stride: area.Dx(), Rect: c.raster.Bounds()}
	c.raster.DrawOp = draw.Src
	c.raster.Draw(&c.mask, c.mask.Rect, image.Opaque, image.Point{})
	c.blend(color, area)
}

// blend lays a colour through the mask on an area of the image, which is opaque.
func (c *pngCanvas) blend(color rgba, area image.Rectangle) {
	paint := color.parts()
	for y := range area.Dy() {
		row := c.image.Pix[c.image.PixOffset(area.Min.X, area.Min.Y+y):]
		for x, cover := range c.mask.Pix[y*c.mask.Stride:][:c.mask.Stride] {
			if cover == 0 {
				continue
			}
			pixel, share := (*[4]uint8)(row[4*x:]), uint32(cover)*uint32(paint.A)
			if share == 0xff*0xff {
				*pixel = [4]uint8{paint.R, paint.G, paint.B, 0xff}
				continue
			}
			for i, part := range [...]uint8{paint.R, paint.G, paint.B} {
				pixel[i] = uint8((uint32(part)*share + uint32(pixel[i])*(0xff*0xff-share) + 0xff*0xff/2) / (0xff * 0xff))
			}
		}
	}
}

func (c *pngCanvas) text(at point, f font, text string) {
	key := font{size: math.Round(f.size * c.zoom), bold: f.bold}
	if c.faces[key] == nil && c.err == nil {
		c.faces[key], c.err = loadFace(key)
	}
	if c.err != nil {
		return
	}
	pen := typeface.Drawer{Dst: c.image, Src: image.NewUniform(f.color.parts()), Face: c.faces[key]}
	pen.Dot.X = fixed.Int26_6(at.x*c.zoom*64 - float64(f.anchor)*float64(pen.MeasureString(text)))
	pen.Dot.Y = fixed.I(int(math.Round((at.y + baseline*f.size) * c.zoom)))
	pen.DrawString(text)
}

func loadFace(f font) (typeface.Face, error) {
	file := goregular.TTF
	if f.bold {
		file = gobold.TTF
	}
	parsed, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: f.size, DPI: 72})
}

func (c *pngCanvas) bitmap(b *bitmap) {
	r := c.pixels(b.area)
	draw.Draw(c.image, r, b.scaled(r.Dx(), r.Dy()), image.Point{}, draw.Src)
}
