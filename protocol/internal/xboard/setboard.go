package xboard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"conjure/board"
	"conjure/movegen"
)

// The fields of a FEN.
const (
	placementField = iota
	sideField
	castlingField
	enPassantField
	halfmoveField
	moveNumberField
)

// SetBoard returns the table that a setboard command asks for, and leaves t as
// it is. The FEN is XBoard's, or Conjure's own.
func (t *Table) SetBoard(fen string) (*Table, error) {
	fields := strings.Fields(fen)
	if recalled := t.recall(fields); recalled != nil {
		return recalled, nil
	}
	v := t.Variant()
	// Only XBoard's FEN has dark squares, which separate the wing from the board.
	if v.wing != nil && len(fields) > 0 && strings.ContainsRune(fields[placementField], dark) {
		return v.readWinged(fields)
	}
	game, err := movegen.NewGameFromFEN(v.rules, fen)
	if err != nil {
		return nil, err
	}
	return newTable(v, game), nil
}

// recall recognises a FEN that follows a pass in this game. While it edits or
// analyses, XBoard sends one in place of a pass, and to step back over a pass.
// Reading it afresh would lose the history and a turn that has begun.
func (t *Table) recall(fields []string) *Table {
	if len(fields) <= moveNumberField {
		return nil
	}
	moveNumber, err := strconv.Atoi(fields[moveNumberField])
	side := strings.Index("wb", fields[sideField])
	if err != nil || side < 0 {
		return nil
	}
	plies := plyNumber(moveNumber, board.Color(side)) - t.firstPly
	if plies < 1 || plies > t.Plies()+1 || plies <= t.Plies() && !t.plies[plies-1].pass {
		return nil
	}
	recalled := t.Clone()
	for recalled.Plies() >= plies {
		recalled.Undo()
	}
	if _, err := recalled.Play(Pass()); err != nil || !sameLetters(recalled.Placement(), fields[placementField]) {
		return nil
	}
	return recalled
}

// sameLetters compares two placements, whatever the order of their holdings.
func sameLetters(a, b string) bool {
	boardA, heldA, _ := strings.Cut(a, "[")
	boardB, heldB, _ := strings.Cut(b, "[")
	sorted := func(letters string) []byte { return slices.Sorted(slices.Values([]byte(letters))) }
	return boardA == boardB && slices.Equal(sorted(heldA), sorted(heldB))
}

// readWinged reads XBoard's FEN of a game with a wing.
func (v *Variant) readWinged(fields []string) (*Table, error) {
	shown, err := v.parse(fields[placementField])
	if err != nil {
		return nil, fmt.Errorf("%w: %w", movegen.ErrBadFEN, err)
	}
	p, err := v.assemble(&shown)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", movegen.ErrBadFEN, err)
	}
	fields[placementField], _, _ = strings.Cut(movegen.FormatFEN(v.rules, p), " ")
	if len(fields) > enPassantField {
		// XBoard cannot track castling rights on so wide a board. So ask for all of them: the FEN parser keeps those that
		// the pieces allow.
		fields[castlingField] = "KQkq"
		if board.Orthodox().Parse(fields[enPassantField]) == board.NoSquare {
			fields[enPassantField] = "-"
		}
	}
	game, err := movegen.NewGameFromFEN(v.rules, strings.Join(fields, " "))
	if err != nil {
		return nil, err
	}
	t := newTable(v, game)
	t.now().grid = shown
	return t, nil
}

// assemble puts the pieces of a grid into a position, which it does not validate.
func (v *Variant) assemble(shown *grid) (*board.Position, error) {
	var p board.Position
	for c := range v.cells() {
		letter, square := shown.at(c), v.square(c)
		piece, turned := readLetter(letter)
		switch {
		case letter == empty, letter == dark && square == board.NoSquare:
		case piece == board.NoPiece || turned && !v.rules.Has(movegen.Facings):
			return nil, fmt.Errorf("%s holds the unexpected character %q", c, letter)
		case square != board.NoSquare:
			p.Put(piece, square)
			if turned {
				p.SetTurned(p.Turned() | square.Bitboard())
			}
		case letter != v.waiting(c):
			return nil, fmt.Errorf("%s is not the place where a %s waits to enter", c, piece.Kind())
		default:
			v.tray.Add(&p, v.slot(c))
		}
	}
	return &p, nil
}
