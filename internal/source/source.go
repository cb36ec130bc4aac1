// Package source holds the text of files, places in them, and what is said about those places.
// Call [Decode] on a file's bytes, then [NewFile].
package source

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// An Input is the bytes of a file, not yet decoded, with the name that messages call it.
type Input struct {
	Name string
	Data []byte
}

// A File is decoded text with a name. It is immutable.
type File struct {
	Name  string
	Text  string
	lines []int // where each line starts
}

// NewFile indexes text, whose lines end in LF, CRLF or CR.
func NewFile(name, text string) *File {
	f := &File{Name: name, Text: text, lines: make([]int, 1, strings.Count(text, "\n")+1)}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			f.lines = append(f.lines, i+1)
		}
	}
	return f
}

// Locate returns the line and column of a byte offset. Both count from 1, columns in characters.
func (f *File) Locate(offset int) (line, column int) {
	offset = min(max(offset, 0), len(f.Text))
	line = sort.SearchInts(f.lines, offset+1)
	return line, utf8.RuneCountInString(f.Text[f.lines[line-1]:offset]) + 1
}

// Line returns a line, counted from 1, without its line break.
func (f *File) Line(n int) string {
	if n < 1 || n > len(f.lines) {
		return ""
	}
	end := len(f.Text)
	if n < len(f.lines) {
		end = f.lines[n]
	}
	return strings.TrimRight(f.Text[f.lines[n-1]:end], "\r\n")
}

// Span returns the bytes from start up to end.
func (f *File) Span(start, end int) Span { return Span{f, start, end} }

// A Span is a run of bytes in a file. The zero Span is nowhere, as for something built in.
type Span struct {
	File       *File
	Start, End int
}

// Text returns what the span covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Place returns the span as plain data.
func (s Span) Place() Place {
	if s.File == nil {
		return Place{}
	}
	p := Place{File: s.File.Name}
	p.Line, p.Column = s.File.Locate(s.Start)
	p.EndLine, p.EndColumn = s.File.Locate(s.End)
	p.Source = s.File.Line(p.Line)
	return p
}

// OneLine returns the span's text on one line, and cut short if it is long.
func (s Span) OneLine() string { return Clip(strings.Join(strings.Fields(s.Text()), " ")) }

// Input returns the file as it would be read again.
func (f *File) Input() Input { return Input{Name: f.Name, Data: []byte(f.Text)} }
