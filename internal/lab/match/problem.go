package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"conjure/board"
	"conjure/internal/base/notice"
	"conjure/internal/base/phrase"
	"conjure/internal/lab/openings"
	"conjure/internal/lab/uciclient"
	"conjure/movegen"
	"conjure/movegen/epd"
)

// Problem is a position of a tactics suite. An answer must meet all its demands.
type Problem struct {
	// Name is the position's id, or else its line.
	Name string
	// Demands are as the file has them, such as "bm Qg6".
	Demands string

	record      epd.Record
	index       int
	best, avoid []board.Move
	mateIn      int // moves; below 0 for the opponent's mate, and 0 for none
}

// ReadSuite reads an EPD file in which every position has bm, am or dm.
func ReadSuite(path string, rules movegen.Rules, notices notice.Sink) (problems []Problem, err error) {
	err = openings.EachPosition(path, rules, notices, func(record epd.Record, game *movegen.Game) error {
		p := Problem{Name: cmp.Or(record.ID(), fmt.Sprint("line ", record.Line)), record: record, index: len(problems)}
		if err := p.readDemands(game); err != nil {
			return err
		}
		problems = append(problems, p)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(problems) == 0 {
		return nil, fmt.Errorf("%s has no good position", path)
	}
	return problems, nil
}

func (p *Problem) readDemands(game *movegen.Game) (err error) {
	if len(game.LegalMoves()) == 0 {
		return fmt.Errorf("there is no move to find: the game is over, %s", game.Result())
	}
	var demands []string
	for _, operation := range p.record.Operations {
		words := operation.Operands
		switch operation.Code {
		case "bm":
			err = p.readBest(game, words)
		case "am":
			p.avoid, err = appendMoves(p.avoid, game, words)
		case "dm":
			err = p.readMate(strings.Join(words, " "))
		default:
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", operation.Code, err)
		}
		demands = append(demands, operation.Code+" "+strings.Join(words, " "))
	}
	if p.Demands = strings.Join(demands, "; "); p.Demands == "" {
		return errors.New("there is no bm, am or dm to judge a move by")
	}
	return nil
}

// readBest reads moves, a mate's length such as "#2", or both.
func (p *Problem) readBest(game *movegen.Game, words []string) (err error) {
	if i := slices.IndexFunc(words, func(word string) bool { return len(word) > 1 && word[0] == '#' }); i >= 0 {
		if err := p.readMate(words[i]); err != nil || len(words) == 1 {
			return err
		}
		words = slices.Concat(words[:i], words[i+1:])
	}
	p.best, err = appendMoves(p.best, game, words)
	return err
}

func (p *Problem) readMate(text string) error {
	moves, err := strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 16)
	if err != nil || moves == 0 {
		return fmt.Errorf("%s is not the length of a mate, such as 2, or -2 for the opponent's", phrase.Quote(text))
	}
	p.mateIn = int(moves)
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

// solvedBy judges a move. Unless it wins at once, a mate is taken on the
// engine's word.
func (p *Problem) solvedBy(m board.Move, score uciclient.Score, winsAtOnce bool) bool {
	announced := score.Unit == uciclient.MateIn && score.Value != 0 && score.Value >= min(p.mateIn, 0) && score.Value <= max(p.mateIn, 0)
	mates := winsAtOnce && p.mateIn > 0 || announced
	return (p.best == nil || slices.Contains(p.best, m)) && !slices.Contains(p.avoid, m) && (p.mateIn == 0 || mates)
}
