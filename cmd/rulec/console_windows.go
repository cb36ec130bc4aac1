package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColour has a console obey escape sequences, which it would otherwise print. It reports
// false for one that cannot.
func enableColour(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
