package step

import (
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/eval"
)

// Price returns costs × multipliers + fees in one pool, rounded and kept between its minimum and
// maximum. A phase's fee is not part of it. A cost or fee that is impassable refuses the step.
func (f *Frame) Price(clauses *Clauses, pool *ir.Pool, o *Outcome) (value.Value, error) {
	c := &clauses.Pools[pool.Index]
	price, lowest, err := f.sum(c.Costs, value.Int(0), nil, o)
	if err == nil && lowest != nil && !o.Refused() {
		price, err = f.multiply(c.Multipliers, price, o)
	}
	if err == nil && !o.Refused() {
		price, lowest, err = f.sum(c.Fees, price, lowest, o)
	}
	if err != nil || o.Refused() {
		return value.Value{}, err
	}
	if len(c.Shapes) > 0 {
		if price, err = f.shape(c.Shapes, price, o); err != nil {
			return price, err
		}
	}
	if lowest == nil && len(c.Shapes) > 0 {
		lowest = c.Shapes[0]
	}
	switch {
	case value.IsImpassable(price):
		o.Refusal = Refusal{Reason: Priceless, Clause: lowest}
	case value.Sign(price) < 0:
		err = source.Errorf(lowest.Span, "negative-price",
			"the price comes to %s %s, and a price cannot be below 0; a line \"minimum %[2]s = 0\" would stop it there", price, pool.Name)
	}
	return price, err
}

// sum adds the clauses that apply to total. It also returns the clause to blame for a negative
// price: the last negative one, or else the first that applied.
func (f *Frame) sum(clauses []*ir.Clause, total value.Value, blame *ir.Clause, o *Outcome) (value.Value, *ir.Clause, error) {
	for _, c := range clauses {
		x, applies, err := f.amount(c)
		if err != nil {
			return total, blame, err
		}
		if !applies {
			continue
		}
		if value.IsImpassable(x) {
			o.Refusal = Refusal{Reason: Priceless, Clause: c}
			return total, blame, nil
		}
		if blame == nil || value.Sign(x) < 0 {
			blame = c
		}
		if total, err = value.Add(total, x); err != nil {
			return total, blame, eval.Fault(c.Span, err)
		}
		if o.Explain {
			f.itemise(c, x, o)
		}
	}
	return total, blame, nil
}

// multiply applies every multiplier that holds, but of each "worst of" group only the highest.
func (f *Frame) multiply(clauses []*ir.Clause, price value.Value, o *Outcome) (value.Value, error) {
	type factor struct {
		clause *ir.Clause
		by     value.Value
	}
	factors := make([]factor, 0, 8)
	for _, c := range clauses {
		x, applies, err := f.amount(c)
		if err != nil {
			return price, err
		}
		if !applies {
			continue
		}
		rival := -1
		if c.Name != "" {
			rival = slices.IndexFunc(factors, func(other factor) bool { return other.clause.Name == c.Name })
		}
		if rival < 0 {
			factors = append(factors, factor{c, x})
		} else if value.Compare(x, factors[rival].by) > 0 {
			factors[rival] = factor{c, x}
		}
	}
	for _, m := range factors {
		var err error
		if price, err = value.Mul(price, m.by); err != nil {
			return price, eval.Fault(m.clause.Span, err)
		}
		if m.by != value.Int(1) {
			o.note(m.clause, m.by)
		}
	}
	return price, nil
}

// shape rounds a price, raises it to the highest minimum, and lowers it to the lowest maximum.
func (f *Frame) shape(clauses []*ir.Clause, price value.Value, o *Outcome) (value.Value, error) {
	var rounding, minimum, maximum *ir.Clause
	var multiple, low, high value.Value
	for _, c := range clauses {
		x, applies, err := f.amount(c)
		switch {
		case err != nil:
			return price, err
		case !applies:
		case c.Kind == ir.Minimum:
			if minimum == nil || value.Compare(x, low) > 0 {
				minimum, low = c, x
			}
		case c.Kind == ir.Maximum:
			if maximum == nil || value.Compare(x, high) < 0 {
				maximum, high = c, x
			}
		case rounding != nil && (rounding.Kind != c.Kind || x != multiple):
			return price, clash(c, rounding, "the price is rounded in two different ways at once; give one of them a when")
		default:
			rounding, multiple = c, x
		}
	}
	if rounding != nil {
		rounded, err := round(price, multiple, rounding)
		if err != nil {
			return price, err
		}
		if rounded != price {
			price = rounded
			o.note(rounding, multiple)
		}
	}
	if minimum != nil && value.Compare(price, low) < 0 {
		price = low
		o.note(minimum, low)
	}
	if maximum != nil && value.Compare(price, high) > 0 {
		price = high
		o.note(maximum, high)
	}
	return price, nil
}

func round(price, multiple value.Value, c *ir.Clause) (value.Value, error) {
	if value.Sign(multiple) <= 0 {
		return price, source.Errorf(c.Span, "bad-arithmetic", "this rounds to a multiple of %s, which must be above 0", multiple)
	}
	n, err := value.Div(price, multiple)
	if err == nil {
		switch c.Kind {
		case ir.RoundUp:
			n = value.Ceil(n)
		case ir.RoundDown:
			n = value.Floor(n)
		default:
			n = value.Round(n)
		}
		price, err = value.Mul(n, multiple)
	}
	if err != nil {
		return price, eval.Fault(c.Span, err)
	}
	return price, nil
}

func clash(c, other *ir.Clause, format string, args ...any) error {
	d := source.Errorf(c.Span, "two-values", format, args...)
	d.Related = []source.Related{{Place: other.Span.Place(), Message: "the other is here"}}
	return d
}
