package rulebook

import (
	"errors"
	"fmt"
	"slices"

	"conjure/board"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/movelist"
	"conjure/movegen/internal/notation"
)

// castlingsOf returns c's castlings, and the bit of the right to the first.
func (b *Book) castlingsOf(c board.Color) (moves []design.CastlingMove, right board.CastlingRights) {
	if b.Castling.Moves == nil {
		return nil, 0
	}
	return b.Castling.Moves[2*c:][:2], board.WhiteKingside << (2 * c)
}

// castlingTo returns the castling that takes a king to a square.
func (b *Book) castlingTo(to board.Square) design.CastlingMove {
	return b.Castling.Moves[slices.IndexFunc(b.Castling.Moves, func(c design.CastlingMove) bool { return c.KingTo == to })]
}

// castle adds the castlings of the king on a square. It returns the targets that are not meant as one.
func (t *turn) castle(from board.Square, to board.Bitboard) board.Bitboard {
	castlings, right := t.castlingsOf(t.us)
	for i, c := range castlings {
		if from != c.King {
			continue
		}
		target := to & c.KingTo.Bitboard() & t.plain
		to &^= c.KingTo.Bitboard()
		target = t.refuseIf(target, !t.Castling.Allowed, func(a *attempt) error { return a.ruledOut("castling") })
		target = t.refuseIf(target, t.p.Castling()&(right<<i) == 0, func(a *attempt) error { return a.lostRight(a.us, a.castlingTo(a.To)) })
		// Creation Chess, rule 12.
		target = t.refuseIf(target, t.p.Reserve().Has(c.Rook), func(a *attempt) error {
			return fmt.Errorf("the rook of %s is still in reserve; castling needs it on the board", a.name(a.castlingTo(a.To).Rook))
		})
		target = t.refuseIf(target, t.g.Between(c.King, c.Rook)&t.occupied != 0, func(a *attempt) error {
			return fmt.Errorf("castling is blocked by %s", a.piecesOn(a.g.Between(a.From, a.castlingTo(a.To).Rook)&a.p.Occupied(), 0))
		})
		if target == 0 {
			continue
		}
		target = t.refuseIf(target, t.isInCheck(t.p, t.us), func(a *attempt) error {
			return fmt.Errorf("the king is in check from %s, so it cannot castle", a.piecesOn(a.Checkers(a.p, a.us)))
		})
		target = t.refuseIf(target, target != 0 && t.keepKingSafe(movelist.From(from), c.RookTo.Bitboard()) == 0, func(a *attempt) error {
			return fmt.Errorf("a king cannot castle through check: %w", exposedKing(a))
		})
		castling := board.NewMove(board.Castling, from, 0, board.NoKind)
		t.out.AddEach(castling, t.keepKind(t.keepKingSafe(castling, target)))
	}
	return to
}

func (b *Book) lostRight(c board.Color, castling design.CastlingMove) error {
	return fmt.Errorf("%s has lost this castling right: the king and the rook of %s must have been on their homes ever since they entered play",
		c, b.g.Name(castling.Rook))
}

// misspeltCastling returns a hint for a king's move onto its own rook, and otherwise nil.
func (a *attempt) misspeltCastling() error {
	castlings, _ := a.castlingsOf(a.us)
	for _, c := range castlings {
		if !a.Enters && a.From == c.King && a.To == c.Rook && a.p.At(a.From) == board.NewPiece(a.us, board.King) && a.p.At(a.To).Kind() == board.Rook {
			return fmt.Errorf("castling is written as the king's two steps, %s%s", a.name(c.King), a.name(c.KingTo))
		}
	}
	return nil
}

// ResolveCastling returns the mover's castling on a wing, or the rule that forbids it.
func (b *Book) ResolveCastling(p *board.Position, queenside bool) (board.Move, error) {
	if !b.Castling.Allowed {
		return board.NoMove, fmt.Errorf("there is no castling in %s", b.Name())
	}
	us := p.SideToMove()
	castlings, right := b.castlingsOf(us)
	c := castlings[0]
	if queenside {
		c, right = castlings[1], right<<1
	}
	switch {
	case p.At(c.King) == board.NewPiece(us, board.King):
		return b.resolve(p, notation.Request{From: c.King, To: c.KingTo, HomeFile: notation.AnyFile})
	case p.Castling()&right != 0:
		return board.NoMove, errors.New("the king is still in reserve; castling needs it on the board")
	default:
		return board.NoMove, b.lostRight(us, c)
	}
}

// LoseCastling takes away the rights that need a king or a rook on one of the disturbed squares.
func LoseCastling(p *board.Position, castlings []design.CastlingMove, disturbed board.Bitboard) {
	rights := p.Castling()
	for i, c := range castlings {
		if disturbed.Has(c.King) || disturbed.Has(c.Rook) {
			rights &^= 1 << i
		}
	}
	p.SetCastling(rights)
}

// validateCastling drops the rights whose king or rook is neither on its square nor in reserve.
func (b *Book) validateCastling(p *board.Position) {
	if !b.Castling.Allowed {
		p.SetCastling(0)
	}
	for i, c := range b.Castling.Moves {
		owner := board.Color(i / 2)
		kings, rooks := p.Pieces(owner, board.King)|p.Reserve(), p.Pieces(owner, board.Rook)|p.Reserve()
		LoseCastling(p, b.Castling.Moves, c.King.Bitboard()&^kings|c.Rook.Bitboard()&^rooks)
	}
}
