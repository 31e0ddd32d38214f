package uciclient

import (
	"io/fs"
	"math"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestWindowsFindsEnginesWithOrWithoutExe(t *testing.T) {
	lookPath := func(name string) (string, error) {
		switch name {
		case `bin\new-1.2.exe`:
			return name, nil
		case "old.exe":
			return name, exec.ErrDot
		default:
			return "", fs.ErrNotExist
		}
	}
	for command, want := range map[string]string{`bin\new-1.2`: `bin\new-1.2.exe`, `bin\new-1.2.exe`: `bin\new-1.2.exe`, "old": `.\old.exe`, "gone": "gone"} {
		assert.Equal(t, want, locate(command, "windows", lookPath))
		assert.Equal(t, command, locate(command, "linux", lookPath))
	}
}

func TestHugeNumbersFit32Bits(t *testing.T) {
	assert.Equal(t, "go movetime 2147483647 nodes 5000000000", Limits{MoveTime: 1000 * time.Hour, Nodes: 5e9}.String())
	var info Info
	info.update(strings.Fields("depth 4294967297 score cp -99999999999999999999 nodes 5000000000 time 9000000000000000"))
	assert.Equal(t, Info{Depth: math.MaxInt32, Score: Score{Centipawns, -math.MaxInt32}, Nodes: 5e9, Time: math.MaxInt32 * time.Millisecond}, info)
}
