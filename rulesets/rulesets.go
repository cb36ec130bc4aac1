// Package rulesets holds the five bundled games. Programs load them by name, with interp.Load.
package rulesets

import "embed"

//go:embed *.rule
var files embed.FS

// Files returns the games' rule files.
func Files() embed.FS { return files }
