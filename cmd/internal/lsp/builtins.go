package lsp

// A builtin is a word that the language provides, with what an editor says about it.
type builtin struct{ name, meaning string }

var builtinValues = [...]builtin{
	{"move", "The move being made."},
	{"phase", "The current phase."},
	{"stance", "The mover's stance."},
	{"facing", "Where the mover faces, in degrees clockwise from north."},
	{"terrain", "The terrain being entered, or else the current one."},
	{"from", "The terrain being left, or else the current one."},
	{"distance", "How many cells the step covers; a length on a free grid."},
	{"diagonal", "Whether the step runs along a square's diagonal."},
	{"rise", "The levels that the step gains; negative downhill."},
	{"peak", "How far the highest cell on the way is above the start."},
	{"direction", "Where the step heads, in degrees clockwise from north."},
	{"bearing", "The angle between direction and facing, from 0 to 180."},
	{"corners", "How many impassable cells are beside a diagonal step."},
	{"spent", "What a pool has paid this turn."},
	{"spent_in_phase", "What a pool has paid this phase."},
	{"left", "What a pool can still pay."},
	{"crossed", "A property, feature or figure in the cells between start and end."},
	{"edge", "Whether the step crosses an edge."},
	{"occupants", "How many figures are in the cells entered."},
	{"near", "How many figures reach where the step ends."},
	{"was_near", "How many figures reached where the step began."},
	{"leaving", "How many figures reached the start, but not the end."},
}

var builtinFunctions = [...]builtin{
	{"abs", "abs(x) is x without its sign."},
	{"min", "min(a, b, …) is the least of them."},
	{"max", "max(a, b, …) is the greatest of them."},
	{"floor", "floor(x) rounds down."},
	{"ceil", "ceil(x) rounds up."},
	{"round", "round(x) rounds to the nearest whole number, halves away from zero."},
	{"clamp", "clamp(x, low, high) keeps x between the two."},
	{"chance", `chance("3d6", n) is the probability of rolling n or more.`},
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
	{"count", "count(checks) or count(steps) is how many there are."},
}

func builtinMeaning(name string) string {
	for _, list := range [][]builtin{builtinValues[:], builtinFunctions[:], {{"cost", "What it costs to enter the terrain."}, {"level", "The level of the stance."}}} {
		for _, b := range list {
			if b.name == name {
				return b.meaning
			}
		}
	}
	return ""
}
