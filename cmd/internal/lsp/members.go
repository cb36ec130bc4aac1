package lsp

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// members offers what may follow a full stop.
func (c *completer) members() {
	owner := c.back(2)
	if owner == "]" {
		owner = c.back(c.opener(3) + 1)
		if t := c.table(owner); t != nil && len(t.Columns) > 0 {
			c.words("column", append(slices.Clone(t.Columns[1:]), t.Columns[0])...)
			return
		}
	}
	if in[*ast.Test](c.cursor) && c.answerMembers(owner) {
		return
	}
	holds, known := []value.Value{value.Sym(owner)}, false
	if v := c.variable(owner); v != nil {
		holds, known = v.Type.Symbols, true
	}
	among := func(entries []*ir.Entry) bool {
		return slices.ContainsFunc(entries, func(e *ir.Entry) bool { return slices.Contains(holds, e.Symbol) })
	}
	if among(c.Terrains) {
		c.properties(c.TerrainProperties)
	}
	if among(c.Stances) {
		c.properties(c.StanceProperties)
	}
	c.dotted(owner + ".")
	// A parameter or a formula may be either a terrain or a stance.
	if isNumber := strings.Trim(owner, "0123456789") == ""; len(c.items) == 0 && !known && !isNumber && builtinMeaning(owner) == "" {
		c.properties(c.TerrainProperties)
		c.properties(c.StanceProperties)
	}
}

// dotted offers the rest of the built-in names that start with a prefix.
func (c *completer) dotted(prefix string) {
	for _, v := range c.Vars {
		if rest, ok := strings.CutPrefix(v.Name, prefix); ok {
			c.words("property", rest)
		}
	}
}

// answerMembers offers the parts of an answer's field, and reports whether owner is one.
func (c *completer) answerMembers(owner string) bool {
	switch owner {
	case "cost", "price":
		c.declared("pool")
	case "effects":
		c.declared("effect")
	case "reports":
		c.declared("report")
	case "state":
		c.declared("state")
		c.words("builtin", "stance", "facing")
	case "refusal":
		c.words("property", "step", "kind", "message", "price")
	case "checks":
		c.words("property", "name", "target", "step")
	case "steps":
		c.words("property", "turn", "phase")
	default:
		return false
	}
	return true
}

// inPlan offers moves where a step begins, the values of a variable after its =, and else what can
// be set. The settings of a search are a plan without steps.
func (c *completer) inPlan(hasSteps bool) {
	step := strings.TrimLeft(c.quoted[strings.LastIndexAny(c.quoted, ";\r\n")+1:], " \t")
	last := step[strings.LastIndexAny(step, " \t")+1:]
	if name, ok := strings.CutSuffix(last, "="); ok {
		if v := c.variable(name); v != nil {
			c.symbols(v.Domain.Values)
		}
		return
	}
	if last != "" {
		c.dotted(last)
		return
	}
	named := slices.IndexFunc(c.Moves, func(m *ir.Move) bool { return slices.Contains(strings.Fields(step), m.Name) })
	if named < 0 && hasSteps {
		c.declared("move")
		c.words("keyword", "next", "end")
	} else if named >= 0 {
		for _, choice := range c.Moves[named].Choices {
			c.offer(choice.Name, "choose", "choice", choice.Doc)
		}
	}
	for _, v := range slices.Concat(c.Inputs, c.TurnChoices, c.States, c.Vars) {
		if v.Role != ir.Ledger && v.Role != ir.StepChoice && v != c.Builtin.Move {
			c.offer(v.Name, "input", "name=value", v.Doc)
		}
	}
}
