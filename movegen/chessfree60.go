package movegen

import "conjure/board"

// free60Rules is ChessFree60 on a board of either size.
type free60Rules struct {
	description
	backRows [2]board.Bitboard
	halves   [2]board.Bitboard // each side's two rows, where pieces may enter
}

func newFree60(d description) *free60Rules {
	g, top := d.geometry, d.geometry.Ranks()-1
	return &free60Rules{
		description: d,
		backRows:    [2]board.Bitboard{g.RankMask(0), g.RankMask(top)},
		halves:      [2]board.Bitboard{g.RankMask(0) | g.RankMask(1), g.RankMask(top) | g.RankMask(top-1)},
	}
}

const (
	// maxRookRun is the number of summons in a row that a rook may earn (rule 6).
	maxRookRun = 2
	// lineupLength is the size of a full lineup, without the king.
	lineupLength = 8

	minorKinds board.KindSet = 1<<board.Knight | 1<<board.Bishop
	powerKinds               = minorKinds | 1<<board.Rook
)

// lineupOrder holds the kinds that may enter next, by the number of pieces
// still in the lineup.
var lineupOrder = [16]board.KindSet{
	8: 1 << board.Pawn, 7: minorKinds, 6: 1 << board.Pawn, 5: powerKinds,
	4: 1 << board.Pawn, 3: powerKinds, 2: 1 << board.Pawn, 1: 1 << board.Queen,
}

// NextSummons returns the kinds that c could summon next in a position of
// ChessFree60: none if its lineup is empty or it has not set up yet.
func NextSummons(p *board.Position, c board.Color) board.KindSet {
	offered := lineupOrder[p.HandSize(c)&15]
	if offered&minorKinds != 0 {
		for kind := board.Knight; kind <= board.Rook; kind++ {
			if p.InHand(c, kind) == 0 {
				offered &^= kind.Set()
			}
		}
	}
	return offered
}

// Northbound returns the pieces that face Black's back row in a position of
// ChessFree60. The others face White's.
func Northbound(p *board.Position) board.Bitboard { return p.ByColor(board.White) ^ p.Turned() }

// Generate implements [Rules].
func (r *free60Rules) Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move {
	s := listing(set, buffer)
	r.generate(p, &s)
	return s.listed()
}

// Count implements [Rules].
func (r *free60Rules) Count(p *board.Position) int {
	s := counting()
	r.generate(p, &s)
	return s.count
}

// IsLegal implements [Rules].
func (r *free60Rules) IsLegal(p *board.Position, m board.Move) bool {
	var room siblings
	s := probing(m, &room)
	r.generate(p, &s)
	return s.found(m)
}

// Assess implements [Rules].
func (r *free60Rules) Assess(p *board.Position) Status {
	us := p.SideToMove()
	king := kingSquare(p, us)
	var status Status
	if p.HalfmoveClock() >= fiftyMoves {
		status = Drawn
	}
	if king == board.NoSquare {
		return status | Threatened
	}
	if r.attacks(p, us.Other(), king) {
		status |= InCheck | Threatened
	}
	if p.ByColor(us)&^(p.ByKind(board.King)|p.ByKind(board.Pawn)) == 0 {
		status |= ZugzwangProne
		if p.ByColor(us).Rest() == 0 && r.forfeits(p, king, r.safeSquares(p)) {
			status |= Lost
		}
	}
	return status
}

func (r *free60Rules) lossReason(p *board.Position) Reason {
	us := p.SideToMove()
	king := kingSquare(p, us)
	if r.attacks(p, us.Other(), king) && r.geometry.KingAttacks(king)&r.safeSquares(p) == 0 {
		return Checkmate
	}
	return Forfeit
}

// leapersAttacking returns the pawns and knights of either side that attack s.
func (r *free60Rules) leapersAttacking(p *board.Position, s board.Square) board.Bitboard {
	g, north := r.geometry, Northbound(p)
	return (g.PawnAttacks(board.Black, s)&north|g.PawnAttacks(board.White, s)&^north)&p.ByKind(board.Pawn) |
		g.KnightAttacks(s)&p.ByKind(board.Knight)
}

// attacks reports whether a piece of colour by attacks s.
func (r *free60Rules) attacks(p *board.Position, by board.Color, s board.Square) bool {
	near := r.leapersAttacking(p, s) | r.geometry.KingAttacks(s)&p.ByKind(board.King)
	return near&p.ByColor(by) != 0 || sliderAttacks(r.geometry, p, s, p.ByColor(by), p.Occupied())
}

// safeSquares returns the squares that the opponent does not attack, with the
// mover's king lifted off the board.
func (r *free60Rules) safeSquares(p *board.Position) board.Bitboard {
	us := p.SideToMove()
	return r.geometry.Squares() &^ r.attacksThrough(p, us.Other(), p.Occupied()&^p.Pieces(us, board.King))
}

// Attacks implements [Rules].
func (r *free60Rules) Attacks(p *board.Position, c board.Color) board.Bitboard {
	return r.geometry.Squares() & r.attacksThrough(p, c, p.Occupied())
}

// attacksThrough returns what c attacks if only occupied blocks. It may include
// squares in the spare files between the ranks, which keep moves from wrapping.
func (r *free60Rules) attacksThrough(p *board.Position, c board.Color, occupied board.Bitboard) board.Bitboard {
	pawns, north := p.Pieces(c, board.Pawn), Northbound(p)
	ahead := (pawns&north)<<8 | (pawns&^north)>>8
	return ahead<<1 | ahead>>1 | pieceAttacks(r.geometry, p, p.ByColor(c), occupied)
}

// forfeits reports whether the mover, which has nothing but its king on the
// board, loses by rule 8.
func (r *free60Rules) forfeits(p *board.Position, king board.Square, safe board.Bitboard) bool {
	us := p.SideToMove()
	if p.HandSize(us) == 0 {
		return true
	}
	exits := r.goalRow(p, king) | p.ByColor(us.Other())
	reached := r.geometry.KingAttacks(king) & safe
	for reached&exits == 0 {
		wide := reached | reached<<1 | reached>>1
		grown := (wide | wide<<8 | wide>>8) & safe
		if grown == reached {
			return true
		}
		reached = grown
	}
	return false
}

// goalRow returns the back row that the piece on s faces.
func (r *free60Rules) goalRow(p *board.Position, s board.Square) board.Bitboard {
	return r.backRows[Northbound(p)>>(s&63)&1]
}
