package durable

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// folder returns the names and contents of the files in the current directory.
func folder(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	names, err := filepath.Glob("*")
	require.NoError(t, err)
	for _, name := range names {
		contents, err := os.ReadFile(name)
		require.NoError(t, err)
		files[name] = string(contents)
	}
	return files
}

func TestAJournalHasOneWriterOrOnlySharingOnes(t *testing.T) {
	t.Chdir(t.TempDir())
	open := map[sharing]func() (*Journal, error){
		exclusive: func() (*Journal, error) { return OpenJournal("log") },
		shared:    func() (*Journal, error) { return OpenSharedJournal("log", 0) },
	}
	for firstMode, first := range open {
		for secondMode, second := range open {
			a, err := first()
			require.NoError(t, err)
			if b, err := second(); firstMode && secondMode {
				require.NoError(t, err)
				require.NoError(t, b.Close())
			} else {
				require.ErrorIs(t, err, ErrInUse)
			}
			_, err = a.Write([]byte("x"))
			require.NoError(t, errors.Join(err, a.Close()))
		}
	}
	assert.Equal(t, map[string]string{"log": "xxxx"}, folder(t))
}

func TestCutTailKeepsAllButZeros(t *testing.T) {
	t.Chdir(t.TempDir())
	j, err := OpenJournal("log")
	require.NoError(t, err)
	for _, step := range [][3]string{
		{"a", "", ""},
		{"b", "\x00\x00", "log has a torn tail from byte 2. It is all zeros, and is cut off."},
		{"c", "\x00x", "log has a torn tail from byte 3. It is moved to log.torn."},
		{"d", "y", "log has a torn tail from byte 4. It is moved to log.torn-2."},
	} {
		end := j.Size() + 1
		_, err := j.Write([]byte(step[0] + step[1]))
		require.NoError(t, err)
		notice, err := j.CutTail(end)
		require.NoError(t, err)
		assert.Equal(t, step[2], notice)
	}
	require.NoError(t, j.Close())
	assert.Equal(t, map[string]string{"log": "abcd", "log.torn": "\x00x", "log.torn-2": "y"}, folder(t))
}

func TestAWholeFileIsSavedOrLeftAsItWas(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("net"+scratchSuffix, []byte("left by a kill"), 0o600))
	w, err := Claim("net")
	require.NoError(t, err)
	_, err = Claim("net")
	require.ErrorIs(t, err, ErrInUse)

	require.NoError(t, w.Create(strings.NewReader("first")))
	require.EqualError(t, w.Create(strings.NewReader("second")), "net exists; choose another name")
	require.NoError(t, w.Replace(strings.NewReader("third")))
	failing := io.MultiReader(strings.NewReader("fou"), iotest.ErrReader(errors.New("no space")))
	require.ErrorContains(t, w.Replace(failing), "net is not saved: ")
	require.NoError(t, w.Release())
	assert.Equal(t, map[string]string{"net": "third"}, folder(t))

	_, err = Claim(filepath.Join("missing", "net"))
	assert.ErrorContains(t, err, "cannot write missing")
}

func TestAFailedRenameLeavesNoScratchFile(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("net/within", 0o700))
	require.Error(t, save("net", "net", copying(strings.NewReader("x"))))
	assert.NoFileExists(t, "net"+scratchSuffix)
}

func TestClaimsNeverOverlap(t *testing.T) {
	path := filepath.Join(t.TempDir(), "net")
	var holders, claims atomic.Int32
	var rivals sync.WaitGroup
	for range 4 {
		rivals.Go(func() {
			for range 2000 {
				if w, err := Claim(path); err == nil {
					claims.Add(1)
					assert.Equal(t, int32(1), holders.Add(1))
					assert.NoError(t, w.CheckNew())
					holders.Add(-1)
					assert.NoError(t, w.Release())
				}
			}
		})
	}
	rivals.Wait()
	assert.Positive(t, claims.Load())
}
