package board

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func squaresOf(set Bitboard) (squares []Square) {
	for ; set != 0; set = set.Rest() {
		squares = append(squares, set.First())
	}
	return squares
}

func TestBitboard(t *testing.T) {
	set := Square(63).Bitboard() | Square(0).Bitboard() | Square(9).Bitboard()
	assert.Equal(t, []Square{0, 9, 63}, squaresOf(set))
	assert.Equal(t, 3, set.Count())
	assert.True(t, set.Has(9))
	assert.False(t, set.Has(8))
	assert.Equal(t, NoSquare, Bitboard(0).First())
}

func TestShapes(t *testing.T) {
	shapes := map[string][3]int{"orthodox": {8, 8, 64}, "square5": {5, 5, 25}, "square6": {6, 6, 36}, "diamond": {7, 9, 39}}
	for _, g := range geometries() {
		shape := [3]int{g.Files(), g.Ranks(), g.Squares().Count()}
		assert.Equal(t, shapes[g.name], shape)
		var all Bitboard
		for rank := range g.Ranks() {
			all |= g.RankMask(rank)
			for _, s := range squaresOf(g.RankMask(rank)) {
				assert.Equal(t, rank, g.Rank(s))
				assert.Equal(t, s, g.At(g.File(s), rank))
			}
		}
		assert.Equal(t, g.Squares(), all)
	}
	assert.Equal(t, "d9", Diamond().Name(Diamond().RankMask(8).First()))
	assert.Equal(t, "b3", Diamond().Name(Diamond().RankMask(2).First()))
}

func TestSquareNames(t *testing.T) {
	for _, g := range geometries() {
		for _, s := range squaresOf(g.Squares()) {
			assert.Equal(t, s, g.Parse(g.Name(s)))
			assert.Equal(t, s, g.Parse(strings.ToUpper(g.Name(s))))
		}
		for _, name := range []string{"", "d", "d0", "d10", "i4", "4d", "é", "-"} {
			assert.Equal(t, NoSquare, g.Parse(name), name)
		}
		assert.Equal(t, "-", g.Name(NoSquare))
	}
	assert.Equal(t, NoSquare, Square5().Parse("f1"))
	assert.Equal(t, NoSquare, Diamond().Parse("a3"))
}

// lineBetween finds the squares between two others by arithmetic on files and ranks.
func lineBetween(g *Geometry, a, b Square) (between Bitboard) {
	files, ranks := g.File(b)-g.File(a), g.Rank(b)-g.Rank(a)
	steps := max(files, -files, ranks, -ranks)
	for i := 1; i < steps && files%steps == 0 && ranks%steps == 0; i++ {
		between |= g.At(g.File(a)+i*files/steps, g.Rank(a)+i*ranks/steps).Bitboard()
	}
	return between
}

// reaches says by arithmetic whether a piece on a attacks b.
func reaches(g *Geometry, piece Piece, a, b Square, occupied Bitboard) bool {
	files, ranks := g.File(b)-g.File(a), g.Rank(b)-g.Rank(a)
	straight, diagonal := files*ranks == 0, files*files == ranks*ranks
	fits := map[Kind]bool{
		Pawn:   diagonal && ranks == 1-2*int(piece.Color()),
		Knight: files*files+ranks*ranks == 5,
		Bishop: diagonal,
		Rook:   straight,
		Queen:  straight || diagonal,
		King:   files*files+ranks*ranks <= 2,
	}
	return a != b && fits[piece.Kind()] && lineBetween(g, a, b)&occupied == 0
}

func TestAttacksAgainstArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range geometries() {
		for _, a := range squaresOf(g.Squares()) {
			for _, letter := range []byte(".PpNBrQk") {
				piece, occupied := PieceFromLetter(letter), Bitboard(random.Uint64()&random.Uint64())
				var want Bitboard
				for _, b := range squaresOf(g.Squares()) {
					if reaches(g.Geometry, piece, a, b, occupied) {
						want |= b.Bitboard()
					}
				}
				require.Equal(t, want, g.Attacks(piece, a, occupied), "%s: %c on %s", g.name, letter, g.Name(a))
			}
			require.Equal(t, g.RookAttacks(a, 0), g.RookRays(a))
			require.Equal(t, g.BishopAttacks(a, 0), g.BishopRays(a))
			for _, b := range squaresOf(g.Squares()) {
				require.Equal(t, lineBetween(g.Geometry, a, b), g.Between(a, b))
			}
		}
	}
}
