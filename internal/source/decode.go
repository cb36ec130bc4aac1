package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ErrBinary is Decode's answer to bytes that are not text.
var ErrBinary = errors.New("this is not a text file; save it as plain text (UTF-8)")

// Decode returns the text of a file as editors and spreadsheets save it: UTF-8 or UTF-16, with
// or without a byte-order mark, or else Windows-1252. Line breaks stay as they are.
func Decode(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return "", errors.New("this is rich text (RTF); save it as plain text, which TextEdit offers as Format > Make Plain Text")
	}
	var err error
	if order, ok := utf16Order(data); ok {
		if len(data)%2 == 1 {
			return "", errors.New("this UTF-16 file is cut off in the middle of a character")
		}
		data, err = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
	} else if data = bytes.TrimPrefix(data, []byte("\uFEFF")); !utf8.Valid(data) {
		data, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", ErrBinary
	}
	return string(data), nil
}

// utf16Order recognises UTF-16 by its mark, or by the zero bytes of two leading Latin letters.
func utf16Order(b []byte) (unicode.Endianness, bool) {
	switch {
	case bytes.HasPrefix(b, []byte{0xFF, 0xFE}), len(b) >= 4 && b[0] != 0 && b[1] == 0 && b[2] != 0 && b[3] == 0:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(b, []byte{0xFE, 0xFF}), len(b) >= 4 && b[0] == 0 && b[1] != 0 && b[2] == 0 && b[3] != 0:
		return unicode.BigEndian, true
	}
	return unicode.BigEndian, false
}

// ReadFile reads a regular file of at most limit bytes. It refuses pipes and devices, on which
// reading could hang. Its errors give the cause without the path, and wrap the system's.
func ReadFile(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, plain(err)
	case info.IsDir():
		return nil, errors.New("this is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not an ordinary file")
	case info.Size() > limit:
		return nil, TooLarge(limit)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, plain(err)
	}
	defer func() { _ = f.Close() }()
	return readSized(f, info.Size(), limit)
}

// ReadAll reads at most limit bytes from r, and fails if there are more.
func ReadAll(r io.Reader, limit int64) ([]byte, error) { return readSized(r, 0, limit) }

func readSized(r io.Reader, size, limit int64) ([]byte, error) {
	buf := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := buf.ReadFrom(io.LimitReader(r, limit+1)); err != nil {
		return nil, plain(err)
	}
	if int64(buf.Len()) > limit {
		return nil, TooLarge(limit)
	}
	return buf.Bytes(), nil
}

// TooLarge returns the error for a file past a limit of whole MiB.
func TooLarge(limit int64) error {
	return fmt.Errorf("this is larger than the limit of %d MiB", limit>>20)
}

func plain(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// Clip shortens a piece of somebody's file for use in a message.
func Clip(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
			return strings.TrimSpace(text[:i]) + "…"
		}
	}
	return text
}
