package durable

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALockCoversEveryNameOfAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	j, err := OpenJournal("log")
	require.NoError(t, err)
	defer j.Close()
	require.NoError(t, os.Link("log", "other"))
	_, err = OpenJournal("other")
	assert.ErrorIs(t, err, ErrInUse)
}

func TestAFullDiskTakesNoPartOfARecord(t *testing.T) {
	t.Chdir(t.TempDir())
	const room = 1 << 20 // the limit also binds the test's own log
	var limit syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}))
	defer func() { assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }()

	j, err := OpenJournal("log")
	require.NoError(t, err)
	for _, record := range [][]byte{[]byte("a"), make([]byte, room), []byte("b")} {
		_, err := j.Write(record)
		assert.Equal(t, len(record) == room, err != nil)
	}
	require.NoError(t, j.Close())
	assert.Equal(t, map[string]string{"log": "ab"}, folder(t))
}

func replace(t *testing.T, path, contents string) {
	t.Helper()
	whole, err := Claim(path)
	require.NoError(t, err)
	require.NoError(t, errors.Join(whole.Replace(strings.NewReader(contents)), whole.Release()))
}

func modeOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Lstat(path)
	require.NoError(t, err)
	return info.Mode()
}

func TestASavedFileKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, mode := range []fs.FileMode{0o600, 0o664, 0o400} {
		replace(t, "book", "old")
		require.NoError(t, os.Chmod("book", mode))
		replace(t, "book", "new")
		assert.Equal(t, mode, modeOf(t, "book"))
	}

	require.NoError(t, os.WriteFile("log", []byte("whole, torn"), 0o600))
	j, err := OpenJournal("log")
	require.NoError(t, err)
	_, err = j.CutTail(5)
	require.NoError(t, errors.Join(err, j.Close()))
	assert.Equal(t, fs.FileMode(0o600), modeOf(t, "log.torn"))
}

func TestSavingGoesThroughSymbolicLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, errors.Join(os.Mkdir("shelf", 0o777), os.Symlink("book", "shelf/near"), os.Symlink("shelf/near", "far"), os.Symlink("loop", "loop")))
	for _, contents := range []string{"while the link dangles", "and over the file"} {
		replace(t, "far", contents)
		saved, err := os.ReadFile("shelf/book")
		require.NoError(t, err)
		assert.Equal(t, contents, string(saved))
		assert.Equal(t, fs.ModeSymlink, modeOf(t, "far")&modeOf(t, "shelf/near").Type())
	}

	whole, err := Claim("shelf/book")
	require.NoError(t, err)
	_, err = Claim("far")
	assert.ErrorIs(t, err, ErrInUse)
	require.NoError(t, whole.Release())
	_, err = Claim("loop")
	assert.ErrorContains(t, err, "form a loop")
	assert.ErrorContains(t, Distinct("far", "", "", "shelf/book"), "two purposes")
	assert.NoError(t, Distinct("far", "", "", "shelf/other"))
}

func TestALogIsNotAppendedToABinaryFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, contents := range []string{"CONJPROF", "\x7fELF\x00"} {
		replace(t, "file", contents)
		_, err := OpenSharedJournal("file", 0)
		assert.ErrorContains(t, err, "other than a log")
	}
}
