package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/webp"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// maxImageSide is in pixels.
const maxImageSide = 65_535

// A bitmap is a map's own image, or else a layer of cells too small to draw one by one.
type bitmap struct {
	area box
	// pixels is nil for a map's own image on a screen, which has fetched it already.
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

// imageEnd is the far corner of the map's own image, which may stop short of the last cells.
func (d *drawing) imageEnd() grid.Point {
	return cmp.Or(d.Map.ImageEnd, grid.Point{X: float64(d.Map.Width), Y: float64(d.Map.Height)})
}

// backdrop decodes the part of the map's own image that is in view. It is nil if there is none
// that can be read, and the error is for one past the limit.
func (d *drawing) backdrop() (*bitmap, error) {
	data := d.Map.Image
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
		if limit := pixelLimit(format.name, data); max(config.Width, config.Height) > maxImageSide || int64(config.Width)*int64(config.Height) > limit {
			return nil, &source.Diagnostic{Place: source.Place{File: d.Map.Name}, Severity: source.Error, Code: "limit", Message: fmt.Sprintf(
				"the map's image is %d by %d pixels, past the limit of %d million for its kind, or of %d on a side; export it with fewer pixels to a square",
				config.Width, config.Height, limit/1_000_000, maxImageSide)}
		}
		pixels, err := decodeImage(format, config, data)
		if err != nil {
			break
		}
		end, size := d.imageEnd(), pixels.Bounds().Size()
		first := grid.Point{X: float64(d.cells.Min.X), Y: float64(d.cells.Min.Y)}
		last := grid.Point{X: min(float64(d.cells.Max.X), end.X), Y: min(float64(d.cells.Max.Y), end.Y)}
		at := func(p grid.Point) image.Point {
			return image.Pt(int(p.X*float64(size.X)/end.X+1e-6), int(p.Y*float64(size.Y)/end.Y+1e-6))
		}
		b := &bitmap{area: box{d.place(first), d.place(last)}, pixels: pixels, part: image.Rectangle{Min: at(first), Max: at(last)}, format: format.name}
		if d.cells == d.whole() {
			b.file = data
		}
		return b, nil
	}
	return nil, nil
}

// pixelLimit keeps the memory of a decoder to a few hundred megabytes.
func pixelLimit(format string, data []byte) int64 {
	switch {
	case format == "png" && pngChannels(data) > 0:
		return 270_000_000
	case format == "webp" && !bytes.Contains(data[:min(len(data), 1<<16)], []byte("VP8L")) && !bytes.Contains(data[:min(len(data), 1<<16)], []byte("ALPH")):
		return 120_000_000
	}
	return 24_000_000
}

// decodeImage thins a large PNG, which has far more pixels than any picture shows.
func decodeImage(format imageFormat, config image.Config, data []byte) (image.Image, error) {
	const enough = 16_000_000
	if n := math.Ceil(math.Sqrt(float64(config.Width) * float64(config.Height) / enough)); n > 1 && format.name == "png" && pngChannels(data) > 0 {
		return thinPNG(data, image.Pt(config.Width, config.Height), int(n))
	}
	return format.decode(bytes.NewReader(data))
}
