package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/table"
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

	entry, static, found := w.table.Probe(n.position.Key())
	n.entry = entry
	if score := entry.Score(ply); !n.pv && entry.Depth() >= depth && entry.Settles(score, beta) && trustsTable(n.frame) {
		return score
	}
	w.appraise(n.frame, ply, static, found)
	w.frames[ply+1].killers = [2]board.Move{}
	if !n.status.Has(movegen.Threatened) {
		n.improving = ply < 2 || n.static > w.frames[ply-2].static
		if score, ok := w.cutsOffEarly(&n); ok {
			return score
		}
	}
	return w.searchMoves(&n)
}

// trustsTable reports whether a stored score holds at f. The key leaves out the
// halfmove clock, which matters shortly before the fifty-move rule draws.
func trustsTable(f *frame) bool {
	clock := f.position.HalfmoveClock()
	return clock < 90 || clock >= 100
}

// appraise sets f's static evaluation, to the stored one if one was found.
func (w *worker) appraise(f *frame, ply int, stored eval.Score, found bool) {
	switch {
	case f.status.Has(movegen.Threatened):
		f.static = noScore
	case found && stored != noScore:
		f.static = stored
	default:
		f.static = w.evaluator.Evaluate(&f.position, ply)
	}
}

// estimate returns f's static evaluation, or a stored score that improves on it.
func estimate(f *frame, ply int, entry table.Entry) eval.Score {
	if score := entry.Score(ply); entry.Settles(score, f.static) && !score.IsDecisive() {
		return score
	}
	return f.static
}

// searchMoves tries the moves of n, and records what it finds.
func (w *worker) searchMoves(n *node) eval.Score {
	pk := picker{frame: n.frame, hint: n.entry.Move()}
	if w.parameters.DangerHistory {
		n.danger = w.rules.Attacks(&n.position, n.position.SideToMove().Other())
	}
	n.best = -infinity
	number, tried := 0, 0
	for m := w.pick(&pk); m != board.NoMove; m = w.pick(&pk) {
		number++
		c := candidate{move: m, number: number, quiet: isQuiet(&n.position, m)}
		// Until one move is known not to lose, skipping others could invent a loss.
		if c.quiet && !n.best.IsLoss() && w.isFutile(n, number) {
			pk.skipQuiet = true
			continue
		}
		if c.quiet {
			c.merit = w.quietMerit(n.frame, m)
		}
		if !w.enter(n.ply, m) {
			return 0
		}
		score := w.searchChild(n, &c)
		if w.stopped {
			return 0
		}
		if w.consider(n, m, score) {
			w.learn(n.ply, n.depth, m, n.tried[:tried])
			break
		}
		if tried < maxTried {
			n.tried[tried] = m
			tried++
		}
	}
	if number == 0 {
		return w.withoutMoves(n.ply, n.pv)
	}
	w.record(n)
	return n.best
}

// candidate is a move that a node is about to try.
type candidate struct {
	move   board.Move
	number int // in the order of trying, from 1
	merit  int // of a quiet move
	quiet  bool
}

// searchChild returns the score of a move that has been entered. After the
// first move it bets that the move is worse: it searches with a null window, at
// reduced depth, and only widens and deepens if the bet fails.
func (w *worker) searchChild(n *node, c *candidate) eval.Score {
	ply, depth := n.ply+1, n.depth-1+w.extension(n)
	if c.number == 1 {
		return -w.alphaBeta(ply, depth, -n.beta, -n.alpha, !n.pv && !n.expectCut)
	}
	reduced := max(depth-w.reduction(n, c), min(depth, 1))
	score := -w.alphaBeta(ply, reduced, -n.alpha-1, -n.alpha, reduced < depth || !n.expectCut)
	if score > n.alpha && reduced < depth {
		score = -w.alphaBeta(ply, depth, -n.alpha-1, -n.alpha, !n.expectCut)
	}
	if score > n.alpha && n.pv {
		score = -w.alphaBeta(ply, depth, -n.beta, -n.alpha, false)
	}
	return score
}
