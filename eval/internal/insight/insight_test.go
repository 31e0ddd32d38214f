package insight

import (
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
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

func sides(p *board.Position) (white, black *army) {
	bones := new(skeletons)
	bones.build(p)
	white, black = &army{skeleton: &bones.byColor[board.White]}, &army{skeleton: &bones.byColor[board.Black]}
	muster(white, black, movegen.Creation().Homes(), p)
	return white, black
}

func TestTheCacheChangesNoPlane(t *testing.T) {
	cache, homes := new(Cache), movegen.Creation().Homes()
	for _, rules := range []movegen.Rules{movegen.Chess(), movegen.Creation()} {
		for game := range testenv.RandomGames(rules, 20_000) {
			var cached, fresh Planes
			if cached.Fill(cache, homes, game.Position()) != fresh.Fill(nil, homes, game.Position()) || cached != fresh {
				require.Fail(t, "the planes differ", movegen.FormatFEN(rules, game.Position()))
			}
		}
	}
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
		{"nothing defends the rook", "4k3/8/8/4N3/3P4/8/5B1R/4K3 w - -", LoosePlane, "h2"},
		{"the knight is hemmed in, and the pawn is alone", "4k3/8/8/8/7P/1P6/2P5/N3K3 w - -", weakPlane, "a1 h4"},
	} {
		var planes Planes
		planes.Fill(nil, movegen.Creation().Homes(), position(t, c.fen))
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
		assert.Equal(t, uncaught, white.race(black, p.SideToMove())>>(raceBits-2)&1 == 1, fen)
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

func TestHeavensThreats(t *testing.T) {
	// From the low end, the plane has 6 bits on the gate, and then the moves, drops and pieces that would reach the goal.
	type launches struct{ standing, drops, moves int }
	for fen, want := range map[string]launches{
		"***k***/**3**/*5*/7/7/7/*5*/**3**/***K***[] w":      {},
		"***k***/**3**/*5*/7/7/3P3/*2R2*/**3**/***K***[] w":  {standing: 1},
		"***k***/**3**/*5*/7/R6/3P3/*1P3*/**3**/***K***[] w": {moves: 1},
		"***k***/**3**/*5*/7/R6/7/*5*/**3**/***K***[] w":     {},
		"***k***/**3**/*5*/7/R6/7/*5*/**3**/***K***[P] w":    {drops: 1},
	} {
		p, err := movegen.ParseFEN(movegen.Heaven(), fen)
		require.NoError(t, err)
		planes := added(movegen.Heaven(), &p)
		field := func(low, width int) int { return (planes[board.White] >> low & (1<<width - 1)).Count() }
		assert.Equal(t, want, launches{field(17, 2), field(14, 3), field(9, 2)}, fen)
	}
}

func TestAPawnRunsTheWayThatItFaces(t *testing.T) {
	// The low 4 bits have a safe run of 1 to 4 steps, the longest last, and the next 4 any run.
	for fen, want := range map[string]board.Bitboard{
		"5/5/P4/5/2K1k[] w": 0b0100_0100, "5/5/5/P~4/2K1k[] w": 0b1000_1000, "5/1k3/P4/5/2K2[] b": 0b0100_0000, "p4/5/P4/5/2K1k[] w": 0,
	} {
		p, err := movegen.ParseFEN(movegen.ChessFree60(), fen)
		require.NoError(t, err)
		planes := added(movegen.ChessFree60(), &p)
		assert.Equal(t, want, planes[board.White]&0xff, fen)
	}
}

func added(rules movegen.Rules, p *board.Position) []board.Bitboard {
	var one [2]board.Bitboard
	switch {
	case rules.Has(movegen.Lending):
		one, _ = Heaven(p, new(rules.Powers(p)), [2]board.Square{rules.Goalfield(board.White), rules.Goalfield(board.Black)})
	case rules.Has(movegen.Lineups):
		one, _ = ChessFree60(rules.Geometry(), p)
	default:
		var many Planes
		many.Fill(nil, movegen.Creation().Homes(), p)
		return many[:]
	}
	return one[:]
}

func TestNoRowOfFactsOutgrowsItsRoom(t *testing.T) {
	var siege, race, prospects facts
	for game := range testenv.RandomGames(movegen.Chess(), 30_000) {
		p := game.Position()
		white, black := sides(p)
		siege, race = siege|white.siege(black), race|white.race(black, p.SideToMove())
		prospects |= white.prospects(black)
	}
	assert.Equal(t, []int{64 - raceBits, raceBits, 64}, []int{bits.Len64(uint64(siege)), bits.Len64(uint64(race)), bits.Len64(uint64(prospects))})
}

// Networks that people have stored depend on every bit.
func TestThePlanesStayAsNetworksKnowThem(t *testing.T) {
	var digests []string
	for _, rules := range []movegen.Rules{
		movegen.Chess(), movegen.Creation(), movegen.ChessFree60(), testenv.Game("chessfree60-6x6"), movegen.Heaven(), testenv.Game("heaven-b"),
	} {
		digest := crc32.NewIEEE()
		for game := range testenv.RandomGames(rules, 10_000) {
			planes := added(rules, game.Position())
			require.NoError(t, binary.Write(digest, binary.LittleEndian, planes))
		}
		digests = append(digests, hex.EncodeToString(digest.Sum(nil)))
	}
	assert.Equal(t, "2c4d3e6b a9b063eb c23e5e85 1d9d2ae4 e4dbc570 986d3c7f", strings.Join(digests, " "))
}
