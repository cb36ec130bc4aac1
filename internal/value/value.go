// Package value holds what an expression works out to: an exact fraction, true
// or false, a symbol, a text, or impassable. Start with [Int], [Parse] and [Add].
package value

import (
	"encoding/json"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unique"
)

// Kind tells the sorts of value apart. Impassable is a Number.
type Kind uint8

// The kinds of value.
const (
	Number Kind = iota
	Boolean
	Symbol
	Text
)

// A Value is immutable, and equal values are ==, also across rulesets.
// The zero Value is the number 0.
type Value struct {
	num  int64
	den  int64 // the denominator less one, or one of the tags below
	name unique.Handle[string]
}

const (
	tagImpassable = -1 - iota
	tagBoolean
	tagSymbol
	tagText
)

// Int returns a whole number. n must not be math.MinInt64.
func Int(n int64) Value { return Value{num: n} }

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return Value{num: 1, den: tagBoolean}
	}
	return Value{den: tagBoolean}
}

// Sym returns the symbol with that name. The empty symbol stands for "none".
func Sym(name string) Value { return Value{den: tagSymbol, name: unique.Make(name)} }

// Str returns a text.
func Str(text string) Value { return Value{den: tagText, name: unique.Make(text)} }

// Impassable returns the number that is greater than every other.
func Impassable() Value { return Value{den: tagImpassable} }

// Empty returns what a missing property of that kind reads as: 0, false or empty.
func Empty(k Kind) Value {
	switch k {
	case Boolean:
		return Bool(false)
	case Symbol:
		return Sym("")
	case Text:
		return Str("")
	default:
		return Value{}
	}
}

// KindOf returns the kind of v.
func KindOf(v Value) Kind {
	switch v.den {
	case tagBoolean:
		return Boolean
	case tagSymbol:
		return Symbol
	case tagText:
		return Text
	default:
		return Number
	}
}

// IsImpassable reports whether v is impassable.
func IsImpassable(v Value) bool { return v.den == tagImpassable }

// Whole returns v as an integer, if it is one.
func Whole(v Value) (int64, bool) { return v.num, v.den == 0 }

// Hash returns a quick hash of a list. It looks at only a few letters of a name, so a table must
// compare the values too.
func Hash(list []Value) uint64 {
	var h uint64
	for i := range list {
		v := &list[i]
		n := uint64(v.num) ^ uint64(v.den)<<40
		if v.den <= tagSymbol {
			if s := v.name.Value(); s != "" {
				n = uint64(len(s)) | uint64(s[0])<<8 | uint64(s[len(s)/2])<<16 | uint64(s[len(s)-1])<<24 | uint64(s[max(len(s)-2, 0)])<<32
			}
		}
		h = (bits.RotateLeft64(h, 23) ^ n) * 0x9E3779B97F4A7C15
	}
	return h ^ h>>32
}

// True reports whether v is the boolean true.
func (v Value) True() bool { return v.den == tagBoolean && v.num == 1 }

// Fraction returns a number in lowest terms. The denominator is positive, or 0 where v is
// impassable or no number.
func (v Value) Fraction() (numerator, denominator int64) {
	if v.den < 0 {
		return 0, 0
	}
	return v.num, v.den + 1
}

// Float64 returns a number as a float: +Inf for impassable, and NaN for what is no number.
func (v Value) Float64() float64 {
	switch {
	case v.den >= 0:
		return float64(v.num) / float64(v.den+1)
	case v.den == tagImpassable:
		return math.Inf(1)
	default:
		return math.NaN()
	}
}

// String writes v exactly, as a plan would: 3, 7.5, 1/3, true, mud.
func (v Value) String() string {
	switch v.den {
	case 0:
		return strconv.FormatInt(v.num, 10)
	case tagImpassable:
		return "impassable"
	case tagBoolean:
		return strconv.FormatBool(v.num == 1)
	case tagSymbol, tagText:
		return v.name.Value()
	}
	const longestDecimal = 9
	r := big.NewRat(v.num, v.den+1)
	if digits, exact := r.FloatPrec(); exact && digits <= longestDecimal {
		return r.FloatString(digits)
	}
	return r.String()
}

// MarshalJSON writes a number as a plain number, a boolean as itself, and the rest as strings.
func (v Value) MarshalJSON() ([]byte, error) {
	switch {
	case v.den == 0 || v.den == tagBoolean:
		return []byte(v.String()), nil
	case v.den > 0:
		return strconv.AppendFloat(nil, v.Float64(), 'f', -1, 64), nil
	default:
		return json.Marshal(v.String())
	}
}

// Parse reads a signed whole number, decimal or fraction: 3, -0.25, 1/3. It returns
// ErrSyntax for anything else.
func Parse(text string) (Value, error) {
	if top, bottom, ok := strings.Cut(text, "/"); ok {
		a, err := parseDecimal(top)
		if err != nil {
			return Value{}, err
		}
		b, err := parseDecimal(bottom)
		if err != nil {
			return Value{}, err
		}
		return Div(a, b)
	}
	return parseDecimal(text)
}

func parseDecimal(text string) (Value, error) {
	digits, negative := strings.CutPrefix(text, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	whole, part, _ := strings.Cut(digits, ".")
	if whole+part == "" || strings.Trim(whole+part, "0123456789") != "" {
		return Value{}, ErrSyntax
	}
	part = strings.TrimRight(part, "0")
	n, err := strconv.ParseInt("0"+whole+part, 10, 64)
	if err != nil || len(part) > 18 {
		return Value{}, ErrOverflow
	}
	if negative {
		n = -n
	}
	den := int64(1)
	for range len(part) {
		den *= 10
	}
	return Frac(n, den), nil
}
