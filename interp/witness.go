package interp

// A Witness is a query that shows a finding: "rulec COMMAND RULES ARGS…". For the command "cost",
// Args are the words of a plan; for "eval", an expression and then its name=value settings; for
// "reach" and "path", settings.
type Witness struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
	// Flags follow the arguments, such as a map.
	Flags []string `json:"flags,omitempty"`
}
