package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// alphaBeta returns the score of the position at ply, searched to depth. A
// score at or outside the window is a bound. Nodes with an open window take no
// shortcuts, which is why a principal variation is never cut short.
func (w *worker) alphaBeta(ply, depth int, alpha, beta eval.Score, expectCut bool) eval.Score {
	if depth <= 0 {
		return w.quiesce(ply, 0, alpha, beta)
	}
	n := node{frame: &w.frames[ply], ply: ply, depth: depth, alpha: alpha, beta: beta, pv: beta-alpha > 1, expectCut: expectCut}
	if score, ok := w.settled(ply, n.pv); ok {
		return score
	}
	if !n.pv {
		// Nothing here can beat a quicker win that is already known.
		if best := eval.WinIn(ply + 1); best <= alpha {
			return best
		}
		if worst := -eval.WinIn(ply); worst >= beta {
			return worst
		}
	}

	entry, stored, found := w.table.Probe(n.position.Key())
	if score := entry.Score(ply); !n.pv && entry.Depth() >= depth && entry.Settles(score, beta) && w.trustsTable(n.frame) {
		return score
	}
	n.entry, n.prominent = entry, n.pv || entry.IsProminent()
	w.appraise(ply, stored, found)
	w.frames[ply+1].killers, w.frames[ply+2].cutoffs = [2]board.Move{}, 0
	if !n.status.Has(movegen.Threatened) {
		n.improving = w.isImproving(ply)
		w.learnFromSwing(ply)
		if score, ok := w.cutsOffEarly(&n); ok {
			return score
		}
	}
	// Without a move to begin with, a node is costly, and has not mattered so far.
	if depth >= w.parameters.UnhintedDepth && entry.Move() == board.NoMove && (n.pv || expectCut) {
		n.depth--
	}
	w.noteDanger(n.frame)
	if score, ok := w.testHint(&n); ok {
		return score
	}
	if w.searchMoves(&n); !w.stopped {
		w.learnFromResult(&n)
		w.record(&n)
	}
	return n.best
}

// trustsTable reports whether a stored score holds at f. The key leaves out the
// halfmove clock, which matters shortly before the move-count rule draws.
func (w *worker) trustsTable(f *frame) bool {
	const shortly = 10
	left := w.drawClock - f.position.HalfmoveClock()
	return left > shortly || left <= 0
}

// searchMoves tries the moves of n, and leaves its score in n.best.
func (w *worker) searchMoves(n *node) {
	pk := picker{frame: n.frame, hint: n.entry.Move()}
	n.best = -infinity
	number, tried := 0, 0
	for m := w.pick(&pk); m != board.NoMove; m = w.pick(&pk) {
		if m == n.excluded {
			continue
		}
		number++
		c := w.nominate(n, m, number)
		if !w.admit(n, &c, &pk) {
			continue
		}
		if !w.count() {
			return
		}
		score := w.searchChild(n, &c)
		if w.stopped {
			return
		}
		if w.consider(n, m, score) {
			n.cutoffs++
			w.learn(n.ply, n.depth, m, n.tried[:tried])
			return
		}
		if tried < maxTried {
			n.tried[tried] = m
			tried++
		}
	}
	if number == 0 && n.excluded == board.NoMove {
		n.best, n.moveless = w.withoutMoves(n.ply, n.pv), true
	}
}

// candidate is a move that a node is about to try.
type candidate struct {
	move   board.Move
	number int // in the order of trying, from 1
	merit  int
	quiet  bool
}

func (w *worker) nominate(n *node, m board.Move, number int) candidate {
	if !n.position.IsNoisy(m) {
		return candidate{m, number, w.history.ofQuiet(n.frame, n.position.Mover(m), m), true}
	}
	return candidate{m, number, w.noisyMerit(n.frame, m), false}
}

// searchChild returns the score of a move that has been entered. After the
// first move it bets that the move is worse: it searches with a null window, at
// reduced depth, and only widens and deepens if the bet fails.
func (w *worker) searchChild(n *node, c *candidate) eval.Score {
	ply, depth := n.ply+1, n.depth-1+w.extension(n, c)
	if c.number == 1 {
		return -w.descend(ply, depth, -n.beta, -n.alpha, !n.pv && !n.expectCut)
	}
	reduced := max(depth-w.reduction(n, c), min(depth, 1))
	score := -w.descend(ply, reduced, -n.alpha-1, -n.alpha, reduced < depth || !n.expectCut)
	if score > n.alpha && reduced < depth {
		if depth += w.secondThoughts(n, score); depth > reduced {
			score = -w.descend(ply, depth, -n.alpha-1, -n.alpha, !n.expectCut)
		}
	}
	if score > n.alpha && n.pv {
		score = -w.descend(ply, depth, -n.beta, -n.alpha, false)
	}
	return score
}
