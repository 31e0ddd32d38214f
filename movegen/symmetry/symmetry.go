// Package symmetry reflects positions and moves. To mirror swaps left and right, and to flip swaps the two sides.
package symmetry

import (
	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
)

// CanMirror reports whether p and its mirror image are the same game. The board and the pieces' moves must be symmetric, and
// no reserve or right to castle may be left, since homes and castling tell the wings apart.
func CanMirror(rules movegen.Rules, p *board.Position) bool {
	return spec.Of(rules).Symmetric && p.Reserve() == 0 && p.Castling() == 0
}

// Mirror returns p with left and right swapped, or p itself unless [CanMirror] holds.
func Mirror(rules movegen.Rules, p *board.Position) *board.Position {
	if !CanMirror(rules, p) {
		return p
	}
	return mirroring(rules).position(p)
}

// MirrorMove returns the move that does in a position's mirror image what m does in the position.
func MirrorMove(rules movegen.Rules, m board.Move) board.Move {
	if m == board.Pass {
		return m
	}
	r := mirroring(rules)
	image := board.NewMove(m.Type(), r.square(m.From()), r.square(m.To()), m.Kind())
	if m.Summon() != board.NoKind {
		image = image.WithSummon(m.Summon(), r.square(m.SummonSquare()))
	}
	return image
}

// Flip returns p with the colours swapped, and the top with the bottom. A designed game need not be the same for both sides,
// so ok says whether the game has that position.
func Flip(rules movegen.Rules, p *board.Position) (flipped *board.Position, ok bool) {
	flipped = reflection{frame: rules.Geometry().Shape().Frame(), swapsSides: true}.position(p)
	again, err := movegen.ParseFEN(rules, movegen.FormatFEN(rules, flipped))
	return flipped, err == nil && again == *flipped
}

// reflection swaps either the sides, with their ranks, or else the files.
type reflection struct {
	frame      board.Shape
	swapsSides bool
}

func mirroring(rules movegen.Rules) reflection {
	return reflection{frame: rules.Geometry().Shape().Frame()}
}

func (r reflection) square(s board.Square) board.Square {
	file, rank := r.frame.Place(s)
	if r.swapsSides {
		return r.frame.At(file, r.frame.Ranks-1-rank)
	}
	return r.frame.At(r.frame.Files-1-file, rank)
}

func (r reflection) squares(squares board.Bitboard) (image board.Bitboard) {
	for ; squares != 0; squares = squares.Rest() {
		image |= r.square(squares.First()).Bitboard()
	}
	return image
}

func (r reflection) color(c board.Color) board.Color {
	if r.swapsSides {
		return c.Other()
	}
	return c
}

func (r reflection) position(p *board.Position) *board.Position {
	image := new(board.Position)
	for c := board.White; c <= board.Black; c++ {
		owner := r.color(c)
		for kind := board.Pawn; kind <= board.Extra; kind++ {
			for rest := p.Pieces(c, kind); rest != 0; rest = rest.Rest() {
				image.Put(board.NewPiece(owner, kind), r.square(rest.First()))
			}
			image.AddToHand(board.NewPiece(owner, kind), p.InHand(c, kind))
		}
		image.SetLineupNumber(owner, p.LineupNumber(c))
		image.SetRookRun(owner, p.RookRun(c))
		image.SetPromotions(owner, p.Promotions(c))
		// A side has two rights to castle, in neighbouring bits.
		image.SetCastling(image.Castling() | p.Castling()>>(2*c)&3<<(2*owner))
		for wing := range 2 {
			image.SetCastlingFile(2*int(owner)+wing, p.CastlingFile(2*int(c)+wing))
		}
	}
	if p.EnPassant() != board.NoSquare {
		image.SetEnPassant(r.square(p.EnPassant()))
	}
	image.SetSideToMove(r.color(p.SideToMove()))
	image.SetReserve(r.squares(p.Reserve()))
	image.SetTurned(r.squares(p.Turned()))
	image.SetCounters(p.HalfmoveClock(), p.MoveNumber())
	return image
}
