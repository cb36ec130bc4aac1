package lint

// A check looks for one kind of finding, or for a few that take the same work.
type check struct {
	// looksFor names it in a note that its work ran out.
	looksFor string
	run      func(*pass)
	// parts is how many passes share it, each with the moves that pass.mine gives.
	parts int
}

func checks() []check {
	return []check{
		{"errors", findFaults, 4},
		{"free movement", findFreeMovement, 1},
		{"free gains", findFreeGains, 1},
		{"moves that cannot be taken", findDeadMoves, 1},
		{"conditions that never change", findFixedConditions, 1},
		{"stances without a way in or out", findDeadStances, 1},
		{"phases that cannot be used", findDeadPhases, 1},
		{"turns that cannot end", findStuckTurns, 1},
		{"turns that cannot end from their start", findImpasses, 1},
		{"sets that count once", findSetsForAdds, 1},
		{"unused names", findUnused, 1},
		{"duplicates", findDuplicates, 1},
		{"hidden built-ins", findHiddenBuiltins, 1},
		{"doubtful overrides", findOverrides, 1},
		{"numbers without a range", findOpenNumbers, 1},
		{"expects that cannot fail", findEmptyExpects, 1},
	}
}
