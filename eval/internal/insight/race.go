package insight

import (
	"math/bits"

	"conjure/board"
	"conjure/eval/internal/sweep"
)

// raceBits is the width of what [side.race] returns.
const raceBits = 22

func (us *side) passedPawns(them *side) board.Bitboard {
	return us.of[board.Pawn] &^ sweep.Ahead(them.color, sweep.Widen(them.futurePawns)|us.of[board.Pawn])
}

// race describes the chances of the side's most advanced passed pawns.
func (us *side) race(them *side, passed board.Bitboard, mover board.Color) (f facts) {
	const farthestToRun, slowest = 4, 5 // in moves; a pawn at home has a double step
	if passed == 0 {
		return 0
	}
	rank, toRun := int(passed.First()/8), int(passed.First()/8)
	if us.color == board.White {
		rank = (bits.Len64(uint64(passed)) - 1) / 8
		toRun = 7 - rank
	}
	leaders := passed & (0xff << (8 * rank & 63))
	stops, paths := sweep.Advance(us.color, leaders), sweep.Ahead(us.color, leaders)
	f = f.whether(passed&sweep.Beside(sweep.Files(passed)) != 0)

	chase := min(toRun, slowest)
	if mover == them.color {
		chase++
	}
	uncaught := paths&(0xff|0xff<<56)&^within(them.of[board.King], chase) != 0
	f = f.whether(uncaught).whether(uncaught && them.officers() == 0)
	if toRun > farthestToRun {
		return f << (raceBits - 3)
	}

	held, behind := them.pieces|them.attacks, sweep.Ahead(them.color, leaders)
	f = f.tally(farthestToRun+1-toRun, 4).whether(stops&^(us.pieces|them.pieces) != 0).whether(stops&^held != 0).whether(paths&held == 0)
	f = f.whether(stops&us.attacks != 0).whether(behind&us.of[board.Rook] != 0).whether(behind&them.of[board.Rook] != 0)
	return f.nearness(us.of[board.King], stops, 4).nearness(them.of[board.King], stops, 5)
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
