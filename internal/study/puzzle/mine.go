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
	// leastHorizon is the length, in moves, to which the other moves are refuted even if no win so long is wanted.
	leastHorizon = 3
	// sureLength is the length up to which an exact search is cheap, and finds the sacrifices that a quick one prunes.
	sureLength = 2
	// slack is how much longer than the shortest a win may look to a quick search.
	slack = 2
	// exactNodes bounds an exact search. A position that needs more is left out.
	exactNodes = 20_000_000
)

// Mine describes a search of games for puzzles.
type Mine struct {
	// Limits are for the look that each position gets, to see whether it deserves an exact search.
	Limits search.Limits
	// Shortest and Longest bound the wins, in the winner's moves.
	Shortest, Longest int
	// Progress is told of the positions so far.
	Progress func(positions int)
}

// Yield counts what a search has come to.
type Yield struct{ Positions, Puzzles, Undecided int }

// find is a puzzle, or with length 0 a position that was too hard to decide.
type find struct {
	position *board.Position
	move     board.Move
	length   int
}

// Run writes each puzzle as a line of EPD, in the order of the games. A position is written once.
func (m *Mine) Run(ctx context.Context, engines batch.Pool, file *batch.GameFile, out io.Writer) (yield Yield, err error) {
	type haul struct {
		batch.Stretch
		finds []find
	}
	type identity struct {
		rules movegen.Rules
		key   board.Key
	}
	seen := map[identity]bool{}
	err = batch.Run(ctx, engines, file.Stretches(), func(ctx context.Context, e *engine.Engine, s batch.Stretch) haul {
		h := haul{Stretch: s}
		for range s.Length {
			// A puzzle has no history, so it must hold without the game's repetitions.
			e.SetGame(movegen.NewGameAt(s.Play.Rules(), s.Play.Position()))
			if f, found := m.examine(ctx, e); found {
				h.finds = append(h.finds, f)
			}
			s.Play.Undo()
		}
		return h
	}, func(h haul) error {
		for _, f := range slices.Backward(h.finds) {
			if id := (identity{h.Game.Rules(), f.position.Key()}); f.length == 0 {
				yield.Undecided++
			} else if !seen[id] {
				seen[id], yield.Puzzles = true, yield.Puzzles+1
				if _, err := io.WriteString(out, f.line(h.Stretch)); err != nil {
					return err
				}
			}
		}
		yield.Positions += h.Length
		m.Progress(yield.Positions)
		return nil
	})
	return yield, err
}

// examine tries the cheap ways to reject the engine's position before the exact ones.
func (m *Mine) examine(ctx context.Context, e *engine.Engine) (f find, found bool) {
	game := e.Game()
	moves := game.LegalMoves()
	if len(moves) < 2 || game.Result().Over() {
		return f, false
	}
	glance := e.Search(ctx, m.Limits, nil)
	if !glance.Score.IsWin() {
		glance = e.Search(ctx, search.Limits{Mate: sureLength, Nodes: exactNodes}, nil)
	}
	if length := winLength(glance); length == 0 || length > m.Longest+slack {
		return f, false
	}
	others := m.Limits
	if others.Moves = slices.DeleteFunc(moves, func(other board.Move) bool { return other == glance.Best }); e.Search(ctx, others, nil).Score.IsWin() {
		return f, false
	}

	f = find{position: game.Position(), move: glance.Best}
	shortest := e.Search(ctx, search.Limits{Mate: m.Longest, Nodes: exactNodes, Moves: []board.Move{f.move}}, nil)
	length := winLength(shortest)
	if shortest.Nodes >= exactNodes || length < m.Shortest || length > m.Longest {
		return f, shortest.Nodes >= exactNodes
	}
	rival := e.Search(ctx, search.Limits{Mate: max(m.Longest, leastHorizon), Nodes: exactNodes, Moves: others.Moves}, nil)
	if rival.Nodes < exactNodes {
		f.length = length
	}
	return f, !rival.Score.IsWin()
}

// winLength returns the moves of the forced win that a search has found, or 0.
func winLength(result search.Result) int {
	moves, _ := result.Score.Mate()
	return max(moves, 0)
}

func (f find) line(s batch.Stretch) string {
	rules := s.Game.Rules()
	name := fmt.Sprintf("%s - %s, game %d, move %d", phrase.Excerpt(cmp.Or(s.Game.Tag("White"), "?")), phrase.Excerpt(cmp.Or(s.Game.Tag("Black"), "?")),
		s.Number, f.position.MoveNumber())
	return fmt.Sprintf("%s ;bm %s ;dm %d ;id \"%s\" ;%s \"%s\"\n", movegen.FormatFEN(rules, f.position), movegen.FormatMove(rules, f.move), f.length,
		strings.NewReplacer(`"`, "'", `\`, "/", ";", ",").Replace(name), demands.VariantCode, movegen.Definition(rules))
}
