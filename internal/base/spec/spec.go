// Package spec is the part of a game's data that the whole program reads: its names, its
// origin and its draws. A room that has data of its own for each game finds it with [Entry].
//
// It is here, and not in movegen, so that every package can read it and none has to export it.
package spec

import "math"

// Sheet is plain data, and is never changed once its game is in play.
type Sheet struct {
	Names  Names
	Origin Origin
	// Lineage names the built-in games that the game is, or is made from, the nearest first.
	Lineage []string
	Draws   Draws
	// WinsAtOnceIsExact says that the status of a position tells of every move that wins at once.
	WinsAtOnceIsExact bool
	// EndsAsChess says that a position without reserves or rights to castle is played by the rules of orthodox chess.
	EndsAsChess bool
}

// Names are what a game is called.
type Names struct {
	// UCI is the game's own name, in lower case. Options, flags and files use it.
	UCI string
	// Title is for people.
	Title string
	// PGN lists what other programs put in a Variant tag, in lower case.
	PGN []string
	// XBoard must not look to XBoard like one of its own variants, unless
	// XBoardKnows says that it is one.
	XBoard      string
	XBoardKnows bool
}

// Origin says how a game derives from another. It is zero for a game as its inventor made it.
type Origin struct {
	// Base is the name of the built-in game that it goes back to.
	Base string
	// Changes are what differs from that, in sentences for a player.
	Changes []string
	// UsualStart is the FEN that it would begin from without a start of its own, and so has all its pieces.
	UsualStart string
	// File is the absolute path of the variants file that defines it, if one does.
	File string
}

// Draws are the counts at which a game is drawn. Either may be [Never].
type Draws struct {
	// Occurrences is of one position, and Clock is the halfmove clock.
	Occurrences, Clock int
}

// Never is a count that no game reaches.
const Never = math.MaxInt32

// Game is whatever embeds a [Sheet], as all rules do.
type Game interface{ sheet() *Sheet }

func (s *Sheet) sheet() *Sheet { return s }

// Of returns a game's sheet, for reading only.
func Of(game Game) *Sheet { return game.sheet() }

// Entry returns what a table, whose keys are names of built-in games, has for a game. That is the entry of the game
// itself if it is built in and has one, or else that of the nearest game that it is made from, or else the zero value.
func Entry[T any](table map[string]T, game Game) (entry T) {
	for _, name := range game.sheet().Lineage {
		if found, ok := table[name]; ok {
			return found
		}
	}
	return entry
}
