package xboard

import (
	"slices"
	"unicode"

	"conjure/board"
	"conjure/movegen"
)

// Read returns the one ply that a text names in XBoard's coordinates, legal or not, or else all those of a turn in Conjure's SAN.
func (t *Table) Read(text string) ([]Ply, error) {
	ply, err := ParsePly(text)
	// XBoard writes a capital only for a drop, so N1c3 is a knight's move, and none from the square n1.
	if text != "" && t.Stage() == Moving && (err != nil || unicode.IsUpper(rune(text[0]))) {
		m, refusal := movegen.ParseSAN(t.game.Rules(), t.game.Position(), text)
		if refusal == nil {
			return t.Line(m), nil
		}
		if err != nil {
			return nil, refusal
		}
	}
	return []Ply{ply}, err
}

// MovesBeginning returns the legal moves that go on with some plies. A ply without a suffix fits any.
func (t *Table) MovesBeginning(plies []Ply) []board.Move {
	return slices.DeleteFunc(t.Moves(), func(m board.Move) bool {
		line := t.Line(m)
		return !slices.EqualFunc(line[:min(len(line), len(plies))], plies, func(made, named Ply) bool { return made == named || made.route() == named })
	})
}
