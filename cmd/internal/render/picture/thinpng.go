package picture

import (
	"compress/zlib"
	"encoding/binary"
	"errors"
	"image"
	"io"
)

// Where a PNG's chunks begin, and where the first keeps its fields.
const (
	pngChunksAt    = 8
	pngDepthAt     = 24
	pngColorAt     = 25
	pngInterlaceAt = 28
)

// pngChannels returns 3 or 4 for a PNG of 8-bit colour whose rows come in order, as map editors
// write it, and otherwise 0.
func pngChannels(data []byte) int {
	const withoutAlpha, withAlpha = 2, 6
	switch {
	case len(data) <= pngInterlaceAt || data[pngDepthAt] != 8 || data[pngInterlaceAt] != 0:
		return 0
	case data[pngColorAt] == withoutAlpha:
		return 3
	case data[pngColorAt] == withAlpha:
		return 4
	}
	return 0
}

// thinPNG decodes every nth pixel of every nth row of a PNG that has pngChannels. It holds two rows
// at a time, where image/png would hold a battle map's hundreds of megabytes.
func thinPNG(data []byte, size image.Point, n int) (image.Image, error) {
	rows, err := zlib.NewReader(&pixelChunks{rest: data[pngChunksAt:]})
	if err != nil {
		return nil, err
	}
	channels := pngChannels(data)
	thin := image.NewNRGBA(image.Rect(0, 0, (size.X+n-1)/n, (size.Y+n-1)/n))
	// Each row has a pixel of zeros before it, whose last byte briefly holds the row's filter.
	row, above := make([]byte, channels*(size.X+1)), make([]byte, channels*(size.X+1))
	for y := range size.Y {
		if _, err := io.ReadFull(rows, row[channels-1:]); err != nil {
			return nil, err
		}
		filter := row[channels-1]
		row[channels-1] = 0
		if err := unfilter(filter, row, above, channels); err != nil {
			return nil, err
		}
		for x := 0; y%n == 0 && x < size.X; x += n {
			pixel := thin.Pix[thin.PixOffset(x/n, y/n):]
			pixel[3] = 0xff
			copy(pixel, row[channels*(x+1):][:channels])
		}
		row, above = above, row
	}
	return thin, nil
}

// pixelChunks reads the chunks of a PNG that hold its pixels, as one stream.
type pixelChunks struct{ current, rest []byte }

func (c *pixelChunks) Read(into []byte) (int, error) {
	const framing = 12 // a length and a name before the data, and a checksum after
	for len(c.current) == 0 {
		if len(c.rest) < framing {
			return 0, io.EOF
		}
		length := int(min(uint64(binary.BigEndian.Uint32(c.rest)), uint64(len(c.rest)-framing)))
		if string(c.rest[4:8]) == "IDAT" {
			c.current = c.rest[8 : 8+length]
		}
		c.rest = c.rest[framing+length:]
	}
	n := copy(into, c.current)
	c.current = c.current[n:]
	return n, nil
}

func unfilter(filter byte, row, above []byte, channels int) error {
	const none, sub, up, average, paeth = 0, 1, 2, 3, 4
	if filter > paeth {
		return errors.New("unknown filter")
	}
	for i := channels; i < len(row) && filter != none; i++ {
		left, top, corner := int(row[i-channels]), int(above[i]), int(above[i-channels])
		guess := left
		switch filter {
		case sub:
		case up:
			guess = top
		case average:
			guess = (left + top) / 2
		case paeth:
			a, b, c := top-corner, left-corner, left+top-2*corner
			if a, b, c = max(a, -a), max(b, -b), max(c, -c); a > b || a > c {
				if guess = corner; b <= c {
					guess = top
				}
			}
		}
		row[i] += byte(guess)
	}
	return nil
}
