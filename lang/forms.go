package lang

import "github.com/rulec/rulec/lang/ast"

// An enclosure is where a statement may stand: at the top of a file, or in one kind of block.
type enclosure uint16

const (
	inFile enclosure = 1 << iota
	inMove
	inRule
	inAfterRule
	inPhase
	inTest
	inSettings
	inTable

	onMoves  = inMove | inRule
	anyRules = onMoves | inAfterRule
	anywhere = ^enclosure(0)
)

// listForms ties each keyword to its production, where it may stand, and what its block holds.
func listForms() []*form {
	return []*form{
		newForm("ruleset", &ast.Ruleset{}, inFile, 0, `ruleset "My game"`, "Gives the title, and the base that this file is a variant of."),
		newForm("module", &ast.Module{}, inFile, 0, `module "Weather"`, "Gives the title of rules that any game may use, if it has the names that they read."),
		newForm("use", &ast.Use{}, inFile, 0, `use "weather.rule"`, "Adds a module, or a variant of the game that this file extends."),
		newForm("grid", &ast.Grid{}, inFile, inSettings, `grid square { size = 5; unit = "ft" }`, "Says whether the board is square, hex, free or areas, and how wide a cell is."),
		newForm("input", &ast.Input{}, inFile, 0, "input speed: 1..12 = 6", "A value that each question supplies."),
		newForm("state", &ast.State{}, inFile, 0, "state heat: 0..3 = 0 resets each turn", "A value that moves change."),
		newForm("choose", &ast.TurnChoice{}, inFile, 0, "choose pace: slow | fast each turn", "Something the mover picks for a whole turn."),
		newForm("terrain", &ast.Terrain{}, inFile, inSettings, "terrain mud = 2 { wet = true }", "A kind of ground, with the cost to enter it."),
		newForm("stance", &ast.Stance{}, inFile, inSettings, "stance prone = 1", "A posture, with its level."),
		newForm("feature", &ast.Feature{}, inFile, inSettings, "feature road", "Something that a cell has beside its terrain."),
		newForm("edge", &ast.Edge{}, inFile, inSettings, "edge fence = impassable", "Something that lies between cells."),
		newForm("figure", &ast.Figure{}, inFile, inSettings, "figure enemy { reach = 1 }", "A kind of other piece on the map."),
		newForm("link", &ast.Link{}, inFile, inSettings, "link stairs", "A kind of connection between two cells, however far apart."),
		newForm("footprint", &ast.Footprint{}, inFile, 0, "footprint = 2", "The mover's width in cells."),
		newForm("pool", &ast.Pool{}, inFile, inSettings, "pool movement = 6", "What moves are paid from."),
		newForm("phase", &ast.Phase{}, inFile, inPhase, "phase stride { budget = 6 }", "A part of a turn."),
		newForm("move", &ast.Move{}, inFile, inMove, "move walk { cost = terrain.cost }", "A way to take a step."),
		newForm("rule", &ast.Rule{}, inFile, inRule, "rule uphill on walk when rise > 0 { cost = 1 }", "Clauses that are added to moves, or run after a phase or turn."),
		newForm("multiplier", &ast.Multiplier{}, inFile, 0, "multiplier crawling = 2 on walk when stance == prone", "Scales the cost of moves."),
		newForm("roll", &ast.Roll{}, inFile, 0, `roll "Dodge" = chance("d6", target)`, "The chance, from 0 to 1, that a check of that name passes."),
		newForm("reroll", &ast.Reroll{}, inFile, 0, `reroll luck = 1 on "Dodge"`, "So many failed checks in each turn are rolled once more."),
		newForm("let", &ast.Let{}, inFile, 0, "let sprint = speed * 2", "A named formula."),
		newForm("report", &ast.Report{}, inFile, 0, "report cover = 2", "A formula that is shown with every answer."),
		newForm("table", &ast.Table{}, inFile, inTable, "table wind { | weather | drag | … }", "Rows of values, looked up by the first column."),
		newForm("profile", &ast.Profile{}, inFile, inSettings, `profile "Dwarf" { speed = 4 }`, "A character or a type of unit, with its values for inputs."),
		newForm("test", &ast.Test{}, inFile, inTest, `test "a step costs 1" { plan "walk"; expect legal }`, "A plan, and what its answer must be."),

		newForm("cost", &ast.Cost{}, anyRules, 0, "cost = terrain.cost", "Adds to the price, before multipliers."),
		newForm("fee", &ast.Fee{}, anyRules|inPhase, 0, "fee = 1", "Adds to the price, after multipliers."),
		newForm("budget", &ast.Budget{}, onMoves|inPhase, 0, "budget = 6", "The most that may be spent."),
		newForm("forbid", &ast.Forbid{}, anyRules, 0, `forbid "too steep" when rise > 1`, "Refuses the step, for that reason."),
		newForm("set", &ast.Set{}, anyRules, 0, "set stance = prone", "Gives a state a new value."),
		newForm("add", &ast.Add{}, anyRules, 0, "add heat = 1", "Adds to a state."),
		newForm("check", &ast.Check{}, anyRules, 0, `check "Balance" = 10`, "Calls for a roll, against that target."),
		newForm("effect", &ast.Effect{}, anyRules, 0, "effect fall = 1", "Records a consequence."),
		newForm("then", &ast.Then{}, anyRules, 0, "then slide toward 90 times 2", "The mover must then take a step of that move."),
		newForm("range", &ast.Range{}, inMove, 0, "range = 1..3", "How many cells the move covers."),
		newForm("any direction", &ast.Trait{}, inMove, 0, "any direction", "The move may go to any cell in range."),
		newForm("passes over", &ast.Trait{}, inMove, 0, "passes over", "The move may cross impassable cells."),
		newForm("along", &ast.Along{}, inMove, 0, "along stairs", "The move goes only along such links."),
		newForm("forced", &ast.Trait{}, inMove, 0, "forced", "Nobody chooses the move: only a then takes it."),
		newForm("choose", &ast.StepChoice{}, inMove, 0, "choose to: stance", "Something the mover picks for this step."),
		newForm("spans", &ast.Spans{}, onMoves, 0, "spans stride, sprint", "The move may take what it lacks from the next of these phases."),
		newForm("round up", &ast.Round{}, onMoves, 0, "round up to 5", "Rounds the price up to a multiple."),
		newForm("round down", &ast.Round{}, onMoves, 0, "round down to 5", "Rounds the price down to a multiple."),
		newForm("round nearest", &ast.Round{}, onMoves, 0, "round nearest to 5", "Rounds the price to the nearest multiple."),
		newForm("minimum", &ast.Minimum{}, onMoves, 0, "minimum = 1", "The least that the price may be."),
		newForm("maximum", &ast.Maximum{}, onMoves, 0, "maximum = 4", "The most that the price may be."),

		newForm("plan", &ast.Plan{}, inTest, 0, `plan "walk x2"`, "The steps to try."),
		newForm("expect", &ast.Expect{}, inTest, 0, "expect cost.movement == 2", "Something that must be true of the plan's answer."),
		newForm("for", &ast.For{}, inTest, 0, "for terrain, speed: 1..6", "The test must hold for every combination of these."),
		newForm("map", &ast.Map{}, inTest, 0, `map "bridge.sketch"`, "The sketch on which the test's plans and searches run."),
		newForm("from", &ast.From{}, inTest, 0, `from "camp"`, "The place where the test's plans and searches start."),
		newForm("as", &ast.As{}, inTest, 0, `as "Dwarf"`, "The profile whose values the test's plans and searches take."),
		newForm("reach", &ast.Reach{}, inTest, 0, `reach "speed=4"`, "Searches for every cell that the mover can get to."),
		newForm("path", &ast.Path{}, inTest, 0, `path "goal" "speed=4"`, "Searches for the best route to a place."),

		newForm("", &ast.Setting{}, inSettings, 0, "wet = true", ""),
		newForm("", &ast.Row{}, inTable, 0, "| rain | 2 |", ""),
		newForm("", &ast.Remove{}, 0, 0, "", ""),
	}
}
