// Package notation holds what SAN and PGN must spell alike.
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

// Pattern keeps compiling out of the start of a program that reads no SAN or PGN.
func Pattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
