package xboardgui

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMissingXBoardSaysHowToInstallIt(t *testing.T) {
	_, err := find(filepath.Join(t.TempDir(), "xboard"))
	assert.ErrorContains(t, err, "apt install xboard")
}

func TestEveryPieceHasItsOwnPicture(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, writePictures(dir))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	pictures, distinct := map[string][]byte{}, map[string]bool{}
	for _, file := range files {
		picture, err := os.ReadFile(filepath.Join(dir, file.Name()))
		require.NoError(t, err)
		assert.NoError(t, xml.Unmarshal(picture, new(struct{})), file.Name())
		pictures[file.Name()], distinct[string(picture)] = picture, true
	}
	assert.Len(t, pictures, 2*len(figures))
	assert.Len(t, distinct, 2*(6+5), "each side has six pieces, and five that can turn")
	assert.Equal(t, pictures["WhitePawn.svg"], pictures["WhiteAdvisor.svg"])
	assert.Equal(t, pictures["BlackKing.svg"], pictures["BlackCommoner.svg"])
}
