package interp

import (
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang"
)

// maxAnswer bounds an answer as JSON would write it out, in bytes.
const maxAnswer = 512 << 20

// size is about how many bytes a step takes as JSON.
func (s *Step) size() int {
	n := entrySize(s.Move, nil) + len(s.Phase)
	for _, values := range []Values{s.Choices, s.Facts, s.Price} {
		for _, v := range values {
			n += len(v.Name) + nameSize(v.Value)
		}
	}
	for i := range s.Lines {
		l := &s.Lines[i]
		if n += entrySize(l.Label, &l.Place) + len(l.Pool); l.Origin != nil {
			n += entrySize("", l.Origin)
		}
	}
	for _, list := range [][]Consequence{s.Changes, s.Effects} {
		for i := range list {
			n += entrySize(list[i].Name, &list[i].Place) + nameSize(list[i].Value)
		}
	}
	for i := range s.Forced {
		n += s.Forced[i].size() + entrySize(s.Forced[i].Stopped, &s.Forced[i].Cause)
	}
	return n + len(s.CellName)
}

func entrySize(name string, at *lang.Place) int {
	const keys = 128
	if at == nil {
		return keys + len(name)
	}
	return keys + len(name) + len(at.File) + len(at.Source)
}

func nameSize(x Value) int {
	if value.KindOf(x) == value.Number {
		return 0
	}
	return len(x.String())
}
