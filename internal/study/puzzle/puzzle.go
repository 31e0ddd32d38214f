package puzzle

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"conjure/board"
	"conjure/internal/lab/demands"
	"conjure/movegen"
	"conjure/movegen/epd"
	"conjure/search"
	"conjure/search/engine"
)

// checkingTime bounds the search for a win after a solver's move.
const checkingTime = 3 * time.Second

// Puzzle is a position with what it asks for.
type Puzzle struct {
	demands.Demands
	Name  string
	Start *movegen.Game
}

// samples has a file for each built-in game, which "conjure puzzles" has mined from the engine's own games.
//
//go:embed samples
var samples embed.FS

// Samples returns the puzzles that come with the program for a game, if any do.
func Samples(rules movegen.Rules) []Puzzle {
	file, err := samples.Open("samples/" + movegen.Definition(rules) + ".epd")
	if err != nil {
		return nil
	}
	defer file.Close()
	puzzles, _ := Read(file, rules, math.MaxInt) // a test reads them all
	return puzzles
}

// Read returns the puzzles among the first most positions of an EPD file, and an error for each bad position. A
// position that names no game is read with the fallback rules.
func Read(text io.Reader, fallback movegen.Rules, most int) (puzzles []Puzzle, faults []error) {
	for record, err := range epd.Scan(text) {
		if len(puzzles)+len(faults) == most {
			return puzzles, append([]error{fmt.Errorf("only the first %d positions of a file are read", most)}, faults...)
		}
		var p Puzzle
		if err == nil {
			if p, err = read(record, fallback); err != nil {
				err = &epd.Error{Line: record.Line, Err: err}
			}
		}
		if err != nil {
			faults = append(faults, err)
		} else {
			puzzles = append(puzzles, p)
		}
	}
	return puzzles, faults
}

func read(record epd.Record, fallback movegen.Rules) (p Puzzle, err error) {
	rules, err := demands.Rules(record, fallback)
	if err != nil {
		return p, err
	}
	if p.Start, err = movegen.NewGameFromFEN(rules, record.FEN); err != nil {
		return p, err
	}
	p.Name = record.ID()
	if p.Demands, err = demands.Read(record, p.Start); err == nil && p.Best == nil && p.Avoid == nil && p.MateIn < 0 {
		err = errors.New("the side to move is lost, so there is nothing to find")
	}
	return p, err
}

// ErrUndecided says that a move could be neither confirmed nor refuted in the time.
var ErrUndecided = errors.New("the engine cannot tell in time whether that move wins")

// Answer checks a move in the engine's game, which must have been played correctly from the puzzle's position. Any
// move that still wins within the required length is right, and for [board.NoMove] Answer finds one. It returns the
// right move, followed by the longest defence unless the puzzle is solved. It returns no moves for a wrong one.
func Answer(ctx context.Context, e *engine.Engine, d *demands.Demands, m board.Move) ([]board.Move, error) {
	game, limits := e.Game(), search.Limits{MoveTime: checkingTime, Start: time.Now()}
	for _, legal := range game.LegalMoves() {
		if (m == board.NoMove || m == legal) && (game.Ply() > 0 || d.Allow(legal)) {
			limits.Moves = append(limits.Moves, legal)
		}
	}
	if limits.Mate = max(d.MateIn-game.Ply()/2, 0); len(limits.Moves) == 0 || limits.Mate == 0 && len(limits.Moves) == 1 {
		return limits.Moves, nil
	}
	result := e.Search(ctx, limits, nil)
	switch length := winLength(result); {
	case length > 0 && length <= limits.Mate:
		return result.PV[:min(len(result.PV), 2)], nil
	case game.Ply() == 0 && (d.Best != nil || limits.Mate == 0): // trust the file where the search finds no win
		return result.PV[:1], nil
	case m != board.NoMove && (time.Since(limits.Start) >= checkingTime || ctx.Err() != nil):
		return nil, ErrUndecided
	default:
		return nil, nil
	}
}
