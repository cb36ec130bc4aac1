package value

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"math/bits"
)

// The ways in which arithmetic fails. Their words are shown to users.
var (
	ErrSyntax     = errors.New("this is not a number")
	ErrOverflow   = errors.New("this number is too large or too fine to keep exactly (the limit is 18 digits above and below the line)")
	ErrZero       = errors.New("this divides by zero")
	ErrImpassable = errors.New("this does sums with impassable, which has no size")
	ErrPower      = errors.New("a power must be a whole number")
)

// Frac returns num/den in lowest terms. den must be positive.
func Frac(num, den int64) Value {
	g := GCD(num, den)
	return Value{num: num / g, den: den/g - 1}
}

// GCD returns the greatest common divisor of a and a positive b.
func GCD(a, b int64) int64 {
	a = max(a, -a)
	for a != 0 {
		a, b = b%a, a
	}
	return b
}

// Times returns a×b, and whether it fits.
func Times(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	return a * b, hi == 0 && lo <= math.MaxInt64
}

func plus(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum > a) == (b > 0) && sum != math.MinInt64
}

// Rat returns a finite number as a fraction of any length.
func Rat(v Value) *big.Rat { return big.NewRat(v.num, v.den+1) }

// FromRat returns a fraction as a number, or ErrOverflow.
func FromRat(r *big.Rat) (Value, error) {
	if !r.Num().IsInt64() || !r.Denom().IsInt64() || r.Num().Int64() == math.MinInt64 {
		return Value{}, ErrOverflow
	}
	return Value{num: r.Num().Int64(), den: r.Denom().Int64() - 1}, nil
}

// Sign returns -1, 0 or 1 for a number.
func Sign(v Value) int {
	if v.den == tagImpassable {
		return 1
	}
	return cmp.Compare(v.num, 0)
}

// Compare orders two values of one kind: numbers by size, false before true, names by spelling.
func Compare(a, b Value) int {
	switch {
	case a.den <= tagSymbol || b.den <= tagSymbol:
		return cmp.Compare(a.String(), b.String())
	case a.den == b.den:
		return cmp.Compare(a.num, b.num)
	case a.den == tagImpassable:
		return 1
	case b.den == tagImpassable:
		return -1
	case a.den < 0 || b.den < 0:
		return cmp.Compare(a.den, b.den)
	}
	x, okX := Times(a.num, b.den+1)
	y, okY := Times(b.num, a.den+1)
	if okX && okY {
		return cmp.Compare(x, y)
	}
	return Rat(a).Cmp(Rat(b))
}

// Min returns the lesser of two values.
func Min(a, b Value) Value {
	if Compare(a, b) <= 0 {
		return a
	}
	return b
}

// Max returns the greater of two values.
func Max(a, b Value) Value {
	if Compare(a, b) >= 0 {
		return a
	}
	return b
}

// Add returns a+b. Impassable plus anything is impassable.
func Add(a, b Value) (Value, error) {
	if a.den == 0 && b.den == 0 {
		if sum, ok := plus(a.num, b.num); ok {
			return Value{num: sum}, nil
		}
		return Value{}, ErrOverflow
	}
	if a.den < 0 || b.den < 0 {
		return Impassable(), nil
	}
	x, okX := Times(a.num, b.den+1)
	y, okY := Times(b.num, a.den+1)
	den, okDen := Times(a.den+1, b.den+1)
	if sum, ok := plus(x, y); ok && okX && okY && okDen {
		return Frac(sum, den), nil
	}
	return FromRat(new(big.Rat).Add(Rat(a), Rat(b)))
}

// Neg returns -v.
func Neg(v Value) (Value, error) {
	if v.den < 0 {
		return Value{}, ErrImpassable
	}
	return Value{num: -v.num, den: v.den}, nil
}

// Sub returns a-b.
func Sub(a, b Value) (Value, error) {
	b, err := Neg(b)
	if err != nil {
		return Value{}, err
	}
	return Add(a, b)
}

// Mul returns a×b. Impassable times a positive number is impassable.
func Mul(a, b Value) (Value, error) {
	if a.den < 0 || b.den < 0 {
		if Sign(a) > 0 && Sign(b) > 0 {
			return Impassable(), nil
		}
		return Value{}, ErrImpassable
	}
	num, okNum := Times(a.num, b.num)
	den, okDen := Times(a.den+1, b.den+1)
	switch {
	case okNum && okDen && den == 1:
		return Value{num: num}, nil
	case okNum && okDen:
		return Frac(num, den), nil
	}
	return FromRat(new(big.Rat).Mul(Rat(a), Rat(b)))
}

// Div returns a/b.
func Div(a, b Value) (Value, error) {
	switch {
	case b.den < 0:
		return Value{}, ErrImpassable
	case b.num == 0:
		return Value{}, ErrZero
	case b.num < 0:
		return Mul(a, Value{num: -(b.den + 1), den: -b.num - 1})
	}
	return Mul(a, Value{num: b.den + 1, den: b.num - 1})
}

// Mod returns what is left of a after whole multiples of b. It has the sign of b, so that
// angles wrap: -60 % 360 is 300.
func Mod(a, b Value) (Value, error) {
	if a.den < 0 {
		return Value{}, ErrImpassable
	}
	q, err := Div(a, b)
	if err != nil {
		return Value{}, err
	}
	whole, err := Mul(Floor(q), b)
	if err != nil {
		return Value{}, err
	}
	return Sub(a, whole)
}

// Pow returns a to a whole power.
func Pow(a, power Value) (Value, error) {
	if a.den < 0 {
		return Value{}, ErrImpassable
	}
	n, ok := Whole(power)
	if !ok {
		return Value{}, ErrPower
	}
	result := Int(1)
	var err error
	if n < 0 {
		n = -n
		a, err = Div(result, a)
	}
	for ; n > 0 && err == nil; n >>= 1 {
		if n&1 == 1 {
			result, err = Mul(result, a)
		}
		if n > 1 && err == nil {
			a, err = Mul(a, a)
		}
	}
	return result, err
}

// Abs returns v without its sign.
func Abs(v Value) Value {
	v.num = max(v.num, -v.num)
	return v
}

// Floor rounds down.
func Floor(v Value) Value {
	if v.den <= 0 {
		return v
	}
	q := v.num / (v.den + 1)
	if v.num < 0 {
		q--
	}
	return Int(q)
}

// Ceil rounds up.
func Ceil(v Value) Value {
	if v.den <= 0 {
		return v
	}
	return Int(Floor(v).num + 1)
}

// Round rounds to the nearest whole number, and halves away from zero.
func Round(v Value) Value {
	if v.den <= 0 {
		return v
	}
	den := v.den + 1
	q, r := v.num/den, max(v.num, -v.num)%den
	if r >= den-r {
		q += int64(Sign(v))
	}
	return Int(q)
}

// Near returns a fraction from 0 to 1 as a number. If it has too many digits, the result is one that
// lies on the same side of every number with up to 18, so that comparing it is still exact.
func Near(r *big.Rat) Value {
	if x, err := FromRat(r); err == nil {
		return x
	}
	// Walk the continued fraction until its next step would not fit, and take as much of that step as does.
	num, den := new(big.Int).Set(r.Num()), new(big.Int).Set(r.Denom())
	for p, q, lastP, lastQ := int64(1), int64(0), int64(0), int64(1); ; {
		steps, rest := new(big.Int).QuoRem(num, den, new(big.Int))
		if q > 0 {
			if most := (math.MaxInt64 - 1 - lastQ) / q; steps.Cmp(big.NewInt(most)) >= 0 {
				return Frac(most*p+lastP, most*q+lastQ)
			}
		}
		n := steps.Int64()
		p, q, lastP, lastQ, num, den = n*p+lastP, n*q+lastQ, p, q, den, rest
	}
}
