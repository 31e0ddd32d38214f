// Package perft counts the sequences of legal moves of a given length: the
// usual test of a move generator's exactness and speed.
//
// A won or lost position has no moves, a forced pass counts as one, and draws
// by repetition, the fifty-move rule or lack of material are ignored.
package perft

import (
	"context"
	"errors"
	"fmt"

	"conjure/board"
	"conjure/movegen"
)

// MaxDepth is the greatest depth that can be counted, in plies.
const MaxDepth = 100

// maxThreads keeps a mistyped number from exhausting memory.
const maxThreads = 1024

var errOverflow = errors.New("the count does not fit in 64 bits")

// Options say how to count. No option changes a count. The zero value means one
// thread and no hash table.
type Options struct {
	// Threads is the number of goroutines that count, up to 1024; 0 means 1.
	Threads int
	// HashMiB is the size of a table that spares counting a position twice.
	HashMiB int
	// NoBulk turns off bulk counting, so that the moves of the last ply are played and not only counted.
	NoBulk bool
	// Stats asks for [Result.Stats]. It implies NoBulk.
	Stats bool
	// Progress, if not nil, is told now and then how many steps of the work are
	// done. It is called on the caller's goroutine.
	Progress func(done, total int)
}

// Result is a count, divided by first move.
type Result struct {
	Nodes    uint64
	Branches []Branch // in the order of their text; none at depth 0
	Stats    Stats    // zero unless [Options.Stats] is set
}

// Branch is the part of a count that begins with one move.
type Branch struct {
	Move  board.Move
	Text  string // as [movegen.FormatMove] writes it
	Nodes uint64
}

// Count returns the number of sequences of depth moves from the game's present
// position. If ctx ends first, it returns the context's error.
func Count(ctx context.Context, game *movegen.Game, depth int, options Options) (uint64, error) {
	result, err := Divide(ctx, game, depth, options)
	return result.Nodes, err
}

// Divide is [Count] with the share of each legal move.
func Divide(ctx context.Context, game *movegen.Game, depth int, options Options) (Result, error) {
	if err := checkRange("the depth", depth, MaxDepth); err != nil {
		return Result{}, err
	}
	c, err := newCounter(game.Rules(), options)
	if err != nil {
		return Result{}, err
	}
	return c.divide(ctx, game.Position(), depth)
}

func checkRange(name string, value, limit int) error {
	if value < 0 || value > limit {
		return fmt.Errorf("%s is %d; expected 0 to %d", name, value, limit)
	}
	return nil
}
