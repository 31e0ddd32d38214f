package offboard_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/movegen/offboard"
)

func Example() {
	rules := movegen.ChessFree60()
	position, _ := movegen.ParseFEN(rules, "4k/4p/5/1P3/2K2[QRNPPq] w")
	tray := offboard.Of(rules)
	for _, waiting := range tray.Waiting(&position) {
		fmt.Printf("%s %s %d %v\n", waiting.Color, tray.Name(), waiting.Column, slices.Collect(waiting.Kinds.All()))
	}
	// Output:
	// White lineup 4 [rook knight]
	// White lineup 5 [pawn]
	// White lineup 6 [rook knight]
	// White lineup 7 [pawn]
	// White lineup 8 [queen]
	// Black lineup 8 [queen]
}

func TestATrayAccountsForEveryPieceOffTheBoard(t *testing.T) {
	for _, rules := range append(movegen.Variants(), testenv.Amended()...) {
		tray := offboard.Of(rules)
		assert.Equal(t, rules.Has(movegen.Reserves|movegen.Lineups|movegen.Hands), tray.Name() != "", rules.Name())
		for game := range testenv.RandomGames(rules, 200) {
			p, shown := game.Position(), 0
			waiting := tray.Waiting(p)
			for _, w := range waiting {
				shown += w.Count
			}
			require.Equal(t, p.Reserve().Count()+p.HandSize(board.White)+p.HandSize(board.Black), shown, game.FEN())

			var rebuilt board.Position
			for _, slot := range append(tray.Pieces(p, board.White), tray.Pieces(p, board.Black)...) {
				tray.Add(&rebuilt, slot)
			}
			require.Equal(t, waiting, tray.Waiting(&rebuilt), game.FEN())

			for _, m := range game.LegalMoves() {
				if m.Type() == board.Creation || m.Type() == board.Drop {
					source := tray.Source(p, m)
					require.True(t, slices.ContainsFunc(waiting, func(w offboard.Waiting) bool { return w.Slot == source && w.Kinds.Has(m.Kind()) }), game.FEN())
				}
			}
		}
	}
}

func TestEveryListedLineupCanBePlayed(t *testing.T) {
	for name, want := range map[string]int{"chessfree60": 15, "x:chessfree60; pawns = 5": 16} {
		rules := testenv.Game(name)
		lineups := offboard.Of(rules).Lineups()
		assert.Len(t, lineups, want)
		for _, counts := range lineups[1:] {
			p, err := movegen.ParseFEN(rules, "4k/4p/5/5/2K2[] w")
			require.NoError(t, err)
			for kind, count := range counts {
				p.AddToHand(board.NewPiece(board.White, board.Kind(kind)), count)
			}
			_, err = movegen.ParseFEN(rules, movegen.FormatFEN(rules, &p))
			assert.NoError(t, err)
		}
	}
}
