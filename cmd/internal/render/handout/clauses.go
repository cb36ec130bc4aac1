package handout

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
)

// A topic is the kinds of clause that one section shows.
type topic func(ir.ClauseKind) bool

func prices(k ir.ClauseKind) bool   { return k == ir.Spans || k >= ir.Cost && k <= ir.Budget }
func refusals(k ir.ClauseKind) bool { return k == ir.Forbid }
func rolls(k ir.ClauseKind) bool    { return k == ir.Check || k == ir.Effect || k == ir.Then }
func updates(k ir.ClauseKind) bool  { return k == ir.Set || k == ir.Add }

// An owner is a move or a rule, with the clauses that stand in it.
type owner struct {
	*ir.Decl
	clauses []*ir.Clause
	// scope says where the clauses apply, and move is the only move there, or nil.
	scope string
	move  *ir.Move
	// rule is nil for a move.
	rule *ir.Rule
}

func (s *sheet) moveOwner(move *ir.Move) owner {
	own := move.OwnClauses()
	return owner{Decl: &move.Decl, clauses: own, scope: name(move.Name), move: move}
}

// ruleOwners leaves out the rules that are only on moves that this mover lacks.
func (s *sheet) ruleOwners() (owners []owner) {
	for _, rule := range slices.Concat(s.Multipliers, s.Rules) {
		o := owner{Decl: &rule.Decl, clauses: rule.Clauses, rule: rule}
		switch on := s.open(rule.On); {
		case rule.Timing == ir.AfterPhase:
			o.scope = "end of a phase"
		case rule.Timing == ir.AfterTurn:
			o.scope = "end of a turn"
		case rule.On == nil:
			o.scope = "any move"
		case len(on) == 0:
			continue
		default:
			var names []string
			for _, move := range on {
				names = append(names, name(move.Name))
			}
			if o.scope = strings.Join(names, ", "); len(on) == 1 {
				o.move = on[0]
			}
		}
		owners = append(owners, o)
	}
	return owners
}

// lines says an owner's clauses on a topic, but for those that never apply to this mover.
func (s *sheet) lines(o owner, about topic) (lines []Phrase) {
	further := o.rule != nil
	for _, c := range o.clauses {
		if !about(c.Kind) {
			continue
		}
		when := s.condition(c, o.move)
		if is(when, false) {
			continue
		}
		w := &wording{sheet: s, still: o.rule != nil && o.rule.Timing != ir.OnMoves || o.move != nil && o.move.InPlace()}
		w.linked = o.move != nil && o.move.Along != nil
		var amount *ir.Expr
		if c.Value != nil {
			amount = s.settle(c.Value, o.move)
		}
		line := w.clause(c, amount, further)
		further = further || c.Kind == ir.Cost || c.Kind == ir.Fee
		condition := w.when(when, "when")
		if line.Text != "" && condition != "" {
			line.Text += ","
		}
		line.Text = strings.TrimSpace(line.Text + " " + condition)
		lines = append(lines, line)
	}
	return lines
}

// clause says what a clause does. A further cost is one that comes on top of others.
func (w *wording) clause(c *ir.Clause, amount *ir.Expr, further bool) Phrase {
	switch c.Kind {
	case ir.Forbid:
		return Phrase{Lead: "“" + capital(c.Name) + "”"}
	case ir.Check:
		if amount == nil {
			return Phrase{Lead: "Roll " + c.Name}
		}
		return Phrase{Lead: "Roll " + c.Name, Text: "against " + w.amount(amount)}
	case ir.Effect:
		if amount.Op == ir.OpConst && amount.Value == value.Int(1) {
			return Phrase{Lead: capital(name(c.Name))}
		}
		return Phrase{Lead: capital(name(c.Name)) + ":", Text: w.amount(amount)}
	case ir.Set, ir.Add:
		return w.update(c, amount)
	case ir.Then:
		return w.force(c, amount)
	case ir.Spans:
		var names []string
		for _, phase := range c.Phases {
			names = append(names, name(phase.Name))
		}
		return Phrase{Text: "may be paid from the " + list(names, "and") + " phases together"}
	}
	return w.price(c, amount, further)
}

// force says a then.
func (w *wording) force(c *ir.Clause, times *ir.Expr) Phrase {
	var parts []string
	switch toward := c.Toward; {
	case toward == nil, c.Move.InPlace():
	case toward.Span.File == nil:
		parts = append(parts, either(w.isVar(toward, w.Builtin.Facing), "in the same direction", "straight ahead"))
	default:
		parts = append(parts, w.heading(w.settle(toward, nil)))
	}
	if !times.Is(value.Int(1)) {
		parts = append(parts, w.within(times, tight)+" times")
	}
	return Phrase{Lead: "Must " + name(c.Move.Name), Text: strings.Join(parts, ", ")}
}

// heading says a direction, by the compass if it is one of its points.
func (w *wording) heading(e *ir.Expr) string {
	points := []string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}
	if degrees, whole := value.Whole(e.Value); e.Op == ir.OpConst && whole && degrees%45 == 0 {
		return points[(degrees/45%8+8)%8]
	}
	return "toward " + w.within(e, tight) + " (degrees clockwise from north)"
}

func (w *wording) price(c *ir.Clause, amount *ir.Expr, further bool) (line Phrase) {
	pool := name(c.Pool.Name)
	switch c.Kind {
	case ir.Cost, ir.Fee:
		if further {
			line = w.adjustment(amount, c.Pool)
		} else {
			line = w.quantity(amount, c.Pool)
		}
		if c.Kind == ir.Fee && slices.ContainsFunc(w.Multipliers, func(m *ir.Rule) bool { return m.Clauses[0].Pool == c.Pool }) {
			line.Text = "after multiplying"
		}
	case ir.Multiplier:
		line.Working = w.spread(amount)
		w.bare = line.Working != ""
		line.Lead, w.bare = "× "+w.within(amount, either(w.bare, product, loose)), false
		line.Text = oneLine(either(c.Pool.Index > 0, "", "on "+pool) + prefixed(" if it is the highest for ", name(c.Name)))
	case ir.Minimum, ir.Maximum:
		line = w.quantity(amount, c.Pool)
		line.Lead = either(c.Kind == ir.Maximum, "at least ", "at most ") + line.Lead
	case ir.Budget:
		line = w.measure(amount, pool)
		line.Lead = "up to " + strings.Replace(line.Lead, ", in "+pool, " "+pool, 1) + " in the whole turn"
	default:
		line.Text = "round the " + pool + " " + map[ir.ClauseKind]string{ir.RoundUp: "up", ir.RoundDown: "down", ir.RoundNearest: "off"}[c.Kind]
		if amount.Op != ir.OpConst || amount.Value != value.Int(1) {
			line.Text += " to a multiple of " + w.amount(amount)
		}
	}
	return line
}

// adjustment says an amount that is added to other costs or, if it is written with a minus, taken off them.
func (w *wording) adjustment(amount *ir.Expr, pool *ir.Pool) Phrase {
	sign := "+ "
	x, known := w.worth(amount)
	switch {
	case amount.Op == ir.OpConst && value.Sign(x) < 0:
		sign, amount = "− ", ir.Constant(value.Abs(x))
	case amount.Op == ir.OpNeg && (!known || value.Sign(x) <= 0):
		sign, amount = "− ", amount.Args[0]
		if text, level := w.annotated(amount); !known && level < product {
			return Phrase{Lead: sign + bracketed(text, true) + either(pool.Index > 0, "", ", in "+name(pool.Name)), Working: w.spread(amount)}
		}
	}
	line := w.quantity(amount, pool)
	line.Lead = sign + line.Lead
	return line
}

// quantity says an amount of a pool. The first pool goes without saying, except after a number.
func (w *wording) quantity(amount *ir.Expr, pool *ir.Pool) Phrase {
	if _, ok := w.worth(amount); !ok && pool.Index == 0 {
		return w.measure(amount, "")
	}
	return w.measure(amount, name(pool.Name))
}

func (w *wording) update(c *ir.Clause, amount *ir.Expr) Phrase {
	lead, state := capital(name(c.State.Name)), c.State
	switch {
	case c.Kind == ir.Add && amount.Op != ir.OpConst:
		return Phrase{Lead: lead, Text: "changes by " + w.amount(amount)}
	case c.Kind == ir.Add:
		return Phrase{Lead: lead, Text: either(value.Sign(amount.Value) < 0, "goes up by ", "goes down by ") + word(value.Abs(amount.Value))}
	case amount.Op == ir.OpNot && w.isVar(amount.Args[0], state):
		return Phrase{Lead: lead, Text: "switches between yes and no"}
	case amount.Op != ir.OpConst && amount.Op != ir.OpVar && amount.Type.Kind == value.Boolean:
		return Phrase{Lead: lead, Text: "becomes yes " + w.when(amount, "if") + "; otherwise no"}
	}
	return Phrase{Lead: lead, Text: "becomes " + w.amount(amount)}
}

// reach says a move's range and its choices.
func (s *sheet) reach(move *ir.Move) Cell {
	w, unit := s.wording(), plural(s.cell())
	if s.Grid.Kind == grid.Free {
		unit = s.Grid.Unit
	}
	var lines []string
	nearest, farthest := ir.Constant(value.Int(1)), ir.Constant(value.Int(1))
	if move.Nearest != nil {
		nearest, farthest = s.settle(move.Nearest, move), s.settle(move.Farthest, move)
	}
	most, known := s.worth(farthest)
	switch only := move.Nearest == move.Farthest; {
	case move.Nearest == nil && move.Along != nil:
		lines = append(lines, "any length")
	case move.Nearest == nil && s.Grid.Kind == grid.Free:
		lines = append(lines, "any distance")
	case farthest.Is(value.Int(0)):
		lines = append(lines, "on the spot")
	case only && nearest.Op == ir.OpConst && nearest.Value == value.Int(1) && s.Grid.Kind != grid.Free:
		lines = append(lines, "1 "+s.cell())
	case only:
		lines = append(lines, w.within(nearest, tight)+prefixed(" ", unit))
	case nearest.Op == ir.OpConst && known && value.Compare(nearest.Value, most) < 0:
		lines = append(lines, word(nearest.Value)+" to "+w.measure(farthest, unit).plain())
	default:
		lines = append(lines, w.within(nearest, tight)+" to "+w.within(farthest, tight)+prefixed(" ", unit))
	}
	if move.Along != nil {
		lines[0] = strings.TrimSuffix("along "+name(list(ir.Names(move.Along), "or"))+", "+lines[0], ", any length")
	}
	if move.Forced {
		lines = append(lines, "only when forced")
	}
	if move.AnyDirection {
		lines[0] += ", in any direction"
	}
	if move.PassesOver {
		lines[0] += ", over impassable ground too"
	}
	for _, c := range move.Choices {
		lines = append(lines, "choose"+strings.TrimPrefix(strings.TrimPrefix(w.chosen(c.Var), "the one chosen"), "the chosen")+": "+choices(&c.Domain))
	}
	return text(lines...)
}

// choices says what a variable may be. It is empty for an open domain.
func choices(d *ir.Domain) string {
	if d.IsRange() {
		text := word(d.Low) + " to " + word(d.High)
		if d.Step != value.Int(1) {
			text += ", in steps of " + word(d.Step)
		}
		return text
	}
	var words []string
	for _, x := range d.Values {
		words = append(words, word(x))
	}
	return list(words, "or")
}
