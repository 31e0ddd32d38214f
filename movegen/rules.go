// Package movegen holds the rules of the games: legal moves, move text, SAN,
// FEN and results. [Lookup] finds a game's rules by name.
//
// A [Game] is the safe way in: it checks every move and keeps the history.
// [Rules] is the fast way, for searches and perft; it works on bare positions
// and allocates nothing.
package movegen

import (
	"conjure/board"
	"conjure/internal/base/spec"
)

// Rules is one variant. Its values are immutable and safe for concurrent use.
// Every position passed in must come from [ParseFEN] or Play under the same
// rules. Only this package can implement the interface, so it may gain methods.
type Rules interface {
	// Name returns the variant's name, as in the UCI_Variant option.
	Name() string
	// Family tells which game the variant is a form of. To show a game, ask Has.
	Family() Family
	// Geometry returns the board.
	Geometry() *board.Geometry
	// StartFEN returns the start position.
	StartFEN() string
	// Has reports whether the game has any of the given traits.
	Has(traits Trait) bool
	// Goalfield returns the square that c defends, or [board.NoSquare] in a game
	// without [Goalfields].
	Goalfield(c board.Color) board.Square

	// Generate lists a set of the legal moves, in no promised order. The
	// result is a slice of buffer. A won or lost position has no moves; a
	// position drawn by a counting rule keeps them.
	Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move
	// Count returns the number of legal moves, faster than listing them.
	Count(p *board.Position) int
	// CountTwoPlies returns the sum of Count after every legal move, faster than
	// playing them. It overwrites buffer.
	CountTwoPlies(p *board.Position, buffer *MoveBuffer) int
	// IsLegal reports whether m, which may be any value, is a legal move.
	IsLegal(p *board.Position, m board.Move) bool
	// Play stores in next the position after m; next may be p. The move must
	// be legal, or a pass while the status has neither [Threatened] nor [Lost].
	Play(next, p *board.Position, m board.Move)
	// Assess returns what can be told of p without listing its moves.
	Assess(p *board.Position) Status
	// Attacks returns the squares that c's pieces on the board attack or defend,
	// whatever the pins. In Heaven that is where their borrowed powers reach.
	Attacks(p *board.Position, c board.Color) board.Bitboard

	// Game gives the rest of the module the variant's sheet.
	spec.Game
	// described returns the variant's plain data, and redescribed a game of its family with other data.
	described() *description
	redescribed(d description) Rules
	// entries implements [Entries].
	entries(p *board.Position, home board.Square) board.Bitboard
	// lenders implements [Lenders].
	lenders(p *board.Position, c board.Color) board.Bitboard
	// canWin implements [CanWin].
	canWin(p *board.Position, c board.Color) bool
	// readHoldings and writeHoldings handle the text within a FEN's brackets.
	readHoldings(p *board.Position, text string) error
	writeHoldings(p *board.Position) string
	// validate refuses a position that cannot be played, and drops the rights
	// and marks that its board belies.
	validate(p *board.Position) error
	// lossReason names the rule by which a position is [Lost].
	lossReason(p *board.Position) Reason
	// explain returns the rule that forbids an attempt, or nil if none does.
	explain(a *attempt) error
}

// Family is a game together with its variants.
type Family uint8

// The families. Orthodox chess is Creation Chess with empty reserves.
const (
	FamilyCreation Family = iota
	FamilyChessFree60
	FamilyHeaven
)

// MoveSet selects some of a position's legal moves.
type MoveSet uint8

// The sets of moves. Noisy and Quiet divide All between them.
const (
	// All is every legal move.
	All MoveSet = iota
	// Noisy moves capture, promote, summon after a crossing or reach the goal.
	Noisy
	// Quiet moves are the others.
	Quiet
	// Parries leaves out only moves after which the opponent wins at once.
	Parries
)

// Status is a set of facts about a position, from the mover's side.
type Status uint8

// The facts in a [Status].
const (
	// Lost says that a rule of the variant has ended the game against the
	// mover. Checkmate shows instead as [InCheck] without a legal move.
	Lost Status = 1 << iota
	// InCheck says that the king is in check. It implies [Threatened].
	InCheck
	// Threatened says that the mover has no free move: it must answer a check
	// or a threat to its goal, or bring in its king.
	Threatened
	// WinsAtOnce says that a [Noisy] move wins. Its absence promises nothing.
	WinsAtOnce
	// Drawn says that the move-count rule or lack of material ends the game,
	// unless the mover is checkmated.
	Drawn
	// NoDraw says that no draw is possible yet, not even by repetition.
	NoDraw
	// ZugzwangProne says that passing might well be better than any move.
	ZugzwangProne
	// Menacing says that the opponent is so near to being [Lost] that any move,
	// however harmless it looks, may end the game. Its absence promises nothing.
	Menacing
)

// Has reports whether s holds any of the given facts.
func (s Status) Has(facts Status) bool { return s&facts != 0 }

// orthodoxDraws are threefold repetition and the fifty-move rule.
var orthodoxDraws = spec.Draws{Occurrences: 3, Clock: 100}
