package board

import "sync"

// Geometry is the shape of a board with its attack tables. Geometries are
// immutable and safe for concurrent use. Files and ranks count from 0.
type Geometry struct {
	rook, bishop         [64]magic
	knight, king         [64]Bitboard
	rookRays, bishopRays [64]Bitboard
	pawn, pawnPush       [2][64]Bitboard
	between              [64][64]Bitboard
	rankMasks            [16]Bitboard
	squares              Bitboard
	firstFile            Bitboard // of the frame, with the squares that the board lacks
	files, ranks         int
	stride               int // bits from one rank to the next
}

// Each geometry is built when it is first asked for, so that a program pays only for its own game's.
var (
	orthodox, square5, square6, diamond                 Geometry
	orthodoxOnce, square5Once, square6Once, diamondOnce sync.Once
)

// Orthodox returns the 8x8 board.
func Orthodox() *Geometry { orthodoxOnce.Do(buildOrthodox); return &orthodox }

// Square5 returns the 5x5 board.
func Square5() *Geometry { square5Once.Do(buildSquare5); return &square5 }

// Square6 returns the 6x6 board.
func Square6() *Geometry { square6Once.Do(buildSquare6); return &square6 }

// Diamond returns Heaven's board, 39 squares within 7 files and 9 ranks.
func Diamond() *Geometry { diamondOnce.Do(buildDiamond); return &diamond }

// The square boards share a stride, so one shift moves pawns on all three.
// Nine ranks fit 64 bits only at seven bits each.
func buildOrthodox() { orthodox.build(8, []int{8, 8, 8, 8, 8, 8, 8, 8}, &orthodoxMagics) }
func buildSquare5()  { square5.build(8, []int{5, 5, 5, 5, 5}, &square5Magics) }
func buildSquare6()  { square6.build(8, []int{6, 6, 6, 6, 6, 6}, &square6Magics) }
func buildDiamond()  { diamond.build(7, []int{1, 3, 5, 7, 7, 7, 5, 3, 1}, &diamondMagics) }

// Files returns the width of the board at its widest.
func (g *Geometry) Files() int { return g.files }

// Ranks returns the height of the board.
func (g *Geometry) Ranks() int { return g.ranks }

// Squares returns all the squares of the board.
func (g *Geometry) Squares() Bitboard { return g.squares }

// RankMask returns the squares of a rank.
func (g *Geometry) RankMask(rank int) Bitboard { return g.rankMasks[rank&15] }

// File returns the file of s.
func (g *Geometry) File(s Square) int { return int(s) % g.stride }

// Rank returns the rank of s.
func (g *Geometry) Rank(s Square) int { return int(s) / g.stride }

// At returns the square on a file and rank, or [NoSquare] if there is none.
func (g *Geometry) At(file, rank int) Square {
	if file < 0 || file >= g.files || rank < 0 || rank >= g.ranks {
		return NoSquare
	}
	if s := Square(rank*g.stride + file); g.squares.Has(s) {
		return s
	}
	return NoSquare
}

// Name returns the name of s, such as "e4", or "-" for [NoSquare].
func (g *Geometry) Name(s Square) string {
	if s >= NoSquare {
		return "-"
	}
	return string([]byte{'a' + byte(g.File(s)), '1' + byte(g.Rank(s))})
}

// Parse returns the square with a name such as "e4" or "E4", or [NoSquare].
func (g *Geometry) Parse(name string) Square {
	if len(name) != 2 {
		return NoSquare
	}
	const lowerCase = 'a' - 'A'
	return g.At(int(name[0]|lowerCase)-'a', int(name[1])-'1')
}
