package perft

import (
	"math/bits"
	"sync/atomic"

	"conjure/board"
)

// table remembers the tallies of subtrees, for all threads and without a lock.
//
// A slot is a check word followed by the tally's columns. The check word is the position's signature XORed with the columns, so a
// slot that two threads wrote at once matches nothing. Slots come in pairs: one keeps the largest subtree, and the other the latest.
type table struct {
	words []atomic.Uint64
	width int // the number of columns in use
	pairs uint64
}

func newTable(mebibytes, width int) *table {
	const wordsPerMiB = 1 << 20 / 8
	words := make([]atomic.Uint64, mebibytes*wordsPerMiB)
	return &table{words: words, width: width, pairs: uint64(len(words) / (2 * (1 + width)))}
}

// locate returns the slots and the signature of a position at a depth. The
// signature draws on the board as well as the key: among the billions of
// positions of a deep count, two may well share a key.
func (t *table) locate(p *board.Position, depth int) (slots [2][]atomic.Uint64, signature uint64) {
	const odd = 0x9e3779b97f4a7c15
	key := uint64(p.Key()) + uint64(depth)*odd
	pair, _ := bits.Mul64(key, t.pairs)
	size := 1 + t.width
	words := t.words[int(pair)*2*size:]
	high, low := bits.Mul64(uint64(p.Occupied()), odd)
	return [2][]atomic.Uint64{words[:size], words[size : 2*size]}, key ^ high ^ low
}

// load fills sum and returns true if the subtree is known.
func (t *table) load(p *board.Position, depth int, sum *tally) bool {
	slots, signature := t.locate(p, depth)
	for _, slot := range slots {
		var found tally
		check := slot[0].Load()
		for i := range t.width {
			found[i] = slot[1+i].Load()
			check ^= found[i]
		}
		if check == signature {
			*sum = found
			return true
		}
	}
	return false
}

func (t *table) store(p *board.Position, depth int, sum *tally) {
	slots, check := t.locate(p, depth)
	slot := slots[0]
	if sum[nodes] < slot[1+nodes].Load() {
		slot = slots[1]
	}
	for i, value := range sum[:t.width] {
		slot[1+i].Store(value)
		check ^= value
	}
	slot[0].Store(check)
}
