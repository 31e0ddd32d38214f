package search

import (
	"conjure/board"
	"conjure/search/internal/table"
	"conjure/search/internal/tuning"
)

const (
	// maxMerit bounds every merit, either way.
	maxMerit = 16384
	// maxTried is how many of the moves that failed before a cutoff lose merit.
	maxTried = 32
)

// merit is how well a move has done lately.
type merit int16

// add moves m by bonus, less so the closer it already is to the bound.
func (m *merit) add(bonus int) { *m += merit(bonus - int(*m)*max(bonus, -bonus)/maxMerit) }

// continuation holds the merits, by piece and square, of the moves after some move.
type continuation [16][64]merit

// history remembers how moves and evaluations have turned out.
type history struct {
	// quiet is indexed by piece, from and to. A creation comes from its home and
	// a drop from its own square, so they have entries of their own.
	quiet [16][64][64]merit
	// dangers is indexed by piece, whether from and to are attacked, and to.
	dangers [16][4][64]merit
	// captures is indexed by piece, the kind that it takes, and to.
	captures [16][8][64]merit
	// summons is indexed by the summoned piece and its square.
	summons [16][64]merit
	// continuations is indexed by the piece and square of an earlier move. The
	// entries of NoPiece serve passes, and the moves before the root.
	continuations [16][64]continuation
	corrections   corrections
}

func (h *history) ofDanger(f *frame, piece board.Piece, m board.Move) *merit {
	return &h.dangers[piece&15][f.exposure(m)][m.To()]
}

// exposure has bit 0 set if m enters an attacked square, and bit 1 if it leaves one.
func (f *frame) exposure(m board.Move) board.Bitboard {
	return f.exposed>>m.From()&1<<1 | f.danger>>m.To()&1
}

func (h *history) ofNoisy(f *frame, m board.Move) *merit {
	p := &f.position
	if m.Summon() != board.NoKind {
		return &h.summons[board.NewPiece(p.SideToMove(), m.Summon())&15][m.SummonSquare()]
	}
	return &h.captures[p.Mover(m)&15][p.Captured(m)&7][m.To()]
}

// noteDanger must come before f's quiet moves are ranked.
func (w *worker) noteDanger(f *frame) {
	f.danger = w.rules.Attacks(&f.position, f.position.SideToMove().Other())
	f.exposed = f.danger & f.position.Occupied()
}

// caution is what a quiet move's rank gains, by its piece and its exposure.
type caution [16][4]int32

func (c *caution) fill(p *tuning.Parameters) {
	for piece := range c {
		if board.Piece(piece).Kind() != board.Pawn {
			c[piece] = [4]int32{0, int32(-p.ExposureMerit), int32(p.EscapeMerit), int32(p.EscapeMerit - p.ExposureMerit)}
		}
	}
}

// ofQuiet tells how well a quiet move has done.
func (h *history) ofQuiet(f *frame, piece board.Piece, m board.Move) int {
	piece, to := piece&15, m.To()
	return int(h.quiet[piece][m.From()][to]) + int(*h.ofDanger(f, piece, m)) +
		int(f.after[0][piece][to]) + int(f.after[1][piece][to]) + int(f.after[3][piece][to]>>1)
}

// noisyMerit tells how well a noisy move has done.
func (w *worker) noisyMerit(f *frame, m board.Move) int { return int(*w.history.ofNoisy(f, m)) }

// byDepth returns the size of a reward or a blame, which grows with the depth up to a limit.
func byDepth(depth, slope, most int) int { return min(slope*(2*depth-1)/2, most) }

func (w *worker) reward(depth int) int {
	return byDepth(depth, w.parameters.RewardSlope, w.parameters.MostReward)
}

// learn rewards the move that caused a cutoff, and blames those tried before it.
func (w *worker) learn(ply, depth int, best board.Move, tried []board.Move) {
	f := &w.frames[ply]
	quiet := !f.position.IsNoisy(best)
	if quiet && f.killers[0] != best {
		f.killers, w.killerPlies = [2]board.Move{best, f.killers[0]}, max(w.killerPlies, ply+1)
	}
	w.credit(f, best, w.reward(depth))
	blame := byDepth(depth, w.parameters.BlameSlope, w.parameters.MostBlame)
	for _, m := range tried {
		if quiet || f.position.IsNoisy(m) {
			w.credit(f, m, -blame)
		}
	}
}

func (w *worker) credit(f *frame, m board.Move, bonus int) {
	if f.position.IsNoisy(m) {
		w.history.ofNoisy(f, m).add(bonus)
		return
	}
	piece, to := f.position.Mover(m)&15, m.To()
	w.history.quiet[piece][m.From()][to].add(bonus)
	w.history.ofDanger(f, piece, m).add(bonus)
	f.after[0][piece][to].add(bonus)
	f.after[1][piece][to].add(bonus)
	f.after[3][piece][to].add(bonus / 2)
}

// quietArrival returns the frame before ply, and the move from there if that was a quiet one.
func (w *worker) quietArrival(ply int) (parent *frame, m board.Move, ok bool) {
	parent, m = &w.frames[ply-1], w.frames[ply].arrival
	return parent, m, m != board.Pass && !parent.position.IsNoisy(m)
}

// learnFromSwing credits the move that led to ply with what it did to the evaluation.
func (w *worker) learnFromSwing(ply int) {
	const widest = 150
	if parent, m, ok := w.quietArrival(ply); ok && parent.static != noScore {
		swing := min(max(-w.frames[ply].static-parent.static+tempo, -widest), widest)
		w.history.quiet[parent.position.Mover(m)&15][m.From()][m.To()].add(int(swing) * w.parameters.SwingMerit)
	}
}

// tempo is about what having had the move twice adds to two evaluations in a row.
const tempo = 30

// learnFromResult learns what it can from a node whose moves are done.
func (w *worker) learnFromResult(n *node) {
	if n.moveless {
		return
	}
	w.correct(n)
	if parent, m, ok := w.quietArrival(n.ply); ok && n.bound() == table.Upper && (n.pv || n.expectCut) {
		w.credit(parent, m, w.reward(n.depth)*w.parameters.UnrefutedReward/100)
	}
}
