package xboardgui

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"

	"conjure/board"
)

// shapes holds one drawing for each kind of piece. A drawing leaves its fill
// and outline to the element around it, and draws details in currentColor.
//
//go:embed pieces/*.svg
var shapes embed.FS

// paints holds the attributes that colour a shape, by side.
var paints = [...]string{
	board.White: `fill="#fffdf2" stroke="#1c1a18" color="#1c1a18"`,
	board.Black: `fill="#35312e" stroke="#0c0b0a" color="#e8e2d2"`,
}

// figure is one of XBoard's pieces, with the piece of ours that it shows.
type figure struct {
	picture string // XBoard's name, without the colour
	kind    board.Kind
	turned  bool // facing its own back row
}

// figures lists the orthodox pieces, and then the fairy pieces that stand in for
// ours, in the order of the slots in protocol/internal/xboard.
var figures = []figure{
	{"Pawn", board.Pawn, false}, {"Knight", board.Knight, false}, {"Bishop", board.Bishop, false},
	{"Rook", board.Rook, false}, {"Queen", board.Queen, false}, {"King", board.King, false},
	// Where XBoard's own would do too much.
	{"Advisor", board.Pawn, false}, {"Commoner", board.King, false},
	// Where a stand-in can promote or turn.
	{"Wizard", board.Pawn, false}, {"Copper", board.Knight, false}, {"Iron", board.Bishop, false},
	{"Viking", board.Rook, false}, {"Flag", board.King, false},
	{"Axe", board.Pawn, true}, {"Dolphin", board.Knight, true}, {"Leopard", board.Bishop, true},
	{"Claw", board.Rook, true}, {"Left", board.King, true},
}

// writePictures puts a picture of every piece into dir, under XBoard's names.
func writePictures(dir string) error {
	for _, piece := range figures {
		shape, err := shapes.ReadFile("pieces/" + piece.kind.String() + ".svg")
		if err != nil {
			return err
		}
		for side := board.White; side <= board.Black; side++ {
			path := filepath.Join(dir, side.String()+piece.picture+".svg")
			if err := os.WriteFile(path, picture(shape, side, piece.turned), 0o600); err != nil {
				return err
			}
		}
	}
	return nil
}

// picture paints a shape for a side, upside down if the piece has turned round.
func picture(shape []byte, side board.Color, turned bool) []byte {
	degrees := 0
	if turned {
		degrees = 180
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100">
<g %s stroke-width="3" stroke-linejoin="round" stroke-linecap="round" transform="rotate(%d 50 50)">
%s</g>
</svg>
`, paints[side], degrees, shape)
}
