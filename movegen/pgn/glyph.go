package pgn

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"conjure/movegen/internal/notation"
)

// Glyph is a numeric annotation glyph: a judgement of a move or a position, by
// its number in the PGN standard.
type Glyph uint8

// The judgements of a move.
const (
	Good        Glyph = iota + 1 // !
	Mistake                      // ?
	Brilliant                    // !!
	Blunder                      // ??
	Interesting                  // !?
	Dubious                      // ?!
)

var suffixes = [...]string{Good: "!", Mistake: "?", Brilliant: "!!", Blunder: "??", Interesting: "!?", Dubious: "?!"}

// String returns the glyph as PGN exports it, such as "$5".
func (g Glyph) String() string { return "$" + strconv.Itoa(int(g)) }

// novelty is written as the word N.
const novelty Glyph = 146

// symbols holds the glyphs that people write with [notation.Signs].
var symbols = map[string]Glyph{
	"!": Good, "?": Mistake, "!!": Brilliant, "??": Blunder, "!?": Interesting, "?!": Dubious,
	"‼": Brilliant, "⁇": Blunder, "⁉": Interesting, "⁈": Dubious, "□": 7,
	"=": 10, "∞": 13, "~": 13, "⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15,
	"±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19,
	"⨀": 22, "⟳": 32, "↑": 36, "→": 40, "=/∞": 44, "⇆": 132,
}

// longestSymbol is in bytes.
const longestSymbol = len("=/∞")

// readSymbols returns the glyphs in a run of signs, such as "+!?±". It takes the longest symbol each time, and skips any
// sign that begins no symbol.
func readSymbols(text string) (glyphs []Glyph) {
	for text != "" {
		_, length := utf8.DecodeRuneInString(text)
		for n := min(len(text), longestSymbol); n > 0; n-- {
			if glyph, ok := symbols[text[:n]]; ok {
				glyphs, length = addGlyphs(glyphs, glyph), n
				break
			}
		}
		text = text[length:]
	}
	return glyphs
}

// cutSigns divides a word into a move and the signs after it. Either may be empty.
func cutSigns(word string) (move, tail string) {
	if tail, ok := strings.CutPrefix(word, notation.Pass); ok && strings.Trim(tail, notation.Signs) == "" {
		return notation.Pass, tail
	}
	move = strings.TrimRight(word, notation.Signs)
	return move, word[len(move):]
}

// addGlyphs appends the glyphs that the list does not have yet.
func addGlyphs(glyphs []Glyph, more ...Glyph) []Glyph {
	for _, glyph := range more {
		if !slices.Contains(glyphs, glyph) {
			glyphs = append(glyphs, glyph)
		}
	}
	return glyphs
}
