package search

import (
	"conjure/board"
	"conjure/internal/base/memory"
	"conjure/search/internal/tt"
	"conjure/search/internal/tuning"
)

const (
	// maxHistory bounds the magnitude of every history score.
	maxHistory = 16384
	// maxTried is how many of the moves that failed before a cutoff get a malus.
	maxTried = 32
)

// historyScore is one entry of a history table. Bonuses raise it and maluses lower it.
type historyScore int16

// update applies a bonus, or a malus if it is negative, by the gravity formula: the nearer the score is to the bound, the
// less it moves that way.
func (s *historyScore) update(bonus int) {
	*s += historyScore(bonus - int(*s)*max(bonus, -bonus)/maxHistory)
}

// pieceTo is a piece and its destination, which is all that most histories know of a move.
type pieceTo uint16

const pieceTos = 16 * 64

func newPieceTo(piece board.Piece, m board.Move) pieceTo {
	return pieceTo(piece&15)<<6 | pieceTo(m.To())
}

// pieceToHistory scores moves by piece and destination. Each history of quiet moves has one such table for each context.
type pieceToHistory [pieceTos]historyScore

// history holds a worker's history tables, which record how moves and evaluations have turned out.
type history struct {
	// main is the butterfly history of quiet moves, indexed by their origin. A creation comes from its home and a drop
	// from its own square, so they have entries of their own.
	main [64]pieceToHistory
	// threat is the threat history of quiet moves, indexed by [frame.threatIndex].
	threat [4]pieceToHistory
	// capture is the capture history, indexed by the captured kind.
	capture [8]pieceToHistory
	// summon is the history of summons, indexed by the summoned piece and its square.
	summon [16][64]historyScore
	// continuation is the continuation history, indexed by an earlier move. The entries of
	// NoPiece serve null moves, and the moves before the root.
	continuation [pieceTos]pieceToHistory
	correction   correctionHistory
}

// threatIndex has bit 0 set if m enters an attacked square, and bit 1 if it leaves one.
func (f *frame) threatIndex(m board.Move) board.Bitboard {
	return f.threatenedPieces>>m.From()&1<<1 | f.threats>>m.To()&1
}

func (h *history) noisyEntry(f *frame, m board.Move) *historyScore {
	p := &f.position
	if m.Summon() != board.NoKind {
		return &h.summon[board.NewPiece(p.SideToMove(), m.Summon())&15][m.SummonSquare()]
	}
	return &h.capture[p.Captured(m)&7][newPieceTo(p.Mover(m), m)]
}

// findThreats records what the opponent attacks. It must be called before f's quiet moves are scored.
func (w *worker) findThreats(f *frame) {
	f.threats = w.rules.Attacks(&f.position, f.position.SideToMove().Other())
	f.threatenedPieces, f.hasThreatFilter = f.threats&f.position.Occupied(), false
}

// threatBonus is what move ordering adds to a quiet move for leaving or entering an attacked square. It is indexed by piece
// and [frame.threatIndex].
type threatBonus [16][4]int32

func (b *threatBonus) fill(p *tuning.Parameters) {
	for piece := range b {
		if board.Piece(piece).Kind() != board.Pawn {
			b[piece] = [4]int32{0, int32(-p.ThreatEntryMalus), int32(p.ThreatEscapeBonus), int32(p.ThreatEscapeBonus - p.ThreatEntryMalus)}
		}
	}
}

// quietTables are the continuation histories that apply at a node: for one, two and four plies back.
type quietTables struct{ first, second, fourth *pieceToHistory }

func (h *history) quietTables(f *frame) quietTables {
	return quietTables{&h.continuation[f.recent[0]%pieceTos], &h.continuation[f.recent[1]%pieceTos], &h.continuation[f.recent[3]%pieceTos]}
}

// prefetch starts to load the entries of one side's pieces.
func (t *pieceToHistory) prefetch(c board.Color) {
	memory.Prefetch((*[int(board.King) * 64]historyScore)(t[newPieceTo(board.NewPiece(c, board.Pawn), 0):]))
}

// quietScore sums a quiet move's main history, its threat history and its continuation history.
func (h *history) quietScore(t quietTables, i pieceTo, m board.Move, threat board.Bitboard) int {
	return int(h.main[m.From()][i]) + int(h.threat[threat][i]) + int(t.first[i]) + int(t.second[i]) + int(t.fourth[i]>>1)
}

func (w *worker) quietHistory(f *frame, piece board.Piece, m board.Move) int {
	return w.history.quietScore(w.history.quietTables(f), newPieceTo(piece, m), m, f.threatIndex(m))
}

// noisyHistory returns a noisy move's capture or summon history.
func (w *worker) noisyHistory(f *frame, m board.Move) int { return int(*w.history.noisyEntry(f, m)) }

// depthBonus returns the size of a history bonus or malus, which grows with the depth up to a maximum.
func depthBonus(depth, slope, most int) int { return min(slope*(2*depth-1)/2, most) }

func (w *worker) historyBonus(depth int) int {
	return depthBonus(depth, w.parameters.HistoryBonusSlope, w.parameters.HistoryBonusMax)
}

// updateCutoffHistory gives a bonus to the move that caused a cutoff, and a malus to those tried before it. A quiet move
// also becomes a killer. After a noisy cutoff, the quiet moves are left alone.
func (w *worker) updateCutoffHistory(ply, depth int, best board.Move, tried []board.Move) {
	f := &w.frames[ply]
	quiet := !f.position.IsNoisy(best)
	if quiet && f.killers[0] != best {
		f.killers, w.killerPlies = [2]board.Move{best, f.killers[0]}, max(w.killerPlies, ply+1)
	}
	w.updateHistory(f, best, w.historyBonus(depth))
	malus := depthBonus(depth, w.parameters.HistoryMalusSlope, w.parameters.HistoryMalusMax)
	for _, m := range tried {
		if quiet || f.position.IsNoisy(m) {
			w.updateHistory(f, m, -malus)
		}
	}
}

func (w *worker) updateHistory(f *frame, m board.Move, bonus int) {
	if f.position.IsNoisy(m) {
		w.history.noisyEntry(f, m).update(bonus)
		return
	}
	i, t := newPieceTo(f.position.Mover(m), m), w.history.quietTables(f)
	w.history.main[m.From()][i].update(bonus)
	w.history.threat[f.threatIndex(m)][i].update(bonus)
	t.first[i].update(bonus)
	t.second[i].update(bonus)
	t.fourth[i].update(bonus / 2)
}

// previousQuietMove returns the parent frame of ply and the move played from it, and reports whether that move was quiet.
func (w *worker) previousQuietMove(ply int) (parent *frame, m board.Move, ok bool) {
	parent, m = &w.frames[ply-1], w.frames[ply].lastMove
	return parent, m, m != board.Pass && !parent.position.IsNoisy(m)
}

// updateHistoryFromEvalDiff gives the quiet move that led to ply a bonus or malus for how it changed the static evaluation.
func (w *worker) updateHistoryFromEvalDiff(ply int) {
	const limit = 150
	if parent, m, ok := w.previousQuietMove(ply); ok && parent.staticEval != noScore {
		diff := min(max(-w.frames[ply].staticEval-parent.staticEval+tempo, -limit), limit)
		w.history.main[m.From()][w.frames[ply].recent[0]%pieceTos].update(int(diff) * w.parameters.EvalDiffBonus)
	}
}

// tempo is about twice the worth of having the move. Two evaluations in a row each include that worth for their own side, so
// their difference must be corrected for it.
const tempo = 30

// updateHistoryFromResult runs after the move loop. It updates correction history and, if n has unexpectedly failed low,
// gives a bonus to the opponent's quiet move that led to it.
func (w *worker) updateHistoryFromResult(n *node) {
	if n.noMoves {
		return
	}
	w.updateCorrectionHistory(n)
	if parent, m, ok := w.previousQuietMove(n.ply); ok && n.bound() == tt.Upper && (n.pv || n.cutNode) {
		w.updateHistory(parent, m, w.historyBonus(n.depth)*w.parameters.FailLowBonus/100)
	}
}
