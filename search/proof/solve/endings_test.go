package solve

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search"
)

var (
	surveyed = flag.String("survey", "chessfree60:KRvKN", "the endings to survey, as GAME:ENDING,ENDING,...")
	samples  = flag.Int("samples", 20, "positions of each ending to search")
)

// ending is the truth about a material with empty lineups.
type ending struct {
	census
	lengths []int32
	// sample holds quiet positions of games that are not over. The census has all that they lead to.
	sample []*board.Position
}

// In ChessFree60 a side with too little to win has lost, so a census for one side serves both.
func solveEnding(t *testing.T, rules movegen.Rules, name string, random *rand.Rand) *ending {
	t.Helper()
	e := &ending{census: census{rules: rules}}
	for len(e.sample) < 2000 {
		if p := testenv.RandomEnding(rules, name, random); isQuiet(rules, p) && !movegen.NewGameAt(rules, p).Result().Over() {
			e.sample = append(e.sample, p)
			require.True(t, e.explore(t.Context(), p, math.MaxInt))
		}
	}
	e.lengths = e.winLengths()
	return e
}

// result returns 1 if the mover wins, -1 if it loses and 0 in a draw.
func (e *ending) result(p *board.Position) int {
	if length := int(e.lengths[e.numbers[p.Key()]]); length > 0 {
		return 1 - length%2*2
	}
	return 0
}

// isQuiet reports whether neither side could capture, were it to move, and nobody is in check.
func isQuiet(rules movegen.Rules, p *board.Position) bool {
	return rules.Attacks(p, board.White)&p.ByColor(board.Black)|rules.Attacks(p, board.Black)&p.ByColor(board.White) == 0
}

// shares returns how much of the sample the side with the first man of a name wins, draws and loses, in percent.
func (e *ending) shares(name string) (shares [3]float64) {
	for _, p := range e.sample {
		result := e.result(p)
		if p.Pieces(p.SideToMove(), board.PieceFromLetter(name[1]).Kind()) == 0 {
			result = -result
		}
		shares[1-result] += 100 / float64(len(e.sample))
	}
	return shares
}

func TestSurveyOfSmallEndings(t *testing.T) {
	variant, names, _ := strings.Cut(*surveyed, ":")
	rules, err := movegen.Lookup(variant)
	require.NoError(t, err)
	searcher := search.New(rules, func() eval.Evaluator { return eval.BuiltInNetwork(rules).Evaluator(rules) }, nil)
	searcher.Configure(search.Settings{Hash: 2})
	for name := range strings.SplitSeq(names, ",") {
		e := solveEnding(t, rules, name, rand.New(rand.NewPCG(1, 1)))
		var draws, misjudged, wins, thrown int
		for _, p := range e.sample {
			truth := e.result(p)
			if truth < 0 || draws+wins == *samples {
				continue
			}
			game := movegen.NewGameAt(rules, p)
			searcher.Clear()
			best := searcher.Search(t.Context(), game, search.Limits{Nodes: 30_000}, nil)
			require.False(t, truth == 0 && best.Score.IsDecisive(), game.FEN())
			require.NoError(t, game.Play(best.Best))
			if truth == 0 {
				if draws++; max(best.Score, -best.Score) >= 100 {
					misjudged++
				}
			} else if wins++; e.result(game.Position()) >= 0 {
				thrown++
			}
		}
		t.Logf("%s: won, drawn, lost %.0f%%; at most %d plies; %d of %d draws score a pawn or more; %d of %d wins are thrown away",
			name, e.shares(name), slices.Max(e.lengths)-1, misjudged, draws, thrown, wins)
		assert.LessOrEqual(t, 20*thrown, wins, name)
	}
}
