package search

import (
	"errors"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/ground"
)

// A situation is all that a step can depend on in one search. The frame is given a part of it only
// on asking, so that a result can be recalled wherever the parts that were read are the same.
type situation struct {
	// numbers has an axis for each dimension of the mode, then those of the line, then one for each
	// part of the site.
	numbers []int32
	// read lists the axes that have been asked for, and isRead flags them.
	read   []int32
	isRead []bool

	// Facts are unknown while these are nil.
	shape *shape
	sites *sites
	site  *ground.Site
}

// The axes of a line.
const (
	lengthAxis = iota
	diagonalAxis
	directionAxis
	lineAxes
)

// errUnknown is what the frame is told of a fact that is left open.
var errUnknown = errors.New("not known yet")

func (s *Search) numberLine(line *ground.Line) [lineAxes]int32 {
	return [...]int32{
		lengthAxis:    s.lines.number(ground.Line{Distance: line.Distance, Crooked: line.Crooked, Far: line.Far}),
		diagonalAxis:  s.lines.number(ground.Line{Diagonal: line.Diagonal}),
		directionAxis: s.lines.number(ground.Line{Direction: line.Direction}),
	}
}

// load makes the situation a mode at rest, with no facts known. The frame must be at its mark 0.
func (s *Search) load(mode int32) {
	s.now.numbers = append(s.now.numbers[:0], s.modes[mode].numbers...)
	s.now.shape, s.now.site = nil, nil
}

// place adds a step's line and site to the loaded mode.
func (s *Search) place(sh *shape, among *sites, site int32) {
	now := &s.now
	now.numbers = append(append(now.numbers[:len(s.dims)], sh.numbers[:]...), among.parts.lists[site]...)
	now.shape, now.sites, now.site = sh, among, &among.all[site]
}

func (now *situation) note(axis int) {
	for axis >= len(now.isRead) {
		now.isRead = append(now.isRead, false)
	}
	if !now.isRead[axis] {
		now.isRead[axis], now.read = true, append(now.read, int32(axis))
	}
}

// watchReads starts the list of what is read afresh.
func (now *situation) watchReads() {
	clear(now.isRead)
	now.read = now.read[:0]
}

// supply answers the frame from the situation.
func (s *Search) supply(v *ir.Var) (value.Value, error) {
	now := &s.now
	if axis := s.axisOf[v.Index]; axis >= 0 {
		now.note(axis)
		return s.dims[axis].values.all[now.numbers[axis]], nil
	}
	if v.Role != ir.Ground && v.Role != ir.Fact {
		return s.defaults(v)
	}
	if now.site == nil {
		if now.shape != nil {
			if x, ok, err := now.shape.line.Fact(s.frame, v); ok {
				return x, err
			}
		}
		return value.Value{}, errUnknown
	}
	switch b := &s.frame.M.Builtin; v {
	case b.Distance: // noted for every step
	case b.Diagonal:
		now.note(len(s.dims) + diagonalAxis)
	case b.Direction:
		now.note(len(s.dims) + directionAxis)
	default:
		for part, end := now.sites.field.Parts(v); part < end; part++ {
			now.note(len(s.dims) + lineAxes + part)
		}
	}
	return now.sites.field.Fact(s.frame, &now.shape.line, now.site, v)
}

// try takes an action in the situation, and leaves the frame in the position after it.
func (s *Search) try(a *action) error {
	now := &s.now
	s.out.Clear()
	s.work += stepWork
	now.watchReads()
	now.note(len(s.dims) + lengthAxis)
	now.note(len(s.dims) + lineAxes + ground.BarrierPart)
	if a.move == nil {
		return s.frame.Next(s.out)
	}
	s.choose(a)
	return s.frame.Step(a.move, now.sites.field.Way(&now.shape.line, now.site), s.out)
}
