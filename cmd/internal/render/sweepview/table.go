package sweepview

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/cmd/internal/render/term"
	"github.com/rulec/rulec/cmd/internal/render/words"
	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// title says what was asked.
func (r *Result) title() string {
	if r.Plan != "" {
		return fmt.Sprintf("The cost of \"%s\", by %s", source.Clip(strings.Join(strings.Fields(r.Plan), " ")), r.Input)
	}
	if r.To != "" {
		return fmt.Sprintf("Reach in %s, and the chance of getting to %s, by %s", words.Count(r.Turns, "turn"), source.Clip(r.To), r.Input)
	}
	return fmt.Sprintf("Reach in %s, by %s", words.Count(r.Turns, "turn"), r.Input)
}

// Print writes a row for each value, with the rulesets side by side.
func (r *Result) Print(p *term.Printer) {
	t := &term.Table{Header: []string{r.Input}, Styles: []term.Style{term.Bold}}
	names, columns := []string{""}, []string{"farthest", cmp.Or(r.Noun, "cell") + "s"}
	if r.Plan != "" {
		columns = []string{"cost"}
	}
	if r.hasOdds() {
		columns = append(columns, "chance")
	}
	for _, s := range r.Series {
		names = append(append(names, s.Rules), make([]string, len(columns)-1)...)
		t.Header = append(t.Header, columns...)
	}
	if len(r.Series) > 1 {
		t.Add(t.Header...)
		t.Header = names
	}
	for i, first := range r.Series[0].Points {
		row := []string{first.Value.String()}
		for _, s := range r.Series {
			row = append(row, s.describe(s.Points[i])...)
			if r.hasOdds() {
				row = append(row, words.Chance(s.Points[i].chance()))
			}
		}
		t.Add(row...)
	}
	p.Printf("%s\n\n", r.title())
	p.Table(t)
}

func (s *Series) describe(p Point) []string {
	switch {
	case p.Reach != nil && (s.grid == grid.Free || s.Unit == "" && p.Distance == p.Farthest):
		return []string{strings.TrimSpace(p.Distance.String() + " " + s.Unit), strconv.Itoa(p.Cells)}
	case p.Reach != nil:
		return []string{p.Farthest.String() + " (" + strings.TrimSpace(p.Distance.String()+" "+s.Unit) + ")", strconv.Itoa(p.Cells)}
	case !p.Legal:
		return []string{fmt.Sprintf("refused at step %d: %s", p.Refusal.Step, p.Refusal.Message)}
	case p.Turns > 1:
		return []string{words.Amounts(p.Cost) + ", in " + words.Count(p.Turns, "turn")}
	}
	return []string{words.Amounts(p.Cost)}
}

// pools lists the pools of every ruleset, each once.
func (r *Result) pools() (pools []string) {
	for _, s := range r.Series {
		for _, pool := range s.pools {
			if !slices.Contains(pools, pool) {
				pools = append(pools, pool)
			}
		}
	}
	return pools
}

// CSV writes a row for each ruleset and value. A refused plan has no costs.
func (r *Result) CSV() []byte {
	header, pools := []string{"rules", r.Input, "farthest", "distance", "unit", "cells"}, r.pools()
	if r.Plan != "" {
		header = slices.Concat(header[:2], []string{"legal", "turns"}, pools, []string{"refusal"})
	}
	if r.hasOdds() {
		header = append(header, "chance")
	}
	rows := [][]string{header}
	for _, s := range r.Series {
		for _, p := range s.Points {
			row := s.row(p, pools)
			if r.hasOdds() {
				if row = append(row, ""); p.chance() != nil {
					row[len(row)-1] = strconv.FormatFloat(*p.Chance, 'g', -1, 64)
				}
			}
			rows = append(rows, row)
		}
	}
	var b bytes.Buffer
	_ = csv.NewWriter(&b).WriteAll(rows) // a Buffer takes everything
	return b.Bytes()
}

func (s *Series) row(p Point, pools []string) []string {
	row := []string{inert(s.Rules), decimal(p.Value)}
	if p.Reach != nil {
		return append(row, decimal(p.Farthest), decimal(p.Distance), inert(s.Unit), strconv.Itoa(p.Cells))
	}
	row = append(row, strconv.FormatBool(p.Legal), strconv.Itoa(p.Turns))
	for _, pool := range pools {
		if row = append(row, ""); p.Legal && slices.Contains(s.pools, pool) {
			row[len(row)-1] = decimal(p.Cost.Get(pool))
		}
	}
	if row = append(row, ""); !p.Legal {
		row[len(row)-1] = inert(p.Refusal.Message)
	}
	return row
}

// decimal writes a number so that a spreadsheet takes it for one, which it would not 1/3.
func decimal(x value.Value) string {
	if value.KindOf(x) != value.Number {
		return inert(x.String())
	}
	return strconv.FormatFloat(x.Float64(), 'f', -1, 64)
}

// inert keeps a spreadsheet from running a text as a formula.
func inert(text string) string {
	if text = term.Clean(text); strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
