package board

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMoveKeepsItsParts(t *testing.T) {
	for moveType := Normal; moveType <= Drop; moveType++ {
		for kind := NoKind; kind <= King; kind++ {
			for _, s := range [][3]Square{{0, 63, 63}, {63, 0, 0}, {21, 42, 7}} {
				plain := NewMove(moveType, s[0], s[1], kind)
				m := plain.WithSummon(Queen, s[2])
				squares := [3]Square{m.From(), m.To(), m.SummonSquare()}
				assert.Equal(t, s, squares)
				assert.Equal(t, [3]Kind{kind, Queen, NoKind}, [3]Kind{m.Kind(), m.Summon(), plain.Summon()})
				assert.Equal(t, moveType, m.Type())
				assert.NotContains(t, []Move{NoMove, Pass}, plain)
			}
		}
	}
	assert.Equal(t, Passing, Pass.Type())
}

func TestOnlyANormalMovePromotes(t *testing.T) {
	assert.Equal(t, Queen, NewMove(Normal, 48, 56, Queen).Promotion())
	assert.Equal(t, NoKind, NewMove(Creation, 3, 3, Queen).Promotion())
}

func TestPieces(t *testing.T) {
	for c, letters := range map[Color]string{White: "PNBRQK", Black: "pnbrqk"} {
		for i, letter := range []byte(letters) {
			kind := Pawn + Kind(i)
			piece := NewPiece(c, kind)
			assert.Equal(t, piece, PieceFromLetter(letter))
			assert.Equal(t, letter, piece.Letter())
			assert.Equal(t, c, piece.Color())
			assert.Equal(t, kind, piece.Kind())
			assert.Equal(t, "PNBRQK"[i], kind.Letter())
		}
	}
	for _, letter := range []byte(".x1 \x00\xff") {
		assert.Equal(t, NoPiece, PieceFromLetter(letter))
	}
	assert.Equal(t, "Black knight", White.Other().String()+" "+Knight.String())
}
