package lsp

import (
	"strings"

	"github.com/rulec/rulec/internal/ir"
)

// A builtin is a word that the language provides, with what an editor says about it.
type builtin struct{ name, meaning string }

func builtinValues() (all []builtin) {
	for _, b := range ir.AllBuiltins() {
		if b.Meaning != "" {
			all = append(all, builtin{strings.TrimSuffix(b.Name, "."), b.Meaning})
		}
	}
	return all
}

func builtinFunctions() (all []builtin) {
	for _, f := range ir.Functions() {
		all = append(all, builtin{f.Name, f.Meaning})
	}
	return all
}

var answerFields = [...]builtin{
	{"legal", "Whether every step was taken."},
	{"cost", "What the plan paid, pool by pool."},
	{"length", "How far the plan went."},
	{"turns", "The turn of the last step."},
	{"effects", "The sum of each effect."},
	{"checks", "The rolls that were called for."},
	{"state", "The state after the plan."},
	{"reports", "The reports after the plan."},
	{"refusal", "The step that was refused, and why."},
	{"steps", "The steps that were taken."},
	{"cells", "How many cells the reach found."},
	{"farthest", "How many cells away the farthest of the reach is."},
	{"reaches", `reaches("camp") is whether the reach has that place or cell.`},
	{"found", "Whether the path found a route."},
	{"count", "count(checks) or count(steps) is how many there are."},
}

func builtinMeaning(name string) string {
	for _, list := range [][]builtin{builtinValues(), builtinFunctions(), {{"cost", "What it costs to enter the terrain."}, {"level", "The level of the stance."}}} {
		for _, b := range list {
			if b.name == name {
				return b.meaning
			}
		}
	}
	return ""
}
