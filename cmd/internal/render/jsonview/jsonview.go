// Package jsonview writes answers as JSON. Call [Indented] or [Line].
//
// The text of an answer can be many times larger than the answer, since it repeats names. So the lists
// that grow with a plan or a map are written one item at a time, and the whole text is never held.
package jsonview

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/rulec/rulec/interp"
)

// Indented writes an answer for people to read, and a line break.
func Indented(w *bufio.Writer, answer any) error {
	return (&writer{w: w, indent: "  "}).answer(answer, nil)
}

// Line writes an answer, which is an object with some field, on one line. The fields of first go
// before its own.
func Line(w *bufio.Writer, first, answer any) error {
	out := &writer{w: w}
	return out.answer(answer, out.encode(first))
}

type writer struct {
	w      *bufio.Writer
	indent string
	err    error
}

func (out *writer) answer(answer any, first []byte) error {
	switch a := answer.(type) {
	case *interp.Reach:
		head, between, tail := `{"from":%s,"cells":[`, "", "]}"
		if out.indent != "" {
			head, between, tail = "{\n\"from\": %s,\n\"cells\": [", "\n", "\n]\n}" // a line for each cell
		}
		out.indent = ""
		out.write(join(first, fmt.Appendf(nil, head, out.encode(a.From()))))
		items(out, a.All(), between, "")
		out.write([]byte(tail))
	case *interp.Answer:
		rest := *a
		rest.Checks, rest.Steps = []interp.Check{}, []interp.Step{}
		out.write(fill(out, fill(out, join(first, out.encode(&rest)), "checks", a.Checks), "steps", a.Steps))
	default:
		out.write(join(first, out.encode(a)))
	}
	out.write([]byte("\n"))
	return out.err
}

// join makes one object of two, of which the first may be empty.
func join(first, second []byte) []byte {
	if len(first) <= len("{}") || len(second) == 0 {
		return second
	}
	return slices.Concat(first[:len(first)-1], []byte(","), second[1:])
}

// fill writes an object's text up to an empty list, and then the list's items. It returns the rest.
func fill[Item any](out *writer, text []byte, name string, list []Item) []byte {
	open, newline := `"`+name+`":[`, ""
	if out.indent != "" {
		open, newline = `"`+name+`": [`, "\n"
	}
	// The last is the answer's own: one in an id comes before it.
	at := bytes.LastIndex(text, []byte(open+"]"))
	if at < 0 || len(list) == 0 {
		return text
	}
	out.write(text[:at+len(open)])
	items(out, slices.Values(list), newline+out.indent+out.indent, out.indent+out.indent)
	out.write([]byte(newline + out.indent))
	return text[at+len(open):]
}

func items[Item any](out *writer, all iter.Seq[Item], before, prefix string) {
	var text bytes.Buffer
	encoder, separator := out.encoder(&text, prefix), before
	for item := range all {
		text.Reset()
		text.WriteString(separator)
		if out.err == nil {
			out.err = encoder.Encode(&item)
		}
		if out.write(bytes.TrimSuffix(text.Bytes(), []byte("\n"))); out.err != nil {
			return
		}
		separator = "," + before
	}
}

func (out *writer) encoder(text *bytes.Buffer, prefix string) *json.Encoder {
	encoder := json.NewEncoder(text)
	encoder.SetIndent(prefix, out.indent)
	encoder.SetEscapeHTML(false)
	return encoder
}

func (out *writer) encode(x any) []byte {
	var text bytes.Buffer
	if out.err == nil {
		out.err = out.encoder(&text, "").Encode(x)
	}
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}

func (out *writer) write(text []byte) {
	if out.err == nil {
		_, out.err = out.w.Write(text)
	}
}
