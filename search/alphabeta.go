package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// alphaBeta returns the score of the position at ply, searched to depth. It fails soft: a score at or outside the window is
// a bound. cutNode says that the node is expected to fail high.
//
// PV nodes, whose window is open, take no TT cutoff and are never pruned whole, so a principal variation is never cut short.
func (w *worker) alphaBeta(ply, depth int, alpha, beta eval.Score, cutNode bool) eval.Score {
	if depth <= 0 {
		return w.quiescence(ply, 0, alpha, beta)
	}
	var n node // a composite literal would be built elsewhere and copied, which stalls the processor
	n.frame, n.ply, n.depth, n.alpha, n.beta, n.pv, n.cutNode = &w.frames[ply], ply, depth, alpha, beta, beta-alpha > 1, cutNode
	if score, ok := w.terminalScore(ply, n.pv); ok {
		return score
	}
	if !n.pv {
		// Mate distance pruning: nothing here can beat a quicker win that is already known.
		if best := eval.WinIn(ply + 1); best <= alpha {
			return best
		}
		if worst := -eval.WinIn(ply); worst >= beta {
			return worst
		}
	}

	entry, stored, found := w.tt.Probe(n.position.Key())
	if score := entry.Score(ply); !n.pv && entry.Depth() >= depth && entry.HasUsableBound(score, beta) && w.allowsTTCutoff(n.frame) {
		return score
	}
	n.ttEntry, n.ttPV = entry, n.pv || entry.IsPV()
	if depth > 1 {
		w.prefetch(n.frame, entry.Move())
		w.prefetch(n.frame, board.Pass)
	}
	w.setStaticEval(ply, stored, found)
	w.frames[ply+1].killers, w.frames[ply+2].cutoffCount = [2]board.Move{}, 0
	if !n.status.Has(movegen.Threatened) {
		n.improving = w.isImproving(ply)
		w.updateHistoryFromEvalDiff(ply)
		if score, ok := w.pruneNode(&n); ok {
			return score
		}
	}
	// Internal iterative reduction: a node without a TT move has poor move ordering, and has not mattered so far.
	if depth >= w.parameters.IIRDepth && entry.Move() == board.NoMove && (n.pv || cutNode) {
		n.depth--
	}
	w.history.quietTables(n.frame).first.prefetch(n.position.SideToMove())
	w.findThreats(n.frame)
	if score, ok := w.singularSearch(&n); ok {
		return score
	}
	if w.searchMoves(&n); !w.stopped {
		w.updateHistoryFromResult(&n)
		w.storeInTT(&n)
	}
	return n.best
}

// allowsTTCutoff reports whether a TT score can be trusted at f. The key leaves out the halfmove clock, which matters
// shortly before the move-count rule draws.
func (w *worker) allowsTTCutoff(f *frame) bool {
	const shortly = 10
	left := w.drawClock - f.position.HalfmoveClock()
	return left > shortly || left <= 0
}

// searchMoves is the move loop. It leaves the score of n in n.best.
func (w *worker) searchMoves(n *node) {
	mp := movePicker{frame: n.frame, ttMove: n.ttEntry.Move()}
	n.best, n.lateMoves = -infinity, w.lateMoveLimit(n)
	number, tried := 0, 0
	for m := w.nextMove(&mp); m != board.NoMove; m = w.nextMove(&mp) {
		if m == n.excluded {
			continue
		}
		number++
		c := candidate{move: m, number: number, quiet: !n.position.IsNoisy(m)}
		if !w.playUnlessPruned(n, &c, &mp) {
			continue
		}
		if n.depth > 1 {
			w.prefetch(n.frame, mp.upcoming())
		}
		if !w.countNode() {
			return
		}
		score := w.searchChild(n, &c)
		if w.stopped {
			return
		}
		if w.updateBest(n, m, score) {
			n.cutoffCount++
			w.updateCutoffHistory(n.ply, n.depth, m, n.tried[:tried])
			return
		}
		if tried < maxTried {
			n.tried[tried] = m
			tried++
		}
	}
	if number == 0 && n.excluded == board.NoMove {
		n.best, n.noMoves = w.noMovesScore(n.ply, n.pv), true
	}
}

// candidate is a move that a node is about to try.
type candidate struct {
	move    board.Move
	number  int // its place in the order of trying, from 1
	history int
	quiet   bool
}

// weigh looks up the history of a candidate.
func (w *worker) weigh(n *node, c *candidate) {
	if c.quiet {
		c.history = w.quietHistory(n.frame, n.position.Mover(c.move), c.move)
	} else {
		c.history = w.noisyHistory(n.frame, c.move)
	}
}

// searchChild returns the score of the move just entered, by principal variation search. The first move gets the full
// window. A later one is searched with a null window at reduced depth, and again, deeper and then wider, only if it beats
// alpha.
func (w *worker) searchChild(n *node, c *candidate) eval.Score {
	ply, depth := n.ply+1, n.depth-1+w.extension(n, c)
	if c.number == 1 {
		return -w.descend(ply, depth, -n.beta, -n.alpha, !n.pv && !n.cutNode)
	}
	reduced := max(depth-w.reduction(n, c), min(depth, 1))
	score := -w.descend(ply, reduced, -n.alpha-1, -n.alpha, reduced < depth || !n.cutNode)
	if score > n.alpha && reduced < depth {
		if depth += w.researchExtension(n, score); depth > reduced {
			score = -w.descend(ply, depth, -n.alpha-1, -n.alpha, !n.cutNode)
		}
	}
	if score > n.alpha && n.pv {
		score = -w.descend(ply, depth, -n.beta, -n.alpha, false)
	}
	return score
}
