package diff

import (
	"errors"
	"strings"

	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/interp/internal/step"
)

// An outcome is what one side makes of one aspect in one case. The zero outcome is "allowed".
type outcome struct {
	kind kind
	x    value.Value
	// why is the reason for a refusal or an error. It is shown, but not compared.
	why string
}

type kind uint8

const (
	allowed kind = iota
	refused
	broken  // an error of evaluation
	valued  // x is the amount, or a text that describes the outcome
	absent  // no such check or effect
	foreign // the case has a value that this side does not know, so it is no case of both
)

func (o outcome) differs(other outcome) bool {
	return (o.kind != other.kind || o.x != other.x) && o.kind != foreign && other.kind != foreign
}

func (o outcome) isNumber() bool { return o.kind == valued && value.KindOf(o.x) == value.Number }

func code(err error) string {
	if d, ok := errors.AsType[*source.Diagnostic](err); ok {
		return d.Code
	}
	return ""
}

func message(err error) string {
	if d, ok := errors.AsType[*source.Diagnostic](err); ok {
		return d.Message
	}
	return err.Error()
}

func failed(err error) outcome {
	if code(err) == "bad-value" {
		return outcome{kind: foreign}
	}
	why, _, _ := strings.Cut(message(err), ";") // the rest is advice
	return outcome{kind: broken, why: why}
}

func amount(x value.Value, err error) outcome {
	if err != nil {
		return failed(err)
	}
	return outcome{kind: valued, x: x}
}

func described(text string) outcome { return outcome{kind: valued, x: value.Sym(text)} }

// verdictOf is the outcome of a stage that may refuse.
func verdictOf(o *step.Outcome, err error) outcome {
	switch {
	case err != nil:
		return failed(err)
	case o.Refused():
		return outcome{kind: refused, why: o.Refusal.Message()}
	default:
		return outcome{}
	}
}

// A scale says which way an aspect's values go.
type scale int8

const (
	unweighed    scale = 0
	moreIsHarder scale = 1
	moreIsEasier scale = -1
)

// direction weighs a change from one outcome to another.
func (s scale) direction(o [2]outcome) string {
	harder := 0
	switch {
	case o[0].kind == broken || o[1].kind == broken:
	case o[0].kind == refused || o[1].kind == refused:
		harder = count(o[1].kind == refused) - count(o[0].kind == refused)
	case o[0].kind == absent || o[1].kind == absent:
		harder = int(s) * (count(o[0].kind == absent) - count(o[1].kind == absent))
	case o[0].isNumber() && o[1].isNumber():
		harder = int(s) * value.Compare(o[1].x, o[0].x)
	}
	return [...]string{Easier, Neither, Harder}[min(max(harder, -1), 1)+1]
}
