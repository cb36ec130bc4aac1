package ast

// A Cost adds to the price, before multipliers. Here and in the other clauses, a nil Pool is the
// first pool, and a nil When is always.
type Cost struct {
	Head
	Pool  *Ident `parser:"'cost' @@?"`
	Value Expr   `parser:"'=' @@"`
	When  Expr   `parser:"('when' @@)?"`
}

// A Fee adds to the price, after multipliers.
type Fee struct {
	Head
	Pool  *Ident `parser:"'fee' @@?"`
	Value Expr   `parser:"'=' @@"`
	When  Expr   `parser:"('when' @@)?"`
}

// A Budget is the most that a phase, or a turn with this move in it, may spend.
type Budget struct {
	Head
	Pool  *Ident `parser:"'budget' @@?"`
	Value Expr   `parser:"'=' @@"`
	When  Expr   `parser:"('when' @@)?"`
}

// A Minimum is the least that the price may be.
type Minimum struct {
	Head
	Pool  *Ident `parser:"'minimum' @@?"`
	Value Expr   `parser:"'=' @@"`
	When  Expr   `parser:"('when' @@)?"`
}

// A Maximum is the most that the price may be.
type Maximum struct {
	Head
	Pool  *Ident `parser:"'maximum' @@?"`
	Value Expr   `parser:"'=' @@"`
	When  Expr   `parser:"('when' @@)?"`
}

// A Round rounds the price to a multiple of To. Its Keyword says which way.
type Round struct {
	Head
	Pool *Ident `parser:"('round up' | 'round down' | 'round nearest') @@?"`
	To   Expr   `parser:"('to' @@)?"`
	When Expr   `parser:"('when' @@)?"`
}

// A Forbid refuses the step.
type Forbid struct {
	Head
	Reason *Text `parser:"'forbid' @@"`
	When   Expr  `parser:"('when' @@)?"`
}

// A Set gives a state a new value.
type Set struct {
	Head
	State *Ident `parser:"'set' @@"`
	Value Expr   `parser:"'=' @@"`
	When  Expr   `parser:"('when' @@)?"`
}

// An Add adds to a state.
type Add struct {
	Head
	State *Ident `parser:"'add' @@"`
	Value Expr   `parser:"'=' @@"`
	When  Expr   `parser:"('when' @@)?"`
}

// A Check calls for a roll.
type Check struct {
	Head
	Title  Word `parser:"'check' @@"`
	Target Expr `parser:"('=' @@)?"`
	When   Expr `parser:"('when' @@)?"`
}

// An Effect records a consequence.
type Effect struct {
	Head
	Name  *Ident `parser:"'effect' @@"`
	Value Expr   `parser:"('=' @@)?"`
	When  Expr   `parser:"('when' @@)?"`
}

// A Spans lets a step take what it lacks from the next of its phases.
type Spans struct {
	Head
	Phases []*Ident `parser:"'spans' @@ (',' @@)*"`
	When   Expr     `parser:"('when' @@)?"`
}

// A Range is how many cells a move covers. High is nil where that is one number.
type Range struct {
	Head
	Low  Expr `parser:"'range' '=' @@"`
	High Expr `parser:"('..' @@)?"`
}

// An Along keeps a move to some kinds of link.
type Along struct {
	Head
	Links []*Ident `parser:"'along' @@ (',' @@)*"`
}

// A Then makes the mover take a step of a move, so many Times.
type Then struct {
	Head
	Move   *Ident `parser:"'then' @@"`
	Toward Expr   `parser:"('toward' @@)?"`
	Times  Expr   `parser:"('times' @@)?"`
	When   Expr   `parser:"('when' @@)?"`
}

// A Trait is a clause of a move that is only its keyword.
type Trait struct {
	Head
	Kind string `parser:"@('any direction' | 'passes over' | 'forced')"`
}

// A StepChoice is something that the mover picks for one step. Value is its default.
type StepChoice struct {
	Head
	Name   *Ident  `parser:"'choose' @@"`
	Domain *Domain `parser:"(':' @@)?"`
	Value  Expr    `parser:"('=' @@)?"`
}
