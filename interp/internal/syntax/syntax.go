// Package syntax answers what lint and diff both ask of a syntax tree, for any kind of statement.
package syntax

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/rulec/rulec/internal/value"
	"github.com/rulec/rulec/lang/ast"
)

// Exprs returns the expressions of a statement, without those of its block. What it declares, and
// the pools and moves that it names, are not among them.
func Exprs(s ast.Node) (all []ast.Expr) {
	for field, v := range reflect.ValueOf(s).Elem().Fields() {
		switch {
		case field.Anonymous || v.IsZero():
		case field.Type == reflect.TypeFor[ast.Expr]():
			all = append(all, v.Interface().(ast.Expr))
		case field.Type == reflect.TypeFor[[]ast.Expr]():
			all = append(all, v.Interface().([]ast.Expr)...)
		case field.Type == reflect.TypeFor[*ast.Domain]():
			all = append(all, Exprs(v.Interface().(*ast.Domain))...)
		case field.Type == reflect.TypeFor[[]*ast.Binding]():
			for _, binding := range v.Interface().([]*ast.Binding) {
				all = append(all, Exprs(binding)...)
			}
		}
	}
	return all
}

// Normal writes out an expression, or a statement without its block, so that two give the same
// text unless they differ in more than layout, brackets, the spelling of numbers and the order of
// a set of names. The names that a declaration declares are left out.
func Normal(node ast.Node) string {
	var b strings.Builder
	write(&b, reflect.ValueOf(node))
	return b.String()
}

func write(b *strings.Builder, v reflect.Value) {
	switch x := v.Interface().(type) {
	case *ast.Paren:
		write(b, reflect.ValueOf(x.X))
	case *ast.Number:
		number, _ := value.Parse(x.Digits) // the checker has read it
		b.WriteString(number.String())
	case ast.Node:
		if !v.IsNil() {
			writeNode(b, x)
		}
	case []ast.Expr, []*ast.Binding:
		for i := range v.Len() {
			write(b, v.Index(i))
			b.WriteByte(',')
		}
	case []ast.Word:
		words := make([]string, len(x))
		for i, word := range x {
			words[i] = word.String()
		}
		slices.Sort(words)
		fmt.Fprintf(b, "%q", words)
	case string, bool, []*ast.Ident:
		fmt.Fprintf(b, "%q", fmt.Sprint(x))
	}
}

func writeNode(b *strings.Builder, node ast.Node) {
	v := reflect.ValueOf(node).Elem()
	b.WriteString(v.Type().Name() + "(")
	if s, ok := node.(ast.Stmt); ok {
		b.WriteString(s.Header().Keyword.Name)
	}
	_, declares := node.(ast.Decl)
	for field, part := range v.Fields() {
		if field.Anonymous || declares && (field.Name == "Name" || field.Name == "Names") {
			continue
		}
		if names, ok := part.Interface().([]*ast.Ident); ok && field.Name != "Params" {
			part = reflect.ValueOf(slices.SortedFunc(slices.Values(names), func(a, b *ast.Ident) int { return strings.Compare(a.Name, b.Name) }))
		}
		write(b, part)
		b.WriteByte(';')
	}
	b.WriteByte(')')
}
