package protocol

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
	"conjure/protocol/internal/wire"
)

const (
	// uciPatience is how long a test waits for what should come at once. It is
	// far shorter than any search that a test expects to be cut short.
	uciPatience = 30 * time.Second
	// uciPause is how long a test listens for what should not come.
	uciPause = 100 * time.Millisecond

	errorPrefix  = "info string error: "
	mateInOneFEN = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
)

// uciClient talks to a running Serve, as a GUI would.
type uciClient struct {
	t      *testing.T
	in     *io.PipeWriter
	lines  chan string // closed when Serve has returned
	served error
}

func startUCI(t *testing.T) *uciClient {
	t.Helper()
	reader, writer := io.Pipe()
	c := &uciClient{t: t, in: writer, lines: make(chan string, 1<<15)}
	go func() {
		defer close(c.lines)
		c.served = Serve(reader, c)
		_ = reader.Close()
	}()
	t.Cleanup(func() {
		go func() { _, _ = io.WriteString(writer, "\nstop\nquit\n") }()
		c.untilExit()
	})
	return c
}

// Write takes the engine's output, and checks what holds for all of it.
func (c *uciClient) Write(p []byte) (int, error) {
	text, whole := strings.CutSuffix(string(p), "\n")
	assert.True(c.t, whole, "a write ends within a line: %q", text)
	for line := range strings.SplitSeq(text, "\n") {
		assert.Equal(c.t, strings.TrimRight(line, " \t\r"), line, "a trailing blank")
		c.lines <- line
	}
	return len(p), nil
}

// send sends commands in one write.
func (c *uciClient) send(commands ...string) {
	c.t.Helper()
	_, err := io.WriteString(c.in, strings.Join(commands, "\n")+"\n")
	require.NoError(c.t, err)
}

func (c *uciClient) next() (line string, open bool) {
	c.t.Helper()
	select {
	case line, open = <-c.lines:
	case <-time.After(uciPatience):
		require.FailNow(c.t, "the engine is silent")
	}
	return line, open
}

// until returns the lines up to and with the first that has the prefix.
func (c *uciClient) until(prefix string) (lines transcript) {
	c.t.Helper()
	for {
		line, open := c.next()
		require.True(c.t, open, "the engine left before %q, after %q", prefix, lines)
		if lines = append(lines, line); strings.HasPrefix(line, prefix) {
			return lines
		}
	}
}

func (c *uciClient) untilExit() (lines transcript) {
	c.t.Helper()
	for line, open := c.next(); open; line, open = c.next() {
		lines = append(lines, line)
	}
	require.NoError(c.t, c.served)
	return lines
}

// listen returns what arrives during a pause.
func (c *uciClient) listen() transcript {
	time.Sleep(uciPause)
	return c.arrived()
}

// arrived returns the unread lines, without waiting for more.
func (c *uciClient) arrived() (lines transcript) {
	for len(c.lines) > 0 {
		lines = append(lines, <-c.lines)
	}
	return lines
}

// runUCI pipes a script through the engine, and returns all that it answers.
func runUCI(t *testing.T, commands ...string) transcript {
	t.Helper()
	return runUCIFrom(t, strings.NewReader(strings.Join(commands, "\n")+"\n"))
}

func runUCIFrom(t *testing.T, script io.Reader) transcript {
	t.Helper()
	c := startUCI(t)
	go func() {
		_, _ = io.Copy(c.in, script) // fails if the engine quits before the end
		_ = c.in.Close()
	}()
	return c.untilExit()
}

// repeated is a reader of text over and over, count times, in constant memory.
func repeated(text string, count int) io.Reader {
	const perBlock = 1 << 16
	times := max(perBlock/len(text), 1)
	block := bytes.Repeat([]byte(text), times)
	parts := []io.Reader{strings.NewReader(strings.Repeat(text, count%times))}
	for range count / times {
		parts = append(parts, bytes.NewReader(block))
	}
	return io.MultiReader(parts...)
}

func chooseVariant(name string) string { return "setoption name UCI_Variant value " + name }

// transcript is lines from the engine.
type transcript []string

// with returns the lines that have one of the prefixes.
func (lines transcript) with(prefixes ...string) (found transcript) {
	for _, line := range lines {
		if slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(line, p) }) {
			found = append(found, line)
		}
	}
	return found
}

func (lines transcript) errors() transcript { return lines.with(errorPrefix) }

// last returns the last line with a prefix, or "".
func (lines transcript) last(prefix string) string {
	if found := lines.with(prefix); len(found) > 0 {
		return found[len(found)-1]
	}
	return ""
}

// outline returns the first words of the lines that conclude a command.
func (lines transcript) outline() string {
	var words []string
	for _, line := range lines {
		switch word, _ := wire.CutWord(line); {
		case strings.HasPrefix(line, errorPrefix):
			words = append(words, "error")
		case strings.HasSuffix(line, " nps"):
			words = append(words, "bench")
		case slices.Contains([]string{"bestmove", "readyok", "uciok", "Nodes", "Fen:", "Evaluation:"}, word):
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// wordsAfter returns the words that follow a word in a line.
func wordsAfter(line, word string) []string {
	words := strings.Fields(line)
	if i := slices.Index(words, word); i >= 0 {
		return words[i+1:]
	}
	return nil
}

func numberAfter(t *testing.T, line, word string) int {
	t.Helper()
	words := wordsAfter(line, word)
	require.NotEmpty(t, words, "no %s in %q", word, line)
	n, err := strconv.Atoi(words[0])
	require.NoError(t, err, line)
	return n
}

// checkSearch checks every promise about the answer to one go from game, and
// returns the best move.
func checkSearch(t *testing.T, game *movegen.Game, answer transcript) string {
	t.Helper()
	require.Len(t, answer.with("bestmove"), 1, answer)
	best, infos := wordsAfter(answer.last("bestmove"), "bestmove"), answer.with("info depth")
	require.NotEmpty(t, infos, answer)
	if len(game.LegalMoves()) == 0 {
		require.Equal(t, []string{"(none)"}, best)
		return best[0]
	}
	var nodes, elapsed, line int
	var mainLine []string
	for _, info := range infos {
		require.GreaterOrEqual(t, numberAfter(t, info, "nodes"), nodes, infos)
		require.GreaterOrEqual(t, numberAfter(t, info, "time"), elapsed, infos)
		require.GreaterOrEqual(t, numberAfter(t, info, "nps"), 0)
		require.Contains(t, []int{1, line + 1}, numberAfter(t, info, "multipv"), infos)
		nodes, elapsed, line = numberAfter(t, info, "nodes"), numberAfter(t, info, "time"), numberAfter(t, info, "multipv")
		if checkPV(t, game, info); line == 1 {
			mainLine = wordsAfter(info, "pv")
		}
	}
	require.Equal(t, mainLine[0], best[0], "from %s: %q", game.FEN(), answer)
	if len(best) > 1 {
		require.Len(t, best, 3)
		require.Equal(t, "ponder", best[1])
		require.NoError(t, game.Clone().PlayText(best[0], best[2]))
	}
	return best[0]
}

func checkPV(t *testing.T, root *movegen.Game, info string) {
	t.Helper()
	where := root.Rules().Name() + ", " + root.FEN() + ": " + info
	game, pv := root.Clone(), wordsAfter(info, "pv")
	require.NotEmpty(t, pv, where)
	for i, move := range pv {
		require.False(t, i > 0 && game.Result().Over(), "the PV outlasts the game in %s", where)
		require.NoError(t, game.PlayText(move), where)
	}
	if numberAfter(t, info, "depth") >= 2 && !game.Result().Over() {
		require.GreaterOrEqual(t, len(pv), 2, where)
	}
	if wordsAfter(info, "score")[0] == "mate" {
		moves := numberAfter(t, info, "mate")
		winner, decisive := game.Result().Winner()
		require.True(t, decisive, "the PV stops short of the win in %s", where)
		require.Equal(t, moves > 0, winner == root.Position().SideToMove(), where)
		require.Equal(t, max(moves, -moves), (len(pv)+1)/2, where)
	}
}

func gameFrom(t *testing.T, rules movegen.Rules, fen string, moves ...string) *movegen.Game {
	t.Helper()
	game, err := movegen.NewGameFromFEN(rules, fen)
	require.NoError(t, err)
	require.NoError(t, game.PlayText(moves...))
	return game
}

func chessStart() *movegen.Game { return movegen.NewGame(movegen.Chess()) }
