// Package ir is the checked form of a ruleset, which lang builds and interp runs: variants are
// merged, names resolved, types known and formulas expanded. Start at [Ruleset]. Nothing here
// changes once it is built, so all of it may be shared between goroutines.
package ir

import (
	"slices"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// A Ruleset is one game. Its lists are in declared order: a base's entries first, and an
// override in the place of what it replaces.
type Ruleset struct {
	Title string
	Doc   string
	// Files are the ruleset's own file, then its base, then that one's base, and then those that they use.
	Files []*source.File
	Grid  Grid

	// Vars is everything that an expression can read or a plan can set; Vars[i].Index is i.
	Vars    []*Var
	Builtin Builtins
	// Inputs, States and TurnChoices are what the file declares, without stance and facing.
	Inputs, States, TurnChoices []*Var

	// Terrains is never empty: a file that declares none has "open", which costs 1.
	Terrains, Stances []*Entry
	// TerrainProperties starts with cost, and StanceProperties, if there are stances, with level.
	// Aliases and colours are on the entries instead.
	TerrainProperties, StanceProperties []*Property
	Features                            []*Feature
	Edges                               []*Edge
	Figures                             []*Figure
	Links                               []*Link

	Pools []*Pool
	// Phases is never empty: a file that declares none has "turn".
	Phases []*Phase
	Moves  []*Move
	// Rules holds those on moves and those after a phase or turn.
	Rules       []*Rule
	Multipliers []*Rule
	Formulas    []*Formula
	Reports     []*Formula
	Tables      []*Table
	Rolls       []*Roll
	Rerolls     []*Reroll
	Profiles    []*Profile
	// Tests are those of [Ruleset.Own] only.
	Tests []*Test
	// Sketches are the maps that they name, by the name as written. interp.Compile fills them in.
	Sketches map[string]Sketch
	// ReadSketch is how they were read, for the tests of a base, whose maps are not among them.
	ReadSketch SketchReader

	Origins
}

// Decl is what every declaration has. Its spans are zero for what is built in.
type Decl struct {
	Name string
	// Doc is the comment above it, without the # signs.
	Doc string
	// NameSpan covers the name, and Span the whole declaration.
	NameSpan, Span source.Span
}

// Declared returns d, so that one function can serve every kind of declaration.
func (d *Decl) Declared() *Decl { return d }

// Names lists the names of some declarations.
func Names[T interface{ Declared() *Decl }](list []T) []string {
	names := make([]string, len(list))
	for i, x := range list {
		names[i] = x.Declared().Name
	}
	return names
}

// Grid is the shape and scale of the board. Its expressions read inputs only.
type Grid struct {
	Decl
	Kind grid.Kind
	Unit string
	// Size is the width of a cell in Unit, and Footprint the mover's width in cells.
	// Neither is nil.
	Size, Footprint *Expr
	// FourWay is whether squares have no diagonal neighbours.
	FourWay bool
}

// Geometry is how cells lie for a step without a map. Hexes lie so that a direction is one of theirs, if they can.
func (g *Grid) Geometry(direction int) grid.Geometry {
	switch {
	case g.Kind == grid.Hex && direction%60 == 30:
		return grid.OddR
	case g.Kind == grid.Hex:
		return grid.OddQ
	case g.FourWay:
		return grid.FourWay
	default:
		return grid.Squares
	}
}

// Look is how a map names a thing, and how a picture shows it.
type Look struct {
	Aliases []string
	// Color is as the file wrote it, or empty.
	Color string
}

func (l *Look) look() *Look { return l }

// Spellings lists the names and aliases by which a map may call some things.
func Spellings[T interface {
	Declared() *Decl
	look() *Look
}](list []T) []string {
	names := []string{}
	for _, x := range list {
		names = append(append(names, x.Declared().Name), x.look().Aliases...)
	}
	return names
}

// MapNames lists the spellings of all that a map may hold.
func (r *Ruleset) MapNames() []string {
	return slices.Concat(Spellings(r.Terrains), Spellings(r.Features), Spellings(r.Edges), Spellings(r.Links), Spellings(r.Figures))
}

// An Entry is a terrain or a stance.
type Entry struct {
	Decl
	Look
	Symbol value.Value
}

// A Property is one column of the terrains or the stances.
type Property struct {
	Name string
	Type Type
	// Values holds the entries that give the property, by symbol. The rest read as value.Empty.
	Values map[value.Value]*Expr
	// Crossed is crossed.NAME, for a terrain's number or boolean; else nil.
	Crossed *Var
}

// A Feature is something that a cell has beside its terrain: true or false, or a number that is
// 0 where the feature is absent.
type Feature struct {
	Decl
	Look
	// Here, From and Crossed are terrain.NAME, from.NAME and crossed.NAME.
	Here, From, Crossed *Var
}

// An Edge is something that lies between cells.
type Edge struct {
	Decl
	Look
	Impassable bool
	// Crossing is edge.NAME.
	Crossing *Var
}

// A Figure is a kind of other piece on the map.
type Figure struct {
	Decl
	Look
	// Size and Reach are in cells, read inputs only, and are never nil.
	Size, Reach *Expr
	// These count figures of this kind: occupants.NAME, crossed.NAME, near.NAME, was_near.NAME
	// and leaving.NAME.
	Occupants, Crossed, Near, WasNear, Leaving *Var
	// Distance and WasDistance are distance_to.NAME and was_distance_to.NAME.
	Distance, WasDistance *Var
	// StopsAtWalls is whether its reach ends at impassable edges and cells.
	StopsAtWalls bool
}

// A Link is a kind of connection between two cells, however far apart.
type Link struct {
	Decl
	Look
	// Taken is link.NAME.
	Taken *Var
}

// A Profile is a character or a type of unit.
type Profile struct {
	Decl
	Given []Given
}

// A Given is a profile's value for an input.
type Given struct {
	Var   *Var
	Value value.Value
	Span  source.Span
}

// A Pool is what moves are paid from.
type Pool struct {
	Decl
	Index int
	// Allowance is nil for a pool that is only counted, and Recovers unless it is a reserve.
	Allowance, Recovers *Expr
	// These are spent.NAME, spent_in_phase.NAME and left.NAME.
	Spent, SpentInPhase, Left *Var
}

// A Phase is a part of a turn.
type Phase struct {
	Decl
	Index  int
	Symbol value.Value
	// Times is nil for once.
	Times *Expr
	// Clauses are budgets and fees.
	Clauses []*Clause
}

// A Move is a way to take a step.
type Move struct {
	Decl
	Index  int
	Symbol value.Value
	// Nearest and Farthest are the range: both nil where none is given, and the same Expr where
	// it is one number. They may read the move's choices, but no fact of the step.
	Nearest, Farthest        *Expr
	RangeSpan                source.Span
	AnyDirection, PassesOver bool
	// Forced is whether only a then takes it.
	Forced bool
	// Along is the links that it goes along, or nil for a move over the grid.
	Along   []*Link
	Choices []*Choice
	// Clauses are the move's own, then those of every rule and multiplier that is on it.
	Clauses []*Clause
}

// OwnClauses returns those that stand in the move's own block.
func (m *Move) OwnClauses() []*Clause {
	return slices.DeleteFunc(slices.Clone(m.Clauses), func(c *Clause) bool { return c.Rule != nil })
}

// Linked reports whether the move goes along links. The move may be nil.
func (m *Move) Linked() bool { return m != nil && m.Along != nil }

// MayTake reports whether link.NAME is that of a kind which the move goes along.
func (m *Move) MayTake(link *Var) bool {
	return m != nil && slices.ContainsFunc(m.Along, func(l *Link) bool { return l.Taken == link })
}

// InPlace reports whether the move's range is written as 0.
func (m *Move) InPlace() bool { return m.Farthest.Is(value.Int(0)) }

// Choice returns the move's choice that v holds, or nil. The move may be nil.
func (m *Move) Choice(v *Var) *Choice {
	for i := 0; m != nil && i < len(m.Choices); i++ {
		if m.Choices[i].Var == v {
			return m.Choices[i]
		}
	}
	return nil
}

// A Choice is what the mover picks for one step. Moves whose choices have the same name and kind
// share the Var, but each has its own domain and default.
type Choice struct {
	Decl
	Var    *Var
	Domain Domain
	// Default is never nil. It reads no fact of the step and no other choice of a step.
	Default *Expr
}

// Timing says when a rule runs.
type Timing uint8

// The timings.
const (
	OnMoves Timing = iota
	AfterPhase
	AfterTurn
)

// A Rule is a group of clauses under one condition. A multiplier is a Rule with one clause.
type Rule struct {
	Decl
	Timing Timing
	// On is the moves after "on", or nil for all.
	On []*Move
	// When is nil for always.
	When    *Expr
	Clauses []*Clause
}

// A Formula is a let or a report.
type Formula struct {
	Decl
	Params []string
	// Body is nil where there are parameters: each call is expanded for its own arguments.
	Body *Expr
}
