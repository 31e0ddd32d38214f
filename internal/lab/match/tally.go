package match

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"conjure/board"
	"conjure/internal/lab/elo"
)

const (
	// leastTrials is how many must be left, where games repeat, for an interval or a verdict.
	leastTrials = 10
	// mostRepeats in a row show that a test will learn no more.
	mostRepeats = 100
)

// Tally sums up games, in any order. A game that has the players, the start, the
// moves and the result of an earlier one is a repeat: it is counted, but is no evidence.
type Tally struct {
	test    *elo.SPRT // or nil
	names   []string
	numbers map[string]int       // into names
	duels   map[[2]int]*standing // from the side of the lower number, which is first
	waiting map[pairKey][]half   // games whose opening has not been played the other way round
	seen    map[digest]bool

	games, distinct, repeatsInARow int
}

// pairKey is a game's opening and players.
type pairKey struct {
	match, fen, book, white, black string
	round                          int
}

// digest stands for a long key.
type digest [16]byte

func digestOf(parts ...any) digest {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return digest(sum[:])
}

// half is one game of a pair.
type half struct {
	scored int // half points of the duel's first engine
	isNew  bool
}

// outcomes counts losses, draws and wins, indexed by half points.
type outcomes [3]int

func (o outcomes) games() int { return o[0] + o[1] + o[2] }

// standing is one engine's results against another.
type standing struct {
	total    outcomes
	byColor  [2]outcomes
	byReason map[Reason]outcomes
	foreign  bool // some games are another program's

	// These leave out repeats.
	distinct outcomes
	pairs    [5]int // indexed by half points
}

func (s *standing) pairCount() int { return elo.Sample(s.pairs[:]).Size() }

// ratedSingly reports whether the games do not come in pairs. Another program's
// need not, so there a few pairs may be chance.
func (s *standing) ratedSingly() bool {
	const oneIn = 20
	unpaired := s.distinct.games() - 2*s.pairCount()
	return s.pairCount() == 0 || s.foreign && unpaired*oneIn > s.distinct.games()
}

func (s *standing) sample() elo.Sample {
	if s.ratedSingly() {
		return s.distinct[:]
	}
	return s.pairs[:]
}

// tooRepetitive reports whether repeats leave too little to judge by.
func (s *standing) tooRepetitive() bool {
	return s.distinct != s.total && s.sample().Size() < leastTrials
}

// NewTally returns an empty tally. The test, if not nil, and the report are from
// the side of the first engine: of those named here, or else of those that play.
func NewTally(test *elo.SPRT, names ...string) *Tally {
	t := &Tally{test: test, numbers: map[string]int{}, duels: map[[2]int]*standing{}, waiting: map[pairKey][]half{}, seen: map[digest]bool{}}
	for _, name := range names {
		t.enter(name)
	}
	return t
}

// Games returns the number of games counted.
func (t *Tally) Games() int { return t.games }

// Engines returns the names of the engines.
func (t *Tally) Engines() []string { return t.names }

func (t *Tally) enter(name string) (number int) {
	number, known := t.numbers[name]
	if !known {
		number = len(t.names)
		t.names, t.numbers[name] = append(t.names, name), number
	}
	return number
}

// Add counts a game.
func (t *Tally) Add(r *Record) {
	white, black, side := t.enter(r.White), t.enter(r.Black), board.White
	if black < white {
		side = board.Black
	}
	engines := [2]int{min(white, black), max(white, black)}
	if t.duels[engines] == nil {
		t.duels[engines] = &standing{byReason: map[Reason]outcomes{}}
	}
	s, game := t.duels[engines], half{r.Result.halfPoints(side), t.isNew(r)}
	byReason := s.byReason[r.Reason]
	byReason[game.scored]++
	s.byReason[r.Reason] = byReason
	s.total[game.scored]++
	s.byColor[side][game.scored]++
	s.foreign = s.foreign || r.Game == 0
	t.games, t.repeatsInARow = t.games+1, t.repeatsInARow+1
	if game.isNew {
		s.distinct[game.scored]++
		t.distinct, t.repeatsInARow = t.distinct+1, 0
	}
	if partner, found := t.pair(r, game); found && partner.isNew && game.isNew {
		s.pairs[game.scored+partner.scored]++
	}
}

// isNew notes a game, and reports whether it is no repeat. A bare result cannot be told from another.
func (t *Tally) isNew(r *Record) bool {
	play := digestOf(r.White, r.Black, r.Variant, r.FEN, r.Moves, r.Result)
	isNew := len(r.Moves) == 0 || !t.seen[play]
	t.seen[play] = true
	return isNew
}

// pair returns the game with the same opening and the colours reversed, or else keeps r's for when that comes.
func (t *Tally) pair(r *Record, game half) (partner half, found bool) {
	book := strings.Join(r.Moves[:r.bookPlies()], " ")
	key, reversed := pairKey{r.Match, r.FEN, book, r.White, r.Black, r.Round}, pairKey{r.Match, r.FEN, book, r.Black, r.White, r.Round}
	queue := t.waiting[reversed]
	if len(queue) == 0 {
		t.waiting[key] = append(t.waiting[key], game)
		return half{}, false
	}
	if t.waiting[reversed] = queue[1:]; len(queue) == 1 {
		delete(t.waiting, reversed)
	}
	return queue[0], true
}

// Decided reports whether there is a test, and it has a verdict or is [Tally.Stuck].
func (t *Tally) Decided() bool {
	s := t.duels[[2]int{0, 1}]
	return t.test != nil && s != nil && (t.Stuck() || t.verdict(s) != elo.Undecided)
}

// Stuck reports whether there is a test, and the match only repeats itself.
func (t *Tally) Stuck() bool { return t.test != nil && t.repeatsInARow >= mostRepeats }

func (t *Tally) verdict(s *standing) elo.Verdict {
	if s.tooRepetitive() {
		return elo.Undecided
	}
	return t.test.Verdict(s.sample())
}
