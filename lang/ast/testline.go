package ast

// A Plan is the steps that a test tries. As names its answer, here and in the searches.
type Plan struct {
	Head
	Steps *Text  `parser:"'plan' @@"`
	As    *Ident `parser:"('as' @@)?"`
}

// An Expect is something that must be true of an answer.
type Expect struct {
	Head
	Claim Expr `parser:"'expect' @@"`
	When  Expr `parser:"('when' @@)?"`
}

// A Map is the sketch on which a test's plans and searches run, and the place where they start.
type Map struct {
	Head
	File *Text `parser:"'map' @@"`
	From *Text `parser:"('from' @@)?"`
}

// A From is the place where a test's plans and searches start.
type From struct {
	Head
	Place *Text `parser:"'from' @@"`
}

// An As names the profile whose values the plans and searches below it take.
type As struct {
	Head
	Profile *Text `parser:"'as' @@"`
}

// A Reach is a test's search for every cell that the mover can get to.
type Reach struct {
	Head
	Settings  *Text    `parser:"'reach' @@?"`
	Turns     Expr     `parser:"('turns' @@)?"`
	Moves     []*Ident `parser:"('moves' @@ (',' @@)*)?"`
	Safe      bool     `parser:"@'safe'?"`
	Likeliest bool     `parser:"@'likeliest'?"`
	Where     *Text    `parser:"('where' @@)?"`
	As        *Ident   `parser:"('as' @@)?"`
}

// A Path is a test's search for the best route to a place.
type Path struct {
	Head
	Place     *Text    `parser:"'path' @@"`
	Settings  *Text    `parser:"@@?"`
	Turns     Expr     `parser:"('turns' @@)?"`
	Minimize  *Ident   `parser:"('minimize' @@)?"`
	Moves     []*Ident `parser:"('moves' @@ (',' @@)*)?"`
	Safe      bool     `parser:"@'safe'?"`
	Likeliest bool     `parser:"@'likeliest'?"`
	Where     *Text    `parser:"('where' @@)?"`
	As        *Ident   `parser:"('as' @@)?"`
}

// A For makes a test hold for every combination of the values of some variables.
type For struct {
	Head
	Bindings []*Binding `parser:"'for' @@ (',' @@)*"`
}

// A Binding is one variable of a [For]: a name, or a fact such as near.enemy. With a nil Domain,
// it takes its own values.
type Binding struct {
	Extent
	Var    Expr    `parser:"@@"`
	Domain *Domain `parser:"(':' @@)?"`
}
