// Package phrase puts words into lines of output: users' text, made safe, and lists.
package phrase

import (
	"strconv"
	"strings"
	"unicode"
)

// excerptLength bounds a user's text within a message, in bytes.
const excerptLength = 60

// Safe returns text that can neither end its line, steer a terminal nor reorder
// what follows it. Line ends and tabs become spaces; other controls, and bytes
// that are not UTF-8, become question marks. All else stays, so a name in any
// script survives.
func Safe(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case !unicode.In(c, unicode.Cc, unicode.Zl, unicode.Zp, reordering):
			return c
		case unicode.IsSpace(c):
			return ' '
		default:
			return '?'
		}
	}, strings.ToValidUTF8(text, "?"))
}

// reordering holds Unicode's embeddings, overrides and isolates of direction.
var reordering = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x202A, Hi: 0x202E, Stride: 1}, {Lo: 0x2066, Hi: 0x2069, Stride: 1}}}

// Clip is [Safe] for at most limit bytes of text, with "..." for any more.
func Clip(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "..."
	}
	return Safe(text)
}

// Excerpt is [Clip] to a length that suits a message.
func Excerpt(text string) string { return Clip(text, excerptLength) }

// Quote is [Excerpt] in quotes, with invisible characters spelt out.
func Quote(text string) string { return strconv.Quote(Excerpt(text)) }

// Series joins words as in "a, b and c".
func Series(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
