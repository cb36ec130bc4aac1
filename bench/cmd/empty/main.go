// Empty does nothing: it is the yardstick for the time that a Go process takes to start and stop.
package main

func main() {}
