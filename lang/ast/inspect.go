package ast

import (
	"reflect"
	"slices"
)

// Inspect calls visit on a node and, where that returns true, on each of its parts in the order
// written. It never calls visit with nil. Comments are parts of the File.
func Inspect(node Node, visit func(Node) bool) {
	if !fieldsOf(node).IsValid() || !visit(node) {
		return
	}
	var parts []Node
	for v, i := fieldsOf(node), 1; i < v.NumField(); i++ {
		parts = appendNodes(parts, v.Field(i))
	}
	slices.SortStableFunc(parts, func(a, b Node) int { return a.Span().Start - b.Span().Start })
	for _, part := range parts {
		Inspect(part, visit)
	}
}

// Names returns what a statement declares or removes, which is its field Name or Names.
// One that is written in quotes comes as an Ident too.
func Names(s Stmt) (names []*Ident) {
	for v, i := fieldsOf(s), 1; v.IsValid() && i < v.NumField(); i++ {
		if name := v.Type().Field(i).Name; name == "Name" || name == "Names" {
			for _, word := range appendNodes[Word](nil, v.Field(i)) {
				ident, ok := word.(*Ident)
				if !ok {
					ident = &Ident{Extent: Extent{word.Span()}, Name: word.String()}
				}
				names = append(names, ident)
			}
		}
	}
	return names
}

// Body returns the lines in a statement's block: its clauses, settings or rows.
func Body(s Stmt) []Stmt {
	if v := fieldsOf(s); v.IsValid() {
		return appendNodes[Stmt](nil, v.Field(v.NumField()-1))
	}
	return nil
}

// fieldsOf returns the struct of a node, whose first field is the embedded one. It is not valid
// for nil.
func fieldsOf(node Node) reflect.Value { return reflect.Indirect(reflect.ValueOf(node)) }

// appendNodes adds the nodes of one type that a field holds.
func appendNodes[T Node](nodes []T, field reflect.Value) []T {
	switch field.Kind() {
	case reflect.Slice:
		for i := range field.Len() {
			nodes = appendNodes(nodes, field.Index(i))
		}
	case reflect.Interface:
		return appendNodes(nodes, field.Elem())
	case reflect.Pointer:
		if node, ok := field.Interface().(T); ok && !field.IsNil() {
			return append(nodes, node)
		}
	}
	return nodes
}
