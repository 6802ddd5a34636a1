package answer

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// number is one that a text mentions, in digits or in English.
type number struct {
	value         int
	text          string
	before, after gap
}

// gap is the text between two numbers.
type gap string

var numberWords = [...]string{
	"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
	"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
}

// plain lowers a text's case, and turns "…" into dots and circled, wide and keycap numbers into digits.
func plain(text []byte) string {
	s := strings.ReplaceAll(strings.ReplaceAll(string(text), "\ufe0f", ""), "\u20e3", "")
	return strings.ToLower(norm.NFKC.String(strings.ReplaceAll(s, "🔟", "10")))
}

// numbersIn returns the numbers of a plain text. "twenty-one" is two of them, which
// does no harm: a count is over at "twenty".
func numbersIn(text string) []number {
	found := make([]number, 0, countTo+4)
	gapStart := 0
	for at := 0; at < len(text); {
		piece := leadingPiece(text[at:])
		if value := valueOf(piece); value >= 0 {
			found = append(found, number{value: value, text: piece, before: gap(text[gapStart:at])})
			gapStart = at + len(piece)
		}
		at += len(piece)
	}
	after := gap(text[gapStart:])
	for i := range slices.Backward(found) {
		found[i].after, after = after, found[i].before
	}
	return found
}

// leadingPiece returns the run of digits or of letters that text starts with, or else one character.
func leadingPiece(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	for _, class := range [...]func(rune) bool{isDigit, unicode.IsLetter} {
		if class(first) {
			return text[:len(text)-len(strings.TrimLeftFunc(text, class))]
		}
	}
	return text[:size]
}

// valueOf returns -1 for a piece that is no number.
func valueOf(piece string) int {
	switch {
	case isDigit(rune(piece[0])):
		value, _ := strconv.Atoi(piece) // one out of range comes back as the largest
		return value
	case len(piece) == 1: // most pieces are a space or a comma
		return -1
	}
	return slices.Index(numberWords[:], piece)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// starts reports whether piece is the start of n, in digits or in English.
func starts(piece string, n int) bool {
	return strings.HasPrefix(strconv.Itoa(n), piece) || strings.HasPrefix(numberWords[n], piece)
}

func (n number) isSpelt() bool { return !isDigit(rune(n.text[0])) }

// isInProse reports whether n is part of a sentence or of a range such as "11-20".
func (n number) isInProse() bool {
	return n.before.hasWords() || n.after.hasWords() || n.before.isDash() || n.after.isDash()
}

// opensClause tells the "1" of "Sure: 1" from that of "retry in 1".
func (n number) opensClause() bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(string(n.before), " "))
	return !unicode.IsLetter(last)
}

func (g gap) hasWords() bool { return strings.ContainsFunc(string(g), unicode.IsLetter) }

func (g gap) isDash() bool { return g == "-" || g == "–" }

func (g gap) words() []string {
	return strings.FieldsFunc(string(g), func(r rune) bool { return !unicode.IsLetter(r) })
}

// length counts words. Scripts that have no spaces get one for every few characters.
func (g gap) length() (words int) {
	const longWord = 16 // bytes
	for _, word := range g.words() {
		words += 1 + len(word)/longWord
	}
	return words
}

// isEllipsis reports whether the gap stands for numbers left out, as "..." and "and so on up to" do.
func (g gap) isEllipsis() bool {
	elides := strings.Contains(strings.ReplaceAll(string(g), " ", ""), "..") || strings.ContainsAny(string(g), "⋯⋮") ||
		strings.Contains(string(g), "···")
	for _, word := range g.words() {
		switch word {
		case "etc", "on", "forth", "way", "dots", "ldots", "cdots", "continuing", "skip", "skipping":
			elides = true
		case "and", "so", "up", "to", "until", "till", "through", "all", "the", "then", "finally", "we", "you", "reach", "get",
			"eventually", "ending", "at", "a", "few", "ahead", "continue", "counting", "keep", "going":
		default:
			return false
		}
	}
	return elides
}
