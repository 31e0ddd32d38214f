package uci

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/search"
)

// currentMoveDelay is the one that the specification suggests, to spare a GUI the traffic.
const currentMoveDelay = time.Second

func (s *session) startSearch(c command) {
	if err := s.whyNotGo(c); err != nil {
		s.out.Print(errorLine(err), "bestmove (none)")
		return
	}
	game := s.engine.Game()
	request := readGo(game, c.args)
	for _, err := range request.faults {
		s.complain(err)
	}
	limits, j := request.limits, &job{isSearch: true, infinite: request.isInfinite()}
	// A go that had to wait for a job, or for a new table, gets its whole time afterwards.
	if limits.Start = c.Received; s.idleSince.After(c.Received) {
		limits.Start = s.idleSince
	}
	if request.ponder {
		j.ponderHit = make(chan struct{})
		limits.PonderHit = j.ponderHit
	}
	if j.isEndless() {
		j.inspection = s.inspect()
	}
	rules, showsWDL := game.Rules(), s.showsWDL
	limits.Trying = func(m board.Move, number int) {
		if time.Since(limits.Start) >= currentMoveDelay {
			s.out.Printf("info currmove %s currmovenumber %d", movegen.FormatMove(rules, m), number)
		}
	}
	s.launch(c, j, func(ctx context.Context) []string {
		result := s.engine.Search(ctx, limits, func(info search.Info) { s.out.Print(formatInfo(rules, info, showsWDL)) })
		return []string{formatResult(rules, result)}
	})
}

// whyNotGo returns the reason why a search or a perft cannot start, if there is one.
func (s *session) whyNotGo(c command) error {
	if c.Err != nil {
		return fmt.Errorf("go: %w", c.Err)
	}
	return s.refusal
}

func formatInfo(rules movegen.Rules, info search.Info, showsWDL bool) string {
	score := formatScore(info.Score) + [...]string{search.LowerBound: " lowerbound", search.UpperBound: " upperbound"}[info.Bound]
	if showsWDL {
		score += formatWDL(rules, info)
	}
	if len(info.PV) == 0 {
		return "info depth 0 score " + score
	}
	return fmt.Sprintf("info depth %d seldepth %d multipv %d score %s nodes %d nps %d hashfull %d time %d pv %s",
		info.Depth, info.SelDepth, info.Line, score, info.Nodes, info.NPS(), info.HashFull,
		info.Time.Milliseconds(), strings.Join(movegen.FormatMoves(rules, info.PV), " "))
}

func formatScore(score eval.Score) string {
	if moves, ok := score.Mate(); ok {
		return fmt.Sprintf("mate %d", moves)
	}
	return fmt.Sprintf("cp %d", score)
}

// formatWDL gives the mover's chances in thousandths, which add up to 1000.
func formatWDL(rules movegen.Rules, info search.Info) string {
	chances := spec.Of(rules).Odds.Chances(int(info.Score))
	wins, losses := int(math.Round(1000*chances[0])), int(math.Round(1000*chances[2]))
	if len(info.PV) == 0 && info.Score == 0 { // stalemate
		wins, losses = 0, 0
	}
	losses = min(losses, 1000-wins)
	return fmt.Sprintf(" wdl %d %d %d", wins, 1000-wins-losses, losses)
}

func formatResult(rules movegen.Rules, result search.Result) string {
	line := "bestmove " + movegen.FormatMove(rules, result.Best)
	if result.Ponder != board.NoMove {
		line += " ponder " + movegen.FormatMove(rules, result.Ponder)
	}
	return line
}
