package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// switchedOff reads a setting that is true unless it is given as false. s may be nil.
func (c *checker) switchedOff(s *ast.Setting) bool {
	if s != nil && s.Value != nil && !isWord(s.Value, "true") && !isWord(s.Value, "false") {
		c.errorf(s.Value.Span(), codeType, "%s is plain `true` or `false`", quote(s.Name.Name))
	}
	return s != nil && isWord(s.Value, "false")
}

// needsGrid reports something that has no meaning on areas, and whether it did.
func (c *checker) needsGrid(at source.Span, what string) bool {
	if c.rules.Grid.Kind != grid.NoGrid {
		return false
	}
	relate(c.errorf(at, codeUnavailable, "%s needs a grid, and this game is played on areas, which have no shape or direction", what), c.rules.Grid.Span, "it says so here")
	return true
}

func (c *checker) declareLink(d declaration, s *ast.Link) {
	l := &ir.Link{Decl: d.decl(), Look: c.look(c.settings(d, s.Settings, "aliases", "color")), Taken: c.declareDotted("link", d, booleans())}
	c.links[l.Name], c.rules.Links = l, append(c.rules.Links, l)
}

func (c *checker) declareAlong(m *ir.Move, s *ast.Along) {
	for _, name := range s.Links {
		if l := c.links[name.Name]; l == nil {
			c.unknown(name, "link", sortedKeys(c.links))
		} else if c.refer("link", name, l.NameSpan); c.spend(len(m.Along)/symbolsPerWork, name.At) && !slices.Contains(m.Along, l) {
			m.Along = append(m.Along, l)
		}
	}
}

// declareThen gives a then its move, and returns the task of its direction.
func (c *checker) declareThen(cl *ir.Clause, s *ast.Then, at site) *task {
	if m := c.moves[s.Move.String()]; m != nil {
		c.refer("move", s.Move, m.NameSpan)
		cl.Move, c.forces = m.Move, append(c.forces, cl)
	} else if s.Move != nil {
		c.unknown(s.Move, "move", sortedKeys(c.moves))
	}
	return c.later("", s.Span(), func() (t term) {
		switch {
		case s.Toward != nil && c.needsGrid(s.Toward.Span(), "`toward`"), c.rules.Grid.Kind == grid.NoGrid:
		case s.Toward != nil:
			t = c.wholeOf(value.Number, s.Toward, at.scope, at.where)
		case at.rule != nil && at.rule.Timing != ir.OnMoves:
			t = c.read(c.rules.Builtin.Facing, source.Span{})
		default:
			t = c.read(c.rules.Builtin.Direction, source.Span{})
		}
		cl.Toward = t.Expr
		return t
	})
}

// checkForces queues the checks of forced steps that must wait for the moves' ranges.
func (c *checker) checkForces() {
	c.later("", source.Span{}, func() term {
		if len(c.forces) == 0 {
			return term{}
		}
		all := c.rules.Clauses()
		spans := slices.IndexFunc(all, func(cl *ir.Clause) bool { return cl.Kind == ir.Spans })
		for _, cl := range c.forces {
			switch m := cl.Move; {
			case c.rules.Grid.Kind == grid.NoGrid && m.Along == nil && !m.InPlace():
				c.errorf(cl.Span, codeUnavailable, "areas have no directions, so nothing says where %s would go; give it `along` a link, or `range = 0`", quote(m.Name))
			case (m.Along != nil || m.InPlace()) && cl.Toward != nil && cl.Toward.Span.File != nil:
				c.errorf(cl.Toward.Span, codeMisplaced, "%s stays in place or follows a link, so it takes no `toward`", quote(m.Name))
			case spans >= 0 && cl.Rule != nil && cl.Rule.Timing == ir.AfterPhase:
				relate(c.errorf(cl.Span, codeMisplaced, "a phase may end in the middle of a step that `spans`, so its end cannot force another; use a rule `after turn`"),
					all[spans].Span, "that step is here")
			}
		}
		return term{}
	})
}
