package testenv

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"conjure/board"
	"conjure/movegen"
)

// TableNames returns the names of the tables in the folder of [Syzygy], such as "KRvKN".
func TableNames(tb testing.TB) (names []string) {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(Syzygy(tb), "*.rtbw"))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("%s has no table (%v)", Syzygy(tb), err)
	}
	for _, path := range paths {
		names = append(names, strings.TrimSuffix(filepath.Base(path), ".rtbw"))
	}
	return names
}

// RandomEnding returns a legal position with the men of a name such as "KRvKN". Either colour may have either side's men, and
// the move. A pawn that could just have made a double step may be taken en passant.
func RandomEnding(rules movegen.Rules, name string, random *rand.Rand) *board.Position {
	g := rules.Geometry()
	for {
		var p board.Position
		owner := board.Color(random.IntN(2))
		for _, letter := range []byte(name) {
			if letter == 'v' {
				owner = owner.Other()
				continue
			}
			p.Put(board.NewPiece(owner, board.PieceFromLetter(letter).Kind()), randomSquare(g.Squares()&^p.Occupied(), random))
		}
		p.SetSideToMove(board.Color(random.IntN(2)))
		if rules.Has(movegen.Facings) {
			p.SetTurned(board.Bitboard(random.Uint64()) & p.Occupied())
		} else if stepped := p.Pieces(p.SideToMove().Other(), board.Pawn) & g.RankMask(4-int(p.SideToMove())); stepped != 0 {
			p.SetEnPassant(stepped.First() ^ 8)
		}
		if legal, err := movegen.ParseFEN(rules, movegen.FormatFEN(rules, &p)); err == nil {
			return &legal
		}
	}
}

func randomSquare(among board.Bitboard, random *rand.Rand) board.Square {
	for range random.IntN(among.Count()) {
		among = among.Rest()
	}
	return among.First()
}
