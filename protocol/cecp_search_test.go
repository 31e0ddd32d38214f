package protocol

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCECPMovesNowWhenAsked(t *testing.T) {
	c := startCECP(t, endlessClock, "post", "go", "ping 1")
	assert.Empty(t, c.until("2 ").with("move", "pong"))
	c.send("?")
	assert.Len(t, c.until("pong 1").plies(), 1, "the move comes before the pong")
	assert.Empty(t, c.exchange("?"))
}

func TestCECPStopsThinkingWithoutAMove(t *testing.T) {
	for _, command := range []string{"force", "new", "result * {aborted}"} {
		c := startCECP(t, endlessClock, "go", "ping 1", "option Skill Level=19")
		assert.Equal(t, transcript{"pong 1"}, c.exchange(command), command)
	}
	assert.Empty(t, runUCI(t, "xboard", endlessClock, "go", "quit"))
}

func TestCECPMovesWithinEachKindOfClock(t *testing.T) {
	for _, clock := range []string{"st 0.05", "st 0", "level 40 0:01 0", "level 0 600 0\ntime 5", "level 0 600 0\ntime -20"} {
		assert.Len(t, runUCI(t, "xboard", clock, "go").plies(), 1, clock)
	}
}

func TestCECPThinkingOutput(t *testing.T) {
	lines := runCECP(t, "post", "variant chessfree60", "go")
	assert.Regexp(t, `^2 -?\d+ \d+ \d+ `+strings.Join(lines.plies(), " ")+` g5[a-e]5 @@@@ `, lines.last("2 "))
	assert.Empty(t, lines.with("3 "), "sd limits the depth")

	assert.Regexp(t, `^\d+ 100001 \d+ \d+ a1a8$`, runCECP(t, "post", "setboard "+mateInOneFEN, "go")[0])
	assert.Regexp(t, `^2 -100001 `, runCECP(t, "post", "setboard 7k/R7/8/8/8/8/8/KR6 b", "go").last("2 "))
}

func TestCECPNewLiftsTheDepthLimit(t *testing.T) {
	c := startCECP(t, "sd 1", "new", endlessClock, "post", "go")
	assert.Empty(t, c.until("3 ").plies())
}

func TestCECPAnalysis(t *testing.T) {
	c := startCECP(t, "analyze")
	c.until("3 ")
	assert.Regexp(t, `^stat01: \d+ \d+ \d+ 1?\d 20 [a-h]\d[a-h]\d$`, c.exchange(".").last("stat01"))

	// firstLine returns the first thinking output after a command has taken effect.
	firstLine := func(command string) string {
		c.send(command)
		lines := c.until("1 ")
		assert.Empty(t, lines.with("move", "1-0"))
		return lines.last("1 ")
	}
	assert.Regexp(t, `^1 \S+ \d+ \d+ [a-h][78]`, firstLine("usermove e2e4"))
	assert.Regexp(t, `^1 \S+ \d+ \d+ [a-h][12]`, firstLine("undo"))
	assert.Regexp(t, `^1 100001 \d+ \d+ a1a8`, firstLine("setboard "+mateInOneFEN))
	assert.Equal(t, "Hint: a1a8", c.exchange("hint").last("Hint"))
	assert.Regexp(t, `^1 \S+ \d+ \d+ [a-h][12]`, firstLine("new"))

	c.exchange("exit")
	assert.Empty(t, c.exchange("usermove e2e4"))
	assert.Empty(t, c.listen())
}

func TestCECPAnalysisWithinATurn(t *testing.T) {
	c := startCECP(t, "variant chessfree60", beforeCrossing, "force", "usermove b4b5u", "analyze")
	assert.Regexp(t, `^2 \S+ \d+ \d+ @@@@ ([hi]1[b-d][12]|@@@@) `, c.until("2 ").last("2 "))
	c.send("setboard 1U2k*1bnrq/4p*1ppp*/5******/5*1PPP*/2K2*1BNRQ w - - 0 2")
	c.until("1 ")
	assert.Empty(t, c.exchange("usermove i1c2").with("Illegal"), "XBoard sends a pass as a position here")
}

// startPondering returns a session that ponders for as long as it is allowed,
// and the reply that it expects.
func startPondering(t *testing.T) (c *uciClient, guess string) {
	t.Helper()
	c = startCECP(t, endlessClock, "hard", "post", "go")
	c.until("4 ")
	c.send("?")
	c.until("move ")
	guess = strings.Fields(c.until("3 ").last("3 "))[4]
	require.Equal(t, transcript{"Hint: " + guess}, c.exchange("hint").with("Hint", "move"))
	return c, guess
}

func TestCECPPonderHitCarriesOnTheSearch(t *testing.T) {
	c, guess := startPondering(t)
	c.send("usermove "+guess, "?")
	lines := c.until("move ")
	assert.Empty(t, lines.with("1 ", "Illegal"))
	assert.Equal(t, lines.plies()[0], strings.Fields(lines[len(lines)-2])[4], "the line no longer begins with the guess")
}

func TestCECPPonderMissSearchesAfresh(t *testing.T) {
	c, guess := startPondering(t)
	other := "a7a6"
	if guess == other {
		other = "h7h6"
	}
	c.send("usermove " + other)
	assert.Empty(t, c.until("1 ").plies())
	c.send("?")
	assert.Empty(t, c.until("move ").with("tell"))
}

func TestCECPEasyEndsPondering(t *testing.T) {
	c, _ := startPondering(t)
	c.exchange("easy")
	assert.Empty(t, c.listen())
}
