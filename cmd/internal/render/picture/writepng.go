package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
)

// writePNG writes an opaque image, with each row as its difference from the one above. That suits a drawing,
// and takes a quarter of the time of image/png, which tries five filters on every row.
func writePNG(w io.Writer, m *image.RGBA) error {
	const depth, withoutAlpha, upFilter, level = 8, 2, 2, 2
	width, height := m.Rect.Dx(), m.Rect.Dy()
	var pixels bytes.Buffer
	packer, err := zlib.NewWriterLevel(&pixels, level)
	if err != nil {
		return err
	}
	row, above := make([]byte, 1+3*width), make([]byte, 4*width)
	row[0] = upFilter
	for y := range height {
		own := m.Pix[y*m.Stride:][:4*width]
		for x := range width {
			to, a, b := (*[3]byte)(row[1+3*x:]), (*[3]byte)(own[4*x:]), (*[3]byte)(above[4*x:])
			to[0], to[1], to[2] = a[0]-b[0], a[1]-b[1], a[2]-b[2]
		}
		_, _ = packer.Write(row) // Close reports any error
		above = own
	}
	if err := packer.Close(); err != nil {
		return err
	}
	number := binary.BigEndian.AppendUint32
	file := []byte("\x89PNG\r\n\x1a\n")
	chunk := func(name string, data []byte) {
		start := len(file) + 4
		file = append(append(number(file, uint32(len(data))), name...), data...)
		file = number(file, crc32.ChecksumIEEE(file[start:]))
	}
	chunk("IHDR", append(number(number(nil, uint32(width)), uint32(height)), depth, withoutAlpha, 0, 0, 0))
	chunk("IDAT", pixels.Bytes())
	chunk("IEND", nil)
	_, err = w.Write(file)
	return err
}
