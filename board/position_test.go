package board

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPutAndRemoveKeepTheViewsInStep(t *testing.T) {
	var p Position
	rook, pawn := NewPiece(White, Rook), NewPiece(Black, Pawn)
	p.Put(rook, 0)
	p.Put(pawn, 63)
	assert.Equal(t, rook, p.At(0))
	assert.Equal(t, []Square{0, 63}, squaresOf(p.Occupied()))
	assert.Equal(t, []Square{63}, squaresOf(p.ByColor(Black)))
	assert.Equal(t, []Square{0}, squaresOf(p.ByKind(Rook)))
	assert.Zero(t, p.Pieces(Black, Rook))

	assert.Equal(t, rook, p.Remove(0))
	assert.Equal(t, pawn, p.Remove(63))
	assert.Equal(t, Position{}, p)
}

// everyFact returns, for each fact that a key covers, a function that sets it
// (n is 1) or clears it (n is 0).
func everyFact() (facts []func(p *Position, n int)) {
	add := func(fact func(*Position, int)) { facts = append(facts, fact) }
	add(func(p *Position, n int) { p.SetSideToMove(Color(n)) })
	for s := range NoSquare {
		add(func(p *Position, n int) { p.SetReserve(Bitboard(n) << s) })
		add(func(p *Position, n int) { p.SetTurned(Bitboard(n) << s) })
	}
	for rights := 1; rights < 16; rights++ {
		add(func(p *Position, n int) { p.SetCastling(CastlingRights(n * rights)) })
		add(func(p *Position, n int) { p.SetEnPassant([]Square{NoSquare, Square(16 + rights)}[n]) })
	}
	for c := White; c <= Black; c++ {
		for run := 1; run <= 2; run++ {
			add(func(p *Position, n int) { p.SetRookRun(c, n*run) })
		}
		for set := 1; set < 8; set++ {
			add(func(p *Position, n int) { p.SetPromotions(c, KindSet(n*set)<<Knight) })
		}
		for kind := Pawn; kind <= King; kind++ {
			for count := 1; count <= 15; count++ {
				add(func(p *Position, n int) { p.AddToHand(NewPiece(c, kind), (2*n-1)*count) })
			}
		}
	}
	return facts
}

func TestEveryFactHasAKeyOfItsOwn(t *testing.T) {
	seen := map[Key]bool{0: true}
	requireNew := func(p *Position) {
		require.False(t, seen[p.Key()], "%+v", p)
		seen[p.Key()] = true
	}
	for _, set := range everyFact() {
		var p Position
		set(&p, 1)
		requireNew(&p)
		set(&p, 0)
		require.Equal(t, Position{}, p)
	}
	for s := range NoSquare {
		for _, letter := range []byte("PNBRQKpnbrqk") {
			var p Position
			p.Put(PieceFromLetter(letter), s)
			requireNew(&p)
		}
	}
}

func TestAFactChangesTheKeyOfItsOwnPartAlone(t *testing.T) {
	requireOnly := func(part Part, p *Position) {
		t.Helper()
		for other := range Parts {
			require.Equal(t, other == part, p.PartKey(other) != 0, "part %d of %+v", other, p)
		}
	}
	for s := range NoSquare {
		for letters, part := range map[string]Part{"Pp": Pawns, "NBRQK": WhitePieces, "nbrqk": BlackPieces} {
			for _, letter := range []byte(letters) {
				var onBoard, inHand Position
				onBoard.Put(PieceFromLetter(letter), s)
				requireOnly(part, &onBoard)
				inHand.AddToHand(PieceFromLetter(letter), 1+int(s)%15)
				requireOnly(Offboard, &inHand)
			}
		}
		var p Position
		p.SetReserve(1 << s)
		requireOnly(Offboard, &p)
	}
}

func TestCountersAreNoPartOfTheKey(t *testing.T) {
	var p Position
	p.SetCounters(40, 70)
	assert.Zero(t, p.Key())
}

func TestEndTurn(t *testing.T) {
	var p Position
	p.SetEnPassant(20)
	p.EndTurn(false)
	assert.Equal(t, Black, p.SideToMove())
	assert.Equal(t, NoSquare, p.EnPassant())
	assert.Equal(t, [2]int{1, 1}, [2]int{p.HalfmoveClock(), p.MoveNumber()})
	p.EndTurn(true)
	assert.Equal(t, [2]int{0, 2}, [2]int{p.HalfmoveClock(), p.MoveNumber()})
	assert.Zero(t, p.Key())
}

func TestHands(t *testing.T) {
	var p Position
	p.AddToHand(NewPiece(Black, Pawn), 14)
	p.AddToHand(NewPiece(Black, King), 1)
	assert.Equal(t, 14, p.InHand(Black, Pawn))
	assert.Equal(t, 1, p.InHand(Black, King))
	assert.Equal(t, 15, p.HandSize(Black))
	assert.Zero(t, p.HandSize(White))
}

func TestMoverAndCaptured(t *testing.T) {
	var p Position
	p.Put(NewPiece(White, Pawn), 0)
	p.Put(NewPiece(Black, Rook), 9)
	for m, want := range map[Move][2]Kind{
		NewMove(Normal, 0, 9, Queen):     {Pawn, Rook},
		NewMove(Normal, 0, 8, NoKind):    {Pawn, NoKind},
		NewMove(EnPassant, 0, 8, NoKind): {Pawn, Pawn},
		NewMove(Creation, 0, 9, Bishop):  {Bishop, Rook},
		NewMove(Drop, 8, 8, Knight):      {Knight, NoKind},
		Pass:                             {NoKind, NoKind},
	} {
		assert.Equal(t, NewPiece(White, want[0]), p.Mover(m))
		assert.Equal(t, want[1], p.Captured(m))
	}
}
