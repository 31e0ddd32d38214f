package conformance

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
)

// sample is a position from a random game, and the move played in it.
type sample struct {
	position board.Position
	move     board.Move
}

// benchmarkEveryVariant times work on a thousand positions in turn, so that
// its branches are as hard to predict as in a search.
func benchmarkEveryVariant(b *testing.B, work func(r movegen.Rules, s *sample)) {
	b.Helper()
	for _, r := range variants {
		b.Run(r.Name(), func(b *testing.B) {
			c, samples := composer{rand.New(rand.NewPCG(1, 2)), r}, new([1024]sample)
			g := movegen.NewGame(r)
			for i := range samples {
				if g.Result().Over() || g.Ply() == 80 {
					g = movegen.NewGame(r)
				}
				samples[i] = sample{*g.Position(), pick(c, g.LegalMoves())}
				require.NoError(b, g.Play(samples[i].move))
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				work(r, &samples[i%len(samples)])
			}
		})
	}
}

func BenchmarkGenerate(b *testing.B) {
	buffer := new(movegen.MoveBuffer)
	benchmarkEveryVariant(b, func(r movegen.Rules, s *sample) { r.Generate(&s.position, movegen.All, buffer) })
}

func BenchmarkGenerateNoisy(b *testing.B) {
	buffer := new(movegen.MoveBuffer)
	benchmarkEveryVariant(b, func(r movegen.Rules, s *sample) { r.Generate(&s.position, movegen.Noisy, buffer) })
}

func BenchmarkCount(b *testing.B) {
	benchmarkEveryVariant(b, func(r movegen.Rules, s *sample) { r.Count(&s.position) })
}

func BenchmarkCountTwoPlies(b *testing.B) {
	buffer := new(movegen.MoveBuffer)
	benchmarkEveryVariant(b, func(r movegen.Rules, s *sample) { r.CountTwoPlies(&s.position, buffer) })
}

func BenchmarkIsLegal(b *testing.B) {
	benchmarkEveryVariant(b, func(r movegen.Rules, s *sample) { r.IsLegal(&s.position, s.move) })
}

func BenchmarkAssess(b *testing.B) {
	benchmarkEveryVariant(b, func(r movegen.Rules, s *sample) { r.Assess(&s.position) })
}

func BenchmarkPlay(b *testing.B) {
	next := new(board.Position)
	benchmarkEveryVariant(b, func(r movegen.Rules, s *sample) { r.Play(next, &s.position, s.move) })
}
