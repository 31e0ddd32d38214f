package match

import (
	"encoding/json"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/lab/elo"
)

func duel(first, second string, results ...Result) (records []*Record) {
	for i, result := range results {
		r := &Record{Game: i + 1, Round: i/2 + 1, White: first, Black: second, Result: result, Reason: "goal", FEN: first + second}
		if i%2 == 1 {
			r.White, r.Black = second, first
		}
		if result == Draw {
			r.Reason = "repetition"
		}
		records = append(records, r)
	}
	return records
}

func TestReportDoesNotDependOnOrderOrRepeats(t *testing.T) {
	records := duel("new", "old", WhiteWins, BlackWins, WhiteWins, WhiteWins, Draw, BlackWins, BlackWins, Draw, WhiteWins)
	shuffled := append(slices.Clone(records), records[:2]...)
	slices.Reverse(shuffled)
	tally, repeats := Merge(shuffled, &elo.SPRT{Elo0: 0, Elo1: 10, Alpha: 0.05, Beta: 0.05})
	assert.Equal(t, 2, repeats)
	assert.Equal(t, `new vs old    games  wins  draws  losses  score
  total       9      5     2      2       66.7%
  as White    5      3     1      1       70.0%
  as Black    4      2     1      1       62.5%
  goal        7      5     0      2       71.4%
  repetition  2      0     2      0       50.0%
Distinct games: 9 of 9
Pairs: 4, scoring 0 to 2 points: [0 1 1 1 1]; not rated, for want of a partner: 1
Elo: +88.7 (95% interval -140.0 to +482.0)
nElo: +109.9 (95% interval -130.9 to +350.6)
LOS: 78.1%
SPRT: LLR 0.09 (-2.94, 2.94) for Elo 0 against 10: undecided
`, tally.Report().String())

	tally, _ = Merge(records[1:], nil)
	assert.Equal(t, []string{"new", "old"}, tally.Engines())
}

func TestGamesWithoutNumbersArePairedByTheirStart(t *testing.T) {
	records := duel("a", "b", WhiteWins, Draw, WhiteWins, Draw)
	for _, r := range records {
		r.Game, r.Round = 0, 0
	}
	tally, _ := Merge(records, nil)
	assert.Contains(t, tally.Report().String(), "[0 0 0 2 0]\n")
	tally, _ = Merge(records[:1], nil)
	assert.Contains(t, tally.Report().String(), "rated singly")
}

func TestTournamentTable(t *testing.T) {
	tally, _ := Merge(slices.Concat(duel("a", "b", BlackWins, Draw), duel("a", "c", Draw, Draw), duel("b", "c", WhiteWins, Draw)), nil)
	assert.Regexp(t, `^rank .*\n1 +b +4 +2 +2 +0 +75.0% +\+127.2 .*\n2 +a .* 37.5% .*\n3 +c .*\n\na vs b`, tally.Report().String())
}

// replayed returns a match in which the first engine wins every game, from so many openings.
func replayed(games, openings int) []*Record {
	records := duel("new", "old", slices.Repeat([]Result{WhiteWins, BlackWins}, games/2)...)
	for i, r := range records {
		r.FEN, r.Moves = strconv.Itoa(i/2%openings), []string{"e2e4"}
	}
	return records
}

func TestRepeatsAreNoEvidence(t *testing.T) {
	test := &elo.SPRT{Elo0: 0, Elo1: 50, Alpha: 0.05, Beta: 0.05}
	tally, _ := Merge(replayed(100, 1), test)
	assert.False(t, tally.Decided())
	assert.Regexp(t, `Distinct games: 2 of 100; too few.*\nPairs: 1,.*\nElo: not known.*\nnElo: not known.*\nSPRT: .*undecided\n$`, tally.Report().String())
	text, err := json.Marshal(tally.Report())
	require.NoError(t, err)
	assert.Contains(t, string(text), `"elo":{"value":null,"low":null,"high":null}`)

	tally, _ = Merge(replayed(2+maxRepeats, 1), test)
	assert.True(t, tally.Decided() && tally.Stuck())

	once, _ := Merge(replayed(24, 12), test)
	thrice, _ := Merge(replayed(72, 12), test)
	assert.Equal(t, once.Report().Duels[0].SPRT, thrice.Report().Duels[0].SPRT)
	assert.Equal(t, once.Report().Duels[0].Elo, thrice.Report().Duels[0].Elo)
}

func TestNoFigureIsPrintedAsInfinite(t *testing.T) {
	won, lost, drawn, split := []Result{WhiteWins, BlackWins}, []Result{BlackWins, WhiteWins}, []Result{Draw, Draw}, []Result{WhiteWins, Draw}
	for want, results := range map[string][]Result{
		`Elo: at least \+140.2, with every game won\nnElo: not known`:    slices.Repeat(won, 10),
		`Elo: at most -140.2, with every game lost\n`:                    slices.Repeat(lost, 10),
		`Elo: \+0.0 \(95% interval -110.8 to \+110.8\)\nnElo: \+0.0\n`:   slices.Repeat(drawn, 10),
		`Elo: \+636.4 \(95% interval \+\d+.\d to \+\d+.\d\)\nnElo: \+\d`: slices.Concat(slices.Repeat(won, 9), split),
	} {
		records := duel("new", "old", results...)
		for i, r := range records {
			r.FEN = strconv.Itoa(i / 2)
		}
		tally, _ := Merge(records, &elo.SPRT{Elo0: 0, Elo1: 10, Alpha: 0.05, Beta: 0.05})
		assert.Regexp(t, want, tally.Report().String())
		assert.NotRegexp(t, `(?i)inf\b|nan`, tally.Report().String()+tally.Brief())
	}
}
