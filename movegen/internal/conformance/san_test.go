package conformance

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
)

func randomGame(t *testing.T, r movegen.Rules, seed uint64) *movegen.Game {
	t.Helper()
	g, random := movegen.NewGame(r), rand.New(rand.NewPCG(seed, 0))
	for g.Ply() < 200 && !g.Result().Over() {
		moves := g.LegalMoves()
		require.NoError(t, g.Play(moves[random.IntN(len(moves))]))
	}
	return g
}

func TestFormatSAN(t *testing.T) {
	chess, creation, free, heaven := chess, creation, free60, heaven
	for _, c := range []struct {
		rules          movegen.Rules
		fen, move, san string
	}{
		{chess, chess.StartFEN(), "e2e4", "e4"},
		{chess, "4k3/8/8/8/8/8/8/R3K2R w KQ", "e1g1", "O-O"},
		{chess, "3k4/8/8/8/8/8/8/R3K2R w KQ", "e1c1", "O-O-O+"},
		{chess, "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6"},
		{chess, "1r4k1/P4ppp/8/8/8/8/8/4K3 w", "a7b8q", "axb8=Q#"},
		{chess, "8/8/1k6/8/4Q2Q/8/8/K6Q w", "e4e1", "Qee1"},
		{chess, "8/8/1k6/8/4Q2Q/8/8/K6Q w", "h1e1", "Q1e1"},
		{chess, "8/8/1k6/8/4Q2Q/8/8/K6Q w", "h4e1", "Qh4e1"},
		{chess, "4k3/8/8/b7/8/2N5/8/4K1N1 w", "g1e2", "Ne2"}, // the other knight is pinned
		{creation, creation.StartFEN(), "N@f3", "N@f3"},
		{creation, "7k/8/8/8/8/4n3/8/K7[8/8/3P1P2/8] w", "P@e3d", "P@xe3d"},
		{creation, "7k/8/8/6N1/8/8/8/K7[8/8/8/6N1] w", "g5f3", "Nf3"},
		{free, free.StartFEN(), "K@c1,P@b2", "K@c1,P@b2"},
		{free, "4k/1P3/5/5/2K2[QRBNPPPqrbnppp] w", "b4b5,N@c2", "b5,N@c2"},
		{free, "4k/1P~3/5/1P3/2K2[QRBPPqrbnppp] w", "b4b3", "Pb4b3"},
		{heaven, "***k***/**1P1**/*2R2*/7/7/7/*5*/**3**/***K***[N] w", "d8d9", "Pxd9#"},
		{heaven, "***k***/**1P1**/*2R2*/7/7/7/*5*/**3**/***K***[N] w", "N@a5", "N@a5"},
		{heaven, "***k***/**3**/*5*/7/7/7/*5*/**3**/***K***[] w", "0000", "--"},
	} {
		p, err := movegen.ParseFEN(c.rules, c.fen)
		require.NoError(t, err, c.fen)
		m, err := movegen.ParseMove(c.rules, &p, c.move)
		require.NoError(t, err, c.move)
		assert.Equal(t, c.san, movegen.FormatSAN(c.rules, &p, m))
		back, err := movegen.ParseSAN(c.rules, &p, c.san)
		require.NoError(t, err, c.san)
		assert.Equal(t, m, back, c.san)
	}
}

func TestEveryLegalMoveRoundTrips(t *testing.T) {
	for _, r := range variants {
		for seed := range uint64(3) {
			for g := randomGame(t, r, seed); g.Undo(); {
				p := g.Position()
				for _, m := range g.LegalMoves() {
					for _, text := range []string{movegen.FormatSAN(r, p, m), movegen.FormatMove(r, m)} {
						if back, err := movegen.ParseSAN(r, p, text); back != m {
							require.Failf(t, "no round trip", "%s in %s: %v", text, g.FEN(), err)
						}
					}
				}
			}
		}
	}
}

func TestAnIllegalMoveHasNoSAN(t *testing.T) {
	start := movegen.NewGame(chess).Position()
	assert.Equal(t, "e4e5", movegen.FormatSAN(chess, start, board.NewMove(board.Normal, 28, 36, board.NoKind)))
	assert.Equal(t, "(none)", movegen.FormatSAN(chess, start, board.NoMove))
	assert.Equal(t, "--", movegen.FormatSAN(chess, start, board.Pass))
}

const liberties = "1n2k3/P7/8/3pP3/8/2p5/1P1B4/R3K1NR w KQ d6"

func TestParseSANTakesLiberties(t *testing.T) {
	r := chess
	p, err := movegen.ParseFEN(r, liberties)
	require.NoError(t, err)
	for text, want := range map[string]string{
		"Nf3!?": "g1f3", "nf3": "g1f3", "NF3": "g1f3", "Ng1-f3": "g1f3", "♘f3": "g1f3", "G1F3": "g1f3", "Nf3+-": "g1f3",
		"0-0-0": "e1c1", "o–o–o": "e1c1", "a8Q": "a7a8q", "axb8=n": "a7b8n", "exd6e.p.": "e5d6", "ed6": "e5d6",
		"bxc3": "b2c3", "Bxc3": "d2c3", "Bc3": "d2c3", "B4": "b2b4", "B2B4": "b2b4", "E6": "e5e6", "Pe6": "e5e6",
	} {
		m, err := movegen.ParseSAN(r, &p, text)
		require.NoError(t, err, text)
		assert.Equal(t, want, movegen.FormatMove(r, m), text)
	}
}

func TestParseSANRefuses(t *testing.T) {
	for _, c := range [][3]string{
		{liberties, "", "not a move"}, {liberties, "hello", "not a move"}, {liberties, "O-O", "no legal move"},
		{liberties, "a8", "no legal move"}, {liberties, "c3", "no legal move"}, {liberties, "Kc1", "no legal move"},
		{"4k3/8/8/8/8/2p5/1P6/4K3 w", "Bxc3", "no legal move"},
		{"4k3/8/8/8/8/8/8/1N2KN2 w", "Nd2", "ambiguous; write Nbd2 or Nfd2"},
	} {
		p, err := movegen.ParseFEN(chess, c[0])
		require.NoError(t, err)
		_, err = movegen.ParseSAN(chess, &p, c[1])
		assert.ErrorContains(t, err, c[2], c[1])
	}
}

func TestParseSANNamesTheRule(t *testing.T) {
	start := movegen.NewGame(chess).Position()
	for text, want := range map[string]string{
		"Qh5":  "blocked by the pawn on e2",
		"Nf4":  "from g1 to f4",
		"exd3": "only to capture",
		"Ncd5": "White has no such knight",
		"O-O":  "f1",
	} {
		_, err := movegen.ParseSAN(chess, start, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzParseSAN(f *testing.F) {
	for i, text := range []string{"Nf3+", "N@xf3", "K@c1,P@b2", "b5,@c2", "Pcxd5", "--"} {
		f.Add(uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, variant uint8, text string) {
		r := numberedVariant(variant)
		p := movegen.NewGame(r).Position()
		if m, err := movegen.ParseSAN(r, p, text); err == nil {
			assert.True(t, r.IsLegal(p, m))
		}
	})
}

func TestCastlingWithoutTheKingAtHomeNamesTheCause(t *testing.T) {
	for _, c := range []struct {
		rules           movegen.Rules
		fen, move, want string
	}{
		{chess, "4k3/8/8/8/8/8/4K3/R6R w", "O-O", "White has lost this castling right: the king and the rook of h1"},
		{chess, "r2k3r/8/8/8/8/8/8/4K3 b", "O-O-O", "Black has lost this castling right: the king and the rook of a8"},
		{creation, creation.StartFEN(), "O-O", "the king is still in reserve"},
		{heaven, heaven.StartFEN(), "O-O", "there is no castling in heaven"},
	} {
		p, err := movegen.ParseFEN(c.rules, c.fen)
		require.NoError(t, err)
		_, err = movegen.ParseSAN(c.rules, &p, c.move)
		assert.ErrorContains(t, err, c.want)
	}
}
