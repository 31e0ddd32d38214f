package endgame

import (
	"archive/zip"
	"compress/flate"
	"flag"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
)

var update = flag.Bool("update", false, "solve all the endings, and write bitbases.zip")

// While an ending is being solved, draw means that no more is known.
const illegal = loss + 1

// endings returns the men of every ending, in standard form.
func endings() (list [][2]board.Piece) {
	for first := board.Pawn; first < board.King; first++ {
		for _, letter := range []byte(".PNBRQpnbrq") {
			s := setting{men: [2]board.Piece{board.NewPiece(board.White, first), board.PieceFromLetter(letter)}}
			if s.standardize(); !slices.Contains(list, s.men) {
				list = append(list, s.men)
			}
		}
	}
	return list
}

func anchorsOf(men [2]board.Piece) (anchors []board.Square) {
	for s := range board.NoSquare {
		onLeft, hasPawns := fileOf(s) < 4, men[0].Kind() == board.Pawn
		if onLeft && (hasPawns && rankOf(s) > 0 && rankOf(s) < 7 || !hasPawns && rankOf(s) <= fileOf(s)) {
			anchors = append(anchors, s)
		}
	}
	return anchors
}

func pageSize(men [2]board.Piece) int {
	if men[1] == board.NoPiece {
		return 1 << 13
	}
	return 1 << 19
}

// settingAt is the inverse of index.
func settingAt(men [2]board.Piece, anchorSquare board.Square, index int) setting {
	s := setting{men: men, mover: board.Color(index >> 12 & 1)}
	anchor, other := s.slots()
	s.squares[anchor], s.squares[other], s.squares[board.Black] = anchorSquare, board.Square(index>>6&63), board.Square(index&63)
	s.squares[firstMan+1] = board.Square(index >> 13)
	return s
}

func (s *setting) pieces() [4]board.Piece {
	return [4]board.Piece{board.NewPiece(board.White, board.King), board.NewPiece(board.Black, board.King), s.men[0], s.men[1]}
}

// setUp reports whether the men have squares of their own, on which they could stand.
func (s *setting) setUp(p *board.Position) bool {
	*p = board.Position{}
	p.SetSideToMove(s.mover)
	for i, piece := range s.pieces() {
		if square := s.squares[i]; piece != board.NoPiece {
			if p.Occupied().Has(square) || piece.Kind() == board.Pawn && rankOf(square)%7 == 0 {
				return false
			}
			p.Put(piece, square)
		}
	}
	return true
}

// solver does retrograde analysis. It judges a position by its legal moves, and again whenever one that may follow is decided.
type solver struct {
	rules   movegen.Rules
	results [8][16]*[64][]result
}

func (v *solver) of(men [2]board.Piece) *[64][]result {
	if v.results[men[0].Kind()][men[1]] == nil {
		v.solve(men)
	}
	return v.results[men[0].Kind()][men[1]]
}

func (v *solver) lookUp(s setting) result {
	if s.standardize(); s.men[0] == board.NoPiece {
		return draw
	}
	return v.of(s.men)[s.anchor()][s.index()]
}

// scratch is room for judging a position, and deeper for those that follow a double step.
type scratch struct {
	position board.Position
	moves    movegen.MoveBuffer
	deeper   *scratch
}

func (v *solver) solve(men [2]board.Piece) {
	results, room := new([64][]result), &scratch{deeper: &scratch{deeper: &scratch{deeper: new(scratch)}}}
	v.results[men[0].Kind()][men[1]] = results
	var due [64][]bool
	for _, anchor := range anchorsOf(men) {
		results[anchor], due[anchor] = make([]result, pageSize(men)), slices.Repeat([]bool{true}, pageSize(men))
	}
	for busy := true; busy; {
		busy = false
		for _, anchor := range anchorsOf(men) {
			for index, isDue := range due[anchor] {
				if !isDue || results[anchor][index] != draw {
					continue
				}
				s := settingAt(men, anchor, index)
				r := v.judgeSetting(s, room)
				if due[anchor][index], results[anchor][index] = false, r; r == win || r == loss {
					busy = true
					markPredecessors(s, room.position.Occupied(), &due)
				}
			}
		}
	}
}

func (v *solver) judgeSetting(s setting, room *scratch) result {
	if !v.isLegal(s, &room.position) {
		return illegal
	}
	return v.judge(s, room)
}

// isLegal reports whether s is a position that the bitbases hold, and if so sets it up in p.
func (v *solver) isLegal(s setting, p *board.Position) bool {
	standard := s
	standard.standardize()
	return standard.mover == s.mover && s.setUp(p) && !v.rules.Attacks(p, s.mover).Has(s.squares[s.mover.Other()])
}

// judge returns the result of room's position, which is s, as far as its moves tell.
func (v *solver) judge(s setting, room *scratch) result {
	p, best := &room.position, loss
	moves := v.rules.Generate(p, movegen.All, &room.moves)
	if len(moves) == 0 && !v.rules.Assess(p).Has(movegen.InCheck) {
		return draw
	}
	for _, m := range moves {
		switch v.resultAfter(s, m, room) {
		case loss:
			return win
		case draw:
			best = draw
		case win, illegal:
		}
	}
	return best
}

func (v *solver) resultAfter(s setting, m board.Move, room *scratch) result {
	next, allowsEnPassant := v.after(s, m, room)
	if allowsEnPassant {
		return v.judge(next, room.deeper)
	}
	return v.lookUp(next)
}

// after returns the setting to which m leads from s, which is room's position. Two men of a kind are stored in both orders, and
// must keep theirs, since markPredecessors marks only that one.
func (v *solver) after(s setting, m board.Move, room *scratch) (next setting, allowsEnPassant bool) {
	if p := &room.position; p.IsNoisy(m) || p.Mover(m).Kind() == board.Pawn {
		played := &room.deeper.position
		v.rules.Play(played, p, m)
		if p.IsNoisy(m) {
			return settingOf(played), false
		}
		allowsEnPassant = played.EnPassant() != board.NoSquare
	}
	return s.afterQuietMove(m), allowsEnPassant
}

func (s setting) afterQuietMove(m board.Move) setting {
	s.squares[slices.Index(s.squares[:], m.From())], s.mover = m.To(), s.mover.Other()
	return s
}

// markPredecessors marks every setting from which a quiet move leads to s, and some more.
func markPredecessors(s setting, occupied board.Bitboard, due *[64][]bool) {
	s.mover = s.mover.Other()
	for i, piece := range s.pieces() {
		if piece == board.NoPiece || piece.Color() != s.mover {
			continue
		}
		origins := board.Orthodox().Attacks(piece, s.squares[i], occupied)
		if piece.Kind() == board.Pawn {
			here := s.squares[i].Bitboard()
			origins = (here<<8 | here<<16 | here>>8 | here>>16) &^ 0xff000000000000ff
		}
		for rest := origins &^ occupied; rest != 0; rest = rest.Rest() {
			before := s
			before.squares[i] = rest.First()
			before.standardize()
			due[before.anchor()][before.index()] = true
			if anchor := before.anchor(); !before.hasPawns() && rankOf(anchor) == fileOf(anchor) {
				before.transpose() // both images are stored
				due[anchor][before.index()] = true
			}
		}
	}
}

// pack gives each illegal setting the result of the one before, which compresses well.
func pack(results []result) page {
	packed, last := make(page, len(results)/4), draw
	for i, r := range results {
		if r != illegal {
			last = r
		}
		packed[i/4] |= byte(last) << (i % 4 * 2)
	}
	return packed
}

func (v *solver) write(t *testing.T, path string) {
	t.Helper()
	file, err := os.Create(path)
	require.NoError(t, err)
	out := zip.NewWriter(file)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestCompression) })
	add := func(name string, content page) {
		entry, err := out.Create(name)
		require.NoError(t, err)
		_, err = entry.Write(content)
		require.NoError(t, err)
	}
	for _, men := range endings() {
		for _, anchor := range anchorsOf(men) {
			add(new(settingAt(men, anchor, 0)).pageName(), pack(v.of(men)[anchor]))
		}
	}
	plies := v.distancesToMate()
	for _, anchor := range anchorsOf(bishopAndKnight) {
		add(new(settingAt(bishopAndKnight, anchor, 0)).distancePageName(), packDistances(plies[anchor]))
	}
	require.NoError(t, out.Close())
	require.NoError(t, file.Close())
}

// Solving four men takes minutes, so only an update does that. The test against Syzygy's tables covers them.
func TestBitbasesAreWhatRetrogradeAnalysisFinds(t *testing.T) {
	v := &solver{rules: movegen.Chess()}
	if *update {
		v.write(t, BitbaseFile)
		return
	}
	for _, men := range endings() {
		for _, anchor := range anchorsOf(men) {
			if men[1] == board.NoPiece {
				require.Equal(t, pack(v.of(men)[anchor]), *unpack(new(settingAt(men, anchor, 0)).pageName()))
			}
		}
	}
}

func TestASettingIsJudgedAgainWhenOneThatFollowsIsDecided(t *testing.T) {
	v, room, random := &solver{rules: movegen.Chess()}, &scratch{deeper: new(scratch)}, rand.New(rand.NewPCG(1, 1))
	for _, men := range endings() {
		anchors := anchorsOf(men)
		var due [64][]bool
		for _, anchor := range anchors {
			due[anchor] = make([]bool, pageSize(men))
		}
		for range 200 {
			s := settingAt(men, anchors[random.IntN(len(anchors))], random.IntN(pageSize(men)))
			if !v.isLegal(s, &room.position) {
				continue
			}
			for _, m := range v.rules.Generate(&room.position, movegen.All, &room.moves) {
				next, _ := v.after(s, m, room)
				if next.standardize(); next.men == men && next.setUp(&room.deeper.position) {
					due[s.anchor()][s.index()] = false
					markPredecessors(next, room.deeper.position.Occupied(), &due)
					require.True(t, due[s.anchor()][s.index()], "%s, %s", movegen.FormatFEN(v.rules, &room.position), movegen.FormatMove(v.rules, m))
				}
			}
		}
	}
}
