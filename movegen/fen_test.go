package movegen

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	kings       = "4k3/8/8/8/8/8/8/4K3"
	rooks       = "r3k2r/8/8/8/8/8/8/R3K2R"
	setUp5x5    = "4k/4p/5/1P3/2K2"
	emptyHeaven = "***1***/**3**/*5*/7/7/7/*5*/**3**/***1***"
	plainFields = " w - - 0 1"
)

type fenCase struct {
	rules      Rules
	text, want string
}

// acceptedFENs pairs text as people write it with its canonical form.
var acceptedFENs = []fenCase{
	// Fields left out.
	{Chess(), rooks + " b KQkq -", rooks + " b KQkq - 0 1"},
	{Chess(), kings + " b - - 7", kings + " b - - 7 1"},
	{Chess(), kings + " b", kings + " b - - 0 1"},
	{Chess(), kings, kings + plainFields},
	{Chess(), kings + " w - - - -", kings + plainFields},
	{Chess(), kings + " w - - 0 0", kings + plainFields},
	// EPD tails.
	{Chess(), kings + ` b - - bm Kd7; id "a;b";`, kings + " b - - 0 1"},
	{Chess(), kings + " w - - 3 9 ;D1 5 ;D2 25", kings + " w - - 3 9"},
	{Chess(), kings + " w - - 3 9 D1 5; D2 25;", kings + " w - - 3 9"},
	{Chess(), kings + ` w - - c1 "a comment";`, kings + plainFields},
	{Chess(), kings + " w - - acd 12;", kings + plainFields},
	{Chess(), kings + " b bm Kd7", kings + " b - - 0 1"},
	{Chess(), kings + " bm Kd2;", kings + plainFields},
	{Chess(), kings + ";" + strings.Repeat("x", 2*maxFENLength), kings + plainFields},
	{ChessFree60(), setUp5x5 + "[q] w - - 0 9 0/1 RB bm c1c2;", setUp5x5 + "[q] w - - 0 9 0/1 RB"},
	{ChessFree60(), setUp5x5 + "[q] w - - 0 9 acd 5;", setUp5x5 + "[q] w - - 0 9"},
	// Wrapping, spacing and spelling.
	{Chess(), `"` + kings + ` b - - 0 1"`, kings + " b - - 0 1"},
	{Chess(), "'" + kings + "'", kings + plainFields},
	{Chess(), "\uFEFF “" + kings + "\tB  –\u00a0– 0 1”\r\n", kings + " b - - 0 1"},
	{Chess(), rooks + " w qkQK", rooks + " w KQkq - 0 1"},
	{Chess(), rooks + " w HAha", rooks + " w KQkq - 0 1"},
	{Chess(), "1111k111/8/8/8/8/8/8/4K3[]", kings + plainFields},
	// Pieces off the board.
	{Creation(), kings, kings + "[8/8/8/8]" + plainFields},
	{Creation(), kings + "[]", kings + "[8/8/8/8]" + plainFields},
	{ChessFree60(), setUp5x5, setUp5x5 + "[]" + plainFields},
	{ChessFree60(), setUp5x5 + "[-]", setUp5x5 + "[]" + plainFields},
	{ChessFree60(), setUp5x5 + "[qPQ]", setUp5x5 + "[QPq]" + plainFields},
	{ChessFree60(), setUp5x5 + " [Q] w", setUp5x5 + "[Q]" + plainFields},
	{ChessFree60(), setUp5x5 + "/qPQ w", setUp5x5 + "[QPq]" + plainFields},
	{Heaven(), emptyHeaven, emptyHeaven + "[]" + plainFields},
	{Heaven(), emptyHeaven + "[-]", emptyHeaven + "[]" + plainFields},
	{Heaven(), emptyHeaven + "[pPkRpK]", emptyHeaven + "[KRPkpp]" + plainFields},
	{Heaven(), emptyHeaven + "/nR", emptyHeaven + "[Rn]" + plainFields},
	{Heaven(), emptyHeaven + "/", emptyHeaven + "[]" + plainFields},
	{HeavenB(), strings.ReplaceAll(heavenStart, "*", "-"), heavenStart},
	// What the board belies.
	{Chess(), "r3k3/8/8/8/8/8/8/R2K3R w KQkq", "r3k3/8/8/8/8/8/8/R2K3R w q - 0 1"},
	{Creation(), "8/8/8/8/8/8/8/4K3[r3k3/8/8/7R] w KQkq", "8/8/8/8/8/8/8/4K3[r3k3/8/8/7R] w Kq - 0 1"},
	{Chess(), kings + " w - e6", kings + plainFields},
	{Chess(), "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"},
	{Chess(), "4k3/8/8/3pP3/8/8/8/4K3 w - d3", "4k3/8/8/3pP3/8/8/8/4K3" + plainFields},
	{Chess(), "4k3/3n4/8/3pP3/8/8/8/4K3 w - d6", "4k3/3n4/8/3pP3/8/8/8/4K3" + plainFields},
	{Chess(), "k3r3/8/8/3pP3/8/8/8/4K3 w - d6", "k3r3/8/8/3pP3/8/8/8/4K3" + plainFields},
	{Heaven(), emptyHeaven + " w KQkq e3", emptyHeaven + "[]" + plainFields},
	{ChessFree60(), "P3k~/5/5/5/K~3p[Qq]", "P~3k/5/5/5/K3p~[Qq]" + plainFields},
	{ChessFree60(), "4k/4r~/1P~N~2/5/K4[q] w - - 0 1 2/1 -", "4k/4r~/1P~N2/5/K4[q] w - - 0 1 0/1 -"},
	{ChessFree60(), setUp5x5 + " w - - 0 1 0/0 -", setUp5x5 + "[]" + plainFields},
	{ChessFree60(), setUp5x5 + " w - - 0 1 0/0 nNrBR", setUp5x5 + "[] w - - 0 1 0/0 rn"},
	// Any mix of kinds, up to the limit.
	{Chess(), "k7/pp6/8/8/8/8/QQQQQQQQ/QQQQQQQK w", "k7/pp6/8/8/8/8/QQQQQQQQ/QQQQQQQK" + plainFields},
	{ChessFree60(), "4k/5/5/NNNNN/KNNN1 w", "4k/5/5/NNNNN/KNNN1[]" + plainFields},
	{Heaven(), emptyHeaven + "[KKKKKKKKKKKKKK]", emptyHeaven + "[KKKKKKKKKKKKKK]" + plainFields},
}

// refusedFENs pairs text with a part of its error.
var refusedFENs = []fenCase{
	{Chess(), ` "" `, "it is empty"},
	{Chess(), kings + strings.Repeat(" ", maxFENLength), "longer than 4096 bytes"},
	// The board.
	{Chess(), "4k3/8/8/8/8/8/4K3", "the board has 7 rows; chess has 8"},
	{Chess(), "4k3/8/8/7/8/8/8/4K3", `rank 5 ("7") is 7 squares long; a row has 8`},
	{Chess(), "4k3/8/8/8/8/8/8/4K3R", "rank 1 (\"4K3R\") is 9 squares long"},
	{Chess(), "4k3/8/8/8/3x4/8/8/4K3", "rank 4 holds the unexpected character 'x'"},
	{Chess(), "4k3/8/8/8/3♘4/8/8/4K3", "unexpected character '♘'"},
	{Chess(), "4k3/8/8/8/3N~4/8/8/4K3", "unexpected character '~'"},
	{Chess(), "4k3/8/8/8/*7/8/8/4K3", "a4 is marked as missing"},
	{ChessFree60(), "4k/5/2~3/5/K4", "unexpected character '~'"},
	{Heaven(), "P**1***" + emptyHeaven[7:], "a white pawn stands on a9, a square that does not exist"},
	{Heaven(), emptyHeaven + "[P", "not closed"},
	{Heaven(), emptyHeaven + "[P2]", "unexpected character '2'"},
	{Heaven(), emptyHeaven + "[q]", "there is no queen in Heaven"},
	{Creation(), kings + "[QN]", "the brackets must hold 4 rows"},
	{Creation(), kings + "[8/8/8/N7]", "a white knight on a1, the home of a white rook"},
	{Creation(), kings + "[8/8/7/8]", "in the reserve, rank 2"},
	// The fields.
	{Chess(), kings + " white", `the side to move is "white"`},
	{Chess(), kings + " w KX", `the castling rights are "KX"`},
	{Chess(), rooks + " w KQxq - 0 1 ;D1 26", `the castling rights are "KQxq"`},
	{Chess(), kings + " w - e9", `the en-passant square is "e9"`},
	{Chess(), kings + " w - ee6 0 1; id x;", `the en-passant square is "ee6"`},
	{Chess(), kings + " w - - -1 1", `the halfmove clock is "-1"`},
	{Chess(), kings + " w - - 0 99999999999999999999", "the move number is"},
	{Chess(), kings + " w - - 0 1 e2e4", `"e2e4" follows the last field`},
	{ChessFree60(), setUp5x5 + " w - - 0 1 3/0 -", `the run of rook summons is "3/0"`},
	{ChessFree60(), setUp5x5 + " w - - 0 1 0/0 RQ;", `the promotions chosen are "RQ"`},
	// Positions that cannot be played.
	{Chess(), "8/8/8/8/8/8/8/4K3", "Black has no king"},
	{Chess(), "4k3/8/8/8/8/8/8/K3K3", "White has 2 kings"},
	{Creation(), kings + "[4k3/8/8/8]", "Black has 2 kings"},
	{Creation(), "8/8/8/8/8/8/8/8[4k3/8/8/8]", "White has no king"},
	{ChessFree60(), "5/5/5/5/K4[q]", "Black has no king"},
	{ChessFree60(), "4k/5/5/5/K1K2", "White has 2 kings"},
	{Chess(), "4k3/8/8/8/8/8/8/K3R3 w", "Black is in check but not to move"},
	{Chess(), "8/8/8/8/8/8/8/Kk6 w", "Black is in check but not to move"},
	{Creation(), "K7/8/8/8/8/5k2/8/8[8/8/8/6N1] w", "Black is in check but not to move"},
	{ChessFree60(), "4k/5/5/5/K3R w", "Black is in check but not to move"},
	{ChessFree60(), "5/5/5/1P3/2K2[QRBNPPPkqrbnpppp] w", "White has set up and Black has not"},
	{Heaven(), "***R***" + emptyHeaven[7:] + " w", "Black is not to move but already beaten"},
	{Chess(), "P3k3/8/8/8/8/8/8/4K3", "the pawn on a8 stands on a back rank"},
	{Creation(), "4k3/8/8/8/8/8/8/p3K3", "the pawn on a1 stands on a back rank"},
	{ChessFree60(), setUp5x5 + "[P]", "White's lineup P cannot arise"},
	{ChessFree60(), setUp5x5 + "[qbnpp]", "Black's lineup qbnpp cannot arise"},
	{ChessFree60(), setUp5x5 + "[QRRPP]", "cannot arise"},
	{ChessFree60(), "4k/5/5/5/5[KQ]", "cannot arise"},
	// Too many pieces.
	{Chess(), "k7/pp6/8/8/8/7N/QQQQQQQQ/QQQQQQQK", "White has 17 pieces; a side has at most 16"},
	{Creation(), "8/8/8/8/8/n7/8/8[rnbqkbnr/pppppppp/8/4K3]", "Black has 17 pieces"},
	{ChessFree60(), "4k/5/5/PP3/K4[QRBNPPP]", "White has 10 pieces; a side has at most 9"},
	{Heaven(), strings.Replace(heavenStart, "[]", "[p]", 1), "there are 15 pieces"},
	{Heaven(), emptyHeaven + "[" + strings.Repeat("P", 16) + "]", "than the 14"},
	// Another game's shape.
	{Chess(), Creation().StartFEN(), "would fit UCI_Variant creation"},
	{Chess(), heavenStart, "would fit UCI_Variant heaven or heaven-b"},
	{Heaven(), Chess().StartFEN(), "would fit UCI_Variant chess or creation"},
	{Heaven(), Creation().StartFEN(), "would fit UCI_Variant creation"},
	{Creation(), ChessFree60().StartFEN(), "would fit UCI_Variant chessfree60"},
	{ChessFree60(), "5k/6/6/6/6/K5", "would fit UCI_Variant chessfree60-6x6"},
	{ChessFree60Long(), setUp5x5 + "/Qq", "would fit UCI_Variant chessfree60"},
}

func TestAcceptedFENs(t *testing.T) {
	for _, c := range acceptedFENs {
		p, err := ParseFEN(c.rules, c.text)
		if assert.NoError(t, err, c.text) {
			assert.Equal(t, c.want, FormatFEN(c.rules, &p), c.text)
		}
	}
}

func TestRefusedFENs(t *testing.T) {
	for _, c := range refusedFENs {
		_, err := ParseFEN(c.rules, c.text)
		assert.ErrorContains(t, err, c.want, c.text)
	}
}

func TestStartFENsAreCanonical(t *testing.T) {
	for _, r := range variants {
		require.Equal(t, r.StartFEN(), NewGame(r).FEN())
	}
}

func TestANoteMayFollowAFEN(t *testing.T) {
	for _, r := range Variants() {
		for _, note := range []string{"; 3 men against one", " (a rook up)", " {won; easily}", "(1)"} {
			p, err := ParseFEN(r, r.StartFEN()+note)
			require.NoError(t, err)
			assert.Equal(t, r.StartFEN(), FormatFEN(r, &p))
		}
	}
}

func TestCountersAtTheLimitReadBack(t *testing.T) {
	game, err := NewGameFromFEN(Chess(), "7k/8/8/8/8/8/8/KR6 b - - 999999999 999999999")
	require.NoError(t, err)
	require.NoError(t, game.PlayText("h8h7"))
	assert.Equal(t, "8/7k/8/8/8/8/8/KR6 w - - 999999999 999999999", game.FEN())
	p := game.Position()
	p.SetCounters(math.MaxInt, math.MaxInt)
	assert.Equal(t, game.FEN(), FormatFEN(Chess(), p))
}
