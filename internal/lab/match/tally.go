package match

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"conjure/board"
	"conjure/internal/lab/elo"
)

const (
	// minSamples is the fewest pairs or games that give an interval or a verdict, once repeated games have been left out.
	minSamples = 10
	// After maxRepeats repeated games in a row, a test stops, since more games would tell it nothing.
	maxRepeats = 100
)

// Tally sums up games, in any order. A game with the same players, start, moves and result as an earlier one is
// a repeat. Repeats count in the score but not in the statistics, since they are not independent samples.
type Tally struct {
	test    *elo.SPRT // or nil
	names   []string
	numbers map[string]int           // each name's index in names
	duels   map[[2]int]*headToHead   // by the engines' numbers, lower first; results are from the first engine's side
	waiting map[pairKey][]pairedGame // games whose partner, with the colours reversed, has not come yet
	seen    map[digest]bool

	games, distinct, repeatsInARow int
}

// pairKey is a game's opening and players.
type pairKey struct {
	match, fen, book, white, black string
	round                          int
}

// digest is a hash that takes the place of a long map key.
type digest [16]byte

func digestOf(parts ...any) digest {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return digest(sum[:])
}

// pairedGame is one of the two games that are played from an opening.
type pairedGame struct {
	scored int // half points of the duel's first engine
	isNew  bool
}

// outcomes counts losses, draws and wins, indexed by half points.
type outcomes [3]int

func (o outcomes) games() int { return o[0] + o[1] + o[2] }

// headToHead is one engine's results against another.
type headToHead struct {
	total    outcomes
	byColor  [2]outcomes
	byReason map[Reason]outcomes
	foreign  bool // some of the games were recorded by another program

	// These leave out repeats.
	distinct outcomes
	pairs    [5]int // indexed by half points
}

func (s *headToHead) pairCount() int { return elo.Sample(s.pairs[:]).Size() }

// ratedSingly reports whether to rate single games instead of pairs. Another program's games need not be paired,
// and a few may look so by chance, so they are rated as pairs only if at most one in twenty is unpaired.
func (s *headToHead) ratedSingly() bool {
	const oneIn = 20
	unpaired := s.distinct.games() - 2*s.pairCount()
	return s.pairCount() == 0 || s.foreign && unpaired*oneIn > s.distinct.games()
}

func (s *headToHead) sample() elo.Sample {
	if s.ratedSingly() {
		return s.distinct[:]
	}
	return s.pairs[:]
}

// tooRepetitive reports whether too few samples remain once the repeats are left out.
func (s *headToHead) tooRepetitive() bool {
	return s.distinct != s.total && s.sample().Size() < minSamples
}

// newTally returns an empty tally, with a sequential test unless that is nil. Results are from the side of the
// first engine: the first one registered or, if none is, the first to play.
func newTally(test *elo.SPRT) *Tally {
	return &Tally{test: test, numbers: map[string]int{}, duels: map[[2]int]*headToHead{}, waiting: map[pairKey][]pairedGame{}, seen: map[digest]bool{}}
}

// Games returns the number of games counted.
func (t *Tally) Games() int { return t.games }

// Engines returns the names of the engines.
func (t *Tally) Engines() []string { return t.names }

func (t *Tally) register(name string) (number int) {
	number, known := t.numbers[name]
	if !known {
		number = len(t.names)
		t.names, t.numbers[name] = append(t.names, name), number
	}
	return number
}

// Add counts a game.
func (t *Tally) Add(r *Record) {
	white, black, side := t.register(r.White), t.register(r.Black), board.White
	if black < white {
		side = board.Black
	}
	engines := [2]int{min(white, black), max(white, black)}
	if t.duels[engines] == nil {
		t.duels[engines] = &headToHead{byReason: map[Reason]outcomes{}}
	}
	s, game := t.duels[engines], pairedGame{r.Result.halfPoints(side), t.isNew(r)}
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

// isNew remembers a game, and reports whether it is not a repeat. A game recorded without moves always counts as new.
func (t *Tally) isNew(r *Record) bool {
	play := digestOf(r.White, r.Black, r.Variant, r.FEN, r.Moves, r.Result)
	isNew := len(r.Moves) == 0 || !t.seen[play]
	t.seen[play] = true
	return isNew
}

// pair returns the earlier game with the same opening and the colours reversed. If there is none, it keeps this game waiting for one.
func (t *Tally) pair(r *Record, game pairedGame) (partner pairedGame, found bool) {
	book := strings.Join(r.Moves[:r.bookPlies()], " ")
	key, reversed := pairKey{r.Match, r.FEN, book, r.White, r.Black, r.Round}, pairKey{r.Match, r.FEN, book, r.Black, r.White, r.Round}
	queue := t.waiting[reversed]
	if len(queue) == 0 {
		t.waiting[key] = append(t.waiting[key], game)
		return pairedGame{}, false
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

// Stuck reports whether there is a test that cannot progress, because the latest games are all repeats.
func (t *Tally) Stuck() bool { return t.test != nil && t.repeatsInARow >= maxRepeats }

func (t *Tally) verdict(s *headToHead) elo.Verdict {
	if s.tooRepetitive() {
		return elo.Undecided
	}
	return t.test.Verdict(s.sample())
}
