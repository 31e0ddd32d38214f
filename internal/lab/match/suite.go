package match

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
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
	mateIn      int // moves, or 0
}

// ReadSuite reads an EPD file in which every position has bm, am or dm.
func ReadSuite(path string, rules movegen.Rules) ([]Problem, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	records, err := epd.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	problems := make([]Problem, len(records))
	for i, record := range records {
		game, err := record.Game(rules)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		p := &problems[i]
		if *p = (Problem{Name: record.ID(), record: record, index: i}); p.Name == "" {
			p.Name = fmt.Sprint("line ", record.Line)
		}
		if err := p.readDemands(game); err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, record.Line, err)
		}
	}
	return problems, nil
}

func (p *Problem) readDemands(game *movegen.Game) (err error) {
	if len(game.LegalMoves()) == 0 {
		return fmt.Errorf("there is no move to find: the game is over, %s", game.Result())
	}
	var demands []string
	for _, operation := range p.record.Operations {
		operands := strings.Join(operation.Operands, " ")
		switch operation.Code {
		case "bm":
			p.best, err = appendMoves(p.best, game, operands)
		case "am":
			p.avoid, err = appendMoves(p.avoid, game, operands)
		case "dm":
			var moves uint64
			moves, err = parseCount(operands, 15)
			p.mateIn = int(moves)
		default:
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", operation.Code, err)
		}
		demands = append(demands, operation.Code+" "+operands)
	}
	if p.Demands = strings.Join(demands, "; "); p.Demands == "" {
		return errors.New("there is no bm, am or dm to judge a move by")
	}
	return nil
}

func appendMoves(moves []board.Move, game *movegen.Game, list string) ([]board.Move, error) {
	texts := strings.Fields(strings.NewReplacer(", ", " ", " e.p.", "").Replace(list + " "))
	if len(texts) == 0 {
		return nil, errors.New("it names no move")
	}
	for _, text := range texts {
		m, err := movegen.ParseSAN(game.Rules(), game.Position(), text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", phrase.Quote(text), err)
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// solvedBy judges a move. Unless it wins at once, a mate is taken on the
// engine's word.
func (p *Problem) solvedBy(m board.Move, score uciclient.Score, winsAtOnce bool) bool {
	mates := winsAtOnce || score.Unit == uciclient.MateIn && score.Value > 0 && score.Value <= p.mateIn
	return (p.best == nil || slices.Contains(p.best, m)) && !slices.Contains(p.avoid, m) && (p.mateIn == 0 || mates)
}

// Answer is an engine's attempt at a problem.
type Answer struct {
	Problem
	Solved bool
	// Played is the move in SAN with its score, depth and time, or what went wrong.
	Played string
}

// Solve puts each problem to the engine as a new game, and hands the answers to
// answered in the problems' order, on the calling goroutine.
func Solve(ctx context.Context, conditions Conditions, e Engine, problems []Problem, answered func(Answer)) error {
	early, next := map[int]*Answer{}, 0
	inOrder := func(a *Answer) (stop bool, err error) {
		for early[a.index] = a; early[next] != nil; next++ {
			answered(*early[next])
			delete(early, next)
		}
		return false, nil
	}
	return distribute(ctx, &conditions, []Engine{e}, slices.Values(problems), attempt, inOrder)
}

func attempt(ctx context.Context, t *table, problem Problem) (*Answer, error) {
	p := t.players[0]
	game, err := problem.record.Game(p.conditions.Rules)
	if err != nil {
		return nil, err
	}
	if err := p.start(ctx); err != nil {
		return nil, err
	}
	var (
		m      board.Move
		result uciclient.Result
	)
	failure := p.newGame(ctx)
	if failure == nil {
		c := newClock(p.Limits)
		m, result, failure = p.think(ctx, game, uciclient.Position{FEN: game.FEN()}, &c, &c)
	}
	if failure != nil {
		return &Answer{Problem: problem, Played: fmt.Sprintf("%s: %s", failure.reason, failure.detail)}, ctx.Err()
	}
	played := movegen.FormatSAN(game.Rules(), game.Position(), m) + " " + comment(result)
	err = game.Play(m)
	_, won := game.Result().Winner()
	return &Answer{problem, problem.solvedBy(m, result.Score, won), played}, err
}
