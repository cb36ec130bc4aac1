package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// condition says when a group's change applies: "into mud when weather is terrible".
func (in *inquiry) condition(g *group, focus *cases.Focus) string {
	written := map[value.Value]bool{}
	for _, root := range focus.Roots() {
		root.Walk(func(e *ir.Expr) bool {
			written[e.Value] = written[e.Value] || e.Op == ir.OpConst
			return true
		})
	}
	var places, whens []string
	seen := g.around(g.members)
	for i, allows := range g.box {
		var inside, outside []value.Value
		c := g.columns[i]
		for x, allowed := range allows {
			if !allowed {
				outside = append(outside, c.alike[x]...)
			} else if seen[i] == nil || seen[i][x] {
				inside = append(inside, c.alike[x]...)
			}
		}
		if len(outside) == 0 || len(inside) == 0 {
			continue
		}
		if place := in.preposition(c.Variable, inside, outside); place != "" {
			places = append(places, place)
		} else {
			whens = append(whens, clause(c, inside, outside, written))
		}
	}
	if whens != nil {
		places = append(places, "when "+strings.Join(whens, " and "))
	}
	if g.rough {
		places = append(places, "(not always; for example with "+g.example(func(i int) bool { return slices.Contains(g.vague, int32(i)) || g.varies(i) })+")")
	} else if g.cut {
		places = append(places, "(in the cases tried)")
	}
	return strings.Join(places, " ")
}

// example gives the values of the plainest case in some columns, or in all if it read none of those.
func (g *group) example(among func(column int) bool) string {
	cells := filtered(plainest(g.members).row, func(c cell) bool { return !g.columns[c.column].quoted })
	if chosen := filtered(cells, func(c cell) bool { return among(int(c.column)) }); chosen != nil {
		cells = chosen
	}
	return strings.Join(mapped(cells, func(c cell) string {
		return notation.Setting(g.columns[c.column].label(), g.columns[c.column].alike[c.value][0])
	}), " ")
}

// varies reports whether a sentence is about several values of a column, which have different numbers.
func (g *group) varies(column int) bool {
	c := g.columns[column]
	return !c.quoted && (c.key || g.box[column] != nil) && len(g.byNumbers(column)) > 1
}

// preposition words a condition on terrain or the phase as a player would, and is empty for any other.
func (in *inquiry) preposition(v *cases.Variable, inside, outside []value.Value) string {
	b, names := &in.m[0].Builtin, source.List(texts(inside), "or")
	if len(inside) > 2 && len(outside) < len(inside) {
		names = "anything but " + source.List(texts(outside), "or")
	}
	stepping := in.topic == ""
	switch v.Sides[0] {
	case b.Terrain:
		return []string{"in ", "into "}[count(stepping)] + names
	case b.From:
		return []string{"", "out of " + names}[count(stepping)]
	case b.Phase:
		return "in the phase " + source.List(texts(inside), "or")
	default:
		return ""
	}
}

func texts(values []value.Value) []string { return mapped(values, show) }

// show writes a value for a sentence.
func show(x value.Value) string {
	if value.KindOf(x) == value.Text {
		return fmt.Sprintf("%q", source.Clip(x.String()))
	}
	return cmp.Or(x.String(), "nothing")
}

// clause says that a variable has one of some values, and none of others.
func clause(c *column, inside, outside []value.Value, written map[value.Value]bool) string {
	name := c.label()
	switch kind := value.KindOf(inside[0]); {
	case kind == value.Boolean && inside[0].True():
		return name
	case kind == value.Boolean && strings.Contains(name, " "):
		return "not (" + name + ")"
	case name == alsoEntered || name == alsoLeft:
		return name + " " + source.List(texts(inside), "or")
	case kind == value.Boolean:
		return "not " + name
	case kind == value.Number:
		return name + " is " + stretches(inside, outside, written, c.open())
	case len(inside) > 2 && len(outside) < len(inside):
		return name + " is not " + source.List(texts(outside), "or")
	default:
		return name + " is " + source.List(texts(inside), "or")
	}
}

// stretches describes numbers by the runs that they form among those outside. It ends a run with a
// number that the rules write, if one is there, since a window need not hold all that lie between.
func stretches(inside, outside []value.Value, written map[value.Value]bool, open bool) string {
	const mostRuns = 4
	all, within := sortedValues(slices.Concat(inside, outside)), setOf(inside)
	var runs []string
	for i := 0; i < len(all); i++ {
		if !within[all[i]] {
			continue
		}
		first := i
		for i+1 < len(all) && within[all[i+1]] {
			i++
		}
		low, high := "at least "+show(all[first]), "at most "+show(all[i])
		if first > 0 && written[all[first-1]] && !written[all[first]] || first > 0 && value.Sign(all[first-1]) == 0 {
			low = "above " + show(all[first-1])
		}
		if i+1 < len(all) && written[all[i+1]] && !written[all[i]] || i+1 < len(all) && value.Sign(all[i+1]) == 0 {
			high = "below " + show(all[i+1])
		}
		goesOn := open && !value.IsImpassable(all[i]) && (i == 0 && value.Sign(all[i]) < 0 || first == len(all)-1 && value.Sign(all[i]) > 0)
		switch {
		case first == i && !goesOn:
			runs = append(runs, show(all[i]))
		case first == 0:
			runs = append(runs, high)
		case i == len(all)-1:
			runs = append(runs, low)
		default:
			runs = append(runs, show(all[first])+" to "+show(all[i]))
		}
	}
	switch {
	case len(runs) > 1 && len(outside) < len(runs) && len(outside) <= mostRuns:
		return "not " + source.List(texts(sortedValues(outside)), "or")
	case len(runs) > mostRuns:
		return strings.Join(runs[:mostRuns-1], ", ") + " and so on"
	default:
		return source.List(runs, "or")
	}
}

// A steadiness is what stays the same through the differences of a group.
type steadiness int

const (
	unsteady steadiness = iota
	sameValues
	sameGap
	sameRatio
)

func steady(members []*difference) steadiness {
	first := members[0].seen
	if !slices.ContainsFunc(members, func(d *difference) bool { return d.seen[0].x != first[0].x || d.seen[1].x != first[1].x }) {
		return sameValues
	}
	for i, op := range []func(a, b value.Value) (value.Value, error){value.Sub, value.Div} {
		if low, high, ok := spread(members, op); ok && low == high && value.Sign(low) != 0 {
			return sameGap + steadiness(i)
		}
	}
	return unsteady
}

// spread returns the least and the greatest of an operation on the new and the old number.
func spread(members []*difference, op func(a, b value.Value) (value.Value, error)) (low, high value.Value, ok bool) {
	for i, d := range members {
		if !d.seen[0].isNumber() || !d.seen[1].isNumber() {
			return low, high, false
		}
		x, err := op(d.seen[1].x, d.seen[0].x)
		if err != nil || value.IsImpassable(x) {
			return low, high, false
		}
		if i == 0 {
			low, high = x, x
		}
		low, high = value.Min(low, x), value.Max(high, x)
	}
	return low, high, true
}

// effect says what changes: "3 → 4 movement (always +1)".
func (in *inquiry) effect(g *group) string {
	seen := plainest(g.members).seen
	if side := count(seen[0].kind == absent); seen[1-side].kind == absent && seen[side].kind == valued && in.aspect != "spans" {
		return []string{"drops ", "adds "}[side] + in.lead + g.sizes(side, in.number)
	}
	words := onSides(func(side int) string { return in.word(seen[side]) })
	if last := count(seen[1].kind == valued); seen[last].kind == valued && in.unit != "" {
		words[last] += " " + in.unit
	}
	text := strings.TrimSpace(in.lead + " " + words[0] + " → " + words[1])
	for i := range g.columns {
		if !g.rough && g.varies(i) {
			text += " with " + g.example(g.varies)
			break
		}
	}
	low, high, numbers := spread(g.members, value.Sub)
	if value.Sign(high) < 0 {
		low, high = high, low
	}
	switch how := steady(g.members); {
	case how == sameValues:
		return text
	case how == sameGap:
		return text + " (always " + in.gap(low) + ")"
	case how == sameRatio:
		ratio, _, _ := spread(g.members, value.Div)
		return text + " (always ×" + ratio.String() + ")"
	case !numbers || value.Sign(low) != value.Sign(high) || g.atEdge(gap, low):
		return text + " (for example)"
	case g.atEdge(gap, high):
		return text + " (" + in.gap(low) + " or more)"
	default:
		return text + " (" + in.gap(low) + " to " + in.gap(high) + ")"
	}
}

func gap(d *difference) value.Value {
	x, _ := value.Sub(d.seen[1].x, d.seen[0].x)
	return x
}

// atEdge reports whether a measure comes to an extreme only at the edge of a window, so that this is no
// true limit.
func (g *group) atEdge(measure func(*difference) value.Value, extreme value.Value) bool {
	at := g.around(filtered(g.members, func(d *difference) bool { return measure(d) == extreme }))
	for i, c := range g.columns {
		if !c.partial || !c.open() || at[i] == nil {
			continue
		}
		all := sortedValues(slices.Concat(c.alike...))
		var there []value.Value
		for x := range c.alike {
			there = append(there, filtered(c.alike[x], func(value.Value) bool { return at[i][x] })...)
		}
		edges := filtered(shared(there, []value.Value{all[0], all[len(all)-1]}), func(x value.Value) bool { return value.Sign(x) != 0 })
		// What goes in steps may stand still for a while before the edge.
		if len(edges) > 0 && (len(edges) == len(there) || c.uneven) {
			return true
		}
	}
	return false
}

// sizes is what follows the name of a check or effect that only one side has.
func (g *group) sizes(side int, show func(value.Value) string) string {
	size := func(d *difference) value.Value { return d.seen[side].x }
	all := sortedValues(mapped(g.members, size))
	switch first, last := all[0], all[len(all)-1]; {
	case first != last && value.KindOf(last) == value.Number && g.atEdge(size, first):
		return " (for example " + show(size(plainest(g.members))) + ")"
	case first != last && value.KindOf(last) == value.Number && g.atEdge(size, last):
		return " (" + show(first) + " or more)"
	case first != last && value.KindOf(last) == value.Number:
		return " (" + show(first) + " to " + show(last) + ")"
	case first != last || first.String() == aRoll:
		return ""
	default:
		return " = " + show(first)
	}
}

func (in *inquiry) word(o outcome) string {
	switch {
	case o.kind == allowed:
		return "allowed"
	case o.kind == refused:
		return fmt.Sprintf("refused: %q", o.why)
	case o.kind == broken:
		return fmt.Sprintf("error: %q", o.why)
	case o.kind == absent:
		return in.none
	case in.aspect == "budget" && value.IsImpassable(o.x):
		return cmp.Or(in.unlimited, "no limit")
	default:
		return in.number(o.x)
	}
}

// label is a column's name, without the blanks that keep a formula's parameter apart from other names.
func (c *column) label() string { return strings.TrimSpace(c.Name) }
