package fen

import (
	"fmt"
	"strings"

	"conjure/board"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/notation"
)

// hasHands reports whether the brackets list pieces by their letters, as for a hand or a lineup.
func hasHands(game *design.Game) bool { return game.Dropping.Enabled || game.Summoning.Enabled }

// readHands reads the letters of both hands, in any order.
func readHands(game *design.Game, p *board.Position, text string) error {
	limit, whose := game.Army.Size, "a side has in "+game.FamilyName()
	if game.Dropping.Enabled {
		limit, whose = 2*limit, game.FamilyName()+" has in all"
	}
	for _, letter := range text {
		piece := pieceFromRune(letter)
		if piece == board.NoPiece {
			return fmt.Errorf("the pieces off the board include the unexpected character %q", letter)
		}
		if p.HandSize(piece.Color()) == limit {
			return fmt.Errorf("%s has more pieces off the board than the %d that %s", piece.Color(), limit, whose)
		}
		p.AddToHand(piece, 1)
	}
	return nil
}

// reserveRanks returns the ranks that the brackets show, in their order: each side's first two.
func reserveRanks(game *design.Game) [4]int {
	return [4]int{game.Board.Ranks - 1, game.Board.Ranks - 2, 1, 0}
}

// readReserves reads rows that show each uncreated piece on its home.
func readReserves(game *design.Game, p *board.Position, text string) error {
	rows, ranks := strings.Split(text, "/"), reserveRanks(game)
	if len(rows) != len(ranks) {
		return fmt.Errorf("the brackets must hold 4 rows (ranks %d, %d, 2 and 1), not %d", ranks[0]+1, ranks[1]+1, len(rows))
	}
	var shown board.Position
	for i, row := range rows {
		if err := readRow(game, &shown, ranks[i], row); err != nil {
			return fmt.Errorf("in the reserve, %w", err)
		}
	}
	if shown.Occupied() != 0 && !game.Creating.Enabled {
		return fmt.Errorf("%s has no reserves; this FEN would fit UCI_Variant %s", game.Name(), design.Creation.Name())
	}
	for rest := shown.Occupied(); rest != 0; rest = rest.Rest() {
		if home, native := rest.First(), game.Creating.Homes[rest.First()]; shown.At(home) != native {
			return fmt.Errorf("the reserve has a %s on %s, the home of a %s",
				notation.PieceName(shown.At(home)), game.Geometry().Name(home), notation.PieceName(native))
		}
	}
	p.SetReserve(shown.Occupied())
	return nil
}

// writeHoldings returns the brackets, or nothing in a game that keeps no piece off the board.
func writeHoldings(game *design.Game, p *board.Position) string {
	switch {
	case hasHands(game):
		return "[" + notation.FormatHand(p, board.White) + notation.FormatHand(p, board.Black) + "]"
	case !game.Creating.Enabled:
		return ""
	}
	var shown board.Position
	for rest := p.Reserve(); rest != 0; rest = rest.Rest() {
		shown.Put(game.Creating.Homes[rest.First()], rest.First())
	}
	var rows []string
	for _, rank := range reserveRanks(game) {
		rows = append(rows, writeRow(game.Geometry(), &shown, rank))
	}
	return "[" + strings.Join(rows, "/") + "]"
}
