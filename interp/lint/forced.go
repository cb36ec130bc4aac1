package lint

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/notation"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

func endlessChainCheck() check {
	return check{
		code: "endless-chain", summary: "Forced steps can follow each other without end.", isError: true,
		reason: "The mover then stays in place or goes round in a circle, whatever the map. A slide that only the\n" +
			"edge of the map or an obstacle stops is sound. A circle that takes a certain map, such as of currents, is\n" +
			"an error when a plan or a search comes to it.",
		finders: []finder{{"forced steps without end", findEndlessChains, 1}},
	}
}

func findEndlessChains(p *pass) {
	for _, cause := range p.causes() {
		if p.exhausted() {
			return
		}
		plan := notation.Write(cause.Steps...)
		_, err := p.replay(plan)
		if d := diagnose(nil, err); d != nil {
			p.work += 40 * step.MaxChain
			if d.Code == endlessChainCheck().code {
				p.findings = append(p.findings, finding{diagnostic: diagnostic(*d), Witness: costWitness(plan), plays: true, near: []*ir.Clause{cause.Then}})
			}
		}
	}
}

// repeats is how often a phase may come, or a step be forced.
func repeats() *ir.Domain {
	return &ir.Domain{Low: value.Int(0), High: value.Int(step.MaxTimes), Step: value.Int(1)}
}

func (p *pass) forcesMayFail(forces []*ir.Clause) bool {
	applying := 0
	for _, c := range forces {
		applies := p.prover.Applies(c)
		if applies.MayHold() {
			applying++
		}
		if applies.Fails || applying > 1 || applies.MayHold() && (p.mayLeave(&ir.Var{}, repeats(), c.Value) || c.Toward != nil && p.mayLeave(p.m.Builtin.Facing, nil, c.Toward)) {
			return true
		}
	}
	return false
}

// findUnforced warns of forced moves that nothing forces, and of links that no move goes along.
func (p *pass) findUnforced() {
	forcible, taken := p.m.Forcible(), map[*ir.Link]bool{}
	for _, move := range p.m.Moves {
		for _, link := range move.Along {
			taken[link] = true
		}
		if p.work += len(forcible) / 8; move.Forced && move.Span.File == p.own && !slices.Contains(forcible, move) {
			p.warn(unusedCheck, move.NameSpan, "nothing forces %s, so it never happens; write `then %[1]s` in a move or a rule, or remove it", move.Name)
		}
	}
	for _, link := range p.m.Links {
		if !taken[link] && link.Span.File == p.own {
			p.warn(unusedCheck, link.NameSpan, "no move goes along %s; write `along %[1]s` in one, or remove the link", link.Name)
		}
	}
}
