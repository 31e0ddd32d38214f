// Package demands reads what a position of a tactics suite asks for: the EPD operations bm (best move), am (avoid move) and dm (direct mate).
package demands

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/movegen/epd"
)

// Demands are the conditions that an answer must meet, all at once.
type Demands struct {
	// Text has them as the file does, such as "bm Qg6".
	Text        string
	Best, Avoid []board.Move
	// MateIn is in moves: below 0 for the opponent's mate, and 0 for none.
	MateIn int
}

// Allow reports whether a move is among the best, if any are named, and not to be avoided.
func (d *Demands) Allow(m board.Move) bool {
	return (d.Best == nil || slices.Contains(d.Best, m)) && !slices.Contains(d.Avoid, m)
}

// VariantCode is the operation that holds the [movegen.Definition] of a position's game.
const VariantCode = "variant"

// Rules returns the game that a record names, or else the fallback.
func Rules(record epd.Record, fallback movegen.Rules) (movegen.Rules, error) {
	if words, found := record.Operands(VariantCode); found {
		return movegen.Lookup(strings.Join(words, " "))
	}
	return fallback, nil
}

// Read returns a record's demands, and fails if it has none. game must be at the record's position.
func Read(record epd.Record, game *movegen.Game) (d Demands, err error) {
	if len(game.LegalMoves()) == 0 {
		return d, fmt.Errorf("there is no move to find: the game is over, %s", game.Result())
	}
	var demands []string
	for _, operation := range record.Operations {
		words := operation.Operands
		switch operation.Code {
		case "bm":
			err = d.readBest(game, words)
		case "am":
			d.Avoid, err = appendMoves(d.Avoid, game, words)
		case "dm":
			err = d.readMate(strings.Join(words, " "))
		default:
			continue
		}
		if err != nil {
			return d, fmt.Errorf("%s: %w", operation.Code, err)
		}
		demands = append(demands, operation.Code+" "+strings.Join(words, " "))
	}
	if d.Text = strings.Join(demands, "; "); d.Text == "" {
		return d, errors.New("there is no bm, am or dm to judge a move by")
	}
	return d, nil
}

// readBest reads moves, a mate's length such as "#2", or both.
func (d *Demands) readBest(game *movegen.Game, words []string) (err error) {
	if i := slices.IndexFunc(words, func(word string) bool { return len(word) > 1 && word[0] == '#' }); i >= 0 {
		if err := d.readMate(words[i]); err != nil || len(words) == 1 {
			return err
		}
		words = slices.Concat(words[:i], words[i+1:])
	}
	d.Best, err = appendMoves(d.Best, game, words)
	return err
}

func (d *Demands) readMate(text string) error {
	moves, err := strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 16)
	if err != nil || moves == 0 {
		return fmt.Errorf("%s is not the length of a mate, such as 2, or -2 for the opponent's", phrase.Quote(text))
	}
	d.MateIn = int(moves)
	return nil
}

func appendMoves(moves []board.Move, game *movegen.Game, operands []string) ([]board.Move, error) {
	words := strings.Fields(strings.ReplaceAll(strings.Join(operands, " ")+" ", ", ", " "))
	if len(words) == 0 {
		return nil, errors.New("it names no move")
	}
	for len(words) > 0 {
		m, rest, err := cutMove(game, words)
		if err != nil {
			return nil, err
		}
		moves, words = append(moves, m), rest
	}
	return moves, nil
}

// cutMove reads the first move of a list. It may have several words, as "exd6 e. p. +" has.
func cutMove(game *movegen.Game, words []string) (m board.Move, rest []string, err error) {
	const mostWords = 4
	for n := min(mostWords, len(words)); n > 0; n-- {
		if m, err = movegen.ParseSAN(game.Rules(), game.Position(), strings.Join(words[:n], " ")); err == nil {
			return m, words[n:], nil
		}
	}
	return board.NoMove, nil, fmt.Errorf("%s: %w", phrase.Quote(words[0]), err)
}
