package search

import "conjure/board"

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

// history remembers which moves have caused cutoffs.
type history struct {
	moveMerits
	// continuations is indexed by the piece and square of an earlier move. The
	// entries of NoPiece serve passes, and the moves before the root.
	continuations [16][64]continuation
}

// moveMerits are the tables that look at no earlier move.
type moveMerits struct {
	// quiet is indexed by piece, from and to. A creation comes from its home and
	// a drop from its own square, so they have entries of their own.
	quiet [16][64][64]merit
	// dangers is indexed by piece, whether from and to are attacked, and to.
	dangers [16][4][64]merit
	// summons is indexed by the summoned piece and its square.
	summons [16][64]merit
}

func (h *history) ofSummon(p *board.Position, m board.Move) *merit {
	return &h.summons[board.NewPiece(p.SideToMove(), m.Summon())&15][m.SummonSquare()]
}

func (h *history) ofDanger(f *frame, piece board.Piece, m board.Move) *merit {
	return &h.dangers[piece&15][f.danger>>m.From()&1<<1|f.danger>>m.To()&1][m.To()]
}

func isQuiet(p *board.Position, m board.Move) bool {
	return p.Captured(m)|m.Promotion()|m.Summon() == board.NoKind
}

// learn rewards the move that caused a cutoff, and blames those tried before it.
func (w *worker) learn(ply, depth int, best board.Move, tried []board.Move) {
	f := &w.frames[ply]
	p, bonus := &f.position, min(160*depth-80, 1600)
	quiet := isQuiet(p, best)
	if quiet && f.killers[0] != best {
		f.killers, w.killerPlies = [2]board.Move{best, f.killers[0]}, max(w.killerPlies, ply+1)
	}
	w.credit(f, best, bonus)
	for _, m := range tried {
		if quiet || !isQuiet(p, m) {
			w.credit(f, m, -bonus)
		}
	}
}

func (w *worker) credit(f *frame, m board.Move, bonus int) {
	switch p := &f.position; {
	case isQuiet(p, m):
		piece := p.Mover(m) & 15
		w.history.quiet[piece][m.From()][m.To()].add(bonus)
		if w.parameters.DangerHistory {
			w.history.ofDanger(f, piece, m).add(bonus)
		}
		for _, c := range f.after[:w.parameters.ContinuationPlies] {
			c[piece][m.To()].add(bonus)
		}
	case m.Summon() != board.NoKind:
		w.history.ofSummon(p, m).add(bonus)
	}
}

// quietMerit tells how promising a quiet move is.
func (w *worker) quietMerit(f *frame, m board.Move) int {
	piece, to := f.position.Mover(m)&15, m.To()
	return int(w.history.quiet[piece][m.From()][to]) + int(*w.history.ofDanger(f, piece, m)) +
		int(f.after[0][piece][to]) + int(f.after[1][piece][to])
}

// noisyMerit tells how promising a noisy move is: the greatest gain first, by
// the least valuable piece.
func (w *worker) noisyMerit(f *frame, m board.Move) int {
	p := &f.position
	merit := 64*int(w.evaluator.Gain(p, m)) - 64*int(p.Mover(m).Kind())
	if m.Summon() != board.NoKind {
		merit += int(*w.history.ofSummon(p, m)) / 4
	}
	return merit
}
