package lint

import (
	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/parsed"
	"github.com/rulec/rulec/lang"
)

func mixedNumberCheck() check {
	return check{
		code: "mixed-number", summary: "`1-1/2` is a subtraction, not one and a half.",
		reason:  "Rulebooks print one and a half so. Write `1.5` for that, or `1 - 1/2` with spaces to subtract.",
		finders: []finder{{"mixed numbers", findMixedNumbers, 1}},
	}
}

func findMixedNumbers(p *pass) {
	for _, d := range lang.Warnings(parsed.Of((*ir.Sealed)(p.rules.Program())).Files[0]) {
		p.findings = append(p.findings, finding{diagnostic: diagnostic(*d)})
	}
}
