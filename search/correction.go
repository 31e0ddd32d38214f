package search

import (
	"conjure/board"
	"conjure/internal/base/memory"
	"conjure/search/internal/tt"
)

const (
	correctionBits = 13
	// correctionScale is how many units of correction history make one point of score.
	correctionScale = 256
)

// correctionHistory records by how much search results have differed from the static evaluation in similar positions.
type correctionHistory struct {
	// byPart is indexed by a part of the position, its key, and the side to move.
	byPart [board.Parts][1 << correctionBits][2]historyScore
	// byMoves is indexed by a hash of the last two moves, and the side to move.
	byMoves [1 << correctionBits][2]historyScore
}

func (h *correctionHistory) partEntry(p *board.Position, part board.Part) *historyScore {
	return &h.byPart[part][p.PartKey(part)%(1<<correctionBits)][p.SideToMove()]
}

func (h *correctionHistory) movesEntry(f *frame) *historyScore {
	const mixer = 0x9e3779b9 // odd, with well mixed bits
	return &h.byMoves[(uint32(f.recent[0])*pieceTos+uint32(f.recent[1]))*mixer>>(32-correctionBits)][f.position.SideToMove()]
}

// prefetch starts to load the entries of f. That of what is off the board seldom changes, and so is in the cache.
func (h *correctionHistory) prefetch(f *frame) {
	memory.Prefetch(h.partEntry(&f.position, board.Pawns))
	memory.Prefetch(h.partEntry(&f.position, board.WhitePieces))
	memory.Prefetch(h.partEntry(&f.position, board.BlackPieces))
	memory.Prefetch(h.movesEntry(f))
}

// correction returns what correction history adds to the evaluation of f.
func (w *worker) correction(f *frame) int {
	h, position, p := &w.history.correction, &f.position, w.parameters
	return (int(*h.partEntry(position, board.Pawns))*p.PawnCorrection +
		(int(*h.partEntry(position, board.WhitePieces))+int(*h.partEntry(position, board.BlackPieces)))*p.NonPawnCorrection +
		int(*h.partEntry(position, board.Offboard))*p.OffboardCorrection +
		int(*h.movesEntry(f))*p.ContinuationCorrection) / (100 * correctionScale)
}

// updateCorrectionHistory moves n's entries towards its search result. It ignores a result that comes from a noisy move, and
// a bound that does not contradict the static evaluation.
func (w *worker) updateCorrectionHistory(n *node) {
	const maxBonus = maxHistory / 4
	if n.staticEval == noScore || n.bestMove != board.NoMove && n.position.IsNoisy(n.bestMove) {
		return
	}
	if bound := n.bound(); bound == tt.Lower && n.best <= n.staticEval || bound == tt.Upper && n.best >= n.staticEval {
		return
	}
	bonus := min(max(int(n.best-n.staticEval)*n.depth*w.parameters.CorrectionRate/100, -maxBonus), maxBonus)
	for part := range board.Parts {
		w.history.correction.partEntry(&n.position, part).update(bonus)
	}
	w.history.correction.movesEntry(n.frame).update(bonus)
}
