package lang

import (
	"slices"

	"github.com/rulec/rulec/internal/parsed"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
)

// warningEarlierEdition is the code of the warning on a variant that runs on an earlier edition of its game.
const warningEarlierEdition = "earlier-edition"

// checkWithEditions checks a file. A bundled game may gain names that a variant written before
// has taken for itself, so one that does not fit today's game is tried on its earlier editions.
func checkWithEditions(src Source, resolve Resolver, withTests bool) *checker {
	today := checkSource(src, resolve, withTests)
	if today.err() == nil {
		return today
	}
	for _, edition := range rulefile.Editions() {
		if !slices.ContainsFunc(today.rules.Files[min(1, len(today.rules.Files)):], edition.Precedes) {
			continue
		}
		earlier := checkSource(src, func(from, base string, path bool) (Source, error) {
			if !path && base == edition.Of {
				base = edition.Name
			}
			return resolve(from, base, path)
		}, withTests)
		if earlier.err() == nil {
			earlier.dated = datedWarning(edition, today.diagnostics()[0], earlier.rules.Entry(earlier.rules.Files[0], edition.Source().Name))
			return earlier
		}
	}
	return today
}

func datedWarning(edition rulefile.Edition, misfit *Diagnostic, extends source.Span) *Diagnostic {
	d := source.Errorf(extends, warningEarlierEdition,
		"these rules run on %s, an earlier edition of %s, since they do not fit today's (%v). Mend that, or keep this edition with %s",
		quote(edition.Name), quote(edition.Of), misfit, quote("extends "+edition.Name))
	d.Severity = source.Warning
	return d
}

// Warnings is [Warnings] for all of the program's files. It also says when a variant fits only an
// earlier edition of a bundled game, and so runs on that.
func (p *Program) Warnings() Diagnostics {
	found := Warnings(parsed.Of((*ir.Sealed)(p)).Files...)
	if dated := namesOf((*ir.Sealed)(p)).dated; dated != nil {
		found = append(found, dated)
	}
	return found
}
