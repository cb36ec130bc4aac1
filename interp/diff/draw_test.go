package diff_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A drawer writes small rulesets, edits of them, and maps. Each ruleset has a few of the language's
// parts, so that they meet often and every plan can still be played.
type drawer struct {
	*rand.Rand
	has map[string]bool
	// lines write the ruleset, a line each. An edit may call one again.
	lines []func() string
}

func newDrawer(seed, n uint64) *drawer {
	d := &drawer{Rand: rand.New(rand.NewPCG(seed, n)), has: map[string]bool{}}
	parts := strings.Fields("reserve reserve state state flag pace phases phases spent spent left leap large after after " +
		"figure feature edge slope angle input second choice hex free fault fault odds odds odds link link force force force offset four gap")
	for range 2 + d.IntN(4) {
		d.has[d.one(parts...)] = true
	}
	d.declare()
	return d
}

func (d *drawer) one(options ...string) string { return options[d.IntN(len(options))] }

// fill picks a template among those whose part, written before a colon, the ruleset has. In it, # is
// a small number, ? a condition and $ an amount; the last two read the step only if stepping is set.
func (d *drawer) fill(stepping bool, templates ...string) string {
	var open []string
	for _, template := range templates {
		if part, text, tied := strings.Cut(template, ":: "); !tied {
			open = append(open, template)
		} else if d.has[part] {
			open = append(open, text, text)
		}
	}
	var out strings.Builder
	for _, r := range d.one(open...) {
		switch r {
		case '#':
			out.WriteString(strconv.Itoa(1 + d.IntN(3)))
		case '?':
			out.WriteString(d.condition(stepping))
		case '$':
			out.WriteString(d.amount(stepping))
		case '~':
			out.WriteString(d.steady())
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// steady is a condition that an allowance may read.
func (d *drawer) steady() string {
	return d.fill(false, "1 < 2", "state:: n > 0", "state:: n == 2", "flag:: moved", "flag:: not moved", "pace:: pace == fast", "pace:: pace == slow", "input:: heavy")
}

func (d *drawer) condition(stepping bool) string {
	all := []string{
		"terrain == mud", "terrain != open", "~", "spent:: spent.mp < #", "spent:: spent.mp >= #", "spent:: spent.mp % 2 == 1", "left:: left.mp < #",
		"left:: left.mp >= #", "phases:: phase == a", "phases:: spent_in_phase.mp > 0", "figure:: near.foe > 0", "feature:: terrain.road", "large:: terrain == hill",
	}
	if stepping {
		all = append(all, "from == mud", "figure:: leaving.foe > 0", "figure:: occupants.foe > 0", "figure:: was_near.foe > near.foe", "feature:: from.road",
			"edge:: edge.fence", "slope:: rise > 0", "slope:: rise < 0", "slope:: peak > max(rise, 0)", "angle:: diagonal", "angle:: direction % 90 != 0",
			"angle:: corners > 0", "angle:: bearing > 90", "leap:: distance > 1", "leap:: crossed.cost > 1",
			"link:: link.stairs", "offset:: dx > 0", "offset:: dx * dy == 0", "gap:: distance_to.foe < was_distance_to.foe", "gap:: distance_to.foe == 1")
	}
	first := d.fill(stepping, all...)
	if d.IntN(5) > 0 {
		return first
	}
	return "(" + first + d.one(" and ", " or ", " and not ") + d.fill(stepping, all...) + ")"
}

func (d *drawer) amount(stepping bool) string {
	all := []string{
		"1", "#", "terrain.cost", "(if ? then # else 1)", "state:: n", "state:: 2 - n", "spent:: floor(spent.mp / 2)", "spent:: min(spent.mp, 1)",
		"spent:: max(2 - spent.mp, 0)", "left:: left.mp", "left:: min(left.mp, #)", "figure:: min(near.foe, 1)", "fault:: (if ? then 1 / 0 else 1)",
	}
	if stepping {
		all = append(all, "slope:: max(rise, 0)", "slope:: peak", "leap:: ceil(distance)", "fault:: (if ? and ? then -9 else 1)")
	}
	return d.fill(stepping, all...)
}

func (d *drawer) line(part string, stepping bool, templates ...string) {
	if part == "" || d.has[part] {
		d.lines = append(d.lines, func() string { return d.fill(stepping, templates...) })
	}
}

func (d *drawer) declare() {
	d.has["hex"] = d.has["hex"] && !d.has["free"] && !d.has["large"]
	d.has["leap"] = d.has["leap"] && !d.has["free"] // a free grid's map has few lengths
	d.has["four"] = d.has["four"] && !d.has["hex"] && !d.has["free"]
	d.has["figure"], d.has["offset"] = d.has["figure"] || d.has["gap"], d.has["offset"] && !d.has["free"]
	d.line("four", false, "grid square { diagonals = false }", "grid square { diagonals = false }", "grid square")
	d.line("link", false, "link stairs, chute")
	d.line("hex", false, "grid hex")
	d.line("free", false, "grid free")
	d.line("large", false, "footprint = 2")
	d.line("", false, "terrain open = 1")
	d.line("", false, "terrain mud = #", "terrain mud = 2", "state:: terrain mud = 1 + n", "angle:: terrain mud = impassable", "leap:: terrain mud = impassable")
	d.line("large", false, "terrain hill = #")
	d.line("feature", false, "feature road")
	d.line("edge", false, "edge fence", "edge fence = impassable")
	d.line("figure", false, "figure foe", "figure foe { reach = 0 }", "gap:: figure foe { through_walls = false }")
	d.line("input", false, "input heavy = false")
	d.line("pace", false, "choose pace: slow | fast each turn", "choose pace: slow | fast each turn", "choose pace: slow | fast | mad each turn")
	d.line("state", false, "state n: 0..2 clamped", "state n: 0..2 clamped resets each turn", "phases:: state n: 0..2 clamped resets each phase", "fault:: state n: 0..2")
	d.line("flag", false, "state moved = false resets each turn", "state moved = false", "phases:: state moved = false resets each phase")

	allowances := []string{"3", "4", "if ~ then 4 else 2", "state:: 4 - n"}
	d.lines = append(d.lines, func() string {
		holds := d.fill(false, allowances...)
		if !d.has["reserve"] || d.IntN(5) == 0 {
			return "pool mp = " + holds
		}
		return "pool mp = " + holds + " { recovers = " + d.fill(false, "#", holds, "if ~ then # else 1", "state:: 2 - n", "spent:: floor(spent.mp / 2)") + " }"
	})
	d.line("second", false, "pool st", "pool st = #", "pool st = 2 { recovers = 1 }")
	d.line("phases", false, "phase a { budget = # }", "phase a times 2 { budget = # }", "phase a { budget = 2; fee = 1 }", "phase a { }",
		"second:: phase a { budget = 2; fee st = 1 }", "phase a { budget = 1 when ~ }", "input:: phase a times if heavy then 0 else 1 { budget = # }")
	d.line("phases", false, "phase b { budget = # }", "phase b { budget = 2; fee = 1 }", "second:: phase b { budget = #; fee st = 1 }", "")

	clause := []string{
		"", "", `forbid "no" when ?`, "cost = $", "fee = 1 when ?", "budget = #", "budget = # when ~", "minimum = 2", "maximum = 2",
		`check "roll" = $`, "state:: add n = 1", "state:: add n = -1 when ?", "state:: set n = 0 when ?", "flag:: set moved = true", "flag:: set moved = ?",
		"second:: cost st = $", "phases:: spans a", "phases:: spans a, b", "effect slip when ?",
	}
	d.line("", true, "move walk {")
	d.line("", true, "cost = terrain.cost", "cost = terrain.cost", "cost = 1", "free:: cost = ceil(distance)")
	d.line("", true, clause...)
	d.line("", true, clause...)
	d.line("odds", true, `check "roll" = $`, `check "roll" = # when ?`, `check "roll" = 2`)
	d.line("odds", true, `check "hop" = # when ?`, `check "hop" = 1`, "")
	d.line("", true, "}")
	d.line("odds", true, `roll "roll" = chance("d6", target + 2)`, `roll "roll" = chance_at_most("d4", target)`, `roll "roll" = 1 / (if ? then 2 else 3)`)
	d.line("odds", true, `roll "hop" = 1 / (# + 1)`, `roll "hop" = chance("2d6", 5 + target)`)
	for _, name := range []string{"luck", "team"} {
		d.line("odds", true, "", "reroll "+name+" = 1", "reroll "+name+` = 1 on "roll"`, "reroll "+name+` = # on "hop"`, "reroll "+name+" = 1 when ?",
			"input:: reroll "+name+" = if heavy then 1 else 2")
	}
	d.line("leap", true, "move leap {")
	d.line("leap", true, "range = 2", "range = 1..2", "range = 2; passes over", "range = 1..2; any direction", "range = 1..(if ~ then 2 else 1)")
	d.line("leap", true, "cost = #", "cost = $")
	d.line("leap", true, clause...)
	d.line("leap", true, "}")
	d.line("link", true, "move climb {")
	d.line("link", true, "along stairs", "along stairs, chute", "along chute, stairs; range = 1")
	d.line("link", true, "cost = #", "cost = min(distance, 2)", "cost = $")
	d.line("link", true, "}")
	d.line("force", true, "move slide { forced")
	d.line("force", true, clause...)
	d.line("force", true, "}")
	d.line("force", true, "rule slick on walk when ? { then slide }", "rule slick on walk when terrain == mud { then slide toward 270 times # }",
		"rule slick after turn when ~ { then slide toward 90 }", "rule slick on walk, slide when terrain == mud { then slide }")
	d.line("choice", true, "move act { range = 0; choose by: 1..2; cost = by }", "move act { range = 0; choose by: 1..2; cost = $; budget = by }", "")
	d.line("", true, "", "left:: move aim { range = 0; cost = left.mp }", "state:: move aim { range = 0; add n = 1 }", `spent:: move aim { range = 0; forbid "no" when ? }`)
	d.line("", true, "", "", "multiplier twice = 2 when ?", "rule all { budget = # when ~ }", `rule all when ? { forbid "never" }`)
	for range 2 {
		d.lines = append(d.lines, func() string {
			if !d.has["after"] || d.IntN(3) == 0 {
				return ""
			}
			return fmt.Sprintf("rule r%d after %s { %s }", d.Uint32(), d.one("turn", "phase"), d.fill(false, "cost = $", `forbid "stay" when ?`,
				"second:: cost st = $", "state:: add n = -1", "state:: add n = 1 when ?", `flag:: forbid "must move" when not moved`, "flag:: set moved = ?"))
		})
	}
}

// pair returns a ruleset and an edit of it, of which either may fail to compile.
func (d *drawer) pair() [2]string {
	var lines []string
	for _, write := range d.lines {
		lines = append(lines, write())
	}
	edited := slices.Clone(lines)
	for edits := 1 + d.IntN(4)/3; edits > 0; {
		i := d.IntN(len(lines))
		if text := d.edit(edited[i], d.lines[i]); text != edited[i] {
			edited[i] = text
			edits--
		}
	}
	return [2]string{strings.Join(lines, "\n") + "\n", strings.Join(edited, "\n") + "\n"}
}

var number = regexp.MustCompile(`\b\d\b`)

// rewrites mostly keep the meaning, or change it in few cases, which is where a false "same" hides.
var rewrites = [][2]string{
	{" < ", " <= "}, {" >= ", " > "}, {" > 0", " >= 1"}, {" > 0", " != 0"}, {"diagonal", "direction % 90 != 0"}, {"cost = ", "fee = "},
	{"after turn", "after phase"}, {"terrain != open", "terrain == mud"}, {"floor(spent.mp / 2)", "min(floor(spent.mp / 2), 1)"},
	{"= terrain.cost", "= if terrain == mud then 2 else 1"}, {"budget = 2", `forbid "far" when spent.mp >= 2`}, {" | mad", ""},
	{"peak", "max(rise, 0)"}, {"leaving.foe > 0", "was_near.foe > near.foe"}, {"left.mp", "max(4 - spent.mp, 0)"}, {"spent_in_phase", "spent"},
	{" { recovers = 4 - n }", ""}, {" { recovers = if", " { recovers = 1 + if"}, {" and ", " or "}, {" clamped", ""},
}

func (d *drawer) edit(line string, write func() string) string {
	numbers := number.FindAllStringIndex(line, -1)
	switch way := d.IntN(6); {
	case way < 2 && numbers != nil && !strings.HasPrefix(line, "footprint") && !strings.Contains(line, "range = 0"):
		at := numbers[d.IntN(len(numbers))][0]
		return line[:at] + strconv.Itoa(max(int(line[at]-'0')+2*d.IntN(2)-1, 0)) + line[at+1:]
	case way < 5:
		for _, i := range d.Perm(len(rewrites)) {
			if strings.Contains(line, rewrites[i][0]) {
				return strings.Replace(line, rewrites[i][0], rewrites[i][1], 1)
			}
		}
		return line
	default:
		return write()
	}
}

// sketch draws a map with room for the mover to go a step or two, or with roomy set, in any direction.
// With walls set, mud may be impassable, so the mover does not start in it.
func (d *drawer) sketch(roomy, walls bool) (text string, width, height int) {
	width, height = 2, 1
	if d.has["leap"] {
		width++
	}
	if d.has["angle"] {
		height++
	}
	if roomy {
		width, height = 3, 3
	}
	grounds := []string{"open", "mud"}
	if d.has["large"] {
		width, height, grounds = width+1, height+1, append(grounds, "hill")
	}
	var rows, legend strings.Builder
	for i := range width * height {
		fmt.Fprintf(&rows, " %c%s", 'a'+i, map[bool]string{true: "\n"}[i%width == width-1])
		ground := d.one(grounds...)
		if walls && ground == "mud" && (i == 0 || d.has["large"] && i%width < 2 && i/width < 2) {
			ground = "open"
		}
		fmt.Fprintf(&legend, " %c = %s", 'a'+i, ground)
		reach := map[bool]string{true: d.one("", "", " reach=1")}[roomy]
		legend.WriteString(d.fill(false, "", "feature::  + road") + d.fill(false, "", "slope:: :1", "slope:: :2") + d.fill(false, "", "", "", "figure:: , figure foe"+reach) + "\n")
	}
	text = "map\n" + rows.String() + "legend\n" + legend.String()
	edges := d.fill(false, "", "edge::  fence = 0,0/1,0\n")
	if d.has["hex"] {
		text = d.one("layout odd-r\n", "layout even-q\n") + text
	} else if roomy { // the end of a wall is a corner
		edges += d.fill(false, "", "angle::  wall = 0,0 S\n", "angle::  wall = 1,1 E\n")
	}
	if edges != "" {
		text += "edges\n" + edges
	}
	if d.has["link"] {
		text += fmt.Sprintf("links\n %s(%d) = 0,0 <-> 1,0\n", d.one("stairs", "chute"), 1+d.IntN(3))
	}
	return text, width, height
}
