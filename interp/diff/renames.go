package diff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/interp"
)

// A nameable is a declaration that can be renamed without changing play.
type nameable struct {
	kind, name string
	// holds is its kind of value, which a renaming keeps.
	holds any
	// names are the places in the checked rules that end in its name.
	names []*string
}

func nameables(r *ir.Ruleset) (all []*nameable) {
	of := map[*ir.Var]*nameable{}
	for _, v := range slices.Concat(r.Inputs, r.States, r.TurnChoices, filtered(r.Vars, func(v *ir.Var) bool { return v.Role == ir.StepChoice })) {
		of[v] = &nameable{roleOf(v), v.Name, v.Type.Kind, []*string{&v.Name}}
		all = append(all, of[v])
	}
	for _, move := range r.Moves {
		for _, choice := range move.Choices {
			of[choice.Var].names = append(of[choice.Var].names, &choice.Name)
		}
	}
	for _, p := range r.Pools {
		all = append(all, &nameable{"pool", p.Name, nil, []*string{&p.Name, &p.Spent.Name, &p.SpentInPhase.Name, &p.Left.Name}})
	}
	return all
}

// Renames pairs each name that only the old side has with one that only the new side has, if most
// of the lines that have the one now have the other. A wrong guess hides nothing from [Compare], which
// then compares the two in play like any other pair.
func Renames(before, after *interp.Ruleset) []Rename {
	const most = 64
	renames := []Rename{}
	if !loaded(before) || !loaded(after) {
		return renames
	}
	r := [2]*ir.Ruleset{rulesOf(before), rulesOf(after)}
	lone := onSides(func(side int) []*nameable {
		vars, pools := setOf(ir.Names(r[1-side].Vars)), setOf(ir.Names(r[1-side].Pools))
		return filtered(nameables(r[side]), func(n *nameable) bool { return n.kind == "pool" && !pools[n.name] || n.kind != "pool" && !vars[n.name] })
	})
	if len(lone[0]) == 0 || len(lone[1]) == 0 || max(len(lone[0]), len(lone[1])) > most {
		return renames
	}
	lines := onSides(func(side int) [][]string { return wordsOf([2]*interp.Ruleset{before, after}[side]) })
	uses := onSides(func(side int) [][]string {
		common := setOf(slices.Concat(lines[1-side]...))
		return mapped(lone[side], func(n *nameable) []string { return usesOf(n.name, lines[side], common) })
	})
	type match struct {
		old, now *nameable
		share    float64
	}
	var matches []match
	for i, old := range lone[0] {
		for j, now := range lone[1] {
			lost, gained := unmatched(uses[0][i], uses[1][j], func(line string) string { return line })
			if kept := len(uses[0][i]) - len(lost); old.kind == now.kind && old.holds == now.holds && kept > max(len(lost), len(gained)) {
				matches = append(matches, match{old, now, float64(kept) / float64(kept+len(lost)+len(gained))})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.share, a.share) })
	taken := map[*nameable]bool{}
	for _, m := range matches {
		if !taken[m.old] && !taken[m.now] {
			taken[m.old], taken[m.now], renames = true, true, append(renames, Rename{m.old.kind, m.old.name, m.now.name})
		}
	}
	return renames
}

// wordsOf lists the words and signs of each line in force, after the name of its declaration.
func wordsOf(r *interp.Ruleset) (lines [][]string) {
	token := regexp.MustCompile(`"(?:\\.|[^"\\])*"|#.*|[\pL\pM\pN_]+|\S`)
	for _, d := range declarations(r) {
		for _, p := range d.parts() {
			words := filtered(token.FindAllString(p.span.Text(), -1), func(word string) bool { return word[0] != '"' && word[0] != '#' })
			lines = append(lines, append([]string{d.name}, words...))
		}
	}
	return lines
}

// usesOf describes each line that has a name twice over: in full, with a blank for each word that the
// other side lacks, and by where it stands, which outlasts an edit to the line.
func usesOf(name string, lines [][]string, common map[string]bool) (uses []string) {
	for _, words := range filtered(lines, func(words []string) bool { return slices.Contains(words[1:], name) }) {
		full := strings.Join(mapped(words, func(word string) string {
			switch {
			case word == name:
				return "#"
			case common[word]:
				return word
			default:
				return ""
			}
		}), " ")
		place := full
		if owner, keyword := words[0], words[1]; owner != name && common[owner] {
			place = owner + " " + keyword
		}
		uses = append(uses, full, place)
	}
	return uses
}

// meetRenamed returns a copy of the old rules in which what was renamed has its new name.
func (c *comparison) meetRenamed() (*interp.Ruleset, error) {
	if len(c.renames) == 0 {
		return c.rules[0], nil
	}
	copied, err := recompile(rulesOf(c.rules[0]).Files[0].Input(), rulesOf(c.rules[0]), nil)
	if err != nil {
		return nil, err
	}
	all := nameables(rulesOf(copied))
	for _, r := range c.renames {
		c.note("the %s %s is now called %s, which is no change in play; the two are compared as one", r.Kind, r.Old, r.New)
		for _, name := range all[slices.IndexFunc(all, func(n *nameable) bool { return n.kind == r.Kind && n.name == r.Old })].names {
			*name = strings.TrimSuffix(*name, r.Old) + r.New
		}
	}
	return copied, nil
}

// called returns what one side calls a variable, or a field of an answer, given either side's name for it.
func (c *comparison) called(side int, name string) string {
	at := strings.LastIndexByte(name, '.') + 1
	for _, r := range c.renames {
		prefixes := []string{"", "state.", "choice."}
		if r.Kind == "pool" {
			prefixes = []string{"spent.", "spent_in_phase.", "left.", "cost.", "refusal.price."}
		}
		if names := [2]string{r.Old, r.New}; name[at:] == names[1-side] && slices.Contains(prefixes, name[:at]) {
			return name[:at] + names[side]
		}
	}
	return name
}

// setting returns a word of the form name=value as one side would have it, and any other as it is.
func (c *comparison) setting(side int, word string) string {
	if name, x, ok := strings.Cut(word, "="); ok {
		return c.called(side, name) + "=" + x
	}
	return word
}
