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
	s.workers[0].begin(newControl(t.Context(), &Limits{}, &s.settings, 1), s.tt, game.Position(), nil, newRootMoves(game, nil, 1))
	return s.workers[0]
}

// unprunedMoves returns the moves that a hopeless node searches when each comes with the given number, and the node's bound.
func unprunedMoves(w *worker, number int) (moves []string, best eval.Score) {
	root := &w.frames[0]
	n := node{frame: root, depth: 1, alpha: root.staticEval + 900, beta: root.staticEval + 901, best: root.staticEval - 900}
	n.lateMoves = w.lateMoveLimit(&n)
	for _, r := range w.rootMoves {
		if c := (candidate{move: r.move, number: number, quiet: !n.position.IsNoisy(r.move)}); w.playUnlessPruned(&n, &c, new(movePicker)) {
			moves = append(moves, movegen.FormatMove(w.rules, r.move))
		}
	}
	return moves, n.best
}

func TestFutilityKeepsQuietChecksAndRaisesTheBound(t *testing.T) {
	w := workerAt(t, movegen.Chess(), "1q4k1/8/8/8/8/8/7P/3R3K w")
	moves, best := unprunedMoves(w, 2)
	assert.Equal(t, []string{"d1g1"}, moves, "d1d8 loses the rook, and the others change nothing")
	assert.Greater(t, best, w.frames[0].staticEval)
}

func TestNoMoveThatLeavesTheKingNoSquareIsPruned(t *testing.T) {
	w := workerAt(t, movegen.Creation(), "4r3/5p2/4b3/3pQ3/8/P7/5K2/8[1n1qkbnr/ppp3pp/1PPPPPPP/RNB2BNR] w k - 0 6")
	moves, _ := unprunedMoves(w, 99)
	assert.Contains(t, moves, "e5d6")
}

func TestTheFiftyMoveCountDampsTheEvaluation(t *testing.T) {
	staticEval := func(rules movegen.Rules, fen string) eval.Score {
		w := workerAt(t, rules, fen)
		w.setStaticEval(0, noScore, false)
		return w.frames[0].staticEval
	}
	const rookUp, heaven = "4k3/8/8/8/8/8/8/R3K3 w - - ", "***k***/**3**/*5*/7/7/7/*1NRB1*/**PPP**/***K***[] w - - "
	assert.Less(t, staticEval(movegen.Chess(), rookUp+"80 90"), staticEval(movegen.Chess(), rookUp+"0 90")*3/4)
	assert.Equal(t, staticEval(movegen.Heaven(), heaven+"0 90"), staticEval(movegen.Heaven(), heaven+"80 90"), "Heaven has no such rule")
}

func TestSearchesCorrectTheEvaluation(t *testing.T) {
	w := workerAt(t, movegen.Chess(), movegen.Chess().StartFEN())
	root := &w.frames[0]
	w.setStaticEval(0, noScore, false)
	before := root.staticEval
	for range 20 {
		w.updateCorrectionHistory(&node{frame: root, depth: 8, beta: before + 50, best: before + 60, bestMove: board.NoMove})
		w.setStaticEval(0, noScore, false)
	}
	assert.InDelta(t, int(before+60), int(root.staticEval), 10)
	assert.Equal(t, before, root.rawEval, "the table keeps what the evaluator said")
}

func TestTheHardestRootMovesToRefuteComeFirst(t *testing.T) {
	w := workerAt(t, movegen.Chess(), movegen.Chess().StartFEN())
	(&mainThread{worker: w, lineCount: 1}).iterativeDeepening(8, 0)
	for i := 2; i < len(w.rootMoves); i++ {
		assert.GreaterOrEqual(t, w.rootMoves[i-1].nodes, w.rootMoves[i].nodes)
	}
}
