package search

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
)

// workerAt returns a worker whose root is a position.
func workerAt(t *testing.T, rules movegen.Rules, fen string) *worker {
	t.Helper()
	game, err := movegen.NewGameFromFEN(rules, fen)
	require.NoError(t, err)
	s := New(rules, func() eval.Evaluator { return eval.Handcrafted(rules) }, nil)
	s.allocate()
	s.workers[0].begin(newControl(t.Context(), &Limits{}, &s.settings, 1), s.table, game.Position(), nil, rootMoves(game, nil, 1))
	return s.workers[0]
}

// admitted returns the moves that a hopeless node searches when each comes with the given number, and the node's bound.
func admitted(w *worker, number int) (moves []string, best eval.Score) {
	root := &w.frames[0]
	n := node{frame: root, depth: 1, alpha: root.static + 900, beta: root.static + 901, best: root.static - 900}
	for _, r := range w.roots {
		if c := w.nominate(&n, r.move, number); w.admit(&n, &c, new(picker)) {
			moves = append(moves, movegen.FormatMove(w.rules, r.move))
		}
	}
	return moves, n.best
}

func TestFutilityKeepsQuietChecksAndRaisesTheBound(t *testing.T) {
	w := workerAt(t, movegen.Chess(), "1q4k1/8/8/8/8/8/7P/3R3K w")
	moves, best := admitted(w, 2)
	assert.Equal(t, []string{"d1g1"}, moves, "d1d8 loses the rook, and the others change nothing")
	assert.Greater(t, best, w.frames[0].static)
}

func TestNoMoveThatLeavesTheKingNoSquareIsPruned(t *testing.T) {
	w := workerAt(t, movegen.Creation(), "4r3/5p2/4b3/3pQ3/8/P7/5K2/8[1n1qkbnr/ppp3pp/1PPPPPPP/RNB2BNR] w k - 0 6")
	moves, _ := admitted(w, 99)
	assert.Contains(t, moves, "e5d6")
}

func TestTheEvaluationFadesAsTheFiftyMovesRun(t *testing.T) {
	static := func(rules movegen.Rules, fen string) eval.Score {
		w := workerAt(t, rules, fen)
		w.appraise(0, noScore, false)
		return w.frames[0].static
	}
	const rookUp, heaven = "4k3/8/8/8/8/8/8/R3K3 w - - ", "***k***/**3**/*5*/7/7/7/*1NRB1*/**PPP**/***K***[] w - - "
	assert.Less(t, static(movegen.Chess(), rookUp+"80 90"), static(movegen.Chess(), rookUp+"0 90")*3/4)
	assert.Equal(t, static(movegen.Heaven(), heaven+"0 90"), static(movegen.Heaven(), heaven+"80 90"), "Heaven has no such rule")
}

func TestSearchesCorrectTheEvaluation(t *testing.T) {
	w := workerAt(t, movegen.Chess(), movegen.Chess().StartFEN())
	root := &w.frames[0]
	w.appraise(0, noScore, false)
	before := root.static
	for range 20 {
		w.correct(&node{frame: root, depth: 8, beta: before + 50, best: before + 60, bestMove: board.NoMove})
		w.appraise(0, noScore, false)
	}
	assert.InDelta(t, int(before+60), int(root.static), 10)
	assert.Equal(t, before, root.raw, "the table keeps what the evaluator said")
}

func TestTheHardestRootMovesToRefuteComeFirst(t *testing.T) {
	w := workerAt(t, movegen.Chess(), movegen.Chess().StartFEN())
	(&leader{worker: w, lineCount: 1}).deepen(8, 0)
	for i := 2; i < len(w.roots); i++ {
		assert.GreaterOrEqual(t, w.roots[i-1].nodes, w.roots[i].nodes)
	}
}
