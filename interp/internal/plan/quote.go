package plan

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Quoter judges a plan of one step again and again, with other values each time.
type Quoter struct {
	player *Player
	order  order
	// blanks point at the settings whose values each call fills in.
	blanks []*Setting
	// ground and ledger are whether any setting has that role.
	ground, ledger bool
	outcome        *step.Outcome
}

// NewQuoter prepares a step of a move, with settings that are fixed and names that are left blank.
func NewQuoter(m *step.Machine, moveName string, names, fixed []string) (*Quoter, error) {
	move, err := FindMove(m, moveName)
	if err != nil {
		return nil, err
	}
	if move.Forced {
		return nil, ErrForced(move)
	}
	assignments, err := parseSettings(fixed)
	if err != nil {
		return nil, err
	}
	r := newResolver(m, nil)
	settings, err := r.settings(assignments, move)
	if err != nil {
		return nil, err
	}
	vars := make([]*ir.Var, len(names))
	for i, name := range names {
		if vars[i], err = FindVar(m, move, name); err != nil {
			return nil, err
		}
		if gives(settings, vars[i]) {
			return nil, notation.Errorf(source.Span{}, "%s is given twice", vars[i].Name)
		}
		settings = append(settings, Setting{Var: vars[i]})
	}
	for i := range settings {
		settings[i].Alone = false
	}
	q := &Quoter{player: NewPlayer(m), order: order{move: move}, outcome: m.NewOutcome(false)}
	if err := r.sort(settings, &q.order); err != nil {
		return nil, err
	}
	for _, v := range vars {
		for _, list := range [][]Setting{q.order.lasting, q.order.passing} {
			if i := slices.IndexFunc(list, func(s Setting) bool { return s.Var == v }); i >= 0 {
				q.blanks = append(q.blanks, &list[i])
			}
		}
	}
	q.ground = slices.ContainsFunc(q.order.passing, func(s Setting) bool { return s.Var.Role == ir.Ground })
	q.ledger = slices.ContainsFunc(q.order.lasting, func(s Setting) bool { return s.Var.Role == ir.Ledger })
	// What no blank can change is worked out once.
	for _, v := range m.All {
		if v.Default != nil && v.Default.Op == ir.OpConst && v.Role != ir.StepChoice || v.Role == ir.Ledger && !slices.Contains(m.Times, v) {
			if _, err := q.player.Stored(v); err != nil {
				return nil, err
			}
		}
	}
	q.player.Commit()
	return q, nil
}

// Quote judges the step. The outcome is good until the next call.
func (q *Quoter) Quote(values []value.Value) (_ *step.Outcome, err error) {
	p, o := q.player, &q.order
	for i, blank := range q.blanks {
		if blank.Value, err = Admit(p.M, o.move, blank.Var, values[i]); err != nil {
			return nil, err
		}
	}
	p.Undo(0)
	p.Work, p.here = 0, p.here[:0]
	if q.ledger {
		p.Assign(o.lasting)
	} else {
		for i := range o.lasting {
			p.Set(o.lasting[i].Var, o.lasting[i].Value)
		}
	}
	if q.ground {
		p.nameHere(o.passing, staysPut(o, p.M))
	}
	q.outcome.Clear()
	if err := p.BeginTurn(); err != nil {
		return nil, err
	}
	if err := p.take(o, nil, q.outcome, func(grid.Cell) {}); err != nil || p.M.Due == nil || q.outcome.Refused() {
		return q.outcome, err
	}
	return q.outcome, q.addForced()
}

// addForced takes the steps that the quoted one forces, and adds their prices and effects to its own.
func (q *Quoter) addForced() (err error) {
	p, record := q.player, Record{Outcome: q.outcome}
	defer func() { p.forced = nil }()
	if err := p.land(q.order.passing, &record); err != nil {
		return err
	}
	if _, err := p.obey(q.outcome); err != nil {
		return err
	}
	record.Forced = p.forced
	for taken := range record.Taken() {
		for i := 0; taken.Cause != nil && i < len(taken.Outcome.Price); i++ {
			if q.outcome.Price[i], err = value.Add(q.outcome.Price[i], taken.Outcome.Price[i]); err != nil {
				return eval.Fault(p.M.Pools[i].NameSpan, err)
			}
		}
		if taken.Cause != nil {
			q.outcome.Effects = append(q.outcome.Effects, taken.Outcome.Effects...)
		}
	}
	return nil
}
