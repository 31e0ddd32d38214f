package match

import (
	"slices"

	"conjure/board"
	"conjure/internal/lab/elo"
)

// Tally sums up games, in any order.
type Tally struct {
	test    *elo.SPRT // or nil
	names   []string
	duels   map[[2]string]*standing // from the first name's side; each duel is here both ways
	waiting map[pairKey][]Result    // games whose opening has not been played the other way round
	games   int
}

// pairKey is a game's opening and players.
type pairKey struct {
	match, fen, white, black string
	round                    int
}

// outcomes counts losses, draws and wins, indexed by half points.
type outcomes [3]int

func (o outcomes) games() int { return o[0] + o[1] + o[2] }

func (o outcomes) points() float64 { return float64(o[2]) + float64(o[1])/2 }

// standing is one engine's results against another, or against all.
type standing struct {
	total    outcomes
	byColor  [2]outcomes
	byReason map[Reason]outcomes
	pairs    [5]int // indexed by half points
}

// sample returns the pairs or, if no game has its partner, the single games.
func (s *standing) sample() elo.Sample {
	if pairs := elo.Sample(s.pairs[:]); pairs.Size() > 0 {
		return pairs
	}
	return s.total[:]
}

// NewTally returns an empty tally. The test, if not nil, and the report are from
// the side of the first engine: of those named here, or else of those that play.
func NewTally(test *elo.SPRT, names ...string) *Tally {
	return &Tally{test: test, names: names, duels: map[[2]string]*standing{}, waiting: map[pairKey][]Result{}}
}

// Games returns the number of games counted.
func (t *Tally) Games() int { return t.games }

// Engines returns the names of the engines.
func (t *Tally) Engines() []string { return t.names }

// everyone stands for all of an engine's opponents. No engine has this name.
const everyone = ""

func (t *Tally) standing(name, opponent string) *standing {
	key := [2]string{name, opponent}
	if t.duels[key] == nil {
		t.duels[key] = &standing{byReason: map[Reason]outcomes{}}
	}
	return t.duels[key]
}

func (t *Tally) enter(name string) {
	if !slices.Contains(t.names, name) {
		t.names = append(t.names, name)
	}
}

// Add counts a game.
func (t *Tally) Add(r *Record) {
	t.games++
	partner, paired := t.pair(r)
	players := [2]string{r.White, r.Black}
	for i, name := range players {
		t.enter(name)
		side := board.Color(i)
		scored := r.Result.halfPoints(side)
		for _, s := range []*standing{t.standing(name, players[side.Other()]), t.standing(name, everyone)} {
			byReason := s.byReason[r.Reason]
			byReason[scored]++
			s.byReason[r.Reason] = byReason
			s.total[scored]++
			s.byColor[side][scored]++
			if paired {
				s.pairs[scored+partner.halfPoints(side.Other())]++
			}
		}
	}
}

// pair returns the result of the game with the same opening and the colours
// reversed, or else keeps r's for when that comes.
func (t *Tally) pair(r *Record) (partner Result, found bool) {
	key, reversed := pairKey{r.Match, r.FEN, r.White, r.Black, r.Round}, pairKey{r.Match, r.FEN, r.Black, r.White, r.Round}
	queue := t.waiting[reversed]
	if len(queue) == 0 {
		t.waiting[key] = append(t.waiting[key], r.Result)
		return "", false
	}
	if t.waiting[reversed] = queue[1:]; len(queue) == 1 {
		delete(t.waiting, reversed)
	}
	return queue[0], true
}

// Decided reports whether there is a test and it has a verdict.
func (t *Tally) Decided() bool {
	return t.test != nil && t.games > 0 && t.test.Verdict(t.first().sample()) != elo.Undecided
}

func (t *Tally) first() *standing { return t.standing(t.names[0], everyone) }
