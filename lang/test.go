package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// A testScope is what the lines of one test have set up so far.
type testScope struct {
	*ir.Test
	profile *ir.Profile
	// sketch and from hold for the trials below them. unused is such a line that has had none yet.
	sketch, from ir.Quote
	unused       source.Span
	named        map[string]*ir.Trial
}

func (c *checker) checkTests() {
	// A variant may well test that an effect of its base is gone.
	for _, change := range c.changes {
		body := ast.Body(change.Old)
		for _, s := range body {
			if effect, ok := s.(*ast.Effect); ok && effect.Name != nil && c.effects[effect.Name.Name].File == nil {
				c.effects[effect.Name.Name] = effect.Name.At
			}
		}
		c.work += len(body) / symbolsPerWork
	}
	for _, tree := range c.trees {
		for _, d := range tree.Decls {
			if test, ok := d.(*ast.Test); ok && slices.Contains(c.rules.Own(), test.At.File) {
				c.rules.Tests = append(c.rules.Tests, c.checkTest(test))
			}
		}
	}
}

func (c *checker) checkTest(s *ast.Test) *ir.Test {
	t := &testScope{Test: &ir.Test{Decl: ir.Decl{Doc: s.Doc, Span: s.At}}}
	if s.Title != nil {
		t.Name, t.NameSpan = s.Title.Value, s.Title.At
	}
	// An expect belongs to the trial above it. Those above the first are the first one's.
	expects, broken := [][]*ast.Expect{nil}, false
	for _, line := range s.Body {
		broken = broken || line.Header().Broken
		if expect, ok := line.(*ast.Expect); ok {
			expects[len(expects)-1] = append(expects[len(expects)-1], expect)
		} else if c.testLine(t, line); len(t.Trials) > len(expects) {
			expects = append(expects, nil)
		}
	}
	if t.Trials == nil {
		t.Trials = []*ir.Trial{{}}
	}
	if t.unused.File != nil && !broken {
		c.errorf(t.unused, codeMisplaced, "this holds for the plans and searches below it, and there are none; move it up")
	}
	c.checkVaried(t)
	t.named = map[string]*ir.Trial{}
	for i, trial := range t.Trials {
		c.nameTrial(t, trial)
		for _, line := range expects[i] {
			in := &scope{test: t, answer: trial}
			trial.Expects = append(trial.Expects, ir.Expect{
				Claim: c.wholeOf(value.Boolean, line.Claim, in, noStep("an `expect`")).Expr,
				When:  c.wholeOf(value.Boolean, line.When, in, noStep("an `expect`")).Expr,
			})
		}
	}
	return t.Test
}

// testLine checks any line of a test but an expect.
func (c *checker) testLine(t *testScope, line ast.Stmt) {
	switch line := line.(type) {
	case *ast.For:
		for _, b := range line.Bindings {
			c.vary(t, b)
		}
	case *ast.Map:
		t.sketch, t.unused = quoteOf(line.File), line.At
		if line.From != nil {
			t.from = quoteOf(line.From)
		}
	case *ast.From:
		t.from, t.unused = quoteOf(line.Place), line.At
	case *ast.As:
		t.profile, t.unused = c.profileOf(line.Profile), line.At
	case *ast.Plan:
		t.trial(ir.AskPlan, line, line.Steps, line.As)
	case *ast.Reach:
		trial := t.trial(ir.AskReach, line, line.Settings, line.As)
		trial.Moves, trial.Safe, trial.Turns = c.searchMoves(line.Moves), line.Safe, c.searchTurns(line.Turns)
		trial.Likeliest, trial.Where = line.Likeliest, quoteOf(line.Where)
	case *ast.Path:
		trial := t.trial(ir.AskPath, line, line.Settings, line.As)
		trial.Moves, trial.Safe, trial.Turns = c.searchMoves(line.Moves), line.Safe, c.searchTurns(line.Turns)
		trial.Likeliest, trial.Where = line.Likeliest, quoteOf(line.Where)
		trial.Goal, trial.Minimize = quoteOf(line.Place), line.Minimize.String()
		if effect, ok := c.effects[trial.Minimize]; ok && c.pools[trial.Minimize] == nil {
			c.refer("effect", line.Minimize, effect)
		} else if line.Minimize != nil {
			c.poolOf(nil, line.Minimize)
		}
	}
}

func quoteOf(text *ast.Text) ir.Quote {
	if text == nil {
		return ir.Quote{}
	}
	return ir.Quote{Text: text.Value, Span: text.At.File.Span(text.At.Start+1, text.At.End-1)}
}

func (t *testScope) trial(asks ir.Question, line ast.Stmt, text *ast.Text, as *ast.Ident) *ir.Trial {
	trial := &ir.Trial{Asks: asks, Span: line.Span(), Plan: quoteOf(text), Map: t.sketch, From: t.from, Profile: t.profile}
	if as != nil {
		trial.Name, trial.NameSpan = as.Name, as.At
	}
	t.Trials, t.unused = append(t.Trials, trial), source.Span{}
	return trial
}

func (c *checker) nameTrial(t *testScope, trial *ir.Trial) {
	switch name := trial.Name; {
	case name == "":
	case t.named[name] != nil:
		c.clash(name, t.named[name].NameSpan, "answer", trial.NameSpan, "answer")
	case partExample(name) != "" || c.builtins[name] != nil || ir.FindBuiltin(name+".") != nil:
		c.errorf(trial.NameSpan, codeReserved, "an `expect` already gives %s a meaning; choose another name for this answer", quote(name))
	default:
		t.named[name] = trial
	}
}

func (c *checker) searchMoves(names []*ast.Ident) (moves []*ir.Move) {
	for _, name := range names {
		if m := c.moves[name.Name]; m == nil {
			c.unknown(name, "move", sortedKeys(c.moves))
		} else {
			c.refer("move", name, m.NameSpan)
			moves = append(moves, m.Move)
		}
	}
	return moves
}

func (c *checker) searchTurns(e ast.Expr) int {
	const most = 1000
	t := c.wholeOf(value.Number, e, &scope{}, inConstant)
	x, _ := ir.Fold(t.Expr, nil)
	n, whole := value.Whole(x)
	if t.Expr != nil && (!whole || n < 1 || n > most) {
		c.errorf(e.Span(), codeOutside, "a search takes a whole number of turns, from 1 to %d", most)
	}
	return int(n)
}

// vary checks one name after a for, with its domain.
func (c *checker) vary(t *testScope, b *ast.Binding) {
	name := c.expr(b.Var, &scope{})
	if name.Expr == nil {
		return
	}
	v := name.Var
	if name.Op != ir.OpVar || v == c.rules.Builtin.Move || v.Builtin != nil && v.Builtin.Name == "left." {
		c.errorf(name.Span, codeType, "`for` varies what a plan can set: an input, a state, a choice or a fact of a step; %s is none of those", quote(name.Span.Text()))
		return
	}
	if first := t.varied(v); first != nil {
		c.clash(v.Name, first.Span, "name in `for`", name.Span, "name in `for`")
	}
	varied := &ir.Varied{Var: v, Span: name.Span}
	if t.For = append(t.For, varied); b.Domain == nil {
		return
	}
	set, ok := c.domain(b.Domain, nil)
	if !ok {
		return
	}
	if set.Kind == value.Boolean && len(b.Domain.Members) == 1 {
		set.Values = []value.Value{value.Bool(nameOf(b.Domain.Members[0]) == "true")}
	}
	varied.Domain = &set.Domain
	own := &v.Domain
	if v.Type.Kind == value.Symbol {
		own = &ir.Domain{Values: name.Type.Symbols}
	}
	tried := set.Values
	if set.IsRange() {
		tried = []value.Value{set.Low, set.At(min(1, set.Len()-1)), set.High}
	}
	if set.Kind != v.Type.Kind {
		c.errorf(b.Domain.At, codeType, "%s is %s, so it cannot take these values", quote(v.Name), describe(name.Type))
	} else if i := slices.IndexFunc(tried, func(x value.Value) bool { return !own.Contains(x) }); i >= 0 && c.spend(len(tried)*len(own.Values)/symbolsPerWork, b.Domain.At) {
		c.errorf(b.Domain.At, codeOutside, "%s cannot be %s: its values are %s", quote(v.Name), source.Clip(tried[i].String()), own)
	}
}

// varied returns where the test's for names v, or nil. t may be nil.
func (t *testScope) varied(v *ir.Var) *ir.Varied {
	for i := 0; t != nil && i < len(t.For); i++ {
		if t.For[i].Var == v {
			return t.For[i]
		}
	}
	return nil
}

// checkVaried refuses to vary what a map or a search decides for itself.
func (c *checker) checkVaried(t *testScope) {
	for _, varied := range t.For {
		v := varied.Var
		i := slices.IndexFunc(t.Trials, func(trial *ir.Trial) bool {
			return !v.Lasts() && trial.OnGround() && (v.Role != ir.StepChoice || trial.Asks != ir.AskPlan)
		})
		if i >= 0 {
			relate(c.errorf(varied.Span, codeUnavailable, "`for` cannot vary %s here, since a map or a search gives it for each step; try it in a test of plans without a map",
				quote(v.Name)), t.Trials[i].Span, "this takes place on a map, or on open ground")
		}
	}
}
