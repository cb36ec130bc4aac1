package grid

import "github.com/rulec/rulec/internal/source"

// A Fallback is what a format means by a name that a ruleset lacks.
type Fallback struct {
	// Names are tried in its place, in order. Where the rules have none of them, the cell is of
	// their first terrain, if the name is known at all.
	Names  []string
	Ground Ground
}

// Ground is what a format says of moving through a cell.
type Ground uint8

// The kinds of ground.
const (
	// Unknown ground is an error unless the rules know one of its names.
	Unknown Ground = iota
	// Plain ground is in nobody's way.
	Plain
	// Water is crossed only by what is already in it, and is not left.
	Water
	// Solid ground is not entered.
	Solid
)

// A Note says how a file was read where it could be read otherwise.
type Note struct {
	Text  source.Phrase
	Place source.Place
	When  When
	// Name is the label that the note is about, which is "" for empty cells.
	Name string
}

// When says to which answers a note belongs.
type When uint8

// The occasions for a note. All but Always need its Name to be one that the rules and the question
// say nothing about.
const (
	Always When = iota
	// Unnamed is for every answer.
	Unnamed
	// Entered is for an answer that enters a cell of that name.
	Entered
	// Crossed is for an answer that crosses an edge of that name.
	Crossed
)
