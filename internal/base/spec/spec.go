// Package spec is the blank sheet on which a game tells the rest of the program
// what it needs beyond the rules. Package movegen fills in one for each game.
//
// The sheet is here, and not in movegen, so that every package can read it and
// none has to export it.
package spec

import (
	"math"

	"conjure/internal/base/odds"
)

// Sheet is plain data, and is never changed once its game is in the table.
type Sheet struct {
	// Lineage names the built-in games that the game is, or is made from, the nearest first.
	Lineage []string
	Names   Names
	Origin  Origin
	Draws   Draws
	// WinsAtOnceIsExact says that every position with a winning move has the status WinsAtOnce.
	WinsAtOnceIsExact bool
	Network           Network
	// Proof is the file in search/engine/proofs that wins the game or some of its lines, or "" for none. A derived game has none.
	Proof string
	// Search holds the search parameters that differ from the defaults, by their
	// names in search/internal/tuning. True is 1.
	Search map[string]int
	// Odds is what "conjure rate --odds" makes of the engine's games against itself.
	Odds  odds.Model
	Bench Bench
	Board Board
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

// Network says which networks suit a game.
type Network struct {
	// Inputs labels what a network sees of a position. Games with the same label
	// take each other's networks and training data, so they must be of one
	// family and have the same board and attacks.
	Inputs string
	// File is the built-in network in eval/networks, or "" for none.
	File string
}

// Bench is the work by which a game's speed is measured.
type Bench struct {
	// Depth makes searching the start position and Positions take under a second.
	Depth int
	// Positions are FENs of early to late moments in the engine's own games.
	Positions []string
	// PerftDepth is that of the perft which is repeated in a race with a peer.
	PerftDepth int
	// Nearest lists what a peer that lacks the game runs instead, the most alike first.
	Nearest []Course
}

// Course is a game by its UCI name, with the depth of a perft in it.
type Course struct {
	Variant    string
	PerftDepth int
}

// Board is how the browser presents a game.
type Board struct {
	// Palette names the squares' colours in the page's theme.css.
	Palette string
	// Primer is enough of the rules to begin playing, for someone who knows chess.
	Primer []string
}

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
