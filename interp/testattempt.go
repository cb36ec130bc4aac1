package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/plan"
	"github.com/rulec/rulec/lang"
)

// An attempt is a test in one case.
type attempt struct {
	*tester
	given   []plan.Setting
	unusual int
	replies map[*ir.Trial]*reply

	failures  []*lang.Diagnostic
	witnesses []Witness
}

// A reply is what a trial came to.
type reply struct {
	trial *ir.Trial
	// asked is the plan, or the search's settings, with the case's values.
	asked *notation.Plan
	start Start
	// player is where the mover was left. For a path, transcript is that of its route.
	player     *plan.Player
	transcript *plan.Transcript
	reach      *Reach
	found      bool
	// failed is whether a failure of its own leaves nothing to expect of it, and shown whether it has a witness.
	failed, shown bool
}

// attempt runs a test with some values. It notes in checked the claims that it has come to.
func (t *tester) attempt(test *ir.Test, given []plan.Setting, checked map[*ir.Expr]bool) *attempt {
	a := &attempt{tester: t, given: given, replies: map[*ir.Trial]*reply{}}
	named := 0
	for _, trial := range test.Trials {
		if t.work > t.allowed {
			break
		}
		if named == len(t.players) {
			t.players, t.work = append(t.players, plan.NewPlayer(t.machine)), t.work+100*len(t.machine.All)+10_000
		}
		r := &reply{trial: trial, player: t.players[named]}
		if a.replies[trial] = r; trial.Name != "" {
			named++
		}
		if d := a.ask(test, r); d != nil {
			r.failed = true
			a.fail(d, r)
		}
		for i := 0; i < len(trial.Expects) && !r.failed; i++ {
			a.check(trial.Expects[i], r, checked)
		}
		t.work += r.player.Work
	}
	return a
}

// ask gets a trial's answer. It returns a failure if there is none, or if the answer is a no that
// the test does not look for.
func (a *attempt) ask(test *ir.Test, r *reply) *lang.Diagnostic {
	trial, at := r.trial, cmp.Or(r.trial.Plan.Span, r.trial.Span)
	r.player.Reset()
	if err := a.answer(r); err != nil {
		return failure(err, at)
	}
	minded := func() bool {
		return slices.ContainsFunc(test.Trials, func(other *ir.Trial) bool {
			return (other == trial || trial.Name != "") && slices.ContainsFunc(other.Expects, func(x ir.Expect) bool { return x.Minds(trial) })
		})
	}
	switch {
	case trial.Asks == ir.AskPath && !r.found && !minded():
		return source.Errorf(trial.Goal.Span, "refused", "there is no route to here; if there should be none, add \"expect not found\"")
	case r.transcript.Refused != nil && !minded():
		advice := "if it should be, add \"expect not legal\""
		if test.For != nil {
			advice = "if it may be, end its expect with \"when " + strings.TrimPrefix(trial.Name+".legal", ".") + "\""
		}
		return r.withRefusal(source.Errorf(at, "refused", "this plan is refused; %s", advice))
	}
	return nil
}

func (a *attempt) answer(r *reply) (err error) {
	trial, text := r.trial, r.trial.Plan.Span
	if text.File == nil || text.Text() != trial.Plan.Text {
		text = notation.Text("plan", trial.Plan.Text)
	}
	written, err := notation.Parse(text)
	if err != nil {
		return err
	}
	r.asked = a.withCase(written, append(ofProfile(trial.Profile, a.given), a.given...))
	var b *ground.Board
	if trial.OnGround() {
		if r.start, err = a.maps.start(trial, &a.work); err != nil {
			return err
		}
		if b, err = a.board(&r.start); err != nil {
			return err
		}
		a.work += 1000 + 10*(len(b.Tiles)+len(b.Edges))
	}
	played := r.asked
	if trial.Asks != ir.AskPlan {
		if played, err = a.search(r); err != nil {
			return err
		}
	}
	r.player.Applied = func(c *ir.Clause) { a.applied[c] = true }
	r.transcript, err = plan.Run(r.player, played, b, r.start.From)
	r.player.Applied, r.player.Answer = nil, a.field
	return err
}

// ofProfile returns the values of a profile, which may be nil, but for those that a case gives.
func ofProfile(p *ir.Profile, given []plan.Setting) (settings []plan.Setting) {
	for i := 0; p != nil && i < len(p.Given); i++ {
		if g := p.Given[i]; !slices.ContainsFunc(given, func(s plan.Setting) bool { return s.Var == g.Var }) {
			settings = append(settings, plan.Setting{Var: g.Var, Value: g.Value})
		}
	}
	return settings
}

// search runs a reach or a path. It returns the plan that leaves the mover where an expect finds
// it: at the end of a route, or else at the start.
func (a *attempt) search(r *reply) (*notation.Plan, error) {
	trial := r.trial
	if len(r.asked.Commands) > 0 {
		return nil, notation.Errorf(r.asked.Commands[0].Word, "a search takes only name=value here, as in \"speed=4\"")
	}
	q := Query{
		Start: r.start, Settings: r.asked.Words(),
		Safe: trial.Safe, Likeliest: trial.Likeliest, Where: trial.Where.Text, Minimize: trial.Minimize, Turns: trial.Turns, MaxTurns: trial.Turns, work: &a.work,
	}
	const workOfAPosition = 60
	q.Limit = max((a.allowed-a.work)/workOfAPosition, 1)
	if trial.Moves != nil {
		q.Moves = ir.Names(trial.Moves)
	}
	var err error
	if trial.Asks == ir.AskReach {
		r.reach, err = a.Reach(context.Background(), q)
		return r.asked, searchError(err, trial)
	}
	if q.Goals, err = r.start.Map.FindAll(trial.Goal.Text); err != nil {
		return nil, failureAt(err, trial.Goal.Span)
	}
	route, err := a.Path(context.Background(), q)
	if err != nil || !route.Found {
		return r.asked, searchError(err, trial)
	}
	r.found = true
	return notation.Parse(notation.Text("plan", notation.After(q.Settings, route.Plan)))
}

// searchError words a search's limit for a test, which cannot raise it.
func searchError(err error, trial *ir.Trial) error {
	if d, ok := errors.AsType[*lang.Diagnostic](err); ok && d.Code == "limit" {
		return tooLong(trial.Span, "make this search smaller, with a map or fewer moves")
	} else if ok && d.File == "expression" {
		return failureAt(err, trial.Where.Span)
	}
	return err
}

// field gives an expect a part of some trial's answer.
func (a *attempt) field(e *ir.Expr, arg Value) (Value, error) {
	if e.Field == ir.FieldVaried {
		return a.given[slices.IndexFunc(a.given, func(s plan.Setting) bool { return s.Var == e.Var })].Value, nil
	}
	switch r := a.replies[e.Trial]; {
	case r.failed:
		return Value{}, errNoAnswer
	case e.Field == ir.FieldThere:
		return r.player.Eval(e.There)
	case e.Field == ir.FieldFound:
		return Bool(r.found), nil
	case e.Field == ir.FieldTurns && r.trial.Asks == ir.AskPath && !r.found:
		return Int(0), nil
	case e.Field == ir.FieldCells:
		return value.Int(int64(r.reach.Len())), nil
	case e.Field == ir.FieldFarthest:
		a.work += r.reach.Len()
		return r.reach.Farthest(), nil
	case e.Field == ir.FieldReaches, e.Field == ir.FieldChanceTo:
		return a.arrivalField(r, e, arg)
	case e.Field == ir.FieldChance && r.trial.Asks == ir.AskPath && !r.found:
		return Int(0), nil
	default:
		a.work += len(r.transcript.Steps)
		return r.transcript.Field(r.player.Frame, e, arg)
	}
}

// arrivalField says whether a reach has any cell of a place, or the best chance among them.
func (a *attempt) arrivalField(r *reply, e *ir.Expr, place Value) (Value, error) {
	cells, err := r.start.Map.FindAll(place.String())
	if err != nil {
		return Value{}, failureAt(err, e.Span)
	}
	a.work += 10 * len(cells)
	if e.Field == ir.FieldReaches {
		return Bool(slices.ContainsFunc(cells, func(c board.Cell) bool { _, ok := r.reach.At(c); return ok })), nil
	}
	best := r.reach.Best(cells...).ChanceExact
	if best == nil {
		return Value{}, source.Errorf(e.Span, "no-roll", "the route there has a check without a roll, so it has no chance to expect")
	}
	return value.Near(best), nil
}

// errNoAnswer stops an expect that reads a trial which has already failed the test.
var errNoAnswer = errors.New("no answer")

func (a *attempt) check(x ir.Expect, r *reply, checked map[*ir.Expr]bool) {
	p := r.player
	defer p.Undo(p.Mark())
	for _, s := range a.given {
		if !s.Var.Lasts() {
			p.Set(s.Var, s.Value)
		}
	}
	applies, err := p.Holds(x.When)
	holds := true
	if applies && err == nil {
		checked[x.Claim] = true
		holds, err = p.Holds(x.Claim)
	}
	var read []*reply
	x.Claim.Walk(func(e *ir.Expr) bool {
		if e.Trial != nil && e.Field != ir.FieldVaried && !holds {
			read = append(read, a.replies[e.Trial])
		}
		return !holds
	})
	if read == nil {
		read = []*reply{r}
	}
	switch {
	case errors.Is(err, errNoAnswer):
	case err != nil:
		a.fail(failure(err, x.Claim.Span), r)
	case !holds:
		a.fail(r.withRefusal(disappointed(p, x.Claim)), read...)
	}
}

// fail notes a failure, with the case that it is in and the commands that show it.
func (a *attempt) fail(d *lang.Diagnostic, shownBy ...*reply) {
	if a.given != nil {
		inCase := *d
		inCase.Message += " (for " + strings.Join(each(a.given, func(s plan.Setting) string { return notation.Setting(s.Var.Name, s.Value) }), " ") + ")"
		d = &inCase
	}
	a.failures = append(a.failures, d)
	for _, r := range shownBy {
		if !r.shown && r.asked != nil && (a.given != nil || r.trial.OnGround()) {
			a.witnesses, r.shown = append(a.witnesses, a.witness(r)), true
		}
	}
}

// witness returns the command that asks what a trial did.
func (a *attempt) witness(r *reply) Witness {
	trial := r.trial
	w := Witness{Command: [...]string{ir.AskPlan: "cost", ir.AskReach: "reach", ir.AskPath: "path"}[trial.Asks], Args: r.asked.Words()}
	option := func(given bool, words ...string) {
		if given {
			w.Flags = append(w.Flags, words...)
		}
	}
	option(trial.Map.Given(), "--map", a.machine.Sketches[trial.Map.Text].Name)
	option(trial.From.Given(), "--from", trial.From.Text)
	option(trial.Asks == ir.AskPath, "--to", trial.Goal.Text)
	option(trial.Turns > 0, "--turns", strconv.Itoa(trial.Turns))
	option(trial.Moves != nil, "--moves", strings.Join(ir.Names(trial.Moves), ","))
	option(trial.Safe, "--safe")
	option(trial.Likeliest, "--likeliest")
	option(trial.Where.Given(), "--where", trial.Where.Text)
	option(trial.Minimize != "", "--minimize", trial.Minimize)
	return w
}

// failure places an error within the test, unless it has a place in a file.
func failure(err error, at source.Span) *lang.Diagnostic {
	if d, ok := errors.AsType[*lang.Diagnostic](err); ok && d.Line > 0 && d.File != "plan" && d.File != "query" {
		return d
	}
	return failureAt(err, at)
}

func failureAt(err error, at source.Span) *lang.Diagnostic {
	if d, ok := errors.AsType[*lang.Diagnostic](err); ok {
		return source.Errorf(at, d.Code, "%s", d.Message)
	}
	return source.Errorf(at, "bad-plan", "%v", err)
}

func (r *reply) withRefusal(d *lang.Diagnostic) *lang.Diagnostic {
	if t := r.transcript; t.Refused != nil {
		why := &t.Refused.Outcome.Refusal
		d.Related = append(d.Related, source.Related{
			Place:   why.Span().Place(),
			Message: fmt.Sprintf("step %d, %s, is refused: %s", len(t.Steps)+1, t.Refused.Name, why.Message()),
		})
	}
	return d
}

// disappointed describes a false expectation by the values on its sides.
func disappointed(p *plan.Player, e *ir.Expr) *lang.Diagnostic {
	for e.Op == ir.OpAnd {
		e = e.Args[slices.IndexFunc(e.Args, func(arg *ir.Expr) bool { ok, _ := p.Holds(arg); return !ok })]
	}
	var values []string
	e.Walk(func(part *ir.Expr) bool {
		if o := part.Op.Operator(); o != nil && o.Gives == value.Boolean {
			return true
		}
		if x, err := p.Eval(part); err == nil && part.Op != ir.OpConst && x.String() != part.Span.Text() {
			text := x.String()
			if part.Type.Kind == value.Text || text == "" {
				text = fmt.Sprintf("%q", source.Clip(text))
			}
			values = append(values, source.Clip(part.Span.Text())+" is "+text)
		}
		return false
	})
	message := "expected " + source.Clip(e.Span.Text())
	if values != nil {
		message += ", but " + source.List(values, "and")
	}
	return source.Errorf(e.Span, "expectation", "%s", message)
}
