package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/lsp"
)

func newLSP(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor over the Language Server Protocol",
		Long: `Serve an editor over the Language Server Protocol, on stdin and stdout: errors and
lint as you type, completion, hover, definition, references, rename, outline,
formatting and quick fixes. The editor starts it; docs/install.md says how.`,
		Example: "  rulec lsp",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if isTerminal(a.stdin) {
				a.note("this command is for an editor to start; press Ctrl-C to leave")
			}
			err := lsp.Serve(a.stdin, a.stdout, buildVersion())
			if errors.Is(err, lsp.ErrNoShutdown) {
				return errNo
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "use stdin and stdout, as it always does; some editors pass this")
	cmd.Flags().Int("clientProcessId", 0, "the editor's process, which some editors pass; the server ends when its input does")
	return cmd
}
