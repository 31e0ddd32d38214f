package balance

import (
	"math"

	"conjure/eval"
	"conjure/eval/fit"
)

// fairLead is the most by which White's score may differ from half in a fair game.
const fairLead = 0.1

// What can be said of the games at one budget, or of them all.
const (
	fair         = "fair"
	favoursWhite = "favours White"
	favoursBlack = "favours Black"
	tooFew       = "too few games to tell"
	noneFinished = "no game finished"
	unsettled    = "unsettled"

	repetitive = "repetitive"
	drawish    = "drawish"
	lively     = "lively"
)

// interval returns the 95% confidence interval of a score, counting only distinct games. It adds two wins and
// two losses, as Agresti and Coull do, so that the interval has a width even if all games end alike.
func interval(score, draws float64, distinct int) (low, high float64) {
	const quantile = 1.959964
	n := float64(distinct)
	mean, square := (n*score+2)/(n+4), (n*(score-draws/4)+2)/(n+4)
	margin := quantile * math.Sqrt((square-mean*mean)/(n+4))
	return max(min(mean-margin, score), 0), min(max(mean+margin, score), 1)
}

// judge computes the draw rate, the interval and the verdict from the counts. The unfinished games are not a
// random sample, so the interval is widened to allow for any result that they might have had.
func (b *Budget) judge() {
	if b.Games == 0 {
		b.Low, b.High, b.Verdict = 0, 1, noneFinished
		return
	}
	b.DrawRate = float64(b.Draws) / float64(b.Games)
	low, high := interval(b.WhiteScore, b.DrawRate, b.Distinct)
	finished := float64(b.Games) / float64(b.Games+b.Unfinished)
	b.Low, b.High = low*finished, high*finished+(1-finished)
	b.Verdict = joinVerdicts(b.fairness(), b.liveliness())
}

func (b *Budget) fairness() string {
	switch {
	case b.Games == 0:
		return noneFinished
	case b.Low >= 0.5-fairLead && b.High <= 0.5+fairLead:
		return fair
	case b.Low > 0.5:
		return favoursWhite
	case b.High < 0.5:
		return favoursBlack
	default:
		return tooFew
	}
}

// liveliness says whether the games are repetitive, drawish or lively. It returns "" if that depends on the unfinished games.
func (b *Budget) liveliness() string {
	switch played := b.Games + b.Unfinished; {
	case b.Games == 0:
		return ""
	case 2*b.Distinct < b.Games:
		return repetitive
	case 2*b.Draws > played:
		return drawish
	case 2*(b.Draws+b.Unfinished) <= played:
		return lively
	default:
		return ""
	}
}

// verdict says only what holds at every budget. deep is White's score by the deep search of
// the start, which sees further than any of the games, and so may overrule them.
func verdict(all []Budget, deep eval.Score) string {
	fairness, liveliness := all[0].fairness(), all[0].liveliness()
	for _, b := range all[1:] {
		if b.fairness() != fairness {
			fairness = unsettled
		}
		if b.liveliness() != liveliness {
			liveliness = ""
		}
	}
	lead := fit.Label(deep) - 0.5
	if lead > fairLead && (fairness == fair || fairness == favoursBlack) || lead < -fairLead && (fairness == fair || fairness == favoursWhite) {
		fairness = unsettled
	}
	return joinVerdicts(fairness, liveliness)
}

func joinVerdicts(fairness, liveliness string) string {
	if liveliness == "" {
		return fairness
	}
	return fairness + ", " + liveliness
}
