package endgame_test

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval/internal/endgame"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search/syzygy"
)

var samples = flag.Int("samples", 3000, "positions of each ending to compare with Syzygy's tables")

func parse(t *testing.T, fen string) *board.Position {
	t.Helper()
	p, err := movegen.ParseFEN(movegen.Chess(), fen)
	require.NoError(t, err)
	return &p
}

func TestBitbasesAgreeWithSyzygy(t *testing.T) {
	tables, err := syzygy.Open(testenv.Syzygy(t))
	require.NoError(t, err)
	prober, random := tables.NewProber(), rand.New(rand.NewPCG(1, 1))
	for _, name := range testenv.TableNames(t) {
		for i := 0; i < *samples && len(name) <= len("KRvKN"); i++ {
			p := testenv.RandomEnding(movegen.Chess(), name, random)
			p.SetEnPassant(board.NoSquare)
			outcome, _ := prober.WDL(p)
			if score, ok := endgame.Known(p); !ok || cmp.Compare(score, 0) != cmp.Compare(outcome, 0) {
				t.Fatalf("%s scores %d, but is a %s", movegen.FormatFEN(movegen.Chess(), p), score, outcome)
			}
		}
	}
}

func TestKnownResults(t *testing.T) {
	for fen, want := range map[string]int{
		"8/8/4k3/8/4K3/4P3/8/8 w":     0,  // the opposition
		"8/8/4k3/8/4K3/4P3/8/8 b":     -1, // the same, but Black must give way
		"7k/8/8/7P/8/3B4/4K3/8 w":     0,
		"7k/8/8/7P/8/4B3/4K3/8 w":     1,
		"8/8/4k3/8/8/2N1N3/4K3/8 w":   0,
		"8/8/8/4k3/8/8/8/KBN5 b":      -1,
		"7K/8/k1P5/7p/8/8/8/8 w":      0, // Réti
		"8/8/1KP5/3r4/8/8/8/k7 w":     1, // Saavedra
		"8/8/4k3/8/8/2NNN3/4K3/8 w":   1,
		"8/8/4k3/8/8/1PPP1R2/4K3/8 b": -1,
	} {
		score, ok := endgame.Known(parse(t, fen))
		require.True(t, ok, fen)
		assert.Equal(t, want, cmp.Compare(score, 0), fen)
		assert.GreaterOrEqual(t, score*want, endgame.KnownWin*want*want, fen)
	}
	for _, fen := range []string{"k7/2Q5/8/8/8/8/5PP1/6K1 b", "8/8/4k3/8/8/1PPP4/4K3/8 w", "8/p7/4k3/8/8/2QQ4/4K3/8 w"} {
		_, ok := endgame.Known(parse(t, fen))
		assert.False(t, ok, fen)
	}
}

func TestWinsScoreHigherAsTheyProgress(t *testing.T) {
	for _, steps := range []string{
		"8/8/8/4k3/8/8/8/KR6 w; 4k3/8/8/8/8/8/8/KR6 w; 4k3/8/4K3/8/8/8/8/1R6 w; 7k/8/6K1/8/8/8/8/1R6 w",
		"8/8/8/4k3/8/8/8/KBN5 w; 7k/8/6K1/8/8/8/8/1BN5 w; k7/8/1K6/8/8/8/8/1BN5 w",
		"8/8/8/8/8/8/4P3/k3K3 w; 8/4P3/8/8/8/8/8/k3K3 w; 4Q3/8/8/8/8/8/8/k3K3 w; 4QR2/8/8/8/8/8/6P1/k3K3 w",
	} {
		last := 0
		for fen := range strings.SplitSeq(steps, "; ") {
			score, _ := endgame.Known(parse(t, fen))
			assert.Greater(t, score, last, fen)
			last = score
		}
	}
}

func TestScaling(t *testing.T) {
	const lead = 800
	for why, c := range map[string]struct {
		fen         string
		least, most int
	}{
		"the wrong bishop, with three pawns":   {"7k/8/7P/7P/7P/3B4/4K3/8 w", 0, 0},
		"the right bishop":                     {"7k/8/7P/7P/7P/4B3/4K3/8 w", lead, lead},
		"the king is cut off":                  {"8/8/7P/7P/7P/3B4/4K3/k7 w", lead, lead},
		"rook's pawns alone":                   {"k7/8/P7/P7/P7/8/4K3/8 w", 0, 0},
		"a pawn of the defender's far away":    {"7k/8/p7/7P/8/3B4/4K3/8 w", 0, 0},
		"one that may have to offer itself":    {"7k/6p1/8/7P/8/3B4/4K3/8 w", lead, lead},
		"one that has gone by":                 {"7k/8/8/8/6pP/3B4/4K3/8 w", 0, 0},
		"a blocked knight's pawn":              {"2k5/1p6/1P6/8/8/3B4/4K3/8 w", 0, 0},
		"rook and pawn against queen":          {"6k1/5p2/4r3/8/3K4/8/Q7/8 w", 0, 99},
		"the same, but the king has got past":  {"6k1/2K2p2/4r3/8/8/8/Q7/8 w", lead, lead},
		"rook and bishop against rook":         {"4k3/r7/8/8/8/8/3B4/3RK3 w", 1, lead / 8},
		"a bishop against pawns":               {"4k3/pp6/8/8/8/8/3B4/4K3 w", 0, 99},
		"two knights against a pawn":           {"4k3/p7/8/8/8/8/3NN3/4K3 w", 0, 99},
		"two bishops against a knight":         {"4k3/n7/8/8/8/8/3BB3/4K3 w", lead, lead},
		"queen against bishop and knight":      {"4k3/nb6/8/8/8/8/3Q4/4K3 w", lead, lead},
		"a piece more in a battle of the many": {"r2qk2r/8/8/8/8/8/8/R2QKB1R w", lead, lead},
	} {
		p := parse(t, c.fen)
		assert.True(t, c.least <= endgame.Scale(p, lead) && endgame.Scale(p, lead) <= c.most, "%s: %d", why, endgame.Scale(p, lead))

		var mirrored board.Position
		for rest := p.Occupied(); rest != 0; rest = rest.Rest() {
			piece := p.At(rest.First())
			mirrored.Put(board.NewPiece(piece.Color().Other(), piece.Kind()), rest.First()^63)
		}
		assert.Equal(t, -endgame.Scale(p, lead), endgame.Scale(&mirrored, -lead), "%s, with the colours swapped", why)
	}
}
