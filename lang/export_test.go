package lang

import (
	"github.com/rulec/rulec/internal/ast"
	"github.com/rulec/rulec/internal/ir"
)

// Parse returns the tree of a file that is text, whatever its mistakes.
func Parse(src Source) *ast.File {
	r := &reporter{}
	p := newParser(decode(src, ir.MaxFileSize, r), r)
	p.withTests = true
	return p.parseFile()
}
