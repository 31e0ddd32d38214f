package options

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/movegen/pgn"
	"conjure/search/engine"
)

// The limits on a book.
const (
	maxBookBytes = 64 << 20
	maxBookLine  = 24 // plies of what is reported
)

// book holds the moves of a PGN file, by position.
type book map[place][]entry

type place struct {
	definition string
	key        board.Key
}

// entry is a move, with the first score that the file gives it, for the mover.
type entry struct {
	move   board.Move
	score  eval.Score
	scored bool
	count  int
}

func loadBook(e *engine.Engine, path string) error {
	if path == "" {
		e.SetOpenings(nil)
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && (info.Size() > maxBookBytes || !info.Mode().IsRegular()) {
		return fmt.Errorf("%s is not a file of at most %d MiB", path, maxBookBytes>>20)
	}
	b := book{}
	for game, err := range pgn.Read(file, e.Variant().Rules()) {
		if err == nil {
			err = cmp.Or(game.Faults()...)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		b.add(game)
	}
	if len(b) == 0 {
		return errors.New(path + " has no moves in PGN")
	}
	e.SetOpenings(b.advise)
	return nil
}

// add leaves out the moves that the file marks as bad.
func (b book) add(game *pgn.Game) {
	for queue := []*pgn.Node{game.Root()}; len(queue) > 0; queue = queue[1:] {
		p := queue[0].Position()
		at := place{movegen.Definition(game.Rules()), p.Key()}
		for _, n := range queue[0].Children() {
			queue = append(queue, n)
			if slices.Contains(n.Glyphs(), pgn.Mistake) || slices.Contains(n.Glyphs(), pgn.Blunder) {
				continue
			}
			i := slices.IndexFunc(b[at], func(known entry) bool { return known.move == n.Move() })
			if i < 0 {
				i, b[at] = len(b[at]), append(b[at], entry{move: n.Move()})
			}
			known := &b[at][i]
			known.count++
			if verdict, ok := n.Eval(); ok && !known.scored {
				known.score, known.scored = scoreOf(verdict, p.SideToMove()), true
			}
		}
	}
}

// scoreOf never announces a win, for which the book's line would be too short.
func scoreOf(verdict pgn.Eval, mover board.Color) eval.Score {
	most := int(eval.MaxStatic)
	white := min(max(verdict.Centipawns+verdict.Mate*(most+1), -most), most)
	return eval.Score(white * (1 - 2*int(mover)))
}

// advise follows the best moves for as long as no position comes again, which only a search can judge.
func (b book) advise(game *movegen.Game) (line []board.Move, score eval.Score) {
	for game = game.Clone(); len(line) < maxBookLine && !game.Result().Over(); {
		entries := b[place{movegen.Definition(game.Rules()), game.Position().Key()}]
		if len(entries) == 0 {
			break
		}
		best := slices.MaxFunc(entries, func(x, y entry) int {
			return cmp.Or(cmp.Compare(x.rank(), y.rank()), cmp.Compare(x.count, y.count))
		})
		if game.Play(best.move) != nil || game.Occurrences(game.Position().Key()) > 1 {
			break
		}
		if line = append(line, best.move); len(line) == 1 {
			score = best.score
		}
	}
	return line, score
}

func (e entry) rank() eval.Score {
	if !e.scored {
		return -eval.MaxStatic - 1
	}
	return e.score
}
