package proof

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/movegen"
	"conjure/search/proof/internal/movetable"
)

// step is advice for the position after some moves from the root.
type step struct {
	after, move string
	length      uint16
}

// White mates in two, by a first move that is no check.
const quietMate = "7k/8/5K2/8/8/8/8/R7 w - - 0 1"

func write(t testing.TB, fen string, steps ...step) []byte {
	t.Helper()
	rules := movegen.Chess()
	root, err := movegen.ParseFEN(rules, fen)
	require.NoError(t, err)
	var entries []movetable.Entry
	for _, s := range steps {
		game := movegen.NewGameAt(rules, &root)
		require.NoError(t, game.PlayText(strings.Fields(s.after)...))
		entries = append(entries, movetable.Entry{Key: movetable.KeyOf(rules, game.Position()), Move: s.move, Number: s.length})
	}
	return movetable.Proof.Encode(&movetable.File{Rules: rules, Reach: 1, Roots: []board.Position{root}, Tables: []*movetable.Table{movetable.New(entries)}})
}

func read(t testing.TB, file []byte) *Proof {
	t.Helper()
	p, err := Read(bytes.NewReader(file))
	require.NoError(t, err)
	return p
}

func list(t *testing.T, p *Proof) (lines []string, err error) {
	t.Helper()
	err = p.List(t.Context(), func(at *board.Position, m board.Move) error {
		lines = append(lines, movegen.FormatFEN(p.Rules(), at)+" "+movegen.FormatMove(p.Rules(), m))
		return nil
	})
	return lines, err
}

func TestASoundProofPassesAndIsListedToTheEnd(t *testing.T) {
	p := read(t, write(t, quietMate, step{"", "f6g6", 2}))
	summary, err := p.Verify(t.Context(), 2, nil)
	require.NoError(t, err)
	assert.Equal(t, Summary{Lengths: []int{2}, Stored: 1}, summary)
	lines, err := list(t, p)
	require.NoError(t, err)
	assert.Equal(t, []string{quietMate + " f6g6", "6k1/8/6K1/8/8/8/8/R7 w - - 2 2 a1a8"}, lines)
	assert.Equal(t, []string{"f6g6", "h8g8", "a1a8"}, movegen.FormatMoves(p.Rules(), p.NewPlayer().Line(&p.Roots()[0])))
	assert.Nil(t, p.NewPlayer().Line(movegen.NewGame(p.Rules()).Position()))
}

func TestFalseProofsAreRefused(t *testing.T) {
	const caged = "k7/2K5/8/1P6/8/8/8/7N w - - 0 1" // Black can only step to a7 and back
	for name, c := range map[string]struct {
		cause string
		file  []byte
	}{
		"no first move":    {"has no move", write(t, quietMate)},
		"a missing reply":  {"has no move\n  reached by a1a2 h8", write(t, quietMate, step{"", "a1a2", 9})},
		"an illegal move":  {`illegal move "f6g7"`, write(t, quietMate, step{"", "f6g7", 2})},
		"a false ending":   {"f6g6 does not end the game", write(t, quietMate, step{"", "f6g6", 1})},
		"no length":        {"may never end", write(t, quietMate, step{"", "f6g6", 0})},
		"a stalemate":      {"g5g6 draws", write(t, "7k/5K2/8/6P1/8/8/8/8 w - - 0 1", step{"", "g5g6", 5})},
		"a lost rook":      {"the game is over", write(t, "7k/8/7K/8/8/8/8/6R1 w - - 0 1", step{"", "g1g8", 5})},
		"the fifty moves":  {"the game is over", write(t, strings.Replace(quietMate, "0 1", "98 90", 1), step{"", "f6g6", 2})},
		"a root that drew": {"the game is over", write(t, strings.Replace(quietMate, "0 1", "100 90", 1), step{"", "f6g6", 2})},
		"a cycle":          {"may never end", write(t, caged, step{"", "h1g3", 9}, step{"h1g3 a8a7", "g3h1", 8})},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := read(t, c.file).Verify(t.Context(), 2, nil)
			require.ErrorIs(t, err, ErrInvalid)
			assert.ErrorContains(t, err, c.cause)
			_, err = list(t, read(t, c.file))
			assert.ErrorIs(t, err, ErrInvalid)
			_, err = read(t, c.file).Sample(t.Context(), 20, 1)
			assert.ErrorIs(t, err, ErrInvalid)
		})
	}
}

func TestEveryDamagedByteIsRefused(t *testing.T) {
	good := write(t, quietMate, step{"", "f6g6", 2})
	for i := range good {
		bad := slices.Clone(good)
		bad[i] ^= 0x10
		_, err := Read(bytes.NewReader(bad))
		require.Error(t, err, "byte %d", i)
		_, err = Read(bytes.NewReader(good[:i]))
		require.Error(t, err, "%d bytes", i)
	}
}

func TestAPositionIsCheckedAgainOnlyIfItsClockMatters(t *testing.T) {
	todo, p := newWorklist(movegen.Chess()), movegen.NewGame(movegen.Chess()).Position()
	for i, clock := range []int{0, 50, 95, 90} {
		p.SetCounters(clock, i+1)
		todo.add(claim{*p, advice{length: 10}})
	}
	require.Len(t, todo.waiting, 2)
	assert.Equal(t, 95, todo.waiting[1].position.HalfmoveClock())
}

// The stored file pins version 1, which every later release must read.
func TestAStoredProofStillPasses(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.proof")
	require.NoError(t, err)
	summary, err := read(t, file).Verify(t.Context(), 1, nil)
	require.NoError(t, err)
	assert.Greater(t, summary.Stored, 10)
}

func FuzzRead(f *testing.F) {
	good := write(f, quietMate, step{"", "f6g6", 2}, step{"a1a2 h8g8", "a2a8", 7})
	f.Add(good[:len(good)-crc32.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		p, err := Read(bytes.NewReader(binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))))
		if err != nil || p.file.Reach > 2 {
			return
		}
		if _, err := p.Verify(t.Context(), 1, nil); err != nil {
			require.ErrorIs(t, err, ErrInvalid)
			return
		}
		game := movegen.NewGameAt(p.Rules(), &p.Roots()[0])
		for _, m := range p.NewPlayer().Line(game.Position()) {
			require.NoError(t, game.Play(m))
		}
		winner, decisive := game.Result().Winner()
		require.True(t, decisive && winner == p.Roots()[0].SideToMove())
	})
}
