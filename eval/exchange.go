package eval

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

// exchanger does static exchange evaluation in the games where pieces do not borrow their moves.
type exchanger struct {
	geometry *board.Geometry
	homes    *board.Homes
	values   [8]Score
	// summonShare is the percentage of a piece's value that summoning it gains. The rest was already counted while it was in
	// the lineup.
	summonShare Score
}

func (*exchanger) sealed() {}

// Gain implements [Evaluator].
func (x *exchanger) Gain(p *board.Position, m board.Move) Score {
	gain := x.values[p.Captured(m)&7]
	if m.Summon() != board.NoKind {
		gain += x.values[m.Summon()&7] * x.summonShare / 100
	}
	if promotion := m.Promotion(); promotion != board.NoKind {
		gain += x.values[promotion&7] - x.values[board.Pawn]
	}
	return gain
}

// GainsAtLeast implements [Evaluator]. Pins are ignored.
func (x *exchanger) GainsAtLeast(p *board.Position, m board.Move, threshold Score) bool {
	// margin is how far the side that captured last is above the result that it needs.
	margin := x.Gain(p, m) - threshold
	if margin < 0 {
		return false
	}
	exposed := m.Kind()
	if exposed == board.NoKind {
		exposed = p.Mover(m).Kind()
	}
	if margin >= x.values[exposed&7] {
		return true
	}
	to := m.To()
	b := battle{square: to, occupied: p.Occupied() | to.Bitboard(), reserve: p.Reserve() & x.homes.Watchers(to)}
	if m.Type() == board.Creation {
		b.reserve &^= m.From().Bitboard()
	} else {
		b.occupied &^= m.From().Bitboard()
	}
	x.muster(&b, p)
	us := p.SideToMove()
	for last := us; ; last = last.Other() {
		kind := x.takeCheapest(&b, p, last.Other())
		if kind == board.NoKind || kind == board.King && x.takeCheapest(&b, p, last) != board.NoKind {
			return last == us
		}
		margin = x.values[exposed&7] - margin - 1
		if margin >= x.values[kind&7] {
			return last != us
		}
		exposed = kind
	}
}

// battle is what is left of the pieces that could take part in an exchange on a square.
type battle struct {
	square            board.Square
	occupied, reserve board.Bitboard
	// leapers attack the square. The sliders are in line with it, but may be blocked.
	leapers, diagonal, straight board.Bitboard
}

func (x *exchanger) muster(b *battle, p *board.Position) {
	g, s, north, queens := x.geometry, b.square, p.Northbound(), p.ByKind(board.Queen)
	b.leapers = (g.PawnAttacks(board.Black, s)&north|g.PawnAttacks(board.White, s)&^north)&p.ByKind(board.Pawn) |
		g.KnightAttacks(s)&p.ByKind(board.Knight) | g.KingAttacks(s)&p.ByKind(board.King)
	b.diagonal, b.straight = g.BishopRays(s)&(p.ByKind(board.Bishop)|queens), g.RookRays(s)&(p.ByKind(board.Rook)|queens)
}

// takeCheapest finds the least valuable piece of c that could capture, and takes it out of the battle.
func (x *exchanger) takeCheapest(b *battle, p *board.Position, c board.Color) board.Kind {
	g, ours := x.geometry, p.ByColor(c)&b.occupied
	attackers := (b.leapers | g.BishopAttacks(b.square, b.occupied)&b.diagonal | sweep.RookAttacks(b.square, b.occupied)&b.straight) & ours
	uncreated, home := board.NoKind, board.NoSquare
	if reserve := b.reserve & x.homes.Of(c); reserve != 0 {
		for homes := x.homes.Guardians(reserve, b.square, b.occupied); homes != 0; homes = homes.Rest() {
			if kind := x.homes.Piece(homes.First()).Kind(); uncreated == board.NoKind || kind < uncreated {
				uncreated, home = kind, homes.First()
			}
		}
	}
	for kind := board.Pawn; attackers != 0 || uncreated != board.NoKind; kind++ {
		if found := attackers & p.ByKind(kind); found != 0 {
			b.occupied &^= found & -found
			return kind
		}
		if kind == uncreated {
			b.reserve &^= home.Bitboard()
			return kind
		}
	}
	return board.NoKind
}
