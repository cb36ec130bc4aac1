package diff

import (
	"github.com/rulec/rulec/interp"
	"github.com/rulec/rulec/lang"
)

// The verdicts.
const (
	// Same says that every case within the bounds was tried, and none differs.
	Same = "same"
	// Different says that there are changes.
	Different = "different"
	// NoneFound says that no change was found, but not every case was settled.
	NoneFound = "none_found"
)

// The directions of a change, and of all changes together.
const (
	Easier = "easier"
	Harder = "harder"
	// Neither is for a change that cannot be weighed, such as another value of a state.
	Neither = "neither"
	// Mixed is for changes that do not all go one way.
	Mixed = "mixed"
)

// A Report is the comparison of two rulesets.
type Report struct {
	// Old and New are the names of the rule files.
	Old string `json:"old"`
	New string `json:"new"`
	// Verdict is Same, Different or NoneFound.
	Verdict string `json:"verdict"`
	// Direction is Easier, Harder or Mixed. Where there are no changes, it repeats the verdict.
	//
	// Easier promises that each plan that was legal stays legal and is no dearer, and Harder the reverse.
	Direction string `json:"direction"`
	// Doubts say why changes that each go the same way are Mixed together.
	Doubts []string `json:"doubts"`
	// Exhaustive is whether every case within Bounds was settled, and Cases how many were tried.
	// What is written alike on both sides takes none.
	Exhaustive bool    `json:"exhaustive"`
	Cases      int     `json:"cases"`
	Bounds     []Bound `json:"bounds"`
	// Unsettled names each part of the rules that kept the comparison from being exhaustive, and why.
	Unsettled []string `json:"unsettled"`
	Edits     []Edit   `json:"edits"`
	// Renames are no changes in play, though a query or a test that gives the old name must follow them.
	Renames []Rename `json:"renames"`
	// Changes has the most far-reaching first.
	Changes []Change `json:"changes"`
	Tests   Tests    `json:"tests"`
	// Notes explain how the two sides were met, and what differs without changing play.
	Notes []string `json:"notes"`
}

// A Bound is the window of values tried for something that has no domain, such as rise.
type Bound struct {
	Name string       `json:"name"`
	Low  interp.Value `json:"low"`
	High interp.Value `json:"high"`
	// Values are all of them, in rising order.
	Values []interp.Value `json:"values"`
}

// An Edit is a declaration that was written differently, whatever that does to play.
type Edit struct {
	// Action is "added", "removed" or "changed"; or "reordered", for a list in which order counts.
	Action string `json:"action"`
	// Kind is the declaration's keyword. Name is empty for the grid, the footprint and a reordering.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Old and New are the lines of the declaration that only that side has.
	Old []Line `json:"old"`
	New []Line `json:"new"`
}

// A Rename is one thing that the two sides call by different names.
type Rename struct {
	// Kind is "input", "state", "choice", "turn's choice" or "pool".
	Kind string `json:"kind"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// A Line is a piece of a rule file, without its comments.
type Line struct {
	lang.Place
	Text string `json:"text"`
}

// A Change is one way in which play differs.
type Change struct {
	// Summary is Subject and Effect as one sentence: "walk into mud: 3 → 4 movement".
	Summary string `json:"summary"`
	Subject string `json:"subject"`
	Effect  string `json:"effect"`
	// Aspect is "legality", "range", "price", "budget", "spans", "state", "check", "chance", "reroll", "dice", "forced",
	// "effect", "phases", "report", "default", "formula", "grid", "map", "declaration", or "plan" for what only a whole plan shows.
	Aspect string `json:"aspect"`
	// Direction is Easier, Harder or Neither.
	Direction string `json:"direction"`
	// Moves are those that it is about, if it is about any.
	Moves []string `json:"moves"`
	// Witness is a query that the two sides answer differently. It is nil where that takes a map, which
	// NeedsMap says, and where none was found.
	Witness  *interp.Witness `json:"witness"`
	NeedsMap bool            `json:"needs_map"`
	Old      Side            `json:"old"`
	New      Side            `json:"new"`
	// Test is a test block that holds the new rules to the witness, or empty if none can be written.
	Test string `json:"test"`
}

// A Side is one ruleset's part in a change.
type Side struct {
	// Answer is what this side says to the witness, as far as the other says something else.
	Answer string `json:"answer"`
	// Witness is nil unless the change's own gives a name that this side lacks. It is then the
	// same query in this side's words.
	Witness *interp.Witness `json:"witness,omitempty"`
	// Lines are those responsible.
	Lines []Line `json:"lines"`
}

// Tests is how the old ruleset's tests fare under the new rules.
type Tests struct {
	// Run counts those that pass under the old rules.
	Run    int          `json:"run"`
	Broken []BrokenTest `json:"broken"`
	// Removed and Changed are the old tests that the new rules lack, or word otherwise. Both are empty
	// between a variant and its base.
	Removed []TestEdit `json:"removed"`
	Changed []TestEdit `json:"changed"`
}

// A TestEdit is a test that was removed or changed.
type TestEdit struct {
	Title string `json:"title"`
	// Place is in the new rules, if they have the test.
	Place lang.Place `json:"place"`
	// Old and New are the lines of the test that only that side has.
	Old []Line `json:"old"`
	New []Line `json:"new"`
}

// A BrokenTest passes under the old rules, and fails under the new.
type BrokenTest struct {
	Title  string     `json:"title"`
	Place  lang.Place `json:"place"`
	Reason string     `json:"reason"`
}
