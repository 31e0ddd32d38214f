package durable

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var listFormat = Format{"list", 2}

func openList(t *testing.T, text string) (*[]int, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "state")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	file, saved, err := OpenState[[]int](path, listFormat)
	if err == nil {
		require.NoError(t, file.Release())
	}
	return saved, err
}

func TestAStateComesBackAndHasOneWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state")
	file, saved, err := OpenState[[]int](path, listFormat)
	require.NoError(t, err)
	assert.Nil(t, saved)
	require.NoError(t, file.Save(&[]int{1, 2}))
	_, _, err = OpenState[[]int](path, listFormat)
	require.ErrorIs(t, err, ErrInUse)
	require.NoError(t, file.Release())

	text, err := os.ReadFile(path)
	require.NoError(t, err)
	saved, err = openList(t, "\ufeff"+string(text))
	require.NoError(t, err)
	assert.Equal(t, &[]int{1, 2}, saved)
}

func TestOtherFilesAreNoState(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                 "is damaged",
		"{\n\n,":                           "line 3",
		`{"format": "map", "version": 1}`:  `is not the state of "list"`,
		`{"format": "list", "version": 1}`: `is not the state of "list"`,
		`{"format": "list", "version": 3, "state":1}`: "format version 3",
	} {
		_, err := openList(t, text)
		assert.ErrorContains(t, err, cause)
	}
}
