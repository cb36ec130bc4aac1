package ast

import (
	"encoding/json"
	"fmt"
	"reflect"
	"unicode"
	"unicode/utf8"
)

// MarshalJSON writes the tree for tools in other languages. A node is an object with the name of
// its type under "type", its "span", and its fields in snake_case. A span gives byte offsets, and
// lines and columns as a diagnostic does.
func (f *File) MarshalJSON() ([]byte, error) {
	w := &jsonWriter{}
	if f != nil && f.At.File != nil {
		w.index(f.At.File.Text)
	}
	w.value(reflect.ValueOf(f))
	return w.out, nil
}

type jsonWriter struct {
	out []byte
	// lines and columns are those of each offset. Counting them for each span would make one
	// long line slow.
	lines, columns []int32
}

func (w *jsonWriter) index(text string) {
	w.lines, w.columns = make([]int32, len(text)+1), make([]int32, len(text)+1)
	line, column := int32(1), int32(1)
	for i := 0; ; i++ {
		if w.lines[i], w.columns[i] = line, column; i == len(text) {
			return
		}
		if text[i] == '\n' || text[i] == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			line, column = line+1, 1
		} else if utf8.RuneStart(text[i]) {
			column++
		}
	}
}

func (w *jsonWriter) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Slice:
		w.out = append(w.out, '[')
		for i := range v.Len() {
			if i > 0 {
				w.out = append(w.out, ',')
			}
			w.value(v.Index(i))
		}
		w.out = append(w.out, ']')
	case kind == reflect.String || kind == reflect.Bool:
		plain, _ := json.Marshal(v.Interface()) // neither kind can fail
		w.out = append(w.out, plain...)
	case v.IsZero() && (kind != reflect.Struct || v.Type() == reflect.TypeFor[Span]() || v.Type() == reflect.TypeFor[Ident]()):
		w.out = append(w.out, "null"...)
	case kind != reflect.Struct:
		w.value(v.Elem())
	case v.Type() == reflect.TypeFor[Span]():
		w.span(v.Interface().(Span))
	default:
		w.out = fmt.Appendf(w.out, `{"type":%q`, v.Type().Name())
		w.fields(v)
		w.out = append(w.out, '}')
	}
}

func (w *jsonWriter) span(s Span) {
	w.out = fmt.Appendf(w.out, `{"start":%d,"end":%d`, s.Start, s.End)
	if 0 <= s.Start && s.Start <= s.End && s.End < len(w.lines) {
		w.out = fmt.Appendf(w.out, `,"line":%d,"column":%d,"end_line":%d,"end_column":%d`, w.lines[s.Start], w.columns[s.Start], w.lines[s.End], w.columns[s.End])
	}
	w.out = append(w.out, '}')
}

func (w *jsonWriter) fields(v reflect.Value) {
	for field, value := range v.Fields() {
		if field.Anonymous {
			w.fields(value)
			continue
		}
		w.out = fmt.Appendf(w.out, ",%q:", jsonName(field.Name))
		w.value(value)
	}
}

func jsonName(field string) string {
	if field == "At" {
		return "span"
	}
	var name []rune
	for i, r := range field {
		if i > 0 && unicode.IsUpper(r) {
			name = append(name, '_')
		}
		name = append(name, unicode.ToLower(r))
	}
	return string(name)
}
