// Package puzzle finds positions that have exactly one winning move, reads files of them, and checks answers.
package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/internal/lab/demands"
	"conjure/internal/study/batch"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/engine"
)

const (
	// A puzzle's other moves must not win within minRefutationMoves moves, even if only shorter puzzles are wanted.
	minRefutationMoves = 3
	// Up to cheapMateMoves moves, an exact mate search is cheap, and finds the sacrifices that a quick search prunes.
	cheapMateMoves = 2
	// A quick search may overstate the length of a win by up to lengthSlack moves.
	lengthSlack = 2
	// exactNodes bounds an exact search. A position that needs more is left out.
	exactNodes = 20_000_000
)

// Miner describes a search of games for puzzles.
type Miner struct {
	// Limits bound the quick search of each position, which decides whether it deserves an exact one.
	Limits search.Limits
	// Shortest and Longest bound the wins, in the winner's moves.
	Shortest, Longest int
	// Progress is told of the positions so far.
	Progress func(positions int)
}

// Totals counts the positions searched, the puzzles found, and the positions that were too hard to decide.
type Totals struct{ Positions, Puzzles, Undecided int }

// candidate is a puzzle or, if its length is 0, a position that was too hard to decide.
type candidate struct {
	position *board.Position
	move     board.Move
	length   int
}

// Run writes each puzzle as a line of EPD, in the order of the games. A position is written once.
func (m *Miner) Run(ctx context.Context, engines batch.Pool, file *batch.GameFile, out io.Writer) (totals Totals, err error) {
	type segmentResult struct {
		batch.Segment
		candidates []candidate
	}
	type identity struct {
		rules movegen.Rules
		key   board.Key
	}
	seen := map[identity]bool{}
	err = batch.Run(ctx, engines, file.Segments(), func(ctx context.Context, e *engine.Engine, s batch.Segment) segmentResult {
		h := segmentResult{Segment: s}
		for range s.Length {
			// A puzzle has no history, so it must hold without the game's repetitions.
			e.SetGame(movegen.NewGameAt(s.Play.Rules(), s.Play.Position()))
			if f, found := m.examine(ctx, e); found {
				h.candidates = append(h.candidates, f)
			}
			s.Play.Undo()
		}
		return h
	}, func(h segmentResult) error {
		for _, f := range slices.Backward(h.candidates) {
			if id := (identity{h.Game.Rules(), f.position.Key()}); f.length == 0 {
				totals.Undecided++
			} else if !seen[id] {
				seen[id], totals.Puzzles = true, totals.Puzzles+1
				if _, err := io.WriteString(out, f.line(h.Segment)); err != nil {
					return err
				}
			}
		}
		totals.Positions += h.Length
		m.Progress(totals.Positions)
		return nil
	})
	return totals, err
}

// examine tests whether the engine's position is a puzzle. The cheap searches that can reject it come before the exact ones.
func (m *Miner) examine(ctx context.Context, e *engine.Engine) (f candidate, found bool) {
	game := e.Game()
	moves := game.LegalMoves()
	if len(moves) < 2 || game.Result().Over() {
		return f, false
	}
	quick := e.Search(ctx, m.Limits, nil)
	if !quick.Score.IsWin() {
		quick = e.Search(ctx, search.Limits{Mate: cheapMateMoves, Nodes: exactNodes}, nil)
	}
	if length := winLength(quick); length == 0 || length > m.Longest+lengthSlack {
		return f, false
	}
	others := m.Limits
	if others.Moves = slices.DeleteFunc(moves, func(other board.Move) bool { return other == quick.Best }); e.Search(ctx, others, nil).Score.IsWin() {
		return f, false
	}

	f = candidate{position: game.Position(), move: quick.Best}
	shortest := e.Search(ctx, search.Limits{Mate: m.Longest, Nodes: exactNodes, Moves: []board.Move{f.move}}, nil)
	length := winLength(shortest)
	if shortest.Nodes >= exactNodes || length < m.Shortest || length > m.Longest {
		return f, shortest.Nodes >= exactNodes
	}
	alternative := e.Search(ctx, search.Limits{Mate: max(m.Longest, minRefutationMoves), Nodes: exactNodes, Moves: others.Moves}, nil)
	if alternative.Nodes < exactNodes {
		f.length = length
	}
	return f, !alternative.Score.IsWin()
}

// winLength returns the moves of the forced win that a search has found, or 0.
func winLength(result search.Result) int {
	moves, _ := result.Score.Mate()
	return max(moves, 0)
}

func (f candidate) line(s batch.Segment) string {
	rules := s.Game.Rules()
	name := fmt.Sprintf("%s - %s, game %d, move %d", phrase.Excerpt(cmp.Or(s.Game.Tag("White"), "?")), phrase.Excerpt(cmp.Or(s.Game.Tag("Black"), "?")),
		s.Number, f.position.MoveNumber())
	return fmt.Sprintf("%s ;bm %s ;dm %d ;id \"%s\" ;%s \"%s\"\n", movegen.FormatFEN(rules, f.position), movegen.FormatMove(rules, f.move), f.length,
		strings.NewReplacer(`"`, "'", `\`, "/", ";", ",").Replace(name), demands.VariantCode, movegen.Definition(rules))
}
