package rulebook

import (
	"errors"
	"fmt"
	"math/bits"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/movegen/internal/movelist"
	"conjure/movegen/internal/notation"
)

// advance keeps the targets of a pawn's own moves: those of its kind, and the double step.
func (t *turn) advance(w way, to board.Bitboard) board.Bitboard {
	oneAhead, _ := t.leaps(w)
	if oneAhead == 0 {
		return t.travel(w, to)
	}
	twoAhead, _ := t.leaps(way{w.piece, oneAhead.First()})
	return t.travel(w, to&^twoAhead) | t.doubleStep(w, oneAhead, to&twoAhead)
}

// doubleStep is for a pawn with just one row behind it, over an empty square (Creation Chess, rule 11).
func (t *turn) doubleStep(w way, passed, to board.Bitboard) board.Bitboard {
	if t.explaining {
		t.way = w
	}
	to = t.refuseIf(to, !t.Pawns.DoubleStep, func(a *attempt) error {
		if a.Sentence("doubleStep") == "" {
			return fmt.Errorf("there is no double step in %s", a.FamilyName())
		}
		return a.ruledOut("doubleStep")
	})
	to = t.refuseIf(to, !t.rows[w.piece.Color()][1].Has(w.from), func(a *attempt) error {
		if a.Summoning.Enabled {
			return errors.New("only a pawn with just one row behind it has the double step")
		}
		return errors.New("a pawn has the double step only from its second rank")
	})
	to = t.refuseIf(to, passed&t.occupied != 0, blocked)
	return t.refuse(to, t.occupied, cannotCaptureAhead)
}

// behind returns the square behind s for c. s must not be on c's back row.
func (b *Book) behind(c board.Color, s board.Square) board.Square {
	return b.moves[c.Other()&1][board.Pawn][s&63].First()
}

// isPassedSquare reports whether s is empty, and lies where an enemy pawn would have crossed it by a double step.
func (b *Book) isPassedSquare(p *board.Position, s board.Square) bool {
	us := p.SideToMove()
	return (b.rows[us.Other()][2] &^ p.Occupied()).Has(s) && p.Pieces(us.Other(), board.Pawn).Has(b.behind(us, s))
}

// captureEnPassant adds a pawn's captures en passant. It returns the targets that are not meant as one.
func (t *turn) captureEnPassant(w way, to board.Bitboard) board.Bitboard {
	_, diagonals := t.leaps(w)
	for rest := to & diagonals & t.rows[t.us.Other()][2]; rest != 0 && t.HasOrthodoxPawns(); rest = rest.Rest() {
		if !t.isPassedSquare(t.p, rest.First()) {
			continue
		}
		// Safety comes first, since a position has no en-passant square when that alone forbids the capture.
		capture := board.NewMove(board.EnPassant, w.from, 0, board.NoKind)
		passed := t.keepKingSafe(capture, rest&-rest)
		passed = t.refuseIf(passed, !t.Pawns.EnPassant, func(a *attempt) error { return a.ruledOut("enPassant") })
		passed = t.refuseIf(passed, t.p.EnPassant() != rest.First(), func(a *attempt) error {
			return fmt.Errorf("%s has not just made a double step on the board, so it cannot be captured en passant", a.pieceOn(a.behind(a.us, a.To)))
		})
		if to &^= rest & -rest; t.out.Set != movelist.Quiet {
			t.out.AddEach(capture, t.keepKind(passed))
		}
	}
	return to
}

// passedSquare returns the square that m crosses if it exposes a pawn to capture en passant, or else [board.NoSquare].
func (b *Book) passedSquare(p *board.Position, m board.Move) board.Square {
	us := p.SideToMove()
	if p.Mover(m).Kind() != board.Pawn || !b.rows[us][1].Has(m.From()) || !b.rows[us][3].Has(m.To()) || m.Type() == board.Creation && !b.Creating.EnPassant {
		return board.NoSquare
	}
	return b.behind(us, m.To())
}

// offerEnPassant makes passed the en-passant square, if a capture there would be legal.
func (b *Book) offerEnPassant(p *board.Position, passed board.Square) {
	us, out := p.SideToMove(), movelist.Counting()
	out.From, out.To = b.captures[us.Other()][board.Pawn][passed&63]&p.Pieces(us, board.Pawn), passed.Bitboard()
	if out.From != 0 && b.Pawns.EnPassant && b.Pawns.DoubleStep {
		p.SetEnPassant(passed)
		if b.generate(p, &out); out.Count == 0 {
			p.SetEnPassant(board.NoSquare)
		}
	}
}

// promotionSquares returns where a piece must promote: a pawn, on the row that it faces.
// With a lineup that holds only once the lineup is empty (ChessFree60, rule 7).
func (t *turn) promotionSquares(w way) board.Bitboard {
	if w.piece.Kind() != board.Pawn || t.Pawns.Promotions == 0 || t.Summoning.Enabled && t.p.HandSize(t.us) > 0 ||
		w.piece.Color() != t.us && !t.Pawns.HomewardPromotion {
		return 0
	}
	return t.goalRow(w)
}

// offeredPromotions leaves out the kinds that the mover has used, where it must use all before it repeats one (ChessFree60, rule 7).
func (b *Book) offeredPromotions(p *board.Position) board.KindSet {
	return b.Pawns.Promotions &^ p.Promotions(p.SideToMove())
}

// notePromotions records the kinds that c has used. The set starts afresh when it is full.
func (b *Book) notePromotions(p *board.Position, c board.Color, used board.KindSet) {
	if used == b.Pawns.Promotions || !b.Pawns.PromotionsRotate {
		used = 0
	}
	p.SetPromotions(c, used)
}

// promote adds the promotions on some targets, and returns those where the piece does not promote.
func (t *turn) promote(w way, to board.Bitboard) board.Bitboard {
	promoting := to & t.promotionSquares(w)
	if to &^= promoting; promoting != 0 && t.out.Set != movelist.Quiet {
		kinds := t.offeredPromotions(t.p) & t.wanted.promotions
		promoting = t.refuseIf(promoting, kinds == 0, wrongPromotion)
		promoting = t.refuseIf(promoting, !t.wanted.summons.Has(board.NoKind), emptyLineup)
		for kind := board.King; kind > board.Pawn; kind-- {
			if kinds.Has(kind) {
				t.out.AddEach(board.NewMove(board.Normal, w.from, 0, kind), promoting)
			}
		}
	}
	return t.keepKind(to)
}

func wrongPromotion(a *attempt) error {
	switch offered := a.offeredPromotions(a.p); {
	case a.p.Promotions(a.us).Has(a.Kind):
		return fmt.Errorf("%s has already promoted to a %s, which is not offered again until %s have all been chosen; take %s",
			a.us, a.Kind, phrase.Series(kindNames(a.Pawns.Promotions, ""), "and"), anyOf(offered))
	case a.Kind != board.NoKind:
		return fmt.Errorf("the pawn may become %s, but not a %s", anyOf(offered), a.Kind)
	default:
		best := board.Kind(bits.Len8(uint8(offered)) - 1)
		return fmt.Errorf("the pawn must promote to %s, as in %s", anyOf(offered), notation.FormatMove(a.Game, board.NewMove(board.Normal, a.From, a.To, best)))
	}
}

// keepKind refuses a promotion to a move that earns none.
func (t *turn) keepKind(to board.Bitboard) board.Bitboard {
	return t.refuseIf(to, !t.wanted.promotions.Has(board.NoKind), func(a *attempt) error {
		switch w := ownWay(a.p, a.From); {
		case a.Pawns.Promotions == 0:
			return fmt.Errorf("there is no promotion in %s", a.FamilyName())
		case !a.Summoning.Enabled:
			return errors.New("only a pawn that reaches the last rank promotes")
		case w.piece.Kind() != board.Pawn || !a.goalRow(w).Has(a.To):
			return errors.New("only a pawn that reaches its goal row promotes")
		case a.p.HandSize(a.us) > 0:
			return fmt.Errorf("a pawn promotes only once %s's lineup is empty; until then its crossing earns a summon", a.us)
		default:
			return a.ruledOut("homewardPromotion")
		}
	})
}

// validatePawns refuses a pawn where none can stand, and drops an en-passant square that the board belies.
func (b *Book) validatePawns(p *board.Position) error {
	stray := p.ByKind(board.Pawn) & (b.backRow(board.White) | b.backRow(board.Black))
	if stray != 0 && b.HasOrthodoxPawns() && b.Pawns.Promotions != 0 {
		return fmt.Errorf("the pawn on %s stands on a back rank", b.g.Name(stray.First()))
	}
	passed := p.EnPassant()
	p.SetEnPassant(board.NoSquare)
	// A pawn that moved has left its square empty. One that was created never stood there.
	if passed != board.NoSquare && b.isPassedSquare(p, passed) && (b.Creating.EnPassant || p.At(b.behind(p.SideToMove().Other(), passed)) == board.NoPiece) {
		b.offerEnPassant(p, passed)
	}
	return nil
}
