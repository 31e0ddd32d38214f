package movegen

import (
	"errors"

	"conjure/board"
	"conjure/internal/base/spec"
)

// This file is a whole game that no other file knows of: it shows what adding one
// takes. Throne is chess in which a side also wins by moving any piece onto the
// square where the other king started.

// The row in the table.
func init() { variants = append(variants, &throne) }

var throne = throneRules{creationRules{description{
	family:     FamilyCreation,
	geometry:   board.Orthodox,
	startFEN:   chess.startFEN,
	traits:     Goalfields | royalKings | castling,
	goalfields: [2]board.Square{kingHome(board.White), kingHome(board.Black)},
	Sheet: spec.Sheet{
		Names:   spec.Names{UCI: "throne", Title: "Throne", XBoard: "throne"},
		Lineage: []string{"throne", "chess"},
		Draws:   orthodoxDraws,
		Network: chess.Network,
		Odds:    chess.Odds,
		Search:  map[string]int{"NullMoveBase": 300},
		Bench:   spec.Bench{Depth: 8, PerftDepth: 4, Nearest: []spec.Course{chessCourse}, Positions: chess.Bench.Positions},
		Board: spec.Board{Palette: "sky", Primer: []string{
			"Play as in chess. You also win by moving any piece onto the square where the other king started.",
		}},
	},
}}}

// throneRules overrides what differs from chess.
type throneRules struct{ creationRules }

func (r *throneRules) isDethroned(p *board.Position, c board.Color) bool {
	return p.ByColor(c.Other()).Has(r.Goalfield(c))
}

func (r *throneRules) Generate(p *board.Position, set MoveSet, buffer *MoveBuffer) []board.Move {
	if r.isDethroned(p, p.SideToMove()) {
		return nil
	}
	// A move to the goal is noisy, even if chess calls it quiet.
	s, goal := listing(set, buffer), r.Goalfield(p.SideToMove().Other()).Bitboard()
	if set == Quiet {
		s.to = ^goal
	}
	if r.generate(p, &s); set == Noisy {
		s.set, s.to = Quiet, goal
		r.generate(p, &s)
	}
	return s.listed()
}

func (r *throneRules) Count(p *board.Position) int {
	if r.isDethroned(p, p.SideToMove()) {
		return 0
	}
	return r.creationRules.Count(p)
}

func (r *throneRules) CountTwoPlies(p *board.Position, buffer *MoveBuffer) (leaves int) {
	var next board.Position
	for _, m := range r.Generate(p, All, buffer) {
		r.Play(&next, p, m)
		leaves += r.Count(&next)
	}
	return leaves
}

func (r *throneRules) IsLegal(p *board.Position, m board.Move) bool {
	return !r.isDethroned(p, p.SideToMove()) && r.creationRules.IsLegal(p, m)
}

func (r *throneRules) Assess(p *board.Position) Status {
	if r.isDethroned(p, p.SideToMove()) {
		return Lost
	}
	status := r.creationRules.Assess(p)
	if !r.isOutOfMoves(p) {
		status &^= Drawn // a bare king can still reach the goal
	}
	return status
}

func (*throneRules) lossReason(*board.Position) Reason { return Goal }

func (r *throneRules) validate(p *board.Position) error {
	if r.isDethroned(p, p.SideToMove().Other()) {
		return errors.New("the side to move has already reached its goal")
	}
	return r.creationRules.validate(p)
}

// The rest is the game's second implementation, which the tests hold it against.

type slowThrone struct{ slowCreation }

func (*throneRules) slow(fen string) slowPosition { return slowThrone{readSlowCreation(fen, nil)} }

func (*throneRules) rareCases() string { return "goal checkmate castling en-passant promotion" }

func (p slowThrone) beaten(white bool) bool {
	return p.grid.at(spot{4, bySide(white, 0, 7)}).ownedBy(!white)
}

func (p slowThrone) moves() map[string]slowPosition {
	if p.beaten(p.white) {
		return nil
	}
	found := p.slowCreation.moves()
	for text, next := range found {
		found[text] = slowThrone{next.(slowCreation)}
	}
	return found
}

func (p slowThrone) verdict() slowVerdict {
	v := p.slowCreation.verdict()
	v.impossible = v.impossible || p.beaten(!p.white)
	if p.beaten(p.white) {
		v.loss, v.mated = "goal", false
	}
	if v.draw == "material" {
		v.draw = ""
	}
	return v
}
