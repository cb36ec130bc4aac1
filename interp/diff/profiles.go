package diff

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
)

// compareProfiles reports those that are gone, and those whose values differ. A new one changes nobody's play.
func (c *comparison) compareProfiles() {
	for _, p := range byName(c.m[0].Profiles, c.m[1].Profiles) {
		effects := []string{"it is gone"}
		if p[0] == nil {
			continue
		} else if p[1] != nil {
			effects = c.profileChanges(p)
		}
		if effects != nil {
			f := declarationChange("profile", "the profile "+p[0].Name, source.List(effects, "and"), decls(p))
			f.unweighed()
			c.declare(f, "")
		}
	}
}

func (c *comparison) profileChanges(p [2]*ir.Profile) (effects []string) {
	var names []string
	values := map[string][2]string{}
	for side, profile := range p {
		for _, g := range profile.Given {
			name := c.called(1, g.Var.Name)
			both := values[name]
			if both[side] = g.Value.String(); !slices.Contains(names, name) {
				names = append(names, name)
			}
			values[name] = both
		}
	}
	for _, name := range names {
		if x := values[name]; x[0] != x[1] {
			effects = append(effects, name+" "+cmp.Or(x[0], "by default")+" → "+cmp.Or(x[1], "by default"))
		}
	}
	return effects
}
