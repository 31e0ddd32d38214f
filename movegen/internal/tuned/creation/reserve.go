package creation

import (
	"conjure/board"
	"conjure/movegen/internal/movelist"
	"conjure/movegen/internal/tuned"
)

// White's homes; Black's are 56 squares higher.
const (
	queenHome     board.Square = 3
	whiteKingHome board.Square = 4

	kingHomes = board.Bitboard(1)<<whiteKingHome | 1<<(whiteKingHome+56)
)

// ownSquare returns the square that is to c what s is to White.
func ownSquare(c board.Color, s board.Square) board.Square { return s ^ board.Square(c&1)*56 }

func kingHome(c board.Color) board.Square { return ownSquare(c, whiteKingHome) }

func reserveOf(p *board.Position, c board.Color) board.Bitboard {
	return p.Reserve() & (0xffff << (c & 1 * 48))
}

func bothKingsInPlay(p *board.Position) bool { return p.Reserve()&kingHomes == 0 }

// kingIsDue reports whether c's queen has left the reserve before its king (rule 5).
func kingIsDue(p *board.Position, c board.Color) bool {
	return p.Reserve().Has(kingHome(c)) && !p.Reserve().Has(ownSquare(c, queenHome))
}

// kingIsCornered reports whether one move might leave c's uncreated king without a square. Only a queen often takes more than three.
func kingIsCornered(p *board.Position, c board.Color) bool {
	return p.Reserve().Has(kingHome(c)) && (p.Pieces(c.Other(), board.Queen) != 0 || kingSquares(p, c).Count() <= 3)
}

// kingSquares returns where c's king, which must be in reserve, could be created.
func kingSquares(p *board.Position, c board.Color) board.Bitboard {
	g := board.Orthodox()
	return (g.KingAttacks(kingHome(c)) | kingHome(c).Bitboard()) &^ (p.ByColor(c) | p.ByKind(board.King) | boardAttacks(g, p, c.Other(), p.Occupied()))
}

// Entries returns where the piece of a home could be created, but for a pawn's steps straight ahead.
func (r *Generator) Entries(p *board.Position, home board.Square) board.Bitboard {
	if (p.Reserve() & kingHomes).Has(home) {
		return kingSquares(p, board.Color(home>>5))
	}
	return r.Rules.Entries(p, home)
}

// examineReserve adds the checks and pins by the reserve pieces on homes. Such
// a piece cannot be captured, and nothing standing on its home blocks it, so
// only the squares strictly between count.
func examineReserve(k *tuned.KingSafety, p *board.Position, us board.Color, king board.Square, homes board.Bitboard) {
	g := board.Orthodox()
	for ; homes != 0; homes = homes.Rest() {
		home := homes.First()
		between := g.Between(king, home)
		blockers := between & p.Occupied()
		if blockers == 0 {
			k.Answers &= between
			continue
		}
		if blockers.Rest()|blockers&^p.ByColor(us) != 0 {
			continue
		}
		// A piece on the board may pin along the same line from farther away;
		// the shorter line replaces its line.
		pins, line := &k.DiagonalPins, g.BishopRays(home)&g.BishopRays(king)
		if g.RookRays(king).Has(home) {
			pins, line = &k.StraightPins, g.RookRays(home)&g.RookRays(king)
		}
		beyond := home.Bitboard() - 1
		if home > king {
			beyond = ^beyond
		}
		*pins = *pins&^(line&beyond|home.Bitboard()) | between
	}
}

// generateCreations adds the creations of all of us's reserve but the king.
// targets are the squares that s selects and the rules allow.
func generateCreations(p *board.Position, s *movelist.Sink, homes, targets, occupied board.Bitboard) {
	us := p.SideToMove()
	for pieces := homes & backRanks &^ kingHomes; pieces != 0; pieces = pieces.Rest() {
		home := pieces.First()
		s.AddEach(creationFrom(home), homeTable.Guards(home, occupied)&targets)
	}
	pawns, up := homes&^backRanks, forward(us)
	oneAhead := tuned.Shift(pawns, up) &^ occupied
	twoAhead := tuned.Shift(oneAhead, up) &^ occupied
	pawn := board.NewMove(board.Creation, 0, 0, board.Pawn)
	s.AddSteps(pawn, pawns&targets, 0)
	s.AddSteps(pawn, oneAhead&targets, up)
	s.AddSteps(pawn, twoAhead&targets, 2*up)
	if victims := targets & occupied & ownRank(us, 3); victims != 0 {
		s.AddSteps(pawn, tuned.Shift(pawns&^fileA, up-1)&victims, up-1)
		s.AddSteps(pawn, tuned.Shift(pawns&^fileH, up+1)&victims, up+1)
	}
}

// creationFrom returns the creation from a home that AddEach completes.
func creationFrom(home board.Square) board.Move {
	return board.NewMove(board.Creation, home, 0, homeTable.Piece(home).Kind())
}
