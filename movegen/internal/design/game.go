// Package design is a game as data: a board, an army, mechanics and endings, with each ruling
// as a plain field. It has the built-in games, and the keys by which a variants file changes one.
//
// Package rulebook plays whatever this package describes.
package design

import (
	"cmp"
	"slices"

	"conjure/board"
	"conjure/internal/base/spec"
)

// Game is one variant. It is never changed once it is in play.
type Game struct {
	spec.Sheet
	Rules
	// Start is the FEN of the start position.
	Start string
	// Definition is the line of text that stands for a derived game, or "" for a built-in one.
	Definition string
	// Family is the name that the game shares with its variants, such as "Heaven", or "" if it has only its own.
	Family string
}

// Rules are all that decides the legal moves. A mechanic that a game lacks has its zero value.
type Rules struct {
	Board     Board
	Army      Army
	Kings     Kings
	Pawns     Pawns
	Castling  Castling
	Creating  Creating
	Summoning Summoning
	Lending   Lending
	Dropping  Dropping
	Goals     Goals
	Endings   Endings
}

// Kings says what is special about a king.
type Kings struct {
	// Royal kings are never captured, and may not be left in check.
	Royal bool
	// LoneKingImmune forbids any move that leaves the only king on the board attacked.
	LoneKingImmune bool
	// Capture is what follows the capture of a king that is not royal.
	Capture KingCapture
}

// KingCapture is what follows the capture of a king.
type KingCapture uint8

// A captured king joins the hand like any piece, leaves the game, or decides it.
const (
	KingJoinsHand KingCapture = iota
	KingLeaves
	KingCaptureWins
)

// Pawns says what a pawn does beyond the moves that the [Army] gives it.
type Pawns struct {
	// DoubleStep lets a pawn with just one row behind it go two squares ahead.
	DoubleStep bool
	EnPassant  bool
	// ResetClock makes every pawn move reset the halfmove clock.
	ResetClock bool
	// Promotions are the kinds that a pawn may become on the back row that it faces.
	Promotions board.KindSet
	// PromotionsRotate makes a side use all those kinds before it repeats one.
	PromotionsRotate bool
	// HomewardPromotion lets a pawn that has turned round promote on its own back row.
	HomewardPromotion bool
}

// Castling is the king's move with a rook.
type Castling struct {
	Allowed bool
	// Moves are in the order of the bits of [board.CastlingRights], or nil on a board that has no place for them.
	Moves []CastlingMove
}

// CastlingMove is the squares of one castling.
type CastlingMove struct{ King, Rook, KingTo, RookTo board.Square }

// Creating brings pieces in from a reserve, each on or near its home.
type Creating struct {
	Enabled bool
	// Homes holds the piece that belongs to each square.
	Homes [64]board.Piece
	// Steps is how far from its home a piece may be created. SidewaysLimit applies that along the back rank too.
	Steps         int
	SidewaysLimit bool
	// SecondRankKnights lets a knight be created on its side's second rank.
	SecondRankKnights bool
	// HomeCaptures lets a piece capture on its own home. With HomeBlocks, whatever stands on the home bars all other squares.
	HomeCaptures, HomeBlocks bool
	// EnPassant exposes a pawn that is created two squares ahead to that capture.
	EnPassant bool
	// ReserveChecks lets a piece in reserve give check.
	ReserveChecks bool
	// KingFollows is the kind after whose creation the king is due.
	KingFollows board.Kind
	// KingAlwaysNeedsSquare makes a side lose for lack of a square for its king even before the king is due.
	KingAlwaysNeedsSquare bool
}

// Summoning brings pieces in from a lineup, one for each piece that crosses the board. Each piece faces a back row.
type Summoning struct {
	Enabled bool
	// Lineup holds the kinds that each place may bring, in order. The first enters with the king.
	Lineup []board.KindSet
	// Stock is how many pieces of each kind the lineup holds at the start.
	Stock [8]int
	// MaxRookRun is the number of summons in a row that a rook may earn.
	MaxRookRun int
	// Homeward lets a crossing to the mover's own back row earn a summon.
	Homeward bool
	// Compulsory forbids declining a summon for which there is a square.
	Compulsory bool
	// Parries lets the summoned piece block a check that the move leaves open.
	Parries bool
	// InMiddle opens the central row or two to entering pieces.
	InMiddle bool
}

// Lending makes each piece move as those that cover it do, and not by its own power.
type Lending struct {
	Enabled bool
	// ByEnemies makes the opponent's pieces lend too.
	ByEnemies bool
	// LendersDirection makes a borrowed move go the lender's way, and not the mover's.
	LendersDirection bool
}

// Dropping puts captured pieces in the captor's hand, from which they return to the board.
type Dropping struct{ Enabled bool }

// Goals are squares that the opponent wins by reaching.
type Goals struct {
	// Fields holds the squares that each side defends.
	Fields [2]board.Bitboard
	// OwnMoves and OwnDrops let a side move and drop pieces onto the squares that it defends.
	OwnMoves, OwnDrops bool
}

// Endings are the ways to end a game that no mechanic owns. The counts that draw are in [spec.Draws].
type Endings struct {
	Stalemate Stalemate
	BareKing  BareKing
	// Material draws a game in which neither side has the pieces to mate.
	Material bool
}

// Stalemate is what happens to a side that has no move and is not in check.
type Stalemate uint8

// The side draws, loses or passes.
const (
	StalemateDraws Stalemate = iota
	StalemateLoses
	StalematePasses
)

// BareKing says when a side forfeits that has only its king on the board.
type BareKing uint8

// Each of these forfeits wherever the one before does.
const (
	ForfeitsNever BareKing = iota
	ForfeitsWithEmptyLineup
	ForfeitsWalledIn
	ForfeitsAlways
)

// Name returns the game's own name, as in the UCI_Variant option.
func (g *Game) Name() string { return g.Names.UCI }

// StartFEN returns the start position.
func (g *Game) StartFEN() string { return g.Start }

// Goalfield returns the first square that c defends, or [board.NoSquare].
func (g *Game) Goalfield(c board.Color) board.Square { return g.Goals.Fields[c&1].First() }

// Trait is a set of things that a game may have. Package movegen describes them.
type Trait uint32

// The traits.
const (
	HasReserves Trait = 1 << iota
	HasLineups
	HasHands
	HasFacings
	HasGoalfields
	HasLending
)

// Has reports whether the game has any of some traits.
func (g *Game) Has(traits Trait) bool {
	return traits&HasReserves != 0 && g.Creating.Enabled || traits&(HasLineups|HasFacings) != 0 && g.Summoning.Enabled ||
		traits&HasHands != 0 && g.Dropping.Enabled || traits&HasGoalfields != 0 && g.HasGoals() || traits&HasLending != 0 && g.Lending.Enabled
}

// FamilyName returns what a message calls the game when it speaks of a rule that all its variants share.
func (g *Game) FamilyName() string { return cmp.Or(g.Family, g.Name()) }

// HasGoals reports whether a side can win by reaching a square.
func (r *Rules) HasGoals() bool { return r.Goals.Fields != [2]board.Bitboard{} }

// HasOrthodoxPawns reports whether pawns move by their own power, and never turn round.
func (r *Rules) HasOrthodoxPawns() bool { return !r.Lending.Enabled && !r.Summoning.Enabled }

// Next returns the kinds that c could summon next: none if its lineup is empty or it has not set up yet.
func (s *Summoning) Next(p *board.Position, c board.Color) board.KindSet {
	if place := len(s.Lineup) - p.HandSize(c); place >= 0 && place < len(s.Lineup) {
		return s.Lineup[place] & p.KindsInHand(c)
	}
	return 0
}

// Lineups returns every lineup that can arise, as counts by kind, the longest first. Only the first has the king.
func (s *Summoning) Lineups() [][8]int {
	first := s.Stock
	first[board.King] = 1
	all, latest := [][8]int{first}, [][8]int{s.Stock}
	for _, offered := range s.Lineup {
		var shorter [][8]int
		for _, lineup := range latest {
			for kind := range offered.All() {
				left := lineup
				if left[kind]--; left[kind] >= 0 && !slices.Contains(shorter, left) {
					shorter = append(shorter, left)
				}
			}
		}
		all, latest = append(all, shorter...), shorter
	}
	return all
}

// Described is whatever embeds a [Game], as all rules do.
type Described interface{ design() *Game }

func (g *Game) design() *Game { return g }

// Of returns the data of some rules, for reading only.
func Of(rules Described) *Game { return rules.design() }
