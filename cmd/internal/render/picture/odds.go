package picture

import "math/big"

// An oddsBand is a shade of a map of odds. The scale is fixed, so a chance looks the same in every picture.
type oddsBand struct {
	// least is in percent.
	least int64
	// sign stands for the band where a terminal has no room for the chance.
	name, sign string
	color      rgba
}

// oddsScale runs from dark blue to light yellow. Lightness alone orders it, so it survives colour
// blindness and grey print, and it has none of the reds that shade turns.
func oddsScale() [7]oddsBand {
	return [...]oddsBand{
		{100, "certain", "*", 0x14296bff}, {90, "90% or more", "9", 0x1f559bff}, {75, "75% or more", "7", 0x1c82a8ff},
		{50, "50% or more", "5", 0x45aca6ff}, {25, "25% or more", "2", 0x94cf94ff}, {10, "10% or more", "1", 0xd9e386ff},
		{0, "under 10%", "0", 0xfdf3b0ff},
	}
}

// OddsBands are the Bands of a scene that has Odds.
func OddsBands() (names []string) {
	for _, band := range oddsScale() {
		names = append(names, band.name)
	}
	return names
}

// OddsBand returns the index in OddsBands of a chance.
func OddsBand(chance *big.Rat) (i int) {
	percent := new(big.Int).Mul(chance.Num(), big.NewInt(100))
	whole, scale := percent.Quo(percent, chance.Denom()).Int64(), oddsScale()
	for i < len(scale)-1 && whole < scale[i].least {
		i++
	}
	return i
}
