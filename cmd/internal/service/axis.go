package service

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
)

// mostValues bounds the values of one sweep.
const mostValues = 500

// An axis is the word that says what varies: MA=4..12, weather=fair,bad, or MA=.. for every value.
type axis struct {
	// names are what the input is called in the various games: MA,speed=4..12.
	names  []string
	values string
}

// IsRange reports whether a name=value word gives several values.
func IsRange(word string) bool {
	_, values, ok := strings.Cut(word, "=")
	return ok && (strings.Contains(values, "..") || strings.ContainsAny(values, ",|"))
}

// findAxis parts the one word that gives several values from the plain settings.
func findAxis(words []string) (axis, []string, error) {
	i := slices.IndexFunc(words, IsRange)
	if i < 0 {
		return axis{}, nil, errors.New("sweep needs an input with several values, such as speed=4..12, weather=fair,bad, or speed=.. for all that it may take; or else profiles to rank")
	}
	settings := slices.Delete(slices.Clone(words), i, i+1)
	if j := slices.IndexFunc(settings, IsRange); j >= 0 {
		return axis{}, nil, fmt.Errorf("sweep varies one input at a time, but %s and %s both give several values", source.Clip(words[i]), source.Clip(settings[j]))
	}
	names, values, _ := strings.Cut(words[i], "=")
	return axis{strings.Split(names, ","), strings.TrimSpace(values)}, settings, nil
}

// variable returns the first of some names that a ruleset has, in any letter case, or nil.
func variable(r *ir.Ruleset, names ...string) (found *ir.Var) {
	for _, name := range names {
		name = source.Canonical(strings.TrimSpace(name))
		for _, v := range r.Vars {
			if v == r.Builtin.Stance && len(r.Stances) == 0 {
				continue
			}
			if v.Name == name || found == nil && strings.EqualFold(v.Name, name) {
				found = v
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// list returns the values as a plan writes them. A range goes in the steps of v's domain, or else of
// 1, unless it says "step N" itself.
func (a axis) list(v *ir.Var) ([]string, error) {
	tooMany := fmt.Errorf("%s has more values than a sweep's limit of %d; give a shorter range, or one such as \"%[1]s=0..1000 step 50\"", v.Name, mostValues)
	if !strings.Contains(a.values, "..") {
		words := strings.FieldsFunc(a.values, func(r rune) bool { return r == ',' || r == '|' || r == ' ' })
		if len(words) == 0 {
			return nil, fmt.Errorf("%s needs its values, as in %[1]s=1,2,5", v.Name)
		} else if len(words) > mostValues {
			return nil, tooMany
		}
		return words, nil
	}
	d, err := a.domain(v)
	if err != nil {
		return nil, err
	}
	var words []string
	for _, x := range d.Values {
		words = append(words, x.String())
	}
	for x := d.Low; d.IsRange() && err == nil && value.Compare(x, d.High) <= 0 && len(words) <= mostValues; x, err = value.Add(x, d.Step) {
		words = append(words, x.String())
	}
	if len(words) > mostValues {
		return nil, tooMany
	}
	return words, nil
}

// domain reads LOW..HIGH. An end that is left out is that of v's own domain.
func (a axis) domain(v *ir.Var) (d ir.Domain, err error) {
	ends, step, _ := strings.Cut(a.values, "step")
	low, high, _ := strings.Cut(ends, "..")
	if d = v.Domain; strings.TrimSpace(low+high+step) == "" && d.Len() > 0 {
		return d, nil
	}
	if v.Type.Kind != value.Number {
		return d, fmt.Errorf("%s is not a number, so list its values with commas, or write %[1]s=.. for all of them", v.Name)
	}
	if !d.IsRange() {
		d = ir.Domain{Step: value.Int(1)}
	}
	for i, part := range []*value.Value{&d.Low, &d.High, &d.Step} {
		if text := strings.TrimSpace([]string{low, high, step}[i]); text != "" || i < 2 && !v.Domain.IsRange() {
			if *part, err = value.Parse(text); err != nil {
				return d, fmt.Errorf("%s=%s is not a range of numbers, such as %[1]s=4..12 or \"%[1]s=4..12 step 2\"", v.Name, source.Clip(a.values))
			}
		}
	}
	if value.Compare(d.Low, d.High) > 0 || value.Sign(d.Step) <= 0 {
		return d, fmt.Errorf("%s=%s holds no value: a range goes from low to high, in steps above 0", v.Name, source.Clip(a.values))
	}
	if v.Domain.Values != nil && step == "" {
		outside := func(x value.Value) bool { return value.Compare(x, d.Low) < 0 || value.Compare(x, d.High) > 0 }
		if inside := slices.DeleteFunc(slices.Clone(v.Domain.Values), outside); len(inside) > 0 {
			d = ir.Domain{Values: inside}
		}
	}
	return d, nil
}
