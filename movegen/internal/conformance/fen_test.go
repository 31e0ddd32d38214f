package conformance

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
	"conjure/movegen/internal/fen"
)

const (
	kings       = "4k3/8/8/8/8/8/8/4K3"
	rooks       = "r3k2r/8/8/8/8/8/8/R3K2R"
	setUp5x5    = "4k/4p/5/1P3/2K2"
	emptyHeaven = "***1***/**3**/*5*/7/7/7/*5*/**3**/***1***"
	plainFields = " w - - 0 1"
)

type fenCase struct {
	rules      movegen.Rules
	text, want string
}

// acceptedFENs pairs text as people write it with its canonical form.
var acceptedFENs = []fenCase{
	// Fields left out.
	{chess, rooks + " b KQkq -", rooks + " b KQkq - 0 1"},
	{chess, kings + " b - - 7", kings + " b - - 7 1"},
	{chess, kings + " b", kings + " b - - 0 1"},
	{chess, kings, kings + plainFields},
	{chess, kings + " w - - - -", kings + plainFields},
	{chess, kings + " w - - 0 0", kings + plainFields},
	// EPD tails.
	{chess, kings + ` b - - bm Kd7; id "a;b";`, kings + " b - - 0 1"},
	{chess, kings + " w - - 3 9 ;D1 5 ;D2 25", kings + " w - - 3 9"},
	{chess, kings + " w - - 3 9 D1 5; D2 25;", kings + " w - - 3 9"},
	{chess, kings + ` w - - c1 "a comment";`, kings + plainFields},
	{chess, kings + " w - - acd 12;", kings + plainFields},
	{chess, kings + " b bm Kd7", kings + " b - - 0 1"},
	{chess, kings + " bm Kd2;", kings + plainFields},
	{chess, kings + ";" + strings.Repeat("x", 2*fen.MaxLength), kings + plainFields},
	{free60, setUp5x5 + "[q] w - - 0 9 0/1 RB bm c1c2;", setUp5x5 + "[q] w - - 0 9 0/1 RB"},
	{free60, setUp5x5 + "[q] w - - 0 9 acd 5;", setUp5x5 + "[q] w - - 0 9"},
	// Wrapping, spacing and spelling.
	{chess, `"` + kings + ` b - - 0 1"`, kings + " b - - 0 1"},
	{chess, "'" + kings + "'", kings + plainFields},
	{chess, "\uFEFF “" + kings + "\tB  –\u00a0– 0 1”\r\n", kings + " b - - 0 1"},
	{chess, rooks + " w qkQK", rooks + " w KQkq - 0 1"},
	{chess, rooks + " w HAha", rooks + " w KQkq - 0 1"},
	{chess, "1111k111/8/8/8/8/8/8/4K3[]", kings + plainFields},
	// Pieces off the board.
	{creation, kings, kings + "[8/8/8/8]" + plainFields},
	{creation, kings + "[]", kings + "[8/8/8/8]" + plainFields},
	{free60, setUp5x5, setUp5x5 + "[]" + plainFields},
	{free60, setUp5x5 + "[-]", setUp5x5 + "[]" + plainFields},
	{free60, setUp5x5 + "[qPQ]", setUp5x5 + "[QPq]" + plainFields},
	{free60, setUp5x5 + " [Q] w", setUp5x5 + "[Q]" + plainFields},
	{free60, setUp5x5 + "/qPQ w", setUp5x5 + "[QPq]" + plainFields},
	{heaven, emptyHeaven, emptyHeaven + "[]" + plainFields},
	{heaven, emptyHeaven + "[-]", emptyHeaven + "[]" + plainFields},
	{heaven, emptyHeaven + "[pPkRpK]", emptyHeaven + "[KRPkpp]" + plainFields},
	{heaven, emptyHeaven + "/nR", emptyHeaven + "[Rn]" + plainFields},
	{heaven, emptyHeaven + "/", emptyHeaven + "[]" + plainFields},
	{heavenB, strings.ReplaceAll(heavenStart, "*", "-"), heavenStart},
	// What the board belies.
	{chess, "r3k3/8/8/8/8/8/8/R2K3R w KQkq", "r3k3/8/8/8/8/8/8/R2K3R w q - 0 1"},
	{creation, "8/8/8/8/8/8/8/4K3[r3k3/8/8/7R] w KQkq", "8/8/8/8/8/8/8/4K3[r3k3/8/8/7R] w Kq - 0 1"},
	{chess, kings + " w - e6", kings + plainFields},
	{chess, "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"},
	{chess, "4k3/8/8/3pP3/8/8/8/4K3 w - d3", "4k3/8/8/3pP3/8/8/8/4K3" + plainFields},
	{chess, "4k3/3n4/8/3pP3/8/8/8/4K3 w - d6", "4k3/3n4/8/3pP3/8/8/8/4K3" + plainFields},
	{chess, "k3r3/8/8/3pP3/8/8/8/4K3 w - d6", "k3r3/8/8/3pP3/8/8/8/4K3" + plainFields},
	{heaven, emptyHeaven + " w KQkq e3", emptyHeaven + "[]" + plainFields},
	{free60, "P3k~/5/5/5/K~3p[Qq]", "P~3k/5/5/5/K3p~[Qq]" + plainFields},
	{free60, "4k/4r~/1P~N~2/5/K4[q] w - - 0 1 2/1 -", "4k/4r~/1P~N2/5/K4[q] w - - 0 1 0/1 -"},
	{free60, setUp5x5 + " w - - 0 1 0/0 -", setUp5x5 + "[]" + plainFields},
	{free60, setUp5x5 + " w - - 0 1 0/0 nNrBR", setUp5x5 + "[] w - - 0 1 0/0 rn"},
	// Any mix of kinds, up to the limit.
	{chess, "k7/pp6/8/8/8/8/QQQQQQQQ/QQQQQQQK w", "k7/pp6/8/8/8/8/QQQQQQQQ/QQQQQQQK" + plainFields},
	{free60, "4k/5/5/NNNNN/KNNN1 w", "4k/5/5/NNNNN/KNNN1[]" + plainFields},
	{heaven, emptyHeaven + "[KKKKKKKKKKKKKK]", emptyHeaven + "[KKKKKKKKKKKKKK]" + plainFields},
}

// refusedFENs pairs text with a part of its error.
var refusedFENs = []fenCase{
	{chess, ` "" `, "it is empty"},
	{chess, kings + strings.Repeat(" ", fen.MaxLength), "longer than 4096 bytes"},
	// The board.
	{chess, "4k3/8/8/8/8/8/4K3", "the board has 7 rows; chess has 8"},
	{chess, "4k3/8/8/7/8/8/8/4K3", `rank 5 ("7") is 7 squares long; a row has 8`},
	{chess, "4k3/8/8/8/8/8/8/4K3R", "rank 1 (\"4K3R\") is 9 squares long"},
	{chess, "4k3/8/8/8/3x4/8/8/4K3", "rank 4 holds the unexpected character 'x'"},
	{chess, "4k3/8/8/8/3♘4/8/8/4K3", "unexpected character '♘'"},
	{chess, "4k3/8/8/8/3N~4/8/8/4K3", "unexpected character '~'"},
	{chess, "4k3/8/8/8/*7/8/8/4K3", "a4 is marked as missing"},
	{free60, "4k/5/2~3/5/K4", "unexpected character '~'"},
	{heaven, "P**1***" + emptyHeaven[7:], "a white pawn stands on a9, a square that does not exist"},
	{heaven, emptyHeaven + "[P", "not closed"},
	{heaven, emptyHeaven + "[P2]", "unexpected character '2'"},
	{heaven, emptyHeaven + "[q]", "there is no queen in Heaven"},
	{creation, kings + "[QN]", "the brackets must hold 4 rows"},
	{creation, kings + "[8/8/8/N7]", "a white knight on a1, the home of a white rook"},
	{creation, kings + "[8/8/7/8]", "in the reserve, rank 2"},
	// The fields.
	{chess, kings + " white", `the side to move is "white"`},
	{chess, kings + " w KX", `the castling rights are "KX"`},
	{chess, rooks + " w KQxq - 0 1 ;D1 26", `the castling rights are "KQxq"`},
	{chess, kings + " w - e9", `the en-passant square is "e9"`},
	{chess, kings + " w - ee6 0 1; id x;", `the en-passant square is "ee6"`},
	{chess, kings + " w - - -1 1", `the halfmove clock is "-1"`},
	{chess, kings + " w - - 0 99999999999999999999", "the move number is"},
	{chess, kings + " w - - 0 1 e2e4", `"e2e4" follows the last field`},
	{free60, setUp5x5 + " w - - 0 1 3/0 -", `the run of rook summons is "3/0"`},
	{free60, setUp5x5 + " w - - 0 1 0/0 RQ;", `the promotions chosen are "RQ"`},
	// Positions that cannot be played.
	{chess, "8/8/8/8/8/8/8/4K3", "Black has no king"},
	{chess, "4k3/8/8/8/8/8/8/K3K3", "White has 2 kings"},
	{creation, kings + "[4k3/8/8/8]", "Black has 2 kings"},
	{creation, "8/8/8/8/8/8/8/8[4k3/8/8/8]", "White has no king"},
	{free60, "5/5/5/5/K4[q]", "Black has no king"},
	{free60, "4k/5/5/5/K1K2", "White has 2 kings"},
	{chess, "4k3/8/8/8/8/8/8/K3R3 w", "Black is in check but not to move"},
	{chess, "8/8/8/8/8/8/8/Kk6 w", "Black is in check but not to move"},
	{creation, "K7/8/8/8/8/5k2/8/8[8/8/8/6N1] w", "Black is in check but not to move"},
	{free60, "4k/5/5/5/K3R w", "Black is in check but not to move"},
	{free60, "5/5/5/1P3/2K2[QRBNPPPkqrbnpppp] w", "White has set up and Black has not"},
	{heaven, "***R***" + emptyHeaven[7:] + " w", "Black is not to move but already beaten"},
	{chess, "P3k3/8/8/8/8/8/8/4K3", "the pawn on a8 stands on a back rank"},
	{creation, "4k3/8/8/8/8/8/8/p3K3", "the pawn on a1 stands on a back rank"},
	{free60, setUp5x5 + "[P]", "White's lineup P cannot arise"},
	{free60, setUp5x5 + "[qbnpp]", "Black's lineup qbnpp cannot arise"},
	{free60, setUp5x5 + "[QRRPP]", "cannot arise"},
	{free60, "4k/5/5/5/5[KQ]", "cannot arise"},
	// Too many pieces.
	{chess, "k7/pp6/8/8/8/7N/QQQQQQQQ/QQQQQQQK", "White has 17 pieces; a side has at most 16"},
	{creation, "8/8/8/8/8/n7/8/8[rnbqkbnr/pppppppp/8/4K3]", "Black has 17 pieces"},
	{free60, "4k/5/5/PP3/K4[QRBNPPP]", "White has 10 pieces; a side has at most 9"},
	{heaven, strings.Replace(heavenStart, "[]", "[p]", 1), "there are 15 pieces"},
	{heaven, emptyHeaven + "[" + strings.Repeat("P", 16) + "]", "than the 14"},
	// Another game's shape.
	{chess, creation.StartFEN(), "would fit UCI_Variant creation"},
	{chess, heavenStart, "would fit UCI_Variant heaven or heaven-b"},
	{heaven, chess.StartFEN(), "would fit UCI_Variant chess or creation"},
	{heaven, creation.StartFEN(), "would fit UCI_Variant creation"},
	{creation, free60.StartFEN(), "would fit UCI_Variant chessfree60"},
	{free60, "5k/6/6/6/6/K5", "would fit UCI_Variant chessfree60-6x6"},
	{free60Long, setUp5x5 + "/Qq", "would fit UCI_Variant chessfree60"},
}

func TestAcceptedFENs(t *testing.T) {
	for _, c := range acceptedFENs {
		p, err := movegen.ParseFEN(c.rules, c.text)
		if assert.NoError(t, err, c.text) {
			assert.Equal(t, c.want, movegen.FormatFEN(c.rules, &p), c.text)
		}
	}
}

func TestRefusedFENs(t *testing.T) {
	for _, c := range refusedFENs {
		_, err := movegen.ParseFEN(c.rules, c.text)
		assert.ErrorContains(t, err, c.want, c.text)
	}
}

func TestStartFENsAreCanonical(t *testing.T) {
	for _, r := range variants {
		require.Equal(t, r.StartFEN(), movegen.NewGame(r).FEN())
	}
}

func TestANoteMayFollowAFEN(t *testing.T) {
	for _, r := range movegen.Variants() {
		for _, note := range []string{"; 3 men against one", " (a rook up)", " {won; easily}", "(1)"} {
			p, err := movegen.ParseFEN(r, r.StartFEN()+note)
			require.NoError(t, err)
			assert.Equal(t, r.StartFEN(), movegen.FormatFEN(r, &p))
		}
	}
}

func TestCountersAtTheLimitReadBack(t *testing.T) {
	game, err := movegen.NewGameFromFEN(chess, "7k/8/8/8/8/8/8/KR6 b - - 999999999 999999999")
	require.NoError(t, err)
	require.NoError(t, game.PlayText("h8h7"))
	assert.Equal(t, "8/7k/8/8/8/8/8/KR6 w - - 999999999 999999999", game.FEN())
	p := game.Position()
	p.SetCounters(math.MaxInt, math.MaxInt)
	assert.Equal(t, game.FEN(), movegen.FormatFEN(chess, p))
}
