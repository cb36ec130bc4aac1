package ir

// Sealed carries a Ruleset through the exported API without showing it to other modules.
type Sealed struct {
	ruleset *Ruleset
	private any
}

// Seal wraps a ruleset, with whatever else its maker wants back from [Private].
func Seal(r *Ruleset, private any) *Sealed { return &Sealed{r, private} }

// Open returns the ruleset that was sealed.
func Open(s *Sealed) *Ruleset { return s.ruleset }

// Private returns what was sealed beside the ruleset.
func Private(s *Sealed) any { return s.private }

// SealedExpr is to an Expr what Sealed is to a Ruleset.
type SealedExpr struct{ expr *Expr }

// SealExpr wraps an expression.
func SealExpr(e *Expr) *SealedExpr { return &SealedExpr{e} }

// OpenExpr returns the expression that was sealed.
func OpenExpr(s *SealedExpr) *Expr { return s.expr }
