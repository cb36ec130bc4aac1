// Package term writes answers and errors for people to read in a terminal. Make a [Printer].
//
// Whatever may come from a file goes through [Clean], which the methods of Printer do for their
// callers, so that no file can send commands to the terminal.
package term

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/source"
)

// A Printer writes text, in colour if Color is set. It ignores the errors of W, so give it a writer
// that keeps them, such as a bufio.Writer.
type Printer struct {
	W     io.Writer
	Color bool
}

// A Style is a look for a piece of text.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Good   Style = "1;32"
	Bad    Style = "1;31"
	Warn   Style = "1;33"
	Accent Style = "36"
)

// Styled is text that is already clean, and may have a look. Printf passes it as it is.
type Styled string

// Paint cleans text and gives it a look.
func (p *Printer) Paint(style Style, text string) Styled {
	if text = Clean(text); !p.Color || style == Plain || text == "" {
		return Styled(text)
	}
	return Styled("\x1b[" + string(style) + "m" + text + "\x1b[0m")
}

// Printf formats as fmt does, and cleans each argument that is a string, an error or a Stringer.
func (p *Printer) Printf(format string, args ...any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = Clean(arg)
		case error:
			args[i] = Clean(arg.Error())
		case fmt.Stringer:
			args[i] = Clean(arg.String())
		}
	}
	fmt.Fprintf(p.W, format, args...)
}

// Clean spells out the characters that a terminal would obey, or that would reorder the text.
func Clean(text string) string {
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			b.WriteByte(' ')
		case !unsafe(r):
			b.WriteRune(r)
		case r < 0x80:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// CleanLines is Clean for text that keeps its line breaks and tabs.
func CleanLines(text string) string {
	var b strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, "\r\n", "\n")) {
		body, broken := strings.CutSuffix(line, "\n")
		for i, piece := range strings.Split(body, "\t") {
			if i > 0 {
				b.WriteByte('\t')
			}
			b.WriteString(Clean(piece))
		}
		if broken {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

func unsafe(r rune) bool {
	return unicode.IsControl(r) || r == unicode.ReplacementChar || r > 0x600 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Width returns the columns that clean text takes up.
func Width(text string) int { return source.Width(text) }
