package solve

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search/proof"
)

// wonHeaven takes several quiet moves.
const wonHeaven = "***k***/**p2**/*1bnpp*/7/7/7/*1NRP1*/**PRP**/***K***[b] w - - 0 4"

func newSolver(t *testing.T, rules movegen.Rules, fen string, change func(*Settings)) *Solver {
	t.Helper()
	root, err := movegen.ParseFEN(rules, fen)
	require.NoError(t, err)
	settings := Settings{Threads: 1, Memory: 64, Reach: 3, Nodes: 100_000_000}
	if change != nil {
		change(&settings)
	}
	s, err := New(rules, []board.Position{root}, settings)
	require.NoError(t, err)
	return s
}

func solved(t *testing.T, s *Solver) (file []byte, p *proof.Proof, length int) {
	t.Helper()
	file, err := s.Solve(t.Context())
	require.NoError(t, err)
	p, err = proof.Read(bytes.NewReader(file))
	require.NoError(t, err)
	summary, err := p.Verify(t.Context(), 1, nil)
	require.NoError(t, err)
	assert.Equal(t, p.Positions(), summary.Stored, "the proof has nothing to spare")
	return file, p, summary.Lengths[0]
}

// longestWin plays out a listed strategy by the rules of a whole game, with its draws, and returns the winner's most moves.
func longestWin(t *testing.T, game *movegen.Game, strategy map[board.Key]board.Move, known map[board.Key]int) (length int) {
	t.Helper()
	key, winner := game.Position().Key(), game.Position().SideToMove()
	if known[key] > 0 {
		return known[key]
	}
	require.Equal(t, 1, game.Occurrences(key))
	require.False(t, game.Result().Over())
	require.NoError(t, game.Play(strategy[key]))
	if result := game.Result(); result.Over() {
		who, decisive := result.Winner()
		require.True(t, decisive && who == winner)
	}
	for _, reply := range game.LegalMoves() {
		require.NoError(t, game.Play(reply))
		length = max(length, longestWin(t, game, strategy, known))
		game.Undo()
	}
	game.Undo()
	known[key] = length + 1
	return length + 1
}

func requireListWins(t *testing.T, p *proof.Proof, length int) {
	t.Helper()
	strategy, known := map[board.Key]board.Move{}, map[board.Key]int{}
	require.NoError(t, p.List(t.Context(), func(at *board.Position, m board.Move) error {
		require.NotContains(t, strategy, at.Key())
		strategy[at.Key()] = m
		return nil
	}))
	require.Equal(t, length, longestWin(t, movegen.NewGameAt(p.Rules(), &p.Roots()[0]), strategy, known))
	require.Len(t, strategy, len(known))
	require.Len(t, p.NewPlayer().Line(&p.Roots()[0]), 2*length-1)
}

func TestKnownWinsAreProvedInEveryGame(t *testing.T) {
	for _, rules := range testenv.Inventors()[1:] {
		data, err := os.ReadFile("../../engine/testdata/" + rules.Name() + ".wins.epd")
		require.NoError(t, err)
		for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
			fen, text, _ := strings.Cut(line, ";dm ")
			shortest, err := strconv.Atoi(text)
			require.NoError(t, err)
			_, p, length := solved(t, newSolver(t, rules, fen, func(s *Settings) { s.Reach, s.Threads, s.Memory = 1+i%3, 1+i%2, 32 }))
			require.GreaterOrEqual(t, length, shortest, fen)
			if p.Positions() < 300 {
				requireListWins(t, p, length)
			}
		}
	}
}

func TestAWinAmongCyclesAndTranspositions(t *testing.T) {
	_, p, length := solved(t, newSolver(t, movegen.Chess(), "1k6/8/8/8/3K4/8/8/7Q w - - 0 1", nil))
	requireListWins(t, p, length)
}

func TestTheFiftyMoveRuleDecides(t *testing.T) {
	const mateInThree = "6k1/8/8/6K1/8/8/8/R7 w - - "
	_, _, length := solved(t, newSolver(t, movegen.Chess(), mateInThree+"95 90", nil))
	assert.Equal(t, 3, length)
	_, err := newSolver(t, movegen.Chess(), mateInThree+"96 90", nil).Solve(t.Context())
	assert.ErrorIs(t, err, ErrNoWin)
}

func TestThereIsNoWin(t *testing.T) {
	for name, c := range map[string]struct {
		fen  string
		want error
	}{
		"mated":               {"R6k/8/6K1/8/8/8/8/8 b", ErrLost},
		"stalemated":          {"7k/5Q2/6K1/8/8/8/8/8 b", ErrDrawn},
		"no material":         {"7k/8/6KN/8/8/8/8/8 w", ErrDrawn},
		"losing":              {"7k/8/6K1/8/8/8/8/R7 b", ErrLost},
		"a bare king":         {"8/8/8/4k3/8/8/PP6/K7 b", ErrLost},
		"the wrong bishop":    {"7k/8/8/7P/8/3B4/4K3/8 w", ErrDrawn},
		"saved by the clock":  {"8/8/8/4k3/8/8/8/KR6 b - - 96 90", ErrDrawn},
		"mated with five men": {"7k/p7/6K1/8/8/8/1R6/1R6 b - - 1 9", ErrLost},
		"walled off":          {"4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 w", ErrDrawn},
	} {
		_, err := newSolver(t, movegen.Chess(), c.fen, nil).Solve(t.Context())
		require.ErrorIs(t, err, ErrNoWin, name)
		assert.ErrorIs(t, err, c.want, name)
	}
}

func TestNoWinIsNeitherDrawNorLossUnlessThatIsKnown(t *testing.T) {
	_, err := newSolver(t, movegen.Chess(), "8/8/8/4k3/8/8/PPP5/K7 b", nil).Solve(t.Context())
	require.ErrorIs(t, err, ErrNoWin)
	assert.NotErrorIs(t, err, ErrDrawn)
}

func TestAShortMoveCountRulesOutAWinAtOnce(t *testing.T) {
	for _, moves := range []string{"1", "2"} {
		rules, err := movegen.Lookup("brief:chess; nMoveRule = " + moves)
		require.NoError(t, err)
		s := newSolver(t, rules, "8/8/8/8/8/3K4/7R/1k6 w", nil)
		_, err = s.Solve(t.Context())
		assert.ErrorIs(t, err, ErrNoWin, moves)
		assert.Less(t, s.Status().Nodes, uint64(1_000_000), moves)
	}
}

func TestTheSolverEndsWhenNeitherSearchNorRetrogradeAnalysisCanGoOn(t *testing.T) {
	rules, err := movegen.Lookup("brief:chess; nMoveRule = 2")
	require.NoError(t, err)
	s := newSolver(t, rules, "8/8/8/3k4/8/8/7R/K7 w", nil)
	s.memoryLimit = 4000 // ten positions of retrograde analysis
	_, err = s.Solve(t.Context())
	assert.ErrorIs(t, err, ErrStalled)
	assert.Less(t, s.Status().Nodes, uint64(10_000_000), "only nodes that were searched are counted")
}

func TestRetrogradeAnalysisFindsWinsToo(t *testing.T) {
	root, err := movegen.ParseFEN(movegen.Chess(), "6k1/8/8/6K1/8/8/8/R7 w - - 95 90")
	require.NoError(t, err)
	c := census{rules: movegen.Chess(), usesClock: true}
	require.False(t, c.explore(t.Context(), &root, 100))
	c = census{rules: movegen.Chess(), usesClock: true}
	require.True(t, c.explore(t.Context(), &root, 100_000))
	plies, wins := c.winnersPlies(&root)
	assert.True(t, wins)
	assert.Equal(t, 5, plies)
}

func TestWorkAddsUpAcrossCheckpoints(t *testing.T) {
	whole := newSolver(t, movegen.Heaven(), wonHeaven, nil)
	file, _, _ := solved(t, whole)
	again, _, _ := solved(t, newSolver(t, movegen.Heaven(), wonHeaven, nil))
	assert.Equal(t, file, again, "one thread is deterministic")

	var checkpoint []byte
	for run := 0; ; run++ {
		require.Less(t, run, 20)
		s := newSolver(t, movegen.Heaven(), wonHeaven, func(s *Settings) { s.Nodes = whole.Status().Nodes / 2 })
		if run > 0 {
			require.NoError(t, s.Merge(bytes.NewReader(checkpoint)))
		}
		_, err := s.Solve(t.Context())
		if err == nil {
			require.Positive(t, run)
			solved(t, s)
			return
		}
		require.ErrorIs(t, err, ErrNodeLimit)
		checkpoint = s.Checkpoint()
	}
}

func TestACheckpointKeepsWhichChoicesAreProvisional(t *testing.T) {
	s, resumed := newSolver(t, movegen.Heaven(), wonHeaven, nil), newSolver(t, movegen.Heaven(), wonHeaven, nil)
	s.openNode(1).adopt(&choice{text: "c3c5", score: 40 * scoreStep, budget: baseBudget, provisional: true})
	s.openNode(2).adopt(&choice{text: "c3c6", score: 80 * scoreStep, budget: maxBudget})
	require.NoError(t, resumed.Merge(bytes.NewReader(s.Checkpoint())))
	assert.Equal(t, s.peek(1).choice.Load(), resumed.peek(1).choice.Load())
	assert.Equal(t, s.peek(2).choice.Load(), resumed.peek(2).choice.Load())
}

func TestTheMemoryLimitEndsTheWork(t *testing.T) {
	s := newSolver(t, movegen.Heaven(), wonHeaven, nil)
	s.memoryLimit = 500
	_, err := s.Solve(t.Context())
	assert.ErrorIs(t, err, ErrMemoryLimit)
}

func TestFilesOfOtherWorkAreNotMerged(t *testing.T) {
	checkpoint := newSolver(t, movegen.Heaven(), wonHeaven, nil).Checkpoint()
	assert.ErrorContains(t, newSolver(t, testenv.Game("heaven-b"), wonHeaven, nil).Merge(bytes.NewReader(checkpoint)), "of heaven, not of heaven-b")
	shorter := newSolver(t, movegen.Heaven(), wonHeaven, func(s *Settings) { s.Reach = 2 })
	assert.ErrorContains(t, shorter.Merge(bytes.NewReader(checkpoint)), "a reach of at least 3")
	assert.ErrorContains(t, shorter.Merge(strings.NewReader("CONJDATA....")), "not a proof")
}
