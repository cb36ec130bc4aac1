package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/internal/source"
)

// addHelpers adds cobra's help and completion commands, with examples. As cobra makes them, they
// answer a word that they do not know with their usage and exit 0, which a script would take for success.
func addHelpers(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  rulec help cost"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Short = "Write the script that lets a shell complete games, moves and name=value"
			cmd.Example = "  rulec completion bash > rulec.bash\n  rulec completion zsh --help"
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(_ *cobra.Command, args []string) error {
				const shells = "bash, zsh, fish or powershell"
				if len(args) == 0 {
					return fmt.Errorf("completion needs a shell: %s", shells)
				}
				return fmt.Errorf("there is no completion for %q; choose %s", source.Clip(strings.Join(args, " ")), shells)
			}
		}
	}
}
