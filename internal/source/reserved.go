package source

// IsOperatorWord reports whether a word is an operator, if, then and else included.
func IsOperatorWord(word string) bool {
	switch word {
	case "if", "then", "else", "and", "or", "not", "in":
		return true
	}
	return false
}

// IsReserved reports whether a word can never be a name. No keyword of a statement is such a word.
func IsReserved(word string) bool {
	return IsOperatorWord(word) || word == "true" || word == "false" || word == "impassable"
}
