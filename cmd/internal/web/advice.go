package web

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
)

// instead says what to do in the page, where a message would advise a flag. It is one clause, without its full stop.
func instead(o source.Option) string {
	if o.Name == "terrain" && strings.HasPrefix(o.Value, grid.Opening+"=") {
		return "Click it to close it"
	}
	return map[string]string{
		"terrain":    "To give a name of the map's a meaning, declare it in the rules, or add it to the `aliases` of a terrain or an edge",
		"open-doors": "Click a door to open it",
		"figure":     "Leave the cell empty in the map's file, and use the Figure tool",
		"from":       "Leave the cell empty in the map's file, and use the Mover tool",
		"to":         "Leave the cell empty in the map's file, and use the Route tool",
		"map":        "Pick a map with areas",
		"moves":      "Try fewer turns or moves",
		"with":       "Add it to a game with `use`",
	}[o.Name]
}

// forThePage returns an error's text and diagnostics, with each clause that advises a flag replaced.
func forThePage(err error) (string, source.Diagnostics) {
	text, diagnostics := source.Respell(err, func(o source.Option) string { return "\x00" + instead(o) + "\x00" })
	for _, d := range diagnostics {
		d.Message = reword(d.Message)
	}
	return reword(text), diagnostics
}

func reword(message string) string {
	if !strings.Contains(message, "\x00") {
		return message
	}
	var advice []string
	rest := regexp.MustCompile(`(?s).*?([.;] |\n|$)`).ReplaceAllStringFunc(message, func(clause string) string {
		parts := strings.Split(clause, "\x00")
		for i := 1; i < len(parts); i += 2 {
			if clause = ""; !slices.Contains(advice, parts[i]+".") {
				advice = append(advice, parts[i]+".")
			}
		}
		return clause
	})
	return strings.TrimSpace(strings.TrimRight(rest, ".; ") + ". " + strings.Join(advice, " "))
}

// warningsFor never returns nil.
func warningsFor(all source.Diagnostics) source.Diagnostics {
	_, all = forThePage(all)
	return all
}

// firstMessage words an error without its place.
func firstMessage(err error) string {
	text, all := forThePage(err)
	if len(all) > 0 {
		return all[0].Message
	}
	return text
}
