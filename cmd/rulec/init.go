package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/host/safefile"
	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/cmd/internal/service"
	"github.com/rulec/rulec/cmd/internal/starter"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
)

func newInit(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init FILE",
		Short: "Write a small game to start from, or a variant of another",
		Long: `Write a small, commented game to start from or, with --from, a variant of another
game, or with --module rules that any game can add. The file's tests pass as it stands. An existing file is never overwritten.`,
		Example: `  rulec init mygame.rule
  rulec init skirmish --grid hex
  rulec init house_rules --from fifth
  rulec init limping --module`,
		Args:              needsOnly(0, "the name of a file to write"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := formatFlag(cmd)
	grid := choiceFlag(cmd, cmd.Flags(), "grid", "the kind of board", "square", "hex", "free", "areas")
	base := cmd.Flags().String("from", "", "write a variant of these `rules`: a bundled game or a rule file")
	_ = cmd.RegisterFlagCompletionFunc("from", completeRules)
	module := cmd.Flags().Bool("module", false, "write a module, which any game can add")
	cmd.MarkFlagsMutuallyExclusive("module", "from")
	cmd.MarkFlagsMutuallyExclusive("module", "grid")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path, err := newRulePath(args[0])
		var file starter.File
		switch {
		case err != nil:
		case *module:
			file, err = starter.Module(path)
		case !cmd.Flags().Changed("from"):
			file, err = starter.New(path, grid.value)
		case cmd.Flags().Changed("grid"):
			err = errors.New("a variant has its base's grid, so give --from or --grid, not both")
		default:
			var rules *interp.Ruleset
			if rules, err = a.job.Ruleset(service.Rules{File: *base}); err == nil {
				file, err = starter.Variant(path, rules)
			}
		}
		if err == nil {
			err = safefile.Create(path, []byte(file.Text))
		}
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s exists already, and init never overwrites; choose another name", path)
		} else if err != nil {
			return err
		}
		return a.answer(format, map[string]string{"file": path}, true, func(p *term.Printer) { suggest(p, path, file.Plan, *base, *module) })
	}
	return cmd
}

// newRulePath gives a bare name its extension.
func newRulePath(path string) (string, error) {
	switch _, name := filepath.Split(path); {
	case strings.Trim(name, ".-") == "":
		return "", fmt.Errorf("%q does not name a file; try: rulec init mygame.rule", path)
	case filepath.Ext(name) == "":
		return path + rulefile.Extension, nil
	case !strings.EqualFold(filepath.Ext(name), rulefile.Extension):
		return "", fmt.Errorf("a rule file's name ends in %s; try %s%[1]s", rulefile.Extension, strings.TrimSuffix(path, filepath.Ext(path)))
	}
	return path, nil
}

func suggest(p *term.Printer, path, plan, base string, module bool) {
	p.Printf("Wrote %s. Open it in any text editor, and try:\n", path)
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	// A command has its line to itself, since zsh would take a comment after it for more words.
	try := func(question string, command ...string) {
		p.Printf("\n%s\n  %s\n", question, p.Paint(term.Accent, "rulec "+words.Command(command...)))
	}
	if module {
		game := rulefile.Games()[0].Name
		try("What does it change in a game?", "diff", game, "--with", path)
		try("Do its examples hold there?", "test", game, "--with", path)
		try("Edit it beside a map, in the browser:", "serve", game, "--with", path)
		return
	}
	if plan != "" {
		try("What does it cost?", append([]string{"cost", path}, strings.Fields(plan)...)...)
	}
	try("Where can I get to?", "reach", path)
	if base != "" {
		try("What plays differently?", "diff", path)
		try("What is there to override?", "show", base, "--source")
	}
	try("Do the examples still hold?", "test", path)
	try("Edit it beside a map, in the browser:", "serve", path)
}
