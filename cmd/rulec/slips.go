package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
)

// adviseOnWords looks at a command line that has failed for a slip that the error, which saw only
// one word, cannot explain. It returns what to write, or "".
func adviseOnWords(cmd *cobra.Command, args []string, err error) string {
	// Only a word that the error speaks of can be the slip.
	message := err.Error()
	blamed := func(word string) bool { return word != "" && strings.Contains(message, source.Clip(word)) }
	return cmp.Or(adviseOnNames(args, blamed), adviseOnOrder(cmd, args, blamed), adviseOnFlags(cmd, blamed))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// adviseOnNames finds a file whose name the shell cut at its spaces, or an editor lengthened.
func adviseOnNames(args []string, blamed func(string) bool) string {
	const mostSpaces = 12
	for i, word := range args {
		if strings.HasPrefix(word, "--") {
			_, word, _ = strings.Cut(word, "=")
		}
		if !blamed(word) {
			continue
		}
		if !exists(word) && exists(word+".txt") {
			return fmt.Sprintf("there is a file %s.txt; if your editor added the .txt, rename it to %[1]s", source.Clip(word))
		}
		for _, next := range args[i+1 : min(len(args), i+1+mostSpaces)] {
			if word += " " + next; exists(word) {
				return "a name with a space in it needs quotes: " + source.ShellWord(word)
			}
		}
	}
	return ""
}

// adviseOnOrder finds a rule file that stands before the command, or after the plan.
func adviseOnOrder(cmd *cobra.Command, args []string, blamed func(string) bool) string {
	isRules := func(word string) bool {
		_, bundled := rulefile.FindGame(word)
		return bundled || strings.EqualFold(filepath.Ext(word), rulefile.Extension)
	}
	if !cmd.HasParent() && len(args) > 1 && isRules(args[0]) {
		if meant, _, err := cmd.Find(args[1:2]); err == nil && meant != cmd {
			return "the command comes first: " + meant.UseLine()
		}
	}
	words := cmd.Flags().Args()
	if strings.Contains(cmd.Use, " RULES ") && slices.IndexFunc(words, isRules) > 0 && blamed(words[0]) {
		return "the rules come first: " + cmd.UseLine()
	}
	return ""
}

// adviseOnFlags finds a word that is a flag's value without the flag, or a flag written as name=value.
func adviseOnFlags(cmd *cobra.Command, blamed func(string) bool) string {
	flags := cmd.Flags()
	for _, word := range flags.Args() {
		name, given, assigns := strings.Cut(word, "=")
		if f := flags.Lookup(name); assigns && f != nil && blamed("fact "+strconv.Quote(name)) {
			if f.NoOptDefVal != "" {
				return "for the flag, write --" + name
			}
			return fmt.Sprintf("for the flag, write %v", source.Flag(name).With("%s", source.Clip(given)))
		}
		if assigns || !blamed(word) {
			continue
		}
		switch strings.ToLower(filepath.Ext(word)) {
		case ".sketch", ".csv", ".tsv", ".dd2vtt", ".df2vtt", ".uvtt", ".json", ".board", ".map":
			if flags.Lookup("map") != nil && exists(word) {
				return fmt.Sprintf("a map is given with --map, as in: %s RULES --map %s", cmd.CommandPath(), source.ShellWord(word))
			}
		case ".html", ".htm", ".md", ".png", ".svg":
			if flags.ShorthandLookup("o") != nil {
				return "to write a file, put -o before its name: -o " + source.ShellWord(source.Clip(word))
			}
		}
		if x, y, ok := strings.Cut(word, ","); ok && x != "" && strings.Trim(x+y, "0123456789") == "" && flags.Lookup("to") != nil {
			return "the start and the goal are given with --from X,Y and --to X,Y"
		}
	}
	return ""
}
