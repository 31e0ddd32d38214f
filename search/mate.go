package search

import (
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search/internal/table"
)

// proof is the state of the hunt for the shortest win. The main search prunes,
// so it can miss a win or find a longer one; the prover here tries every move.
// They take turns with equal effort, since each is far quicker on some wins.
type proof struct {
	next, most int // in moves: the next length to try, and the last
	nodes      uint64
}

func newProof(moves, maxDepth int) proof { return proof{next: 1, most: min(moves, (maxDepth+1)/2)} }

// proofSalt keeps the prover's table entries apart from the main search's.
const proofSalt board.Key = 0x6a09e667f3bcc908

// prove gives the prover its turn, or with toTheEnd all the time that it needs.
// It reports whether the shortest win of each line is known, or known not to exist.
func (l *leader) prove(p *proof, toTheEnd bool) bool {
	for ; !l.stopped; p.next++ {
		found, forced := l.lines[len(l.lines)-1].Score.Mate()
		hasWin := forced && found > 0 && found <= p.most
		switch {
		case hasWin && found <= p.next:
			return true
		case p.next > p.most:
			return l.depth >= min(2*p.most-1, 4) // deep enough for a sensible move
		case !hasWin && !toTheEnd && 2*p.nodes > l.nodes:
			return false
		}
		before := l.nodes
		l.reported = false
		for i := range l.roots {
			if m := l.roots[i].move; !l.isProven(m) && l.enter(0, m) && l.losesWithin(1, p.next-1) {
				if l.adoptWin(i, p.next); len(l.proven) == l.lineCount {
					return true
				}
			}
		}
		p.nodes += l.nodes - before
	}
	return true
}

func (l *leader) isProven(m board.Move) bool {
	return slices.ContainsFunc(l.proven, func(line Info) bool { return line.PV[0] == m })
}

// adoptWin ranks the root move at index, just entered, among the lines.
func (l *leader) adoptWin(index, moves int) {
	// A stop must not cut the line short. It is quick: the table holds the proof.
	poll := l.nextPoll
	l.nextPoll = ^uint64(0)
	l.roots[index].pv = append([]board.Move{l.roots[index].move}, l.winningLine(1, moves-1)...)
	l.nextPoll = poll
	win := l.describe(index, eval.WinIn(2*moves-1), Exact)
	win.Depth = max(win.Depth, 2*moves-1)
	win.SelDepth = max(win.SelDepth, win.Depth)
	l.promote(index, 0)
	l.proven = append(l.proven, win)
	l.rankProven()
}

// rankProven puts the proven wins first, in place of what the main search says of their moves.
func (l *leader) rankProven() {
	if len(l.proven) == 0 {
		return
	}
	l.lines = slices.Insert(slices.DeleteFunc(l.lines, func(line Info) bool { return l.isProven(line.PV[0]) }), 0, l.proven...)
	l.lines = l.lines[:min(len(l.lines), l.lineCount)]
	for i := range l.lines {
		l.lines[i].Line, l.lines[i].Depth = i+1, max(l.lines[i].Depth, l.depth)
	}
}

// winningLine returns the play from ply, where the mover loses in exactly so
// many of the opponent's moves: the longest defence against the quickest attack.
func (w *worker) winningLine(ply, moves int) (line []board.Move) {
	choose := func(good func() bool) {
		legal := slices.Clone(w.rules.Generate(&w.frames[ply].position, movegen.All, &w.buffer))
		if i := slices.IndexFunc(legal, func(m board.Move) bool { w.play(ply, m); return good() }); i >= 0 {
			line, ply = append(line, legal[i]), ply+1
		}
	}
	for ; moves > 0; moves-- {
		choose(func() bool { return moves == 1 || !w.winsWithin(ply+1, moves-1) })
		choose(func() bool { return w.losesWithin(ply+1, moves-1) })
	}
	return line
}

// winsWithin reports whether the mover at ply can force a win in so many moves,
// at least one. After a stop it says no.
func (w *worker) winsWithin(ply, moves int) bool {
	f := &w.frames[ply]
	switch {
	case f.status.Has(movegen.Lost) || w.isDrawnInGame(f):
		return false
	case f.status.Has(movegen.WinsAtOnce):
		return true
	case moves == 1 && spec.Of(w.rules).WinsAtOnceIsExact:
		return false
	}
	key := f.position.Key() ^ proofSalt
	if clock := f.position.HalfmoveClock(); clock+2*moves >= w.drawClock {
		key += board.Key(clock) // the move-count rule may decide
	}
	entry, _, _ := w.table.Probe(key)
	if entry.Bound() == table.Lower && entry.Depth() <= moves || entry.Bound() == table.Upper && entry.Depth() >= moves {
		return entry.Bound() == table.Lower
	}
	win := w.findMove(ply, moves, func() bool { return w.losesWithin(ply+1, moves-1) })
	if w.stopped {
		return false
	}
	bound := table.Upper
	if win != board.NoMove {
		bound = table.Lower
	}
	w.table.Store(key, table.NewEntry(win, 0, bound, moves, ply), noScore)
	return win != board.NoMove
}

// losesWithin reports whether the mover at ply has lost, or must within so many
// of the opponent's moves. After a stop it says no.
func (w *worker) losesWithin(ply, moves int) bool {
	f := &w.frames[ply]
	switch {
	case f.status.Has(movegen.Lost) || w.isCheckmated(f):
		return true
	case moves == 0 || f.status.Has(movegen.WinsAtOnce) || w.isDrawnInGame(f):
		return false
	}
	defence := w.findMove(ply, moves, func() bool { return !w.winsWithin(ply+1, moves) })
	return defence == board.NoMove && !w.stopped && w.rules.Count(&f.position) > 0
}

// findMove enters the moves at ply until works accepts one, and returns that.
func (w *worker) findMove(ply, moves int, works func() bool) board.Move {
	pk := picker{frame: &w.frames[ply]}
	if killer := pk.frame.killers[0]; !pk.frame.position.IsNoisy(killer) {
		pk.hint = killer
	}
	for m := w.pick(&pk); m != board.NoMove && w.enter(ply, m); m = w.pick(&pk) {
		if works() {
			w.learn(ply, moves, m, nil)
			return m
		}
	}
	return board.NoMove
}
