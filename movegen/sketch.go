package movegen

import "conjure/board"

// sketch is the pieces of a position, without its mailbox, key and counters: all
// that a move changes of what the number of replies depends on.
type sketch struct {
	// moving holds the movers by kind. The repliers only lose pieces, so the position has their kinds.
	moving           [8]board.Bitboard
	movers, repliers board.Bitboard
}

// only holds, for each kind, a mask that keeps that kind's squares and no other's.
var only = [8][8]board.Bitboard{
	board.Pawn: {board.Pawn: everywhere}, board.Knight: {board.Knight: everywhere}, board.Bishop: {board.Bishop: everywhere},
	board.Rook: {board.Rook: everywhere}, board.Queen: {board.Queen: everywhere}, board.King: {board.King: everywhere},
}

// draw makes k the pieces of p once one has left from, if any stood there, and
// one of a kind has arrived on to. It writes every kind, since a store to a
// computed place would hold up the loads that follow.
func (k *sketch) draw(p *board.Position, from, to board.Bitboard, arriving board.Kind) {
	us, is := p.SideToMove(), &only[arriving&7]
	staying := p.ByColor(us) &^ from
	k.moving[board.Pawn] = p.ByKind(board.Pawn)&staying | to&is[board.Pawn]
	k.moving[board.Knight] = p.ByKind(board.Knight)&staying | to&is[board.Knight]
	k.moving[board.Bishop] = p.ByKind(board.Bishop)&staying | to&is[board.Bishop]
	k.moving[board.Rook] = p.ByKind(board.Rook)&staying | to&is[board.Rook]
	k.moving[board.Queen] = p.ByKind(board.Queen)&staying | to&is[board.Queen]
	k.moving[board.King] = p.ByKind(board.King)&staying | to&is[board.King]
	k.movers, k.repliers = staying|to, p.ByColor(us.Other())&^to
}

// arriving returns the kind that stands on a move's target after it.
func arriving(p *board.Position, m board.Move) board.Kind {
	if m.Kind() != board.NoKind {
		return m.Kind()
	}
	return p.At(m.From()).Kind()
}
