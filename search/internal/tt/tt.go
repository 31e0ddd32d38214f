// Package tt is the transposition table (TT): the results of searching positions, shared by all threads without locks.
package tt

import (
	"math/bits"
	"unsafe"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/memory"
)

// Bound tells how a stored score relates to the true one.
type Bound uint8

// The bounds. Exact is both Lower and Upper; the zero Bound is neither.
const (
	Lower Bound = 1 << iota
	Upper
	Exact = Lower | Upper
)

// Entry is the stored result of a search. The zero Entry is empty. From the lowest bit it packs a score (16 bits), a depth
// (8), a bound (2), the generation of the search that stored it (6), the PV flag (1) and a move (31).
type Entry uint64

const (
	depthShift      = 16
	boundShift      = 24
	generationShift = 26
	pvBit           = 1 << 32
	moveShift       = 33
	generations     = 64
)

// NewEntry packs the result of searching a position that is ply from the root.
// A forced result is stored by its distance from the position, not the root.
func NewEntry(m board.Move, score eval.Score, bound Bound, depth, ply int) Entry {
	return Entry(m)<<moveShift | Entry(bound)<<boundShift | Entry(uint8(depth))<<depthShift | Entry(uint16(adjustMateScore(score, -ply)))
}

// adjustMateScore makes a forced win or loss the given number of plies longer.
func adjustMateScore(score eval.Score, plies int) eval.Score {
	switch {
	case score.IsWin():
		return score - eval.Score(plies)
	case score.IsLoss():
		return score + eval.Score(plies)
	default:
		return score
	}
}

// WithPV returns e with the PV flag, if pv is set.
func (e Entry) WithPV(pv bool) Entry {
	if pv {
		e |= pvBit
	}
	return e
}

// IsPV reports whether the position has been searched as a PV node. Other engines call this ttPv.
func (e Entry) IsPV() bool { return e&pvBit != 0 }

// Move returns the best move found, which may be illegal after a key collision.
func (e Entry) Move() board.Move { return board.Move(e >> moveShift) }

// Score returns the score for a position that is ply from the root.
func (e Entry) Score(ply int) eval.Score { return adjustMateScore(eval.Score(int16(e)), ply) }

// Depth returns how deep the position was searched; 0 is quiescence.
func (e Entry) Depth() int { return int(uint8(e >> depthShift)) }

// Bound returns how the score relates to the true one.
func (e Entry) Bound() Bound { return Bound(e>>boundShift) & Exact }

// HasUsableBound reports whether the true score is certainly on the same side of threshold as score, which is the entry's
// own. That takes a lower bound if score is at least threshold, and otherwise an upper bound.
func (e Entry) HasUsableBound(score, threshold eval.Score) bool {
	if score >= threshold {
		return e.Bound()&Lower != 0
	}
	return e.Bound()&Upper != 0
}

// slot holds an entry and a static evaluation. check is the low 48 bits of the key and the evaluation, XORed with the
// entry's mask, so that a slot half written by another thread matches no key.
//
// So its words are read and written without atomics, whose stores would wait for every cache miss before them, and the race
// detector is told not to look.
type slot struct{ check, entry uint64 }

const evalBits = 16

// mask hashes the entry, so that each of its bits affects the key's part of check. With a plain XOR, the score would overlap
// only the evaluation, and a torn write that changed only the score would go unnoticed.
func (e Entry) mask() uint64 { return uint64(e) * 0x9E3779B97F4A7C15 }

// read returns the slot's entry and static evaluation, and whether they are key's.
//
//go:norace
func (s *slot) read(key board.Key) (e Entry, staticEval eval.Score, matches bool) {
	e = Entry(s.entry)
	rest := s.check ^ e.mask() ^ uint64(key)<<evalBits
	return e, eval.Score(int16(rest)), rest>>evalBits == 0
}

//go:norace
func (s *slot) write(key board.Key, e Entry, staticEval eval.Score) {
	s.entry, s.check = uint64(e), (uint64(key)<<evalBits|uint64(uint16(staticEval)))^e.mask()
}

// bucket fills one cache line.
type bucket [4]slot

// Table is a transposition table. Probe and Store are safe for concurrent use.
type Table struct {
	buckets    []bucket
	generation Entry
	dirty      bool
}

// New returns an empty table of the given size in MiB.
func New(mebibytes int) *Table {
	return &Table{buckets: memory.OnHugePages[bucket](mebibytes << 20 / int(unsafe.Sizeof(bucket{})))}
}

// Touch faults in the pages of a large new table, which could otherwise make a short search overrun its time. It does
// nothing for a small table.
func (t *Table) Touch() {
	const small, bucketsPerPage = 16 << 20, 4096 / int(unsafe.Sizeof(bucket{}))
	if len(t.buckets)*int(unsafe.Sizeof(bucket{})) <= small {
		return
	}
	for i := 0; i < len(t.buckets); i += bucketsPerPage {
		t.buckets[i][0].entry = 0
	}
}

// Clear forgets everything.
func (t *Table) Clear() {
	if t.dirty {
		clear(t.buckets)
	}
	t.generation, t.dirty = 0, false
}

// NewSearch must precede each search. It makes older entries easier to replace.
func (t *Table) NewSearch() { t.generation, t.dirty = (t.generation+1)%generations, true }

func (t *Table) bucket(key board.Key) *bucket {
	index, _ := bits.Mul64(uint64(key), uint64(len(t.buckets)))
	return &t.buckets[index]
}

// Prefetch starts to load the bucket of a key that will soon be probed.
func (t *Table) Prefetch(key board.Key) { memory.Prefetch(t.bucket(key)) }

// Probe returns what is known of a position, with its static evaluation.
func (t *Table) Probe(key board.Key) (e Entry, staticEval eval.Score, found bool) {
	b := t.bucket(key)
	for i := range b {
		if e, staticEval, matches := b[i].read(key); matches && e != 0 {
			return e, staticEval, true
		}
	}
	return 0, 0, false
}

// Store records e. It replaces the same position's entry, unless that is much deeper. If there is none, it replaces the
// shallowest and oldest entry in the bucket.
func (t *Table) Store(key board.Key, e Entry, staticEval eval.Score) {
	const (
		pliesPerGeneration = 4 // what an entry's depth loses with each search since
		depthSlack         = 3
	)
	b := t.bucket(key)
	victim, least := 0, int(^uint(0)>>1)
	for i := range b {
		old, _, matches := b[i].read(key)
		worth := old.Depth() - pliesPerGeneration*t.age(old)
		if matches {
			if (e.Bound() != Exact || e.Depth() == 0) && e.Depth()+depthSlack < worth {
				return
			}
			if e.Move() == board.NoMove {
				e |= Entry(old.Move()) << moveShift
			}
			victim = i
			break
		}
		if worth < least {
			victim, least = i, worth
		}
	}
	b[victim&3].write(key, e|t.generation<<generationShift, staticEval)
}

func (t *Table) age(e Entry) int { return int((t.generation - e>>generationShift) % generations) }

// HashFull estimates how many slots in a thousand the present search has used.
func (t *Table) HashFull() (permille int) {
	for i := range 1000 / len(bucket{}) {
		for j := range t.buckets[i] {
			if e, _, _ := t.buckets[i][j].read(0); e != 0 && t.age(e) == 0 {
				permille++
			}
		}
	}
	return permille
}
