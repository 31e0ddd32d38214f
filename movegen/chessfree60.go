package movegen

import "conjure/board"

// free60Rules is ChessFree60 on a board of either size.
type free60Rules struct {
	description
	backRows [2]board.Bitboard
	halves   [2]board.Bitboard // each side's rows, on which an entering piece faces the other side
	gates    board.Bitboard    // where pieces may enter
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
	g, us := r.geometry(), p.SideToMove()
	king := kingSquare(p, us)
	var status Status
	if r.isOutOfMoves(p) {
		status = Drawn
	}
	if king == board.NoSquare {
		return status | Threatened
	}
	if isAttacked(g, p, us.Other(), king) {
		status |= InCheck | Threatened
	}
	if p.ByColor(us.Other()).Count() <= 2 { // its king is bare, or one capture from that
		status |= Menacing
	}
	if p.ByColor(us)&^(p.ByKind(board.King)|p.ByKind(board.Pawn)) == 0 {
		status |= ZugzwangProne
		if p.ByColor(us).Rest() == 0 && r.forfeits(g, p, safeSquares(g, p)) {
			status |= Lost
		}
	}
	return status
}

func (r *free60Rules) lossReason(p *board.Position) Reason {
	g, us := r.geometry(), p.SideToMove()
	king := kingSquare(p, us)
	if isAttacked(g, p, us.Other(), king) && g.KingAttacks(king)&safeSquares(g, p) == 0 {
		return Checkmate
	}
	return Forfeit
}

// stepsAhead returns the squares in front of pieces, of which those in north are northbound.
func stepsAhead(pieces, north board.Bitboard) board.Bitboard {
	return (pieces&north)<<8 | (pieces&^north)>>8
}

// facingAttacks returns what pawns attack. It may include squares in the spare
// files between the ranks, which keep moves from wrapping.
func facingAttacks(pawns, north board.Bitboard) board.Bitboard {
	ahead := stepsAhead(pawns, north)
	return ahead<<1 | ahead>>1
}

// kingSteps returns the squares next to any of b, in the spare files too.
func kingSteps(b board.Bitboard) board.Bitboard {
	sides := b<<1 | b>>1
	return sides | (b|sides)<<8 | (b|sides)>>8
}

// leapersAttacking returns the pawns and knights that attack s.
func leapersAttacking(g *board.Geometry, s board.Square, north, pawns, knights board.Bitboard) board.Bitboard {
	return (g.PawnAttacks(board.Black, s)&north|g.PawnAttacks(board.White, s)&^north)&pawns | g.KnightAttacks(s)&knights
}

// isAttacked reports whether a piece of colour by attacks s.
func isAttacked(g *board.Geometry, p *board.Position, by board.Color, s board.Square) bool {
	near := leapersAttacking(g, s, Northbound(p), p.ByKind(board.Pawn), p.ByKind(board.Knight)) | g.KingAttacks(s)&p.ByKind(board.King)
	return near&p.ByColor(by) != 0 || sliderAttacks(g, p, s, p.ByColor(by), p.Occupied())
}

// safeSquares returns the squares that the opponent does not attack, with the
// mover's king lifted off the board.
func safeSquares(g *board.Geometry, p *board.Position) board.Bitboard {
	us := p.SideToMove()
	return g.Squares() &^ attacksThrough(g, p, us.Other(), p.Occupied()&^p.Pieces(us, board.King))
}

// Attacks implements [Rules].
func (r *free60Rules) Attacks(p *board.Position, c board.Color) board.Bitboard {
	g := r.geometry()
	return g.Squares() & attacksThrough(g, p, c, p.Occupied())
}

// attacksThrough returns what c attacks if only occupied blocks, and some squares off the board.
func attacksThrough(g *board.Geometry, p *board.Position, c board.Color, occupied board.Bitboard) board.Bitboard {
	return facingAttacks(p.Pieces(c, board.Pawn), Northbound(p)) | pieceAttacks(g, p, p.ByColor(c), occupied)
}

// forfeits reports whether the mover, which has nothing but its king on the
// board, loses by rule 8.
func (r *free60Rules) forfeits(g *board.Geometry, p *board.Position, safe board.Bitboard) bool {
	us := p.SideToMove()
	king := kingSquare(p, us)
	return p.HandSize(us) == 0 || isFencedIn(g.KingAttacks(king), safe, r.goalRow(Northbound(p), king)|p.ByColor(us.Other()))
}

// isFencedIn reports whether a king with these neighbours has no safe way to any exit.
func isFencedIn(neighbours, safe, exits board.Bitboard) bool {
	reached := neighbours & safe
	for reached&exits == 0 {
		grown := (reached | kingSteps(reached)) & safe
		if grown == reached {
			return true
		}
		reached = grown
	}
	return false
}

// goalRow returns the back row that the piece on s faces.
func (r *free60Rules) goalRow(north board.Bitboard, s board.Square) board.Bitboard {
	return r.backRows[north>>(s&63)&1]
}
