package movegen

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/internal/base/spec"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/fen"
)

const maxNameLength = 40

// KeyError says what is wrong with one of the settings given to [Derive].
type KeyError struct {
	Key    string // as it was given
	reason error
}

// Error names the key and the cause.
func (e *KeyError) Error() string { return e.reason.Error() }

// Unwrap returns the cause, which may be a [*FENError].
func (e *KeyError) Unwrap() error { return e.reason }

// Derive returns a new game that is base with some settings changed, such as
// "stuck" to "loss". docs/inventing.md lists them; case matters only in a FEN.
// The game plays with its base's network and parameters. A fault in a setting is a [*KeyError].
func Derive(name string, base Rules, settings map[string]string) (Rules, error) {
	name = strings.ToLower(name)
	if err := checkName(name); err != nil {
		return nil, err
	}
	game, startKey := *design.Of(base), ""
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if strings.EqualFold(key, design.StartKey) {
			startKey = key
		} else if err := game.Set(key, strings.TrimSpace(settings[key])); err != nil {
			return nil, &KeyError{key, err}
		}
	}
	game.Names = spec.Names{UCI: name, Title: name, XBoard: name}
	derived := newRules(&game)
	if startKey == "" {
		if err := setStart(derived, inheritedStart(base, &game)); err != nil {
			return nil, fmt.Errorf("%s needs a %s of its own, since that of %s does not suit it: %w", name, design.StartKey, base.Name(), err)
		}
	} else if err := setOwnStart(derived, settings[startKey]); err != nil {
		return nil, &KeyError{startKey, fmt.Errorf("%s: %w", startKey, err)}
	}
	root := named(builtIn(), game.Lineage[0])
	game.Origin = spec.Origin{UsualStart: inheritedStart(root, &game)}
	game.Define(design.Of(root), !startsFrom(derived, game.Origin.UsualStart))
	return derived, nil
}

// startsFrom reports whether a text is the start position of r, once its rules have corrected it.
func startsFrom(r Rules, text string) bool {
	game, err := NewGameFromFEN(r, text)
	return err == nil && game.FEN() == r.StartFEN()
}

func checkName(name string) error {
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789"
	if name == "" || len(name) > maxNameLength || strings.Trim(name, letters+"-_") != "" || !strings.Contains(letters, name[:1]) {
		return fmt.Errorf("%s cannot be a game's name, which has up to %d letters, digits, - and _, and begins with a letter or digit",
			phrase.Quote(name), maxNameLength)
	}
	return nil
}

// inheritedStart returns base's start position, with the lineup that game gives a side which has yet to set up.
func inheritedStart(base Rules, game *design.Game) string {
	p := NewGame(base).Position()
	for c := board.White; c <= board.Black; c++ {
		for kind, stock := range game.Summoning.Stock {
			more := stock - design.Of(base).Summoning.Stock[kind]
			p.AddToHand(board.NewPiece(c, board.Kind(kind)), more*p.InHand(c, board.King))
		}
	}
	return FormatFEN(base, p)
}

func setStart(r Rules, text string) error {
	game, err := NewGameFromFEN(r, text)
	if err != nil {
		return err
	}
	if result := game.Result(); result.Over() {
		return errors.New("the game would be over before it began: " + result.String())
	}
	design.Of(r).Start = game.FEN()
	return nil
}

// setOwnStart is setStart for a FEN that the designer wrote. It refuses castling rights
// that [ParseFEN] would drop, unless the game has given up castling.
func setOwnStart(r Rules, text string) error {
	castling := design.Of(r).Castling
	if err := setStart(r, text); err != nil || castling.Moves != nil && !castling.Allowed {
		return err
	}
	var written board.Position
	_ = fen.Read(design.Of(r), &written, text) // setStart has read it
	lost := written.Castling() &^ NewGame(r).Position().Castling()
	switch {
	case lost == 0:
		return nil
	case castling.Moves == nil:
		return errors.New("it gives castling rights, but the game has no castling; write - for them")
	}
	index := bits.TrailingZeros8(uint8(lost))
	c, g := castling.Moves[index], r.Geometry()
	return fmt.Errorf("the castling right %c cannot hold: it needs the king on %s and a rook on %s", fen.CastlingLetters[index], g.Name(c.King), g.Name(c.Rook))
}
