package mapfile

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/internal/source"
)

// An excerpt is a run of bytes in a line. It is cheap, unlike the Place that can be made of it.
// The zero excerpt is the whole file.
type excerpt struct {
	line       string
	number     int
	start, end int
}

func (s excerpt) text() string { return s.line[s.start:s.end] }

// part narrows s to bytes of its text, less the spaces around them.
func (s excerpt) part(start, end int) excerpt {
	text := s.text()[start:end]
	s.start += end - len(strings.TrimLeftFunc(text, isSpace))
	s.end = s.start + len(trim(text))
	return s
}

func (s excerpt) from(start int) excerpt { return s.part(start, s.end-s.start) }

// cut splits s around the first separator, as strings.Cut does.
func (s excerpt) cut(separator string) (before, after excerpt, found bool) {
	i := strings.Index(s.text(), separator)
	if i < 0 {
		return s, s.from(s.end - s.start), false
	}
	return s.part(0, i), s.from(i + len(separator)), true
}

// word splits off the first word.
func (s excerpt) word() (word, rest excerpt) {
	first, _ := firstWord(s.text())
	return s.part(0, len(first)), s.from(len(first))
}

func (s excerpt) place(file string) source.Place {
	if s.number == 0 {
		return source.Place{File: file}
	}
	column := utf8.RuneCountInString(s.line[:s.start]) + 1
	return source.Place{
		File: file, Line: s.number, Column: column, Source: s.line,
		EndLine: s.number, EndColumn: column + utf8.RuneCountInString(s.text()),
	}
}

// excerptAt returns the excerpt of a byte offset. It takes time in proportion to the offset.
func excerptAt(text string, offset int) excerpt {
	offset = min(max(offset, 0), len(text))
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	return excerpt{line, strings.Count(text[:start], "\n") + 1, offset - start, min(offset-start+1, len(line))}
}

// lines yields the lines that are not blank, without the spaces around them.
func lines(text string) iter.Seq[excerpt] {
	return func(yield func(excerpt) bool) {
		for rest, number := text, 1; rest != ""; number++ {
			if rest[0] == '\n' {
				rest = rest[1:]
				continue
			}
			var line string
			line, rest, _ = strings.Cut(rest, "\n")
			if s := (excerpt{line, number, 0, len(line)}).from(0); s.start < s.end && !yield(s) {
				return
			}
		}
	}
}

// isSpace includes the invisible characters that come along when text is pasted.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' || r == '\uFE0F'
}

func trim(text string) string { return strings.TrimFunc(text, isSpace) }

func firstWord(text string) (word, rest string) {
	i := strings.IndexFunc(text, isSpace)
	if i < 0 {
		return text, ""
	}
	return text[:i], trim(text[i:])
}
