package mapfile

import (
	"strings"
	"unicode/utf8"
)

// A field is one cell of a spreadsheet, without its quotes and the spaces around it.
type field struct {
	text string
	at   excerpt
}

// records splits a spreadsheet's text into rows. Unlike encoding/csv it reports blank lines,
// allows spaces around quotes, and stops at the limit on columns before it has stored them all.
type records struct {
	*builder
	rest      string
	separator string
	line      excerpt // what is left of the current line
	row       []field
}

func newRecords(b *builder, text string) *records {
	r := &records{builder: b, rest: text}
	first, _, _ := strings.Cut(text, "\n")
	if hint := strings.TrimPrefix(first, `"`); len(hint) > 4 && strings.EqualFold(hint[:4], "sep=") {
		_, size := utf8.DecodeRuneInString(hint[4:])
		r.separator = hint[4 : 4+size]
		r.nextLine()
	} else {
		r.separator = likeliestSeparator(text)
	}
	return r
}

// likeliestSeparator takes the one that most lines have, and then the commonest: a title may hold another.
func likeliestSeparator(text string) string {
	best, most := ",", 0
	for _, separator := range []string{",", ";", "\t"} {
		score := 0
		for line := range strings.Lines(text[:min(len(text), 1<<18)]) {
			count, quoted := 0, false
			for part := range strings.SplitSeq(line, `"`) {
				if !quoted {
					count += strings.Count(part, separator)
				}
				quoted = !quoted
			}
			score += min(count, 1)*MaxSide + count
		}
		if score > most {
			best, most = separator, score
		}
	}
	return best
}

func (r *records) nextLine() bool {
	if r.rest == "" {
		return false
	}
	line, rest, _ := strings.Cut(r.rest, "\n")
	r.rest, r.line = rest, excerpt{line, r.line.number + 1, 0, len(line)}
	return true
}

// next returns a row that is good until the next call, or nil at the end.
func (r *records) next() ([]field, error) {
	if !r.nextLine() {
		return nil, nil
	}
	r.row = r.row[:0]
	for more := true; more; {
		if len(r.row) == MaxSide {
			return nil, r.checkSize(r.line, MaxSide+1, 1)
		}
		at := r.upToSeparator()
		f := field{at.text(), at}
		if strings.HasPrefix(f.text, `"`) {
			var err error
			if f.text, err = r.quoted(at); err != nil {
				return nil, err
			}
		}
		r.row = append(r.row, f)
		i := strings.Index(r.line.text(), r.separator)
		more = i >= 0
		r.line.start += i + len(r.separator)
	}
	return r.row, nil
}

func (r *records) upToSeparator() excerpt {
	text, _, _ := strings.Cut(r.line.text(), r.separator)
	if n := len(text); n > 0 && text[0] > ' ' && text[0] <= '~' && text[n-1] > ' ' && text[n-1] <= '~' {
		return excerpt{r.line.line, r.line.number, r.line.start, r.line.start + n}
	}
	return r.line.part(0, len(text))
}

// quoted reads the field that opens at a quote, and moves on to its closing quote.
func (r *records) quoted(open excerpt) (string, error) {
	text := ""
	r.line.start = open.start + 1
	for len(text) <= maxCellText {
		part, after, found := strings.Cut(r.line.text(), `"`)
		text += part
		r.line.start = r.line.end - len(after)
		switch {
		case strings.HasPrefix(after, `"`):
			text += `"`
			r.line.start++
		case found:
			if stray := r.upToSeparator(); stray.text() != "" {
				return "", r.fail(stray, "this stands after a cell's closing quote; put it inside the quotes")
			}
			return trim(text), nil
		case r.nextLine():
			text += " "
		default:
			return "", r.fail(open, "this quote is never closed")
		}
	}
	return "", r.fail(open, "this quote is not closed within the limit of %d bytes for a cell", maxCellText)
}
