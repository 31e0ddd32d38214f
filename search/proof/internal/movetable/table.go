// Package movetable stores moves by position, for proofs and for the solver's
// checkpoints. docs/solving.md specifies the format.
package movetable

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"iter"
	"maps"
	"math"
	"slices"

	"conjure/board"
	"conjure/movegen"
)

// Key stands for a position in a file. Unlike a [board.Key], it is the same in every release.
type Key uint64

// KeyOf returns the FNV-1a hash of p's FEN, with the counters at 0 and 1.
func KeyOf(rules movegen.Rules, p *board.Position) Key {
	bare, hash := *p, fnv.New64a()
	bare.SetCounters(0, 1)
	hash.Write([]byte(movegen.FormatFEN(rules, &bare)))
	return Key(hash.Sum64())
}

// Entry is a move in protocol text, with a number whose meaning is the file's.
type Entry struct {
	Key    Key
	Move   string
	Number uint16
}

// Table is entries in the order of their keys. It is immutable.
type Table struct {
	texts          []string // the commonest first
	keys           []Key
	moves, numbers []uint16
}

// New returns the table of entries whose keys all differ. It sorts them.
func New(entries []Entry) *Table {
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Key, b.Key) })
	uses := map[string]int{}
	for _, e := range entries {
		uses[e.Move]++
	}
	t := &Table{texts: slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })}
	numberOf := map[string]uint16{}
	for i, text := range t.texts {
		numberOf[text] = uint16(i)
	}
	for _, e := range entries {
		t.keys, t.moves, t.numbers = append(t.keys, e.Key), append(t.moves, numberOf[e.Move]), append(t.numbers, e.Number)
	}
	return t
}

// Len returns the number of entries.
func (t *Table) Len() int { return len(t.keys) }

func (t *Table) at(i int) Entry { return Entry{t.keys[i], t.texts[t.moves[i]], t.numbers[i]} }

// Find returns the entry with a key.
func (t *Table) Find(key Key) (Entry, bool) {
	if i, found := slices.BinarySearch(t.keys, key); found {
		return t.at(i), true
	}
	return Entry{}, false
}

// All yields the entries in order.
func (t *Table) All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for i := range t.keys {
			if !yield(t.at(i)) {
				return
			}
		}
	}
}

func (t *Table) appendTo(file []byte) []byte {
	file = binary.AppendUvarint(appendTexts(file, t.texts), uint64(t.Len()))
	var last Key
	for i, key := range t.keys {
		for _, n := range [...]uint64{uint64(key - last), uint64(t.moves[i]), uint64(t.numbers[i])} {
			file = binary.AppendUvarint(file, n)
		}
		last = key
	}
	return file
}

func (d *decoder) table() *Table {
	const leastEntry = 3 // bytes
	t := &Table{texts: d.texts()}
	n := d.number(uint64(len(d.rest) / leastEntry))
	t.keys, t.moves, t.numbers = make([]Key, n), make([]uint16, n), make([]uint16, n)
	var last Key
	for i := range t.keys {
		last += Key(d.number(math.MaxUint64 - uint64(last)))
		t.keys[i], t.moves[i], t.numbers[i] = last, uint16(d.number(math.MaxUint16)), uint16(d.number(math.MaxUint16))
		d.malformed = d.malformed || int(t.moves[i]) >= len(t.texts) || i > 0 && last == t.keys[i-1]
	}
	return t
}
