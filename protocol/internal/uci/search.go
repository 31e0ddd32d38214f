package uci

import (
	"context"
	"fmt"
	"strings"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
)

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
	rules := game.Rules()
	s.launch(c, j, func(ctx context.Context) []string {
		result := s.engine.Search(ctx, limits, func(info search.Info) { s.out.Print(formatInfo(rules, info)) })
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

func formatInfo(rules movegen.Rules, info search.Info) string {
	score := formatScore(info.Score)
	if len(info.PV) == 0 {
		return "info depth 0 score " + score
	}
	score += [...]string{search.LowerBound: " lowerbound", search.UpperBound: " upperbound"}[info.Bound]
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

func formatResult(rules movegen.Rules, result search.Result) string {
	line := "bestmove " + movegen.FormatMove(rules, result.Best)
	if result.Ponder != board.NoMove {
		line += " ponder " + movegen.FormatMove(rules, result.Ponder)
	}
	return line
}
