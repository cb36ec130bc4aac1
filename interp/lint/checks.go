package lint

import (
	"cmp"
	"slices"
)

// A check is one kind of finding: its code, its documentation, and how to look for it. Its wrong and
// right examples are in fixtures/CODE.txt.
type check struct {
	code string
	// summary is one sentence, and reason a paragraph.
	summary, reason string
	isError         bool
	// Checks whose findings take the same work share their finders.
	finders []finder
}

// A finder is one search through the rules, with a limit of work of its own.
type finder struct {
	// looksFor names it in a note that its work ran out.
	looksFor string
	run      func(*pass)
	// parts is how many passes share it, each with the moves that pass.mine gives.
	parts int
}

func (f finder) stopped() string {
	return "the search for " + f.looksFor + " reached its limit, and stopped early"
}

// checks lists them all, in the order of their codes.
func checks() []check {
	all := append(faultChecks(),
		alwaysTrueCheck(), cannotFailCheck(), duplicateAliasCheck(), duplicateKeyCheck(), freeGainCheck(),
		freeMovementCheck(), hidesBuiltinCheck(), idleOverrideCheck(), neverAffordableCheck(), neverAppliesCheck(),
		neverLegalCheck(), noRangeCheck(), noWayInCheck(), noWayOutCheck(), overrideDropsCheck(),
		setForAddCheck(), staleIgnoreCheck(), stuckTurnCheck(), unusablePhaseCheck(), unusedCheck(),
		closedStancesCheck(), firstPoolCheck(), freeRefillCheck(), hiddenBranchCheck(), minimumAboveMaximumCheck(), needsRangeCheck(),
		neverSetCheck(), neverSpentCheck(), readAfterResetCheck(), twoSpellingsCheck(), unreadCostsCheck(),
		duplicateLineCheck(), impassableDefaultCheck(), mixedNumberCheck(), noEffectCheck(), tooDearCheck(),
		noRollCheck(), noSuchCheckCheck(), endlessChainCheck(),
	)
	slices.SortFunc(all, func(a, b check) int { return cmp.Compare(a.code, b.code) })
	return all
}

// finders lists those of some checks, once each.
func finders(checks []check) []finder {
	var all []finder
	for _, c := range checks {
		for _, f := range c.finders {
			if !slices.ContainsFunc(all, func(other finder) bool { return other.looksFor == f.looksFor }) {
				all = append(all, f)
			}
		}
	}
	return all
}

func codes(checks []check) []string {
	all := make([]string, len(checks))
	for i, c := range checks {
		all[i] = c.code
	}
	return all
}
