package ast

// A Plan is the steps that a test tries.
type Plan struct {
	Head
	Steps *Text `parser:"'plan' @@"`
}

// An Expect is something that must be true of an answer.
type Expect struct {
	Head
	Claim Expr `parser:"'expect' @@"`
}
