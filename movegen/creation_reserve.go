package movegen

import "conjure/board"

// White's homes; Black's are 56 squares higher.
const (
	queensideRookHome board.Square = 0
	queenHome         board.Square = 3
	whiteKingHome     board.Square = 4
	kingsideRookHome  board.Square = 7

	kingHomes = board.Bitboard(1)<<whiteKingHome | 1<<(whiteKingHome+56)
)

// creationSteps is how far from its home a piece may be created (rule 3).
const creationSteps = 3

var (
	// natives holds the piece whose home each square is.
	natives [64]board.Piece
	// zones holds, by home, where its piece could be created with a capture on
	// an otherwise empty board.
	zones [64]board.Bitboard
	// guardians holds, by square, the homes whose zone includes it.
	guardians [64]board.Bitboard
	// shadows holds, by home and square, the part of the zone that a piece on the
	// square cuts off, and blocking, by home, the squares that cast a shadow.
	shadows  [64][64]board.Bitboard
	blocking [64]board.Bitboard
)

// The zones are paced out here, so that another game does not wait for the 8x8 board's tables.
func init() {
	for file, letter := range []byte("RNBQKBNR") {
		for c := board.White; c <= board.Black; c++ {
			placeHome(board.NewPiece(c, board.PieceFromLetter(letter).Kind()), ownSquare(c, board.Square(file)))
			placeHome(board.NewPiece(c, board.Pawn), ownSquare(c, board.Square(8+file)))
		}
	}
}

// placeHome enters a piece's home in the tables.
func placeHome(piece board.Piece, home board.Square) {
	natives[home], zones[home] = piece, home.Bitboard()
	guardians[home] |= home.Bitboard()
	steps, reach := captureSteps(piece)
	for _, step := range steps {
		var passed board.Bitboard
		for n := 1; n <= reach; n++ {
			file, rank := int(home%8)+n*step[0], int(home/8)+n*step[1]
			if min(file, rank) < 0 || max(file, rank) > 7 {
				break
			}
			s := board.Square(8*rank + file)
			zones[home] |= s.Bitboard()
			guardians[s] |= home.Bitboard()
			blocking[home] |= passed
			for rest := passed; rest != 0; rest = rest.Rest() {
				shadows[home][rest.First()] |= s.Bitboard()
			}
			passed |= s.Bitboard()
		}
	}
}

// captureSteps returns the steps, in files and ranks, by which a creation may capture, and how many it may take.
func captureSteps(piece board.Piece) (steps [][2]int, reach int) {
	lines := [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	switch piece.Kind() {
	case board.Pawn:
		return lines[4+2*piece.Color():][:2], 1
	case board.Knight:
		return [][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}, 1
	case board.Bishop:
		return lines[4:], creationSteps
	case board.Rook:
		return lines[:4], creationSteps
	case board.Queen:
		return lines, creationSteps
	default:
		return lines, 1
	}
}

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
	return p.Reserve().Has(kingHome(c)) && (p.Pieces(c.Other(), board.Queen) != 0 || KingSquares(p, c).Count() <= 3)
}

// Native returns the piece that has its home on a square of the 8x8 board, or
// [board.NoPiece].
func Native(home board.Square) board.Piece { return natives[home&63] }

// Guards returns the squares on which the reserve piece of a home in Creation
// Chess could be created with a capture, were an enemy piece there.
func Guards(home board.Square, occupied board.Bitboard) board.Bitboard {
	zone := zones[home&63]
	for blockers := blocking[home&63] & occupied; blockers != 0; blockers &= blockers - 1 {
		zone &^= shadows[home&63][blockers.First()&63]
	}
	return zone
}

// Guardians returns the homes of the reserve pieces, of either side, whose
// [Guards] include s.
func Guardians(p *board.Position, s board.Square, occupied board.Bitboard) board.Bitboard {
	found := p.Reserve() & guardians[s&63]
	for homes := found; homes != 0; homes = homes.Rest() {
		if board.Orthodox().Between(s, homes.First())&occupied != 0 {
			found &^= homes.First().Bitboard()
		}
	}
	return found
}

// KingSquares returns where c's king, which must be in reserve, could be
// created in a position of Creation Chess.
func KingSquares(p *board.Position, c board.Color) board.Bitboard {
	return zones[kingHome(c)&63] &^ (p.ByColor(c) | p.ByKind(board.King) | creation.Attacks(p, c.Other()))
}

// Entries returns where the reserve piece of a home could be created under r, on
// empty squares or with a capture. A pawn's steps straight ahead are left out,
// and so is whether it is its turn. In a game without [Reserves] there are none.
func Entries(r Rules, p *board.Position, home board.Square) board.Bitboard {
	if !p.Reserve().Has(home) {
		return 0
	}
	return r.entries(p, home)
}

func (*creationRules) entries(p *board.Position, home board.Square) board.Bitboard {
	if kingHomes.Has(home) {
		return KingSquares(p, Native(home).Color())
	}
	return Guards(home, p.Occupied()) &^ p.ByColor(Native(home).Color())
}

// examineReserve adds the checks and pins by the reserve pieces on homes. Such
// a piece cannot be captured, and nothing standing on its home blocks it, so
// only the squares strictly between count.
func (k *kingSafety) examineReserve(p *board.Position, us board.Color, king board.Square, homes board.Bitboard) {
	g := board.Orthodox()
	for ; homes != 0; homes = homes.Rest() {
		home := homes.First()
		between := g.Between(king, home)
		blockers := between & p.Occupied()
		if blockers == 0 {
			k.answers &= between
			continue
		}
		if blockers.Rest()|blockers&^p.ByColor(us) != 0 {
			continue
		}
		// A piece on the board may pin along the same line from farther away;
		// the shorter line replaces its line.
		pins, line := &k.diagonalPins, g.BishopRays(home)&g.BishopRays(king)
		if g.RookRays(king).Has(home) {
			pins, line = &k.straightPins, g.RookRays(home)&g.RookRays(king)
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
func generateCreations(p *board.Position, s *sink, homes, targets, occupied board.Bitboard) {
	us := p.SideToMove()
	for pieces := homes & backRanks &^ kingHomes; pieces != 0; pieces = pieces.Rest() {
		home := pieces.First()
		s.addEach(creationFrom(home), Guards(home, occupied)&targets)
	}
	pawns, up := homes&^backRanks, forward(us)
	oneAhead := shift(pawns, up) &^ occupied
	twoAhead := shift(oneAhead, up) &^ occupied
	pawn := board.NewMove(board.Creation, 0, 0, board.Pawn)
	s.addSteps(pawn, pawns&targets, 0)
	s.addSteps(pawn, oneAhead&targets, up)
	s.addSteps(pawn, twoAhead&targets, 2*up)
	if victims := targets & occupied & ownRank(us, 3); victims != 0 {
		s.addSteps(pawn, shift(pawns&^fileA, up-1)&victims, up-1)
		s.addSteps(pawn, shift(pawns&^fileH, up+1)&victims, up+1)
	}
}

// creationFrom returns the creation from a home that addEach completes.
func creationFrom(home board.Square) board.Move {
	return board.NewMove(board.Creation, home, 0, Native(home).Kind())
}
