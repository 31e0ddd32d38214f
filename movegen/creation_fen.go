package movegen

import (
	"fmt"
	"strings"

	"conjure/board"
)

// reserveRanks are the ranks that a FEN's brackets show, in their order.
var reserveRanks = [...]int{7, 6, 1, 0}

const maxCreationPieces = 16

func (r *creationRules) readHoldings(p *board.Position, text string) error {
	if text == "" {
		return nil
	}
	rows := strings.Split(text, "/")
	if len(rows) != len(reserveRanks) {
		return fmt.Errorf("the brackets must hold 4 rows (ranks 8, 7, 2 and 1), not %d", len(rows))
	}
	var shown board.Position
	for i, row := range rows {
		if err := readRow(r, &shown, reserveRanks[i], row); err != nil {
			return fmt.Errorf("in the reserve, %w", err)
		}
	}
	for rest := shown.Occupied(); rest != 0; rest = rest.Rest() {
		if home := rest.First(); shown.At(home) != Native(home) {
			return fmt.Errorf("the reserve has a %s on %s, the home of a %s",
				describe(shown.At(home)), r.geometry().Name(home), describe(Native(home)))
		}
	}
	if shown.Occupied() != 0 && !r.Has(Reserves) {
		return fmt.Errorf("%s has no reserves; this FEN would fit UCI_Variant %s", r.Name(), creation.Name())
	}
	p.SetReserve(shown.Occupied())
	return nil
}

func (r *creationRules) writeHoldings(p *board.Position) string {
	if !r.Has(Reserves) {
		return ""
	}
	var shown board.Position
	for rest := p.Reserve(); rest != 0; rest = rest.Rest() {
		shown.Put(Native(rest.First()), rest.First())
	}
	rows := make([]string, len(reserveRanks))
	for i, rank := range reserveRanks {
		rows[i] = writeRow(r.geometry(), &shown, rank)
	}
	return "[" + strings.Join(rows, "/") + "]"
}

func (r *creationRules) validate(p *board.Position) error {
	if err := r.validatePieces(p); err != nil {
		return err
	}
	us := p.SideToMove()
	if bothKingsInPlay(p) && checks(r.geometry(), p, us, kingSquare(p, us.Other()), p.Occupied()) {
		return errWaitingInCheck(p)
	}
	if to := p.EnPassant(); to != board.NoSquare && (!r.followsDoubleStep(p, to) || enPassantCapturers(p, to) == 0) {
		p.SetEnPassant(board.NoSquare)
	}
	return nil
}

// validatePieces does the part of validate that no attack bears on.
func (r *creationRules) validatePieces(p *board.Position) error {
	for c := board.White; c <= board.Black; c++ {
		uncreated := reserveOf(p, c)
		if err := checkArmy(p, c, uncreated.Count(), (uncreated & kingHomes).Count(), maxCreationPieces); err != nil {
			return err
		}
	}
	if stray := p.ByKind(board.Pawn) & backRanks; stray != 0 {
		return fmt.Errorf("the pawn on %s stands on a back rank", r.geometry().Name(stray.First()))
	}
	for _, c := range castlings {
		for _, home := range [...]board.Square{c.king, c.rook} {
			if r.amends(noCastling) || !p.Reserve().Has(home) && p.At(home) != Native(home) {
				loseCastling(p, home.Bitboard())
			}
		}
	}
	return nil
}

// followsDoubleStep reports whether an enemy pawn can just have passed over s.
func (r *creationRules) followsDoubleStep(p *board.Position, s board.Square) bool {
	us, passed := p.SideToMove(), s.Bitboard()
	vacated := shift(passed, forward(us))
	if r.amends(enPassantOnCreation) { // a created pawn has never stood on its home
		vacated = 0
	}
	return ownRank(us, 6).Has(s) && (passed|vacated)&p.Occupied() == 0 && shift(passed, -forward(us))&p.Pieces(us.Other(), board.Pawn) != 0
}
