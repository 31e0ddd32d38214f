package openings

import (
	"cmp"
	"iter"
	"strings"
)

// Branches yields the FENs of n openings that go on from those of a book, which it shuffles. Each of the book's has
// an even share. Where one has no more branches it stands for them itself, so that the number is always met.
// A FEN has the six usual fields: ChessFree60's further two, which other programs refuse, are left off.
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
