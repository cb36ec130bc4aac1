package value

import "strings"

// Amount writes so much of a pool or unit: "3 points", "1 point". The name is the rule file's, in
// any language, so it changes only after 1, and only if it is plainly an English plural.
func Amount(x Value, name string) string {
	if x == Int(1) {
		name = singular(name)
	}
	return x.String() + " " + name
}

func singular(name string) string {
	endsIn := func(endings string) bool {
		for ending := range strings.FieldsSeq(endings) {
			if strings.HasSuffix(name, ending) {
				return true
			}
		}
		return false
	}
	const shortestPlural = 4 // unlike mps and gas
	switch {
	case name == "feet":
		return "foot"
	case endsIn("xes inches dashes sses"):
		return strings.TrimSuffix(name, "es")
	case len(name) < shortestPlural || endsIn("ss as is os us ies oes ches shes ics _s"):
		return name
	default:
		return strings.TrimSuffix(name, "s")
	}
}
