package traindata

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/notice"
)

// threeGames returns a file, and where each of its games begins.
func threeGames() (file []byte, starts []int) {
	file, _ = sampleHeader.encode()
	for index := range uint64(3) {
		g := Game{Index: index, Outcome: Draw, Turns: sampleGame.Turns}
		starts, file = append(starts, len(file)), appendRecord(file, g.encode())
	}
	return file, starts
}

func indices(t *testing.T, file []byte) (found []uint64, torn bool, notices string) {
	t.Helper()
	r, err := NewReader(bytes.NewReader(file))
	require.NoError(t, err)
	var out strings.Builder
	torn, err = r.Each("f", notice.Sink{Out: &out, SkipBad: true}, func(g *Game) error { found = append(found, g.Index); return nil })
	require.NoError(t, err)
	return found, torn, out.String()
}

func TestADamagedByteCostsAtMostItsGame(t *testing.T) {
	file, starts := threeGames()
	for at := starts[0]; at < len(file); at++ {
		game := (at - starts[0]) / (starts[1] - starts[0])
		for bit := range 8 {
			damaged := bytes.Clone(file)
			damaged[at] ^= 1 << bit
			want := []uint64{0, 1, 2}
			if at >= starts[game]+lengthSize {
				want = slices.Delete(want, game, game+1)
			}
			found, torn, notices := indices(t, damaged)
			require.Equal(t, want, found, "byte %d", at)
			require.False(t, torn)
			require.Contains(t, notices, (&DamageError{int64(starts[game]), int64(append(starts, len(file))[game+1])}).Error())
		}
	}
}

func TestResumeMendsATailCutAnywhere(t *testing.T) {
	file, starts := threeGames()
	for _, cut := range []int{0, 5, starts[0] - 1, starts[0], starts[1] + 1, starts[2] + 5, len(file) - 1, len(file)} {
		for _, zeros := range []int{0, 1, 6, 4096} {
			path := filepath.Join(t.TempDir(), "torn.data")
			require.NoError(t, os.WriteFile(path, slices.Concat(file[:cut], make([]byte, zeros)), 0o600))
			next := uint64(0)
			w, err := Resume(path, sampleHeader, notice.Sink{}, func(*Game) { next++ })
			require.NoError(t, err)
			require.NoError(t, w.Repair())
			for ; next < 3; next++ {
				require.NoError(t, w.Write(&Game{Index: next, Outcome: Draw, Turns: sampleGame.Turns}))
			}
			require.NoError(t, w.Close())
			mended, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, file, mended, "cut at %d, with %d zeros", cut, zeros)
		}
	}
}

func TestALongNameBreaksNoHeader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "long.data")
	_, err := Create(path, Header{Variant: strings.Repeat("x", maxRecord)})
	require.ErrorContains(t, err, "too long to store")
	assert.Less(t, len(err.Error()), 200)
	assert.NoFileExists(t, path)
}

func FuzzReader(f *testing.F) {
	file, starts := threeGames()
	f.Add(file[starts[0]+1:])
	f.Fuzz(func(t *testing.T, noise []byte) {
		found, _, _ := indices(t, slices.Concat(file[:starts[1]], noise, file[starts[1]:]))
		require.Subset(t, found, []uint64{0, 1, 2})
	})
}
