package syzygy

import (
	"path/filepath"
	"slices"
	"strings"

	"conjure/board"
)

// metric is what a table holds.
type metric uint8

const (
	wdl metric = iota
	dtz
	metrics
)

var extensions = [metrics]string{wdl: ".rtbw", dtz: ".rtbz"}

// material counts the men of each colour and kind, in four bits each. White's are in the low half.
type material uint64

func materialUnit(piece board.Piece) material {
	return 1 << (32*uint(piece.Color()) + 4*uint(piece.Kind()))
}

func materialOf(p *board.Position) (m material) {
	for rest := p.Occupied(); rest != 0; rest = rest.Rest() {
		m += materialUnit(p.At(rest.First()))
	}
	return m
}

func (m material) count(c board.Color, k board.Kind) int {
	return int(m / materialUnit(board.NewPiece(c, k)) & 15)
}

func (m material) swapped() material { return m<<32 | m>>32 }

func (m material) isSymmetric() bool { return m == m.swapped() }

func (m material) men() (n int) {
	for ; m != 0; m >>= 4 {
		n += int(m & 15)
	}
	return n
}

// sidesWithPawns returns 0, 1 or 2.
func (m material) sidesWithPawns() int {
	return min(m.count(board.White, board.Pawn), 1) + min(m.count(board.Black, board.Pawn), 1)
}

// hasUniquePiece reports whether some man but a king is the only one of its colour and kind.
func (m material) hasUniquePiece() bool {
	for k := board.Pawn; k < board.King; k++ {
		if m.count(board.White, k) == 1 || m.count(board.Black, k) == 1 {
			return true
		}
	}
	return false
}

// parseName reads a file name such as "KRPvKR.rtbw".
func parseName(name string) (m material, kind metric, ok bool) {
	extension := filepath.Ext(name)
	index := slices.Index(extensions[:], strings.ToLower(extension))
	white, black, _ := strings.Cut(strings.ToLower(strings.TrimSuffix(name, extension)), "v")
	if men := len(white) + len(black); index < 0 || men < 3 || men > MaxMen {
		return 0, 0, false
	}
	for _, letter := range []byte(strings.ToUpper(white) + black) {
		piece := board.PieceFromLetter(letter)
		if piece == board.NoPiece {
			return 0, 0, false
		}
		m += materialUnit(piece)
	}
	return m, metric(index), m.count(board.White, board.King) == 1 && m.count(board.Black, board.King) == 1
}
