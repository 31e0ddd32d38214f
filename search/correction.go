package search

import (
	"conjure/board"
	"conjure/eval"
	"conjure/search/internal/table"
)

const (
	correctionBits = 13
	// meritPerPoint converts the merits of corrections to a score.
	meritPerPoint = 200
)

// corrections hold by how much searches have beaten the static evaluation, for
// each side to move, in positions that share their pawns or their other pieces.
type corrections [2][2][1 << correctionBits]merit

func (c *corrections) of(p *board.Position) (byPawns, byPieces *merit) {
	const mixA, mixB = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	white, black, pawns := p.ByColor(board.White), p.ByColor(board.Black), p.ByKind(board.Pawn)
	side := &c[p.SideToMove()]
	return &side[0][((white&pawns)*mixA+(black&pawns)*mixB)>>(64-correctionBits)],
		&side[1][((white&^pawns)*mixA+(black&^pawns)*mixB)>>(64-correctionBits)]
}

// corrected returns f's raw evaluation with its corrections.
func (w *worker) corrected(f *frame) eval.Score {
	if !w.parameters.CorrectionHistory {
		return f.raw
	}
	byPawns, byPieces := w.corrections.of(&f.position)
	return min(max(f.raw+(eval.Score(*byPawns)+eval.Score(*byPieces))/meritPerPoint, -eval.MaxStatic), eval.MaxStatic)
}

// correct learns from the result of searching n, unless that came from winning
// material or is a bound that the evaluation already keeps.
func (w *worker) correct(n *node) {
	miss, best, bound := int(n.best-n.static), n.bestMove, n.bound()
	if !w.parameters.CorrectionHistory || n.static == noScore || best != board.NoMove && !isQuiet(&n.position, best) ||
		bound == table.Lower && miss < 0 || bound == table.Upper && miss > 0 {
		return
	}
	bonus := min(max(2*miss*n.depth, -maxMerit/4), maxMerit/4)
	byPawns, byPieces := w.corrections.of(&n.position)
	byPawns.add(bonus)
	byPieces.add(bonus)
}
