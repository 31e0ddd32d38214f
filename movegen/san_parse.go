package movegen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"conjure/board"
	"conjure/movegen/internal/notation"
)

// maxMoveLength is far more than any move needs, in bytes.
const maxMoveLength = 64

var (
	errNotSAN = errors.New("this is not a move; moves look like e4, Nxf3, e8=Q, O-O, N@f3, Kb5,N@c2 or --")
	errNoMove = errors.New("no legal move fits")

	// typography undoes what books and word processors do to a move.
	typography = strings.NewReplacer("–", "-", "—", "-", "‑", "-", "−", "-", "×", "x", " = ", "=",
		"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "P",
		"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "P")

	// boardMove captures the piece, the file and rank of origin, the target and
	// the promotion, from text whose only capital is the piece.
	boardMove = notation.Pattern(`^([KQRBNP]?)([a-h]?)([1-9]?)[-x:]?([a-h][1-9]):?[=/]?([qrbn]?)$`)
)

// ParseSAN returns the legal move that text names. It reads what [FormatSAN]
// writes, protocol text, and the usual liberties: glyphs, figurines, "0-0",
// "Ng1-f3", "e8Q", "nf3", "exd6 ep", "Rh8 +", and marks of check or capture that
// are missing. Its error is a [*MoveError].
func ParseSAN(r Rules, p *board.Position, text string) (board.Move, error) {
	m, reason := parseSAN(r, p, text)
	return m, refused(text, reason)
}

func parseSAN(r Rules, p *board.Position, text string) (board.Move, error) {
	if len(text) > maxMoveLength {
		return board.NoMove, errNotSAN
	}
	if text = typography.Replace(strings.TrimSpace(text)); strings.HasPrefix(text, notation.Pass) {
		text = "0000" + text[len(notation.Pass):]
	}
	text = trimSuffixes(text)
	lower := strings.ToLower(text)
	first, _, _ := strings.Cut(lower, ",")
	wing := strings.ToUpper(strings.ReplaceAll(text, "0", "O"))
	switch {
	case text == "":
		return board.NoMove, errNotSAN
	case notation.IsPass(text):
		return parseMove(r, p, "0000", new(MoveBuffer))
	case strings.Contains(first, "@"):
		return parseMove(r, p, strings.Replace(lower, "@x", "@", 1), new(MoveBuffer))
	case wing == kingsideText || wing == queensideText:
		m, err := onlyMove(r, p, func(m board.Move) bool { return m.Type() == board.Castling && castlingText(m) == wing })
		return m, explainCastling(err, r, p, wing)
	default:
		return parseEitherCase(r, p, text[0], lower)
	}
}

// trimSuffixes takes off what may follow a move, with or without a space.
func trimSuffixes(text string) string {
	const signs = notation.Signs + " \t\u00A0"
	return strings.TrimRight(notation.TrimEnPassant(strings.TrimRight(text, signs)), signs)
}

// parseEitherCase reads a move on the board. Only the case of a leading B
// matters, and then only if both a bishop and the b-file make sense.
func parseEitherCase(r Rules, p *board.Position, initial byte, lower string) (board.Move, error) {
	readings := []string{lower, strings.ToUpper(lower[:1]) + lower[1:]}
	if initial != lower[0] {
		slices.Reverse(readings)
	}
	m, err := parseBoardMove(r, p, readings[0])
	// An illegal Bxc3 must not pass for the pawn's capture, nor bxc3 for the bishop's.
	if errors.Is(err, errNotSAN) || errors.Is(err, errNoMove) && strings.HasPrefix(lower, "b") && namesRank(lower) {
		if other, otherErr := parseBoardMove(r, p, readings[1]); otherErr == nil || errors.Is(err, errNotSAN) {
			return other, otherErr
		}
	}
	return m, err
}

// namesRank reports whether a rank follows the first letter, as in "B2B4".
func namesRank(text string) bool { return len(text) > 1 && text[1] >= '1' && text[1] <= '9' }

func parseBoardMove(r Rules, p *board.Position, text string) (board.Move, error) {
	leg, _, _ := strings.Cut(text, ",")
	summon := strings.Replace(text[len(leg):], ",@", ",p@", 1)
	parts := boardMove().FindStringSubmatch(leg)
	if parts == nil {
		return board.NoMove, errNotSAN
	}
	piece, file, rank, ending := parts[1], parts[2], parts[3], parts[4]+parts[5]+summon
	switch {
	case piece != "":
	case file != "" && rank != "":
		return parseMove(r, p, file+rank+ending, new(MoveBuffer))
	case file == "":
		piece, file = "P", ending[:1]
	default:
		piece = "P"
	}
	target := r.Geometry().Parse(ending[:2])
	m, err := onlyMove(r, p, func(m board.Move) bool {
		if m.To() != target || !onBoard(m) || m.Type() == board.Castling || p.Mover(m).Kind().Letter() != piece[0] {
			return false
		}
		full := FormatMove(r, m)
		return strings.HasPrefix(full, file) && strings.HasPrefix(full[1:], rank) && strings.EqualFold(full[2:], ending)
	})
	return m, explainSAN(err, r, p, board.PieceFromLetter(piece[0]).Kind(), file, rank, ending)
}

// onlyMove returns the one legal move that fits.
func onlyMove(r Rules, p *board.Position, fits func(board.Move) bool) (board.Move, error) {
	found := board.NoMove
	for _, m := range r.Generate(p, All, new(MoveBuffer)) {
		if !fits(m) {
			continue
		}
		if found != board.NoMove {
			return board.NoMove, fmt.Errorf("it is ambiguous; write %s or %s", FormatSAN(r, p, found), FormatSAN(r, p, m))
		}
		found = m
	}
	if found == board.NoMove {
		return board.NoMove, errNoMove
	}
	return found, nil
}
