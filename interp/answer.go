package interp

import (
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/lang"
)

// An Answer is the judgement of a plan. Its totals stop before a refused step. If the last step
// ended a phase or turn, State, Reports and what is left are as they stood before its resets.
type Answer struct {
	Legal bool `json:"legal"`
	// Cost has every pool.
	Cost Values `json:"cost"`
	// Length is the way covered, in Unit.
	Length Value  `json:"length"`
	Unit   string `json:"unit"`
	// Turns is the turn of the last step.
	Turns int `json:"turns"`
	// Left is what could still be paid in the last phase, and LeftInTurn in the rest of the turn.
	// Each has only the pools that are limited so.
	Left       Values  `json:"left"`
	LeftInTurn Values  `json:"left_in_turn"`
	Checks     []Check `json:"checks"`
	Odds
	// Effects are summed, and in alphabetical order.
	Effects Values `json:"effects"`
	// State has stance, facing, the declared state and the choices for the turn.
	State   Values `json:"state"`
	Reports Values `json:"reports"`
	Steps   []Step `json:"steps"`
	// Refusal is nil if the plan is legal.
	Refusal *Refusal `json:"refusal"`
}

// A Check is a roll that a step calls for.
type Check struct {
	Name string `json:"name"`
	// Target is nil where the rules give none.
	Target *Value `json:"target"`
	// Step is counted from 1.
	Step  int        `json:"step"`
	Place lang.Place `json:"place"`
	// Chance is that of passing one roll. It and Roll are nil where the rules have no roll for the check.
	Chance *Value `json:"chance"`
	Roll   *Roll  `json:"roll"`
}

// A Step is one move, next or end of a plan. Each repeat is a step of its own. Steps with the same
// receipt share its lists, so copy one before changing it.
type Step struct {
	// Move is a move's name, "next" or "end".
	Move string `json:"move"`
	Turn int    `json:"turn"`
	// Phase is where the step began. PhaseNumber counts the repeats of a phase that has times, from
	// 1, and is 0 for any other.
	Phase       string `json:"phase"`
	PhaseNumber int    `json:"phase_number"`
	// Cell is where a move on a map ends, or nil.
	Cell *board.Cell `json:"cell"`
	// CellName is that of the cell, on areas.
	CellName string `json:"cell_name,omitempty"`
	Choices  Values `json:"choices"`
	// Facts are those that the plan gave, or in which the map differs from a plain step.
	Facts Values `json:"facts"`
	// Price has every pool. It includes the ends of any phases that went before the step.
	Price Values `json:"price"`
	Lines []Line `json:"lines"`
	// Changes are the state that the step set.
	Changes []Consequence `json:"changes"`
	Effects []Consequence `json:"effects"`
	// Forced are the steps that this one forced, in order. Their prices are not part of this one's.
	Forced []ForcedStep `json:"forced,omitempty"`
}

// A ForcedStep is one that a then called for.
type ForcedStep struct {
	Step
	// Cause is that then.
	Cause lang.Place `json:"cause"`
	// Earlier marks one that the end of a phase forced before the plan's step was made.
	Earlier bool `json:"earlier,omitempty"`
	// Stopped, if not empty, is why the step was not taken, so that the mover stayed.
	Stopped string `json:"stopped,omitempty"`
}

// A Line is one number of a step's price, and the line of the rules that gave it.
type Line struct {
	// Kind is the clause: "cost", "multiplier", "fee", "round up", "round down", "round nearest",
	// "minimum" or "maximum".
	Kind string `json:"kind"`
	Pool string `json:"pool"`
	// Label is what a player would call the number: a terrain, a formula, a rule or the move.
	Label string `json:"label"`
	Value Value  `json:"value"`
	// Extra marks what comes on top of the move's own price: a phase's fee, or what its end costs.
	Extra bool `json:"extra"`
	lang.Place
	// Origin is where the terrain, formula or input behind the number is declared, or nil.
	Origin *lang.Place `json:"origin"`
}

// A Consequence is a new value of state, or an effect with its size.
type Consequence struct {
	Name  string     `json:"name"`
	Value Value      `json:"value"`
	Place lang.Place `json:"place"`
}

// A Refusal says why a step may not be taken.
type Refusal struct {
	// Step is counted from 1, with repeats, next and end.
	Step int `json:"step"`
	// Kind is "budget" for a step that costs more than is left, and "rule" for any other.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Price has every pool for a step that is over budget, and is otherwise empty.
	Price Values `json:"price,omitempty"`
	// Place is the line that said no. It is nil for a wall that only the map knows.
	Place *lang.Place `json:"place"`
	// Attempt is the step itself, as far as it got.
	Attempt Step `json:"attempt"`
}
