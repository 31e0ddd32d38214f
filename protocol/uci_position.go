package protocol

import (
	"errors"
	"fmt"
	"strings"

	"conjure/movegen"
)

func (s *uciSession) newGame(command) {
	s.engine.NewGame()
	s.refusal = nil
}

func (s *uciSession) setPosition(c command) {
	game, err := readPosition(s.engine.Variant().Rules(), c)
	if s.refusal = err; err != nil {
		s.complain(err)
		return
	}
	s.engine.SetGame(game)
}

// readPosition returns the game that a position command describes.
func readPosition(rules movegen.Rules, c command) (*movegen.Game, error) {
	if c.err != nil {
		return nil, fmt.Errorf("position: %w", c.err)
	}
	start, moves := cutMoves(c.args)
	game, err := readStart(rules, start)
	if err != nil {
		return nil, err
	}
	for text := range strings.FieldsSeq(moves) {
		if game.PlayText(text) != nil {
			_, why := movegen.ParseMove(rules, game.Position(), text)
			return nil, fmt.Errorf("move %d, %s: %w", game.Ply()+1, clip(text, maxQuoted), why)
		}
	}
	return game, nil
}

// cutMoves splits the arguments at the word "moves". Within a string of an EPD
// tail, such as id "three moves deep", that word is plain text.
func cutMoves(args string) (start, moves string) {
	quotes, paired := 0, strings.Count(args, `"`)%2 == 0
	for tail := args; tail != ""; {
		word, rest := cutWord(tail)
		if keyword(word) == "moves" && (quotes%2 == 0 || !paired) {
			return args[:len(args)-len(tail)], rest
		}
		quotes, tail = quotes+strings.Count(word, `"`), rest
	}
	return args, ""
}

func readStart(rules movegen.Rules, text string) (*movegen.Game, error) {
	switch word, rest := cutWord(text); keyword(word) {
	case "fen":
		return movegen.NewGameFromFEN(rules, rest)
	case "startpos":
		if extra, _ := cutWord(rest); extra != "" {
			return nil, fmt.Errorf("position: expected moves after startpos, not %s", quote(extra))
		}
		return movegen.NewGame(rules), nil
	default:
		if word == "" {
			return nil, errors.New("position: expected startpos or fen")
		}
		return nil, fmt.Errorf("position: expected startpos or fen, not %s", quote(word))
	}
}
