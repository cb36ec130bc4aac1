package lang

import (
	"flag"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/lang/ast"
)

var update = flag.Bool("update", false, "rewrite the grammar in docs/language.md")

var blockNames = []struct {
	name string
	in   enclosure
}{
	{"Setting", inSettings}, {"Row", inTable},
	{"InPhase", inPhase}, {"InMove", inMove}, {"InRule", inRule}, {"InAfterRule", inAfterRule}, {"InTest", inTest},
}

// typesIn returns the names of the productions that may stand in a place, as alternatives.
func typesIn(in enclosure) string {
	var names []string
	for _, f := range forms() {
		if f.in&in != 0 {
			names = append(names, f.node.Name())
		}
	}
	return strings.Join(slices.Compact(names), " | ")
}

// ebnf joins what Participle prints of its productions with what the forms say of blocks.
func ebnf() string {
	rules := []string{`File = ("override"? Declaration | Remove)* .`, "Declaration = " + typesIn(inFile) + " ."}
	blocks := map[string]string{}
	var nodes []ast.Stmt
	for _, f := range forms() {
		nodes = append(nodes, reflect.New(f.node).Interface().(ast.Stmt))
	}
	for _, block := range blockNames {
		if lines := typesIn(block.in); lines != block.name {
			rules = append(rules, block.name+" = "+lines+" .")
		}
		for _, f := range forms() {
			if f.block == block.in {
				blocks[f.node.Name()] = block.name + "*"
			} else if f.block == inRule && block.in == inAfterRule {
				blocks[f.node.Name()] = "(InRule* | InAfterRule*)"
			}
		}
	}
	rules = append(rules, "")
	var shared []string
	for _, rule := range strings.Split(statementGrammar(nodes...).String(), "\n")[2:] {
		name, _, _ := strings.Cut(rule, " ")
		if blocks[name] != "" {
			rule = strings.TrimSuffix(rule, ".") + `("{" ` + blocks[name] + ` "}")? .`
		}
		if slices.ContainsFunc(forms(), func(f *form) bool { return f.node.Name() == name }) {
			rules = append(rules, rule)
		} else {
			shared = append(shared, rule)
		}
	}
	rules = slices.Concat(rules, []string{""}, shared, []string{""}, strings.Split(expressionGrammar().String(), "\n"))
	for i, rule := range rules {
		rules[i] = wrap(rule)
	}
	return strings.Join(rules, "\n") + "\n"
}

func wrap(rule string) string {
	const width = 110
	if len(rule) <= width {
		return rule
	}
	at := max(strings.LastIndex(rule[:width], " | "), strings.LastIndex(rule[:width], " ("))
	return rule[:at] + "\n" + wrap("   "+rule[at:])
}

func TestTheReferenceHasTheEBNF(t *testing.T) {
	const path = "../docs/language.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	at := regexp.MustCompile("(?s)```ebnf\n(.*?)```").FindSubmatchIndex(page)
	switch want := ebnf(); {
	case at == nil:
		t.Fatalf("the page has no ebnf block for\n%s", want)
	case string(page[at[2]:at[3]]) == want:
	case *update:
		if err := os.WriteFile(path, slices.Concat(page[:at[2]], []byte(want), page[at[3]:]), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Error("the grammar has changed; run go test ./lang -run EBNF -update")
	}
}
