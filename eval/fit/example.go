package fit

import (
	"conjure/board"
	"conjure/eval/internal/nnue"
	"conjure/movegen/symmetry"
)

// example is a sample unpacked for training, followed in the slice by those after it. Its first word holds two flags and its
// number of pieces. Then come its target, the two kings' squares, the number of its features, and those features from
// White's perspective.
type example []nnue.Feature

const (
	blackToMove nnue.Feature = 1 << 15
	symmetric   nnue.Feature = 1 << 14
	// exampleHeader is the number of words before the features.
	exampleHeader = 4
)

func appendExample(words []nnue.Feature, in nnue.Inputs, p *board.Position, target uint16) []nnue.Feature {
	first, flags := len(words), nnue.Feature(p.SideToMove())*blackToMove|nnue.Feature(nnue.Pieces(p))
	if symmetry.CanMirror(in.Rules(), p) {
		flags |= symmetric
	}
	kings := nnue.Feature(nnue.King(p, board.White)) | nnue.Feature(nnue.King(p, board.Black))<<8
	words = in.Append(append(words, flags, nnue.Feature(target), kings, 0), p)
	words[first+3] = nnue.Feature(len(words) - first - exampleHeader)
	return words
}

func (e example) mover() board.Color              { return board.Color(e[0] / blackToMove) }
func (e example) pieces() int                     { return int(e[0] & 63) }
func (e example) target() float32                 { return decodeTarget(uint16(e[1])) }
func (e example) king(c board.Color) board.Square { return board.Square(e[2] >> (8 * c)) }
func (e example) features() []nnue.Feature        { return e[exampleHeader:][:e[3]] }
