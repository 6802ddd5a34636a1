package probe

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// isDegenerate reports whether a text is a loop or a run of one character, as a
// model with corrupt weights or a broken sampler makes.
func isDegenerate(text []byte) bool {
	const maxLooked, maxPeriod = 2048, 200
	runes := bytes.Runes(bytes.TrimSpace(text[max(len(text)-maxLooked, 0):]))
	for period := 1; period <= min(maxPeriod, len(runes)/minLoops); period++ {
		matched := 0 // how many characters in a row equal the one a period before
		for i := period; i <= len(runes); i++ {
			if i < len(runes) && runes[i] == runes[i-period] {
				matched++
				continue
			}
			if matched >= (minLoops-1)*period && isLoop(runes[i-period:i], matched+period, len(runes)) {
				return true
			}
			matched = 0
		}
	}
	return false
}

const minLoops = 5

// isLoop judges a unit that repeats over length characters of a text of total.
func isLoop(unit []rune, length, total int) bool {
	oneCharacter := !slices.ContainsFunc(unit, func(r rune) bool { return r != unit[0] })
	switch {
	case oneCharacter && unicode.IsLetter(unit[0]):
		return length >= 60
	case oneCharacter && length == total && !unicode.IsDigit(unit[0]):
		return length >= 6
	case !slices.ContainsFunc(unit, func(r rune) bool { return !isLayout(r) }):
		// Rules, table borders, indents and rows of zeros repeat by nature.
		return length >= 256 || length == total && length >= 48
	case oneCharacter:
		return length >= 32
	}
	return length >= 24 && 10*length >= 7*total || length >= 256 && length/len(unit) >= 16
}

func isLayout(r rune) bool {
	const boxDrawingFirst, boxDrawingLast = '\u2500', '\u257f'
	return unicode.IsSpace(r) || unicode.IsDigit(r) || strings.ContainsRune("-=_|:*#/~+.,[]", r) ||
		r >= boxDrawingFirst && r <= boxDrawingLast
}
