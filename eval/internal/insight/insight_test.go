package insight

import (
	"math/bits"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

func position(t *testing.T, fen string) *board.Position {
	t.Helper()
	p, err := movegen.ParseFEN(movegen.Creation(), fen)
	require.NoError(t, err)
	return &p
}

func sides(p *board.Position) (white, black *side) {
	white, black = new(side), new(side)
	white.place(p, board.White)
	black.place(p, board.Black)
	white.survey(black)
	black.survey(white)
	return white, black
}

func TestWhitesSquares(t *testing.T) {
	for _, c := range []struct {
		why, fen string
		plane    int
		want     string
	}{
		{"the rear pawn and the opposed one are not passed", "4k3/7p/8/P7/P2P4/6P1/8/4K3 w - -", passedPlane, "d4 a5"},
		{"a pawn in reserve bars the way", "4k3/8/8/P7/3P4/8/8/4K3[8/1p6/8/8] w - -", passedPlane, "d4"},
		{"only the defended knight is safe", "4k3/8/2p5/3n3b/1r6/P7/8/3RK2R w - -", preyPlane, "b4 h5"},
		{"a piece in reserve takes too", "4k3/8/8/8/8/2r5/8/4K3[8/8/8/1N6] w - -", preyPlane, "c3"},
		{"nothing defends the rook", "4k3/8/8/4N3/3P4/8/5B1R/4K3 w - -", loosePlane, "h2"},
		{"the knight is hemmed in, and the pawn is alone", "4k3/8/8/8/7P/1P6/2P5/N3K3 w - -", weakPlane, "a1 h4"},
	} {
		var planes Planes
		planes.Fill(position(t, c.fen))
		var names []string
		for rest := planes[2*c.plane]; rest != 0; rest = rest.Rest() {
			names = append(names, board.Orthodox().Name(rest.First()))
		}
		assert.Equal(t, c.want, strings.Join(names, " "), c.why)
	}
}

func TestTheRuleOfTheSquare(t *testing.T) {
	for fen, uncaught := range map[string]bool{
		"8/8/8/5k2/P7/8/8/K7 w - -": true, "8/8/8/5k2/P7/8/8/K7 b - -": false, "8/8/8/6k1/P7/8/8/K7 b - -": true,
		"8/8/8/8/8/8/P5k1/K7 w - -": true, "8/8/8/8/8/8/P5k1/K7 b - -": false,
	} {
		p := position(t, fen)
		white, black := sides(p)
		assert.Equal(t, uncaught, white.race(black, white.passedPawns(black), p.SideToMove())>>(raceBits-2)&1 == 1, fen)
	}
}

func TestOnlySafeChecksCount(t *testing.T) {
	// The knight checks on f6 or d6, the bishop on b5 or h5, and the rook on a8.
	for fen, knightBishopRookQueen := range map[string]facts{
		"4k3/8/8/8/4N3/8/4B3/R3K3 w - -": 0b1110, "4k3/4p3/8/8/4N3/8/4B3/R3K3 w - -": 0b0110, "4k3/4p3/1n4p1/r7/4N3/8/4B3/R3K3 w - -": 0,
	} {
		white, black := sides(position(t, fen))
		assert.Equal(t, knightBishopRookQueen, white.siege(black)>>(64-raceBits-4), fen)
	}
}

// Networks that people have stored depend on every bit, and a row that outgrew its room would lose some.
func TestTheFactsStayAsNetworksKnowThem(t *testing.T) {
	var siege, race, prospects facts
	var digest board.Bitboard
	for _, rules := range []movegen.Rules{movegen.Chess(), movegen.Creation()} {
		for game := range testenv.RandomGames(rules, 30_000) {
			p := game.Position()
			white, black := sides(p)
			siege, race = siege|white.siege(black), race|white.race(black, white.passedPawns(black), p.SideToMove())
			prospects |= white.prospects(black)
			var planes Planes
			planes.Fill(p)
			for _, plane := range planes {
				digest = (digest ^ digest>>32 ^ plane) * 0x9e3779b97f4a7c15
			}
		}
	}
	assert.Equal(t, []int{64 - raceBits, raceBits, 64}, []int{bits.Len64(uint64(siege)), bits.Len64(uint64(race)), bits.Len64(uint64(prospects))})
	assert.Equal(t, board.Bitboard(0x8209917213d95f6a), digest)
}
