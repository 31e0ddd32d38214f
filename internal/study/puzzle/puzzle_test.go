package puzzle

import (
	"context"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/notice"
	"conjure/internal/lab/demands"
	"conjure/internal/study/batch"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

// winningMoves tries every move and every reply.
func winningMoves(game *movegen.Game, moves int) []board.Move {
	var wins func(m board.Move, moves int) bool
	holds := func(reply board.Move, moves int) bool {
		_ = game.Play(reply)
		defer game.Undo()
		return game.Result().Over() || !slices.ContainsFunc(game.LegalMoves(), func(m board.Move) bool { return wins(m, moves) })
	}
	wins = func(m board.Move, moves int) bool {
		_ = game.Play(m)
		defer game.Undo()
		if _, decisive := game.Result().Winner(); game.Result().Over() || moves == 1 {
			return decisive
		}
		return !slices.ContainsFunc(game.LegalMoves(), func(reply board.Move) bool { return holds(reply, moves-1) })
	}
	return slices.DeleteFunc(game.LegalMoves(), func(m board.Move) bool { return !wins(m, moves) })
}

func TestEveryGameHasSamplesWithOneSolution(t *testing.T) {
	for _, rules := range movegen.Variants() {
		text, err := samples.ReadFile("samples/" + rules.Name() + ".epd")
		require.NoError(t, err)
		puzzles := Samples(rules)
		assert.Len(t, puzzles, strings.Count(string(text), "\n"))
		require.Len(t, puzzles, 40, rules.Name())
		assert.True(t, slices.IsSortedFunc(puzzles, func(a, b Puzzle) int { return a.MateIn - b.MateIn }), rules.Name())
		assert.Equal(t, []int{1, 5}, []int{puzzles[0].MateIn, puzzles[len(puzzles)-1].MateIn}, rules.Name())
		for _, p := range puzzles {
			if p.MateIn <= 2 {
				assert.Equal(t, p.Best, winningMoves(p.Start, 2), p.Start.FEN())
			}
			assert.Empty(t, winningMoves(p.Start, min(max(p.MateIn-1, 1), 2))[1/p.MateIn:], p.Start.FEN())
		}
	}
}

var allSamples = flag.Bool("all-samples", false, "search every sample exactly, and not only a few short ones")

func TestASampleHasItsLengthAndNoOtherMoveWins(t *testing.T) {
	for _, rules := range movegen.Variants() {
		t.Run(rules.Name(), func(t *testing.T) {
			t.Parallel()
			e := engine.New()
			for i, p := range Samples(rules) {
				if !*allSamples && (i%6 != 0 || p.MateIn > 4) {
					continue
				}
				e.SetGame(p.Start)
				assert.Equal(t, p.MateIn, winLength(e.Search(t.Context(), search.Limits{Mate: p.MateIn, Moves: p.Best}, nil)), p.Start.FEN())
				longest, rivals := max(p.MateIn, 4), slices.DeleteFunc(p.Start.LegalMoves(), p.Allow)
				result := e.Search(t.Context(), search.Limits{Mate: longest, Moves: rivals}, nil)
				assert.Less(t, result.Score, eval.WinIn(2*longest-1), "%s: %s", p.Start.FEN(), movegen.FormatMoves(rules, result.PV))
			}
		})
	}
}

func mine(t *testing.T, games string, longest int) (string, Totals) {
	t.Helper()
	file, err := batch.ReadGames("-", strings.NewReader(games), nil, notice.Sink{})
	require.NoError(t, err)
	engines, err := batch.NewPool(2)
	require.NoError(t, err)
	var out strings.Builder
	yield, err := (&Miner{search.Limits{Nodes: 5000}, 1, longest, func(int) {}}).Run(t.Context(), engines, file, &out)
	require.NoError(t, err)
	return out.String(), yield
}

func TestOnlyAPositionWithOneWinningMoveIsMined(t *testing.T) {
	const games = `[White "A \"quoted\"; name"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
		[Event "again"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *
		[Event "two rooks mate"] [FEN "6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1"] *
		[Event "another move mates later"] [FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"] *
		[Event "a sacrifice"] [FEN "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1"] *`
	found, yield := mine(t, games, 3)
	assert.Equal(t, Totals{Positions: 18, Puzzles: 2}, yield)
	assert.Equal(t, `r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4 ;bm h5f7 ;dm 1 ;id "A 'quoted', name - ?, game 1, move 4" ;variant "chess"
r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1 ;bm d5d8 ;dm 2 ;id "? - ?, game 5, move 1" ;variant "chess"
`, found)
}

func TestEveryRivalIsRefutedToTheLongestLength(t *testing.T) {
	_, yield := mine(t, `[FEN "5bkr/3Bp1pp/8/3pp1P1/3P4/4P2P/3K1P1Q/2R5 w"] *`, 4)
	assert.Equal(t, Totals{Positions: 1}, yield)
}

func TestPositionsOnBothSidesOfANullMoveAreMined(t *testing.T) {
	found, yield := mine(t, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Z0 4. a3 Z0 *", 1)
	assert.Equal(t, Totals{Positions: 9, Puzzles: 2}, yield, found)
}

func TestAnswers(t *testing.T) {
	const ladder = "7k/8/8/8/8/8/R7/1R2K3 w - - "
	for _, c := range []struct{ demands, played, tried, want string }{
		{"bm Ra7; dm 2;", "", "a2a7", "a2a7 h8g8"},
		{"bm Ra7; dm 2;", "", "b1b7", ""},
		{"bm Ra7; dm 2;", "", "", "a2a7 h8g8"},
		{"dm 2;", "", "b1b7", "b1b7 h8g8"},
		{"dm 2;", "", "e1e2", ""},
		{"bm Ra7; dm 2;", "a2a7 h8g8", "b1b8", "b1b8"},
		{"bm Ra7; dm 2;", "a2a7 h8g8", "b1b7", ""},
		{"bm Ke2;", "", "e1e2", "e1e2"},
		{"am Ke2;", "", "e1e2", ""},
	} {
		puzzles, faults := Read(strings.NewReader(ladder+c.demands), movegen.Chess(), 9)
		require.Empty(t, faults)
		game, e := puzzles[0].Start, engine.New()
		require.NoError(t, game.PlayText(strings.Fields(c.played)...))
		tried, _ := movegen.ParseMove(game.Rules(), game.Position(), c.tried)
		e.SetGame(game)
		line, err := Answer(t.Context(), e, &puzzles[0].Demands, tried)
		require.NoError(t, err)
		assert.Equal(t, c.want, strings.Join(movegen.FormatMoves(game.Rules(), line), " "), c)
	}
}

func TestASearchThatRanOutCallsNoMoveWrong(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	e := engine.New()
	_, err := Answer(ctx, e, &demands.Demands{MateIn: 20}, e.Game().LegalMoves()[0])
	assert.ErrorIs(t, err, ErrUndecided)
}

func TestAPuzzleThatAsksTooMuchIsNeitherSolvedNorFailed(t *testing.T) {
	for _, line := range []string{"7k/8/8/8/8/8/R7/1R2K3 w - - dm 1;", "7k/8/8/8/8/8/R7/1R2K3 w - - bm Ra7; dm 1;"} {
		puzzles, _ := Read(strings.NewReader(line), movegen.Chess(), 1)
		e := engine.New()
		e.SetGame(puzzles[0].Start)
		ladder, _ := movegen.ParseMove(movegen.Chess(), e.Game().Position(), "a2a7")
		for _, m := range []board.Move{ladder, board.NoMove} {
			_, err := Answer(t.Context(), e, &puzzles[0].Demands, m)
			assert.ErrorIs(t, err, ErrUnsound, line)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`***k***/**1p1**/*5*/4p1B/7/2Rp1R1/*N4*/**PPP**/***K***[BN] w ;dm 3 ;variant "x:heaven; stuck = loss"` + "\n8/8 w bm e4;")
	f.Fuzz(func(t *testing.T, text string) {
		puzzles, _ := Read(strings.NewReader(text), movegen.Chess(), 9)
		for _, p := range puzzles {
			assert.Subset(t, p.Start.LegalMoves(), p.Best)
		}
	})
}
