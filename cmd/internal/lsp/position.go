package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/rulec/rulec/internal/source"
)

// The protocol counts lines from 0, and columns from 0 in UTF-16 units.

// offsetOf returns the byte offset of a position. One past the end of its line is at that end.
func offsetOf(text string, at protocol.Position) int {
	start := 0
	for range at.Line {
		n := strings.IndexAny(text[start:], "\r\n")
		if n < 0 {
			return len(text)
		}
		if start += n + 1; text[start-1] == '\r' && strings.HasPrefix(text[start:], "\n") {
			start++
		}
	}
	units := 0
	for i, r := range text[start:] {
		if units >= int(at.Character) || r == '\r' || r == '\n' {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(text)
}

func positionOf(f *source.File, line, column int) protocol.Position {
	at := protocol.Position{Line: uint32(line - 1)}
	for _, r := range f.Line(line) {
		if column--; column <= 0 {
			break
		}
		at.Character += uint32(utf16.RuneLen(r))
	}
	return at
}

// rangeOfPlace converts a place in f. One for a whole file, or with a nil f, is the file's start.
func rangeOfPlace(f *source.File, at source.Place) protocol.Range {
	if f == nil || at.Line == 0 {
		return protocol.Range{}
	}
	start := positionOf(f, at.Line, at.Column)
	if at.EndLine == 0 {
		return protocol.Range{Start: start, End: start}
	}
	return protocol.Range{Start: start, End: positionOf(f, at.EndLine, at.EndColumn)}
}

func rangeOf(at source.Span) protocol.Range { return rangeOfPlace(at.File, at.Place()) }

func before(a, b protocol.Position) bool {
	return a.Line < b.Line || a.Line == b.Line && a.Character < b.Character
}

// touches reports whether a cursor at that offset of f is in a span, or at either end.
func touches(at source.Span, f *source.File, offset int) bool {
	return at.File == f && at.Start <= offset && offset <= at.End
}
