package eval

import (
	"conjure/board"
	"conjure/movegen"
)

// heaven evaluates Heaven.
type heaven struct{ rules movegen.Rules }

// The terms of Heaven.
const (
	heavenMaterial = iota
	heavenHands
	heavenPowers
	heavenMobility
	heavenStranded
	heavenAdvance
	heavenDefence
	heavenTempo
	heavenTermCount
)

var heavenTermNames = []string{"material", "hands", "lent powers", "mobility", "stranded", "goal distance", "goal defence", "tempo"}

const (
	inHandBonus     = 45 // a piece in hand can lend or run wherever it is needed
	heavenPerSquare = 4
	heavenPerVictim = 14
	strandedPiece   = -22
	goalGuard       = 16  // a piece that stands next to its own goalfield
	goalBreach      = -20 // a square next to it that the enemy can move to
	heavenTempoGain = 30
)

var (
	// A piece's value counts both the piece itself, which can run or block, and the move that it lends.
	heavenValues = [8]Score{board.Pawn: 100, board.Knight: 190, board.Bishop: 170, board.Rook: 250, board.King: 170}
	powerValues  = [8]Score{board.Pawn: 3, board.Knight: 10, board.Bishop: 8, board.Rook: 12, board.King: 7}
	// nearGoal is indexed by ranks from the goal, for a piece that can move.
	nearGoal = [16]Score{1: 70, 50, 26, 14, 6, 2}
)

func (*heaven) sealed() {}

// Gain implements [Evaluator]. A captured piece counts twice: it changes sides.
func (*heaven) Gain(p *board.Position, m board.Move) Score { return 2 * heavenValues[p.Captured(m)&7] }

// GainsAtLeast implements [Evaluator]. Every capture changes who lends what, so
// recaptures cannot be read off the board, and are left to the search.
func (e *heaven) GainsAtLeast(p *board.Position, m board.Move, threshold Score) bool {
	return e.Gain(p, m) >= threshold
}

// Evaluate implements [Evaluator].
func (e *heaven) Evaluate(p *board.Position, _ int) Score {
	terms := e.tally(p)
	return forMover(p, sum(terms[:]))
}

// Terms implements [Evaluator].
func (e *heaven) Terms(p *board.Position) []Term {
	terms := e.tally(p)
	return nameTerms(heavenTermNames, terms[:])
}

func (e *heaven) tally(p *board.Position) (terms [heavenTermCount]Score) {
	powers := e.rules.Powers(p)
	for us := board.White; us <= board.Black; us++ {
		e.addSide(p, us, &powers[us], &terms)
	}
	terms[heavenTempo] = sign(p.SideToMove()) * heavenTempoGain
	return terms
}

func (e *heaven) addSide(p *board.Position, us board.Color, cover *board.Powers, terms *[heavenTermCount]Score) {
	g, ours, them := board.Diamond(), p.ByColor(us), us.Other()
	var material, hand, powers, mobility, advance Score
	for kind := board.Pawn; kind <= board.King; kind++ {
		material += heavenValues[kind] * count(ours&p.ByKind(kind))
		hand += (heavenValues[kind] + inHandBonus) * Score(p.InHand(us, kind))
		powers += powerValues[kind] * count(ours&cover[kind])
	}
	var reached board.Bitboard
	for rest := ours & cover.Any(); rest != 0; rest = rest.Rest() {
		moves := cover.Reach(g, rest.First(), us, p.Occupied()) &^ ours
		reached |= moves
		mobility += count(moves)
		advance += nearGoal[ranksToGoal(us, rest.First())&15]
	}
	s := sign(us)
	terms[heavenMaterial] += s * material
	terms[heavenHands] += s * hand
	terms[heavenPowers] += s * powers
	terms[heavenMobility] += s * (mobility*heavenPerSquare + count(reached&p.ByColor(them))*heavenPerVictim)
	terms[heavenStranded] += s * strandedPiece * count(ours&^cover.Any())
	terms[heavenAdvance] += s * advance
	terms[heavenDefence] += s * (goalGuard*count(ours&g.KingAttacks(e.rules.Goalfield(us))) -
		goalBreach*count(reached&g.KingAttacks(e.rules.Goalfield(them))))
}

// ranksToGoal returns how far a square is from the goal that c aims at.
func ranksToGoal(c board.Color, s board.Square) board.Square {
	const stride, lastRank = 7, 8
	if c == board.White {
		return lastRank - s/stride
	}
	return s / stride
}
