package lint

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/parsed"

	"github.com/rulec/rulec/internal/source"
)

func staleIgnoreCheck() check {
	return check{
		code: "stale-ignore", summary: "A `lint:ignore` comment silences nothing.",
		reason: "The finding was mended or has moved, or the code is miswritten. Left in place, the comment would\n" +
			"hide the next real one.",
	}
}

// silence drops each finding that a comment names, and warns of comments that name none. Where the
// search had gaps, a finding may only have been missed, so its comment is not called stale.
func (s *subject) silence(findings []finding, gaps []Gap) []Finding {
	comments, known := parsed.Of((*ir.Sealed)(s.rules.Program())).Files[0].Comments, codes(checks())
	alone := map[int]bool{}
	for _, c := range comments {
		line, _ := s.own.Locate(c.At.Start)
		alone[line] = strings.HasPrefix(strings.TrimSpace(s.own.Line(line)), "#")
	}
	// A gap on a line is in the search for errors; one without a line may be in any check.
	stopped := slices.ContainsFunc(gaps, func(g Gap) bool { return g.Line == 0 })
	missable := func(code string) bool { return stopped || len(gaps) > 0 && slices.Contains(codes(faultChecks()), code) }
	var kept []Finding
	target := 0
	for _, c := range comments {
		code, ok := source.Silences(c.Text)
		if !ok {
			continue
		}
		line, _ := s.own.Locate(c.At.Start)
		target = max(target, line)
		for alone[target] {
			target++
		}
		i := slices.IndexFunc(findings, func(f finding) bool { return f.Code == code && f.File == s.own.Name && f.Line == target })
		var d *source.Diagnostic
		switch {
		case i >= 0:
			findings = slices.Delete(findings, i, i+1)
		case len(kept) >= mostFindings:
		case code == "":
			d = source.Errorf(c.At, staleIgnoreCheck().code, "say what to ignore, as in `# %s unused`", source.Ignore)
		case !slices.Contains(known, code):
			d = source.Errorf(c.At, staleIgnoreCheck().code, "lint has no check called %q%s", source.Clip(code), didYouMean(code, known))
		case !missable(code):
			d = source.Errorf(c.At, staleIgnoreCheck().code, "there is no %s on line %d to ignore; remove this comment", code, target)
		}
		if d != nil {
			d.Severity = source.Warning
			kept = append(kept, Finding{Diagnostic: *d})
		}
	}
	for _, f := range findings {
		kept = append(kept, Finding{source.Diagnostic(f.diagnostic), f.Witness})
	}
	return kept
}

func didYouMean(code string, known []string) string {
	if near := source.Nearest(code, known); near != "" {
		return ". Did you mean " + near + "?"
	}
	return ""
}
