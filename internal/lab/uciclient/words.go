package uciclient

import (
	"fmt"
	"strings"
	"unicode"
)

// SplitWords splits an engine's command line or description at white space.
// Single or double quotes keep spaces within a word. Nothing else is special,
// so Windows paths need no escapes.
func SplitWords(text string) ([]string, error) {
	var (
		words  []string
		word   strings.Builder
		inWord bool
		quote  rune
	)
	for _, c := range text + " " {
		switch {
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case quote != 0 || !unicode.IsSpace(c):
			word.WriteRune(c)
			inWord = true
		case inWord:
			words = append(words, word.String())
			word.Reset()
			inWord = false
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c is never closed", quote)
	}
	return words, nil
}
