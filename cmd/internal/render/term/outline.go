package term

import (
	"strings"

	"github.com/rulec/rulec/cmd/internal/render"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/interp"
)

// pageWidth is where descriptions wrap.
const pageWidth = 100

// Outline prints what can be asked of a ruleset.
func (p *Printer) Outline(o *interp.Outline) {
	p.Printf("%s\n", p.Paint(Bold, o.Title))
	for _, line := range Wrap(o.Doc, pageWidth) {
		p.Printf("%s\n", line)
	}
	p.Printf("\nGrid: %s%s. Cell size: %s.\n", o.Grid, map[bool]string{true: ", without diagonals"}[o.FourWay], strings.TrimSpace(o.CellSize+" "+o.Unit))
	var moves []interp.Entry
	for _, m := range o.Moves {
		moves = append(moves, m.Entry)
		for _, choice := range variables(m.Choices) {
			choice.Name = "  " + choice.Name
			moves = append(moves, choice)
		}
	}
	p.section("Moves, with their choices", moves)
	p.section("Inputs", variables(o.Inputs))
	var profiles []interp.Entry
	for _, profile := range o.Profiles {
		profiles = append(profiles, interp.Entry{Name: profile.Name, Detail: strings.Join(profile.Settings, " "), Doc: profile.Doc})
	}
	p.section("Profiles, taken with --as", profiles)
	p.section("Choices for a whole turn", variables(o.TurnChoices))
	p.section("State", variables(o.State))
	p.section("Terrain, with its cost", o.Terrain)
	p.section("Features of a cell, given as terrain.NAME=", o.Features)
	p.section("Edges, given as edge.NAME=true", o.Edges)
	p.section("Links, given as link.NAME=true", o.Links)
	p.section("Figures, counted as occupants.NAME=, near.NAME= and leaving.NAME=", o.Figures)
	p.section("Stances, with their level", o.Stances)
	p.section("Pools", o.Pools)
	p.section("Phases", o.Phases)
	p.section("Formulas", o.Formulas)
	p.section("Reports", o.Reports)
	p.section("Rolls", o.Rolls)
	p.section("Rerolls", o.Rerolls)
	p.section("Tables", o.Tables)
}

func variables(list []interp.Variable) (entries []interp.Entry) {
	for _, v := range list {
		entries = append(entries, interp.Entry{Name: v.Name + "=" + v.Default, Detail: v.Detail, Doc: v.Doc})
	}
	return entries
}

// section prints each name with its detail beside it, and its description below or, where there is
// no detail, beside it.
func (p *Printer) section(title string, entries []interp.Entry) {
	if len(entries) == 0 {
		return
	}
	p.Printf("\n%s\n", p.Paint(Bold, title))
	const widestName = 32
	widest := 0
	for i := range entries {
		e := &entries[i]
		if strings.HasPrefix(e.Detail, "(") && strings.HasSuffix(e.Detail, ")") && title == "Formulas" {
			e.Name, e.Detail = e.Name+e.Detail, ""
		}
		widest = max(widest, min(Width(Clean(e.Name)), widestName))
	}
	for _, e := range entries {
		var lines []Styled
		if e.Detail != "" {
			lines = append(lines, p.Paint(Plain, e.Detail))
		}
		for _, line := range Wrap(e.Doc, pageWidth-widest-4) {
			lines = append(lines, p.Paint(Faint, line))
		}
		p.Printf("  %s", p.Paint(Accent, e.Name))
		pad := widest + 2 - Width(Clean(e.Name))
		for i, line := range lines {
			if i > 0 || pad < 2 {
				p.Printf("\n")
				pad = widest + 4
			}
			p.Printf("%s%s", strings.Repeat(" ", pad), line)
		}
		p.Printf("\n")
	}
}

// Wrap breaks text into lines of at most so many columns, at spaces.
func Wrap(text string, columns int) (lines []string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		if Width(word) > columns {
			word = source.Clip(word)
		}
		if line != "" && Width(line)+1+Width(word) > columns {
			lines, line = append(lines, line), ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

// Games prints the rulesets that can be loaded by name.
func (p *Printer) Games(games []render.Game) {
	p.Printf("Any command takes one of these names, or the path of a rule file. Try: rulec show %s\n", games[0].Name)
	for _, group := range [][2]string{{"game", "Bundled games"}, {"example", "Examples"}, {"variant", "Variants"}, {"module", "Modules, which any command adds with --with"}} {
		var entries []interp.Entry
		for _, game := range games {
			if game.Kind == group[0] {
				entries = append(entries, interp.Entry{Name: game.Name, Doc: game.Summary})
			}
		}
		p.section(group[1], entries)
	}
}
