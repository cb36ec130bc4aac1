package source

import (
	"strings"
	"unicode"
)

// PowerShell takes curly quotes for straight ones.
const singleQuotes, doubleQuotes = "'‘’‚‛", `"“”„`

func specialToShells(r rune) bool {
	return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_-+=./:@", r)
}

// ShellWord quotes a word where bash, zsh or PowerShell needs it, in a way that all three read alike.
// It prefers double quotes, which cmd.exe reads too.
func ShellWord(word string) string {
	switch {
	case needsNoQuotes(word):
		return word
	case !strings.ContainsAny(word, doubleQuotes+"$`!") && !strings.Contains(word+`\`, `\\`):
		return `"` + word + `"`
	}
	// The shells escape a quote in different ways, but all join quoted pieces into one word. PowerShell
	// does so only in a word that begins outside quotes.
	var text strings.Builder
	if end := strings.IndexFunc(word, specialToShells); strings.ContainsAny(word, singleQuotes) && needsNoQuotes(word[:end]) {
		text.WriteString(word[:end])
		word = word[end:]
	}
	quote := ""
	for _, r := range word {
		next := "'"
		if strings.ContainsRune(singleQuotes, r) {
			next = `"`
		}
		if next != quote {
			text.WriteString(quote + next)
		}
		text.WriteRune(r)
		quote = next
	}
	return text.String() + quote
}

// needsNoQuotes minds the starts of words too. zsh looks up =name as a program, and PowerShell reads
// @name as a variable and splits -a.b at the dot.
func needsNoQuotes(word string) bool {
	if word == "" || word[0] == '=' || word[0] == '@' || strings.ContainsFunc(word, specialToShells) {
		return false
	}
	return word[0] != '-' || strings.HasPrefix(word, "--") || !strings.ContainsAny(word, ".:")
}
