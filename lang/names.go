package lang

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/internal/parsed"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// names holds a ruleset's namespaces. Nothing in it changes once the ruleset is checked.
type names struct {
	// trees has one for each of the ruleset's Files.
	trees   []*ast.File
	changes []parsed.Change
	// modules has the first line of each file that is one, and rank counts the files from 1 as they are laid over each other.
	modules map[*source.File]*ast.Module
	rank    map[*source.File]int
	// dated is the warning for a variant that runs on an earlier edition of its game, or nil.
	dated *Diagnostic

	// values are the inputs, state, choices, formulas without parameters, reports and tables.
	values    map[string]*named
	functions map[string]*formula
	formulas  []*formula
	symbols   map[string]*symbol
	// builtins are by dotted name, such as "left.movement".
	builtins map[string]*builtin
	pools    map[string]*pool
	moves    map[string]*move
	phases   map[string]*ir.Phase
	links    map[string]*ir.Link
	// profiles are by their folded names.
	profiles map[string]*ir.Profile
	// forces are the then clauses that name a move.
	forces []*ir.Clause
	// effects and checks give the first clause of each name.
	effects, checks map[string]source.Span
	// rolls are by the name of their checks.
	rolls   map[string]*roll
	rerolls []*reroll

	terrains, stances family
	allMoves          *moveSet

	// removed gives where a variant removed each name.
	removed map[string]source.Span
	// dropped gives the last change to take each property, such as terrain.loud, from an entry, and
	// each word from a domain.
	dropped map[string]drop
	// doubtful names may have been declared by a broken line, and clashing ones have two meanings.
	// Neither kind is complained about again.
	doubtful, clashing map[string]bool
}

func newNames() *names {
	return &names{
		modules: map[*source.File]*ast.Module{}, rank: map[*source.File]int{}, profiles: map[string]*ir.Profile{},
		values: map[string]*named{}, functions: map[string]*formula{}, symbols: map[string]*symbol{},
		builtins: make(map[string]*builtin, 32), pools: map[string]*pool{}, moves: map[string]*move{},
		phases: map[string]*ir.Phase{}, links: map[string]*ir.Link{}, effects: map[string]source.Span{}, checks: map[string]source.Span{},
		rolls: map[string]*roll{}, removed: map[string]source.Span{}, dropped: map[string]drop{}, doubtful: map[string]bool{}, clashing: map[string]bool{},
	}
}

// A named is what a bare name of the file's own stands for. Its kind says which field is set.
type named struct {
	kind     string
	span     source.Span
	variable *task // gives a term that reads it
	formula  *formula
	table    *table
	// choices has one for each move with a choice of this name, and choiceVars their variables by kind.
	choices    []*choice
	choiceVars [value.Text + 1]*ir.Var
}

// A symbol is a word that stands for itself.
type symbol struct {
	kind string
	span source.Span
	// only is the set of just this symbol, and families are the lists that it is a member of.
	only     []value.Value
	families []*[]value.Value
}

// A builtin is a variable that the language provides.
type builtin struct {
	*ir.Var
	// kind and span are those of the declaration that its name ends in, if any.
	kind string
	span source.Span
	// needs works out what its value depends on, or is nil.
	needs *task
}

func sortedKeys[V any](m map[string]V) func() []string {
	return func() []string { return slices.Sorted(maps.Keys(m)) }
}

func symbolNames(symbols []value.Value) []string {
	var all []string
	for _, s := range symbols {
		if s.String() != "" {
			all = append(all, s.String())
		}
	}
	return all
}

// declareSymbol makes word a symbol, and adds it to a family unless it is there already.
func (c *checker) declareSymbol(word *ast.Ident, kind string, family *[]value.Value) value.Value {
	s := c.symbols[word.Name]
	if s == nil {
		s = &symbol{kind: kind, span: word.At, only: []value.Value{value.Sym(word.Name)}}
		c.symbols[word.Name] = s
	} else if word.At.File != nil {
		c.refer(s.kind, word, s.span)
	}
	if n := len(s.families); n == 0 || s.families[n-1] != family {
		s.families = append(s.families, family)
		*family = append(*family, s.only[0])
	}
	return s.only[0]
}

// declareValue gives a bare name its meaning.
func (c *checker) declareValue(word *ast.Ident, n *named) {
	n.span = word.At
	if other := c.values[word.Name]; other != nil {
		c.clash(word.Name, other.span, other.kind, word.At, n.kind)
		return
	}
	c.values[word.Name] = n
}

// findClashes reports the values that share a name with a symbol.
func (c *checker) findClashes() {
	var shared []string
	for name := range c.values {
		if s := c.symbols[name]; s != nil && s.span.File != nil {
			shared = append(shared, name)
		}
	}
	slices.Sort(shared)
	for _, name := range shared {
		c.clash(name, c.symbols[name].span, c.symbols[name].kind, c.values[name].span, c.values[name].kind)
	}
}

func (c *checker) newVar(decl ir.Decl, role ir.Role) *ir.Var {
	v := &ir.Var{Decl: decl, Index: len(c.rules.Vars), Role: role}
	c.rules.Vars = append(c.rules.Vars, v)
	return v
}

// A valueSet is a type with its domain.
type valueSet struct {
	ir.Type
	ir.Domain
}

func booleans() valueSet {
	return valueSet{ir.Type{Kind: value.Boolean}, ir.Domain{Values: []value.Value{value.Bool(false), value.Bool(true)}}}
}

func symbolSet(symbols []value.Value) valueSet {
	if len(symbols) == 0 {
		symbols = []value.Value{value.Sym("")}
	}
	return valueSet{ir.Type{Kind: value.Symbol, Symbols: symbols}, ir.Domain{Values: symbols}}
}

// builtinVar makes the variable for a row of the table of built-ins. For a dotted one, thing is the
// name after the dot.
func (c *checker) builtinVar(b *ir.Builtin, thing string, set valueSet) *ir.Var {
	v := c.newVar(ir.Decl{Name: b.Name + thing}, b.Role)
	v.Builtin, v.Type, v.Domain = b, set.Type, set.Domain
	if b.Follows != "" {
		v.Follows = c.builtins[b.Follows+thing].Var
	}
	return v
}

// declareDotted declares a built-in such as near.enemy, for the declaration that it ends in.
func (c *checker) declareDotted(prefix string, d declaration, set valueSet) *ir.Var {
	v := c.builtinVar(ir.FindBuiltin(prefix+"."), d.name.Name, set)
	c.builtins[v.Name] = &builtin{Var: v, kind: d.kind, span: d.name.At}
	return v
}

func (c *checker) declareBuiltins(moves, phases []value.Value) {
	symbols := map[string][]value.Value{"move": moves, "phase": phases, "stance": c.stances.symbols, "terrain": c.terrains.symbols, "from": c.terrains.symbols}
	for i, all := 0, ir.AllBuiltins(); !all[i].Dotted(); i++ {
		b, set := &all[i], valueSet{}
		switch {
		case b.Kind == value.Symbol:
			set = symbolSet(symbols[b.Name])
		case b.Kind == value.Boolean:
			set = booleans()
		case b.Most > 0:
			set.High, set.Step = value.Int(b.Most), value.Int(1)
		}
		v := c.builtinVar(b, "", set)
		if b.Role == ir.State {
			v.Default = constant(v.Domain.At(0), source.Span{}).Expr
		}
		c.rules.Builtin.Put(v)
		c.builtins[b.Name] = &builtin{Var: v, kind: "builtin"}
	}
	c.builtins["corners"].needs = c.terrains.properties["cost"].task
}
