package search

import (
	"conjure/board"
	"conjure/eval"
)

// evalCache holds the evaluator's latest scores, by the low bits of a position's key. It is small enough to be read much
// sooner than the TT. An entry is the key's complement, with the score in place of its low 16 bits.
type evalCache [1 << 13]uint64

func (c *evalCache) entry(key board.Key) *uint64 { return &c[key%board.Key(len(c))] }

// evaluate returns the evaluator's score at ply.
func (w *worker) evaluate(ply int) eval.Score {
	const scoreBits = 0xffff
	p := &w.frames[ply].position
	entry, tag := w.evalCache.entry(p.Key()), ^uint64(p.Key())&^scoreBits
	if *entry&^scoreBits != tag {
		score := w.evaluator.Evaluate(p, ply)
		if w.parameters.Toll != 0 {
			score = w.withTolls(score)
		}
		*entry = tag | uint64(uint16(score))
	}
	return eval.Score(int16(*entry))
}
