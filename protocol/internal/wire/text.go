package wire

import (
	"strings"
	"unicode"

	"conjure/internal/base/phrase"
)

// maxMessage bounds a whole message, in bytes.
const maxMessage = 300

// CutWord returns the first word of text and what follows the blanks after it.
// Unlike [strings.Fields] it needs no memory, however long the line is.
func CutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeftFunc(text[end:], unicode.IsSpace)
}

// OneLine makes a message safe to send as one short line.
func OneLine(message string) string { return phrase.Clip(message, maxMessage) }
