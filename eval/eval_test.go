package eval_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search/engine"
)

// forEachEvaluator calls test with the handcrafted evaluator of every variant,
// and with every built-in network.
func forEachEvaluator(test func(name string, r movegen.Rules, fresh func() eval.Evaluator)) {
	for _, v := range engine.Variants() {
		r := v.Rules()
		test(v.Name()+"/handcrafted", r, func() eval.Evaluator { return eval.Handcrafted(r) })
		if network := eval.BuiltInNetwork(r); network != nil {
			test(v.Name()+"/network", r, func() eval.Evaluator { return network.Evaluator(r) })
		}
	}
}

func parse(t *testing.T, r movegen.Rules, fen string) *board.Position {
	t.Helper()
	p, err := movegen.ParseFEN(r, fen)
	require.NoError(t, err)
	return &p
}

// swapSides returns the FEN with colours and ranks exchanged.
func swapSides(fen string) string {
	swapCase := func(s string) string { return strings.Map(flipCase, s) }
	upsideDown := func(rows string) string {
		list := strings.Split(rows, "/")
		slices.Reverse(list)
		return strings.Join(list, "/")
	}
	fields := strings.Fields(fen)
	placement, holdings, _ := strings.Cut(strings.TrimSuffix(fields[0], "]"), "[")
	fields[0] = swapCase(upsideDown(placement) + "[" + upsideDown(holdings) + "]")
	fields[1] = map[string]string{"w": "b", "b": "w"}[fields[1]]
	fields[2] = swapCase(fields[2])
	fields[3] = strings.NewReplacer("3", "6", "6", "3").Replace(fields[3])
	if len(fields) > 6 {
		fields[6], fields[7] = upsideDown(fields[6]), swapCase(fields[7])
	}
	return strings.Join(fields, " ")
}

func flipCase(c rune) rune {
	if unicode.IsUpper(c) {
		return unicode.ToLower(c)
	}
	return unicode.ToUpper(c)
}

func TestEvaluationIsFairAndAddsUp(t *testing.T) {
	forEachEvaluator(func(name string, r movegen.Rules, fresh func() eval.Evaluator) {
		e, other := fresh(), fresh()
		for game := range testenv.RandomGames(r, 1500) {
			p := game.Position()
			score := e.Evaluate(p, game.Ply()%eval.MaxPly)
			require.Equal(t, score, other.Evaluate(parse(t, r, swapSides(game.FEN())), 0), "%s: %s", name, game.FEN())

			var total eval.Score
			terms := e.Terms(p)
			for _, term := range terms {
				total += term.Score
			}
			if p.SideToMove() == board.Black {
				total = -total
			}
			require.InDelta(t, int(score), int(total), float64(len(terms)), "%s: %s", name, game.FEN())
		}
	})
}

func TestTermsFavourTheRightSide(t *testing.T) {
	const heavenTop, heavenBottom = "***1***/**3**/*5*/", "/*5*/**3**/***1***"
	for _, c := range []struct {
		term          string
		rules         movegen.Rules
		better, worse string
	}{
		{"pawns", movegen.Chess(), "4k3/p7/8/8/8/8/1PP5/4K3", "4k3/p7/8/8/8/1P6/1P6/4K3"},
		{"mobility", movegen.Chess(), "4k3/8/8/8/3N4/8/8/4K3", "4k3/8/8/8/8/8/8/N3K3"},
		{"king safety", movegen.Chess(), "3qk3/8/8/8/8/8/5PPP/Q5K1", "3qk3/8/8/8/8/8/PPP5/Q5K1"},
		{"ending", movegen.Chess(), "4k3/8/8/8/8/8/8/R3K3", "4k3/8/8/8/8/8/8/B3K3"},
		{"king squares", movegen.Creation(), "r3k3/8/8/8/8/8/8/8[8/8/8/3QK3]", "4k3/8/8/8/8/8/r7/8[8/8/8/3QK3]"},
		{"reserve", movegen.Creation(), "4k3/8/8/8/8/8/1P4P1/4K3[8/8/8/3Q4]", "4k3/8/8/8/8/8/2PP4/4K3[8/8/8/3Q4]"},
		{"crossing race", movegen.ChessFree60(), "4k/P3p/5/5/2K2[QRBNPPPqrbnppp]", "4k/4p/5/P4/2K2[QRBNPPPqrbnppp]"},
		{"king room", movegen.ChessFree60(), "4k/4p/5/P1K2/5[]", "4k/4p/5/P4/K4[]"},
		{"forfeit danger", movegen.ChessFree60(), "4k/4p/5/P4/2K2[Qq]", "4k/4p/5/5/2K2[Qq]"},
		{"lineup", movegen.ChessFree60(), "4k/4p/5/P4/2K2[Q]", "4k/4p/5/P4/2K2[]"},
		{"lent powers", movegen.Heaven(), heavenTop + "7/R1P4/7" + heavenBottom, heavenTop + "7/R6/2P4" + heavenBottom},
		{"stranded", movegen.Heaven(), heavenTop + "7/R1P4/7" + heavenBottom, heavenTop + "7/R6/2P4" + heavenBottom},
		{"stranded", testenv.Game("heaven-b"), heavenTop + "7/r1P4/7" + heavenBottom, heavenTop + "7/r6/2P4" + heavenBottom},
		{"goal distance", movegen.Heaven(), heavenTop + "R1P4/7/7" + heavenBottom, heavenTop + "7/7/R1P4" + heavenBottom},
		{"goal defence", movegen.Heaven(), heavenTop + "7/7/7/*5*/**1P1**/***1***", heavenTop + "7/7/3P3" + heavenBottom},
		{"hands", movegen.Heaven(), heavenTop + "7/7/7" + heavenBottom + "[R]", heavenTop + "7/7/7" + heavenBottom + "[P]"},
	} {
		term := func(fen string) eval.Score {
			terms := eval.Handcrafted(c.rules).Terms(parse(t, c.rules, fen))
			return terms[slices.IndexFunc(terms, func(term eval.Term) bool { return term.Name == c.term })].Score
		}
		assert.Greater(t, term(c.better), term(c.worse), "%s in %s", c.term, c.rules.Name())
	}
}

func TestExchanges(t *testing.T) {
	for _, c := range []struct {
		name      string
		rules     movegen.Rules
		fen, move string
		gain      eval.Score
	}{
		{"a loose pawn", movegen.Chess(), "4k3/8/8/3p4/8/8/8/3RK3", "d1d5", 100},
		{"a defended pawn", movegen.Chess(), "4k3/8/4p3/3p4/8/8/8/3RK3", "d1d5", 100 - 510},
		{"a rook behind a rook", movegen.Chess(), "3rk3/8/8/3p4/8/8/3R4/3RK3", "d2d5", 100},
		{"a king may not recapture into an attack", movegen.Chess(), "8/8/4k3/3p4/8/8/3R4/3RK3", "d2d5", 100},
		{"a quiet move onto an attacked square", movegen.Chess(), "4k3/8/4p3/8/8/8/8/3RK3", "d1d5", -510},
		{"a defender in reserve", movegen.Creation(), "4k3/8/2p5/8/8/8/8/2R1K3[1n6/8/8/8]", "c1c6", 100 - 510},
		{"a creation does not defend itself", movegen.Creation(), "4k3/8/8/8/1p6/2p5/8/4K3[8/8/8/1N6]", "N@c3", 100 - 330},
		{"a turned pawn defends backwards", movegen.ChessFree60(), "4k/2p2/1p~3/5/2R1K[]", "c1c4", 120 - 500},
	} {
		p, e := parse(t, c.rules, c.fen), eval.Handcrafted(c.rules)
		m, err := movegen.ParseMove(c.rules, p, c.move)
		require.NoError(t, err, c.name)
		assert.True(t, e.GainsAtLeast(p, m, c.gain), c.name)
		assert.False(t, e.GainsAtLeast(p, m, c.gain+1), c.name)
	}
}

func TestMateCountsMoves(t *testing.T) {
	for score, want := range map[eval.Score]int{eval.WinIn(1): 1, eval.WinIn(5): 3, -eval.WinIn(0): 0, -eval.WinIn(4): -2} {
		moves, ok := score.Mate()
		assert.True(t, ok)
		assert.Equal(t, want, moves)
	}
	_, ok := eval.MaxStatic.Mate()
	assert.False(t, ok)
}

// line returns the positions of some games, in the order of play.
func line(r movegen.Rules) (positions []*board.Position) {
	for game := range testenv.RandomGames(r, eval.MaxPly) {
		positions = append(positions, game.Position())
	}
	return positions
}

func TestEvaluateAllocatesNothing(t *testing.T) {
	forEachEvaluator(func(name string, r movegen.Rules, fresh func() eval.Evaluator) {
		// Each run has an evaluator of its own, which cannot have the scores in its cache.
		evaluators, positions := []eval.Evaluator{fresh(), fresh(), fresh()}, line(r)
		assert.Zero(t, testing.AllocsPerRun(len(evaluators)-1, func() {
			for ply, p := range positions {
				evaluators[0].Evaluate(p, ply)
			}
			evaluators = evaluators[1:]
		}), name)
	})
}

func BenchmarkEvaluate(b *testing.B) {
	forEachEvaluator(func(name string, r movegen.Rules, fresh func() eval.Evaluator) {
		e, positions := fresh(), line(r)
		b.Run(name, func(b *testing.B) {
			for ply := 0; b.Loop(); ply = (ply + 1) % len(positions) {
				e.Evaluate(positions[ply], ply)
			}
		})
	})
}
