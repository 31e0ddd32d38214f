package phrase

import "strconv"

// Number spells out a count of up to three, as in "two", and writes any other in digits.
func Number(n int) string {
	if words := []string{"no", "one", "two", "three"}; n >= 0 && n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}
