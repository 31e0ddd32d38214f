package eval

import "conjure/board"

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
	gain := x.values[p.Captured(m)&7] + x.values[m.Summon()&7]*x.summonShare/100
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
	to, occupied, reserve := m.To(), p.Occupied()|m.To().Bitboard(), p.Reserve()
	if m.Type() == board.Creation {
		reserve &^= m.From().Bitboard()
	} else {
		occupied &^= m.From().Bitboard()
	}
	us := p.SideToMove()
	for last := us; ; last = last.Other() {
		kind := x.takeCheapest(p, last.Other(), to, &occupied, &reserve)
		if kind == board.NoKind || kind == board.King && x.takeCheapest(p, last, to, &occupied, &reserve) != board.NoKind {
			return last == us
		}
		margin = x.values[exposed&7] - margin - 1
		if margin >= x.values[kind&7] {
			return last != us
		}
		exposed = kind
	}
}

// takeCheapest finds the least valuable piece of c that could capture on to,
// and takes it out of occupied or reserve.
func (x *exchanger) takeCheapest(p *board.Position, c board.Color, to board.Square, occupied, reserve *board.Bitboard) board.Kind {
	attackers := x.attackers(p, to, *occupied) & p.ByColor(c) & *occupied
	uncreated, home := board.NoKind, board.NoSquare
	if *reserve != 0 {
		for homes := x.homes.Guardians(*reserve, to, *occupied); homes != 0; homes = homes.Rest() {
			if piece := x.homes.Piece(homes.First()); piece.Color() == c && (uncreated == board.NoKind || piece.Kind() < uncreated) {
				uncreated, home = piece.Kind(), homes.First()
			}
		}
	}
	for kind := board.Pawn; kind <= board.King && (attackers != 0 || uncreated != board.NoKind); kind++ {
		if found := attackers & p.ByKind(kind); found != 0 {
			*occupied &^= found & -found
			return kind
		}
		if kind == uncreated {
			*reserve &^= home.Bitboard()
			return kind
		}
	}
	return board.NoKind
}

func (x *exchanger) attackers(p *board.Position, s board.Square, occupied board.Bitboard) board.Bitboard {
	g, north, queens := x.geometry, p.Northbound(), p.ByKind(board.Queen)
	return (g.PawnAttacks(board.Black, s)&north|g.PawnAttacks(board.White, s)&^north)&p.ByKind(board.Pawn) |
		g.KnightAttacks(s)&p.ByKind(board.Knight) |
		g.BishopAttacks(s, occupied)&(p.ByKind(board.Bishop)|queens) |
		g.RookAttacks(s, occupied)&(p.ByKind(board.Rook)|queens) |
		g.KingAttacks(s)&p.ByKind(board.King)
}
