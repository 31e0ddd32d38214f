package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"conjure/board"
	"conjure/movegen"
)

// gameText is a game as every request carries it.
type gameText struct {
	Variant string   `json:"variant"`
	FEN     string   `json:"fen"` // empty for the start position
	Moves   []string `json:"moves"`
	// NullMoves lets a side pass when it has moves, as PGN may. The game then begins anew after the pass.
	NullMoves bool `json:"nullMoves,omitempty"`
}

var errTooLong = fmt.Errorf("the board takes no game of more than %d half-moves", maxPlies)

// replay returns the game since its last null move.
func (t gameText) replay() (*movegen.Game, error) {
	parts, err := t.replayParts()
	if err != nil {
		return nil, err
	}
	return parts[len(parts)-1], nil
}

// replayParts plays the moves, and starts a new game after each null move. It returns all those games, so at least one.
func (t gameText) replayParts() (parts []*movegen.Game, err error) {
	rules, err := movegen.Lookup(t.Variant)
	if err != nil {
		return nil, err
	}
	if len(t.Moves) > maxPlies {
		return nil, errTooLong
	}
	game := movegen.NewGame(rules)
	if strings.TrimSpace(t.FEN) != "" {
		if game, err = movegen.NewGameFromFEN(rules, t.FEN); err != nil {
			return nil, err
		}
	}
	if !t.NullMoves {
		return []*movegen.Game{game}, game.PlayText(t.Moves...)
	}
	for _, text := range t.Moves {
		if err := game.PlayText(text); err != nil {
			p := game.Position()
			if text != movegen.FormatMove(rules, board.Pass) || rules.Assess(p).Has(movegen.Threatened|movegen.Lost) {
				return nil, err
			}
			rules.Play(p, p, board.Pass)
			parts, game = append(parts, game), movegen.NewGameAt(rules, p)
		}
	}
	return append(parts, game), nil
}

type positionRequest struct {
	gameText
	Ply *int `json:"ply"` // absent for the last position
}

func servePosition(w http.ResponseWriter, _ *http.Request, request positionRequest, game *movegen.Game) error {
	history := historyOf(game)
	if ply := request.Ply; ply != nil {
		if *ply < 0 || *ply > game.Ply() {
			return fmt.Errorf("ply must be from 0 to %d, not %d", game.Ply(), *ply)
		}
		for game.Ply() > *ply {
			game.Undo()
		}
	}
	writeJSON(w, newView(game, history))
	return nil
}

type moveRequest struct {
	gameText
	Move string `json:"move"`
}

// verdict holds either the move or the reason why it is illegal. Trying an illegal move is part of learning a game, so it is
// not an HTTP error.
type verdict struct {
	Move    string `json:"move,omitempty"`
	Refusal string `json:"refusal,omitempty"`
}

func serveMove(w http.ResponseWriter, _ *http.Request, request moveRequest, game *movegen.Game) error {
	if move, err := canonicalMove(game, request.Move); err != nil {
		writeJSON(w, verdict{Refusal: sentence(err)})
	} else {
		writeJSON(w, verdict{Move: move})
	}
	return nil
}

func canonicalMove(game *movegen.Game, text string) (string, error) {
	switch {
	case game.Result().Over():
		return "", errors.New("the game is over here")
	case game.Ply() == maxPlies:
		return "", errTooLong
	}
	m, err := movegen.ParseSAN(game.Rules(), game.Position(), strings.Join(strings.Fields(text), ""))
	return movegen.FormatMove(game.Rules(), m), err
}
