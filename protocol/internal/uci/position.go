package uci

import (
	"errors"
	"fmt"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/protocol/internal/wire"
)

func (s *session) newGame(command) {
	s.engine.NewGame()
	s.refusal = nil
}

func (s *session) setPosition(c command) {
	game, err := readPosition(s.engine.Variant().Rules(), c)
	if s.refusal = err; err != nil {
		s.complain(err)
		return
	}
	s.engine.SetGame(game)
}

// readPosition returns the game that a position command describes.
func readPosition(rules movegen.Rules, c command) (*movegen.Game, error) {
	if c.Err != nil {
		return nil, fmt.Errorf("position: %w", c.Err)
	}
	start, moves := cutMoves(c.args)
	game, err := readStart(rules, start)
	if err != nil {
		return nil, err
	}
	for text := range strings.FieldsSeq(moves) {
		if err := game.PlayText(text); err != nil {
			if refusal, ok := errors.AsType[*movegen.MoveError](err); ok {
				refusal.Number = game.Ply() + 1 // its place in the command
			}
			return nil, err
		}
	}
	return game, nil
}

// cutMoves splits the arguments at the word "moves". It skips that word inside a quoted EPD operand, such as id "three moves
// deep".
func cutMoves(args string) (start, moves string) {
	quotes, paired := 0, strings.Count(args, `"`)%2 == 0
	for tail := args; tail != ""; {
		word, rest := wire.CutWord(tail)
		if keyword(word) == "moves" && (quotes%2 == 0 || !paired) {
			return args[:len(args)-len(tail)], rest
		}
		quotes, tail = quotes+strings.Count(word, `"`), rest
	}
	return args, ""
}

func readStart(rules movegen.Rules, text string) (*movegen.Game, error) {
	switch word, rest := wire.CutWord(text); keyword(word) {
	case "fen":
		return movegen.NewGameFromFEN(rules, rest)
	case "startpos":
		if extra, _ := wire.CutWord(rest); extra != "" {
			return nil, fmt.Errorf("position: expected moves after startpos, not %s", phrase.Quote(extra))
		}
		return movegen.NewGame(rules), nil
	default:
		if word == "" {
			return nil, errors.New("position: expected startpos or fen")
		}
		return nil, fmt.Errorf("position: expected startpos or fen, not %s", phrase.Quote(word))
	}
}
