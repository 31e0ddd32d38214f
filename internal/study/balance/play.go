// Package balance plays a game against itself, to find out whether it is fair and lively.
package balance

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/internal/lab/match"
	"conjure/internal/study/crew"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

const (
	// An opening move is one of the best choices. Its chance falls by a factor of e for each temperature that it scores less.
	choices, temperature = 4, 40
	// The first moves get surveyEffort times the limits, or surveyDepth more plies.
	surveyLines, surveyEffort, surveyDepth = 5, 20, 3
)

// Study describes the games to play. A match's openings will not do for it, since they are chosen to be level.
type Study struct {
	// Starts are at the positions to compare, none of which is over.
	Starts []*movegen.Game
	// Games is the number for each start.
	Games  int
	Limits search.Limits
	Seed   uint64
	// OpeningPlies are varied, and a game is drawn at MaxPlies.
	OpeningPlies, MaxPlies int
}

// Method says how the games are played.
func (s *Study) Method() string {
	limits := match.Limits{MoveTime: s.Limits.MoveTime, Nodes: s.Limits.Nodes, Depth: s.Limits.Depth}
	return fmt.Sprintf("%s, seed %d, %d varied plies, at most %d plies", limits, s.Seed, s.OpeningPlies, s.MaxPlies)
}

// Settings describes what must stay the same for games to be of one study.
func (s *Study) Settings() string {
	parts := []string{"balance", s.Method()}
	for _, start := range s.Starts {
		parts = append(parts, movegen.Definition(start.Rules())+" from "+start.FEN())
	}
	return strings.Join(parts, phrase.Separator)
}

// Play plays the games that are not among those played, and hands each to finished. The starts take turns.
func (s *Study) Play(ctx context.Context, engines crew.Crew, played []*match.Record, finished func(*match.Record) error) error {
	done := map[int]bool{}
	for _, r := range played {
		done[r.Game] = true
	}
	numbers := func(yield func(int) bool) {
		for number := 1; number <= s.Games*len(s.Starts); number++ {
			if !done[number] && !yield(number) {
				return
			}
		}
	}
	return crew.Run(ctx, engines, numbers, s.playGame, finished)
}

// startOf returns the index of the start of a game, which is counted from 1.
func (s *Study) startOf(number int) int { return max(number-1, 0) % len(s.Starts) }

func (s *Study) playGame(ctx context.Context, e *engine.Engine, number int) *match.Record {
	game, round := s.Starts[s.startOf(number)].Clone(), (number-1)/len(s.Starts)+1
	e.SetGame(game)
	random := rand.New(rand.NewPCG(s.Seed, uint64(round)))
	for !game.Result().Over() && game.Ply() < s.MaxPlies && ctx.Err() == nil {
		lines := 1
		if game.Ply() < s.OpeningPlies {
			lines = choices
		}
		// Equal searches would make the same error in every game, so the effort varies by half either way.
		limits := scaled(s.Limits, float64(lines)*(0.5+random.Float64()), 0)
		_ = game.Play(draw(crew.Lines(ctx, e, limits, lines), random)) // a search gives legal moves
	}
	r := match.NewRecord(game, "Conjure as White", "Conjure as Black")
	r.Game, r.Round, r.Match, r.Result, r.Reason = number, round, s.Settings(), match.Draw, match.MoveLimit
	if result := game.Result(); result.Over() {
		r.Result, r.Reason = match.Result(result.Score()), match.Reason(result.Reason())
	}
	return r
}

// draw picks the first move of one of some lines, the better the likelier.
func draw(lines []search.Info, random *rand.Rand) (m board.Move) {
	total := 0.0
	for _, line := range lines {
		weight := math.Exp(float64(line.Score-lines[0].Score) / temperature)
		if total += weight; random.Float64()*total < weight {
			m = line.PV[0]
		}
	}
	return m
}

func scaled(limits search.Limits, effort float64, deeper int) search.Limits {
	limits.Nodes = uint64(math.Ceil(min(float64(limits.Nodes)*effort, math.MaxInt64)))
	limits.MoveTime = time.Duration(math.Ceil(float64(limits.MoveTime) * effort))
	if limits.Depth > 0 {
		limits.Depth += deeper
	}
	return limits
}

// Survey returns, for each start, the best first moves by a longer search.
func (s *Study) Survey(ctx context.Context, engines crew.Crew) (surveys [][]search.Info, err error) {
	err = crew.Run(ctx, engines, slices.Values(s.Starts), func(ctx context.Context, e *engine.Engine, start *movegen.Game) []search.Info {
		e.SetGame(start.Clone())
		return crew.Lines(ctx, e, scaled(s.Limits, surveyEffort, surveyDepth), surveyLines)
	}, func(lines []search.Info) error {
		surveys = append(surveys, lines)
		return nil
	})
	return surveys, err
}
