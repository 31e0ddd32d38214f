package search

import (
	"conjure/board"
	"conjure/internal/base/memory"
	"conjure/search/internal/tuning"
)

const (
	// maxHistory bounds the magnitude of every history score.
	maxHistory = 16384
	// pawnStructures is how many tables pawn history has.
	pawnStructures = 512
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
	// pawn is the pawn history of quiet moves, indexed by the key of the pawns.
	pawn       [pawnStructures]pieceToHistory
	correction correctionHistory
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

// quietTables are the histories that a node selects: the continuation histories for one, two and four plies back, and the
// pawn history.
type quietTables struct{ first, second, fourth, pawn *pieceToHistory }

func (h *history) quietTables(f *frame) quietTables {
	return quietTables{
		&h.continuation[f.recent[0]%pieceTos], &h.continuation[f.recent[1]%pieceTos], &h.continuation[f.recent[3]%pieceTos],
		&h.pawn[f.position.PartKey(board.Pawns)%pawnStructures],
	}
}

// prefetch starts to load the entries of one side's pieces.
func (t *pieceToHistory) prefetch(c board.Color) {
	memory.Prefetch((*[int(board.King) * 64]historyScore)(t[newPieceTo(board.NewPiece(c, board.Pawn), 0):]))
}

// quietScore sums a quiet move's main history, its threat history, and those that its node selects.
func (h *history) quietScore(t quietTables, i pieceTo, m board.Move, threat board.Bitboard) int {
	return int(h.main[m.From()][i]) + int(h.threat[threat][i]) + int(t.first[i]) + int(t.second[i]) + int(t.fourth[i]>>1) + int(t.pawn[i])
}

func (w *worker) quietHistory(f *frame, piece board.Piece, m board.Move) int {
	return w.history.quietScore(w.history.quietTables(f), newPieceTo(piece, m), m, f.threatIndex(m))
}

// noisyHistory returns a noisy move's capture or summon history.
func (w *worker) noisyHistory(f *frame, m board.Move) int { return int(*w.history.noisyEntry(f, m)) }
