package movegen

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/internal/base/spec"
)

// The keys that every game has. They are spelt as in Fairy-Stockfish's variants file.
const (
	startKey       = "startFen"
	occurrencesKey = "nFoldRule"
	movesKey       = "nMoveRule"
)

const (
	maxNameLength  = 40
	maxOccurrences = 100
	maxQuietMoves  = 1000
)

// IsKey reports whether a word, in any case, is a key that [Derive] takes for some game.
func IsKey(word string) bool {
	is := func(key string) bool { return strings.EqualFold(word, key) }
	return is(startKey) || is(occurrencesKey) || is(movesKey) || slices.ContainsFunc(rulings, func(r ruling) bool { return is(r.key) })
}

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
	root, d := rootOf(base), *base.described()
	var start *KeyError // the setting that gives the start position
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if strings.EqualFold(key, startKey) {
			start = &KeyError{Key: key}
		} else if err := d.set(key, strings.TrimSpace(settings[key])); err != nil {
			return nil, &KeyError{key, err}
		}
	}
	d.Names = spec.Names{UCI: name, Title: name, XBoard: name}
	derived := root.redescribed(d)
	if start == nil {
		if err := setStart(derived, inheritedStart(base, &d)); err != nil {
			return nil, fmt.Errorf("%s needs a %s of its own, since that of %s does not suit it: %w", name, startKey, base.Name(), err)
		}
	} else if err := setOwnStart(derived, settings[start.Key]); err != nil {
		start.reason = fmt.Errorf("%s: %w", start.Key, err)
		return nil, start
	}
	completeSheet(derived, root)
	return derived, nil
}

func checkName(name string) error {
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789"
	if name == "" || len(name) > maxNameLength || strings.Trim(name, letters+"-_") != "" || !strings.Contains(letters, name[:1]) {
		return fmt.Errorf("%s cannot be a game's name, which has up to %d letters, digits, - and _, and begins with a letter or digit",
			phrase.Quote(name), maxNameLength)
	}
	return nil
}

// rootOf returns the built-in game that r is, or goes back to.
func rootOf(r Rules) Rules {
	if d := r.described(); d.definition != "" {
		return named(variants, d.Origin.Base)
	}
	return r
}

func (d *description) set(key, value string) (err error) {
	switch {
	case strings.EqualFold(key, occurrencesKey):
		d.Draws.Occurrences, err = readCount(key, value, 2, maxOccurrences, 1)
		return err
	case strings.EqualFold(key, movesKey):
		d.Draws.Clock, err = readCount(key, value, 1, maxQuietMoves, 2)
		return err
	}
	own, foreign := []string{startKey, occurrencesKey, movesKey}, false
	for _, r := range rulings {
		switch {
		case !d.Has(r.trait):
			foreign = foreign || strings.EqualFold(key, r.key)
		case strings.EqualFold(key, r.key):
			return d.settle(r, value)
		default:
			own = append(own, r.key)
		}
	}
	fault := "unknown key " + phrase.Quote(key)
	if foreign {
		fault = fmt.Sprintf("the key %s is for another family of games", phrase.Quote(key))
	}
	return fmt.Errorf("%s; the keys of %s are %s", fault, d.Name(), strings.Join(own, ", "))
}

// readCount returns a number times a unit, or [spec.Never] for 0.
func readCount(key, value string, least, most, unit int) (int, error) {
	switch n, err := strconv.Atoi(value); {
	case err != nil || n != 0 && (n < least || n > most):
		return 0, fmt.Errorf("%s takes a number from %d to %d, or 0 for no such draw, not %s", key, least, most, phrase.Quote(value))
	case n == 0:
		return spec.Never, nil
	default:
		return n * unit, nil
	}
}

var truthWords = map[string]string{"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}

func (d *description) settle(r ruling, value string) error {
	means := func(word string) bool {
		return strings.EqualFold(value, word) || truthWords[strings.ToLower(value)] == word
	}
	values, known := []string{r.published}, means(r.published)
	for _, other := range r.others {
		if d.amendments &^= other.amendment; means(other.value) {
			d.amendments, known = d.amendments|other.amendment, true
		}
		values = append(values, other.value)
	}
	if !known {
		return fmt.Errorf("%s takes %s, not %s", r.key, phrase.Series(values, "or"), phrase.Quote(value))
	}
	return nil
}

// inheritedStart returns base's start position, with the pawns that d gives a side which has yet to set up.
func inheritedStart(base Rules, d *description) string {
	p, more := NewGame(base).Position(), 0
	if d.amends(fifthPawn) {
		more++
	}
	if base.described().amends(fifthPawn) {
		more--
	}
	for c := board.White; c <= board.Black; c++ {
		p.AddToHand(board.NewPiece(c, board.Pawn), more*p.InHand(c, board.King))
	}
	return FormatFEN(base, p)
}

func setStart(r Rules, fen string) error {
	game, err := NewGameFromFEN(r, fen)
	if err != nil {
		return err
	}
	if result := game.Result(); result.Over() {
		return errors.New("the game would be over before it began: " + result.String())
	}
	r.described().startFEN = game.FEN()
	return nil
}

// setOwnStart is setStart for a FEN that the designer wrote. It refuses castling rights
// that [ParseFEN] would drop, unless the game has given up castling.
func setOwnStart(r Rules, fen string) error {
	if err := setStart(r, fen); err != nil || r.described().amends(noCastling) {
		return err
	}
	var written board.Position
	_ = readFEN(r, &written, fen) // setStart has read it
	lost := written.Castling() &^ NewGame(r).Position().Castling()
	switch {
	case lost == 0:
		return nil
	case !r.Has(castling):
		return errors.New("it gives castling rights, but the game has no castling; write - for them")
	}
	index := bits.TrailingZeros8(uint8(lost))
	c, g := castlings[index], r.Geometry()
	return fmt.Errorf("the castling right %c cannot hold: it needs the king on %s and a rook on %s", castlingLetters[index], g.Name(c.king), g.Name(c.rook))
}

// completeSheet notes how a new game differs from its root, and drops what no longer holds for it.
func completeSheet(r, root Rules) {
	d, was := r.described(), root.described()
	settings := []string{d.Name() + ":" + root.Name()}
	d.Origin, d.Proof = spec.Origin{Base: root.Name(), UsualStart: inheritedStart(root, d)}, ""
	note := func(key, value, sentence string) {
		settings, d.Origin.Changes = append(settings, key+" = "+value), append(d.Origin.Changes, sentence)
	}
	for _, ruling := range rulings {
		for _, other := range ruling.others {
			if d.Has(ruling.trait) && d.amends(other.amendment) {
				note(ruling.key, other.value, other.sentence)
			}
		}
	}
	switch n := d.Draws.Occurrences; n {
	case was.Draws.Occurrences:
	case spec.Never:
		note(occurrencesKey, "0", "Repeating a position never draws.")
	default:
		note(occurrencesKey, strconv.Itoa(n), fmt.Sprintf("A position seen %d times is a draw.", n))
	}
	switch plies := d.Draws.Clock; plies {
	case was.Draws.Clock:
	case spec.Never:
		note(movesKey, "0", "There is no fifty-move rule.")
	default:
		note(movesKey, strconv.Itoa(plies/2), fmt.Sprintf("The game is drawn when each side has moved %d times without progress, such as a capture.", plies/2))
	}
	if usual, err := NewGameFromFEN(r, d.Origin.UsualStart); err != nil || usual.FEN() != d.startFEN {
		note(startKey, d.startFEN, "The game begins from another position.")
	}
	d.definition = strings.Join(settings, phrase.Separator)

	d.Bench.Positions = slices.DeleteFunc(slices.Clone(was.Bench.Positions), func(fen string) bool {
		_, err := ParseFEN(r, fen)
		return err != nil
	})
	d.WinsAtOnceIsExact = was.WinsAtOnceIsExact && !d.amends(stalemateLoses) // no status tells of a move that stalemates
	if d.Search = maps.Clone(was.Search); d.amends(stalemateLoses) {
		delete(d.Search, "WinsAtOnceIsExact") // no status tells of a move that stalemates
	}
}
