package insight

import (
	"conjure/board"
	"conjure/eval/internal/sweep"
)

// outline is what one side's pawns and king attack.
type outline struct {
	// byPawns includes the attacks of the pawns in reserve, and fromBoard does not.
	byPawns, byKing, byTwo, fromBoard board.Bitboard
	// court is the king zone: the squares round the king, and those a step ahead of them.
	court board.Bitboard
}

// draw sets the outline of c. futurePawns holds its pawns on the board and the homes of those in reserve. north includes the
// pieces that face Black's back rank.
func (o *outline) draw(g *board.Geometry, p *board.Position, c board.Color, futurePawns, north board.Bitboard) {
	step := func(pawns board.Bitboard) board.Bitboard { return pawns&north<<8 | pawns&^north>>8 }
	front, king := step(futurePawns), p.Pieces(c, board.King)
	o.byPawns, o.byKing = sweep.Beside(front)&g.Squares(), sweep.Around(king)&g.Squares()&^king
	o.byTwo = front&^sweep.FileA>>1&(front<<1&^sweep.FileA) | o.byPawns&o.byKing
	o.fromBoard, o.court = sweep.Beside(step(p.Pieces(c, board.Pawn)))|o.byKing, o.byKing|sweep.Advance(c, o.byKing)
}

// skeleton is all that the planes of the 8x8 games say of one side's pawns and king, which few moves change.
type skeleton struct {
	outline
	passed, isolated board.Bitboard
	// files are those with a pawn, on the board or in reserve. outposts are guarded by a pawn, and no enemy pawn can ever attack them.
	files, outposts board.Bitboard
	runners
	// These are the fields of facts that the methods of [footing] with the same names make.
	structure, reach, shelter uint16
}

// footing is where one side's pawns and king are.
type footing struct {
	*outline
	color       board.Color
	pawns, king board.Bitboard
	// futurePawns holds the pawns on the board, and the homes of those in reserve.
	futurePawns board.Bitboard
}

func (s *skeleton) stand(p *board.Position, c board.Color) footing {
	f := footing{outline: &s.outline, color: c, pawns: p.Pieces(c, board.Pawn), king: p.Pieces(c, board.King)}
	f.futurePawns = f.pawns | p.Reserve()&sweep.Homes(c)&sweep.PawnHomes
	s.draw(board.Orthodox(), p, c, f.futurePawns, board.Bitboard(c)-1)
	return f
}

func (s *skeleton) measure(us, them *footing) {
	s.files = sweep.Files(us.futurePawns)
	s.passed = us.pawns &^ sweep.Ahead(them.color, sweep.Widen(them.futurePawns)|us.pawns)
	s.isolated = us.pawns &^ sweep.Beside(s.files)
	s.outposts = middleRanks & us.byPawns &^ sweep.Ahead(them.color, sweep.Beside(them.futurePawns))
	s.find(us, them, s.passed)
	s.structure, s.reach, s.shelter = uint16(us.structure(them)), uint16(us.reach(them)), uint16(us.shelter(them))
}

// skeletons are those of both sides, with the pawns and kings that they were made from.
type skeletons struct {
	key     skeletonKey
	byColor [2]skeleton
}

// skeletonKey is never zero, since notKings would then mean a board full of kings.
type skeletonKey struct{ pawns, notKings, white, reserve board.Bitboard }

func (s *skeletons) build(p *board.Position) {
	white, black := s.byColor[board.White].stand(p, board.White), s.byColor[board.Black].stand(p, board.Black)
	s.byColor[board.White].measure(&white, &black)
	s.byColor[board.Black].measure(&black, &white)
}

const cacheBits = 9

// Cache is a hash table of what depends on pawns and kings alone. The zero value is empty. It is not safe for concurrent use.
type Cache [1 << cacheBits]skeletons

func (c *Cache) skeletons(p *board.Position) *skeletons {
	const a, b, mixer = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93 // odd, with well mixed bits
	pawns, kings := p.ByKind(board.Pawn), p.ByKind(board.King)
	key := skeletonKey{pawns, ^kings, p.ByColor(board.White) & (pawns | kings), p.Reserve() & sweep.PawnHomes}
	hash := (key.pawns+key.reserve*b)*a ^ (kings+kings>>31)*mixer
	s := &c[hash>>(64-cacheBits)]
	if (s.key.pawns^key.pawns)|(s.key.notKings^key.notKings)|(s.key.white^key.white)|(s.key.reserve^key.reserve) != 0 {
		s.key = key
		s.build(p)
	}
	return s
}
