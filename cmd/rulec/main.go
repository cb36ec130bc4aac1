// Rulec answers tabletop movement questions from a rule file. Run "rulec --help" for its commands.
//
// It exits 0 for yes, 1 for a clean no, and 2 for bad input or trouble.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/host/disk"
	"github.com/rulec/rulec/cmd/internal/service"
)

// version is set by the release build.
var version string

// errNo is what a command returns after it has printed a clean no.
var errNo = errors.New("no")

func main() {
	// Most runs are over before a collection could pay for itself.
	if os.Getenv("GOGC") == "" {
		delayCollection()
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, out: bufio.NewWriterSize(stdout, 32<<10)}
	a.job = service.New(service.Options{Files: disk.Snapshot{}, Guard: a.guard}).Job()
	root := newRoot(a)
	root.SetArgs(shieldMinusSigns(root, args))
	cmd, err := root.ExecuteC()
	if failed := a.out.Flush(); failed != nil {
		err = fmt.Errorf("cannot write the answer: %w", failed)
	}
	a.warn()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errNo):
		return 1
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	a.errorPrinter().Error(err)
	if advice := adviseOnWords(cmd, args, err); advice != "" {
		a.note("%s", advice)
	}
	return 2
}

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "rulec",
		Short: "Answer tabletop movement questions from a rule file",
		Long: `rulec answers tabletop movement questions from a rule file: may I, what does it
cost, where can I get to, and which way. RULES is a .rule file or the name of a
bundled game; "rulec show" lists those.

It exits 0 for yes, 1 for a clean no, and 2 for bad input or trouble.`,
		Example: `  rulec show sweat
  rulec cost powersuit walk terrain=rough rise=1
  rulec reach sweat
  rulec init mygame.rule`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.out)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(explainFlagError)
	a.color = choiceFlag(root, root.PersistentFlags(), "color", "when to use colour", "auto", "always", "never")
	root.AddCommand(
		newCost(a),
		newEval(a),
		newReach(a),
		newPath(a),
		newSweep(a),
		newServe(a),
		newShow(a),
		newLint(a),
		newTest(a),
		newInit(a),
		newFmt(a),
		newDiff(a),
		newLSP(a),
		newDoc(a),
		newBatch(a),
	)
	addHelpers(root)
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
