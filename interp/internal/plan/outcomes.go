package plan

import (
	"hash/maphash"
	"slices"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp/internal/step"
)

// MaxEntries bounds what an answer holds: its checks, and the lines of its distinct receipts.
const MaxEntries = 500_000

// TooManyEntries returns the error for an answer past MaxEntries.
func TooManyEntries() error {
	return source.Errorf(source.Span{}, "limit", "the answer to this plan is past the limit of %d checks and lines of receipts; make the plan shorter", MaxEntries)
}

// outcomes keeps the outcomes of a plan's steps. A long plan has the same few lists in them again
// and again, so it holds one copy of each.
type outcomes struct {
	scratch *step.Outcome
	parts   lists[step.Part]
	changes lists[step.Change]
	events  lists[step.Event]
}

// blank returns an outcome to fill in, which is good until the next call.
func (all *outcomes) blank(p *Player) *step.Outcome {
	if all.scratch == nil {
		all.scratch = p.M.NewOutcome(p.Receipts)
		all.scratch.NoteResets = true
	}
	all.scratch.Clear()
	return all.scratch
}

// keep returns a lasting copy of an outcome.
func (all *outcomes) keep(o *step.Outcome) (*step.Outcome, error) {
	c := *o
	c.Forces = nil
	c.Price, c.Parts, c.Changes = slices.Clone(o.Price), all.parts.keep(o.Parts), all.changes.keep(o.Changes)
	c.Checks, c.Effects = all.events.keep(o.Checks), all.events.keep(o.Effects)
	if o.Explain && all.parts.entries+all.changes.entries+all.events.entries > MaxEntries {
		return nil, TooManyEntries()
	}
	return &c, nil
}

// lists holds distinct lists, and counts their entries.
type lists[T comparable] struct {
	hash    maphash.Hash
	kept    map[uint64][]T
	entries int
}

func (l *lists[T]) keep(list []T) []T {
	if len(list) == 0 {
		return nil
	}
	l.hash.Reset()
	for _, x := range list {
		maphash.WriteComparable(&l.hash, x)
	}
	key := l.hash.Sum64()
	if l.kept == nil {
		l.kept = map[uint64][]T{}
	}
	if !slices.Equal(l.kept[key], list) {
		l.kept[key], l.entries = slices.Clone(list), l.entries+len(list)
	}
	return l.kept[key]
}

func clone(o *step.Outcome) *step.Outcome {
	c := *o
	c.Price, c.BeforeResets, c.Forces = slices.Clone(o.Price), nil, nil
	c.Checks, c.Effects = slices.Clone(o.Checks), slices.Clone(o.Effects)
	c.Parts, c.Changes = slices.Clone(o.Parts), slices.Clone(o.Changes)
	return &c
}
