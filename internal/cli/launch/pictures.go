package launch

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"conjure/board"
	"conjure/internal/xboard"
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

// writePictures puts a picture of every piece into dir, under XBoard's names.
func writePictures(dir string) error {
	pieces := xboard.StandIns()
	for kind := board.Pawn; kind <= board.King; kind++ {
		name := kind.String()
		pieces = append(pieces, xboard.StandIn{Picture: strings.ToUpper(name[:1]) + name[1:], Kind: kind})
	}
	for _, piece := range pieces {
		shape, err := shapes.ReadFile("pieces/" + piece.Kind.String() + ".svg")
		if err != nil {
			return err
		}
		for side := board.White; side <= board.Black; side++ {
			path := filepath.Join(dir, side.String()+piece.Picture+".svg")
			if err := os.WriteFile(path, picture(shape, side, piece.Turned), 0o600); err != nil {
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
