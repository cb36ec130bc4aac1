//go:build !windows

package main

import "os"

// enableColour has nothing to do where terminals obey escape sequences from the start.
func enableColour(*os.File) bool { return true }
