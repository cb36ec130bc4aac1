package words

import (
	"strings"
	"unicode"
)

// ShellWord quotes a word where it needs it, for a command that the reader may paste into a shell.
// It prefers double quotes, which Windows reads too.
func ShellWord(word string) string {
	special := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_-+=.,/:@", r)
	}
	switch {
	case word != "" && !strings.ContainsFunc(word, special):
		return word
	case !strings.ContainsAny(word, "\"$`!") && !strings.Contains(word+`\`, `\\`):
		return `"` + word + `"`
	default:
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
}
