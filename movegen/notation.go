package movegen

import (
	"conjure/board"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/fen"
	"conjure/movegen/internal/notation"
	"conjure/movegen/internal/rulebook"
	"conjure/movegen/internal/san"
)

// ParseFEN reads and validates a position. Trailing fields may be left out, and
// quotes round the text, an EPD tail and a note after ";", "(" or "{" are ignored.
// Castling rights, an en-passant square and facings that the board belies are
// corrected. Its error is a [*FENError].
func ParseFEN(r Rules, text string) (board.Position, error) {
	var p board.Position
	err := fen.Read(design.Of(r), &p, text)
	if err == nil {
		err = rulebook.Of(r).Validate(&p)
	}
	if err != nil {
		return board.Position{}, &FENError{FEN: text, reason: err}
	}
	return p, nil
}

// FormatFEN returns the canonical FEN of p. The counters stop at 999,999,999, the most that [ParseFEN] reads.
func FormatFEN(r Rules, p *board.Position) string { return fen.Format(design.Of(r), p) }

// FormatMove returns the canonical text of m, such as "e7e8q", "N@f3",
// "b4b5,N@c2" or "0000". For [board.NoMove] it returns "(none)".
func FormatMove(r Rules, m board.Move) string { return notation.FormatMove(design.Of(r), m) }

// FormatMoves returns the text of each move, as [Game.PlayText] takes them. The
// result is never nil.
func FormatMoves(r Rules, moves []board.Move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = FormatMove(r, m)
	}
	return texts
}

// ParseMove returns the legal move that text names. Case does not matter, "@e4"
// is a pawn's entry, and "@@@@" a pass. If the move is not legal, the error is a
// [*MoveError] that says which rule forbids it; it does not repeat the text.
func ParseMove(r Rules, p *board.Position, text string) (board.Move, error) {
	m, reason := rulebook.Of(r).ParseMove(p, text)
	return m, refused(text, reason)
}

// FormatSAN returns the legal move m in standard algebraic notation, extended
// with "N@f3" and "N@xf3" for an entry, "Kb5,N@c2" for a summon and "--" for a
// pass. "#" marks every move that wins. A move that is not legal has no SAN, and
// comes out as [FormatMove] writes it.
func FormatSAN(r Rules, p *board.Position, m board.Move) string {
	return san.Format(rulebook.Of(r), p, m)
}

// ParseSAN returns the legal move that text names. It reads what [FormatSAN]
// writes, protocol text, and the usual liberties: glyphs, figurines, "0-0",
// "Ng1-f3", "e8Q", "nf3", "exd6 ep", "Rh8 +", and marks of check or capture that
// are missing. Its error is a [*MoveError].
func ParseSAN(r Rules, p *board.Position, text string) (board.Move, error) {
	m, reason := san.Parse(rulebook.Of(r), p, text)
	return m, refused(text, reason)
}
