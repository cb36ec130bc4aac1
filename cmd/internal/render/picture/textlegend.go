package picture

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

type textEntry struct {
	sample, name string
	color        rgba
}

func (t *terminal) answerEntries(color bool) (entries []textEntry) {
	add := func(when bool, sample, name string) {
		if when {
			entries = append(entries, textEntry{sample: sample, name: name})
		}
	}
	add(t.Start != nil, "@", "start")
	add(len(t.goals()) > 0, "X", "goal")
	shades := t.shades()
	switch {
	case t.comparing:
	case t.Odds && t.inner > 1:
		// The cells give their chances in figures, so the scale explains only the colours.
		for _, s := range shades {
			if color {
				entries = append(entries, textEntry{"  ", s.name, t.shade(s.mark)})
			}
		}
		shades = nil
	case t.detail == noBands && len(shades) > 1 && !color:
		shades = []shadeEntry{{"in reach", shades[0].mark}}
	}
	for _, s := range shades {
		sample := t.bandSign(s.mark)
		if labelled := t.inner > 1 && t.Marks[len(t.Marks)-1].Label != ""; sample == "" && labelled {
			sample, s.name = "1", "cost, "+s.name
		}
		entries = append(entries, textEntry{cmp.Or(sample, "*"), s.name, t.shade(s.mark)})
	}
	for i, route := range t.Routes {
		answer := i == len(t.Routes)-1
		add(!answer, "o", route.name())
		add(answer, "→", route.name())
		add(answer && slices.Contains(slices.Collect(maps.Values(t.tokens)), passedOver), passedOver, "crossed")
		add(answer && len(route.Forced) > 0, "⇒", "forced step")
		add(answer && len(route.Links) > 0, jumped, "along a link")
		stops := answer && slices.ContainsFunc(route.stops(), func(s stop) bool { return strings.HasPrefix(t.tokens[s.at], "[") })
		add(stops && t.inner > 1, "[1]", "end of a turn")
		add(stops && t.inner == 1, "•", "end of a turn")
	}
	add(t.anyRoll, rolled, "a roll")
	add(t.anyRisk, "!", "check or effect")
	return entries
}

func (t *terminal) mapEntries() (entries []textEntry) {
	for _, l := range t.terrains.list {
		entries = append(entries, textEntry{string(l.glyph), l.terrainName(), l.color})
	}
	for _, l := range t.extras.list {
		if t.inner > 1 || l.path && len(t.sides) > 0 {
			entries = append(entries, textEntry{sample: string(t.featureGlyph(l)), name: l.name})
		}
	}
	if t.showsLevels() {
		entries = append(entries, textEntry{sample: "^1", name: "elevation"})
	}
	for _, l := range t.edges.list {
		if !t.interleaved {
			entries = append(entries, textEntry{sample: t.edgeGlyph(l, 90), name: l.name})
		}
	}
	for _, l := range t.linksInView() {
		name := fmt.Sprint(t.linkLook(l).name, " ", l.From, map[bool]string{false: " ↔ ", true: " → "}[l.OneWay], l.To)
		entries = append(entries, textEntry{sample: string(linkGlyph), name: name})
	}
	for _, l := range t.figures.list {
		sample := string(l.glyph)
		if t.inner > 1 {
			sample = "(" + sample + ")"
		}
		entries = append(entries, textEntry{sample: sample, name: l.name})
	}
	return entries
}

func (t *terminal) legend(o TextOptions) string {
	var s screen
	for _, group := range [][]textEntry{t.answerEntries(o.Color), t.mapEntries()} {
		if more := len(group) - 2*mostEntries; more > 0 {
			group = append(group[:2*mostEntries], textEntry{sample: "…", name: fmt.Sprintf("and %d more", more)})
		}
		x, y := 0, len(s)
		for _, e := range group {
			text := e.sample + " " + e.name
			if x > 0 && x+columns(text) > o.Width {
				x, y = 0, y+1
			}
			s.put(x, y, text, false)
			s.tint(x, y, columns(e.sample), e.color)
			x += columns(text) + 3
		}
	}
	notes := []string{t.cropNote()}
	switch {
	case t.block > 1:
		notes = append(notes, fmt.Sprintf("Scaled down to fit: each character stands for %d × %d cells.", t.block, t.block))
	case t.inner == 1 && t.Odds:
		notes = append(notes, "Chances are cut to one character to fit the terminal.")
	case t.inner == 1 && len(t.Marks) > 0:
		notes = append(notes, "Costs are left out to fit the terminal.")
	case t.raised() && !t.showsLevels():
		notes = append(notes, "Elevations are left out to fit the terminal.")
	}
	if t.detail == noBands && slices.ContainsFunc(t.Marks, func(m Mark) bool { return strings.HasSuffix(m.Label, "%") }) {
		notes = append(notes, "Chances are in percent.")
	}
	if t.inner > 1 && slices.ContainsFunc(t.Marks, func(m Mark) bool { return m.Label == Otherwise }) {
		notes = append(notes, "Numbers are "+printable(t.Numbers, longestTitle)+".")
	}
	for _, note := range notes {
		if note != "" {
			s.put(0, len(s), note, true)
		}
	}
	return s.String(o.Color)
}
