package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search/internal/tt"
	"conjure/search/syzygy"
)

// Tablebase says how a search uses Syzygy tables. The zero value uses none. They count only in games that end as chess does,
// and only at full strength.
type Tablebase struct {
	Tables *syzygy.Tables
	// ProbeLimit is the most men with which a position is looked up. With just so many, or as many as the largest tables have,
	// it also takes a node of ProbeDepth.
	ProbeLimit, ProbeDepth int
	// IgnoreFiftyMoveRule counts a win as such even if that rule would come first.
	IgnoreFiftyMoveRule bool
}

// tableUse is a worker's access to the tables during one search.
type tableUse struct {
	Tablebase
	prober *syzygy.Prober
	// men is the most with which the tree is probed, or 0.
	men int
}

// useTables gives the worker a prober for some tables, or takes it away.
func (w *worker) useTables(t Tablebase) {
	if t.Tables != w.tables.Tables {
		if w.tables.prober = nil; t.Tables != nil {
			w.tables.prober = t.Tables.NewProber()
		}
	}
	if w.tables.Tablebase, w.tables.men = t, 0; t.Tables != nil {
		w.tables.men = min(t.ProbeLimit, t.Tables.MaxMen())
	}
}

// consultTables readies the workers for probing, and gives the root moves the tables' verdicts if they have any.
//
// Then the tree is no longer probed, so that the search can find a mate or the most testing defence among equal moves. But
// a winner without DTZ tables needs the probes to find a way forward.
func (s *Searcher) consultTables(c *control, game *movegen.Game, moves []rootMove) {
	t := s.settings.Tablebase
	if s.settings.Weakness > 0 || !syzygy.Applies(s.rules) {
		t = Tablebase{}
	}
	for _, w := range s.workers {
		w.useTables(t)
	}
	if t.Tables == nil || game.Position().Occupied().Count() > s.workers[0].tables.men {
		return
	}
	legal := make([]board.Move, len(moves))
	for i := range moves {
		legal[i] = moves[i].move
	}
	verdicts, byDistance := s.workers[0].tables.prober.Judge(game, legal, !t.IgnoreFiftyMoveRule)
	c.tableHits.Add(uint64(len(verdicts)))
	best := syzygy.Loss
	for i, v := range verdicts {
		moves[i].verdict, moves[i].judged, best = v, true, max(best, v.Outcome)
	}
	if verdicts != nil && (byDistance || best <= syzygy.Draw) {
		for _, w := range s.workers {
			w.tables.men = 0
		}
	}
}

// tableScore returns the score of an outcome at ply. A cursed win is a little better than a draw, since the opponent can still err.
func (w *worker) tableScore(outcome syzygy.Outcome, ply int) eval.Score {
	sure := syzygy.Win
	if w.tables.IgnoreFiftyMoveRule {
		sure = syzygy.CursedWin
	}
	switch {
	case outcome >= sure:
		return eval.TableWinIn(ply)
	case outcome <= -sure:
		return -eval.TableWinIn(ply)
	default:
		return w.draw(ply) + eval.Score(outcome)
	}
}

// probeTables looks n up if it has just come into the tables' reach, with a halfmove clock of 0. A win is only a lower bound,
// and a loss an upper one, since a search may find the mate. If that does not cut n off, it is kept in n.
func (w *worker) probeTables(n *node) (score eval.Score, cutoff bool) {
	const bonusDepth = 6 // keeps the result in the TT, which is quicker to ask
	t, men := &w.tables, n.position.Occupied().Count()
	if n.position.HalfmoveClock() != 0 || men > t.men || men == t.men && n.depth < t.ProbeDepth {
		return 0, false
	}
	outcome, ok := t.prober.WDL(&n.position)
	if !ok {
		return 0, false
	}
	w.control.tableHits.Add(1)
	w.nextPoll = w.nodes // the probe may have waited for a disk, so the clock is read at once
	score, bound := w.tableScore(outcome, n.ply), tt.Exact
	if score.IsWin() {
		bound = tt.Lower
	} else if score.IsLoss() {
		bound = tt.Upper
	}
	entry := tt.NewEntry(board.NoMove, score, bound, n.depth+bonusDepth, n.ply)
	if bound == tt.Exact || bound == tt.Lower && score >= n.beta || bound == tt.Upper && score <= n.alpha {
		w.tt.Store(n.position.Key(), entry.WithPV(n.pv), noScore)
		return score, true
	}
	n.tableScore = score
	return 0, false
}

// withinTableScore keeps a score within the bound that the tables have given n.
func (n *node) withinTableScore(score eval.Score) eval.Score {
	switch {
	case n.tableScore > 0:
		return max(score, n.tableScore)
	case n.tableScore < 0:
		return min(score, n.tableScore)
	default:
		return score
	}
}
