package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/draw"
	"golang.org/x/image/webp"

	"github.com/rulec/rulec/internal/source"
)

// maxImagePixels keeps a decoded image under half a gigabyte.
const maxImagePixels = 120_000_000

// A bitmap is a map's own image, or else a layer of cells too small to draw one by one.
type bitmap struct {
	pixels image.Image
	part   image.Rectangle
	// format is that of a map's own image, and file its bytes if part is all of it.
	format string
	file   []byte
}

func (b *bitmap) scaled(width, height int) image.Image {
	resize := func(with draw.Scaler, from image.Image, part image.Rectangle, times int) *image.RGBA {
		to := image.NewRGBA(image.Rect(0, 0, max(width, 1)*times, max(height, 1)*times))
		op := draw.Src
		if b.format != "" && from == b.pixels {
			op = draw.Over
			draw.Draw(to, to.Rect, image.NewUniform(paper.parts()), image.Point{}, draw.Src)
		}
		with.Scale(to, to.Rect, from, part, op, nil)
		return to
	}
	switch {
	case b.format == "":
		return resize(draw.NearestNeighbor, b.pixels, b.part, 1)
	case b.part.Dx() <= 2*width:
		return resize(draw.ApproxBiLinear, b.pixels, b.part, 1)
	}
	// Halving averages four samples, at a cost that does not grow with the image.
	double := resize(draw.ApproxBiLinear, b.pixels, b.part, 2)
	return resize(draw.ApproxBiLinear, double, double.Rect, 1)
}

type imageFormat struct {
	name, magic string
	config      func(io.Reader) (image.Config, error)
	decode      func(io.Reader) (image.Image, error)
}

// backdrop decodes the part of the map's own image that is in view. It is nil if there is none
// that can be read, and the error is for one past the limit.
func (v *view) backdrop() (*bitmap, error) {
	data := v.Map.Image
	for _, format := range []imageFormat{
		{"png", "\x89PNG", png.DecodeConfig, png.Decode},
		{"jpeg", "\xff\xd8", jpeg.DecodeConfig, jpeg.Decode},
		{"webp", "RIFF", webp.DecodeConfig, webp.Decode},
	} {
		if !bytes.HasPrefix(data, []byte(format.magic)) {
			continue
		}
		config, err := format.config(bytes.NewReader(data))
		if err != nil {
			break
		}
		if limit := pixelLimit(format.name, config, data); int64(config.Width)*int64(config.Height) > limit {
			return nil, &source.Diagnostic{Place: source.Place{File: v.Map.Name}, Severity: source.Error, Code: "limit", Message: fmt.Sprintf(
				"the map's image is %d by %d pixels, past the limit of %d million for its kind; export it with fewer pixels to a square",
				config.Width, config.Height, limit/1_000_000)}
		}
		pixels, err := format.decode(bytes.NewReader(data))
		if err != nil {
			break
		}
		b, cells, size := &bitmap{pixels: pixels, format: format.name}, v.cells.Sub(v.whole().Min), pixels.Bounds().Size()
		at := func(p image.Point) image.Point { return image.Pt(p.X*size.X/v.Map.Width, p.Y*size.Y/v.Map.Height) }
		if b.part = (image.Rectangle{Min: at(cells.Min), Max: at(cells.Max)}); v.cells == v.whole() {
			b.file = data
		}
		return b, nil
	}
	return nil, nil
}

// pixelLimit is lower for the kinds of image whose decoders need several times the memory.
func pixelLimit(format string, config image.Config, data []byte) int64 {
	deep := config.ColorModel == color.RGBA64Model || config.ColorModel == color.NRGBA64Model || config.ColorModel == color.Gray16Model
	progressive := format == "jpeg" && bytes.Contains(data, []byte{0xff, 0xc2, 0x00})
	lossless := format == "webp" && bytes.Contains(data[:min(len(data), 1<<16)], []byte("VP8L"))
	if deep || progressive || lossless {
		return maxImagePixels / 3
	}
	return maxImagePixels
}
