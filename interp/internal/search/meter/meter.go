// Package meter counts the work and memory of a search, and stops it at its limit. Every part of
// the search adds to one [Meter], and calls [Meter.Check] in its loops.
package meter

import (
	"context"
	"errors"
	"math"

	"github.com/rulec/rulec/internal/source"
)

// A limit in positions stands for so much memory and work, which also pay for the tables.
const bytesPerPosition, workPerPosition = 48, 60

// A Meter is the account of one search.
type Meter struct {
	Context  context.Context
	Limit    int
	Progress func(positions int)

	// Work is the search's own, in units of about one step looked up. It decides when a side job
	// runs, and so which of equal routes is found. Below is that of the step function and the map, in
	// units twice as large. It depends on what earlier queries left in their caches, and counts only towards the limit.
	Work  int
	Below *int
	// Before is the work of earlier searches under the same limit.
	Before int
	// SideWork is the part of Work that [Meter.Share] has given away.
	SideWork int

	// Bytes is the memory of tables that only grow, and Tables tell that of the others.
	Bytes  int
	Tables []func() int
	// Routes, once there is a frontier, tells how many positions it holds, in how many bytes.
	Routes func() (positions, bytes int)
	// TablesFailed is set when the tables overflow or take the search past its limit.
	TablesFailed bool

	// called is Work at the last call of Check. checked is the total, and below is Below, when the
	// limit was last looked at.
	called, checked, below int
	// deadline, while a side job runs, is the Work at which that is given up.
	deadline int
}

// ErrGivenUp ends a side job that is too slow, or is no longer needed.
var ErrGivenUp = errors.New("given up")

// Total is all the work so far.
func (m *Meter) Total() int { return m.Before + m.Work + 2**m.Below }

// Check returns an error if the search is cancelled or past its limit, and reports its progress.
func (m *Meter) Check() error {
	m.Work++
	if m.called = m.Work; m.deadline > 0 && m.Work > m.deadline {
		return ErrGivenUp
	}
	if m.Total() < m.checked+interval && m.Limit > interval {
		return nil
	}
	return m.look()
}

// interval is the least work between two looks at the limit, unless that is lower still.
const interval = 1 << 16

// Held returns how many positions the search holds, and the bytes of its routes and of its tables.
func (m *Meter) Held() (positions, routes, tables int) {
	if tables = m.Bytes; m.Routes != nil {
		positions, routes = m.Routes()
	}
	for _, size := range m.Tables {
		tables += size()
	}
	return positions, routes, tables
}

func (m *Meter) look() error {
	work := m.Total()
	m.checked, m.below = work, *m.Below
	positions, routes, tables := m.Held()
	if m.Progress != nil {
		m.Progress(positions)
	}
	limit := min(m.Limit, math.MaxInt32/2)
	full := (routes+tables)/bytesPerPosition > max(limit, interval)
	if positions > limit || full || work/workPerPosition > max(limit, interval) {
		m.TablesFailed = full && tables > routes/4
		return source.Errorf(source.Span{}, "limit",
			"the search is past its limit of %d positions, so there is no answer yet. Narrow it with %v, fewer turns or a smaller map, or raise %v",
			limit, source.Flag("moves"), source.Flag("limit"))
	}
	return m.Context.Err()
}

// CheckIfDue is Check for loops whose rounds are nearly always short, but can be very long.
func (m *Meter) CheckIfDue() error {
	if m.Work-m.called < 4*interval {
		return m.CheckBelow()
	}
	return m.Check()
}

// CheckBelow is CheckIfDue for work that is done only below. It adds nothing to Work.
func (m *Meter) CheckBelow() error {
	if *m.Below-m.below < 4*interval {
		return nil
	}
	return m.look()
}

// Share calls resume until that reports false, or a side job has had its share of the work so far, which is so many sixths.
// If one call takes a whole share more, Check returns [ErrGivenUp] to it.
func (m *Meter) Share(sixths int, resume func() (more bool)) {
	const atFirst = 50_000
	for more := true; more && m.SideWork < atFirst+m.Work/6*sixths; {
		before := m.Work
		m.deadline = before + atFirst + before/6
		more = resume()
		m.SideWork, m.deadline = m.SideWork+m.Work-before+1, 0
	}
}

// Overflow gives the search up for an amount that does not fit in 64 bits.
func (m *Meter) Overflow() error {
	m.TablesFailed = true
	return source.Errorf(source.Span{}, "overflow", "the costs along a route are too large, or their fractions too fine, to add up exactly (the limit is 18 digits)")
}
