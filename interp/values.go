package interp

import (
	"encoding/json"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// A Value is an exact number, true or false, a symbol or a text. Equal values are ==, and the zero
// Value is the number 0. Its methods are:
//
//	String() string                             // exact: 3, 7.5, 1/3, true, mud
//	Float64() float64                           // +Inf for impassable, NaN for what is no number
//	Fraction() (numerator, denominator int64)   // the denominator is 0 for those
//	True() bool                                 // whether it is the boolean true
//	MarshalJSON() ([]byte, error)               // numbers and booleans as such, the rest as strings
type Value = value.Value

// Int returns a whole number.
func Int(n int32) Value { return value.Int(int64(n)) }

// Number reads a number as a plan writes it: 3, -0.5 or 1/3.
func Number(text string) (Value, error) { return value.Parse(text) }

// Bool returns true or false.
func Bool(b bool) Value { return value.Bool(b) }

// Symbol returns the symbol with a name, such as a terrain's.
func Symbol(name string) Value { return value.Sym(source.Canonical(name)) }

// A Named is a value under a name.
type Named struct {
	Name  string
	Value Value
}

// Values are named values, in the order in which the rules declare them. In JSON they are an object.
type Values []Named

// Get returns the value with a name, or the number 0 if there is none.
func (vs Values) Get(name string) Value {
	for i := range vs {
		if vs[i].Name == name {
			return vs[i].Value
		}
	}
	return Value{}
}

// MarshalJSON writes an object that keeps the order.
func (vs Values) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, v := range vs {
		name, err := json.Marshal(v.Name)
		if err != nil {
			return nil, err
		}
		text, err := v.Value.MarshalJSON()
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, name...), ':'), text...)
	}
	return append(out, '}'), nil
}

func byPool(pools []*ir.Pool, amounts []Value) Values {
	vs := make(Values, len(pools))
	for i, pool := range pools {
		vs[i] = Named{pool.Name, amounts[i]}
	}
	return vs
}

func named(changes []step.Change) Values {
	vs := make(Values, len(changes))
	for i, c := range changes {
		vs[i] = Named{c.Var.Name, c.Value}
	}
	return vs
}
