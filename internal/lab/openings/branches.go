package openings

import (
	"cmp"
	"iter"
	"strings"
)

// Branches shuffles a book, and yields the FENs of n openings that continue its lines, an equal number for each
// line. If a line has too few continuations, its own position is repeated, so that there are always n. Each FEN
// is cut to the six standard fields, since other programs refuse the two that ChessFree60 adds.
func Branches(book *Book, n int, seed uint64, plies int) iter.Seq[string] {
	return func(yield func(string) bool) {
		book.Shuffle(seed)
		generator := NewGenerator(book.rules, seed, plies)
		for i := range min(book.Len(), n) {
			root := book.Opening(i)
			generator.BranchFrom(root.Position())
			for branch := range (n - i + book.Len() - 1) / book.Len() {
				if !yield(strings.Join(strings.Fields(cmp.Or(generator.Opening(branch), root).FEN())[:6], " ")) {
					return
				}
			}
		}
	}
}
