package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/cases"
)

// askOfGround compares what the rules make of a board: the grid, and the things that maps name.
func (c *comparison) askOfGround() {
	c.askOfGrid()
	c.compareEntries("terrain", [2][]*ir.Entry{c.m[0].Terrains, c.m[1].Terrains})
	c.compareEntries("stance", [2][]*ir.Entry{c.m[0].Stances, c.m[1].Stances})
	for _, f := range byName(c.m[0].Features, c.m[1].Features) {
		sides, name := decls(f), either(f).Here.Name
		if c.oneSided("the feature", sides, "", query{command: "eval", expression: name}); !both(f) {
			continue
		}
		c.compareAliases("feature", sides, [2][]string{f[0].Aliases, f[1].Aliases})
		c.askOfFeature(name, [2]*ir.Var{f[0].Here, f[1].Here}, sides)
	}
	for _, e := range byName(c.m[0].Edges, c.m[1].Edges) {
		sides := decls(e)
		if c.oneSided("the edge", sides, "", query{command: "eval", expression: either(e).Crossing.Name}); both(e) {
			c.compareAliases("edge", sides, [2][]string{e[0].Aliases, e[1].Aliases})
		} else if lone := either(e); !lone.Impassable && c.knowsMapName(count(e[1] == nil), append([]string{lone.Name}, lone.Aliases...)) && len(c.found) > 0 {
			c.found[len(c.found)-1].unweighed() // a map's walls and doors stop every step, unless the rules declare them
		}
	}
	for _, f := range byName(c.m[0].Figures, c.m[1].Figures) {
		sides := decls(f)
		if c.oneSided("the figure", sides, "", query{command: "eval", expression: either(f).Near.Name}); both(f) {
			c.compareAliases("figure", sides, [2][]string{f[0].Aliases, f[1].Aliases})
			c.askOfFigure(f)
		}
	}
	c.compareLinks()
	c.compareProfiles()
	c.askOfCrossing()
	c.askOfRanks()
}

func (c *comparison) askOfFeature(name string, v [2]*ir.Var, sides [2]*ir.Decl) {
	if v[0].Type.Kind == v[1].Type.Kind {
		c.compareDomains(name, v, [2]*ir.Domain{&v[0].Domain, &v[1].Domain}, sides, nil)
		return
	}
	effect := domainText(v[0], &v[0].Domain) + " → " + domainText(v[1], &v[1].Domain)
	c.declare(declarationChange("declaration", "the values of "+name, effect, sides).unweighed(), "", query{command: "eval", expression: name})
}

// steps suggests a legal step of each move that both sides have, with more words.
func (c *comparison) steps(more ...word) []query {
	const most = 8
	moves := filtered(c.moves, both)
	return mapped(moves[:min(len(moves), most)], func(move [2]*ir.Move) query {
		return query{command: "cost", steps: [][]word{slices.Concat(c.legalStep(0, move[0]), more)}}
	})
}

// onOpenGround suggests a step of each move to a few cells, with each of some figures or with none.
func (c *comparison) onOpenGround(given []word, figures ...string) (queries []query) {
	const most = 4
	moves := filtered(c.moves, both)
	for _, figure := range figures {
		for _, move := range moves[:min(len(moves), most)] {
			for _, cell := range []string{"@0,-1", "@1,1"} {
				queries = append(queries, query{command: "cost", open: true, figure: figure, steps: [][]word{slices.Concat(fixed(move[0].Name, cell), given)}})
			}
		}
	}
	return queries
}

// around lists places for a figure near the start.
func around(figures ...*ir.Figure) (places []string) {
	for _, figure := range figures {
		for _, cell := range []string{"1,-1", "-1,-2", "2,2", "0,-2", "0,-3", "0,2", "0,1", "-2,-3", "0,-4", "2,-1", "0,-1"} {
			places = append(places, figure.Name+"@"+cell)
		}
	}
	return places
}

func (c *comparison) askOfGrid() {
	g := [2]*ir.Grid{&c.m[0].Grid, &c.m[1].Grid}
	sides := [2]*ir.Decl{&g[0].Decl, &g[1].Decl}
	if g[0].Kind != g[1].Kind {
		f := declarationChange("grid", "the grid", fmt.Sprintf("%s → %s", g[0].Kind, g[1].Kind), sides)
		f.declarative, f.reach = false, float64(len(c.allMoves))
		c.declare(f, "", slices.Concat(c.onOpenGround(nil, ""), c.steps(fixed("distance=0.5")...),
			[]query{{command: "eval", expression: "diagonal", lead: fixed("direction=45")}, {command: "eval", expression: "distance", lead: fixed("distance=0.5")}})...)
		c.note("the grids differ, so steps are compared cell for cell, with the facts of both")
	}
	if g[0].Kind == g[1].Kind && g[0].FourWay != g[1].FourWay {
		f := declarationChange("grid", "the neighbours of a square", []string{"8 → 4", "4 → 8"}[count(g[0].FourWay)], sides)
		f.declarative, f.reach = false, float64(len(c.allMoves))
		c.declare(f, "", c.onOpenGround(nil, "")...)
	}
	if g[0].Unit != g[1].Unit {
		c.declare(declarationChange("grid", "the grid's unit", show(value.Str(g[0].Unit))+" → "+show(value.Str(g[1].Unit)), sides), "unit", append(c.steps(), anyAnswer())...)
	}
	size := c.values([2]*ir.Expr{g[0].Size, g[1].Size}, &question{aspect: "grid", topic: "the width of a cell", unit: g[1].Unit, field: "length", needsMap: true})
	var steps []query
	if size.delta != nil {
		steps = c.steps()
	}
	size.declarative = g[1].Kind != grid.Free
	size.queries = func(_ *trial, given []word) []query {
		return append(mapped(steps, func(q query) query { q.lead = given; return q }), c.onOpenGround(given, "")...)
	}
	c.ask(size)
	c.ask(c.values([2]*ir.Expr{g[0].Footprint, g[1].Footprint}, &question{
		aspect: "grid", topic: "the mover's footprint", unit: "cells", needsMap: true,
		queries: func(_ *trial, given []word) []query { return c.onOpenGround(given, around(c.m[0].Figures...)...) },
	}))
}

// everyRead is the variables that any rule, limit or report of either side names.
func (c *comparison) everyRead() map[*cases.Variable]bool {
	if c.read != nil {
		return c.read
	}
	all := join(c.endFocus(), c.limits([2]*ir.Move{}))
	for side, m := range c.m {
		for _, move := range c.moves {
			if move[side] != nil {
				all.Clauses = append(all.Clauses, move[side].Clauses...)
			}
		}
		all.Exprs = append(all.Exprs, mapped(m.Reports, func(f *ir.Formula) *ir.Expr { return f.Body })...)
	}
	c.read = c.reads(all)
	return c.read
}

func (c *comparison) askOfFigure(f [2]*ir.Figure) {
	ask := func(what string, exprs [2]*ir.Expr, through ...*ir.Var) {
		q := c.values(exprs, &question{
			aspect: "map", topic: "the " + what + " of the figure " + f[0].Name, needsMap: true,
			queries: func(_ *trial, given []word) []query { return c.onOpenGround(given, around(f[0])...) },
		})
		if q.delta == nil {
			return
		}
		if read := c.everyRead(); slices.ContainsFunc(through, func(v *ir.Var) bool { return read[c.space.Of(v)] }) {
			c.ask(q)
		}
	}
	ask("reach", [2]*ir.Expr{f[0].Reach, f[1].Reach}, f[0].Near, f[0].WasNear, f[0].Leaving)
	ask("size", [2]*ir.Expr{f[0].Size, f[1].Size}, f[0].Near, f[0].WasNear, f[0].Leaving, f[0].Occupants, f[0].Crossed, f[0].Distance, f[0].WasDistance)
	c.compareWalls(f)
}

// compareEntries reports the terrains or stances that come and go, and a new default.
func (c *comparison) compareEntries(kind string, lists [2][]*ir.Entry) {
	for _, e := range byName(lists[0], lists[1]) {
		sides, given := decls(e), fixed(notation.Setting(kind, either(e).Symbol))
		if both(e) {
			c.compareAliases(kind, sides, [2][]string{e[0].Aliases, e[1].Aliases})
		} else {
			c.oneSided("the "+kind, sides, "", append(c.steps(given...), query{command: "eval", expression: kind, lead: given})...)
		}
	}
	if len(lists[0]) > 0 && len(lists[1]) > 0 && lists[0][0].Name != lists[1][0].Name && c.pins[kind] == nil {
		a, b := lists[0][0], lists[1][0]
		f := declarationChange("default", "the default "+kind, a.Name+" → "+b.Name, [2]*ir.Decl{&a.Decl, &b.Decl})
		f.declarative = false
		c.declare(f, "", append(c.steps(), query{command: "eval", expression: kind})...)
	}
}

// compareAliases reports other names by which maps may call a thing.
func (c *comparison) compareAliases(kind string, sides [2]*ir.Decl, aliases [2][]string) {
	own := func(a string) bool { return strings.EqualFold(a, sides[0].Name) }
	lost, gained := slices.DeleteFunc(without(aliases[0], aliases[1]), own), slices.DeleteFunc(without(aliases[1], aliases[0]), own)
	if kind == "stance" || len(lost)+len(gained) == 0 {
		return
	}
	var effects []string
	for i, names := range [][]string{gained, lost} {
		if len(names) > 0 {
			effects = append(effects, []string{"now also ", "no longer "}[i]+source.List(mapped(names, quote), "or"))
		}
	}
	var queries []query
	switch alias := slices.Concat(gained, lost)[0]; kind {
	case "terrain":
		queries = []query{{command: "eval", expression: "terrain", lead: fixed(notation.Setting("terrain", value.Sym(alias)))}}
	case "figure":
		queries = []query{{command: "cost", open: true, figure: alias + "@5,5", steps: [][]word{fixed("next")}}}
	}
	f := declarationChange("map", "what maps call the "+kind+" "+sides[0].Name, strings.Join(effects, ", and "), sides)
	if c.knowsMapName(0, gained) || c.knowsMapName(1, lost) {
		f.unweighed()
	}
	c.declare(f, "", queries...)
}

// knowsMapName reports whether a side gives some meaning to one of the names that a map may use, whatever its level.
func (c *comparison) knowsMapName(side int, names []string) bool {
	known := append(c.m[side].MapNames(), "wall", "door")
	stem := func(name string) string { name, _, _ = strings.Cut(strings.ToLower(name), ":"); return name }
	return len(shared(mapped(names, stem), mapped(known, stem))) > 0
}

// askOfCrossing compares what a terrain means to a step that passes it without entering: through
// crossed.PROPERTY, through corners, and by blocking the line. A plan without a map gives those facts
// itself, so no other question sees this.
func (c *comparison) askOfCrossing() {
	for i, p := range pairUp(c.m[0].TerrainProperties, c.m[1].TerrainProperties, func(p *ir.Property) string { return p.Name }) {
		if !both(p) || p[0].Crossed == nil || c.shapes.property(p[0]) == c.shapes.property(p[1]) {
			continue
		}
		read := c.everyRead()
		exprs := onSides(func(side int) *ir.Expr {
			return &ir.Expr{Op: ir.OpProperty, Property: p[side], Type: p[side].Type, Args: []*ir.Expr{reading(c.m[side].Builtin.Terrain)}}
		})
		q := c.values(exprs, &question{
			aspect: "map", topic: "crossed." + p[0].Name + " for a cell", field: "value", scenes: []*scene{{lone: true}}, queries: evaluating("terrain." + p[0].Name),
		})
		if read[c.space.Of(p[0].Crossed)] {
			c.ask(q)
		} else if i == 0 && (read[c.space.Of(c.m[0].Builtin.Corners)] || c.drawsLines()) {
			q.topic, q.secondary, q.direction = "passing a cell", true, func(o [2]outcome) string { return []string{Easier, Harder}[count(o[1].x == value.Sym("blocked"))] }
			q.look = func(t *trial, side int) outcome {
				cost, err := t.f[side].Eval(exprs[side])
				if err != nil {
					return outcome{kind: foreign}
				}
				return described([]string{"free", "blocked"}[count(value.IsImpassable(cost))])
			}
			c.ask(q)
		}
	}
}

// drawsLines reports whether a move may cross cells that can stop it.
func (c *comparison) drawsLines() bool {
	return slices.ContainsFunc(filtered(c.moves, both), func(pair [2]*ir.Move) bool {
		far := pair[0].Farthest.Bare()
		return !pair[0].PassesOver && far != nil && (far.Op != ir.OpConst || value.Compare(far.Value, value.Int(2)) >= 0)
	})
}
