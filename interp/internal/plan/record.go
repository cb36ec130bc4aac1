package plan

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
	"github.com/rulec/rulec/interp/internal/ground"
	"github.com/rulec/rulec/interp/internal/step"
)

// recordWork is the effort of keeping a record, which has a price in every pool.
func recordWork(o *step.Outcome) int {
	return 200 + 20*(len(o.Price)+len(o.Parts)+len(o.Changes)+len(o.Checks)+len(o.Effects))
}

// land measures a legal step, and puts the mover at its end.
func (p *Player) land(given []Setting, record *Record) error {
	record.Length, _ = p.Peek(p.M.Builtin.Distance)
	if p.M.Grid.Kind != grid.Free {
		size, err := ground.CellSize(p.Frame)
		if err != nil {
			return err
		}
		if record.Length, err = value.Mul(record.Length, size); err != nil {
			return eval.Fault(p.M.Grid.Size.Span, err)
		}
	}
	if record.Cell == nil {
		return p.arrive(given, value.Sign(record.Length) != 0)
	}
	p.at = *record.Cell
	return nil
}

func (p *Player) notePhase(record *Record) {
	record.Phase, _ = p.Phase()
	nth, _ := p.Get(p.M.Nth)
	n, _ := value.Whole(nth)
	record.Nth = int(n)
}

// noteFacts records a step's choices, and the facts that set it apart from a plain step: those
// that the plan gives, or that the map makes other than empty. Their errors are the step's to report.
func (p *Player) noteFacts(move *ir.Move, given []Setting, record *Record) {
	defer p.Undo(p.Mark())
	p.Enter(move)
	defer p.Leave()
	record.Choices, record.Facts = nil, []step.Change{}
	for _, c := range move.Choices {
		x, _ := p.Get(c.Var)
		record.Choices = append(record.Choices, step.Change{Var: c.Var, Value: x})
	}
	for _, v := range p.passing {
		x, noted := lookUp(given, v)
		if !noted && p.field != nil {
			x, noted = p.notable(v)
		}
		if noted && v.Role != ir.StepChoice {
			record.Facts = append(record.Facts, step.Change{Var: v, Value: x})
		}
	}
}

// notable returns a fact, and whether it differs from that of a plain step with the same rise.
func (p *Player) notable(v *ir.Var) (value.Value, bool) {
	b := &p.M.Builtin
	if v.Follows != nil && v.Measure() != ir.Offset || v.Role == ir.StepChoice || v == b.Move || v == p.M.TerrainProperties[0].Crossed || v.Builtin.Newer && !v.IsLink() && !p.M.Reads(v) ||
		p.M.Hides(v) && p.M.Grid.Kind == grid.NoGrid {
		return value.Value{}, false
	}
	x, err := p.Get(v)
	if v == b.Distance {
		return x, err == nil && value.Compare(x, value.Int(1)) > 0
	}
	if v.Measure() == ir.Offset {
		return x, err == nil && value.Sign(x) != 0
	}
	plain, _ := ir.Step{Ruleset: p.M.Ruleset, Reader: ir.Known(func(other *ir.Var) (value.Value, bool) {
		if other != b.Rise {
			return value.Empty(other.Type.Kind), true
		}
		rise, _ := p.Get(other)
		return rise, true
	})}.Usual(v)
	return x, err == nil && x != plain
}
