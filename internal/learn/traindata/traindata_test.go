package traindata

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/base/notice"
	"conjure/movegen"
)

var (
	sampleHeader = Header{Variant: "chessfree60", Seed: 1, Depth: 5, Nodes: 100}
	sampleGame   = Game{Index: 300, Outcome: WhiteWins, Turns: []Turn{
		{Move: board.NewMove(board.Drop, 2, 2, board.King).WithSummon(board.Pawn, 9)},
		{Move: board.NewMove(board.Drop, 36, 36, board.King).WithSummon(board.Pawn, 28), Searched: true, Score: -700},
		{Move: board.NewMove(board.Normal, 9, 17, board.NoKind), Searched: true, Quiet: true, Score: 25},
	}}
)

func sampleFile(t testing.TB) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sample.data")
	w, err := Create(path, sampleHeader)
	require.NoError(t, err)
	require.NoError(t, w.Write(&sampleGame))
	require.NoError(t, w.Close())
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	return file
}

// The stored file pins version 1, which every later release must read.
func TestVersion1(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.data")
	require.NoError(t, err)
	assert.Equal(t, file, sampleFile(t))
	r, err := NewReader(bytes.NewReader(file))
	require.NoError(t, err)
	assert.Equal(t, sampleHeader, r.Header)
	g, err := r.Next()
	require.NoError(t, err)
	assert.Equal(t, sampleGame, g)
	_, err = r.Next()
	assert.ErrorIs(t, err, io.EOF)

	var fens []string
	rules := movegen.ChessFree60()
	visit := func(p *board.Position, _ int) { fens = append(fens, movegen.FormatFEN(rules, p)) }
	require.NoError(t, g.Replay(rules, movegen.NewGame(rules).Start(), visit))
	assert.Equal(t, []string{"4k/4p/5/1P3/2K2[QRBNPPPqrbnppp] w - - 0 2"}, fens)
	assert.ErrorContains(t, g.Replay(movegen.Heaven(), movegen.NewGame(movegen.Heaven()).Start(), visit), "game 300: move 1 is not legal")
}

func TestNoCutOrFlippedByteGoesUnnoticed(t *testing.T) {
	file := sampleFile(t)
	firstGame := func(file []byte) error {
		r, err := NewReader(bytes.NewReader(file))
		if err == nil {
			_, err = r.Next()
		}
		return err
	}
	for i := range file {
		require.Error(t, firstGame(file[:i]), "cut at %d", i)
		flipped := bytes.Clone(file)
		flipped[i] ^= 4
		require.Error(t, firstGame(flipped), "flipped at %d", i)
	}
	assert.ErrorIs(t, firstGame(file[:len(file)-1]), ErrTorn)
}

func TestResumeLeavesOtherFilesAlone(t *testing.T) {
	damaged := sampleFile(t)
	damaged[len(damaged)-6]++
	for cause, contents := range map[string][]byte{"not a file of self-play data": []byte("my notes, which matter"), "is damaged": damaged} {
		path := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(path, contents, 0o600))
		_, err := Resume(path, sampleHeader, notice.Sink{}, func(*Game) {})
		assert.ErrorContains(t, err, cause)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, contents, after)
	}
}

func FuzzGame(f *testing.F) {
	f.Add(sampleGame.encode())
	start := movegen.NewGame(movegen.ChessFree60()).Start()
	f.Fuzz(func(t *testing.T, payload []byte) {
		g, err := decodeGame(payload)
		if err != nil {
			return
		}
		again, err := decodeGame(g.encode())
		require.NoError(t, err)
		require.Equal(t, g, again)
		_ = g.Replay(movegen.ChessFree60(), start, func(*board.Position, int) {}) // illegal moves must only not panic
	})
}
