package ast

// A Place is where a statement may stand: at the top of a file, or in one kind of block.
type Place uint16

// The places. A Form's In is a set of them.
const (
	InFile Place = 1 << iota
	InMove
	InRule
	InAfterRule
	InPhase
	InTest
	InSettings
	InTable
)

// Subject is what follows a keyword.
type Subject uint8

// The subjects.
const (
	Nothing Subject = iota
	OneName
	ManyNames
	MaybePool
	OneText
	OneExpr
)

// A Form is the way in which one kind of statement is written.
type Form struct {
	Keyword string
	In      Place
	Subject Subject
	// Parts are the signs and words that may each lead a further part, and Needs is one that must.
	Parts []string
	Needs string
	// Block is what its braces hold, or 0 if it has none.
	Block   Place
	Example string
	// Meaning is one sentence for an editor to show.
	Meaning string
}

// Forms returns every form. The caller must not change them.
func Forms() []Form { return forms[:] }

// FormOf returns the form of a keyword in any of those places, or nil.
func FormOf(keyword string, in Place) *Form {
	for i := range forms {
		if f := &forms[i]; f.In&in != 0 && f.Keyword == keyword {
			return f
		}
	}
	return nil
}

// Holds returns what kind of statement the block of a declaration holds.
func (s *Statement) Holds() Place {
	switch f := FormOf(s.Keyword.Text, InFile); {
	case f == nil:
		return 0
	case f.Block == InRule && s.After.Text != "":
		return InAfterRule
	default:
		return f.Block
	}
}

const (
	onMoves  = InMove | InRule
	anyRules = onMoves | InAfterRule
)

var forms = [...]Form{
	{"ruleset", InFile, OneText, []string{"extends"}, "", 0, `ruleset "My game"`, "Gives the title, and the base that this file is a variant of."},
	{"grid", InFile, OneName, nil, "", InSettings, `grid square { size = 5; unit = "ft" }`, "Says whether the board is square, hex or free, and how wide a cell is."},
	{"input", InFile, OneName, []string{":", "..", "step", "|", "="}, "", 0, "input speed: 1..12 = 6", "A value that each question supplies."},
	{"state", InFile, OneName, []string{":", "..", "step", "|", "=", "clamped", "resets each"}, "", 0, "state heat: 0..3 = 0 resets each turn", "A value that moves change."},
	{"choose", InFile, OneName, []string{":", "..", "step", "|", "=", "each"}, "each", 0, "choose pace: slow | fast each turn", "Something the mover picks for a whole turn."},
	{"terrain", InFile, ManyNames, []string{"="}, "=", InSettings, "terrain mud = 2 { wet = true }", "A kind of ground, with the cost to enter it."},
	{"stance", InFile, ManyNames, []string{"="}, "=", InSettings, "stance prone = 1", "A posture, with its level."},
	{"feature", InFile, ManyNames, []string{":", "..", "step", "|"}, "", InSettings, "feature road", "Something that a cell has beside its terrain."},
	{"edge", InFile, ManyNames, []string{"="}, "", InSettings, "edge fence = impassable", "Something that lies between cells."},
	{"figure", InFile, ManyNames, nil, "", InSettings, "figure enemy { reach = 1 }", "A kind of other piece on the map."},
	{"footprint", InFile, Nothing, []string{"="}, "=", 0, "footprint = 2", "The mover's width in cells."},
	{"pool", InFile, OneName, []string{"="}, "", InSettings, "pool movement = 6", "What moves are paid from."},
	{"phase", InFile, OneName, []string{"times"}, "", InPhase, "phase stride { budget = 6 }", "A part of a turn."},
	{"move", InFile, OneName, nil, "", InMove, "move walk { cost = terrain.cost }", "A way to take a step."},
	{"rule", InFile, OneName, []string{"on", "after", "when"}, "", InRule, "rule uphill on walk when rise > 0 { cost = 1 }", "Clauses that are added to moves, or run after a phase or turn."},
	{"multiplier", InFile, OneName, []string{"=", "of", "worst of", "on", "when"}, "=", 0, "multiplier crawling = 2 on walk when stance == prone", "Scales the cost of moves."},
	{"let", InFile, OneName, []string{"="}, "=", 0, "let sprint = speed * 2", "A named formula."},
	{"report", InFile, OneName, []string{"="}, "=", 0, "report cover = 2", "A formula that is shown with every answer."},
	{"table", InFile, OneName, nil, "", InTable, "table wind { | weather | drag | … }", "Rows of values, looked up by the first column."},
	{"test", InFile, OneText, nil, "", InTest, `test "a step costs 1" { plan "walk"; expect legal }`, "A plan, and what its answer must be."},

	{"cost", anyRules, MaybePool, []string{"=", "when"}, "=", 0, "cost = terrain.cost", "Adds to the price, before multipliers."},
	{"fee", anyRules | InPhase, MaybePool, []string{"=", "when"}, "=", 0, "fee = 1", "Adds to the price, after multipliers."},
	{"budget", onMoves | InPhase, MaybePool, []string{"=", "when"}, "=", 0, "budget = 6", "The most that may be spent."},
	{"forbid", anyRules, OneText, []string{"when"}, "", 0, `forbid "too steep" when rise > 1`, "Refuses the step, for that reason."},
	{"set", anyRules, OneName, []string{"=", "when"}, "=", 0, "set stance = prone", "Gives a state a new value."},
	{"add", anyRules, OneName, []string{"=", "when"}, "=", 0, "add heat = 1", "Adds to a state."},
	{"check", anyRules, OneText, []string{"=", "when"}, "", 0, `check "Balance" = 10`, "Calls for a roll, against that target."},
	{"effect", anyRules, OneName, []string{"=", "when"}, "", 0, "effect fall = 1", "Records a consequence."},
	{"range", InMove, Nothing, []string{"=", ".."}, "=", 0, "range = 1..3", "How many cells the move covers."},
	{"any direction", InMove, Nothing, nil, "", 0, "any direction", "The move may go to any cell in range."},
	{"passes over", InMove, Nothing, nil, "", 0, "passes over", "The move may cross impassable cells."},
	{"choose", InMove, OneName, []string{":", "..", "step", "|", "="}, "", 0, "choose to: stance", "Something the mover picks for this step."},
	{"spans", onMoves, ManyNames, []string{"when"}, "", 0, "spans stride, sprint", "The move may take what it lacks from the next of these phases."},
	{"round up", onMoves, MaybePool, []string{"to", "when"}, "", 0, "round up to 5", "Rounds the price up to a multiple."},
	{"round down", onMoves, MaybePool, []string{"to", "when"}, "", 0, "round down to 5", "Rounds the price down to a multiple."},
	{"round nearest", onMoves, MaybePool, []string{"to", "when"}, "", 0, "round nearest to 5", "Rounds the price to the nearest multiple."},
	{"minimum", onMoves, MaybePool, []string{"=", "when"}, "=", 0, "minimum = 1", "The least that the price may be."},
	{"maximum", onMoves, MaybePool, []string{"=", "when"}, "=", 0, "maximum = 4", "The most that the price may be."},

	{"plan", InTest, OneText, nil, "", 0, `plan "walk x2"`, "The steps to try."},
	{"expect", InTest, OneExpr, nil, "", 0, "expect cost.movement == 2", "Something that must be true of the plan's answer."},
}
