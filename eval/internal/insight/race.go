package insight

import (
	"math/bits"

	"conjure/board"
	"conjure/eval/internal/sweep"
)

// raceBits is the width of what [army.race] returns. Its low pathBits and escortBits describe only pawns that are near promotion.
const raceBits, pathBits, escortBits = 22, 6, 9

// runners describes a side's most advanced passed pawns.
type runners struct {
	// stops are the squares in front of them, paths all those ahead, and behind all those behind. They are empty unless the
	// pawns are near promotion.
	stops, paths, behind board.Bitboard
	// known holds, by the side to move, the bits of [army.race] that depend on pawns and kings alone.
	known [2]uint32
}

// uncaughtBit is the bit of [army.race] for a pawn that the other king cannot catch.
const uncaughtBit = 1 << (raceBits - 2)

func (r *runners) find(us, them *footing, passed board.Bitboard) {
	const farthestToRun, slowest = 4, 5 // in moves; a pawn at home has a double step
	if *r = (runners{}); passed == 0 {
		return
	}
	rank, toRun := int(passed.First()/8), int(passed.First()/8)
	if us.color == board.White {
		rank = (bits.Len64(uint64(passed)) - 1) / 8
		toRun = 7 - rank
	}
	leaders := passed & (0xff << (8 * rank & 63))
	paths := sweep.Ahead(us.color, leaders)
	var near facts
	if toRun <= farthestToRun {
		r.stops, r.paths, r.behind = sweep.Advance(us.color, leaders), paths, sweep.Ahead(them.color, leaders)
		near = near.tally(farthestToRun+1-toRun, 4).then(0, pathBits).nearness(us.king, r.stops, 4).nearness(them.king, r.stops, 5)
	}
	connected, reached := facts(0).whether(passed&sweep.Beside(sweep.Files(passed)) != 0), within(them.king, min(toRun, slowest))
	for _, mover := range [...]board.Color{us.color, them.color} {
		r.known[mover&1] = uint32(connected.whether(paths&(0xff|0xff<<56)&^reached != 0).then(near, raceBits-2))
		reached = sweep.Around(reached)
	}
}

// race describes the chances of the side's most advanced passed pawns.
func (us *army) race(them *army, mover board.Color) facts {
	f := facts(us.known[mover&1])
	if them.officers() == 0 {
		f |= f & uncaughtBit >> 1
	}
	if us.stops == 0 {
		return f
	}
	held := them.pieces | them.attacks
	path := facts(0).whether(us.stops&^(us.pieces|them.pieces) != 0).whether(us.stops&^held != 0).whether(us.paths&held == 0)
	path = path.whether(us.stops&us.attacks != 0).whether(us.behind&us.of[board.Rook] != 0).whether(us.behind&them.of[board.Rook] != 0)
	return f | path<<escortBits
}

// within returns the squares that a king can reach in the given number of steps.
func within(king board.Bitboard, steps int) board.Bitboard {
	for range steps {
		king = sweep.Around(king)
	}
	return king
}

// nearness adds a bit for each number of steps, from 1 to most, in which a king can reach one of the goals.
func (f facts) nearness(king, goals board.Bitboard, most int) facts {
	for range most {
		king = sweep.Around(king)
		f = f.whether(king&goals != 0)
	}
	return f
}
