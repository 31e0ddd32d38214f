package syzygy

import (
	"slices"

	"conjure/board"
)

// view shows a position as a table sees it: if need be, with the colours swapped and the board upside down.
type view struct {
	p           *board.Position
	swapsColors bool
}

func (v view) color(c board.Color) board.Color {
	if v.swapsColors {
		return c.Other()
	}
	return c
}

// appendSquares adds the squares of the men that the table calls piece.
func (v view) appendSquares(squares []board.Square, piece board.Piece) []board.Square {
	for rest := v.p.Pieces(v.color(piece.Color()), piece.Kind()); rest != 0; rest = rest.Rest() {
		if v.swapsColors {
			squares = append(squares, flipRank(rest.First()))
		} else {
			squares = append(squares, rest.First())
		}
	}
	return squares
}

// leadingFile returns how far the outermost of some pawns is from the edge.
func (v view) leadingFile(pawn board.Piece) int {
	var room [MaxMen]board.Square
	return fileFromEdge(slices.MaxFunc(v.appendSquares(room[:0], pawn), byPawnNumber))
}

// encoding numbers the positions of a part. The men fall into groups. The placements of each group are numbered, and these
// numbers are the digits of the index.
//
// The first group leads, and the board is reflected to bring it into a standard form. It is one side's pawns or, without
// pawns, three unique men, or failing that the kings. Each further group is all the men of one colour and kind.
type encoding struct {
	men    []board.Piece
	groups []group
	size   uint64
}

type group struct {
	start, end int    // in men
	weight     uint64 // of its digit
}

// read takes the places of the leading group and of the other side's pawns among the digits, from the lowest, and the men's
// codes. file is that of the leading pawn.
func (e *encoding) read(places, codes []int, file int) (m material, ok bool) {
	for _, code := range codes {
		kind := board.Kind(code & 7) // the format numbers the kinds as we do
		if kind == board.NoKind || kind > board.King {
			return 0, false
		}
		piece := board.NewPiece(board.Color(code>>3), kind)
		if i := slices.Index(e.men, piece); i >= 0 && e.men[len(e.men)-1] != piece {
			return 0, false
		}
		e.men, m = append(e.men, piece), m+materialUnit(piece)
	}
	e.divide(m)
	if len(places) > len(e.groups) || !e.leadsRightly(m) {
		return 0, false
	}
	return m, e.weigh(places, file)
}

// divide finds the groups.
func (e *encoding) divide(m material) {
	leaders := 2
	switch {
	case m.sidesWithPawns() > 0:
		leaders = 1
	case m.hasUniquePiece():
		leaders = 3
	}
	e.groups = []group{{}}
	for i := range e.men {
		if i >= leaders && e.men[i] != e.men[i-1] {
			e.groups = append(e.groups, group{start: i})
		}
		e.groups[len(e.groups)-1].end = i + 1
	}
}

// leadsRightly reports whether the first groups are what the numbering assumes.
func (e *encoding) leadsRightly(m material) bool {
	for _, g := range e.groups[:min(m.sidesWithPawns(), len(e.groups))] {
		if e.men[g.start].Kind() != board.Pawn {
			return false
		}
	}
	leaders := e.men[:e.groups[0].end]
	switch {
	case m.sidesWithPawns() > 0:
		return len(leaders) <= maxAlike
	case m.hasUniquePiece():
		return !slices.ContainsFunc(leaders, func(man board.Piece) bool { return m.count(man.Color(), man.Kind()) > 1 })
	default:
		return len(leaders) == 2 && leaders[0].Kind() == board.King && leaders[1].Kind() == board.King
	}
}

// weigh sets the size and the weights. The groups that have no place of their own fill the other digits in order.
func (e *encoding) weigh(places []int, file int) (ok bool) {
	e.size = 1
	next := len(places)
	for digit := range e.groups {
		i := slices.Index(places, digit)
		if i < 0 {
			i, next = next, next+1
		}
		if i >= len(e.groups) {
			return false
		}
		e.groups[i].weight = e.size
		e.size *= e.placements(e.groups[i], file)
	}
	return true
}

// placements returns in how many ways a group can stand.
func (e *encoding) placements(g group, file int) uint64 {
	men, isPawns := g.end-g.start, e.men[g.start].Kind() == board.Pawn
	switch {
	case g.start == 0 && isPawns:
		return numberings().leadingPawnPlacements[men][file]
	case g.start == 0 && men == 2:
		return kingPlacements
	case g.start == 0:
		return triplePlacements
	case isPawns:
		return numberings().binomial[men][pawnSquares-g.start]
	default:
		return numberings().binomial[men][64-g.start]
	}
}

// index returns the number of a position.
func (e *encoding) index(v view) uint64 {
	var room [MaxMen]board.Square
	squares := room[:0]
	for len(squares) < len(e.men) {
		squares = v.appendSquares(squares, e.men[len(squares)])
	}
	n, leaders := numberings(), e.groups[0]
	var index uint64
	if e.men[0].Kind() == board.Pawn {
		index = n.ofLeadingPawns(squares, leaders.end) * leaders.weight
	} else {
		index = n.ofLeadingPieces(squares, leaders.end) * leaders.weight
	}
	for _, g := range e.groups[1:] {
		index += n.ofGroup(squares[g.start:g.end], squares[:g.start], e.men[g.start].Kind()) * g.weight
	}
	return index
}
