package tuned

import "conjure/board"

// Sketch is the pieces of a position, without its mailbox, key and counters: all
// that a move changes of what the number of replies depends on.
type Sketch struct {
	// Moving holds the movers by kind. The repliers only lose pieces, so the position has their kinds.
	Moving           [8]board.Bitboard
	Movers, Repliers board.Bitboard
}

// only holds, for each kind, a mask that keeps that kind's squares and no other's.
var only = [8][8]board.Bitboard{
	board.Pawn: {board.Pawn: board.Everywhere}, board.Knight: {board.Knight: board.Everywhere}, board.Bishop: {board.Bishop: board.Everywhere},
	board.Rook: {board.Rook: board.Everywhere}, board.Queen: {board.Queen: board.Everywhere}, board.King: {board.King: board.Everywhere},
}

// Draw makes k the pieces of p once one has left from, if any stood there, and
// one of a kind has arrived on to. It writes every kind, since a store to a
// computed place would hold up the loads that follow.
func (k *Sketch) Draw(p *board.Position, from, to board.Bitboard, arriving board.Kind) {
	us, is := p.SideToMove(), &only[arriving&7]
	staying := p.ByColor(us) &^ from
	k.Moving[board.Pawn] = p.ByKind(board.Pawn)&staying | to&is[board.Pawn]
	k.Moving[board.Knight] = p.ByKind(board.Knight)&staying | to&is[board.Knight]
	k.Moving[board.Bishop] = p.ByKind(board.Bishop)&staying | to&is[board.Bishop]
	k.Moving[board.Rook] = p.ByKind(board.Rook)&staying | to&is[board.Rook]
	k.Moving[board.Queen] = p.ByKind(board.Queen)&staying | to&is[board.Queen]
	k.Moving[board.King] = p.ByKind(board.King)&staying | to&is[board.King]
	k.Movers, k.Repliers = staying|to, p.ByColor(us.Other())&^to
}

// Arriving returns the kind that stands on a move's target after it.
func Arriving(p *board.Position, m board.Move) board.Kind {
	if m.Kind() != board.NoKind {
		return m.Kind()
	}
	return p.At(m.From()).Kind()
}
