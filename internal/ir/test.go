package ir

import (
	"github.com/rulec/rulec/internal/source"
)

// A Test is a test block. Its Name is the title.
type Test struct {
	Decl
	// For holds what the test varies. It must pass for every combination.
	For    []*Varied
	Trials []*Trial
}

// A Varied is one name after a test's "for".
type Varied struct {
	Var  *Var
	Span source.Span
	// Domain is nil where the test leaves it to the variable's own.
	Domain *Domain
}

// Question is what a trial asks.
type Question uint8

// The questions.
const (
	AskPlan Question = iota
	AskReach
	AskPath
)

// A Trial is one plan or search of a test, with what is expected of it. A test with neither has
// one Trial, whose Plan is empty.
type Trial struct {
	Asks Question
	// Span covers the line that asks, and Name is what follows its "as", or empty.
	Span, NameSpan source.Span
	Name           string
	// Plan is the steps, or a search's settings. Map is a sketch, From the start and Goal a path's end.
	Plan, Map, From, Goal Quote
	// Profile, if not nil, gives the values that the plan leaves unsaid.
	Profile *Profile
	// These are a search's options, as in a query.
	Turns           int
	Moves           []*Move
	Safe, Likeliest bool
	Minimize        string
	Where           Quote

	Expects []Expect
}

// A Sketch is a map that a test names, or why it could not be had.
type Sketch struct {
	source.Input
	Err error
}

// A SketchReader reads the map that the tests in the file from call name.
type SketchReader func(from, name string) (source.Input, error)

// A Quote is a text, with a span over what stands between its quotes. The zero Quote is absent.
type Quote struct {
	Text string
	Span source.Span
}

// Given reports whether the quote is there, though it may be empty.
func (q Quote) Given() bool { return q.Span.File != nil }

// OnGround reports whether the trial takes place on a map or on open ground, which give its facts.
func (t *Trial) OnGround() bool { return t.Asks != AskPlan || t.Map.Given() || t.From.Given() }

// An Expect is a claim about answers. When is nil for always.
type Expect struct{ Claim, When *Expr }

// Field is a part of a trial's answer. An expect's own state.NAME and reports.NAME are plain OpVar
// and OpFormula.
type Field uint8

// The fields. Where nothing was refused, the refusal's fields are 0 or empty.
const (
	FieldLegal          Field = iota
	FieldCost                 // cost.Name
	FieldLength               // length
	FieldTurns                // turns
	FieldEffect               // effects.Name, 0 if it did not happen
	FieldRefusalStep          // refusal.step
	FieldRefusalKind          // refusal.kind, the symbol rule or budget
	FieldRefusalMessage       // refusal.message, a text
	FieldRefusalPrice         // refusal.price.Name
	FieldCheckCount           // count(checks)
	FieldHasCheck             // Args[0] in checks
	FieldCheckName            // checks[Args[0]].name, counted from 0
	FieldCheckTarget          // checks[Args[0]].target
	FieldCheckStep            // checks[Args[0]].step
	FieldCheckChance          // checks[Args[0]].chance
	FieldChance               // chance
	FieldStepCount            // count(steps)
	FieldStepTurn             // steps[Args[0]].turn
	FieldStepPhase            // steps[Args[0]].phase, a symbol
	FieldFound                // found, of a path
	FieldCells                // cells, of a reach
	FieldFarthest             // farthest, of a reach
	FieldReaches              // reaches(Args[0]), of a reach
	FieldChanceTo             // chance_to(Args[0]), of a reach
	FieldVaried               // Var, as the test's "for" gave it
	FieldThere                // There, worked out where the trial left the mover
)

// Minds reports whether an expectation reads, of a trial, whether it came off: its legal, its
// refusal or its found.
func (x Expect) Minds(t *Trial) (minds bool) {
	for _, root := range []*Expr{x.Claim, x.When} {
		root.Walk(func(e *Expr) bool {
			minds = minds || e.Op == OpAnswer && e.Trial == t &&
				(e.Field == FieldLegal || e.Field == FieldFound || e.Field >= FieldRefusalStep && e.Field <= FieldRefusalPrice)
			return !minds
		})
	}
	return minds
}
