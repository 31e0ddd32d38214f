package durable

import (
	"os"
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
