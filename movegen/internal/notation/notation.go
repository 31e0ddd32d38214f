// Package notation reads and writes the text of a move, without asking whether it is legal.
// It also holds what SAN and PGN must spell alike.
package notation

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	// Pass is how a pass is written.
	Pass = "--"
	// Signs may follow a move: the marks of check and mate, and the characters
	// of annotations such as "!?", "+-" or "±".
	Signs = "+#!?-=/~±∓⩲⩱∞□⨀⟳↑→⇆‼⁇⁉⁈"
)

// IsPass reports whether text is any spelling of a pass.
func IsPass(text string) bool {
	return slices.Contains([]string{Pass, "z0", "0000", "@@@@", "pass"}, strings.ToLower(text))
}

var enPassant = Pattern(`(?i)\(?e(?:[./]? ?p\.?|n[ -]?passant|\.)\)?$`)

// TrimEnPassant takes any spelling of "e.p." off the end of text.
func TrimEnPassant(text string) string {
	if strings.TrimRight(text, "pPtT.)") == text { // spares most moves the pattern
		return text
	}
	return enPassant().ReplaceAllString(text, "")
}

// IsEnPassant reports whether a word is all or half of a spelling of "e.p.".
func IsEnPassant(word string) bool {
	return TrimEnPassant(word) == "" || slices.Contains([]string{"p.", "en", "passant"}, strings.ToLower(word))
}

// Pattern keeps compiling out of the start of a program that reads no SAN, PGN or EPD.
func Pattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
