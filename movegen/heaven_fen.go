package movegen

import (
	"errors"
	"fmt"

	"conjure/board"
)

const maxHeavenPieces = 14

func (r *heavenRules) readHoldings(p *board.Position, text string) error {
	return readHands(p, text, maxHeavenPieces, "Heaven has in all")
}

func (r *heavenRules) writeHoldings(p *board.Position) string { return writeHands(p) }

func (r *heavenRules) validate(p *board.Position) error {
	if p.ByKind(board.Queen) != 0 || p.InHand(board.White, board.Queen)+p.InHand(board.Black, board.Queen) > 0 {
		return errors.New("there is no queen in Heaven")
	}
	if total := p.Occupied().Count() + p.HandSize(board.White) + p.HandSize(board.Black); total > maxHeavenPieces {
		return fmt.Errorf("there are %d pieces on the board and in hand; Heaven has %d in all", total, maxHeavenPieces)
	}
	if waiting := p.SideToMove().Other(); goalIsTaken(p, waiting) {
		return fmt.Errorf("%s is not to move but already beaten: an enemy piece stands on its goalfield %s",
			waiting, r.geometry().Name(Goalfield(waiting)))
	}
	p.SetCastling(0)
	p.SetEnPassant(board.NoSquare)
	return nil
}
