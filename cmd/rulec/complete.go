package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/cmd/internal/outline"
	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/interp"
)

// completeRules offers the bundled games, rule files and folders.
func completeRules(_ *cobra.Command, _ []string, partial string) ([]string, cobra.ShellCompDirective) {
	return completeAmong(rulefile.Games(), partial)
}

func completeAmong(bundled []rulefile.Game, partial string) ([]string, cobra.ShellCompDirective) {
	var words []string
	for _, game := range bundled {
		words = append(words, game.Name)
	}
	folder, _ := filepath.Split(partial)
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			words = append(words, folder+entry.Name()+"/")
		} else if strings.HasSuffix(entry.Name(), rulefile.Extension) {
			words = append(words, folder+entry.Name())
		}
	}
	return offer(slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, partial) }))
}

// completeQuery offers a ruleset first, and then the words that it knows.
func completeQuery(kinds outline.Words) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, partial string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return completeRules(cmd, args, partial)
		}
		rules, err := interp.Load(args[0])
		if err != nil {
			return offer(nil)
		}
		kinds := kinds
		kinds.Formulas = kinds.Formulas && len(args) == 1
		return offer(outline.Complete(rules, kinds, args[1:], partial))
	}
}

// offer leaves the cursor at the end of a word that wants more.
func offer(words []string) ([]string, cobra.ShellCompDirective) {
	if len(words) == 1 && (strings.HasSuffix(words[0], "=") || strings.HasSuffix(words[0], "/")) {
		return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}

// completeNames offers the value of a flag from the ruleset, after any commas.
func completeNames(list func(*ir.Ruleset) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, partial string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return offer(nil)
		}
		rules, err := interp.Load(args[0])
		if err != nil {
			return offer(nil)
		}
		var words []string
		for _, name := range list(render.Rules(rules)) {
			if word := partial[:strings.LastIndex(partial, ",")+1] + name; strings.HasPrefix(word, partial) {
				words = append(words, word)
			}
		}
		return offer(words)
	}
}
