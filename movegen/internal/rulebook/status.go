package rulebook

import (
	"conjure/board"
	"conjure/movegen/internal/design"
)

// Status is a set of facts about a position, from the mover's side. Package movegen describes them.
type Status uint8

// The facts in a [Status].
const (
	Lost Status = 1 << iota
	InCheck
	Threatened
	WinsAtOnce
	Drawn
	NoDraw
	ZugzwangProne
	Menacing
)

// Has reports whether s holds any of the given facts.
func (s Status) Has(facts Status) bool { return s&facts != 0 }

// Assess returns what a search needs to know of p.
func (b *Book) Assess(p *board.Position) (status Status) {
	us := p.SideToMove()
	if b.isInCheck(p, us) {
		status = InCheck | Threatened
	}
	switch {
	case b.defeat(p) != "", b.Endings.Stalemate == design.StalemateLoses && status == 0 && !b.awaitsKing(p) && b.isStuck(p):
		return status | Lost
	case b.kingIsDue(p, us):
		return NoDraw | Threatened
	case b.awaitsKing(p):
		return NoDraw | b.menace(p)
	case b.isOutOfMoves(p) || b.lacksMaterial(p):
		status |= Drawn
	case !b.ForeseesGoals():
	case b.threatensToWin(p, us):
		return WinsAtOnce
	case b.threatensToWin(p, us.Other()):
		return Threatened
	}
	if b.mustSetUp(p, us) {
		return status | Threatened
	}
	officers := p.ByColor(us) &^ (p.ByKind(board.Pawn) | p.ByKind(board.King))
	if b.Kings.Royal && officers|b.reserveOf(p, us)&b.backRow(us) == 0 {
		status |= ZugzwangProne
	}
	return status | b.menace(p)
}

// menace returns [Menacing] if one move might bare the opponent's king, or leave it no square to be created on.
func (b *Book) menace(p *board.Position) Status {
	const fewSquares = 3 // only a queen often takes more with one move
	us, them := p.SideToMove(), p.SideToMove().Other()
	if b.Endings.BareKing != design.ForfeitsNever && p.ByColor(them).Count() <= 2 {
		return Menacing
	}
	if home := p.Reserve() & b.reserves.kings[them]; home != 0 &&
		(b.Creating.HomeBlocks || p.Pieces(us, board.Queen) != 0 || b.Entries(p, home.First()).Count() <= fewSquares) {
		return Menacing
	}
	return 0
}
