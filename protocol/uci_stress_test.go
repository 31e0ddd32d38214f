package protocol

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"conjure/movegen"
	"conjure/search/engine"
)

// stressScript makes random commands, and keeps a model of what they must earn.
type stressScript struct {
	*rand.Rand
	rules    movegen.Rules
	game     *movegen.Game   // nil after a refused position
	searches []*movegen.Game // the position of each go so far
	probes   int
	perfts   int
}

func (s *stressScript) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s *stressScript) next() string {
	switch n := s.IntN(100); {
	case n < 28:
		s.searches = append(s.searches, s.game)
		return s.search()
	case n < 46:
		return s.position()
	case n < 56:
		return "stop"
	case n < 63:
		return "ponderhit"
	case n < 78:
		s.probes++
		return "isready"
	case n < 81:
		s.perfts++
		return fmt.Sprint("go perft ", s.IntN(3))
	case n < 83:
		s.rules = engine.Variants()[s.IntN(len(engine.Variants()))].Rules()
		s.game = movegen.NewGame(s.rules)
		return chooseVariant(s.rules.Name())
	case n < 84:
		s.game = movegen.NewGame(s.rules)
		return "ucinewgame"
	case n < 92:
		return "setoption name " + s.pick("Threads value 1", "Threads value 3", "MultiPV value 1", "MultiPV value 4",
			"Hash value 1", "Hash value 0", "Clear Hash", "Skill Level value 20", "Skill Level value 3", "Ponder value true")
	default:
		return s.pick("d", "eval", "uci", "help", "", "nonsense", "debug on")
	}
}

func (s *stressScript) search() string {
	line := "go" + s.pick("", "", "", " ponder") + s.pick("", " infinite", " depth 1", " depth 4", " nodes 1", " nodes 300",
		" nodes 3000", " movetime 2", " wtime 40 btime 40 winc 1", " wtime 0", " mate 1", " mate 2 nodes 5000", " depth")
	if s.game != nil && s.IntN(6) == 0 {
		legal := append(movegen.FormatMoves(s.rules, s.game.LegalMoves()), "a1a1")
		line += " searchmoves " + s.pick(legal...) + " " + s.pick(legal...)
	}
	return line
}

// position plays random moves, and often takes them back to make repetitions.
func (s *stressScript) position() string {
	s.game = movegen.NewGame(s.rules)
	for range s.IntN(150) {
		legal := s.game.LegalMoves()
		if len(legal) == 0 {
			break
		}
		played, m := s.game.Moves(), legal[s.IntN(len(legal))]
		if n := len(played); n >= 4 && s.IntN(2) == 0 && s.game.Play(played[n-4]) == nil {
			continue
		}
		_ = s.game.Play(m) // it is legal
	}
	if s.IntN(2) == 0 {
		s.game.Undo() // often to a move before the end
	}
	line := "position startpos moves " + strings.Join(movegen.FormatMoves(s.rules, s.game.Moves()), " ")
	if s.IntN(12) == 0 {
		line, s.game = line+" a1a1", nil
	}
	return line
}

func (s *stressScript) check(t *testing.T, answer transcript) {
	t.Helper()
	require.Len(t, answer.with("readyok"), s.probes)
	require.Len(t, answer.with("Nodes searched:"), s.perfts)
	require.Len(t, answer.with("bestmove"), len(s.searches))
	var part transcript
	searches := s.searches
	for _, line := range answer.with("info depth", "bestmove") {
		if part = append(part, line); !strings.HasPrefix(line, "bestmove") {
			continue
		}
		if searches[0] == nil {
			require.Equal(t, transcript{"bestmove (none)"}, part)
		} else {
			checkSearch(t, searches[0], part)
		}
		part, searches = nil, searches[1:]
	}
	require.Empty(t, part)
}

func TestUCIUnderStress(t *testing.T) {
	const commands = 1000
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			goroutines := runtime.NumGoroutine()
			script := &stressScript{Rand: rand.New(rand.NewPCG(seed, 0)), rules: movegen.Chess(), game: chessStart()}
			c := startUCI(t)
			c.send("setoption name Hash value 1")
			var answer transcript
			for sent := 0; sent < commands; {
				burst := make([]string, 1+script.IntN(5))
				for i := range burst {
					burst[i] = script.next()
				}
				c.send(burst...)
				sent += len(burst)
				time.Sleep(time.Duration(max(script.IntN(4000)-1000, 0)) * time.Microsecond)
				answer = append(answer, c.arrived()...)
			}
			if seed%2 == 0 {
				c.send("quit")
			}
			require.NoError(t, c.in.Close())
			script.check(t, append(answer, c.untilExit()...))

			for deadline := time.Now().Add(uciPatience); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
				require.True(t, time.Now().Before(deadline), "a goroutine has leaked")
			}
		})
	}
}
