package endgame

import (
	"sync/atomic"

	"conjure/board"
)

// Bishop and knight may need 33 of the 50 moves that they have, and for many of them no simple measure shows any progress. So
// [BitbaseFile] also has this ending's distances to mate, on pages with a byte for each setting.

// distancePages holds those that have been unpacked, by the anchor. Each has 512 KiB.
var distancePages [64]atomic.Pointer[page]

func isBishopAndKnightEnding(p *board.Position, winner board.Color) bool {
	return p.Occupied().Count() == MaxExactMen && p.Pieces(winner, board.Bishop) != 0 && p.Pieces(winner, board.Knight) != 0
}

func (s *setting) distancePageName() string { return "mate-" + s.pageName() }

// pliesToMate looks up s, in which bishop and knight win.
func (s setting) pliesToMate() int {
	s.standardize()
	slot := &distancePages[s.anchor()]
	if slot.Load() == nil {
		slot.Store(unpack(s.distancePageName()))
	}
	// A page counts the winner's moves, which compresses better.
	plies := 2 * int((*slot.Load())[s.index()])
	if s.mover == board.White {
		plies--
	}
	return plies
}
