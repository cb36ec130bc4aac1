package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/rulec/rulec/internal/ir"
	"github.com/rulec/rulec/internal/rulefile"
	"github.com/rulec/rulec/internal/source"
	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang"
	"github.com/rulec/rulec/lang/ast"
)

// A completer gathers the words that can stand at a cursor, likeliest first. The editor filters them.
type completer struct {
	*analysis
	*cursor
	can   *abilities
	items []protocol.CompletionItem
	seen  map[string]bool
}

func (s *server) completion(p *protocol.CompletionParams) ([]protocol.CompletionItem, error) {
	a, offset := s.at(p.TextDocumentPositionParams)
	if a == nil {
		return nil, nil
	}
	c := &completer{analysis: a, cursor: a.cursorAt(offset), can: s.can, seen: map[string]bool{}}
	switch {
	case c.inComment:
	case c.inText && c.back(1) == "plan":
		c.inPlan(true)
	case c.inText && (c.back(1) == "reach" || c.back(1) == `"` && c.back(2) == "path"):
		c.inPlan(false)
	case c.inText:
	case c.back(1) == ".":
		c.members()
	default:
		c.inStatement()
	}
	return c.items, nil
}

func (c *completer) offer(word, kind, detail, doc string) {
	if word == "" || c.seen[word] {
		return
	}
	c.seen[word] = true
	_, look := c.can.icons(kind)
	item := protocol.CompletionItem{Label: word, Kind: look, Detail: protocol.NewOptional(detail), SortText: protocol.NewOptional(fmt.Sprintf("%05d", len(c.items)))}
	if doc != "" {
		item.Documentation = protocol.String(doc)
	}
	c.items = append(c.items, item)
}

func (c *completer) words(kind string, words ...string) {
	for _, word := range words {
		c.offer(word, kind, kind, "")
	}
}

func (c *completer) builtins(kind string, list []builtin) {
	for _, b := range list {
		c.offer(b.name, kind, "built in", b.meaning)
	}
}

// declared offers the file's own names of some kinds.
func (c *completer) declared(kinds ...string) {
	for d := range c.declarations() {
		// A declaration knows its own parameters and no others, and cannot use itself.
		if slices.Contains(kinds, d.kind) && (d.kind == "parameter") == (d.in == c.owner) && (d.kind != "choose" || c.mayChoose(d)) {
			first, _, _ := strings.Cut(d.in.Span().Text(), "\n")
			c.offer(d.Name, d.kind, source.Clip(strings.TrimRight(first, " {\r")), d.in.Header().Doc)
		}
	}
}

// mayChoose reports whether a choice is known here: inside a move, only its own and a turn's are.
func (c *completer) mayChoose(d declared) bool {
	_, forTurn := d.in.(*ast.TurnChoice)
	return forTurn || !in[*ast.Move](c.cursor) || slices.Contains(ast.Body(c.block), d.in)
}

func (c *completer) inStatement() {
	words, changes := c.before, false
	if c.block == nil && len(words) > 0 && (words[0] == "override" || words[0] == "remove") {
		words, changes = words[1:], true
	}
	switch {
	case in[*ast.Table](c.cursor):
		c.declared("terrain", "stance", "move", "phase", "symbol")
	case len(words) == 0:
		c.keywords(changes)
	case c.inSettings():
		c.expression()
	case changes && (len(words) == 1 || c.back(1) == "," && !slices.Contains(words, "=") && !slices.Contains(words, "on")):
		c.inherited(words[0])
	default:
		c.afterKeyword(words)
	}
}

func (c *completer) keywords(changes bool) {
	if c.inSettings() {
		c.settings(c.block.Header().Keyword.Name)
	}
	for _, form := range lang.Forms() {
		if form.StandsIn(c.block) {
			c.offer(form.Keyword, "keyword", form.Example, form.Meaning)
		}
	}
	if c.block == nil && len(c.Files) > 1 && !changes {
		c.words("keyword", "override", "remove")
	}
}

func (c *completer) settings(of string) {
	switch of {
	case "grid":
		c.words("property", "size", "unit", "diagonals")
	case "pool":
		c.words("property", "recovers")
	case "stance":
		c.properties(c.StanceProperties[min(1, len(c.StanceProperties)):])
	case "terrain":
		c.properties(c.TerrainProperties[min(1, len(c.TerrainProperties)):])
	case "figure":
		c.words("property", "size", "reach", "through_walls")
	case "profile":
		c.words("property", ir.Names(c.Inputs)...)
	}
	if of != "grid" && of != "pool" && of != "stance" && of != "profile" {
		c.words("property", "aliases", "color")
	}
}

func (c *completer) properties(list []*ir.Property) {
	for _, p := range list {
		c.words("property", p.Name)
	}
}

// inherited offers what the bases declare with that keyword.
func (c *completer) inherited(keyword string) {
	for _, tree := range c.trees[1:] {
		for _, s := range tree.Decls {
			for _, name := range ast.Names(s) {
				if s.Header().Keyword.Name == keyword {
					c.offer(name.Name, keyword, keyword, s.Header().Doc)
				}
			}
		}
	}
}

func (c *completer) afterKeyword(words []string) {
	if len(words) > 1 && formOf(words[0]+" "+words[1], c.block) != nil {
		words = append([]string{words[0] + " " + words[1]}, words[2:]...)
	}
	form := formOf(words[0], c.block)
	if form == nil {
		for _, form := range lang.Forms() {
			if second, ok := strings.CutPrefix(form.Keyword, words[0]+" "); ok && len(words) == 1 {
				c.offer(second, "keyword", form.Example, form.Meaning)
			}
		}
		return
	}
	// lead is the keyword or sign that began the part in which the cursor is.
	lead, afterValue := "", form.Fields[""] == "Settings"
	for _, word := range words[1:] {
		isWord := strings.TrimFunc(word, isNamePart) == ""
		switch {
		case word == "each", slices.Contains(form.Parts, word) && (afterValue || !isWord || form.Fields[""] == "Pool" && !slices.Contains(form.Parts, "=")):
			lead, afterValue = word, word == "clamped" || word == "safe" || word == "likeliest"
		case word == "," && form.Keyword == "for":
			lead, afterValue = "", false
		default:
			afterValue = isWord && !source.IsOperatorWord(word) || word == ")" || word == "]" || word == `"`
		}
	}
	if afterValue {
		c.joiners(form, lead)
	} else {
		c.part(form, lead)
	}
}

// joiners offers the words that may follow a finished value.
func (c *completer) joiners(form *lang.Form, lead string) {
	for _, part := range form.Parts {
		if isNamePart(rune(part[0])) && part != lead {
			c.words("keyword", part)
		}
	}
	if lead == "=" || lead == "when" || form.Fields[lead] == "Claim" {
		c.words("keyword", "and", "or", "in", "not in", "then", "else")
	}
}

// part offers what may begin after a lead, or after the keyword if lead is empty. It goes by the
// field of the tree that would hold it.
func (c *completer) part(form *lang.Form, lead string) {
	switch field := form.Fields[lead]; {
	case field == "Bindings":
		c.declared("input", "state", "choose")
		c.builtins("builtin", builtinValues())
	case field == "As", field == "From":
	case field == "On", field == "Moves":
		c.declared("move")
	case field == "Pool" && c.back(2) != "worst", field == "Minimize":
		c.declared("pool")
	case field == "After", lead == "each" && form.Keyword == "state":
		c.words("keyword", "turn", "phase")
	case lead == "each":
		c.words("keyword", "turn")
	case field == "Extends":
		for _, game := range rulefile.Games() {
			c.offer(game.Name, "ruleset", "bundled "+game.Kind, "")
		}
	case field == "Source":
		for _, game := range append(rulefile.Modules(), rulefile.Games()...) {
			if game.Kind == "module" || game.Kind == "variant" {
				c.offer(game.Name, "ruleset", "bundled "+game.Kind, "")
			}
		}
	case lead == ":":
		c.words("keyword", "stance", "terrain", "true")
	case field == "Kind":
		c.words("keyword", "square", "hex", "free", "areas")
	case field == "Phases":
		c.declared("phase")
	case field == "Name" && form.Keyword == "effect":
		c.declared("effect")
	case field == "State":
		c.declared("state")
		c.words("builtin", "stance", "facing")
	case lead != "" && lead != "|" && lead != "of", field == "Claim":
		c.expression()
	}
}

func (c *completer) expression() {
	subject := ""
	switch open := c.opener(1); {
	case c.back(1) == "==" || c.back(1) == "!=" || c.back(1) == "=" && (c.back(3) == "set" || c.block == nil):
		subject = c.back(2)
	case open > 0 && c.back(open+1) == "in":
		if subject = c.back(open + 2); subject == "not" {
			subject = c.back(open + 3)
		}
	case open == 1 && c.back(1) == "[":
		if t := c.table(c.back(2)); t != nil && len(t.Types) > 0 {
			c.symbols(t.Types[0].Symbols)
		}
	}
	if subject == "kind" && c.back(4) == "refusal" {
		c.words("symbol", "rule", "budget")
		return
	}
	// After a variable that holds symbols, other symbols and all numbers would be mistakes.
	if v := c.variable(subject); v != nil && v.Type.Kind == value.Symbol {
		c.symbols(v.Type.Symbols)
		for _, other := range c.Vars {
			if other != v && slices.ContainsFunc(other.Type.Symbols, func(s value.Value) bool { return c.seen[s.String()] }) {
				c.words("builtin", other.Name)
			}
		}
		return
	}
	if in[*ast.Test](c.cursor) {
		c.builtins("property", answerFields[:])
	}
	c.declared("parameter")
	c.declared("input", "state", "choose", "let", "report", "table")
	c.builtins("builtin", builtinValues())
	c.builtins("function", builtinFunctions())
	c.declared("terrain", "stance", "move", "phase", "symbol")
	c.words("keyword", "if", "not", "true", "false", "impassable")
}

func (c *completer) symbols(list []value.Value) {
	for _, s := range list {
		c.words("symbol", s.String())
	}
}

// variable returns the variable of that name: the file's own, which come later, or else the built-in.
func (c *completer) variable(name string) *ir.Var {
	for _, v := range slices.Backward(c.Vars) {
		if v.Name == name {
			return v
		}
	}
	return nil
}

func (c *completer) table(name string) *ir.Table {
	for _, t := range c.Tables {
		if t.Name == name {
			return t
		}
	}
	return nil
}
