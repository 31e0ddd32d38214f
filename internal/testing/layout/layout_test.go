// Package layout_test holds the module to its architecture.
package layout_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// layers lists the directories from the foundation up. A package belongs to the
// longest one that holds it, and imports only from that or earlier ones.
var layers = []string{
	"internal/base",
	"board", "movegen", "internal/nnue", "eval", "perft", "search", "search/engine",
	"movegen/pgn", "bench", "internal/xboard", "protocol", "internal", "internal/cli", ".",
}

// lastCoreLayer ends the layers that do without other modules, x/sys/cpu apart.
const lastCoreLayer = "search/engine"

func layerOf(dir string) int {
	for !slices.Contains(layers, dir) {
		dir = path.Dir(dir)
	}
	return slices.Index(layers, dir)
}

// mayImport reports whether code in a directory may import a package.
func mayImport(dir, imported string) bool {
	host, rest, _ := strings.Cut(imported, "/")
	switch {
	case imported == "C" || imported == "conjure/internal/testing/testenv":
		return false
	case host == "conjure":
		return layerOf(rest) <= layerOf(dir)
	case strings.Contains(host, "."):
		return layerOf(dir) > layerOf(lastCoreLayer) || imported == "golang.org/x/sys/cpu"
	default:
		return true
	}
}

func TestImportsFollowTheLayers(t *testing.T) {
	module, checked := os.DirFS("../../.."), 0
	require.NoError(t, fs.WalkDir(module, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("../../..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		assert.True(t, name == "main.go" || layerOf(name) != layerOf("."), "%s is in no layer", name)
		for _, spec := range file.Imports {
			checked++
			assert.True(t, mayImport(path.Dir(name), strings.Trim(spec.Path.Value, `"`)), "%s must not import %s", name, spec.Path.Value)
		}
		return nil
	}))
	assert.Positive(t, checked)
}

func TestWrongImportsAreCaught(t *testing.T) {
	for dir, imported := range map[string]string{
		"board":                 "conjure/movegen",
		"search/internal/table": "conjure/search/engine",
		"protocol":              "conjure/internal/web",
		"internal/web":          "conjure/internal/cli",
		"eval":                  "github.com/pkg/profile",
		"internal/cli":          "C",
	} {
		assert.False(t, mayImport(dir, imported), "%s imports %s", dir, imported)
	}
}
