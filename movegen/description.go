package movegen

import (
	"conjure/board"
	"conjure/internal/base/spec"
)

// Trait is something that a game has. A front end that asks for traits, and not
// for names or families, can show games that it has never heard of.
type Trait uint32

// The traits. A game has at most one of the first three.
const (
	// Reserves wait on their homes until they are created: see
	// [board.Position.Reserve] and [Native].
	Reserves Trait = 1 << iota
	// Lineups enter in a set order when they are summoned: see
	// [board.Position.InHand] and [NextSummons].
	Lineups
	// Hands hold captured pieces until they are dropped: see [board.Position.InHand].
	Hands
	// Facings turn each piece towards one of the back rows: see [Northbound].
	Facings
	// Goalfields are squares that the opponent wins by reaching: see [Rules.Goalfield].
	Goalfields
	// Lending means that pieces move only as those that cover them do: see
	// [Lenders] and [Cover].
	Lending

	royalKings
	castling

	offBoard = Reserves | Lineups | Hands
)

// description is all that is plain data about a game. Every kind of rules embeds one.
type description struct {
	spec.Sheet
	family     Family
	geometry   func() *board.Geometry // called late, since that builds its tables
	startFEN   string
	traits     Trait
	goalfields [2]board.Square // by defender, in a game that has them
	amendments amendment
	definition string // "" for a built-in game
}

// Name implements [Rules].
func (d *description) Name() string { return d.Names.UCI }

// Family implements [Rules].
func (d *description) Family() Family { return d.family }

// Geometry implements [Rules].
func (d *description) Geometry() *board.Geometry { return d.geometry() }

// StartFEN implements [Rules].
func (d *description) StartFEN() string { return d.startFEN }

// Has implements [Rules].
func (d *description) Has(traits Trait) bool { return d.traits&traits != 0 }

// Goalfield implements [Rules].
func (d *description) Goalfield(c board.Color) board.Square {
	if !d.Has(Goalfields) {
		return board.NoSquare
	}
	return d.goalfields[c&1]
}

func (d *description) described() *description { return d }

func (d *description) amends(rules amendment) bool { return d.amendments&rules != 0 }

// isOutOfMoves reports whether the move-count rule draws.
func (d *description) isOutOfMoves(p *board.Position) bool { return p.HalfmoveClock() >= d.Draws.Clock }

// entries is right for the games without [Reserves].
func (*description) entries(*board.Position, board.Square) board.Bitboard { return 0 }

// lenders is right for the games without [Lending].
func (*description) lenders(*board.Position, board.Color) board.Bitboard { return 0 }

// What Fairy-Stockfish can run in a race, in place of a game that it lacks.
var (
	chessCourse      = spec.Course{Variant: "chess", PerftDepth: 5}
	crazyhouseCourse = spec.Course{Variant: "crazyhouse", PerftDepth: 5}
	gardnerCourse    = spec.Course{Variant: "gardner", PerftDepth: 6}
)
