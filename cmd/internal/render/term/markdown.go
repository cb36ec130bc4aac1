package term

import (
	"strings"
	"unicode"
)

// Markdown escapes one line of text so that it stays text in a paragraph, a heading or a table's cell.
func Markdown(text string) string {
	var b strings.Builder
	text = strings.TrimSpace(Clean(text))
	// A list or a rule can start only a line, after any digits.
	opening := len(text) - len(strings.TrimLeftFunc(text, unicode.IsDigit))
	for i, r := range text {
		opens := i == 0 && strings.ContainsRune("+-=", r) || i == opening && i > 0 && (r == '.' || r == ')') && strings.HasPrefix(text[i+1:]+" ", " ")
		if opens || strings.ContainsRune("\\`*_[]<>|&~#$", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
