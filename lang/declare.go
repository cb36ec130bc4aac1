package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// declare is the first pass. Kinds go in an order that lets each refer to the ones before it.
func (c *checker) declare(all []declaration) {
	c.startFamilies()
	each(c, all, func(d declaration, s *ast.Terrain) { c.declareEntry(&c.terrains, d, s.Cost, s.Settings) })
	each(c, all, func(d declaration, s *ast.Stance) { c.declareEntry(&c.stances, d, s.Level, s.Settings) })
	c.finishFamilies()

	var moves, phases []value.Value
	each(c, all, func(d declaration, _ *ast.Move) { c.declareMove(d, &moves) })
	each(c, all, func(d declaration, _ *ast.Phase) { c.declarePhase(d.decl(), &phases) })
	if len(phases) == 0 {
		c.declarePhase(ir.Decl{Name: "turn"}, &phases)
	}
	c.declareBuiltins(moves, phases)
	c.allMoves = &moveSet{symbols: c.rules.Builtin.Move.Type.Symbols, moves: c.rules.Moves}

	c.rules.Grid.Size = constant(value.Int(1), source.Span{}).Expr
	c.rules.Grid.Footprint = c.rules.Grid.Size
	each(c, all, c.declareGrid)
	each(c, all, c.declareFootprint)
	each(c, all, func(d declaration, s *ast.Pool) {
		// Every move and phase keeps a price in every pool.
		if c.spend(len(moves)+len(phases), d.name.At) {
			c.declarePool(d, s)
		}
	})
	each(c, all, c.declareFeature)
	each(c, all, c.declareEdge)
	each(c, all, c.declareFigure)
	each(c, all, c.declareLink)
	each(c, all, c.declareVariable)
	each(c, all, c.declareProfile)
	each(c, all, c.declareFormula)
	each(c, all, c.declareRoll)
	each(c, all, c.declareReroll)
	each(c, all, c.fillPhase)
	each(c, all, c.fillMove)
	each(c, all, c.declareTable)
	each(c, all, c.declareRule)
	c.findClashes()
	c.checkForces()
}

// each calls declare on the declarations of one type.
func each[T ast.Stmt](c *checker, all []declaration, declare func(declaration, T)) {
	for _, d := range all {
		if s, ok := d.node.(T); ok && !c.stopped {
			declare(d, s)
		}
	}
}

// assign queues the check of a number outside any move, and stores it. e may be nil.
func (c *checker) assign(to **ir.Expr, e ast.Expr, where context) *task {
	if e == nil {
		return nil
	}
	return c.later("", e.Span(), func() term {
		t := c.wholeOf(value.Number, e, &scope{}, where)
		*to = t.Expr
		return t
	})
}

// bounded is assign for a count that reads inputs only, and is from low to high if it is constant.
func (c *checker) bounded(to **ir.Expr, e ast.Expr, what string, low, high int64) {
	if t := c.assign(to, e, fromInputs(what)); t != nil {
		c.later("", e.Span(), func() term {
			if v, err := ir.Fold(c.need(t, e.Span()).Expr, nil); err == nil {
				if n, whole := value.Whole(v); !whole || n < low || n > high {
					c.errorf(e.Span(), codeOutside, "%s must be a whole number from %d to %d, but this is %s", what, low, high, v)
				}
			}
			return term{}
		})
	}
}

// settings returns the lines of a block by name. With no allowed names, any name is.
func (c *checker) settings(d declaration, lines []*ast.Setting, allowed ...string) map[string]*ast.Setting {
	const workPerSetting = 16 // each name of a declaration gets its own copy
	if len(lines) == 0 || !c.spend(workPerSetting*len(lines), d.name.At) {
		return nil
	}
	found := make(map[string]*ast.Setting, len(lines))
	for _, s := range lines {
		name := s.Name
		switch first := found[name.Name]; {
		case first != nil:
			c.clash(name.Name, first.Name.At, "setting", name.At, "setting")
		case allowed != nil && !slices.Contains(allowed, name.Name):
			c.unknown(name, d.kind+" setting", func() []string { return allowed })
		default:
			found[name.Name] = s
		}
	}
	return found
}

func valueOf(s *ast.Setting) ast.Expr {
	if s == nil {
		return nil
	}
	return s.Value
}

// label returns the text of a setting that is a plain word or text, such as a colour.
func (c *checker) label(e ast.Expr, example string) string {
	if e == nil {
		return ""
	}
	if !is[ast.Word](e) && !is[*ast.Number](e) {
		c.errorf(e.Span(), codeType, "this must be a text in quotes, as in %s", quote(example))
	}
	return wordOf(e).Name
}

func (c *checker) look(settings map[string]*ast.Setting) ir.Look {
	look := ir.Look{Color: c.label(valueOf(settings["color"]), `color = "#4a7"`)}
	// These stay ordinary properties too, which a rule may read.
	for _, spelling := range [...]string{"colour", "Color", "Colour"} {
		if text, ok := valueOf(settings[spelling]).(*ast.Text); ok && look.Color == "" {
			look.Color = text.Value
		}
	}
	if e := valueOf(settings["aliases"]); e != nil {
		members := []ast.Expr{e}
		if list, ok := e.(*ast.List); ok {
			members = list.Items
		}
		c.spend(len(members), e.Span())
		for _, member := range members {
			look.Aliases = append(look.Aliases, c.label(member, `aliases = ["woods", "T"]`))
		}
	}
	return look
}

func (c *checker) declareGrid(d declaration, s *ast.Grid) {
	g := &c.rules.Grid
	g.Decl = d.decl()
	kinds := []string{grid.Square.String(), grid.Hex.String(), grid.Free.String(), grid.NoGrid.String()}
	if i := slices.Index(kinds, d.name.Name); i >= 0 {
		g.Kind = grid.Kind(i)
	} else if !d.Broken {
		c.unknown(d.name, "grid", func() []string { return kinds })
	}
	settings := c.settings(d, s.Settings, "size", "unit", "diagonals")
	if g.FourWay = c.switchedOff(settings["diagonals"]); g.FourWay && g.Kind != grid.Square {
		c.errorf(settings["diagonals"].Span(), codeMisplaced, "only a square grid has diagonals to leave out")
	}
	g.Unit = c.label(valueOf(settings["unit"]), `unit = "m"`)
	if size := c.assign(&g.Size, valueOf(settings["size"]), fromInputs("the size of a cell")); size != nil {
		c.later("", size.span, func() term {
			if v, err := ir.Fold(c.need(size, size.span).Expr, nil); err == nil && (value.Sign(v) <= 0 || value.IsImpassable(v)) {
				c.errorf(size.span, codeOutside, "the size of a cell must be a number above 0, but this is %s", v)
			}
			return term{}
		})
	}
}

func (c *checker) declareFootprint(_ declaration, s *ast.Footprint) {
	c.needsGrid(s.Keyword.At, "a footprint")
	c.bounded(&c.rules.Grid.Footprint, s.Value, "a footprint", 1, 8)
}

// A pool knows the tasks that decide how much of it is left.
type pool struct {
	*ir.Pool
	limits []*task
}

func (c *checker) declarePool(d declaration, s *ast.Pool) {
	p := &pool{Pool: &ir.Pool{Decl: d.decl(), Index: len(c.rules.Pools)}}
	c.pools[p.Name], c.rules.Pools = p, append(c.rules.Pools, p.Pool)
	p.Spent = c.declareDotted("spent", d, valueSet{})
	p.SpentInPhase = c.declareDotted("spent_in_phase", d, valueSet{})
	p.Left = c.declareDotted("left", d, valueSet{})
	if s.Allowance != nil || d.Broken {
		p.limits = append(p.limits, c.assign(&p.Allowance, s.Allowance, noStep("a pool's allowance")))
	}
	if recovers := c.settings(d, s.Settings, "recovers")["recovers"]; recovers != nil {
		if p.limits == nil {
			c.errorf(recovers.Name.At, codeNoLimit, "a pool that recovers needs an amount to start from, as in `pool stamina = 3 { recovers = 1 }`")
		}
		c.assign(&p.Recovers, recovers.Value, noStep("what a pool recovers"))
	}
	c.builtins[p.Left.Name].needs = c.later(p.Left.Name, d.name.At, func() (all term) {
		for _, limit := range p.limits {
			if limit != nil {
				all.weight = all.beside(c.need(limit, limit.span).weight)
			}
		}
		all.reads = 0 // with no step, the budgets that read one do not count
		return all
	})
}

// shareCrossed reports a feature or figure whose name already follows "crossed.".
func (c *checker) shareCrossed(d declaration) {
	if p := c.terrains.properties[d.name.Name]; p != nil && p.span.File == nil {
		c.errorf(d.name.At, codeDuplicate, "`cost` is already what a terrain costs; pick another name")
	} else if p != nil {
		c.clash(d.name.Name, p.span, "terrain property", d.name.At, d.kind)
	} else if other := c.builtins["crossed."+d.name.Name]; other != nil {
		c.clash(d.name.Name, other.span, other.kind, d.name.At, d.kind)
	}
}

func (c *checker) declareFeature(d declaration, s *ast.Feature) {
	c.shareCrossed(d)
	f := &ir.Feature{Decl: d.decl(), Look: c.look(c.settings(d, s.Settings, "aliases", "color"))}
	f.Here = c.declareDotted("terrain", d, booleans())
	f.From = c.declareDotted("from", d, booleans())
	f.Crossed = c.declareDotted("crossed", d, booleans())
	c.rules.Features = append(c.rules.Features, f)
	if d.Broken {
		c.clashing[f.Name] = true
	}
	if s.Domain == nil {
		return
	}
	levels := c.later(f.Name, d.name.At, func() term {
		set, ok := c.domain(s.Domain, nil)
		if ok && set.Kind != value.Boolean && (set.Kind != value.Number || !set.Contains(value.Int(0))) {
			c.errorf(s.Domain.At, codeDomain, "a feature's levels are numbers that include 0, for where it is absent, as in 0..3")
		}
		for _, v := range []*ir.Var{f.Here, f.From, f.Crossed} {
			v.Type, v.Domain = set.Type, set.Domain
		}
		return term{}
	})
	for _, v := range []*ir.Var{f.Here, f.From, f.Crossed} {
		c.builtins[v.Name].needs = levels
	}
}

func (c *checker) declareEdge(d declaration, s *ast.Edge) {
	e := &ir.Edge{Decl: d.decl(), Look: c.look(c.settings(d, s.Settings, "aliases", "color")), Impassable: s.Value != nil}
	if s.Value != nil && !isWord(s.Value, "impassable") {
		c.errorf(s.Value.Span(), codeType, "an edge is either `= impassable` or has no value; to put a price on it, write `cost = 1 when edge.%s` in a move", source.Clip(e.Name))
	}
	e.Crossing = c.declareDotted("edge", d, booleans())
	c.rules.Edges = append(c.rules.Edges, e)
}

func (c *checker) declareFigure(d declaration, s *ast.Figure) {
	c.shareCrossed(d)
	settings := c.settings(d, s.Settings, "size", "reach", "through_walls", "aliases", "color")
	one := constant(value.Int(1), source.Span{}).Expr
	f := &ir.Figure{Decl: d.decl(), Look: c.look(settings), Size: one, Reach: one, StopsAtWalls: c.switchedOff(settings["through_walls"])}
	if size := settings["size"]; size != nil {
		c.needsGrid(size.Name.At, "a figure's size")
	}
	c.assign(&f.Size, valueOf(settings["size"]), fromInputs("a figure's size"))
	c.assign(&f.Reach, valueOf(settings["reach"]), fromInputs("a figure's reach"))
	f.Occupants = c.declareDotted("occupants", d, valueSet{})
	f.Crossed = c.declareDotted("crossed", d, valueSet{})
	f.Near = c.declareDotted("near", d, valueSet{})
	f.WasNear = c.declareDotted("was_near", d, valueSet{})
	f.Leaving = c.declareDotted("leaving", d, valueSet{})
	f.Distance = c.declareDotted("distance_to", d, valueSet{Type: ir.Type{Impassable: true}})
	f.WasDistance = c.declareDotted("was_distance_to", d, valueSet{Type: ir.Type{Impassable: true}})
	for _, v := range []*ir.Var{f.Occupants, f.Crossed, f.Near, f.WasNear, f.Leaving, f.Distance, f.WasDistance} {
		v.Figure = f
	}
	c.rules.Figures = append(c.rules.Figures, f)
}
