package uciclient

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGoCommand(t *testing.T) {
	clocks := &Clocks{Remaining: [2]time.Duration{0, time.Second}, Increment: [2]time.Duration{time.Millisecond, 0}, MovesToGo: 4}
	assert.Equal(t, "go wtime 1 btime 1000 winc 1 movestogo 4", Limits{Clocks: clocks}.String())
	assert.Equal(t, "go movetime 1 depth 2 nodes 3", Limits{Depth: 2, Nodes: 3, MoveTime: time.Microsecond}.String())
}

func TestInfoFollowsTheBestLine(t *testing.T) {
	var info Info
	for _, line := range []string{
		"depth 4 seldepth 9 multipv 1 score mate -2 upperbound nodes 10 time 1 pv e2e4 0000",
		"depth 4 multipv 2 score cp 5 nodes 20 time 2 pv d2d4",
		"depth 5 currmove e2e4 currmovenumber 1 time 3",
		"string depth 9 score cp 1",
		"score cp",
	} {
		info.update(strings.Fields(line))
	}
	assert.Equal(t, Info{4, 9, Score{MateIn, -2}, 20, 2 * time.Millisecond}, info)
	assert.Equal(t, "-M2", info.Score.String())
	assert.Equal(t, "-0.05", Score{Centipawns, -5}.String())
}

func TestACountOfNodesDoesNotInheritAnEarlierTime(t *testing.T) {
	var info Info
	info.update(strings.Fields("depth 20 score cp 22 nodes 1000 time 900"))
	info.update(strings.Fields("depth 21 nodes 2000"))
	assert.Equal(t, Info{Depth: 20, Score: Score{Centipawns, 22}, Nodes: 2000}, info)
}

func TestParseOption(t *testing.T) {
	assert.Equal(t, Option{Name: "Use max var", Type: "combo", Default: "a b", Choices: []string{"a b", "c"}},
		parseOption(strings.Fields("name Use max var type combo default a b var a b var c")))
}

func TestSplitWords(t *testing.T) {
	words, err := SplitWords(` cmd="C:\My Games\e.exe"	'it"s' "" $HOME;* `)
	require.NoError(t, err)
	assert.Equal(t, []string{`cmd=C:\My Games\e.exe`, `it"s`, "", "$HOME;*"}, words)
	_, err = SplitWords(`a 'b`)
	assert.ErrorContains(t, err, "never closed")
}

func FuzzEngineText(f *testing.F) {
	f.Add("name A type spin min 1 max 2 var x")
	f.Add("depth 1 score cp -3 nodes 4 pv 'a b'")
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Fields(line)
		var info Info
		info.update(words)
		assert.Subset(t, words, strings.Fields(parseOption(words).Name))
		if split, err := SplitWords(line); !strings.ContainsAny(line, `"'`) {
			require.NoError(t, err)
			assert.Len(t, split, len(words))
		}
	})
}
