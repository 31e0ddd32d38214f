package search

import (
	"conjure/board"
	"conjure/eval"
)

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
		switch cutoff := w.updateBest(n, m, score); {
		case cutoff:
			n.cutoffCount++
			w.updateHistoryFromBest(n, m, n.tried[:tried])
			return
		case m == n.bestMove:
			w.updateHistoryFromBest(n, m, n.tried[:tried])
			tried = 0
		case tried < maxTried:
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
	move   board.Move
	number int // its place in the order of trying, from 1
	quiet  bool
	// These are set by weigh. The reduction is for its number and history alone, in hundredths of a ply.
	history, reduction int
}

// weigh looks up the history of a candidate, and the reduction that follows from it.
func (w *worker) weigh(n *node, c *candidate) {
	if c.quiet {
		c.history = w.quietHistory(n.frame, n.position.Mover(c.move), c.move)
	} else {
		c.history = w.noisyHistory(n.frame, c.move)
	}
	c.reduction = w.reductions.of(n.depth, c.number, c.history)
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
	w.frames[ply].reduction = depth - reduced
	score := -w.descend(ply, reduced, -n.alpha-1, -n.alpha, reduced < depth || !n.cutNode)
	w.frames[ply].reduction = 0
	if score > n.alpha && reduced < depth {
		if depth += w.researchExtension(n, score); depth > reduced {
			if score = -w.descend(ply, depth, -n.alpha-1, -n.alpha, !n.cutNode); c.quiet && !w.stopped {
				w.updateHistoryFromResearch(n, c.move, score > n.alpha)
			}
		}
	}
	if score > n.alpha && n.pv {
		score = -w.descend(ply, depth, -n.beta, -n.alpha, false)
	}
	return score
}
