package cases

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// This file states which facts can be true of one step together. A variable is given only the values
// that agree with those picked before it, so every case is a step on some map:
//
//   - distance, direction, diagonal, dx, dy, bearing and facing are those of a line of the grid (see line.go).
//   - A move along links takes one of its kinds, goes straight ahead and crosses nothing. No other move takes any.
//   - A step in place crosses nothing and leaves nobody. It rises only if its move is written for
//     that, as a climb is: plans without a map may go straight up.
//   - Only a diagonal step has corners.
//   - peak is at least rise. It is above both rise and 0 only if cells lie between start and end.
//   - crossed.NAME is empty unless cells lie between. If some do, the properties of terrains are the
//     highest of some set of terrains.
//   - A figure reaches its own cells, and those near before a step are near after it or left.
//   - The distance to a kind of figure is 0 just where one is in the cell, and impassable only where none is near.
//     Unless a step takes a link, it changes by no more than the step covers.
//   - Nobody stands in an impassable terrain.
//   - A phase has spent no more than its turn, and the first phase just as much.
//
// A map may give a figure any size and reach, and a cell any terrains and features, so nothing else
// is tied. A fact that is not named here takes any value in a step that goes somewhere.

// facts are the values known of one step. Of two for one variable, the later counts.
type facts struct {
	*Walker
	picks Picks
}

func (k facts) get(v *ir.Var) (value.Value, bool) {
	shared := k.of[v]
	for i := len(k.picks) - 1; i >= 0; i-- {
		if k.picks[i].Variable == shared {
			return k.picks[i].Value, true
		}
	}
	return value.Value{}, false
}

// ordered reports whether one variable is at most another, or either is unknown.
func (k facts) ordered(low, high *ir.Var) bool {
	a, knowsLow := k.get(low)
	b, knowsHigh := k.get(high)
	return !knowsLow || !knowsHigh || value.Compare(a, b) <= 0
}

// allow reports whether the last pick can be true together with the others.
func (k facts) allow() bool {
	last := &k.picks[len(k.picks)-1]
	v, m := last.Var(), k.Machines[last.side]
	switch b := &m.Builtin; {
	case v.Role == ir.Ledger:
		return k.amountsAgree(last.side)
	case v == b.From, v == b.Terrain && !k.stepping():
		return k.passable(last.Value)
	case v.IsLink() && !k.linksAgree(), (v.Figure != nil || v == b.Distance) && !k.gapsAgree(m):
		return false
	case v.Figure != nil && !k.countsAgree(v.Figure), (v == b.Rise || v == b.Peak) && !k.ordered(b.Rise, b.Peak):
		return false
	}
	return v.Role != ir.Fact && v != m.Builtin.Facing || k.lines.exist(k.demands(last.side))
}

// demands sums up what the facts ask of the step's line.
func (k facts) demands(side int) demands {
	d := demands{facings: k.facings}
	if x, ok := k.fixedFacing(side); ok {
		d.facing = exactly(x)
	}
	var rise, peak value.Value
	knowsRise, crosses := false, false
	for i := range k.picks {
		p := &k.picks[i]
		v, b, some := p.Var(), &k.Machines[p.side].Builtin, p.Value != value.Empty(p.Var().Type.Kind)
		switch {
		case v == b.Facing:
			d.facing = exactly(p.Value)
		case v.Role != ir.Fact, v == b.Move:
		case v == b.Distance:
			d.distance = exactly(p.Value)
		case v == b.Direction:
			d.direction = exactly(p.Value)
		case v == b.Bearing:
			d.bearing = exactly(p.Value)
		case v == b.DX:
			d.dx, d.moves = exactly(p.Value), d.moves || some
		case v == b.DY:
			d.dy, d.moves = exactly(p.Value), d.moves || some
		case v.IsLink():
			d.linked, d.moves = d.linked || some, d.moves || some
		case v == b.Diagonal:
			d.diagonal, d.notDiagonal = d.diagonal || some, !some
		case v == b.Corners:
			d.diagonal = d.diagonal || some
		case v == b.Rise:
			rise, knowsRise, d.moves = p.Value, true, d.moves || some && !k.lines.vertical
		case v == b.Peak:
			peak, d.moves = p.Value, d.moves || some && !k.lines.vertical
		case isCrossed(v):
			d.between, crosses = d.between || some, crosses || v.Property != nil
		default:
			d.moves, d.edged = d.moves || some, d.edged || some && v.Figure == nil
		}
	}
	d.between = d.between || knowsRise && value.Compare(peak, value.Max(rise, value.Value{})) > 0
	d.adjacent = crosses && !k.terrainsAgree()
	return d
}

func isCrossed(v *ir.Var) bool { return v.Builtin != nil && v.Builtin.Name == "crossed." }

func (k facts) countsAgree(f *ir.Figure) bool {
	near, knowsNear := k.get(f.Near)
	leaving, knowsLeaving := k.get(f.Leaving)
	before, _ := k.get(f.WasNear)
	stay, _ := value.Sub(before, leaving)
	return k.ordered(f.Occupants, f.Near) && k.ordered(f.Leaving, f.WasNear) && (!knowsNear || !knowsLeaving || value.Compare(stay, near) <= 0)
}

// linksAgree reports whether the step may take one link of its move's, or none if it has none.
func (k facts) linksAgree() bool {
	taken := slices.DeleteFunc(slices.Clone(k.picks), func(p Pick) bool { return !p.Var().IsLink() || !p.Value.True() })
	taken = slices.CompactFunc(taken, func(a, b Pick) bool { return a.Variable == b.Variable })
	if len(taken) > 1 || k.q.Lone {
		return len(taken) <= 1
	}
	for side, move := range k.moves {
		open := func(l *ir.Link) bool { _, known := k.get(l.Taken); return !known }
		if len(taken) == 1 && move.MayTake(taken[0].Sides[side]) || len(taken) == 0 && move != nil && (move.Along == nil || slices.ContainsFunc(move.Along, open)) {
			return true
		}
	}
	return false
}

func (k facts) gapsAgree(m *step.Machine) bool {
	distance, measured := k.get(m.Builtin.Distance)
	return !slices.ContainsFunc(k.picks, func(p Pick) bool {
		v, f := p.Var(), p.Var().Figure
		if v.Measure() != ir.Gap {
			return false
		}
		counts, absent := []*ir.Var{f.Occupants, f.Near}, value.IsImpassable(p.Value)
		if v == f.WasDistance {
			counts = []*ir.Var{f.WasNear, f.Leaving}
		} else if here, known := k.get(f.Occupants); known && value.Sign(here) > 0 != (value.Sign(p.Value) == 0) {
			return true
		}
		if absent && slices.ContainsFunc(counts, func(count *ir.Var) bool { n, _ := k.get(count); return value.Sign(n) > 0 }) {
			return true
		}
		if near, known := k.get(map[*ir.Var]*ir.Var{f.Distance: f.Near, f.WasDistance: f.WasNear}[v]); known && value.Sign(near) == 0 && value.Sign(p.Value) == 0 {
			return true
		}
		before, known := k.get(f.WasDistance)
		if !known || k.lines.linked && k.lines.grids[grid.NoGrid] {
			return false
		}
		change, err := value.Sub(p.Value, before)
		return absent != value.IsImpassable(before) ||
			err == nil && !absent && measured && !k.lines.linked && !k.lines.grids[grid.Free] && value.Compare(value.Abs(change), distance) > 0
	})
}

func (k facts) amountsAgree(side int) bool {
	first := true
	for _, m := range k.Machines {
		phase, known := k.get(m.Builtin.Phase)
		first = first && m.Phases[0].Times == nil && (len(m.Phases) == 1 || known && phase == m.Phases[0].Symbol)
	}
	k.work += len(k.Machines[side].Pools) / 4
	return !slices.ContainsFunc(k.Machines[side].Pools, func(p *ir.Pool) bool {
		return !k.ordered(p.SpentInPhase, p.Spent) || first && !k.ordered(p.Spent, p.SpentInPhase)
	})
}

// passable reports whether the mover can stand in a terrain, on some side. One whose cost reads more
// than inputs may have turned impassable underfoot.
func (k facts) passable(terrain value.Value) bool {
	for side, m := range k.Machines {
		cost := m.TerrainProperties[0].Values[terrain]
		if cost == nil || !cost.Type.Impassable || !k.fixed[cost] {
			return true
		}
		if x, err := k.Frames[side].Eval(cost); err != nil || !value.IsImpassable(x) {
			return true
		}
	}
	return false
}

// terrainsAgree reports whether, on some side, some terrains together give each crossed property.
func (k facts) terrainsAgree() bool {
	asked := slices.DeleteFunc(slices.Clone(k.picks), func(p Pick) bool { return p.Var().Property == nil })
	refuted := false
	for side, m := range k.Machines {
		if slices.ContainsFunc(asked, func(p Pick) bool { return p.Sides[side] == nil }) {
			continue
		}
		columns := make([][]value.Value, len(asked))
		for i, p := range asked {
			if columns[i] = k.perTerrain(side, p.Sides[side]); columns[i] == nil {
				return true
			}
		}
		// Each value must be that of a terrain which is above none of the others.
		reached := make([]bool, len(asked))
		for t := range m.Terrains {
			fits := true
			for i, p := range asked {
				fits = fits && value.Compare(columns[i][t], p.Value) <= 0
			}
			for i, p := range asked {
				reached[i] = reached[i] || fits && columns[i][t] == p.Value
			}
		}
		if refuted = slices.Contains(reached, false); !refuted {
			return true
		}
	}
	return !refuted
}

// perTerrain returns what crossed.PROPERTY is over each terrain alone. It is nil if that fails,
// or if there are too many terrains to weigh against each other.
func (w *Walker) perTerrain(side int, crossed *ir.Var) []value.Value {
	const mostTerrains = 128
	terrains := w.Machines[side].Terrains
	if len(terrains) > mostTerrains || crossed.Property == nil {
		return nil
	}
	w.work += len(terrains) / 2
	values := make([]value.Value, len(terrains))
	for i, t := range terrains {
		var err error
		if values[i], err = w.Frames[side].Property(crossed.Property, t.Symbol); err != nil {
			return nil
		}
	}
	return values
}

// A family is a set of variables whose values are tied, other than through the distance.
type family string

func familyOf(v *ir.Var) family {
	if v.Builtin == nil {
		return ""
	}
	switch name := v.Builtin.Name; {
	case isCrossed(v):
		return "crossed"
	case v.Figure != nil:
		return family("figure " + v.Figure.Name)
	case v.IsLink():
		return "link"
	case v.Role == ir.Ledger:
		return "ledger"
	case name == "rise", name == "peak":
		return "height"
	case v.Measure() == ir.Degrees, v.Measure() == ir.Offset, name == "diagonal", name == "corners":
		return "heading"
	}
	return ""
}

// kin lists the other variables whose values are tied to those of v.
func (w *Walker) kin(v *Variable) []*Variable {
	own, m := v.Var(), w.Machines[v.side]
	var all []*ir.Var
	switch b, f := &m.Builtin, own.Figure; familyOf(own) {
	case "", "crossed":
	case "height":
		all = []*ir.Var{b.Rise, b.Peak}
	case "heading":
		all = []*ir.Var{b.Facing, b.Direction, b.Bearing, b.Diagonal, b.Corners, b.DX, b.DY}
	case "link":
		for _, l := range m.Links {
			all = append(all, l.Taken)
		}
	case "ledger":
		if i := slices.IndexFunc(m.Pools, func(p *ir.Pool) bool { return p.Spent == own || p.SpentInPhase == own }); i >= 0 {
			all = []*ir.Var{m.Pools[i].Spent, m.Pools[i].SpentInPhase, m.Pools[i].Left}
		}
	default:
		all = []*ir.Var{f.Occupants, f.Near, f.WasNear, f.Leaving, f.Distance, f.WasDistance}
	}
	var kin []*Variable
	for _, other := range all {
		if other != own {
			kin = append(kin, w.of[other])
		}
	}
	return kin
}

// Narrows reports whether the pick of one variable may limit the values of a later one, in the
// question at hand.
func (w *Walker) Narrows(earlier, later *Variable) bool {
	a, b, distance := earlier.Var(), later.Var(), w.of[w.Machines[0].Builtin.Distance]
	ofLine := func(v *ir.Var) bool { return v.Role == ir.Fact || familyOf(v) == "heading" || v.Measure() == ir.Gap }
	// Whether cells lie between depends on the direction only under a large mover.
	between := func(f family) bool { return f == "crossed" || f == "height" || f == "heading" && w.lines.width > 1 }
	switch from, to := familyOf(a), familyOf(b); {
	case later == distance:
		return ofLine(a) || w.lines.rangeReads[earlier]
	case earlier == distance:
		return ofLine(b)
	case w.terrainReads[earlier] && (b.Property != nil || to == "height" || b.Role == ir.Ground && b.Type.Kind == value.Symbol):
		return true
	default:
		return from != "" && from == to || between(from) && between(to)
	}
}
