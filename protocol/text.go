package protocol

import (
	"strings"
	"unicode"
)

const (
	// maxQuoted bounds a user's text within a message, in bytes.
	maxQuoted = 60
	// maxMessage bounds a whole message, in bytes.
	maxMessage = 300
)

// cutWord returns the first word of text and what follows the blanks after it.
// Unlike [strings.Fields] it needs no memory, however long the line is.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeftFunc(text[end:], unicode.IsSpace)
}

// quote makes a user's text fit into a message.
func quote(text string) string { return `"` + clip(text, maxQuoted) + `"` }

// oneLine makes a message safe to send as one short line.
func oneLine(message string) string { return clip(message, maxMessage) }

// clip cuts text after limit bytes, and replaces whatever cannot be printed.
func clip(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "..."
	}
	return strings.Map(func(c rune) rune {
		switch {
		case unicode.IsSpace(c):
			return ' '
		case !unicode.IsPrint(c) || c == unicode.ReplacementChar:
			return '?'
		default:
			return c
		}
	}, text)
}
