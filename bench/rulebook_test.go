package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
	"conjure/search/engine"
)

// BenchmarkRulebook searches each game's positions in turn with its tuned generator and, under a
// changed ruling, with the rulebook. It reports the rulebook's nodes a second over the generator's.
func BenchmarkRulebook(b *testing.B) {
	for _, game := range []struct{ base, setting string }{
		{"chess", "enPassant = false"}, {"chess", "stalemate = loss"},
		{"creation", "secondRankKnights = false"}, {"creation", "loneKingAttacks = forbidden; homeBlocks = true; stalemate = loss"},
		{"chessfree60", "homewardPromotion = false"}, {"chessfree60-6x6", "mustSummon = true; summonsParry = true; stalemate = loss"},
		{"heaven", "ownGoalDrops = true"}, {"heaven-b", "pawnDirection = lender; kingCapture = win; stuck = loss"},
	} {
		b.Run(game.base+"/"+game.setting, func(b *testing.B) {
			e := engine.New()
			var sums [2]measurement
			for b.Loop() {
				for i, name := range []string{game.base, "x:" + game.base + "; " + game.setting} {
					rules := testenv.Game(name)
					fens, depth := workloadOf(rules)
					searched, err := searchAll(b.Context(), e, rules, fens, depth)
					require.NoError(b, err)
					sums[i].add(searched)
				}
			}
			b.ReportMetric(float64(sums[1].nodesPerSecond())/float64(sums[0].nodesPerSecond()), "ratio")
		})
	}
}
