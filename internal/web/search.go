package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/host"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

type searchRequest struct {
	gameText
	Level        *int `json:"level"` // absent for full strength
	Lines        int  `json:"lines"`
	Milliseconds int  `json:"milliseconds"`
	// Clock may make the search shorter than Milliseconds.
	Clock *clockView `json:"clock"`
	// Book lets a built-in proof answer.
	Book bool `json:"book"`
}

// clockView is the mover's clock, in milliseconds.
type clockView struct {
	Remaining int64 `json:"remaining"`
	Increment int64 `json:"increment"`
}

func (c *clockView) limit() *search.Clock {
	if c == nil {
		return nil
	}
	duration := func(milliseconds int64) time.Duration {
		return time.Duration(min(max(milliseconds, 0), math.MaxInt32)) * time.Millisecond
	}
	return &search.Clock{Remaining: duration(c.Remaining), Increment: duration(c.Increment)}
}

// searchEvent is one line of the streamed answer to a search. Exactly one of its fields is set.
type searchEvent struct {
	Line *lineView `json:"line,omitempty"`
	Best *moveView `json:"best,omitempty"`
}

type lineView struct {
	Rank   int       `json:"rank"` // from 1
	Depth  int       `json:"depth"`
	Score  scoreView `json:"score"`
	SAN    string    `json:"san"`
	Move   *moveView `json:"move,omitempty"`
	Proved bool      `json:"proved,omitempty"` // the line is from a proof
}

// scoreView is a score from White's side.
type scoreView struct {
	Centipawns int    `json:"centipawns"`
	Text       string `json:"text"`
}

const (
	defaultSearchTime = time.Second
	// moveOverhead is the milliseconds that a move takes to reach the page's clock.
	moveOverhead = "60"
	// wonCentipawns stands for any forced win.
	wonCentipawns = 10_000
)

var errBusy = errors.New("too many searches are running; try again")

// enginePool holds the idle engines, and so bounds the searches that run at once.
type enginePool chan *engine.Engine

func newEnginePool(size int) enginePool {
	pool := make(enginePool, size)
	for range size {
		pool <- engine.New()
	}
	return pool
}

// preload downloads a network, the bitbases or a proof on the static site. It must happen before the search, which could not report a
// failure.
func preload(folder, name string) (err error) {
	if host.File != nil && name != "" {
		_, err = host.File(folder + "/" + name)
	}
	return err
}

// take waits for an idle engine, after loading what the variant's evaluation needs. The caller must put the engine back.
func (pool enginePool) take(ctx context.Context, rules movegen.Rules) (*engine.Engine, error) {
	if err := cmp.Or(preload("networks", eval.BuiltInNetworkFile(rules)), preload("endings", eval.BuiltInBitbaseFile(rules))); err != nil {
		return nil, err
	}
	select {
	case e := <-pool:
		return e, nil
	case <-time.After(searchPatience):
		return nil, errBusy
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (pool enginePool) takeAtFullStrength(ctx context.Context, rules movegen.Rules) (*engine.Engine, error) {
	e, err := pool.take(ctx, rules)
	if err == nil {
		_ = new(searchRequest).configure(e) // the defaults are in range
	}
	return e, err
}

// serveSearch streams what a search finds. The search ends with the request's
// context, which is as soon as the page hangs up.
func (pool enginePool) serveSearch(w http.ResponseWriter, r *http.Request, request searchRequest, game *movegen.Game) error {
	s := sceneOf(game)
	if game.Result().Over() {
		writeJSON(w, searchEvent{Line: finalLine(game.Result())})
		return nil
	}
	if request.Book {
		if err := preload("proofs", engine.BuiltInProofFile(game.Rules())); err != nil {
			return err
		}
	}
	e, err := pool.take(r.Context(), game.Rules())
	if err != nil {
		return err
	}
	defer func() { pool <- e }()
	if err := request.configure(e); err != nil {
		return err
	}
	e.SetGame(game)

	// A client that stops reading must not hold the engine either.
	stream, limit := http.NewResponseController(w), request.searchTime()
	_ = stream.SetWriteDeadline(time.Now().Add(maxSearchTime + limit))
	result := e.Search(r.Context(), search.Limits{MoveTime: limit, Clock: request.Clock.limit()}, func(info search.Info) {
		if info.Bound == search.Exact {
			writeJSON(w, searchEvent{Line: s.line(info)})
			_ = stream.Flush() // a failure ends the context
		}
	})
	writeJSON(w, searchEvent{Best: new(s.move(result.Best))})
	return nil
}

func (request *searchRequest) configure(e *engine.Engine) error {
	level := *cmp.Or(request.Level, new(maxLevel()))
	lines := min(max(request.Lines, 1), maxLines)
	return cmp.Or(e.SetOption(levelOption, strconv.Itoa(level)), e.SetOption("MultiPV", strconv.Itoa(lines)),
		e.SetOption("OwnBook", strconv.FormatBool(request.Book)), e.SetOption("Move Overhead", moveOverhead))
}

func (request *searchRequest) searchTime() time.Duration {
	if request.Milliseconds <= 0 {
		return defaultSearchTime
	}
	return time.Duration(min(int64(request.Milliseconds), maxSearchTime.Milliseconds())) * time.Millisecond
}

func (s scene) line(info search.Info) *lineView {
	line := lineView{Rank: info.Line, Depth: info.Depth, Score: newScoreView(info.Score, s.SideToMove()), Proved: info.Nodes == 0 && info.Score.IsWin()}
	if len(info.PV) > 0 {
		line.Move = new(s.move(info.PV[0]))
	}
	line.SAN = strings.Join(s.sanLine(info.PV), " ")
	return &line
}

func newScoreView(score eval.Score, mover board.Color) scoreView {
	if moves, forced := score.Mate(); forced {
		return scoreView{cmp.Compare(score, 0) * wonCentipawns * sign(mover), fmt.Sprintf("#%d", moves*sign(mover))}
	}
	centipawns := int(score) * sign(mover)
	if score.IsWin() == (mover == board.White) && score.IsDecisive() {
		return scoreView{wonCentipawns, "1-0 TB"}
	} else if score.IsDecisive() {
		return scoreView{-wonCentipawns, "0-1 TB"}
	}
	return scoreView{centipawns, fmt.Sprintf("%+.2f", float64(centipawns)/100)}
}

// finalLine stands in for the analysis of a game that is over.
func finalLine(result movegen.Result) *lineView {
	score := scoreView{Text: "½-½"}
	if winner, decisive := result.Winner(); decisive {
		score = scoreView{wonCentipawns * sign(winner), result.Score()}
	}
	return &lineView{Rank: 1, Score: score}
}

func sign(c board.Color) int { return 1 - 2*int(c) }
