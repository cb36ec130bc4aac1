package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

func TestThinPNGMatchesTheWholeImage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, alpha := range []uint8{0xff, 0x80} {
		// Bands of noise, stripes and slopes lead the encoder to each of its filters.
		whole := image.NewNRGBA(image.Rect(0, 0, 200, 250))
		for c := range cellsOf(whole.Rect) {
			v := [...]int{random.IntN(256), c.X * c.X, c.X + c.Y*c.Y, 3*c.X + 2*c.Y + random.IntN(30), c.X*c.X/7 + c.Y*c.Y}[c.Y/50]
			whole.SetNRGBA(c.X, c.Y, color.NRGBA{uint8(v), uint8(v / 2), uint8(3 * v), alpha})
		}
		var file bytes.Buffer
		if err := png.Encode(&file, whole); err != nil {
			t.Fatal(err)
		}
		thin, err := thinPNG(file.Bytes(), whole.Rect.Size(), 3)
		if err != nil || thin.Bounds() != image.Rect(0, 0, 67, 84) {
			t.Fatal(err)
		}
		for c := range cellsOf(thin.Bounds()) {
			if got, want := thin.At(c.X, c.Y), whole.At(3*c.X, 3*c.Y); got != want {
				t.Fatalf("%v is %v, want %v", c, got, want)
			}
		}
		if _, err := thinPNG(file.Bytes()[:file.Len()/2], whole.Rect.Size(), 3); err == nil {
			t.Error("read half a file")
		}
	}
}
