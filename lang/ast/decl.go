package ast

// A Ruleset gives the title, and the base of a variant: a bundled game's name, or a path.
type Ruleset struct {
	DeclHead
	Title   *Text `parser:"'ruleset' @@"`
	Extends Word  `parser:"('extends' @@)?"`
}

// A Module stands in place of a Ruleset, in a file of rules for any game that has the names they use.
type Module struct {
	DeclHead
	Title *Text `parser:"'module' @@"`
}

// A Use adds a module or a variant: a bundled one by its name, or a path.
type Use struct {
	DeclHead
	Source Word `parser:"'use' @@"`
}

// A Profile is a character or a type of unit, with values for some inputs.
type Profile struct {
	DeclHead
	Name     Word `parser:"'profile' @@"`
	Settings []*Setting
}

// A Grid says whether the board is square, hex, free or areas.
type Grid struct {
	DeclHead
	Kind     *Ident `parser:"'grid' @@"`
	Settings []*Setting
}

// An Input is a value that each question supplies. Value is its default, and Rolled its dice.
type Input struct {
	DeclHead
	Name   *Ident  `parser:"'input' @@"`
	Domain *Domain `parser:"(':' @@)?"`
	Value  Expr    `parser:"('=' @@)?"`
	Rolled *Text   `parser:"('rolled' @@)?"`
}

// A State is a value that moves change. Value is what it starts as.
type State struct {
	DeclHead
	Name       *Ident  `parser:"'state' @@"`
	Domain     *Domain `parser:"(':' @@)?"`
	Value      Expr    `parser:"('=' @@)?"`
	Clamped    bool    `parser:"@'clamped'?"`
	ResetsEach string  `parser:"('resets each' @('phase' | 'turn'))?"`
}

// A TurnChoice is something that the mover picks for a whole turn. Value is its default.
type TurnChoice struct {
	DeclHead
	Name   *Ident  `parser:"'choose' @@"`
	Domain *Domain `parser:"(':' @@)?"`
	Value  Expr    `parser:"('=' @@)?"`
	Each   string  `parser:"'each' @'turn'"`
}

// A Domain is the values that something may take: either a range from Low to High, or Members.
// The domains stance and terrain are one member of that name.
type Domain struct {
	Extent
	Low     Expr   `parser:"  @@"`
	High    Expr   `parser:"  '..' @@"`
	Step    Expr   `parser:"  ('step' @@)?"`
	Members []Expr `parser:"| @@ ('|' @@)*"`
}

// A Terrain is one or more kinds of ground, with the cost to enter them.
type Terrain struct {
	DeclHead
	Names    []*Ident `parser:"'terrain' @@ (',' @@)*"`
	Cost     Expr     `parser:"'=' @@"`
	Settings []*Setting
}

// A Stance is one or more postures, with their level.
type Stance struct {
	DeclHead
	Names    []*Ident `parser:"'stance' @@ (',' @@)*"`
	Level    Expr     `parser:"'=' @@"`
	Settings []*Setting
}

// A Feature is something that a cell has beside its terrain.
type Feature struct {
	DeclHead
	Names    []*Ident `parser:"'feature' @@ (',' @@)*"`
	Domain   *Domain  `parser:"(':' @@)?"`
	Settings []*Setting
}

// An Edge is something that lies between cells. Value may be impassable.
type Edge struct {
	DeclHead
	Names    []*Ident `parser:"'edge' @@ (',' @@)*"`
	Value    Expr     `parser:"('=' @@)?"`
	Settings []*Setting
}

// A Figure is a kind of other piece on the map.
type Figure struct {
	DeclHead
	Names    []*Ident `parser:"'figure' @@ (',' @@)*"`
	Settings []*Setting
}

// A Link is a kind of connection between two cells, however far apart.
type Link struct {
	DeclHead
	Names    []*Ident `parser:"'link' @@ (',' @@)*"`
	Settings []*Setting
}

// A Footprint is the mover's width in cells.
type Footprint struct {
	DeclHead
	Value Expr `parser:"'footprint' '=' @@"`
}

// A Pool is what moves are paid from.
type Pool struct {
	DeclHead
	Name      *Ident `parser:"'pool' @@"`
	Allowance Expr   `parser:"('=' @@)?"`
	Settings  []*Setting
}

// A Setting is a line in the block of a terrain, a grid and the like, such as wet = true.
type Setting struct {
	Head
	Name  *Ident `parser:"@@"`
	Value Expr   `parser:"'=' @@"`
}

// A Phase is a part of a turn, with its budgets and fees.
type Phase struct {
	DeclHead
	Name  *Ident `parser:"'phase' @@"`
	Times Expr   `parser:"('times' @@)?"`
	Body  []Stmt
}

// A Move is a way to take a step, with its clauses.
type Move struct {
	DeclHead
	Name *Ident `parser:"'move' @@"`
	Body []Stmt
}

// A Rule is clauses that are added to moves, or that run after a phase or turn.
type Rule struct {
	DeclHead
	Name  *Ident   `parser:"'rule' @@"`
	On    []*Ident `parser:"('on' @@ (',' @@)*)?"`
	After string   `parser:"('after' @('phase' | 'turn'))?"`
	When  Expr     `parser:"('when' @@)?"`
	Body  []Stmt
}

// A Multiplier scales the cost of moves. Of those in one Group, only the highest counts.
type Multiplier struct {
	DeclHead
	Name  *Ident   `parser:"'multiplier' @@"`
	Value Expr     `parser:"'=' @@"`
	Pool  *Ident   `parser:"('of' @@)?"`
	Group *Ident   `parser:"('worst of' @@)?"`
	On    []*Ident `parser:"('on' @@ (',' @@)*)?"`
	When  Expr     `parser:"('when' @@)?"`
}

// A Roll gives the chance that a check with one of its Names passes.
type Roll struct {
	DeclHead
	Names []Word `parser:"'roll' @@ (',' @@)*"`
	Value Expr   `parser:"'=' @@"`
}

// A Reroll lets Count failed checks in each turn be rolled once more.
type Reroll struct {
	DeclHead
	Name  *Ident `parser:"'reroll' @@"`
	Count Expr   `parser:"'=' @@"`
	On    []Word `parser:"('on' @@ (',' @@)*)?"`
	When  Expr   `parser:"('when' @@)?"`
}

// A Let is a named formula.
type Let struct {
	DeclHead
	Name   *Ident   `parser:"'let' @@"`
	Params []*Ident `parser:"('(' (@@ (',' @@)*)? ')')?"`
	Value  Expr     `parser:"'=' @@"`
}

// A Report is a formula that is shown with every answer.
type Report struct {
	DeclHead
	Name  *Ident `parser:"'report' @@"`
	Value Expr   `parser:"'=' @@"`
}

// A Table is rows of values. The first names the columns, and a line of dashes is left out.
type Table struct {
	DeclHead
	Name *Ident `parser:"'table' @@"`
	Rows []*Row
}

// A Row is a line of a table.
type Row struct {
	Head
	Cells []Expr `parser:"('|' @@?)+"`
}

// A Test is plans, and what their answers must be.
type Test struct {
	DeclHead
	Title *Text `parser:"'test' @@"`
	Body  []Stmt
}

// A Remove drops declarations of the base. Kind is their keyword. The grid and the footprint
// need no name, and a test, a roll or a profile goes by its Title.
type Remove struct {
	DeclHead
	Kind  *Ident   `parser:"'remove' @@"`
	Names []*Ident `parser:"( @@ (',' @@)*"`
	Title *Text    `parser:"| @@ )?"`
}
