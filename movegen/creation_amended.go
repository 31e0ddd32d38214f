package movegen

import (
	"errors"

	"conjure/board"
)

// amendedCreation is Creation Chess or chess with some rulings changed. Check
// and pin masks cannot follow them all, so it tries out the moves that are in doubt.
type amendedCreation struct{ creationRules }

func (*creationRules) redescribed(d description) Rules {
	if !d.amends(^noCastling) { // rights that no position has need no other generator
		return &creationRules{d}
	}
	return &amendedCreation{creationRules{d}}
}

// Generate implements [Rules].
func (r *amendedCreation) Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move {
	s := listing(set, buffer)
	r.generate(p, &s)
	return s.listed()
}

// Count implements [Rules].
func (r *amendedCreation) Count(p *board.Position) int {
	s := counting()
	r.generate(p, &s)
	return s.count
}

// CountTwoPlies implements [Rules].
func (r *amendedCreation) CountTwoPlies(p *board.Position, buffer *MoveBuffer) (leaves int) {
	var next board.Position
	for _, m := range r.Generate(p, All, buffer) {
		r.Play(&next, p, m)
		leaves += r.Count(&next)
	}
	return leaves
}

// IsLegal implements [Rules].
func (r *amendedCreation) IsLegal(p *board.Position, m board.Move) bool {
	var room siblings
	s := probing(m, &room)
	r.generate(p, &s)
	return s.found(m)
}

// Play implements [Rules].
func (r *amendedCreation) Play(next, p *board.Position, m board.Move) {
	exposed := isDoubleStep(p, m) && (m.Type() == board.Normal || r.amends(enPassantOnCreation))
	r.creationRules.Play(next, p, m)
	if next.SetEnPassant(board.NoSquare); exposed {
		r.offerEnPassant(next, (m.From()+m.To())/2)
	}
}

func isDoubleStep(p *board.Position, m board.Move) bool {
	return m.From()^m.To() == 16 && p.Mover(m).Kind() == board.Pawn
}

// offerEnPassant makes passed the en-passant square, if a capture there would be legal.
func (r *amendedCreation) offerEnPassant(p *board.Position, passed board.Square) {
	if s := (sink{from: pawnsAttacking(p, passed), to: passed.Bitboard()}); s.from != 0 && !r.amends(noEnPassant|noDoubleStep) {
		p.SetEnPassant(passed)
		if r.generate(p, &s); s.count == 0 {
			p.SetEnPassant(board.NoSquare)
		}
	}
}

// Assess implements [Rules].
func (r *amendedCreation) Assess(p *board.Position) Status {
	us := p.SideToMove()
	if !bothKingsInPlay(p) {
		switch {
		case r.hasNoKingSquare(p):
			return Lost
		case kingIsDue(p, us):
			return NoDraw | Threatened
		case kingIsCornered(p, us.Other()) || r.amends(homeBlocks):
			return NoDraw | Menacing
		default:
			return NoDraw
		}
	}
	status := r.creationRules.Assess(p) &^ (InCheck | Threatened)
	if r.amends(stalemateLoses) && !r.isOutOfMoves(p) && p.Occupied() != p.ByKind(board.King) {
		status &^= Drawn // any piece may help to stalemate
	}
	if r.isExposed(p, us) {
		return status | InCheck | Threatened
	}
	if r.amends(stalemateLoses) && r.isStuck(p) {
		return Lost
	}
	return status
}

// isStuck asks the pawns first, since they are quick to count and seldom all blocked.
func (r *amendedCreation) isStuck(p *board.Position) bool {
	s := sink{from: p.ByKind(board.Pawn), to: everywhere}
	r.generate(p, &s)
	return s.count == 0 && r.Count(p) == 0
}

func (r *amendedCreation) hasNoKingSquare(p *board.Position) bool {
	us := p.SideToMove()
	return p.Reserve().Has(kingHome(us)) && (!r.amends(kingSquareOnlyWhenDue) || kingIsDue(p, us)) && r.entries(p, kingHome(us)) == 0
}

func (r *amendedCreation) lossReason(p *board.Position) Reason {
	if bothKingsInPlay(p) {
		return Stalemate
	}
	return NoKingSquare
}

func (r *amendedCreation) canWin(p *board.Position, c board.Color) bool {
	return r.creationRules.canWin(p, c) || r.amends(stalemateLoses) && p.Occupied()|p.Reserve() != p.ByKind(board.King)
}

func (r *amendedCreation) validate(p *board.Position) error {
	if err := r.validatePieces(p); err != nil {
		return err
	}
	if r.isExposed(p, p.SideToMove().Other()) {
		if bothKingsInPlay(p) {
			return errWaitingInCheck(p)
		}
		return errors.New("the lone king is attacked, which these rules never allow")
	}
	passed := p.EnPassant()
	if p.SetEnPassant(board.NoSquare); passed != board.NoSquare && r.followsDoubleStep(p, passed) {
		r.offerEnPassant(p, passed)
	}
	return nil
}
