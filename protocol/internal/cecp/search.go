package cecp

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"conjure/board"
	"conjure/movegen"
	"conjure/protocol/internal/options"
	"conjure/protocol/internal/xboard"
	"conjure/search"
)

const (
	// mateScore is the score of a mate in no moves.
	mateScore = 100_000
	// hintTime is the length of the search for a hint, if no move is already expected, or for the answer to a draw offer.
	hintTime = 200 * time.Millisecond
)

// job is a search that runs beside the session.
type job struct {
	stop   context.CancelFunc
	infos  chan search.Info // closed once result is set
	result search.Result

	forMove   bool          // whether its result is to be played
	ponderHit chan struct{} // non-nil while it ponders
	started   time.Time     // when the engine's clock began to run
	latest    search.Info   // of the best line
	// trying holds the root move being searched in its low 32 bits, and that move's number in its high 32 bits.
	trying atomic.Uint64
}

// progress returns the search's reports. Without a search it never delivers.
func (c *job) progress() <-chan search.Info {
	if c == nil {
		return nil
	}
	return c.infos
}

func (s *session) isThinking() bool  { return s.search != nil && s.search.forMove }
func (s *session) isPondering() bool { return s.search != nil && s.search.ponderHit != nil }

func (s *session) startSearch(game *movegen.Game, limits search.Limits) {
	ctx, stop := context.WithCancel(context.Background())
	running := &job{stop: stop, infos: make(chan search.Info, 1), started: time.Now()}
	s.search = running
	s.setGame(game, limits.Infinite)
	limits.Trying = func(m board.Move, number int) { running.trying.Store(uint64(number)<<32 | uint64(m)) }
	go func() {
		defer close(running.infos)
		running.result = s.engine.Search(ctx, limits, func(info search.Info) { running.infos <- info })
	}()
}

// setGame gives the engine a game. With judging set it uses analysis mode, which has no contempt and no opening book.
func (s *session) setGame(game *movegen.Game, judging bool) {
	s.engine.SetGame(game)
	_ = s.engine.SetOption(analysisOption, strconv.FormatBool(judging)) // either value is good
}

// abandonSearch ends the search, if there is one, and ignores its result.
func (s *session) abandonSearch() {
	if s.search == nil {
		return
	}
	s.search.stop()
	for open := true; open; {
		_, open = <-s.search.infos
	}
	s.search = nil
	if err := options.TableFaults(s.engine); err != nil {
		s.tellError("egtpath", err)
	}
}

// finishSearch plays the result of a search that has ended by itself. Pondering and analysis never end that way.
func (s *session) finishSearch() {
	finished := s.search
	s.abandonSearch()
	s.clock.charge(time.Since(finished.started), finished.result.Nodes)
	s.offerDrawIfLevel(finished.result.Score)
	s.plan, s.guess = finished.result.Best, finished.result.Ponder
	s.proceed()
}

// withinTurn restricts a search to the moves that finish the turn in progress and are not excluded. If every move is
// excluded, the exclusions are ignored.
func (s *session) withinTurn(limits search.Limits) search.Limits {
	if s.table.Stage() != xboard.Moving || len(s.excluded) > 0 {
		if limits.Moves = s.included(); len(limits.Moves) == 0 {
			limits.Moves = s.table.Moves()
		}
	}
	return limits
}

func (s *session) timedLimits() search.Limits {
	overhead, _ := time.ParseDuration(s.engine.Option("Move Overhead") + "ms") // the option is a number
	limits := s.clock.limits(s.table.Plies(), overhead)
	limits.Depth = s.depth
	return limits
}

func (s *session) think() {
	s.abandonSearch()
	s.startSearch(s.table.Game(), s.withinTurn(s.timedLimits()))
	s.search.forMove = true
}

func (s *session) analyse() {
	if len(s.excluded) == 0 || len(s.included()) > 0 {
		s.startSearch(s.table.Game(), s.withinTurn(search.Limits{Infinite: true}))
	}
}

func (s *session) moveNow() {
	if s.isThinking() {
		s.search.stop()
	}
}

// ponder thinks about the position after the expected reply, if it should.
func (s *session) ponder() {
	if !s.ponders || s.search != nil || s.guess == board.NoMove || s.plan != board.NoMove {
		return
	}
	game := s.table.Game()
	if game.Play(s.guess) != nil || game.Result().Over() {
		return
	}
	limits, hit := s.timedLimits(), make(chan struct{})
	limits.PonderHit = hit
	s.startSearch(game, limits)
	s.search.ponderHit = hit
}

func (s *session) stopPondering() {
	s.ponders = false
	if s.isPondering() {
		s.abandonSearch()
	}
}

// answerGuess turns pondering into thinking if the opponent's move is the
// expected one, and otherwise ends it.
func (s *session) answerGuess(played board.Move) {
	if !s.isPondering() || played != s.guess {
		s.forget()
		return
	}
	close(s.search.ponderHit)
	s.search.ponderHit, s.search.forMove, s.search.started = nil, true, time.Now()
	s.guess = board.NoMove
	s.report(s.search.latest)
}

// report prints a line of thinking output.
func (s *session) report(info search.Info) {
	if info.Line <= 1 {
		s.search.latest = info
	}
	line := info.PV
	if len(line) == 0 || !s.posts && s.mode != analysing {
		return
	}
	if s.isPondering() {
		line = append([]board.Move{s.guess}, line...)
	} else if s.table.Stage() == xboard.Yielding {
		info.Score = -info.Score // XBoard expects the score of the side that must pass
		info.Bound = search.Exact
	}
	if plies := s.table.Line(line...); len(plies) > 0 {
		s.out.Print(formatThinking(info, plies))
	}
}

func formatThinking(info search.Info, plies []xboard.Ply) string {
	score := int(info.Score)
	if moves, ok := info.Score.Mate(); ok && moves > 0 {
		score = mateScore + moves
	} else if ok {
		score = -mateScore + moves
	}
	texts := make([]string, len(plies))
	for i, ply := range plies {
		texts[i] = ply.String()
	}
	bound := map[search.Bound]string{search.LowerBound: "!", search.UpperBound: "?"}[info.Bound]
	return fmt.Sprintf("%d %d %d %d %s%s", info.Depth, score, info.Time/centisecond, info.Nodes, strings.Join(texts, " "), bound)
}

// reportStatus answers XBoard's periodic question during analysis.
func (s *session) reportStatus() {
	if s.mode != analysing || s.search == nil {
		return
	}
	latest, trying, all := s.search.latest, s.search.trying.Load(), len(s.included())
	status := fmt.Sprintf("stat01: %d %d %d %d %d", time.Since(s.search.started)/centisecond, latest.Nodes, latest.Depth, all-int(trying>>32), all)
	if plies := s.table.Line(board.Move(trying)); len(plies) > 0 {
		status += " " + plies[0].String()
	}
	s.out.Print(status)
}

// glance searches the present position for a moment, in place of any other search.
func (s *session) glance(judging bool) search.Result {
	s.abandonSearch()
	s.setGame(s.table.Game(), judging)
	return s.engine.Search(context.Background(), s.withinTurn(search.Limits{MoveTime: hintTime, Depth: s.depth}), nil)
}

// showBook answers "bk". A search that returns a move without visiting a node has taken it from a book.
func (s *session) showBook() {
	answer := " There is no move in the book."
	if s.refused == nil && s.engine.Option("OwnBook") == "true" {
		if result := s.glance(false); result.Nodes == 0 && result.Best != board.NoMove {
			answer = " The book has " + s.table.Line(result.Best)[0].String() + "."
		}
	}
	s.out.Print(answer, "")
}

func (s *session) hint() {
	if s.refused != nil {
		return
	}
	plies := s.table.Line(s.guess)
	if s.mode == analysing && s.search != nil {
		plies = s.table.Line(s.search.latest.PV...)
	}
	if len(plies) == 0 {
		plies = s.table.Line(s.glance(false).Best)
	}
	if len(plies) > 0 {
		s.out.Print("Hint: " + plies[0].String())
	}
}
