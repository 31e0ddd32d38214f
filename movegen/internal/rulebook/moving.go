package rulebook

import (
	"fmt"
	"slices"

	"conjure/board"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/movelist"
	"conjure/movegen/internal/notation"
)

// way is a piece on its way from a square. The piece's colour is that of the side whose way it faces.
type way struct {
	piece board.Piece
	from  board.Square
}

// tabulateArmy turns each kind's leaps into tables. Black's are White's, turned by half a circle.
func (b *Book) tabulateArmy() {
	leaps := func(from board.Square, sign int, all []design.Leap) (targets board.Bitboard) {
		for _, leap := range all {
			if to := b.g.At(b.g.File(from)+sign*leap.Files, b.g.Rank(from)+sign*leap.Ranks); to != board.NoSquare {
				targets |= to.Bitboard()
			}
		}
		return targets
	}
	for i, piece := range b.Army.Pieces {
		if piece == nil {
			continue
		}
		kind := board.Kind(i)
		b.kinds = append(b.kinds, kind)
		for rest := b.g.Squares(); rest != 0; rest = rest.Rest() {
			for heading, sign := range [...]int{board.White: 1, board.Black: -1} {
				s := rest.First()
				b.moves[heading][kind][s], b.captures[heading][kind][s] = leaps(s, sign, piece.Moves), leaps(s, sign, piece.Captures)
			}
		}
	}
	those := func(wanted func(*design.Piece) bool) []board.Kind {
		return slices.DeleteFunc(slices.Clone(b.kinds), func(kind board.Kind) bool { return !wanted(b.Army.Pieces[kind]) })
	}
	b.leapers = those(func(piece *design.Piece) bool { return piece.Captures != nil })
	b.straight = those(func(piece *design.Piece) bool { return piece.Straight })
	b.diagonal = those(func(piece *design.Piece) bool { return piece.Diagonal })
}

// leaps returns where a piece leaps to if the square is empty, and if it is not.
func (b *Book) leaps(w way) (moves, captures board.Bitboard) {
	heading, kind := w.piece.Color(), w.piece.Kind()
	return b.moves[heading][kind][w.from&63], b.captures[heading][kind][w.from&63]
}

// slides returns where a piece slides to, up to and including the first occupied square in each direction.
func (b *Book) slides(w way, occupied board.Bitboard) (squares board.Bitboard) {
	piece := b.Army.Pieces[w.piece.Kind()]
	if piece.Straight {
		squares = b.g.RookAttacks(w.from, occupied)
	}
	if piece.Diagonal {
		squares |= b.g.BishopAttacks(w.from, occupied)
	}
	return squares
}

// covers returns the squares on which a piece would capture by its own power.
func (b *Book) covers(w way, occupied board.Bitboard) board.Bitboard {
	_, captures := b.leaps(w)
	return captures | b.slides(w, occupied)
}

// pattern returns the squares that a piece could move or capture on, were nothing in its way.
func (b *Book) pattern(w way) board.Bitboard {
	moves, _ := b.leaps(w)
	return moves | b.covers(w, 0)
}

// reach returns where a piece can go by its own power, if every occupied square holds an enemy.
func (b *Book) reach(w way, occupied board.Bitboard) board.Bitboard {
	moves, captures := b.leaps(w)
	return moves&^occupied | captures&occupied | b.slides(w, occupied)
}

// ownWay returns the way of the piece on s.
func ownWay(p *board.Position, s board.Square) way {
	return way{board.NewPiece(p.Heading(s), p.At(s).Kind()), s}
}

// covering returns the pieces of both sides that cover s, if only occupied blocks.
func (b *Book) covering(p *board.Position, s board.Square, occupied board.Bitboard) (found board.Bitboard) {
	// A leap leads to s from where the same leap, made the other way, leads from s.
	north := p.Northbound()
	for _, kind := range b.leapers {
		found |= (b.captures[board.Black][kind&7][s&63]&north | b.captures[board.White][kind&7][s&63]&^north) & p.ByKind(kind)
	}
	return found | b.g.RookAttacks(s, occupied)&ofKinds(p, b.straight) | b.g.BishopAttacks(s, occupied)&ofKinds(p, b.diagonal)
}

func ofKinds(p *board.Position, kinds []board.Kind) (pieces board.Bitboard) {
	for _, kind := range kinds {
		pieces |= p.ByKind(kind)
	}
	return pieces
}

// attackers returns the pieces of a side that could capture on s.
func (b *Book) attackers(p *board.Position, by board.Color, s board.Square) (found board.Bitboard) {
	if !b.Lending.Enabled {
		return b.covering(p, s, p.Occupied()) & p.ByColor(by)
	}
	for rest := p.ByColor(by); rest != 0; rest = rest.Rest() {
		if b.borrowedReach(p, rest.First(), b.Lenders(p, rest.First())).Has(s) {
			found |= rest & -rest
		}
	}
	return found
}

// Attacks returns the squares that c's pieces on the board attack or defend, whatever the pins.
func (b *Book) Attacks(p *board.Position, c board.Color) (squares board.Bitboard) {
	for rest := p.ByColor(c); rest != 0; rest = rest.Rest() {
		if from := rest.First(); b.Lending.Enabled {
			squares |= b.borrowedReach(p, from, b.Lenders(p, from))
		} else {
			squares |= b.covers(ownWay(p, from), p.Occupied())
		}
	}
	return squares
}

// move adds the moves of the mover's piece on a square.
func (t *turn) move(from board.Square) {
	w, to := ownWay(t.p, from), t.out.To
	switch {
	case t.Lending.Enabled:
		to = t.borrow(from, to)
	case w.piece.Kind() == board.King:
		to = t.travel(w, t.spareFriends(t.castle(from, to)))
	case w.piece.Kind() == board.Pawn:
		to = t.advance(w, t.spareFriends(t.captureEnPassant(w, to)))
	default:
		to = t.travel(w, t.spareFriends(to))
	}
	to = t.spareOwnGoal(t.spareKings(to))

	// A move to the row that the piece faces may promote or summon, and is then noisy.
	to &= (t.plain | t.goalRow(w)) & t.parries(from)
	if to == 0 {
		return
	}
	safe := t.keepKingSafe(movelist.From(from), to)
	unsafe := to &^ safe
	if safe = t.promote(w, safe); t.Summoning.Enabled {
		safe = t.summon(w, safe, unsafe)
	}
	t.out.AddEach(movelist.From(from), safe&t.plain)
}

// spareFriends is the rule that a side does not capture its own pieces.
func (t *turn) spareFriends(to board.Bitboard) board.Bitboard {
	return t.refuse(to, t.ours, func(a *attempt) error {
		if err := a.misspeltCastling(); err != nil {
			return err
		}
		return fmt.Errorf("%s's own %s stands on %s", a.us, a.p.At(a.To).Kind(), a.name(a.To))
	})
}

// travel keeps the targets that a piece's own kind of move leads to. It is [Book.reach], rule by rule.
func (t *turn) travel(w way, to board.Bitboard) board.Bitboard {
	reach := t.reach(w, t.occupied)
	if !t.explaining {
		return to & reach
	}
	t.way = w
	moves, _ := t.leaps(w)
	to = t.keep(to, t.pattern(w), func(a *attempt) error {
		kind := a.way.piece.Kind()
		if reversed := (way{board.NewPiece(a.way.piece.Color().Other(), kind), a.way.from}); a.Summoning.Enabled && a.pattern(reversed).Has(a.To) {
			return fmt.Errorf("%s faces rank %d, and moves and captures only in that direction", a.pieceOn(a.From), a.rankOf(a.goalRow(a.way)))
		}
		return fmt.Errorf("a %s cannot go from %s to %s: it moves %s", kind, a.name(a.way.from), a.name(a.To), a.Army.Pieces[kind].Words)
	})
	to = t.refuse(to, t.slides(w, 0)&^reach, blocked)
	to = t.refuse(to, moves&^reach, cannotCaptureAhead)
	return t.keep(to, reach, func(a *attempt) error {
		return fmt.Errorf("a %s goes diagonally only to capture, and %s is empty", a.way.piece.Kind(), a.name(a.To))
	})
}

func blocked(a *attempt) error {
	from := a.way.from
	return fmt.Errorf("the way from %s to %s is blocked by %s", a.name(from), a.name(a.To), a.piecesOn(a.g.Between(from, a.To)&a.p.Occupied(), 0))
}

func cannotCaptureAhead(a *attempt) error {
	return fmt.Errorf("a %s cannot capture straight ahead, so %s blocks it", a.way.piece.Kind(), a.pieceOn(a.To))
}

// vacant is the rule that a dropped or summoned piece needs an empty square.
func (t *turn) vacant(to board.Bitboard) board.Bitboard {
	return t.refuse(to, t.occupied, func(a *attempt) error { return a.occupiedSquare(a.p, a.To) })
}

func (a *attempt) occupiedSquare(p *board.Position, s board.Square) error {
	return fmt.Errorf("a piece enters only on an empty square, and a %s stands on %s", notation.PieceName(p.At(s)), a.name(s))
}
