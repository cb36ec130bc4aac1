package jsonview

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

func compile(t *testing.T, check string) *interp.Ruleset {
	t.Helper()
	r, err := interp.Compile(lang.Source{Name: "g.rule", Data: []byte("pool p = 2\nmove go { cost = 1; check \"" + check + "\" }")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSaysWhatTheLibraryWould(t *testing.T) {
	r := compile(t, "steps")
	reach, err := r.Reach(t.Context(), interp.Query{})
	answers := []any{reach, map[string]int{"a": 1}}
	for _, plan := range []string{"end", "go", "go x2; end; go x3"} {
		a, failed := r.Cost(plan)
		answers, err = append(answers, a), errors.Join(err, failed)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range answers {
		var line, page, want bytes.Buffer
		lines, pages := bufio.NewWriter(&line), bufio.NewWriter(&page)
		const first = `{"id":{"checks":[],"steps":[]}}`
		text, err := json.Marshal(a)
		if err := errors.Join(err, Line(lines, json.RawMessage(first), a), Indented(pages, a), lines.Flush(), pages.Flush(), json.Indent(&want, text, "", "  ")); err != nil {
			t.Fatal(err)
		}
		if want := first[:len(first)-1] + "," + string(text[1:]) + "\n"; line.String() != want {
			t.Errorf("got  %swant %s", &line, want)
		}
		if a == any(reach) {
			text, _ = reach.MarshalJSON()
			want = *bytes.NewBuffer(text)
		}
		if page.String() != want.String()+"\n" {
			t.Errorf("got %swant %s", &page, &want)
		}
	}
}

func TestNeverHoldsTheWholeText(t *testing.T) {
	const checks, letters = 2000, 20_000
	a := &interp.Answer{Checks: make([]interp.Check, checks)}
	for name, i := strings.Repeat("x", letters), 0; i < checks; i++ {
		a.Checks[i].Name = name
	}
	var most largestHeap
	if err := Indented(bufio.NewWriter(&most), a); err != nil || most.written < checks*letters || most.heap > checks*letters/4 {
		t.Errorf("%d bytes were written with a heap of %d (%v)", most.written, most.heap, err)
	}
}

// largestHeap is a writer that looks at the live heap once in each 8 MiB.
type largestHeap struct{ written, heap int }

func (h *largestHeap) Write(text []byte) (int, error) {
	if before := h.written; (before+len(text))>>23 > before>>23 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		h.heap = max(h.heap, int(stats.HeapAlloc))
	}
	h.written += len(text)
	return io.Discard.Write(text)
}
