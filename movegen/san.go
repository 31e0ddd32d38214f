package movegen

import (
	"strings"

	"conjure/board"
	"conjure/movegen/internal/notation"
)

const (
	kingsideText  = "O-O"
	queensideText = "O-O-O"
)

// FormatSAN returns the legal move m in standard algebraic notation, extended
// with "N@f3" and "N@xf3" for an entry, "Kb5,N@c2" for a summon and "--" for a
// pass. "#" marks every move that wins. A move that is not legal has no SAN, and
// comes out as [FormatMove] writes it.
func FormatSAN(r Rules, p *board.Position, m board.Move) string {
	switch {
	case r.IsLegal(p, m):
	case m == board.Pass:
		return notation.Pass // a null move
	default:
		return FormatMove(r, m)
	}
	text, summon, summons := strings.Cut(FormatMove(r, m), ",")
	capture := ""
	if p.Captured(m) != board.NoKind {
		capture = "x"
	}
	switch m.Type() {
	case board.Passing:
		text = notation.Pass
	case board.Creation, board.Drop:
		text = strings.Replace(text, "@", "@"+capture, 1)
	case board.Castling:
		text = castlingText(m)
	default:
		text = moverText(r, p, m) + capture + r.Geometry().Name(m.To())
		if m.Promotion() != board.NoKind {
			text += "=" + string(m.Promotion().Letter())
		}
	}
	if summons {
		text += "," + summon
	}
	return text + checkMark(r, p, m)
}

func castlingText(m board.Move) string {
	if m.To() > m.From() {
		return kingsideText
	}
	return queensideText
}

// moverText names the moving piece, with as much of its square as tells it
// from others of its kind that can reach the same target.
func moverText(r Rules, p *board.Position, m board.Move) string {
	g, piece := r.Geometry(), p.Mover(m)
	var rivals, onFile, onRank bool
	for _, other := range r.Generate(p, All, new(MoveBuffer)) {
		if other.To() == m.To() && other.From() != m.From() && onBoard(other) && p.Mover(other) == piece {
			rivals = true
			onFile = onFile || g.File(other.From()) == g.File(m.From())
			onRank = onRank || g.Rank(other.From()) == g.Rank(m.From())
		}
	}
	letter, from := string(piece.Kind().Letter()), g.Name(m.From())
	// A pawn keeps its letter where it borrows its moves like any piece.
	walks := piece.Kind() == board.Pawn && !r.Has(Lending)
	switch {
	case walks && onFile:
		return letter + from
	case walks && p.Captured(m) != board.NoKind:
		return from[:1]
	case walks:
		return ""
	case !rivals:
		return letter
	case !onFile:
		return letter + from[:1]
	case !onRank:
		return letter + from[1:]
	default:
		return letter + from
	}
}

func onBoard(m board.Move) bool {
	return m.Type() == board.Normal || m.Type() == board.EnPassant || m.Type() == board.Castling
}

func checkMark(r Rules, p *board.Position, m board.Move) string {
	next := new(board.Position)
	r.Play(next, p, m)
	switch status := r.Assess(next); {
	case status.Has(Lost), status.Has(InCheck) && r.Count(next) == 0:
		return "#"
	case status.Has(InCheck):
		return "+"
	default:
		return ""
	}
}
