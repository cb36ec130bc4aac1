package lang_test

import (
	"testing"

	"github.com/rulec/rulec/lang"
)

func BenchmarkCheck(b *testing.B) {
	src := read(b, "../rulesets/powersuit.rule")
	for name, check := range map[string]func(lang.Source, lang.Resolver) (*lang.Program, error){"rules": lang.CheckRules, "all": lang.Check} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := check(src, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
