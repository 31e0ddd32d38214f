package xboard

import (
	"slices"
	"unicode"

	"conjure/board"
	"conjure/movegen"
)

// Read parses a move. Text in XBoard's coordinates gives one ply, which may be illegal. Text in Conjure's SAN gives all the
// plies of that turn.
func (t *Table) Read(text string) ([]Ply, error) {
	ply, err := ParsePly(text)
	// XBoard writes a capital only for a drop, so N1c3 is a knight's move in SAN, and not a move from the square n1.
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

// MovesBeginning returns the legal moves whose next plies are the given ones. A ply without a suffix matches any suffix.
func (t *Table) MovesBeginning(plies []Ply) []board.Move {
	return slices.DeleteFunc(t.Moves(), func(m board.Move) bool {
		line := t.Line(m)
		return !slices.EqualFunc(line[:min(len(line), len(plies))], plies, func(made, named Ply) bool { return made == named || made.route() == named })
	})
}
