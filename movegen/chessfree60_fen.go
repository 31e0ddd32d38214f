package movegen

import (
	"fmt"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
)

const (
	// plainExtras is what the two extra fields are when a FEN leaves them out.
	plainExtras = "0/0 -"
	// promotionLetters is the order of the last field.
	promotionLetters = "RBNrbn"
)

// armySize is the number of a side's pieces, with the king.
func (r *free60Rules) armySize() int {
	if r.amends(fifthPawn) {
		return lineupLength + 2
	}
	return lineupLength + 1
}

func (r *free60Rules) readHoldings(p *board.Position, text string) error {
	return readHands(p, text, r.armySize(), "a side has in ChessFree60")
}

func (r *free60Rules) writeHoldings(p *board.Position) string { return writeHands(p) }

func (r *free60Rules) validate(p *board.Position) error {
	for c := board.White; c <= board.Black; c++ {
		if err := checkArmy(p, c, p.HandSize(c), p.InHand(c, board.King), r.armySize()); err != nil {
			return err
		}
		if !r.lineupCanArise(p, c) {
			return fmt.Errorf("%s's lineup %s cannot arise: after the king%s, pieces enter in the order "+
				"pawn, bishop or knight, pawn, power piece, pawn, power piece, pawn, queen", c, writeHand(p, c), r.either(fifthPawn, " and an extra pawn", ""))
		}
		p.SetTurned(r.settleFacings(p, c, p.Turned()))
		if p.HandSize(c) == 0 {
			p.SetRookRun(c, 0)
		}
	}
	us := p.SideToMove()
	waiting := kingSquare(p, us.Other())
	switch {
	case waiting != board.NoSquare && isAttacked(r.geometry(), p, us, waiting):
		return errWaitingInCheck(p)
	case waiting == board.NoSquare && p.Pieces(us, board.King) != 0:
		return fmt.Errorf("%s has set up and %s has not, so it cannot be %[1]s's turn", us, us.Other())
	}
	p.SetCastling(0)
	p.SetEnPassant(board.NoSquare)
	return nil
}

// lineupCanArise reports whether c's hand is a tail of the lineup.
func (r *free60Rules) lineupCanArise(p *board.Position, c board.Color) bool {
	count := func(kind board.Kind) int { return p.InHand(c, kind) }
	left := p.HandSize(c) - count(board.King)
	const lastWithRook = 5 // the rook is first offered as the fourth of eight
	return (count(board.King) == 1) == (left == r.armySize()-1) &&
		count(board.Pawn) == left/2+left/(lineupLength+1) && count(board.Queen) == min(left, 1) &&
		max(count(board.Rook), count(board.Bishop), count(board.Knight)) <= 1 &&
		(left < lastWithRook || count(board.Rook) == 1)
}

// readRookRuns reads a field such as "1/0".
func readRookRuns(p *board.Position, field string) error {
	white, black, _ := strings.Cut(field, "/")
	for c, run := range [...]string{white, black} {
		if len(run) != 1 || run[0] < '0' || run[0] > '0'+maxRookRun {
			return fmt.Errorf("the run of rook summons is %s; expected White/Black, each 0 to 2", phrase.Quote(field))
		}
		p.SetRookRun(board.Color(c), int(run[0]-'0'))
	}
	return nil
}

// readPromotions reads a field such as "Rbn".
func readPromotions(p *board.Position, field string) error {
	if field == "-" {
		return nil
	}
	var chosen [2]board.KindSet
	for _, letter := range field {
		if !strings.ContainsRune(promotionLetters, letter) {
			return fmt.Errorf("the promotions chosen are %s; expected - or letters from %s", phrase.Quote(field), promotionLetters)
		}
		piece := board.PieceFromLetter(byte(letter))
		chosen[piece.Color()] |= piece.Kind().Set()
	}
	choosePromotions(p, board.White, chosen[board.White])
	choosePromotions(p, board.Black, chosen[board.Black])
	return nil
}

// writeExtras returns the two extra fields with a leading space, or nothing if
// they are plain, as they always are in the other games.
func writeExtras(p *board.Position) string {
	var chosen []byte
	for _, letter := range []byte(promotionLetters) {
		if piece := board.PieceFromLetter(letter); p.Promotions(piece.Color()).Has(piece.Kind()) {
			chosen = append(chosen, letter)
		}
	}
	extras := fmt.Sprintf("%d/%d %s", p.RookRun(board.White), p.RookRun(board.Black), orDash(chosen))
	if extras == plainExtras {
		return ""
	}
	return " " + extras
}
