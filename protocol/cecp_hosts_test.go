package protocol

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// bestAt returns the first move of the analysis once that has reached depth 3.
func (c *uciClient) bestAt(commands ...string) string {
	c.t.Helper()
	c.send(commands...)
	c.until("1 ")
	lines := c.until("3 ")
	return strings.TrimRight(strings.Fields(lines[len(lines)-1])[4], "!?")
}

func TestCECPExcludesMovesUntilThePositionChanges(t *testing.T) {
	const hanging = "setboard 4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1"
	c := startCECP(t, "force", hanging)
	assert.Equal(t, "e4d5", c.bestAt("analyze"))
	c.exchange("exclude all")
	assert.Equal(t, "e1f1", c.bestAt("include Kf1"))
	c.exchange("exclude all")
	assert.Empty(t, c.exchange("."), "nothing is left to analyse")
	assert.Equal(t, "e4d5", c.bestAt("include all"))
	c.exchange("exit")
	assert.NotEqual(t, "e4d5", c.bestAt("exclude e4d5", "analyze"))
	assert.Regexp(t, `^stat01: \d+ \d+ \d+ [0-3] 4 e\w{3}$`, c.exchange(".").with("stat01")[0])
	c.exchange("exit", "usermove e1e2", "undo")
	assert.Equal(t, "e4d5", c.bestAt("analyze"))
	assert.Equal(t, transcript{"Error (illegal move): exclude a1a2"}, c.exchange("exclude a1a2").with("Error"))

	assert.Equal(t, "b4b5u", runCECP(t, "variant chessfree60", "force", beforeCrossing, "exclude all", "include b4b5", "go").plies()[0])
}

func TestCECPCountsNodesAsTime(t *testing.T) {
	nodes := func(commands ...string) int {
		lines := startCECP(t, commands...).exchange("post", "go")
		require.Len(t, lines.plies(), 1)
		n, err := strconv.Atoi(strings.Fields(lines[len(lines)-2])[3])
		require.NoError(t, err)
		return n
	}
	assert.InDelta(t, 7900, nodes("st 8", "nps 1000"), 100, "and never more than 8000")
	onTheClock := []string{"nps 500", "level 40 60 0", "time 360000"}
	first := nodes(onTheClock...)
	assert.Equal(t, first, nodes(onTheClock...), "the clock plays no part")
	assert.InDelta(t, 100_000, first, 85_000)
	assert.Greater(t, nodes("st 3600", "nps 1", "new", "sd 9"), 3600, "new ends it")
}

func TestCECPReadsSAN(t *testing.T) {
	lines := runCECP(t, "force", "e4", "usermove e5", "Nf3", "Nc6", "Bc4", "d6", "O-O", "Nf6", "N1c3",
		"usermove Qh4", "frobnicate", "exit", "exclude all", "include Be7", "go")
	assert.Equal(t, []string{"f8e7"}, lines.plies())
	assert.Equal(t, transcript{"Illegal move: Qh4"}, lines.with("Illegal"))
	assert.Equal(t, transcript{"Error (unknown command): frobnicate"}, lines.with("Error"))
	for variant, moves := range map[string][]string{"creation": {"N@f3", "P@e5", "Nxe5"}, "chessfree60": {"K@c1,P@b2", "K@e5,P@e4", "b3"}, "heaven": {"Bxe7"}} {
		lines := runCECP(t, append(append([]string{"variant " + variant, "force"}, moves...), "go")...)
		assert.Empty(t, append(lines.with("Illegal"), lines.with("Error")...), variant)
		assert.NotEmpty(t, lines.plies(), variant)
	}
}

func TestCECPTakesADrawUnlessItHasReasonToPlayOn(t *testing.T) {
	const level = "setboard 7k/7r/8/8/8/8/R7/K7 w - - 97 90"
	for position, takes := range map[string]bool{
		"new": false, level: true, "option Contempt=50\n" + level: false, "setboard 7k/7q/8/8/8/8/P7/K7 w - - 0 1": false,
		"setboard 7k/7p/8/8/8/8/Q7/K7 w - - 0 1": true, "variant creation\nsetboard 8/8/8/8/8/8/Q7/K7[4k3/8/8/8] w - - 0 1": false,
	} {
		assert.Equal(t, takes, len(runCECP(t, position, "draw").with("offer draw")) == 1, position)
	}
}

func TestCECPJudgesADrawInForceModeForTheSideThatItGets(t *testing.T) {
	const whiteLeads = "setboard 7k/7p/8/8/8/8/Q7/KQ6 w - - 0 1"
	offers := func(commands ...string) int {
		return len(runCECP(t, append([]string{"new", "force", "sd 4"}, commands...)...).with("offer draw"))
	}
	assert.Zero(t, offers(whiteLeads, "draw", "go"))
	assert.Len(t, runCECP(t, "new", "force", "sd 4", whiteLeads, "draw", "go").plies(), 1)
	assert.Equal(t, 1, offers(whiteLeads, "draw", "playother"))
	assert.Zero(t, offers(whiteLeads, "draw", "usermove a2a3", "playother"), "a move ends the offer")
	assert.Equal(t, 1, offers("setboard 7k/7r/8/8/8/8/R7/K7 w - - 97 90", "draw"), "it would do for either side")
}

func TestCECPOffersAPersonADrawInADeadGame(t *testing.T) {
	for opponent, offers := range map[string]int{"random": 1, "computer": 0} {
		// Black's king visits no square three times, so the game cannot end by repetition first.
		commands := []string{"setboard 8/8/1k6/p1p1p1p1/P1P1P1P1/8/1K6/8 w - - 60 90", opponent, "option Use NNUE=0", "option Tuning=FiftyMoveDamping=100"}
		commands = append(commands, "sd 12", "go")
		commands = append(commands, userMoves(strings.Fields("b6a7 a7a8 a8b8 b8b7 b7c7 c7c8 c8d8 d8d7 d7c6 c6b6 b6a6 a6a7 a7a8 a8b8 b8b7")...)...)
		assert.Len(t, startCECP(t, commands...).exchange().with("offer draw"), offers, opponent)
	}
}
