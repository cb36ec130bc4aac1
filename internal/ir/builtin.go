package ir

import (
	"math"

	"github.com/rulec/rulec/internal/maps/grid"
	"github.com/rulec/rulec/internal/value"
)

// A Builtin is all that is known of a value that the language provides: a fact of a step or of a
// cell, or part of the mover's position. The checker, plans, the search, lint, diff, the editor and
// the handout read it. Only how a map gives it is said elsewhere, in interp/internal/ground.
type Builtin struct {
	// Name ends in a dot where there is one for each declaration of some kind, as with "near.".
	Name string
	Role Role
	// Kind is that of its values, where the declaration after the dot does not decide that.
	Kind    value.Kind
	Measure Measure
	// Most, if above 0, makes its domain the whole numbers from 0 to there.
	Most int64
	// Window is how far from 0 lint and diff try a number that has no domain, beside the numbers
	// that the rules compare it with.
	Window int64
	// OfLine is whether a step's offset decides it, wherever on a map the step is taken.
	OfLine bool
	// SquaresOnly is whether it is always 0 or false on hexes.
	SquaresOnly bool
	// Geometric is whether it needs a grid, so that a game on areas does not have it.
	Geometric bool
	// Follows names the built-in that it is worked out from, or equals where there is no step.
	Follows string
	// Newer marks one that the first release did not have. Files may use its name without a
	// warning, and answers show it only for rules that read it.
	Newer bool
	// Meaning is a sentence for an editor. Words is a phrase for a handout, in which {name} is what
	// follows the dot, {cell} and {cells} are the grid's words, and {here} is the cell entered. For
	// a count of figures it says where they are.
	Meaning, Words string

	// usual gives the default, which is otherwise 0 or false.
	usual func(Step, *Var) (value.Value, error)
	slot  func(*Builtins) **Var
}

// A Measure is what a number counts.
type Measure uint8

// The measures.
const (
	// Offset is whole cells, either way.
	Offset Measure = iota + 1
	// Levels are whole on a map, and Height is levels that are never below 0.
	Levels
	Height
	// Degrees are whole, and wrap at 360.
	Degrees
	// Length is never below 0, and is whole cells unless the grid is free.
	Length
	// Figures are whole, and never below 0.
	Figures
	// Gap is whole cells, never below 0, or else impassable.
	Gap
	// Amount is of a pool, and never below 0.
	Amount
)

// Builtins are the variables that every ruleset has. Where there are no stances, Stance holds
// the empty symbol.
type Builtins struct {
	Move, Phase, Stance, Facing    *Var
	Terrain, From, Elevation       *Var
	Distance, Diagonal, Rise, Peak *Var
	Direction, Bearing, Corners    *Var
	DX, DY                         *Var
}

var builtins = [...]Builtin{
	{Name: "move", Role: Fact, Kind: value.Symbol, OfLine: true, slot: func(b *Builtins) **Var { return &b.Move },
		Meaning: "The move being made.", Words: "the move"},
	{Name: "phase", Role: Ledger, Kind: value.Symbol, usual: firstOfDomain, slot: func(b *Builtins) **Var { return &b.Phase },
		Meaning: "The current phase.", Words: "the phase"},
	{Name: "stance", Role: State, Kind: value.Symbol, slot: func(b *Builtins) **Var { return &b.Stance },
		Meaning: "The mover's stance.", Words: "the stance"},
	{Name: "facing", Geometric: true, Role: State, Measure: Degrees, Most: 359, slot: func(b *Builtins) **Var { return &b.Facing },
		Meaning: "Where the mover faces, in degrees clockwise from north.", Words: "facing"},
	{Name: "terrain", Role: Ground, Kind: value.Symbol, usual: firstOfDomain, slot: func(b *Builtins) **Var { return &b.Terrain },
		Meaning: "The terrain being entered, or else the current one.", Words: "the terrain"},
	{Name: "from", Role: Ground, Kind: value.Symbol, Follows: "terrain", usual: firstOfDomain, slot: func(b *Builtins) **Var { return &b.From },
		Meaning: "The terrain being left, or else the current one.", Words: "the terrain being left"},
	{Name: "distance", Role: Fact, Measure: Length, Window: 3, OfLine: true, usual: usualDistance, slot: func(b *Builtins) **Var { return &b.Distance },
		Meaning: "How many cells the step covers; a length on a free grid.", Words: "{cells} covered"},
	{Name: "diagonal", Geometric: true, Role: Fact, Kind: value.Boolean, OfLine: true, SquaresOnly: true, usual: usualDiagonal, slot: func(b *Builtins) **Var { return &b.Diagonal },
		Meaning: "Whether the step runs along a square's diagonal.", Words: "diagonal"},
	{Name: "rise", Role: Fact, Measure: Levels, Window: 3, slot: func(b *Builtins) **Var { return &b.Rise },
		Meaning: "The levels that the step gains; negative downhill.", Words: "levels gained"},
	{Name: "peak", Geometric: true, Role: Fact, Measure: Height, Window: 3, usual: usualPeak, slot: func(b *Builtins) **Var { return &b.Peak },
		Meaning: "How far the highest cell on the way is above the start.", Words: "levels cleared"},
	{Name: "direction", Geometric: true, Role: Fact, Measure: Degrees, Most: 359, OfLine: true, Follows: "facing", usual: straightAhead, slot: func(b *Builtins) **Var { return &b.Direction },
		Meaning: "Where the step heads, in degrees clockwise from north.", Words: "the direction of travel"},
	{Name: "bearing", Geometric: true, Role: Fact, Measure: Degrees, Most: 180, OfLine: true, Follows: "facing", slot: func(b *Builtins) **Var { return &b.Bearing },
		Meaning: "The angle between direction and facing, from 0 to 180.", Words: "the angle from straight ahead"},
	{Name: "corners", Geometric: true, Role: Fact, Most: 2, SquaresOnly: true, slot: func(b *Builtins) **Var { return &b.Corners },
		Meaning: "How many impassable cells are beside a diagonal step.", Words: "impassable corners passed"},
	{Name: "elevation", Role: Ground, Measure: Levels, Window: 3, Newer: true, usual: usualElevation, slot: func(b *Builtins) **Var { return &b.Elevation },
		Meaning: "The elevation of the cell being entered, or else of the current one.", Words: "the elevation of {here}"},

	{Name: "dx", Geometric: true, Role: Fact, Measure: Offset, Window: 3, OfLine: true, Newer: true, Follows: "facing", usual: usualOffset, slot: func(b *Builtins) **Var { return &b.DX },
		Meaning: "How many cells east the step goes; negative to the west.", Words: "{cells} moved east"},
	{Name: "dy", Geometric: true, Role: Fact, Measure: Offset, Window: 3, OfLine: true, Newer: true, Follows: "facing", usual: usualOffset, slot: func(b *Builtins) **Var { return &b.DY },
		Meaning: "How many cells south the step goes; negative to the north.", Words: "{cells} moved south"},
	{Name: "spent.", Role: Ledger, Measure: Amount, Window: 3, Meaning: "What a pool has paid this turn.", Words: "{name} spent this turn"},
	{Name: "spent_in_phase.", Role: Ledger, Measure: Amount, Window: 3, Meaning: "What a pool has paid this phase.", Words: "{name} spent this phase"},
	{Name: "left.", Role: Ledger, Measure: Amount, Window: 3, Meaning: "What a pool can still pay.", Words: "{name} left"},
	{Name: "terrain.", Role: Ground, Words: "{name} in {here}"},
	{Name: "from.", Role: Ground, Follows: "terrain.", Words: "{name} in the {cell} being left"},
	{Name: "crossed.", Geometric: true, Role: Fact, Window: 3, usual: usualCrossed,
		Meaning: "A property, feature or figure in the cells between start and end.", Words: "{name} on the way, at its highest"},
	{Name: "edge.", Role: Fact, Kind: value.Boolean, Meaning: "Whether the step crosses an edge.", Words: "{name}"},
	{Name: "occupants.", Role: Ground, Window: 3, Meaning: "How many figures are in the cells entered.", Words: "in {here}"},
	{Name: "near.", Role: Ground, Window: 3, Meaning: "How many figures reach where the step ends.", Words: "within striking reach of {here}"},
	{Name: "was_near.", Role: Ground, Window: 3, Follows: "near.",
		Meaning: "How many figures reached where the step began.", Words: "within striking reach of the {cell} being left"},
	{Name: "leaving.", Role: Fact, Window: 3, usual: usualLeaving,
		Meaning: "How many figures reached the start, but not the end.", Words: "whose reach the mover leaves"},
	{Name: "distance_to.", Role: Ground, Measure: Gap, Window: 3, Newer: true, usual: nobodyAbout,
		Meaning: "The cells from where the step ends to the nearest such figure; impassable if there is none.", Words: "the distance from {here} to the nearest {name}"},
	{Name: "was_distance_to.", Role: Ground, Measure: Gap, Window: 3, Newer: true, Follows: "distance_to.", usual: nobodyAbout,
		Meaning: "The cells from where the step began to the nearest such figure.", Words: "the distance from the {cell} being left to the nearest {name}"},
	{Name: "link.", Role: Fact, Kind: value.Boolean, OfLine: true, Newer: true, usual: usualLink, Meaning: "Whether the step goes along such a link.", Words: "{name}"},
}

// AllBuiltins returns the table, with the dotted names last. The caller must not change it.
func AllBuiltins() []Builtin { return builtins[:] }

// FindBuiltin returns the row with a name, such as "rise" or "near.", or nil.
func FindBuiltin(name string) *Builtin {
	for i := range builtins {
		if builtins[i].Name == name {
			return &builtins[i]
		}
	}
	return nil
}

// Dotted reports whether the name goes on with that of a declaration.
func (b *Builtin) Dotted() bool { return b.slot == nil }

// Put files the variable of a built-in that is not dotted.
func (b *Builtins) Put(v *Var) { *v.Builtin.slot(b) = v }

// A Step is where the usual value of a fact comes from: the rules, the move, which is nil at rest,
// and the other variables.
type Step struct {
	*Ruleset
	Move *Move
	Reader
}

// A Reader gives variables and works out expressions. The engine's frames are Readers.
type Reader interface {
	Get(*Var) (value.Value, error)
	Eval(*Expr) (value.Value, error)
}

// Get makes k a [Reader], to which an unknown variable is [ErrNotConstant].
func (k Known) Get(v *Var) (value.Value, error) { return Fold(&Expr{Op: OpVar, Var: v}, k) }

// Eval is [Fold].
func (k Known) Eval(e *Expr) (value.Value, error) { return Fold(e, k) }

// Usual returns a fact that neither a map nor a plan gives: the step enters the default terrain,
// level and straight ahead, and nobody else is about.
func (s Step) Usual(v *Var) (value.Value, error) {
	if v.Builtin != nil && v.Builtin.usual != nil {
		return v.Builtin.usual(s, v)
	}
	return value.Empty(v.Type.Kind), nil
}

// Range returns the distances that the move may cover. Along links or on a free grid, with none given, the
// farthest is impassable, which is greater than every number.
func (s Step) Range() (nearest, farthest value.Value, err error) {
	switch {
	case s.Move.Nearest != nil:
		if nearest, err = s.Eval(s.Move.Nearest); err == nil {
			farthest, err = s.Eval(s.Move.Farthest)
		}
		return nearest, farthest, err
	case s.Move.Along != nil:
		return value.Int(1), value.Impassable(), nil
	case s.Grid.Kind == grid.Free:
		return value.Int(0), value.Impassable(), nil
	default:
		return value.Int(1), value.Int(1), nil
	}
}

func firstOfDomain(_ Step, v *Var) (value.Value, error) { return v.Domain.Values[0], nil }

func straightAhead(s Step, _ *Var) (value.Value, error) { return s.Get(s.Builtin.Facing) }

// usualDistance is the distance in the move's range that is nearest 1.
func usualDistance(s Step, _ *Var) (value.Value, error) {
	if s.Move == nil {
		return value.Int(0), nil
	}
	nearest, farthest, err := s.Range()
	if s.Grid.Kind != grid.Free {
		nearest, farthest = value.Ceil(nearest), value.Floor(farthest)
	}
	if value.Compare(nearest, farthest) > 0 || value.Sign(farthest) < 0 || value.IsImpassable(nearest) {
		return value.Int(1), err
	}
	return value.Min(value.Max(value.Int(1), nearest), farthest), err
}

func usualDiagonal(s Step, _ *Var) (value.Value, error) {
	distance, err := s.Get(s.Builtin.Distance)
	if err != nil || value.Sign(distance) == 0 || s.Grid.Kind == grid.Hex || s.Move.Linked() {
		return value.Bool(false), err
	}
	direction, err := s.Get(s.Builtin.Direction)
	degrees, _ := value.Whole(direction)
	return value.Bool(degrees%90 == 45), err
}

// usualOffset has a step end in the cell that best fits its distance and direction.
func usualOffset(s Step, v *Var) (value.Value, error) {
	const farthest = 1 << 20
	distance, err := s.Get(s.Builtin.Distance)
	if err != nil || s.Move.Linked() || s.Grid.Kind == grid.NoGrid {
		return value.Int(0), err
	}
	direction, err := s.Get(s.Builtin.Direction)
	if err != nil {
		return direction, err
	}
	degrees, cells := int(direction.Float64()), min(distance.Float64(), farthest)
	g := s.Grid.Geometry(degrees)
	dx, dy := g.Offset(grid.Cell{}, g.Toward(degrees, int(cells)))
	if s.Grid.Kind == grid.Free {
		size, err := s.Eval(s.Grid.Size)
		if err != nil || value.Sign(size) <= 0 {
			return value.Int(0), err
		}
		east, north := math.Sincos(float64(degrees) * math.Pi / 180)
		cells = min(cells/size.Float64(), farthest)
		dx, dy = int(math.Round(east*cells)), int(math.Round(-north*cells))
	}
	if v == s.Builtin.DX {
		return value.Int(int64(dx)), nil
	}
	return value.Int(int64(dy)), nil
}

func nobodyAbout(Step, *Var) (value.Value, error) { return value.Impassable(), nil }

// usualLink has a step take the first kind of link that its move goes along.
func usualLink(s Step, v *Var) (value.Value, error) {
	return value.Bool(s.Move.Linked() && s.Move.Along[0].Taken == v), nil
}

func usualPeak(s Step, _ *Var) (value.Value, error) {
	rise, err := s.Get(s.Builtin.Rise)
	return value.Max(rise, value.Int(0)), err
}

// usualElevation has a step start at 0.
func usualElevation(s Step, _ *Var) (value.Value, error) {
	if distance, err := s.Get(s.Builtin.Distance); err != nil || value.Sign(distance) == 0 {
		return value.Int(0), err
	}
	return s.Get(s.Builtin.Rise)
}

// usualCrossed has a step of several cells cross the default terrain.
func usualCrossed(s Step, v *Var) (value.Value, error) {
	if v.Property == nil || s.Grid.Kind == grid.Free || s.Move.Linked() {
		return value.Empty(v.Type.Kind), nil
	}
	distance, err := s.Get(s.Builtin.Distance)
	if given := v.Property.Values[s.Terrains[0].Symbol]; err == nil && given != nil && value.Compare(distance, value.Int(1)) > 0 {
		return s.Eval(given)
	}
	return value.Empty(v.Type.Kind), err
}

// usualLeaving is however many fewer are near after the step than before.
func usualLeaving(s Step, v *Var) (value.Value, error) {
	before, err := s.Get(v.Figure.WasNear)
	if err != nil {
		return before, err
	}
	after, err := s.Get(v.Figure.Near)
	fewer, _ := value.Sub(before, value.Min(before, after))
	return fewer, err
}
