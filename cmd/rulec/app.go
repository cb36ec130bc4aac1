package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	xterm "golang.org/x/term"

	"github.com/rulec/rulec/cmd/internal/render/jsonview"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/service"
)

// An app is the streams of one run, and what every command shares.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// out buffers stdout, and keeps its first error for run to report. Answers go here.
	out   *bufio.Writer
	color *choice
	// job answers the questions of this run.
	job *service.Job
}

// printer writes answers.
func (a *app) printer() *term.Printer { return &term.Printer{W: a.out, Color: a.colours(a.stdout)} }

// errorPrinter writes errors and notes.
func (a *app) errorPrinter() *term.Printer {
	return &term.Printer{W: a.stderr, Color: a.colours(a.stderr)}
}

func (a *app) colours(w io.Writer) bool {
	wanted := a.color.value == "always" || a.color.value == "auto" && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if f, ok := w.(*os.File); wanted && ok && isTerminal(f) && enableColour(f) {
		return true
	}
	return a.color.value == "always"
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && xterm.IsTerminal(int(f.Fd()))
}

// writeJSON writes an answer as indented JSON.
func (a *app) writeJSON(answer any) error { return jsonview.Indented(a.out, answer) }

// answer writes JSON or calls text, as the format says, and then returns errNo unless yes.
func (a *app) answer(format *choice, data any, yes bool, text func(*term.Printer)) error {
	if format.value != "json" {
		text(a.printer())
	} else if err := a.writeJSON(data); err != nil {
		return err
	}
	if !yes {
		return errNo
	}
	return nil
}

// interruptible returns a context that Ctrl-C ends, for a command that may run long.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

// warn writes the job's warnings to stderr.
func (a *app) warn() {
	for _, d := range a.job.Warnings() {
		a.errorPrinter().Diagnostic(d)
	}
}

// note writes a remark to stderr, after whatever has been answered so far.
func (a *app) note(format string, args ...any) {
	_ = a.out.Flush() // a.out keeps the error
	p := a.errorPrinter()
	p.Printf("%s ", p.Paint(term.Warn, "note:"))
	p.Printf(format+"\n", args...)
}
