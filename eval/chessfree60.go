package eval

import (
	"conjure/board"
	"conjure/movegen"
	"conjure/movegen/offboard"
)

// free60 evaluates ChessFree60.
type free60 struct {
	exchanger
	tray     offboard.Tray
	backRows [2]board.Bitboard
	entries  board.Bitboard // the squares that a piece can be summoned to: all but the middle rows
}

// The terms of ChessFree60.
const (
	free60Material = iota
	free60Lineup
	free60Race
	free60Mobility
	free60KingRoom
	free60Forfeit
	free60Tempo
	free60TermCount
)

var free60TermNames = []string{"material", "lineup", "crossing race", "mobility", "king room", "forfeit danger", "tempo"}

const (
	lineupShare     = 35 // percent of its value that a piece is worth in the lineup
	free60PerSquare = 4
	free60TempoGain = 15
	// A side down to its king, or to one more piece, is close to forfeit;
	// far more so if nothing is left to summon.
	bareKing, lastPiece, lastPieceEver = -120, -25, -70
)

var (
	// raceShare is the percentage of the next crossing's worth that a piece is credited with. It is indexed by the number of
	// moves that the piece needs to cross.
	raceShare = [8]Score{1: 40, 24, 14, 8, 4}
	// kingRoom is indexed by the safe squares next to the king.
	kingRoom = [9]Score{-55, -22, -6, 2, 7, 10, 12, 13, 14}
)

func newFree60(r movegen.Rules) *free60 {
	g := r.Geometry()
	top := g.Ranks() - 1
	return &free60{
		exchanger: exchanger{g, r.Homes(), [8]Score{board.Pawn: 120, board.Knight: 300, board.Bishop: 300, board.Rook: 500, board.Queen: 850}, 100 - lineupShare},
		tray:      offboard.Of(r),
		backRows:  [2]board.Bitboard{g.RankMask(0), g.RankMask(top)},
		entries:   g.RankMask(0) | g.RankMask(1) | g.RankMask(top-1) | g.RankMask(top),
	}
}

// Evaluate implements [Evaluator].
func (e *free60) Evaluate(p *board.Position, _ int) Score {
	terms := e.tally(p)
	return forMover(p, sum(terms[:]))
}

// Terms implements [Evaluator].
func (e *free60) Terms(p *board.Position) []Term {
	terms := e.tally(p)
	return nameTerms(free60TermNames, terms[:])
}

func (e *free60) tally(p *board.Position) (terms [free60TermCount]Score) {
	var attacked [2]board.Bitboard
	for us := board.White; us <= board.Black; us++ {
		var lineup Score
		for kind := board.Pawn; kind < board.King; kind++ {
			lineup += e.values[kind] * Score(p.InHand(us, kind))
		}
		terms[free60Lineup] += sign(us) * (lineup * lineupShare / 100)
		attacked[us] = e.addPieces(p, us, &terms)
	}
	for us := board.White; us <= board.Black; us++ {
		king := p.Pieces(us, board.King)
		if king == 0 {
			continue
		}
		free := e.geometry.KingAttacks(king.First()) &^ p.ByColor(us)
		room := kingRoom[(free &^ attacked[us.Other()]).Count()]
		if free&e.entries == 0 && p.HandSize(us) > 0 {
			room += kingRoom[1] // nowhere to summon
		}
		terms[free60KingRoom] += sign(us) * room
		terms[free60Forfeit] += sign(us) * forfeitDanger(p, us)
	}
	terms[free60Tempo] = sign(p.SideToMove()) * free60TempoGain
	return terms
}

// addPieces scores us's pieces on the board, and returns what they attack.
func (e *free60) addPieces(p *board.Position, us board.Color, terms *[free60TermCount]Score) (attacked board.Bitboard) {
	g, ours, north := e.geometry, p.ByColor(us), p.Northbound()
	var material, mobility, best, all Score
	for rest := ours; rest != 0; rest = rest.Rest() {
		s := rest.First()
		kind := p.At(s).Kind()
		// A pawn attacks like a chess pawn of the colour that walks its way.
		walker, distance := board.Black, int(s/8)
		if north.Has(s) {
			walker, distance = board.White, g.Ranks()-1-distance
		}
		attacks := g.Attacks(board.NewPiece(walker, kind), s, p.Occupied())
		attacked |= attacks
		material += e.values[kind]
		if kind != board.Pawn && kind != board.King {
			mobility += count(attacks &^ ours)
			distance = 3
			if attacks&^ours&e.backRows[walker.Other()] != 0 {
				distance = 1
			}
		}
		if kind == board.Pawn || p.HandSize(us) > 0 && (kind != board.Rook || p.RookRun(us) < e.tray.MaxRookRun()) {
			share := raceShare[distance&7]
			best, all = max(best, share), all+share
		}
	}
	terms[free60Material] += sign(us) * material
	terms[free60Mobility] += sign(us) * mobility * free60PerSquare
	terms[free60Race] += sign(us) * (e.nextPrize(p, us) * (2*best + all) / 300)
	return attacked
}

// nextPrize returns the worth of us's next crossing. A pawn is worth more than
// itself, since it opens the way to a better piece.
func (e *free60) nextPrize(p *board.Position, us board.Color) Score {
	switch offered := e.tray.NextSummons(p, us); {
	case offered.Has(board.Queen):
		return e.values[board.Queen] / 2
	case offered.Has(board.Rook):
		return e.values[board.Rook] * 2 / 3
	case offered.Has(board.Pawn):
		return e.values[board.Pawn] * 3 / 2
	default:
		return e.values[board.Knight] * 5 / 6
	}
}

func forfeitDanger(p *board.Position, us board.Color) Score {
	switch pieces := p.ByColor(us).Count() - 1; {
	case pieces == 0:
		return bareKing
	case pieces > 1:
		return 0
	case p.HandSize(us) == 0:
		return lastPieceEver
	default:
		return lastPiece
	}
}
