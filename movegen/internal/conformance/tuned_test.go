package conformance

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/rulebook"
)

// TestTunedGeneratorsAgreeWithTheRulebook compares every answer that a generator gives for itself.
func TestTunedGeneratorsAgreeWithTheRulebook(t *testing.T) {
	games := slices.Concat(variants, []movegen.Rules{derive(t, "x:creation; castling = false; nMoveRule = 4"), derive(t, "x:chessfree60-6x6; pawns = 5")})
	for i, r := range games {
		t.Run(r.Name(), func(t *testing.T) {
			t.Parallel()
			book := rulebook.New(design.Of(r))
			for _, p := range (composer{rand.New(rand.NewPCG(*seed, uint64(i))), r}).positions(t, 6000) {
				if want, got := answersOf(book, &p), answersOf(r, &p); !reflect.DeepEqual(want, got) {
					require.Equal(t, want, got, movegen.FormatFEN(r, &p))
				}
			}
		})
	}
}

// generator is what a tuned generator may take over from the rulebook.
type generator interface {
	Generate(p *board.Position, set movegen.MoveSet, buffer *movegen.MoveBuffer) []board.Move
	Count(p *board.Position) int
	IsLegal(p *board.Position, m board.Move) bool
	Play(next, p *board.Position, m board.Move)
	Assess(p *board.Position) movegen.Status
	Attacks(p *board.Position, c board.Color) board.Bitboard
	Entries(p *board.Position, home board.Square) board.Bitboard
	Powers(p *board.Position) [2]board.Powers
}

type answers struct {
	sets    [movegen.Parries + 1][]board.Move
	count   int
	legal   []bool
	next    []board.Position
	status  movegen.Status
	attacks [2]board.Bitboard
	entries []board.Bitboard
	powers  [2]board.Powers
}

func answersOf(g generator, p *board.Position) answers {
	a := answers{count: g.Count(p), status: g.Assess(p), attacks: [2]board.Bitboard{g.Attacks(p, board.White), g.Attacks(p, board.Black)}, powers: g.Powers(p)}
	if a.status.Has(movegen.Lost) {
		a.status &= movegen.Lost | movegen.InCheck // the hints for the search no longer matter
	}
	for set := range a.sets {
		a.sets[set] = slices.Sorted(slices.Values(g.Generate(p, movegen.MoveSet(set), new(movegen.MoveBuffer))))
	}
	a.next = make([]board.Position, a.count)
	for i, m := range a.sets[movegen.All] {
		g.Play(&a.next[i], p, m)
		a.legal = append(a.legal, g.IsLegal(p, m), g.IsLegal(p, m^1))
	}
	for homes := p.Reserve(); homes != 0; homes = homes.Rest() {
		a.entries = append(a.entries, g.Entries(p, homes.First()))
	}
	return a
}
