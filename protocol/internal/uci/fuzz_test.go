package uci

import (
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"conjure/movegen"
	"conjure/protocol/internal/wire"
	"conjure/search"
	"conjure/search/engine"
)

// FuzzUCI feeds arbitrary text to a session, which must answer every go, perft
// and isready in it once, in clean lines, and then leave. Its coverage depends
// on timing, so run it with -fuzzminimizetime 1x.
func FuzzUCI(f *testing.F) {
	const choose = "setoption name UCI_Variant value "
	for _, seed := range []string{
		"uci\nisready\nucinewgame\nposition startpos moves e2e4 e7e5\ngo wtime 100 btime 100 winc 1 binc 1 movestogo 2",
		choose + "creation\nposition startpos moves Q@d1 @e5\nd\neval\ngo perft 2\ngo mate 1",
		choose + "chessfree60\nposition fen 4k/4p/5/1P3/2K2/qPQ w - - 0 1 1/0 R moves b2b3\ngo searchmoves e4e3 depth 2",
		choose + "heaven-b\nposition fen \"***1***/**P2**/*5*/3B2P/1p5/4R2/*4P*/**3**/***K***[KRBNNPP] b - - 0 27\" moves @@@@\ngo ponder nodes 1e3\nponderhit\nstop",
		"setoption name MultiPV value 3\nposition fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1" + ` bm Ra8; id "two moves";` + "\ngo infinite\nhelp\nquit",
		"\uFEFFxyz isready\r\nsetoption name Skill Level value -1\rgo movetime\nbench --variant=heaven depth 1\ndebug on",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		script, searches, perfts, probes := []string{"setoption name Hash value 1"}, 0, 0, 1
		for _, line := range linesOf(t, text) {
			if isCostly(line.Text) {
				continue
			}
			c := parseCommand(line, 0)
			switch name := firstVerb(line.Text); {
			case name == "quit":
				continue
			case name == "go" && c.verb.role == reporting:
				perfts++
			case name == "go":
				searches++
			case name == "isready":
				probes++
			}
			script = append(script, line.Text)
		}
		answer := run(t, append(script, "stop", "isready")...) // stop ends whatever the text has started
		require.Len(t, withPrefix(answer, "bestmove "), searches)
		require.Len(t, withPrefix(answer, "Nodes searched: "), perfts)
		require.Len(t, withPrefix(answer, "readyok"), probes)
		for _, line := range withPrefix(answer, "info string error: ") {
			require.True(t, utf8.ValidString(line) && len(line) < 400, "%q", line)
		}
	})
}

// linesOf returns the lines that a front end gets from a text.
func linesOf(t *testing.T, text string) (all []wire.Line) {
	t.Helper()
	collect := func(lines <-chan wire.Line, _ *wire.Writer) {
		for line := range lines {
			all = append(all, line)
		}
	}
	require.NoError(t, wire.Serve(strings.NewReader(text), io.Discard, func(wire.Line) wire.FrontEnd { return collect }))
	return all
}

// isCostly reports whether a line might create a file or take much memory.
func isCostly(line string) bool {
	line = strings.ToLower(strings.ToUpper(line)) // folds "ſ" too
	return strings.Contains(line, "file") || strings.Contains(line, "hash") || strings.Contains(line, "threads")
}

func firstVerb(line string) string {
	for word := range strings.FieldsSeq(strings.ToLower(line)) {
		if _, ok := verbs[word]; ok {
			return word
		}
	}
	return ""
}

// FuzzUCIArguments tries the readers of arguments alone, which is far faster.
func FuzzUCIArguments(f *testing.F) {
	for i, seed := range []string{
		"startpos moves e2e4 E7E5", `fen "` + kingsAndRook + `" moves a1a2`, "name Debug Log File value <empty>",
		"searchmoves K@c1,P@b2 depth 3 wtime -1 winc 1e9 movestogo 2", "perft 3", "--variant=heaven depth 2",
	} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, variant uint8, args string) {
		rules := engine.Variants()[int(variant)%len(engine.Variants())].Rules()
		game, err := readPosition(rules, command{args: args})
		if err != nil {
			game = movegen.NewGame(rules)
		}
		again, err := readPosition(rules, command{args: "fen " + game.FEN()})
		require.NoError(t, err)
		require.Equal(t, game.FEN(), again.FEN())

		request := readGo(game, args)
		limits := request.limits
		require.LessOrEqual(t, len(request.faults), maxFaults+1)
		require.Subset(t, game.LegalMoves(), limits.Moves)
		require.True(t, limits.Depth >= 0 && limits.Depth <= search.MaxDepth && limits.Mate >= 0 && limits.MoveTime >= 0)
		require.True(t, limits.Clock == nil || limits.Clock.Remaining >= 0 && limits.Clock.Increment >= 0)

		if name, _, err := readOption(args); err == nil {
			require.NotEmpty(t, name)
		}
		if depth, err := readPerftDepth(args); err == nil {
			require.GreaterOrEqual(t, depth, 0)
		}
		if options, err := readBench(args); err == nil {
			require.GreaterOrEqual(t, options.Depth, 0)
		}
	})
}
