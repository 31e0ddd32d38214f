package syzygy

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
	"conjure/movegen"
)

// readAnyhow parses a file and looks positions up in it. It skips the checksum, as the reader of a large file does.
func readAnyhow(name string, data []byte, seed uint64) (parsed bool) {
	m, kind, ok := parseName(name)
	if !ok {
		return false
	}
	t, err := parseTable(data, m, kind)
	if err != nil {
		return false
	}
	var men []byte
	for _, piece := range t.parts[0][0].encoding.men {
		men = append(men, piece.Letter())
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for range 16 {
		p := testenv.RandomEnding(movegen.Chess(), endingName(men), random)
		for _, outcome := range [...]Outcome{Loss, BlessedLoss, CursedWin, Win} {
			_, _, _ = t.lookUp(p, materialOf(p), outcome)
		}
	}
	return true
}

// endingName turns FEN letters into a name such as "KRvKN".
func endingName(men []byte) string {
	var white, black []byte
	for _, letter := range men {
		if letter < 'a' {
			white = append(white, letter)
		} else {
			black = append(black, letter)
		}
	}
	return string(white) + "v" + string(black)
}

// tinyTable is a sound file, but for its checksum, in which White wins with the move and loses without.
var tinyTable = append([]byte(magics[wdl]+"\x01\x00\x66\x55\xee\x00\x80\x04\x80\x00"), make([]byte, 66)...)

func FuzzTable(f *testing.F) {
	f.Add("KQvK.rtbw", tinyTable, uint64(0))
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("CONJURE_SYZYGY"), "*.rtb[wz]"))
	for _, path := range paths {
		if data, err := os.ReadFile(path); err == nil && len(data) < 12<<10 {
			f.Add(filepath.Base(path), data, uint64(0))
		}
	}
	f.Fuzz(func(_ *testing.T, name string, data []byte, seed uint64) { readAnyhow(name, data, seed) })
}

func TestATableOfConstantsIsRead(t *testing.T) {
	m, kind, _ := parseName("KQvK.rtbw")
	tiny, err := parseTable(tinyTable, m, kind)
	require.NoError(t, err)
	for fen, want := range map[string]Outcome{"k7/8/8/8/8/8/8/1Q5K w": Win, "k7/8/8/8/8/8/8/1Q5K b": Loss, "K7/8/8/8/8/8/8/1q5k b": Win} {
		p, err := movegen.ParseFEN(movegen.Chess(), fen)
		require.NoError(t, err)
		value, _, err := tiny.lookUp(&p, materialOf(&p), Draw)
		require.NoError(t, err)
		assert.Equal(t, want, Outcome(value), fen)
	}
}

func TestDamagedTablesNeverPanic(t *testing.T) {
	random, parsed := rand.New(rand.NewPCG(4, 4)), 0
	for _, name := range []string{"KRvK.rtbz", "KPvK.rtbw", "KPvK.rtbz", "KBvKP.rtbz", "KNNvK.rtbw", "KPPvK.rtbz", "KRvKR.rtbw"} {
		sound, err := os.ReadFile(filepath.Join(testenv.Syzygy(t), name))
		require.NoError(t, err)
		for range 300 {
			data := append([]byte(nil), sound...)
			for range 1 + random.IntN(8) {
				data[random.IntN(1+random.IntN(len(data))>>random.IntN(8))] = byte(random.Uint32())
			}
			if readAnyhow(name, data, 0) {
				parsed++
			}
		}
	}
	assert.Greater(t, parsed, 100, "the damage must often get past the header")
}
