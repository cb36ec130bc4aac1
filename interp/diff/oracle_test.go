package diff_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/interp/board"
	"github.com/rulec/rulec/interp/diff"
	"github.com/rulec/rulec/interp/lint"
	"github.com/rulec/rulec/lang"
)

var (
	draws     = flag.Uint64("draws", 400, "how many rulesets and edits TestOracle draws")
	firstDraw = flag.Uint64("first", 0, "the number of the first draw, to repeat one that failed")
)

// TestMain makes a short run, as under the race detector, try fewer draws and mutants.
func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		*draws, *mutants = 100, 1
	}
	m.Run()
}

// TestOracle holds diff and lint to play itself. It draws a ruleset and an edit, and plays every plan of
// up to three turns on small maps. It reads nothing but the answers that any user gets.
func TestOracle(t *testing.T) {
	tally := map[string]int{}
	// With the usual seed, these draws have rare kinds of game: a forced step that no cause leads
	// to, a price that a later phase lowers, and an allowance that the end of a phase changes.
	all := []uint64{5002030, 5015423, 6008367, 7006848, 5011968, 5015431}
	for n := range *draws {
		all = append(all, *firstDraw+n)
	}
	for _, n := range all {
		d := newDrawer(*seed, n)
		texts := d.pair()
		before, err := interp.Compile(lang.Source{Name: "old.rule", Data: []byte(texts[0])}, nil)
		after, failed := interp.Compile(lang.Source{Name: "new.rule", Data: []byte(texts[1])}, nil)
		if err != nil || failed != nil {
			continue
		}
		o := &oracle{drawer: d, rules: [2]*interp.Ruleset{before, after}, text: texts[0] + texts[1], tally: tally}
		report := compare(t, before, after, diff.Options{})
		tally["pairs"]++
		tally[report.Direction]++
		if problem := o.judge(report); problem != "" {
			t.Errorf("-seed %d -first %d: diff says %s %q, but %s\n%s", *seed, n, report.Direction, summaries(report), problem, marked(texts))
		}
		if o.text = texts[0]; d.has["fault"] {
			if problem := o.judgeLint(t, texts[0]); problem != "" {
				t.Errorf("-seed %d -first %d: lint %s\n%s", *seed, n, problem, texts[0])
			}
		}
	}
	t.Log(tally)
	for _, kind := range []string{diff.Same, diff.Easier, diff.Harder, "lint errors"} {
		if uint64(tally[kind]) < *draws/50 {
			t.Errorf("only %d of %d draws gave %s, which tests little", tally[kind], *draws, kind)
		}
	}
}

// marked writes two rulesets as one, in the form that sides reads.
func marked(texts [2]string) string {
	lines, edited := strings.Split(texts[0], "\n"), strings.Split(texts[1], "\n")
	for i := range lines {
		if lines[i] != edited[i] {
			lines[i] = "«" + lines[i] + "¦" + edited[i] + "»"
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

type oracle struct {
	*drawer
	rules [2]*interp.Ruleset
	// text is both rulesets, in which the oracle looks for the words that a plan may use.
	text  string
	tally map[string]int
	// from is where the plans at hand start.
	from board.Cell
}

// A played plan has an answer or an error from each side.
type played struct {
	plan    string
	answers [2]*interp.Answer
	errs    [2]error
}

func (p *played) legal(side int) bool { return p.errs[side] == nil && p.answers[side].Legal }

// play gives visit every plan of up to so many turns on a new map, shortest first, until it returns a
// complaint. It goes on from a plan that all the sides allow, unless an earlier one came to the same.
func (o *oracle) play(sides, turns int, roomy bool, visit func(*played) (complaint string, goOn bool)) string {
	sketch, width, height := o.sketch(roomy, strings.Contains(o.text, "mud = impassable"))
	m, err := board.Parse("drawn.sketch", []byte(sketch), board.Options{})
	if err != nil {
		return fmt.Sprintf("the map cannot be read: %v\n%s", err, sketch)
	}
	if o.has["large"] {
		width, height = width-1, height-1
	}
	// A mover faces along a line of its grid.
	facing := 0
	if roomy {
		facing = o.IntN(4) * map[bool]int{false: 90, true: 60}[o.has["hex"]]
	}
	if strings.Contains(sketch, "odd-r") {
		facing += 30
	}
	if o.from = (board.Cell{}); roomy && !strings.Contains(o.text, "impassable") {
		o.from = board.Cell{X: o.IntN(width), Y: o.IntN(height)}
	}
	queue, seen := []*played{{plan: fmt.Sprint("facing=", facing) + o.fill(false, "", "input::  heavy=true")}}, map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, order := range o.orders(queue[0].answers[0], width, height) {
			p := &played{plan: queue[0].plan + "; " + order}
			for side := range sides {
				p.answers[side], p.errs[side] = o.rules[side].CostOn(interp.Start{Map: m, From: o.from}, p.plan)
			}
			o.tally["plans"]++
			complaint, goOn := visit(p)
			if complaint != "" {
				return fmt.Sprintf("%q %s, from %s on\n%s", p.plan, complaint, o.from, sketch)
			}
			if !goOn || !p.legal(0) || !p.legal(sides-1) || p.answers[0].Turns == turns && order == "end" || p.answers[0].Turns > turns {
				continue
			}
			if key := o.standing(p.answers[0]) + o.standing(p.answers[sides-1]); !seen[key] {
				seen[key], queue = true, append(queue, p)
			}
		}
	}
	return ""
}

// orders lists what may follow a plan.
func (o *oracle) orders(a *interp.Answer, width, height int) []string {
	orders := []string{"end"}
	if o.has["phases"] {
		orders = append(orders, "next")
	}
	for _, order := range []string{"aim", "act by=1", "act by=2", "act by=3"} {
		if strings.Contains(o.text, "move "+order[:3]) && (order != "act by=3" || strings.Contains(o.text, "..3; cost")) {
			orders = append(orders, order)
		}
	}
	at := o.whereabouts(a)
	for i := range width * height {
		to := board.Cell{X: i % width, Y: i / width}
		if far := max(to.X-at.X, at.X-to.X, to.Y-at.Y, at.Y-to.Y); far == 1 {
			orders = append(orders, "walk @"+to.String())
		}
		if o.has["link"] && to != at {
			orders = append(orders, "climb @"+to.String())
		}
		if o.has["leap"] && to != at {
			orders = append(orders, "leap @"+to.String())
		}
	}
	if !o.has["pace"] || a != nil && a.Steps[len(a.Steps)-1].Move != "end" {
		return orders
	}
	var paced []string
	for _, pace := range []string{"slow", "fast", "mad"} {
		for _, order := range orders {
			if strings.Contains(o.text, pace) {
				paced = append(paced, order+" pace="+pace)
			}
		}
	}
	return paced
}

func (o *oracle) whereabouts(a *interp.Answer) board.Cell {
	at := o.from
	for i := 0; a != nil && i < len(a.Steps); i++ {
		if a.Steps[i].Cell != nil {
			at = *a.Steps[i].Cell
		}
		for _, forced := range a.Steps[i].Forced {
			if forced.Stopped == "" && !forced.Earlier {
				at = *forced.Cell
			}
		}
	}
	return at
}

// standing is all that an answer tells of where the mover stands: the cell, state, what is left, and
// what each phase of the last turn paid and rolled. It counts a pool without a limit only up to 4.
func (o *oracle) standing(a *interp.Answer) string {
	last := a.Steps[len(a.Steps)-1]
	paid := map[string]value.Value{}
	for _, s := range a.Steps {
		for _, price := range s.Price {
			if key := fmt.Sprint(s.Phase, s.PhaseNumber, price.Name); s.Turn == last.Turn && value.Sign(price.Value) > 0 {
				sum, _ := value.Add(paid[key], price.Value)
				paid[key] = value.Min(sum, value.Int(4))
			}
		}
	}
	checks := map[string]int{}
	for _, check := range a.Checks {
		if key := fmt.Sprint(check.Name, check.Chance); o.has["odds"] && a.Steps[check.Step-1].Turn == last.Turn {
			checks[key] = min(checks[key]+1, 2)
		}
	}
	return fmt.Sprint(checks, o.whereabouts(a), a.State, a.Left, a.LeftInTurn, paid, last.Phase, last.PhaseNumber, last.Move == "end", last.Move == "next")
}

// outcome is all of an answer that is play. A step that spans phases may be listed under one that it
// takes nothing from, so there only later steps show where it ended.
func (p *played) outcome(side int, spans bool) string {
	a := p.answers[side]
	if p.errs[side] != nil {
		return anError
	} else if !a.Legal {
		return fmt.Sprint("refused at ", a.Refusal.Step)
	}
	text := fmt.Sprint(a.Cost, a.Turns, a.Effects, a.State, a.ChanceExact)
	if last := a.Steps[len(a.Steps)-1]; !spans {
		text += fmt.Sprint(last.Phase, max(last.PhaseNumber, 1))
	}
	for _, check := range a.Checks {
		text += fmt.Sprint(" ", check.Name, check.Target, check.Step)
	}
	for _, forced := range a.Steps[len(a.Steps)-1].Forced {
		if forced.Stopped == "" {
			text += fmt.Sprint(" ", forced.Cell)
		}
	}
	return text
}

func (o *oracle) judge(report *diff.Report) string {
	// Diff's own search of plans would cover small games in any case, but large ones rest on its reasoning.
	if i := slices.IndexFunc(report.Changes, func(c diff.Change) bool { return c.Aspect == "plan" }); i >= 0 && len(report.Doubts) == 0 {
		return "no reasoning foresaw " + report.Changes[i].Summary
	}
	shown := *report
	shown.Changes = slices.DeleteFunc(slices.Clone(report.Changes), func(c diff.Change) bool { return c.Witness == nil && !c.NeedsMap })
	if len(shown.Changes) == 0 && len(report.Changes) > 0 {
		o.tally["different, with no plan"]++
	}
	if problem := judgeWitnesses(&shown, o.rules[0], o.rules[1]); problem != "" || report.Direction == diff.Mixed {
		return problem
	}
	return o.play(2, 3, false, func(p *played) (string, bool) {
		switch report.Direction {
		case diff.Easier:
			return p.worse(0, 1)
		case diff.Harder:
			return p.worse(1, 0)
		}
		spans := strings.Contains(o.text, "spans")
		if before, after := p.outcome(0, spans), p.outcome(1, spans); before != after {
			return fmt.Sprintf("gives %s and then %s", before, after), false
		}
		return "", true
	})
}

// worse complains of a plan that the harder side allows, and the easier refuses or makes dearer. Nothing is
// promised of a plan with next in it once the sides are in different phases.
func (p *played) worse(harder, easier int) (complaint string, goOn bool) {
	if !p.legal(harder) {
		return "", false
	}
	hard, easy := p.answers[harder], p.answers[easier]
	if strings.Contains(p.plan, "next") && p.errs[easier] == nil && !inStep(hard, easy) {
		return "", false
	} else if !p.legal(easier) {
		return fmt.Sprintf("is legal only on the harder side (%v)", p.errs[easier]), false
	}
	if hard.ChanceExact != nil && easy.ChanceExact != nil && easy.ChanceExact.Cmp(hard.ChanceExact) < 0 {
		return fmt.Sprintf("has a chance of %v on the harder side and %v on the easier", hard.ChanceExact, easy.ChanceExact), false
	}
	for _, paid := range easy.Cost {
		if value.Compare(paid.Value, hard.Cost.Get(paid.Name)) > 0 {
			return fmt.Sprintf("costs %v on the harder side and %v on the easier", hard.Cost, easy.Cost), false
		}
	}
	return "", true
}

// inStep reports whether the second answer began each step in the same turn and phase as the first.
func inStep(a, b *interp.Answer) bool {
	steps := b.Steps
	if !b.Legal {
		steps = append(slices.Clone(steps), b.Refusal.Attempt)
	}
	return slices.EqualFunc(a.Steps, steps, func(s, t interp.Step) bool {
		return s.Turn == t.Turn && s.Phase == t.Phase && max(s.PhaseNumber, 1) == max(t.PhaseNumber, 1)
	})
}

// judgeLint requires that each error of lint's happens on some map, and that play meets no error where
// lint found none.
func (o *oracle) judgeLint(t *testing.T, text string) string {
	report, err := lint.Check(t.Context(), lang.Source{Name: "old.rule", Data: []byte(text)}, nil)
	if err != nil {
		return err.Error()
	}
	o.tally["linted"]++
	unmet := slices.DeleteFunc(report.Findings, func(f lint.Finding) bool { return f.Severity != "error" })
	o.tally["lint errors"] += len(unmet)
	if len(unmet) == 0 {
		return o.play(1, 3, false, func(p *played) (string, bool) {
			if d, ok := errors.AsType[*lang.Diagnostic](p.errs[0]); ok && d.File == "old.rule" && len(report.Sampled) == 0 && d.Code != "endless-chain" {
				return "fails, though lint found no error: " + d.Message, false
			}
			return "", true
		})
	}
	// Two kinds of step are real at the table and on no map: a climb in place, and a length that is no cell's.
	unmet = slices.DeleteFunc(unmet, func(f lint.Finding) bool {
		plan := strings.Join(f.Witness.Args, " ")
		_, err := o.rules[0].Cost(plan)
		return err != nil && (strings.Contains(plan, "act") && o.has["slope"] || o.has["free"] && (strings.Contains(plan, "peak=") || strings.Contains(plan, "distance=")))
	})
	const mostMaps = 3000
	for i := 0; i < mostMaps && len(unmet) > 0; i++ {
		o.play(1, 3+min(i/10, 15), i > 2, func(p *played) (string, bool) {
			if d, ok := errors.AsType[*lang.Diagnostic](p.errs[0]); ok {
				unmet = slices.DeleteFunc(unmet, func(f lint.Finding) bool { return f.Code == d.Code && f.Line == d.Line })
			}
			return "", len(unmet) > 0
		})
	}
	if len(unmet) > 0 {
		return fmt.Sprintf("reports %q with %v, which no plan on %d maps meets", unmet[0].Message, unmet[0].Witness, mostMaps)
	}
	return ""
}
