package ast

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
