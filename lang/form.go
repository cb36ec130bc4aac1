package lang

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"

	"github.com/rulec/rulec/lang/ast"
)

// A Form tells an editor how one kind of statement is written.
type Form struct {
	Keyword, Example string
	// Meaning is one sentence.
	Meaning string
	// Parts are the words and signs that may each begin a further part of the line.
	Parts []string
	// Fields gives the field of the statement's type in package ast that follows each of Parts,
	// and under "" the one that follows the keyword.
	Fields map[string]string

	in enclosure
}

// Forms returns the form of every declaration and clause.
func Forms() []Form {
	var all []Form
	for _, f := range forms() {
		if f.keyword == "" {
			continue
		}
		fields := map[string]string{}
		for _, s := range append(slices.Clone(f.slots), f.subject) {
			fields[s.lead] = s.field
		}
		all = append(all, Form{f.keyword, f.example, f.meaning, f.leads(), fields, f.in})
	}
	return all
}

// StandsIn reports whether the statement may stand in the block of d or, if d is nil, outside any.
func (f Form) StandsIn(d ast.Decl) bool {
	if d == nil {
		return f.in&inFile != 0
	}
	return f.in&holds(d) != 0
}

// A form is one kind of statement. What its parts are is read from its production, so that the
// lexer can tell its keywords from names, and messages can say what it lacks.
type form struct {
	keyword          string
	in, block        enclosure
	example, meaning string
	node             reflect.Type
	grammar          func() *participle.Parser[production]
	// subject follows the keyword, and slots are the further parts, in the production's order.
	subject slot
	slots   []slot
	// hasParams says that names in brackets may follow the subject.
	hasParams bool
}

// takesWords reports whether it is a name or a text, or a list of those.
func (f filling) takesWords() bool { return f == nameOrText || f == namesOrTexts }

// A slot is one part of a production: the word or sign that leads it, and what it then takes.
// A second text, as in `path "goal" "speed=4"`, has an empty lead.
type slot struct {
	lead, field string
	takes       filling
	required    bool
	// words are those that it picks from, if it takes one of them.
	words []string
}

type filling uint8

const (
	nothing filling = iota
	oneName
	manyNames
	oneText
	nameOrText
	namesOrTexts
	oneExpr
	oneOfWords
)

var forms = sync.OnceValue(listForms)

func newForm(keyword string, node ast.Stmt, in, block enclosure, example, meaning string) *form {
	f := &form{keyword: keyword, in: in, block: block, example: example, meaning: meaning, node: reflect.TypeOf(node).Elem()}
	f.grammar = sync.OnceValue(func() *participle.Parser[production] { return statementGrammar(node) })
	for field := range f.node.Fields() {
		tag := field.Tag.Get("parser")
		before, after, _ := strings.Cut(tag, "@")
		s := slot{field: field.Name, takes: fillingOf(field.Type), required: !strings.HasSuffix(tag, "?")}
		if words := literals(before); len(words) > 0 && (field.Index[0] > 1 || words[len(words)-1] == "=") {
			s.lead = words[len(words)-1]
		}
		switch {
		case field.Type == reflect.TypeFor[[]*ast.Binding]():
			f.subject, s.lead = s, ","
			f.slots = append(domainSlots("Domain"), s)
		case field.Index[0] == 1 && s.takes != oneOfWords && s.lead == "" && keyword != "":
			f.subject = s
		case s.lead == "(":
			f.hasParams = true
		case field.Type.Kind() == reflect.Bool:
			f.slots = append(f.slots, slot{lead: literals(after)[0], field: field.Name})
		case s.lead == ":":
			f.slots = append(f.slots, domainSlots(field.Name)...)
		case s.lead != "" || s.takes == oneText && keyword != "":
			s.words = literals(after)
			f.slots = append(f.slots, s)
		}
	}
	return f
}

func domainSlots(field string) (slots []slot) {
	for _, lead := range [...]string{":", "..", "step", "|"} {
		slots = append(slots, slot{lead: lead, field: field, takes: oneExpr})
	}
	return slots
}

// literals returns the keywords and signs in a piece of a production.
func literals(tag string) (words []string) {
	for i, piece := range strings.Split(tag, "'") {
		if i%2 == 1 {
			words = append(words, piece)
		}
	}
	return words
}

func fillingOf(field reflect.Type) filling {
	switch field {
	case reflect.TypeFor[*ast.Ident]():
		return oneName
	case reflect.TypeFor[[]*ast.Ident]():
		return manyNames
	case reflect.TypeFor[*ast.Text]():
		return oneText
	case reflect.TypeFor[ast.Word]():
		return nameOrText
	case reflect.TypeFor[[]ast.Word]():
		return namesOrTexts
	case reflect.TypeFor[string]():
		return oneOfWords
	}
	return oneExpr
}

// formOf returns the form of a keyword in any of those places, or nil.
func formOf(keyword string, in enclosure) *form {
	for _, f := range forms() {
		if f.in&in != 0 && f.keyword == keyword {
			return f
		}
	}
	return nil
}

// removal returns the form of a remove, once the keyword of what it removes has been read.
func (f *form) removal() *form {
	r := *forms()[slices.IndexFunc(forms(), (*form).removes)]
	r.keyword, r.example, r.subject = f.keyword, "remove "+f.keyword+" name", slot{field: "Names", takes: manyNames, required: true}
	switch {
	case f.subject.takes == oneText:
		r.subject, r.example = slot{field: "Title", takes: oneText, required: true}, "remove rule name"
	case f.subject.takes == namesOrTexts:
		r.subject.takes, r.example = nameOrText, "remove "+f.keyword+` "Name"`
	case !strings.HasPrefix(f.subject.field, "Name"):
		r.subject.takes, r.subject.required, r.example = oneName, false, "remove "+f.keyword
	}
	return &r
}

func (f *form) removes() bool { return f.node == reflect.TypeFor[ast.Remove]() }

// slotAt returns the index of the slot that a word or sign leads, or -1.
func (f *form) slotAt(lead string) int {
	return slices.IndexFunc(f.slots, func(s slot) bool { return s.lead == lead })
}

func (f *form) has(lead string) bool { return f.slotAt(lead) >= 0 }

// repeats reports whether a comma starts the parts afresh, as in `for speed: 1..3, rise: 0..1`.
func (f *form) repeats() bool { return f.has(",") }

func (f *form) needs(lead string) bool { return f.has(lead) && f.slots[f.slotAt(lead)].required }

// mayOmitSubject reports whether a name may follow the keyword or not, as a clause's pool may.
func (f *form) mayOmitSubject() bool { return f.subject.takes != nothing && !f.subject.required }

func (f *form) leads() (leads []string) {
	for _, s := range f.slots {
		if s.lead != "" && s.lead != "," {
			leads = append(leads, s.lead)
		}
	}
	return leads
}

// kindOf returns the keyword of a declaration or, for a remove, of what it removes.
func kindOf(s ast.Stmt) *ast.Ident {
	if r, ok := s.(*ast.Remove); ok {
		return r.Kind
	}
	return &s.Header().Keyword
}

// holds returns what kind of statement the block of a declaration holds, or 0 if it takes none.
func holds(d ast.Decl) enclosure {
	if rule, ok := d.(*ast.Rule); ok && rule.After != "" {
		return inAfterRule
	}
	if f := formOf(kindOf(d).String(), inFile); f != nil {
		return f.block
	}
	return 0
}
