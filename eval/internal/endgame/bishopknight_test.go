package endgame

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

var bishopAndKnight = [2]board.Piece{board.NewPiece(board.White, board.Bishop), board.NewPiece(board.White, board.Knight)}

const noDistance = -1

// distancesToMate returns the plies that bishop and knight need, by anchor and index. Each pass finds those that are one ply longer.
func (v *solver) distancesToMate() *[64][]int8 {
	var plies [64][]int8
	var due [64][]bool
	for _, anchor := range anchorsOf(bishopAndKnight) {
		plies[anchor], due[anchor] = slices.Repeat([]int8{noDistance}, pageSize(bishopAndKnight)), slices.Repeat([]bool{true}, pageSize(bishopAndKnight))
	}
	results, room := v.of(bishopAndKnight), new(scratch)
	for length, busy := int8(0), true; busy; length++ {
		var found []setting
		for _, anchor := range anchorsOf(bishopAndKnight) {
			for index, r := range results[anchor] {
				if due[anchor][index] && plies[anchor][index] == noDistance && (r == win || r == loss) {
					if s := settingAt(bishopAndKnight, anchor, index); v.isNextToKnown(s, &plies, room) {
						found = append(found, s)
					}
				}
			}
			clear(due[anchor])
		}
		for _, s := range found {
			plies[s.anchor()][s.index()] = length
			s.setUp(&room.position)
			markPredecessors(s, room.position.Occupied(), &due)
		}
		busy = len(found) > 0
	}
	return &plies
}

// isNextToKnown reports whether one of the winner's moves, or each of the loser's, leads to a known distance. No move captures,
// since that would draw.
func (v *solver) isNextToKnown(s setting, plies *[64][]int8, room *scratch) bool {
	s.setUp(&room.position)
	moves, known := v.rules.Generate(&room.position, movegen.All, &room.moves), 0
	for _, m := range moves {
		next := s.afterQuietMove(m)
		if next.standardize(); plies[next.anchor()][next.index()] != noDistance {
			known++
		}
	}
	if s.mover == board.White {
		return known > 0
	}
	return known == len(moves)
}

// packDistances gives each setting that has no distance that of the one before, which compresses well.
func packDistances(plies []int8) page {
	packed, last := make(page, len(plies)), byte(0)
	for i, length := range plies {
		if length != noDistance {
			last = byte(length+1) / 2
		}
		packed[i] = last
	}
	return packed
}

// Both sides choose the move after which their score is best.
func TestEachDistanceToMateIsOneMoreThanThatAfterTheBestMove(t *testing.T) {
	rules, random, longest := movegen.Chess(), rand.New(rand.NewPCG(1, 1)), 0
	for range 500 {
		game := movegen.NewGameAt(rules, testenv.RandomEnding(rules, "KBNvK", random))
		if score, _ := Known(game.Position()); score == 0 {
			continue
		}
		scoreAfter := func(m board.Move) int {
			next := game.Position()
			rules.Play(next, next, m)
			score, _ := Known(next)
			return -score
		}
		plies := settingOf(game.Position()).pliesToMate()
		longest = max(longest, plies)
		for ; plies > 0; plies-- {
			require.Equal(t, plies, settingOf(game.Position()).pliesToMate(), game.FEN())
			require.NoError(t, game.Play(slices.MaxFunc(game.LegalMoves(), func(a, b board.Move) int { return scoreAfter(a) - scoreAfter(b) })))
		}
		require.Equal(t, movegen.Checkmate, game.Result().Reason(), game.FEN())
	}
	assert.InDelta(t, 63, longest, 3, "the ending's longest mate has 33 moves")
}
