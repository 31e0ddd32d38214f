package uci

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"conjure/internal/base/phrase"
	"conjure/perft"
	"conjure/protocol/internal/wire"
)

// noCount is the last line of a perft that has no result, so that a script neither waits for ever nor takes a partial count
// for the whole.
const noCount = "Nodes searched: 0"

func (s *session) startPerft(c command) {
	depth, err := readPerftDepth(c.args)
	if refusal := s.whyNotGo(c); refusal != nil {
		err = refusal
	}
	if err != nil {
		s.out.Print(errorLine(err), noCount)
		return
	}
	threads, _ := strconv.Atoi(s.engine.Option("Threads")) // a spin's value is a number
	s.launch(c, &job{}, func(ctx context.Context) []string {
		return formatPerft(perft.Divide(ctx, s.engine.Game(), depth, perft.Options{Threads: threads}))
	})
}

func readPerftDepth(args string) (int, error) {
	before, after, _ := cutKeyword(args, "perft")
	text, rest := wire.CutWord(after)
	if before != "" || rest != "" {
		return 0, errors.New("go perft takes a depth and nothing else")
	}
	return readDepth("go perft", text, 0, perft.MaxDepth)
}

// readDepth reads the depth of a perft or a bench. Out of range it is refused,
// since the figures of another depth would be the wrong ones.
func readDepth(name, text string, least, most int) (int, error) {
	depth, err := readNumber(name, text)
	if err != nil {
		return 0, err
	}
	if depth < float64(least) || depth > float64(most) {
		return 0, fmt.Errorf("%s %s is outside %d to %d", name, phrase.Excerpt(text), least, most)
	}
	return int(depth), nil
}

func formatPerft(result perft.Result, err error) (lines []string) {
	if err != nil {
		return []string{unfinished("perft", err), noCount}
	}
	for _, branch := range result.Branches {
		lines = append(lines, fmt.Sprintf("%s: %d", branch.Text, branch.Nodes))
	}
	return append(lines, "", fmt.Sprintf("Nodes searched: %d", result.Nodes))
}

// unfinished returns the line that says why a perft or a bench has no result.
func unfinished(what string, err error) string {
	if errors.Is(err, context.Canceled) {
		return "info string " + what + " was stopped"
	}
	return errorLine(fmt.Errorf("%s: %w", what, err))
}
