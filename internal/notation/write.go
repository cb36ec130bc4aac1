package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
)

// The steps that are not moves.
const (
	Next = "next"
	End  = "end"
)

// Then begins what a plan without a map says of a forced step.
const Then = "then"

// Setting writes name=value, with quotes around a text that needs them.
func Setting(name string, x value.Value) string {
	text := x.String()
	if text == "" || text[0] == '#' || strings.ContainsFunc(text, func(r rune) bool { return r == ';' || unicode.IsSpace(r) }) {
		text = `"` + text + `"`
	}
	return name + "=" + text
}

// A Step is one step of a plan to be written.
type Step struct {
	// Name is a move's, Next or End. Without one, the settings stand alone.
	Name string
	// Times is written if it is above 1.
	Times int
	Cells []grid.Cell
	// On, if not nil, is the map that names the cells.
	On *grid.Map
	// Settings are each made by [Setting].
	Settings []string
}

// Words returns the step as a command line takes it.
func (s Step) Words() (words []string) {
	if s.Name != "" {
		words = append(words, s.Name)
	}
	if s.Times > 1 {
		words = append(words, "x"+strconv.Itoa(s.Times))
	}
	for _, c := range s.Cells {
		words = append(words, s.target(c))
	}
	return append(words, s.Settings...)
}

func (s Step) target(c grid.Cell) string {
	if s.On == nil {
		return At(c, "")
	}
	return At(c, s.On.AreaName(c))
}

// At writes where a step goes: to the area of that name or, if it is empty, to the cell.
func At(c grid.Cell, name string) string {
	if name == "" {
		return "@" + c.String()
	}
	if _, err := strconv.Atoi(name); err == nil || strings.ContainsFunc(name, func(r rune) bool { return !inWord(r) }) {
		return `@"` + name + `"`
	}
	return "@" + name
}

// String returns the step as a plan reads it.
func (s Step) String() string { return strings.Join(s.Words(), " ") }

// Write returns a plan of some steps.
func Write(steps ...Step) string {
	texts := make([]string, len(steps))
	for i, s := range steps {
		texts[i] = s.String()
	}
	return Join(texts...)
}

// Join returns the plan that plays some plans one after another. Empty ones are left out.
func Join(plans ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(plans), func(plan string) bool { return plan == "" }), "; ")
}

// After returns a plan that begins with settings.
func After(settings []string, plan string) string {
	return Join(Step{Settings: settings}.String(), plan)
}

// Words returns a plan that was read, as a command line takes it: a word for each part of a lone
// step, and otherwise the whole plan as one.
func (p *Plan) Words() []string {
	var steps []Step
	for _, c := range append(slices.Clip(p.Commands), Command{Assignments: p.Trailing}) {
		alone, step := Step{}, Step{Name: c.Word.Text(), Times: c.Repeats}
		for _, t := range c.Targets {
			step.Times, step.Settings = 0, append(step.Settings, t.Span.Text())
		}
		for _, a := range c.Assignments {
			if word := Setting(a.Name.Text(), value.Str(a.Value.Text())); a.Alone && step.Name != "" {
				alone.Settings = append(alone.Settings, word)
			} else {
				step.Settings = append(step.Settings, word)
			}
		}
		steps = append(steps, alone, step)
	}
	if steps = slices.DeleteFunc(steps, func(s Step) bool { return s.Words() == nil }); len(steps) > 1 {
		return []string{Write(steps...)}
	} else if len(steps) == 1 {
		return steps[0].Words()
	}
	return []string{}
}
