package uci

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
	"conjure/protocol/internal/wire"
	"conjure/search"
)

const kingsAndRook = "4k3/8/8/8/8/8/8/R3K3"

// run pipes commands through a session, and returns all that it answers.
func run(t *testing.T, commands ...string) []string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, wire.Serve(strings.NewReader(strings.Join(commands, "\n")), &out, func(wire.Line) wire.FrontEnd { return Serve }))
	return strings.Split(out.String(), "\n")
}

func withPrefix(lines []string, prefix string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

func TestHelpsWithEveryCommand(t *testing.T) {
	answer := run(t, "help")
	for name := range verbs {
		if name != "debug" && name != "register" {
			assert.NotEmpty(t, withPrefix(answer, "  "+name+" "), name)
		}
	}
}

func TestReadsLimits(t *testing.T) {
	const ms = time.Millisecond
	black, err := movegen.NewGameFromFEN(movegen.Chess(), kingsAndRook+" b")
	require.NoError(t, err)
	for _, test := range []struct {
		args, fault string
		want        search.Limits
	}{
		{"", "", search.Limits{}},
		{"mate 3 nodes 1e6 movetime 70 depth 9", "", search.Limits{Depth: 9, Mate: 3, Nodes: 1e6, MoveTime: 70 * ms}},
		{"winc 1 binc 2 movestogo 3 wtime 4 btime 5", "", search.Limits{Clock: &search.Clock{Remaining: 5 * ms, Increment: 2 * ms, MovesToGo: 3}}},
		{"wtime 4 winc 9", "", search.Limits{Clock: &search.Clock{Remaining: 4 * ms}}},
		{"btime -3 binc -3", "", search.Limits{Clock: &search.Clock{}}},
		{"depth 245", "depth 245 is outside 1 to 100; using 100", search.Limits{Depth: 100}},
		{"depth -4", "depth -4 is outside", search.Limits{Depth: 1}},
		{"mate 4294967296", "mate 4294967296 is outside", search.Limits{Mate: 50}},
		{"nodes 18446744073709551616", "is outside", search.Limits{Nodes: maxNodes}},
		{"movetime 9223372036854775807", "is outside", search.Limits{MoveTime: maxMilliseconds * ms}},
		{"btime 1e999", "is outside", search.Limits{Clock: &search.Clock{Remaining: maxMilliseconds * ms}}},
		{"depth", "depth needs a number", search.Limits{Depth: 1}},
		{"movetime soon", `movetime needs a number, not "soon"`, search.Limits{Depth: 1}},
		{"btime NaN", "btime needs a number", search.Limits{Depth: 1}},
		{"depth nodes 5", "depth needs a number", search.Limits{Nodes: 5}},
		{"fast", `unknown argument "fast"`, search.Limits{Depth: 1}},
		{"fast infinite", `unknown argument "fast"`, search.Limits{Infinite: true}},
	} {
		request := readGo(black, test.args)
		assert.Equal(t, test.want, request.limits, test.args)
		if test.fault == "" {
			assert.Empty(t, request.faults, test.args)
		} else if assert.Len(t, request.faults, 1, test.args) {
			assert.ErrorContains(t, request.faults[0], test.fault)
		}
	}
}

func TestFormatsAReport(t *testing.T) {
	info := search.Info{Depth: 3, SelDepth: 7, Line: 2, Score: -15, Nodes: 500, Time: time.Second / 4, HashFull: 9, PV: []board.Move{board.Pass}}
	for bound, word := range map[search.Bound]string{search.Exact: "", search.LowerBound: " lowerbound", search.UpperBound: " upperbound"} {
		info.Bound = bound
		assert.Equal(t, "info depth 3 seldepth 7 multipv 2 score cp -15"+word+" nodes 500 nps 2000 hashfull 9 time 250 pv 0000",
			formatInfo(movegen.Heaven(), info, nil))
	}
}
