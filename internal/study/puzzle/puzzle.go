package puzzle

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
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

// samples has a file for each built-in game, mined from the engine's own games, with the shortest wins first. No other move
// wins as quickly as a solution, nor within four moves: "go test -all-samples" shows that by exact searches.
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

// ErrUnsound says that a puzzle asks for a win that does not exist.
var ErrUnsound = errors.New("the puzzle is wrong: no move that it allows wins as quickly as it says")

// Answer checks a move in the engine's game, which must have been played correctly from the puzzle's position. Any
// move that still wins within the required length is right, and for [board.NoMove] Answer finds one. It returns the
// right move, followed by the longest defence unless the puzzle is solved. It returns no moves for a wrong one.
func Answer(ctx context.Context, e *engine.Engine, d *demands.Demands, m board.Move) ([]board.Move, error) {
	ctx, cancel := context.WithTimeout(ctx, checkingTime)
	defer cancel()
	game := e.Game()
	allowed := slices.DeleteFunc(slices.Clone(game.LegalMoves()), func(legal board.Move) bool { return game.Ply() == 0 && !d.Allow(legal) })
	tried := allowed
	if m != board.NoMove {
		tried = []board.Move{m}
	}
	length := d.MateIn - game.Ply()/2
	switch {
	case len(allowed) == 0 || !slices.Contains(allowed, tried[0]):
		return nil, nil
	case d.MateIn <= 0 && len(tried) == 1:
		return tried, nil
	case d.MateIn <= 0:
		return []board.Move{e.Search(ctx, search.Limits{Moves: tried}, nil).Best}, nil
	case length <= 0:
		return nil, ErrUnsound
	}
	wins := func(moves []board.Move) (line []board.Move, found bool) {
		result := e.Search(ctx, search.Limits{Moves: moves, Mate: length}, nil)
		return result.PV[:min(len(result.PV), 2)], winLength(result) > 0 && winLength(result) <= length
	}
	line, found := wins(tried)
	switch ranOut := ctx.Err() != nil; {
	case found, ranOut && game.Ply() == 0 && d.Best != nil && len(line) == 2: // the file is trusted where the search cannot tell
		return line, nil
	case ranOut:
		return nil, ErrUndecided
	}
	if _, found = wins(allowed); !found && ctx.Err() == nil {
		return nil, ErrUnsound
	}
	return nil, nil
}
