// Package outline lists what can be asked of a ruleset, for show, for completion and for the
// workbench's controls. Call [Of].
package outline

import (
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
)

// An Outline is a ruleset's declarations, variants merged, in their declared order.
type Outline struct {
	Title       string     `json:"title"`
	Doc         string     `json:"doc"`
	Grid        string     `json:"grid"`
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
	Stances     []Entry    `json:"stances"`
	Pools       []Entry    `json:"pools"`
	Phases      []Entry    `json:"phases"`
	Formulas    []Entry    `json:"formulas"`
	Reports     []Entry    `json:"reports"`
	Tables      []Entry    `json:"tables"`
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
}

// A Variable is an input, state or choice, whose Detail is its domain.
type Variable struct {
	Entry
	// Type is "number", "boolean", "symbol" or "text".
	Type    string `json:"type"`
	Default string `json:"default"`
	// Values lists the domain, unless it is a range or open.
	Values []value.Value `json:"values,omitempty"`
	Range  *Range        `json:"range,omitempty"`
}

// A Range is a domain of numbers.
type Range struct {
	Low  value.Value `json:"low"`
	High value.Value `json:"high"`
	Step value.Value `json:"step"`
}

// Rules returns the checked form of a ruleset.
func Rules(r *interp.Ruleset) *ir.Ruleset { return ir.Open((*ir.Sealed)(r.Program())) }

// Of outlines a ruleset.
func Of(ruleset *interp.Ruleset) *Outline {
	r := Rules(ruleset)
	dropped := r.OverriddenInputs()
	variable := func(v *ir.Var) Variable {
		out := newVariable(&v.Decl, v, &v.Domain, v.Default)
		if old := dropped[v.Name]; old != "" && v.Domain.Len() == 0 {
			out.Detail += " (the override does not repeat the base's " + old + ")"
		}
		return out
	}
	valued := func(properties []*ir.Property) func(*ir.Entry) Entry {
		return func(e *ir.Entry) Entry { return entry(&e.Decl, Text(properties[0].Values[e.Symbol])) }
	}
	return &Outline{
		Title: r.Title, Doc: r.Doc, Grid: r.Grid.Kind.String(), CellSize: Text(r.Grid.Size), Unit: r.Grid.Unit,
		Moves: each(r.Moves, move), Inputs: each(r.Inputs, variable), TurnChoices: each(r.TurnChoices, variable), State: each(r.States, variable),
		Terrain: each(r.Terrains, valued(r.TerrainProperties)), Stances: each(r.Stances, valued(r.StanceProperties)),
		Features: each(r.Features, func(f *ir.Feature) Entry { return entry(&f.Decl, f.Here.Domain.String()) }),
		Edges:    each(r.Edges, edge),
		Figures: each(r.Figures, func(f *ir.Figure) Entry {
			return entry(&f.Decl, "size "+Text(f.Size)+", reach "+Text(f.Reach))
		}),
		Pools: each(r.Pools, pool), Phases: each(r.Phases, phase),
		Formulas: each(r.Formulas, formula), Reports: each(r.Reports, formula),
		Tables: each(r.Tables, func(t *ir.Table) Entry { return entry(&t.Decl, strings.Join(t.Columns, " | ")) }),
	}
}

// Text returns an expression as the file writes it, on one line. A nil one is empty.
func Text(e *ir.Expr) string {
	switch {
	case e == nil:
		return ""
	case e.Op == ir.OpConst:
		return e.Value.String()
	default:
		return source.Clip(strings.Join(strings.Fields(e.Span.Text()), " "))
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

func newVariable(d *ir.Decl, v *ir.Var, domain *ir.Domain, start *ir.Expr) Variable {
	kind := [...]string{value.Number: "number", value.Boolean: "boolean", value.Symbol: "symbol", value.Text: "text"}[v.Type.Kind]
	out := Variable{Entry: entry(d, domain.String()), Type: kind, Default: Text(start), Values: domain.Values}
	if domain.IsRange() {
		out.Range = &Range{domain.Low, domain.High, domain.Step}
	} else if domain.Values == nil {
		out.Detail = "any " + kind
	}
	return out
}

func move(m *ir.Move) Move {
	var traits []string
	switch {
	case m.Nearest != m.Farthest:
		traits = append(traits, "range "+Text(m.Nearest)+".."+Text(m.Farthest))
	case Text(m.Nearest) == "0":
		traits = append(traits, "in place")
	case m.Nearest != nil:
		traits = append(traits, "range "+Text(m.Nearest))
	}
	if m.AnyDirection {
		traits = append(traits, "any direction")
	}
	if m.PassesOver {
		traits = append(traits, "passes over")
	}
	return Move{entry(&m.Decl, strings.Join(traits, ", ")), each(m.Choices, func(c *ir.Choice) Variable {
		return newVariable(&c.Decl, c.Var, &c.Domain, c.Default)
	})}
}

func edge(e *ir.Edge) Entry {
	if e.Impassable {
		return entry(&e.Decl, "impassable")
	}
	return entry(&e.Decl, "")
}

func pool(p *ir.Pool) Entry {
	switch {
	case p.Recovers != nil:
		return entry(&p.Decl, Text(p.Allowance)+", recovers "+Text(p.Recovers))
	case p.Allowance != nil:
		return entry(&p.Decl, Text(p.Allowance)+" a turn")
	default:
		return entry(&p.Decl, "")
	}
}

func phase(p *ir.Phase) Entry {
	var traits []string
	if p.Times != nil {
		traits = append(traits, "times "+Text(p.Times))
	}
	for _, c := range p.Clauses {
		traits = append(traits, c.Kind.String()+" "+c.Pool.Name+" = "+Text(c.Value))
	}
	return entry(&p.Decl, strings.Join(traits, ", "))
}

func formula(f *ir.Formula) Entry {
	if len(f.Params) == 0 {
		return entry(&f.Decl, "")
	}
	return entry(&f.Decl, "("+strings.Join(f.Params, ", ")+")")
}
