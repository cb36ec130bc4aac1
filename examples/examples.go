// Package examples holds more games, variants of every game, modules, and a map for each. Programs load
// the games by name, with interp.Load.
package examples

import "embed"

//go:embed *.rule variants/*.rule modules/*.rule editions/*.rule maps
var files embed.FS

// Files returns the games' rule files, and the folders variants, modules, editions and maps.
func Files() embed.FS { return files }
