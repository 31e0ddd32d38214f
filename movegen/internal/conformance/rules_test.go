package conformance

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"conjure/movegen"
)

// ruleCase shows one rule or ruling at work. The numbers are those of docs/rules.md.
type ruleCase struct {
	rule    string
	fen     string            // where play begins; empty for the start position
	play    string            // moves made before the checks below
	reaches string            // the FEN then
	only    map[string]string // all the legal moves with some beginning
	allows  string            // some legal moves
	refuses map[string]string // moves, with a part of the reason
	result  string
}

type (
	byPrefix = map[string]string
	because  = map[string]string
)

func runRuleCases(t *testing.T, r movegen.Rules, cases []ruleCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.rule, func(t *testing.T) {
			g := setUp(t, r, c.fen, strings.Fields(c.play)...)
			if c.reaches != "" {
				assert.Equal(t, c.reaches, g.FEN())
			}
			if c.result != "" {
				assert.Equal(t, c.result, g.Result().String())
			}
			for prefix, want := range c.only {
				assert.Equal(t, want, movesStartingWith(g, prefix))
			}
			assert.Subset(t, legalTexts(g), strings.Fields(c.allows))
			for text, reason := range c.refuses {
				_, err := movegen.ParseMove(r, g.Position(), text)
				assert.ErrorContains(t, err, reason, text)
			}
		})
	}
}

func movesStartingWith(g *movegen.Game, prefix string) string {
	var found []string
	for _, text := range legalTexts(g) {
		if strings.HasPrefix(text, prefix) {
			found = append(found, text)
		}
	}
	return strings.Join(found, " ")
}

const knightsOutAndBack = "g1f3 g8f6 f3g1 f6g8 "

func TestChessRules(t *testing.T) {
	runRuleCases(t, chess, []ruleCase{
		{rule: "how pieces move", refuses: because{
			"e4e5":      "there is no piece on e4",
			"e7e5":      "the pawn on e7 is Black's, and it is White's turn",
			"e2e2":      "must leave its square",
			"d1d2":      "White's own pawn stands on d2",
			"b1b3":      "a knight cannot go from b1 to b3",
			"f1c4":      "blocked by the pawn on e2",
			"e2d3":      "a pawn goes diagonally only to capture, and d3 is empty",
			"e2e4q":     "only a pawn that reaches the last rank promotes",
			"0000":      "there is no passing in chess",
			"N@f3":      "no piece enters the board in chess",
			"e2e4,N@e2": "there are no summons in chess",
		}},
		{rule: "pawns", play: "e2e4 e7e5 a2a3 a7a6", refuses: because{
			"e4e5": "a pawn cannot capture straight ahead",
			"a3a5": "the double step only from its second rank",
			"a3a2": "a pawn cannot go from a3 to a2",
		}},
		{rule: "check", fen: "4r1k1/8/8/8/8/8/P7/4K3 w", refuses: because{
			"a2a3": "the king is in check from the rook on e8, and would stay in check",
			"e1e2": "on e2 the king would be in check from the rook on e8",
		}},
		{rule: "pins", fen: "6k1/8/8/8/1b6/2N5/8/4K3 w", refuses: because{"c3d5": "the knight on c3 is pinned to its king by the bishop on b4"}},
		{rule: "promotion", fen: "7k/P7/8/8/8/8/8/4K3 w", only: byPrefix{"a7": "a7a8b a7a8n a7a8q a7a8r"}, refuses: because{
			"a7a8":  "the pawn must promote to a queen, a rook, a bishop or a knight, as in a7a8q",
			"a7a8k": "but not a king",
		}},
		{rule: "castling moves the rook", fen: "r3k2r/8/8/8/8/8/8/R3K2R w KQkq", play: "e1g1 e8c8", reaches: "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2"},
		{rule: "castling needs a free, safe path", fen: "5rk1/8/8/8/8/8/8/RN2K2R w KQ", refuses: because{
			"e1g1": "cannot castle through check: on f1 the king would be in check from the rook on f8",
			"e1c1": "castling is blocked by the knight on b1",
			"e1h1": "castling is written as the king's two steps, e1g1",
		}},
		{rule: "no castling out of check", fen: "4r1k1/8/8/8/8/8/8/4K2R w K", refuses: because{"e1g1": "so it cannot castle"}},
		{rule: "no castling into check", fen: "k5r1/8/8/8/8/8/8/4K2R w K", refuses: because{"e1g1": "on g1 the king would be in check"}},
		{rule: "no en-passant square without a capture", play: "e2e4", reaches: "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"},
		{
			rule: "no en-passant square for a pinned pawn", fen: "7k/3p4/8/K3P2r/8/8/8/8 b", play: "d7d5",
			reaches: "7k/8/8/K2pP2r/8/8/8/8 w - - 0 2", refuses: because{"e5d6": "en passant would leave the king in check from the rook on h5"},
		},
		{rule: "checkmate", play: "f2f3 e7e5 g2g4 d8h4", result: "0-1 (checkmate)", refuses: because{"a2a3": "the game is over: White is checkmated"}},
		{rule: "stalemate", fen: "7k/5Q2/8/8/8/8/8/K7 b", result: "1/2-1/2 (stalemate)", refuses: because{"h8h7": "Black is stalemated"}},
		{rule: "a second occurrence is no draw", play: knightsOutAndBack, result: "*"},
		{rule: "a third is, and play may go on", play: knightsOutAndBack + knightsOutAndBack, result: "1/2-1/2 (repetition)", allows: "e2e4"},
		{rule: "a lost right makes a new position", fen: "4k3/8/8/8/8/8/8/4K2R w K", play: "h1h2 e8e7 h2h1 e7e8 h1h2 e8e7 h2h1 e7e8", result: "*"},
		{rule: "ninety-nine halfmoves", fen: "7k/8/6K1/8/8/8/8/R7 w - - 98 80", play: "a1a2", result: "*"},
		{rule: "fifty moves", fen: "7k/8/6K1/8/8/8/8/R7 w - - 99 80", play: "a1a2", result: "1/2-1/2 (fifty-move)"},
		{rule: "checkmate comes before fifty moves", fen: "7k/8/6K1/8/8/8/8/R7 w - - 99 80", play: "a1a8", result: "1-0 (checkmate)"},
		{rule: "stalemate comes before material", fen: "k7/2K5/8/8/3B4/8/8/8 b", result: "1/2-1/2 (stalemate)"},
		{
			rule: "repetition comes before fifty moves", fen: strings.Replace(chess.StartFEN(), " 0 ", " 95 ", 1),
			play: knightsOutAndBack + knightsOutAndBack, result: "1/2-1/2 (repetition)",
		},
		{rule: "fifty moves come before material", fen: "7k/8/8/8/8/8/8/K7 w - - 100 80", result: "1/2-1/2 (fifty-move)"},
		{rule: "one minor piece is too little", fen: "7k/8/8/8/8/8/8/KB6 w", result: "1/2-1/2 (material)"},
		{rule: "bishops on both colours are enough", fen: "5b1k/8/8/8/8/8/8/KB6 w", result: "*"},
		{rule: "so are a bishop and a knight", fen: "6nk/8/8/8/8/8/8/KB6 w", result: "*"},
		{rule: "any number on one colour are not", fen: "2b3bk/8/8/8/8/8/8/KB1B1B2 w", result: "1/2-1/2 (material)"},
	})
}
