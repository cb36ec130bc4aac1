// Package diff says what plays differently under two rulesets. Call [Compare].
//
// A step is taken apart into aspects: whether it is allowed, its price in each pool, each state
// that it changes, and so on. An aspect that is written alike on both sides, down to all that it
// reads, cannot differ (shape.go). Each other becomes a question (question.go) that is put to both
// sides in every case. A difference counts where the rest of the step lets it show. The cases are
// grouped into sentences (group.go), and each sentence is proved by replaying a plan (witness.go).
//
// That compares single steps. What holds of whole plans is settled last (verdict.go), by reasoning
// about what is spent (doubts.go) and by playing both sides together over many turns (lockstep.go).
package diff

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/internal/cases"
)

// The bounds on work: operations for one question and for all together, and how many questions there may be.
// Once there are many changes the verdict is certain, and the rest get the lesser total.
const (
	questionWork  = 50_000_000
	totalWork     = 120_000_000
	lesserWork    = 30_000_000
	manyChanges   = 20
	mostQuestions = 600
)

// Options narrow a comparison.
type Options struct {
	// Settings are name=value, and pin what they name. One side may lack the name.
	Settings []string
	// Moves leaves out the other moves, and the formulas. Nil is all.
	Moves []string
}

// Compare reports what was edited, what plays differently, and which of the old tests break. It uses
// every core, and gives the same report on any number of them.
func Compare(ctx context.Context, before, after *interp.Ruleset, o Options) (*Report, error) {
	c, err := newComparison(ctx, before, after, o)
	if err != nil {
		return nil, err
	}
	c.askOfDeclarations()
	c.askOfMoves()
	c.askOfLimits()
	c.askOfEnds()
	c.askOfFormulas()
	if c.unasked > 0 {
		c.unsettled = append(c.unsettled, fmt.Sprintf(
			"%d or more edited aspects are past the limit of %d, and were not compared; narrow the comparison to some moves", c.unasked, mostQuestions))
	}

	r := &Report{
		Old: c.m[0].Name(), New: c.m[1].Name(), Edits: c.edits, Renames: c.renames,
		Changes: []Change{}, Unsettled: append([]string{}, c.unsettled...), Doubts: []string{},
	}
	var testsFailed error
	var tests sync.WaitGroup
	tests.Go(func() { r.Tests, testsFailed = oldTests(before, after) })
	results := c.answerAll(ctx)
	if tests.Wait(); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if r.Tests.Removed, r.Tests.Changed = c.editedTests(); testsFailed != nil {
		c.note("the old tests could not be run: %v", testsFailed)
	}

	found := c.found
	var bounds []cases.Bound
	for _, result := range results {
		r.Cases += result.cases
		r.Unsettled = append(r.Unsettled, result.unsettled...)
		found, bounds = append(found, result.found...), append(bounds, result.bounds...)
	}
	r.Bounds, r.Exhaustive = mergeBounds(bounds), len(r.Unsettled) == 0
	c.seekWitnesses(found)
	if found = c.confirm(found, r.Tests.Broken); len(found) == 0 && c.stacked != "" {
		c.note("%s", c.stacked)
	}
	for _, f := range c.arrange(c.direct(r, found)) {
		r.Changes = append(r.Changes, f.Change)
	}
	r.Notes = append([]string{}, c.notes...)
	c.vetTests(r.Changes)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return r, nil
}

// answerAll shares the work out evenly, and then gives what is left to the questions that ran out.
// So that many changes are known of in good time, many questions begin with the lesser total.
func (c *comparison) answerAll(ctx context.Context) []result {
	results := make([]result, len(c.questions))
	share := func(questions, changes, done int) int {
		total := totalWork
		if changes > manyChanges {
			total = lesserWork
		}
		return min(questionWork, (total-done)/max(questions, 1))
	}
	first := share(len(results), len(c.found)+len(results), 0)
	inParallel(ctx, len(results), func(i int) { results[i] = c.answer(c.questions[i], first) })

	var hard []int
	changes, done := len(c.found), 0
	for i, r := range results {
		if changes, done = changes+len(r.found), done+r.work; r.outOfWork {
			hard = append(hard, i)
		}
	}
	if second := share(len(hard), changes, done); second >= 2*first {
		inParallel(ctx, len(hard), func(i int) { results[hard[i]] = c.answer(c.questions[hard[i]], second) })
	}
	return results
}

func inParallel(ctx context.Context, jobs int, do func(job int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < jobs && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

// A finding is a change before it is merged with its like and put in order.
type finding struct {
	Change
	// topic, if there are no moves, and when make up the subject.
	topic, when string
	// reach is the share of cases that it touches, summed over its moves.
	reach float64
	// declarative marks what is no step's outcome, and so does not make play easier or harder by itself.
	declarative bool
	// secondary marks what need not be said if another change that goes the same way blames the same line.
	secondary bool
	// caveat says why this keeps the changes together from having a direction. With onlyIfEasier, they
	// may still be called harder.
	caveat       string
	onlyIfEasier bool
	// pool is the one whose price or limit differs, and frees is whether a price comes to 0 or leaves it.
	pool  string
	frees bool

	// ofPlay marks what shows in the steps of a plan, if anywhere. aim is what that plan should show, and
	// example one case.
	ofPlay  bool
	aim     aim
	example map[string][]value.Value
	proof   *proof
}

// arrange merges the findings that differ only in their move, and puts the most far-reaching first.
func (c *comparison) arrange(found []*finding) []*finding {
	type sentence struct{ aspect, topic, when, effect string }
	first, blamed := map[sentence]*finding{}, map[string][]string{}
	for _, f := range filtered(found, func(f *finding) bool { return !f.secondary }) {
		for _, line := range slices.Concat(f.Old.Lines, f.New.Lines) {
			blamed[line.key()] = append(blamed[line.key()], f.Direction)
		}
	}
	found = filtered(found, func(f *finding) bool {
		said := func(l Line) bool {
			return f.declarative && blamed[l.key()] != nil || slices.Contains(blamed[l.key()], f.Direction)
		}
		if f.secondary && slices.ContainsFunc(slices.Concat(f.Old.Lines, f.New.Lines), said) {
			return false
		}
		key := sentence{f.Aspect, f.topic, f.when, f.Effect}
		like := first[key]
		if like == nil {
			first[key] = f
			return true
		}
		like.Moves, like.reach = distinct(like.Moves, f.Moves), like.reach+f.reach
		like.Old.Lines, like.New.Lines = mergeLines(like.Old.Lines, f.Old.Lines), mergeLines(like.New.Lines, f.New.Lines)
		return false
	})
	found = joinConditions(found)
	slices.SortStableFunc(found, func(a, b *finding) int {
		const grain = 1e6 // shares are sums of floats, and equal ones must tie
		return cmp.Or(cmp.Compare(count(a.declarative), count(b.declarative)), cmp.Compare(int(b.reach*grain+0.5), int(a.reach*grain+0.5)))
	})
	for _, f := range found {
		f.Subject = strings.TrimSpace(cmp.Or(f.topic, c.nameMoves(f.Moves)) + " " + f.when)
		f.Subject = strings.Replace(f.Subject, " per phase in the phase ", " in the phase ", 1)
		f.Summary = f.Subject + ": " + f.Effect
		f.Moves, f.Old.Lines, f.New.Lines = append([]string{}, f.Moves...), append([]Line{}, f.Old.Lines...), append([]Line{}, f.New.Lines...)
		if f.proof != nil {
			f.proof.describe(&f.Change)
		}
	}
	return found
}

// joinConditions makes one sentence of two that say the same of the same moves, each under its own condition.
func joinConditions(found []*finding) []*finding {
	first := map[[5]string]*finding{}
	return filtered(found, func(f *finding) bool {
		place, when, conditional := strings.Cut(" "+f.when, " when ")
		key := [...]string{f.Aspect, f.topic, strings.Join(f.Moves, " "), place, f.Effect}
		like := first[key]
		if !conditional || strings.Contains(when, "(") {
			return true
		} else if like == nil {
			first[key] = f
			return true
		}
		like.when, like.reach = like.when+", or when "+when, like.reach+f.reach
		like.Old.Lines, like.New.Lines = mergeLines(like.Old.Lines, f.Old.Lines), mergeLines(like.New.Lines, f.New.Lines)
		return false
	})
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (c *comparison) nameMoves(moves []string) string {
	if all := len(filtered(c.allMoves, both)); len(moves) == all && all > 2 {
		return "any move"
	}
	return source.List(moves, "or")
}

func mergeBounds(all []cases.Bound) []Bound {
	values := map[string][]value.Value{}
	for _, b := range all {
		name := strings.TrimSpace(b.Name)
		values[name] = append(values[name], b.Values...)
	}
	bounds := []Bound{}
	for _, name := range distinct(mapped(all, func(b cases.Bound) string { return strings.TrimSpace(b.Name) })) {
		if list := sortedValues(without(values[name], []value.Value{value.Impassable()})); len(list) > 0 {
			bounds = append(bounds, Bound{name, list[0], list[len(list)-1], list})
		}
	}
	return bounds
}

func sortedValues(values []value.Value) []value.Value {
	return slices.SortedFunc(slices.Values(distinct(values)), func(a, b value.Value) int {
		if value.KindOf(a) == value.Number && value.KindOf(b) == value.Number {
			return value.Compare(a, b)
		}
		return cmp.Or(cmp.Compare(value.KindOf(a), value.KindOf(b)), strings.Compare(a.String(), b.String()))
	})
}

func (c *comparison) note(format string, args ...any) {
	c.notes = distinct(c.notes, []string{fmt.Sprintf(format, args...)})
}
