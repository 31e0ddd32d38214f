package eval

import (
	"conjure/board"
	"conjure/eval/internal/endgame"
	"conjure/internal/base/spec"
	"conjure/movegen"
)

// MaxExactMen is the size of the largest endings in the built-in bitbases, counting kings and pawns.
const MaxExactMen = endgame.MaxExactMen

// BuiltInBitbaseFile returns the name of the file in eval/internal/endgame that holds r's small endings, or "" if there is none.
func BuiltInBitbaseFile(r movegen.Rules) string {
	if spec.Of(r).EndsAsChess {
		return endgame.BitbaseFile
	}
	return ""
}

// Exact returns the evaluation of p if it rests on the built-in bitbases, which have every chess ending of up to four men. It
// is then 0 in a draw, and at least [KnownWin] for the side that wins from a halfmove clock of 0.
func Exact(r movegen.Rules, p *board.Position) (score Score, ok bool) {
	if p.Occupied().Count() > MaxExactMen || p.Castling() != 0 || p.EnPassant() != board.NoSquare {
		return 0, false
	}
	return knowledgeOf(r).known(p)
}

// endingKnowledge puts package endgame over a general evaluation, where the rules are those that it knows.
type endingKnowledge struct{ orthodox bool }

func knowledgeOf(r movegen.Rules) endingKnowledge { return endingKnowledge{spec.Of(r).EndsAsChess} }

// appliesTo also spares the middlegame every further test: with more pawns, each side has several.
func (k endingKnowledge) appliesTo(p *board.Position) bool {
	const mostPawns = 10
	return k.orthodox && p.ByKind(board.Pawn).Count() <= mostPawns && p.Reserve() == 0
}

// known returns the score of p if it needs no general evaluation.
func (k endingKnowledge) known(p *board.Position) (score Score, ok bool) {
	if !k.appliesTo(p) {
		return 0, false
	}
	known, ok := endgame.Known(p)
	return min(max(Score(known), -MaxStatic), MaxStatic), ok
}

// scaled corrects the general evaluation of p, for the mover.
func (k endingKnowledge) scaled(p *board.Position, general Score) Score {
	if !k.appliesTo(p) {
		return general
	}
	return Score(endgame.Scale(p, int(general)))
}
