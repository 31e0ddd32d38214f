package syzygy

import (
	"cmp"
	"slices"
	"sync"

	"conjure/board"
)

const (
	pawnSquares = 48
	// maxAlike is the most men of one colour and kind.
	maxAlike = MaxMen - 2

	// The squares of the long diagonal from a1, those below it, and those of each sort in the triangle a1-d1-d4.
	diagonalSquares, lowSquares       = 8, 28
	triangleDiagonal, triangleLowOnes = 4, 6

	// kingPlacements counts the ways in which two kings can stand, but for reflections.
	kingPlacements = 462
	// Three unique men are numbered by which is the first off the diagonal. These are where each case begins, and the total.
	secondIsOff      = triangleLowOnes * 63 * 62
	thirdIsOff       = secondIsOff + triangleDiagonal*lowSquares*62
	noneIsOff        = thirdIsOff + triangleDiagonal*(diagonalSquares-1)*lowSquares
	triplePlacements = noneIsOff + triangleDiagonal*(diagonalSquares-1)*(diagonalSquares-2)
)

func fileOf(s board.Square) int { return int(s & 7) }

func rankOf(s board.Square) int { return int(s >> 3) }

func fileFromEdge(s board.Square) int { return min(fileOf(s), 7-fileOf(s)) }

// height is 0 on the long diagonal from a1, positive above it and negative below.
func height(s board.Square) int { return rankOf(s) - fileOf(s) }

func flipFile(s board.Square) board.Square { return s ^ 7 }

func flipRank(s board.Square) board.Square { return s ^ 56 }

func flipDiagonal(s board.Square) board.Square { return s>>3 | s&7<<3 }

func reflectIf(condition bool, squares []board.Square, flip func(board.Square) board.Square) {
	for i := 0; condition && i < len(squares); i++ {
		squares[i] = flip(squares[i])
	}
}

// pawnNumber counts down the squares of pawns: a2, h2, a3 and so on, from the edges inwards. The pawn with the highest leads.
func pawnNumber(s board.Square) int {
	return pawnSquares - 1 - 12*fileFromEdge(s) - 2*(rankOf(s)-1) - fileOf(s)/4
}

func byPawnNumber(a, b board.Square) int { return cmp.Compare(pawnNumber(a), pawnNumber(b)) }

// numbering holds the tables by which placements are numbered.
type numbering struct {
	// binomial[k][n] is the number of ways to choose k of n.
	binomial [MaxMen + 1][64]uint64
	// low numbers the squares below the diagonal, and lowInTriangle those of them in the triangle.
	low, lowInTriangle [64]int
	// kings numbers the placements of two kings, by the first's square in the triangle and the second's.
	kings [32][64]uint16
	// By the number of leading pawns: the first number for each square of the leader, and the total for each file.
	leadingPawnStart      [maxAlike + 1][64]uint64
	leadingPawnPlacements [maxAlike + 1][4]uint64
}

var numberings = sync.OnceValue(func() *numbering {
	n := new(numbering)
	for among := range 64 {
		n.binomial[0][among] = 1
		for k := 1; k <= min(among, MaxMen); k++ {
			n.binomial[k][among] = n.binomial[k-1][among-1] + n.binomial[k][among-1]
		}
	}
	var triangle []board.Square
	low := 0
	for s := range board.NoSquare {
		if height(s) >= 0 {
			continue
		}
		if n.low[s], low = low, low+1; fileOf(s) < 4 {
			n.lowInTriangle[s], triangle = len(triangle), append(triangle, s)
		}
	}
	const a1, b2, c3, d4 = 0, 9, 18, 27
	n.numberKings(append(triangle, a1, b2, c3, d4))
	n.numberLeadingPawns()
	return n
})

// numberKings gives the last numbers to the placements with both kings on the diagonal.
func (n *numbering) numberKings(triangle []board.Square) {
	var next uint16
	for _, bothOnDiagonal := range [...]bool{false, true} {
		for _, first := range triangle {
			for rest := ^(board.Orthodox().KingAttacks(first) | first.Bitboard()); rest != 0; rest = rest.Rest() {
				second, onDiagonal := rest.First(), height(first) == 0
				if isStandard := !onDiagonal || height(second) <= 0; isStandard && bothOnDiagonal == (onDiagonal && height(second) == 0) {
					n.kings[first][second], next = next, next+1
				}
			}
		}
	}
}

func (n *numbering) numberLeadingPawns() {
	for pawns := 1; pawns <= maxAlike; pawns++ {
		for file := range board.Square(4) {
			total := &n.leadingPawnPlacements[pawns][file]
			for s := 8 + file; s < 56; s += 8 {
				n.leadingPawnStart[pawns][s] = *total
				*total += n.binomial[pawns-1][pawnNumber(s)]
			}
		}
	}
}

// ofLeadingPawns reflects all the squares so that the leading pawn is on the left, and numbers the first so many.
func (n *numbering) ofLeadingPawns(squares []board.Square, count int) uint64 {
	pawns := squares[:count]
	reflectIf(fileOf(slices.MaxFunc(pawns, byPawnNumber)) >= 4, squares, flipFile)
	slices.SortFunc(pawns, byPawnNumber)
	// The leader keeps its role even if the reflection has put a pawn on its mirror square, since that has the lower number.
	number := n.leadingPawnStart[count][pawns[count-1]]
	for i, s := range pawns[:count-1] {
		number += n.binomial[i+1][pawnNumber(s)]
	}
	return number
}

// ofLeadingPieces reflects all the squares so that the first is in the triangle, and so that the first of the leaders that is
// off the diagonal is below it. It numbers the leaders, which are the first two or three.
func (n *numbering) ofLeadingPieces(squares []board.Square, count int) uint64 {
	reflectIf(fileOf(squares[0]) >= 4, squares, flipFile)
	reflectIf(rankOf(squares[0]) >= 4, squares, flipRank)
	firstOff := slices.IndexFunc(squares[:count], func(s board.Square) bool { return height(s) != 0 })
	reflectIf(firstOff >= 0 && height(squares[firstOff]) > 0, squares, flipDiagonal)
	if count == 2 {
		return uint64(n.kings[squares[0]][squares[1]])
	}
	a, b, c := squares[0], squares[1], squares[2]
	skippedByB, skippedByC := countBelow(b, squares[:1]), countBelow(c, squares[:2])
	switch firstOff {
	case 0:
		return uint64((n.lowInTriangle[a]*63+int(b)-skippedByB)*62 + int(c) - skippedByC)
	case 1:
		return uint64(secondIsOff + (rankOf(a)*lowSquares+n.low[b])*62 + int(c) - skippedByC)
	case 2:
		return uint64(thirdIsOff + (rankOf(a)*(diagonalSquares-1)+rankOf(b)-skippedByB)*lowSquares + n.low[c])
	default:
		return uint64(noneIsOff + (rankOf(a)*(diagonalSquares-1)+rankOf(b)-skippedByB)*(diagonalSquares-2) + rankOf(c) - skippedByC)
	}
}

// ofGroup numbers men of one kind as a combination of the squares that earlier men have left free.
func (n *numbering) ofGroup(squares, taken []board.Square, kind board.Kind) (number uint64) {
	slices.Sort(squares)
	for i, s := range squares {
		free := int(s) - countBelow(s, taken)
		if kind == board.Pawn {
			free -= 8
		}
		number += n.binomial[i+1][free]
	}
	return number
}

func countBelow(s board.Square, squares []board.Square) (count int) {
	for _, other := range squares {
		if other < s {
			count++
		}
	}
	return count
}
