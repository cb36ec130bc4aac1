package source

import (
	"errors"
	"fmt"
	"strings"
)

// A Place is where something stands in a file. Lines and columns count from 1, columns in
// characters, and the end is one past the last character. Line is 0 for a whole file.
type Place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	// Source is the whole first line. It may be huge and hold control characters.
	Source string `json:"-"`
}

// String returns file:line:column, or as much of it as is known.
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	}
}

// Severity is "error" or "warning".
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Diagnostic is one thing wrong with a rule file, a plan or a map.
type Diagnostic struct {
	Place
	Severity Severity `json:"severity"`
	// Code is stable and readable, such as "unknown-name".
	Code string `json:"code"`
	// Message says what is wrong and what to write instead.
	Message string `json:"message"`
	// Related are other places that take part, such as the first of two declarations.
	Related []Related `json:"related,omitempty"`
	// Fix, if not empty, is text to put in place of what Place covers.
	Fix string `json:"fix,omitempty"`

	// options are those that the message names.
	options []Option
}

// Related is a second place of a Diagnostic.
type Related struct {
	Place
	Message string `json:"message"`
}

// Errorf returns an error at a span. Its arguments are as for [Phrasef].
func Errorf(at Span, code, format string, args ...any) *Diagnostic {
	return Phrasef(format, args...).At(at.Place(), Error, code)
}

// Error returns the place and the message on one line.
func (d *Diagnostic) Error() string {
	if d.File == "" {
		return d.Message
	}
	return d.String() + ": " + d.Message
}

// Diagnostics is every mistake that one run found, in the order of their places.
type Diagnostics []*Diagnostic

// DiagnosticsOf returns those that an error holds, and never nil.
func DiagnosticsOf(err error) Diagnostics {
	if all, ok := errors.AsType[Diagnostics](err); ok {
		return all
	}
	if one, ok := errors.AsType[*Diagnostic](err); ok {
		return Diagnostics{one}
	}
	return Diagnostics{}
}

// Error returns one line for each.
func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets errors.As find the first Diagnostic.
func (ds Diagnostics) Unwrap() []error {
	errs := make([]error, len(ds))
	for i, d := range ds {
		errs[i] = d
	}
	return errs
}
