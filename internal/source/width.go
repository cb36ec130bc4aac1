package source

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width returns the columns that text takes up in a fixed-width font. A tab counts as one.
func Width(text string) int {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return len(text)
	}
	return uniseg.StringWidth(text) + strings.Count(text, "\t")
}
