package notation

import (
	"errors"
	"fmt"
	"strings"

	"conjure/board"
	"conjure/movegen/internal/design"
)

// FormatMove returns the canonical text of m, such as "e7e8q", "N@f3", "b4b5,N@c2" or "0000".
func FormatMove(game *design.Game, m board.Move) string {
	g := game.Geometry()
	entry := func(kind board.Kind, s board.Square) string { return string(kind.Letter()) + "@" + g.Name(s) }
	var text string
	switch {
	case m == board.NoMove:
		return "(none)"
	case m == board.Pass:
		return "0000"
	case m.Type() == board.Creation || m.Type() == board.Drop:
		text = entry(m.Kind(), m.To())
		if NamesHome(game, m) {
			text += g.Name(m.From())[:1]
		}
	default:
		text = g.Name(m.From()) + g.Name(m.To())
		if m.Kind() != board.NoKind {
			text += string(board.NewPiece(board.Black, m.Kind()).Letter())
		}
	}
	if m.Summon() != board.NoKind {
		text += "," + entry(m.Summon(), m.SummonSquare())
	}
	return text
}

// NamesHome reports whether an entry's text ends with the file of its home, since the piece of another home
// might reach the square too. That is so of a pawn's capture, and of a rook that goes into the other rook's part of the rank.
func NamesHome(game *design.Game, m board.Move) bool {
	g := game.Geometry()
	files := max(g.File(m.From())-g.File(m.To()), g.File(m.To())-g.File(m.From()))
	return m.Kind() == board.Pawn && files > 0 || m.Kind() == board.Rook && files > game.Creating.Steps
}

// Request is a move as it was written, legal or not.
type Request struct {
	Pass         bool
	Enters       bool         // a creation or a drop
	From, To     board.Square // From is unused if it enters
	Kind         board.Kind   // what enters, or the promotion
	HomeFile     int          // of a created piece, or AnyFile
	Summon       board.Kind
	SummonSquare board.Square
}

// AnyFile is the HomeFile of a request that names none.
const AnyFile = -1

// ErrNotMoveText refuses a text that has not the form of a move.
var ErrNotMoveText = errors.New("this is not a move; moves look like e2e4, e7e8q, N@f3, b4b5,N@c2 or 0000")

// ReadRequest reads the text of a move, in any case.
func ReadRequest(g *board.Geometry, text string) (want Request, err error) {
	if text == "0000" || text == "@@@@" {
		return Request{Pass: true}, nil
	}
	if len(text) > len("P@e3d,N@c2") {
		return want, ErrNotMoveText
	}
	first, second, summons := strings.Cut(strings.ToLower(text), ",")
	if want, err = readLeg(g, first); err != nil || !summons {
		return want, err
	}
	summon, err := readLeg(g, second)
	if err == nil && (!summon.Enters || summon.HomeFile != AnyFile) {
		err = ErrNotMoveText
	}
	want.Summon, want.SummonSquare = summon.Kind, summon.To
	return want, err
}

// readLeg reads the lower-case text on one side of a move's comma.
func readLeg(g *board.Geometry, text string) (want Request, err error) {
	if strings.HasPrefix(text, "@") {
		text = "p" + text
	}
	if len(text) != len("e2e4") && len(text) != len("e7e8q") {
		return want, ErrNotMoveText
	}
	suffix := text[4:]
	want = Request{Enters: text[1] == '@', HomeFile: AnyFile}
	if want.Enters {
		want.Kind = board.PieceFromLetter(text[0]).Kind()
		if want.Kind == board.NoKind || suffix != "" && (suffix < "a" || suffix > "h") {
			return want, ErrNotMoveText
		}
		if suffix != "" {
			want.HomeFile = int(suffix[0] - 'a')
		}
	} else {
		if suffix != "" {
			if want.Kind = board.PieceFromLetter(suffix[0]).Kind(); want.Kind == board.NoKind {
				return want, ErrNotMoveText
			}
		}
		if want.From, err = readSquare(g, text[:2]); err != nil {
			return want, err
		}
	}
	want.To, err = readSquare(g, text[2:4])
	return want, err
}

func readSquare(g *board.Geometry, name string) (board.Square, error) {
	switch s := g.Parse(name); {
	case s != board.NoSquare:
		return s, nil
	case name[0] >= 'a' && name[0] <= 'z' && name[1] >= '0' && name[1] <= '9':
		return s, fmt.Errorf("this board has no square %s", name)
	default:
		return s, ErrNotMoveText
	}
}

// PieceName names a piece for a message, such as "white knight".
func PieceName(piece board.Piece) string {
	return strings.ToLower(piece.Color().String()) + " " + piece.Kind().String()
}

// FormatHand returns the letters of the pieces in c's hand or lineup, from the king down.
func FormatHand(p *board.Position, c board.Color) (letters string) {
	for kind := board.King; kind >= board.Pawn; kind-- {
		letters += strings.Repeat(string(board.NewPiece(c, kind).Letter()), p.InHand(c, kind))
	}
	return letters
}
