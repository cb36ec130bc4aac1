package interp

import (
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// An Outline is a ruleset's declarations, variants merged, in their declared order.
type Outline struct {
	Title string `json:"title"`
	Doc   string `json:"doc"`
	Grid  string `json:"grid"`
	// FourWay is whether its squares have no diagonal neighbours.
	FourWay     bool       `json:"four_way,omitempty"`
	CellSize    string     `json:"cell_size"`
	Unit        string     `json:"unit"`
	Moves       []Move     `json:"moves"`
	Inputs      []Variable `json:"inputs"`
	TurnChoices []Variable `json:"turn_choices"`
	State       []Variable `json:"state"`
	Terrain     []Entry    `json:"terrain"`
	Features    []Entry    `json:"features"`
	Edges       []Entry    `json:"edges"`
	Figures     []Entry    `json:"figures"`
	Profiles    Profiles   `json:"profiles"`
	Links       []Entry    `json:"links"`
	Stances     []Entry    `json:"stances"`
	Pools       []Entry    `json:"pools"`
	Phases      []Entry    `json:"phases"`
	Formulas    []Entry    `json:"formulas"`
	Reports     []Entry    `json:"reports"`
	Tables      []Entry    `json:"tables"`
	Rolls       []Entry    `json:"rolls"`
	Rerolls     []Entry    `json:"rerolls"`
}

// An Entry is one declaration.
type Entry struct {
	Name string `json:"name"`
	// Detail is its gist as the file writes it: a cost, an allowance, a list of parameters.
	Detail string `json:"detail"`
	Doc    string `json:"doc"`
}

// A Move is a move, whose Detail is its range.
type Move struct {
	Entry
	Choices []Variable `json:"choices"`
	// Forced is whether only a then takes it.
	Forced bool `json:"forced,omitempty"`
}

// A Variable is an input, state or choice, whose Detail is its domain.
type Variable struct {
	Entry
	// Type is "number", "boolean", "symbol" or "text".
	Type    string `json:"type"`
	Default string `json:"default"`
	// Values lists the domain, unless it is a range or open.
	Values []Value `json:"values,omitempty"`
	Range  *Range  `json:"range,omitempty"`
	// Rolled is the dice of an input that is rolled before moving.
	Rolled string `json:"rolled,omitempty"`
}

// A Range is a domain of numbers.
type Range struct {
	Low  Value `json:"low"`
	High Value `json:"high"`
	Step Value `json:"step"`
}

// Outline describes the ruleset: its moves, its inputs with their domains, and the rest.
func (r *Ruleset) Outline() *Outline {
	if r.loaded() != nil {
		return &Outline{}
	}
	return outline(r.machine.Ruleset)
}

func outline(r *ir.Ruleset) *Outline {
	dropped := r.OverriddenInputs
	variable := func(v *ir.Var) Variable {
		out := outlineVariable(&v.Decl, v, &v.Domain, v.Default)
		if old := dropped[v.Name]; old != "" && v.Domain.Len() == 0 {
			out.Detail += " (the override does not repeat the base's " + old + ")"
		}
		if out.Rolled = v.Rolled.Text; out.Rolled != "" {
			out.Detail += ", rolled " + out.Rolled
		}
		return out
	}
	valued := func(properties []*ir.Property) func(*ir.Entry) Entry {
		return func(e *ir.Entry) Entry { return entry(&e.Decl, properties[0].Values[e.Symbol].Text()) }
	}
	return &Outline{
		Title: r.Title, Doc: r.Doc, Grid: r.Grid.Kind.String(), FourWay: r.Grid.FourWay, CellSize: r.Grid.Size.Text(), Unit: r.Grid.Unit,
		Moves: each(r.Moves, outlineMove), Inputs: each(r.Inputs, variable), TurnChoices: each(r.TurnChoices, variable), State: each(r.States, variable),
		Terrain: each(r.Terrains, valued(r.TerrainProperties)), Stances: each(r.Stances, valued(r.StanceProperties)),
		Features: each(r.Features, func(f *ir.Feature) Entry { return entry(&f.Decl, f.Here.Domain.String()) }),
		Edges:    each(r.Edges, outlineEdge),
		Figures: each(r.Figures, func(f *ir.Figure) Entry {
			return entry(&f.Decl, "size "+f.Size.Text()+", reach "+f.Reach.Text()+map[bool]string{true: ", not through walls"}[f.StopsAtWalls])
		}),
		Profiles: profilesOf(r),
		Links:    each(r.Links, func(l *ir.Link) Entry { return entry(&l.Decl, "") }),
		Pools:    each(r.Pools, outlinePool), Phases: each(r.Phases, outlinePhase),
		Formulas: each(r.Formulas, outlineFormula), Reports: each(r.Reports, outlineFormula),
		Tables: each(r.Tables, func(t *ir.Table) Entry { return entry(&t.Decl, strings.Join(t.Columns, " | ")) }),
		Rolls:  each(r.Rolls, func(roll *ir.Roll) Entry { return entry(&roll.Decl, roll.Text.OneLine()) }), Rerolls: each(r.Rerolls, outlineReroll),
	}
}

func each[A, B any](list []A, convert func(A) B) []B {
	out := make([]B, len(list))
	for i, x := range list {
		out[i] = convert(x)
	}
	return out
}

func entry(d *ir.Decl, detail string) Entry { return Entry{d.Name, detail, d.Doc} }

func outlineVariable(d *ir.Decl, v *ir.Var, domain *ir.Domain, start *ir.Expr) Variable {
	kind := kindName(v)
	out := Variable{Entry: entry(d, domain.String()), Type: kind, Default: start.Text(), Values: domain.Values}
	if domain.IsRange() {
		out.Range = &Range{domain.Low, domain.High, domain.Step}
	} else if domain.Values == nil {
		out.Detail = "any " + kind
	}
	return out
}

func kindName(v *ir.Var) string {
	return [...]string{value.Number: "number", value.Boolean: "boolean", value.Symbol: "symbol", value.Text: "text"}[v.Type.Kind]
}

func outlineMove(m *ir.Move) Move {
	var traits []string
	switch {
	case m.Nearest != m.Farthest:
		traits = append(traits, "range "+m.Nearest.Text()+".."+m.Farthest.Text())
	case m.Nearest.Text() == "0":
		traits = append(traits, "in place")
	case m.Nearest != nil:
		traits = append(traits, "range "+m.Nearest.Text())
	}
	if m.AnyDirection {
		traits = append(traits, "any direction")
	}
	if m.PassesOver {
		traits = append(traits, "passes over")
	}
	if m.Along != nil {
		traits = append(traits, "along "+source.List(ir.Names(m.Along), "or"))
	}
	if m.Forced {
		traits = append(traits, "forced")
	}
	return Move{entry(&m.Decl, strings.Join(traits, ", ")), each(m.Choices, func(c *ir.Choice) Variable {
		return outlineVariable(&c.Decl, c.Var, &c.Domain, c.Default)
	}), m.Forced}
}

func outlineEdge(e *ir.Edge) Entry {
	if e.Impassable {
		return entry(&e.Decl, "impassable")
	}
	return entry(&e.Decl, "")
}

func outlinePool(p *ir.Pool) Entry {
	switch {
	case p.Recovers != nil:
		return entry(&p.Decl, p.Allowance.Text()+", recovers "+p.Recovers.Text())
	case p.Allowance != nil:
		return entry(&p.Decl, p.Allowance.Text()+" a turn")
	default:
		return entry(&p.Decl, "")
	}
}

func outlinePhase(p *ir.Phase) Entry {
	var traits []string
	if p.Times != nil {
		traits = append(traits, "times "+p.Times.Text())
	}
	for _, c := range p.Clauses {
		traits = append(traits, c.Kind.String()+" "+c.Pool.Name+" = "+c.Value.Text())
	}
	return entry(&p.Decl, strings.Join(traits, ", "))
}

func outlineFormula(f *ir.Formula) Entry {
	if len(f.Params) == 0 {
		return entry(&f.Decl, "")
	}
	return entry(&f.Decl, "("+strings.Join(f.Params, ", ")+")")
}

func outlineReroll(r *ir.Reroll) Entry {
	detail := r.Count.Text() + " a turn"
	if r.On != nil {
		detail += ", on " + source.List(each(r.On, func(name ir.Quote) string { return name.Text }), "and")
	}
	if r.Text.File != nil {
		detail += ", when " + r.Text.OneLine()
	}
	return entry(&r.Decl, detail)
}
