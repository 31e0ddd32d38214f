package syzygy

import (
	"cmp"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
)

// drawClock is the halfmove clock at which the fifty-move rule draws.
const drawClock = 100

// Outcome is the result of perfect play, for the side to move. Its negative is that for the opponent.
type Outcome int8

// The outcomes, from the worst to the best. A cursed win would be a win, and a blessed loss a loss, but for the fifty-move rule.
const (
	Loss Outcome = iota - 2
	BlessedLoss
	Draw
	CursedWin
	Win
)

// String returns the outcome in lower-case words.
func (o Outcome) String() string {
	return [...]string{"loss", "blessed loss", "draw", "cursed win", "win"}[o-Loss]
}

// Applies reports whether a game can come to positions that tables cover: it has the rules of orthodox chess, at least once
// its reserves are empty.
func Applies(rules movegen.Rules) bool { return spec.Of(rules).EndsAsChess }

// Prober looks positions up. They must come from a game to which the tables [Applies]. It allocates nothing once a file has been
// read from, and is not safe for concurrent use.
type Prober struct {
	tables *Tables
	rules  movegen.Rules
	// levels has room for a probe's deepest line: a move at the root, one that changes sides, one of a pawn, and every capture.
	levels [MaxMen + 3]level
}

type level struct {
	next  board.Position
	moves movegen.MoveBuffer
}

// NewProber returns a prober of t.
func (t *Tables) NewProber() *Prober { return &Prober{tables: t, rules: movegen.Chess()} }

// Covers reports whether p is of the sort that the tables hold: few enough men, no reserve and no right to castle. The table
// for its material may still be missing.
func (pr *Prober) Covers(p *board.Position) bool {
	return p.Occupied().Count() <= pr.tables.maxMen && p.Reserve() == 0 && p.Castling() == 0
}

// WDL returns the outcome of p, were its halfmove clock 0. ok is false if a table that this takes is missing or damaged.
func (pr *Prober) WDL(p *board.Position) (outcome Outcome, ok bool) {
	if !pr.Covers(p) {
		return Draw, false
	}
	outcome, _, ok = pr.resolve(p, 0, false)
	return outcome, ok
}

// DTZ returns the plies until the winner can force a capture, a pawn's move or mate that keeps the win. That is positive if
// the mover wins, negative if it loses, and 0 in a draw. A side that is mated has -1. Beyond 100, the fifty-move rule draws.
//
// Most tables round to whole moves, so the true distance may be one ply more. That never changes the outcome of [Prober.WDL].
func (pr *Prober) DTZ(p *board.Position) (plies int, ok bool) {
	if !pr.Covers(p) {
		return 0, false
	}
	return pr.distance(p, 0, true)
}

// Outcome returns the outcome of p with its halfmove clock as it is. Unless that is 0, telling a win from a cursed one takes
// the DTZ table. ok is false if the tables cannot tell for certain.
func (pr *Prober) Outcome(p *board.Position) (outcome Outcome, ok bool) {
	outcome, ok = pr.WDL(p)
	if !ok || p.HalfmoveClock() == 0 || outcome != Win && outcome != Loss || pr.isCheckmate(p) {
		return outcome, ok
	}
	plies, ok := pr.DTZ(p)
	needed := p.HalfmoveClock() + max(plies, -plies)
	if needed > drawClock {
		outcome /= 2
	}
	return outcome, ok && needed != drawClock
}

func (pr *Prober) isCheckmate(p *board.Position) bool {
	return pr.rules.Assess(p).Has(movegen.InCheck) && pr.rules.Count(p) == 0
}

func zeroesClock(p *board.Position, m board.Move) bool {
	return p.Captured(m) != board.NoKind || p.Mover(m).Kind() == board.Pawn
}

// resolve returns the outcome of p. Tables know nothing of en passant. Where a capture is best they store whatever packs
// best, and DTZ tables do so for a pawn's winning move too. So these moves are tried first: the pawns' only withPawns.
// byZeroing reports that the outcome comes from one of them, and that DTZ tables must not be asked.
func (pr *Prober) resolve(p *board.Position, depth int, withPawns bool) (outcome Outcome, byZeroing, ok bool) {
	if p.Occupied() == p.ByKind(board.King) {
		return Draw, false, true
	}
	l, set := &pr.levels[depth], movegen.Noisy
	if withPawns {
		set = movegen.All
	}
	best, tried := Loss, 0
	for _, m := range pr.rules.Generate(p, set, &l.moves) {
		if !zeroesClock(p, m) || !withPawns && p.Captured(m) == board.NoKind {
			continue
		}
		pr.rules.Play(&l.next, p, m)
		reply, _, found := pr.resolve(&l.next, depth+1, false)
		if best, tried = max(best, -reply), tried+1; !found || best == Win {
			return best, true, found
		}
	}
	if tried > 0 && tried == pr.rules.Count(p) {
		return best, true, true
	}
	stored, _, ok := pr.tables.lookUp(wdl, p, Draw)
	return max(best, Outcome(stored)), best >= Outcome(stored) && best > Draw, ok
}

// zeroingDistance returns the DTZ of a position whose best move zeroes the clock.
func zeroingDistance(outcome Outcome) int {
	return [...]int{-1, -1 - drawClock, 0, 1 + drawClock, 1}[outcome-Loss]
}

// distance is DTZ. If the table has only the other side to move, it tries every move, unless mayLookAhead is off.
func (pr *Prober) distance(p *board.Position, depth int, mayLookAhead bool) (plies int, ok bool) {
	outcome, byZeroing, ok := pr.resolve(p, depth, true)
	if !ok || outcome == Draw || byZeroing {
		return zeroingDistance(outcome), ok
	}
	plies, stored, ok := pr.tables.lookUp(dtz, p, outcome)
	switch {
	case !ok || stored:
		return plies * cmp.Compare(outcome, Draw), ok
	case mayLookAhead:
		return pr.distanceByMoves(p, depth, outcome)
	default:
		f := pr.tables.byMaterial[dtz][materialOf(p)] // it serves neither side
		pr.tables.giveUp(f, f.damaged(errHeader))
		return 0, false
	}
}

// distanceByMoves returns the DTZ of the quickest move that keeps a win, or of the slowest that loses.
func (pr *Prober) distanceByMoves(p *board.Position, depth int, outcome Outcome) (best int, ok bool) {
	for _, m := range pr.rules.Generate(p, movegen.All, &pr.levels[depth].moves) {
		plies, found := pr.distanceAfter(p, m, depth, false)
		if !found {
			return 0, false
		}
		if cmp.Compare(plies, 0) == cmp.Compare(outcome, Draw) && (best == 0 || plies < best) {
			best = plies
		}
	}
	return cmp.Or(best, -1), true
}

// distanceAfter returns the DTZ of p if m is played.
func (pr *Prober) distanceAfter(p *board.Position, m board.Move, depth int, mayLookAhead bool) (plies int, ok bool) {
	next := &pr.levels[depth].next
	pr.rules.Play(next, p, m)
	switch {
	case pr.isCheckmate(next):
		return 1, true
	case zeroesClock(p, m):
		reply, _, found := pr.resolve(next, depth+1, false)
		return zeroingDistance(-reply), found
	default:
		plies, ok = pr.distance(next, depth+1, mayLookAhead)
		return -plies - cmp.Compare(plies, 0), ok
	}
}
